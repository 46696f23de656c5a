"""Gives the firmware's own names two letters each, on its way to a board.

MicroPython keeps each name that it has ever loaded, in a table that doubles when it is full.
Files, lines and classes stay as they are, so a traceback still leads to its place in the source.
"""

import ast
import io
import itertools
import re
import string
import tokenize
from dataclasses import dataclass, field
from functools import cache

# A plain word, such as `read`, may well be MicroPython's too.
_COMPOUND = re.compile(r"(?!__)\w*_\w+|[A-Z]{3,}")
_WORD = re.compile(r"\w+")


@dataclass
class _Names:
    """Those of one module."""

    defined: set[str] = field(default_factory=set)
    fixed: set[str] = field(default_factory=set)  # a text, a file or another program may mean them
    bases: dict[str, set[str]] = field(default_factory=dict)  # by class


def with_short_names(sources: dict[str, str]) -> dict[str, str]:
    """The same programs, line for line."""
    return {
        module: _renamed(sources[module], tuple(short.items()))
        for module, short in short_names(sources).items()
    }


def short_names(sources: dict[str, str]) -> dict[str, dict[str, str]]:
    """What each module calls the names that change. All use the same few for their private ones."""
    names = {module: _names_in(source) for module, source in sources.items()}
    fixed = set(_WORD.findall(" ".join(sources))).union(*(each.fixed for each in names.values()))
    own = {
        module: {name for name in each.defined - fixed if _COMPOUND.fullmatch(name)}
        for module, each in names.items()
    }
    related = _related_by_inheritance(names)
    private = {
        module: sorted(name for name in own[module] if name[0] == "_" and module not in related)
        for module in sources
    }
    common = sorted(set().union(*(own[module].difference(private[module]) for module in sources)))
    words = {module: set(_WORD.findall(source)) for module, source in sources.items()}
    taken = set().union(*words.values())
    pairs = map("".join, itertools.product(string.ascii_letters, repeat=2))
    unused = (pair for pair in pairs if pair not in taken and not pair.islower())
    short = {name: name[0] * (name[0] == "_") + next(unused) for name in common}
    return {
        module: {name: short[name] for name in common if name in words[module]}
        | {name: f"_{number}" for number, name in enumerate(private[module])}
        for module in sources
    }


def _related_by_inheritance(names: dict[str, _Names]) -> set[str]:
    """These modules' classes share their private names."""
    classes = {name for each in names.values() for name in each.bases}
    relatives = {
        relative
        for each in names.values()
        for name, bases in each.bases.items()
        if bases & classes
        for relative in (name, *bases)
    }
    return {module for module, each in names.items() if relatives & each.bases.keys()}


@cache
def _names_in(source: str) -> _Names:
    names, nodes = _Names(), list(ast.walk(ast.parse(source)))
    libraries = {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    for node in nodes:
        match node:
            case ast.ImportFrom(str(module), imported, 0) if not module.startswith("cardwheel_fw"):
                names.fixed.update(each.name for each in imported)
            case ast.Attribute(holder, name) if _root_of(holder) in libraries:
                names.fixed.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.arg(name):
                names.defined.add(name)
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                names.defined.add(name)
            case ast.Module(body):
                names.defined.update(_assigned_in(body))
            case ast.ClassDef(name, bases, body=body):
                names.defined.update(_assigned_in(body))
                names.bases[name] = {ast.unparse(base).rpartition(".")[2] for base in bases}
            case ast.Constant(str(name)) | ast.keyword(str(name)):
                names.fixed.add(name)
            case ast.JoinedStr():  # which is one token before Python 3.12
                names.fixed.update(_WORD.findall(ast.unparse(node)))
    return names


def _root_of(node: ast.expr) -> str:
    """`sys`, of `sys.implementation.name`."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _assigned_in(body: list[ast.stmt]) -> list[str]:
    return [
        node.id
        for statement in body
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


@cache
def _renamed(source: str, short: tuple[tuple[str, str], ...]) -> str:
    lines, new_names = source.split("\n"), dict(short)
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        if token.type == tokenize.NAME and token.string in new_names:
            (row, start), (_, end) = token.start, token.end
            lines[row - 1] = lines[row - 1][:start] + new_names[token.string] + lines[row - 1][end:]
    return "\n".join(lines)
