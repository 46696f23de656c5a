"""Moves all of the firmware's modules into one folder, on their way to a board.

MicroPython keeps the name and the path of every module that it has ever loaded, and searches for
each folder on the way.
"""

import re
from collections import Counter
from pathlib import PurePosixPath

_IMPORT = re.compile(r"(?m)^( *)from (\.|cardwheel_fw\b\.?)([\w.]*) import (\S+)")
_NAMED_IN_TEXT = re.compile(r"""(?<=["']\.)[\w.]+(?=["'])""")  # as for `borrowed`


def flat_names(modules: list[str]) -> dict[str, str]:
    """A module keeps its own name, unless another has it too: `store/menu` is `store_menu`."""
    paths = {module: PurePosixPath(module) for module in modules}
    uses = Counter(path.name for path in paths.values())
    return {
        module: "_".join(path.parts[-2:]) if uses[path.name] > 1 else path.name
        for module, path in paths.items()
    }


def in_one_folder(sources: dict[str, str]) -> dict[str, str]:
    """The same programs, line for line, by their new names."""
    names = flat_names(list(sources))
    return {names[module]: _moved(module, source, names) for module, source in sources.items()}


def _moved(module: str, source: str, names: dict[str, str]) -> str:
    def imported(match: re.Match[str]) -> str:
        indent, start, dotted, first = match.groups()
        target = PurePosixPath(module if start == "." else "").parent.joinpath(*dotted.split("."))
        if name := names.get(str(target / first)):
            return f"{indent}from . import {name} as {first}"
        if name := names.get(str(target)):
            return f"{indent}from .{name} import {first}"
        return match[0]  # from the package itself, or only for the type checker

    def named(match: re.Match[str]) -> str:
        return names.get(match[0].replace(".", "/"), match[0])

    return _NAMED_IN_TEXT.sub(named, _IMPORT.sub(imported, source))
