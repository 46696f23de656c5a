"""Changes one key in a profile's text, and keeps the rest as it was typed, with every comment.

Each change is made to the plain keys too. A text is given back only if it reads as those.
"""

import difflib
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from cardwheel.errors import CardwheelError
from cardwheel.profiles import syntax
from cardwheel.profiles.normalise import is_typed_form
from cardwheel.profiles.outline import split
from cardwheel.profiles.positions import KeyPath, lines_of_entry
from cardwheel_fw.game.step_check import STEP_KEYS

_HOLDERS = ("with", "option")  # of sections; they have no header of their own


class CannotEdit(CardwheelError):
    code = "cannot_edit"

    def __init__(self) -> None:
        super().__init__("The form cannot change this as it is written. Change it in the text.")


def with_value(text: str, path: KeyPath, value: Any) -> str:
    """None removes the key, or the list's entry."""
    return _edited(text, path, lambda keys, at: _put(keys, at, value))


def with_default(text: str, path: KeyPath, value: Any) -> str:
    def put_if_missing(keys: Any, at: KeyPath) -> None:
        if not _has(keys, at):
            _put(keys, at, value)

    return _edited(text, path, put_if_missing)


def with_entry(text: str, path: KeyPath, value: Any) -> str:
    """Puts it into a list, before the index that ends the path."""

    def insert(keys: Any, at: KeyPath) -> None:
        if not _has(keys, (*at[:-1], 0)):
            _put(keys, at[:-1], [value])
            return
        entries = _at(keys, at[:-1])
        if isinstance(entries, Array) and "\n" not in entries.as_string():
            entries.multiline(at[-2] == "deal")
        entries.insert(at[-1], _item(entries, at, value))

    def by_lines(mended: str) -> str:  # so that the next step keeps the comment above it
        lines, following = mended.split("\n"), lines_of_entry(path, mended)
        first = next((line for line in lines[following] if not line.lstrip().startswith("#")), "")
        if header := re.match(r"\s*\[\[.*?\]\]", first):
            written = f"{header[0]}\n{tomlkit.dumps(value)}"
        else:
            written = f"{first.removesuffix(first.lstrip())}{_inline(value)},"
        lines.insert(following.start, written)
        return "\n".join(lines)

    is_step = path[-2:-1] == ("deal",) and isinstance(value, dict)
    return _edited(text, path, insert, by_lines if is_step else None)


def with_swapped(text: str, path: KeyPath, other: Any) -> str:
    """Exchanges a list's entry with the one at the index `other`."""

    def swap(keys: Any, at: KeyPath) -> None:
        plain = _at(tomllib.loads(syntax.parse(text)[1]), at[:-1])
        _put(keys, at, plain[other])
        _put(keys, (*at[:-1], other), plain[at[-1]])

    def by_lines(mended: str) -> str:  # so that each takes its comments along
        lines = mended.split("\n")
        one, two = (lines_of_entry((*path[:-1], n), mended) for n in sorted((path[-1], other)))
        lines[two], lines[one] = lines[one], [_with_comma("\n".join(lines[two]))]
        return "\n".join(lines)

    return _edited(text, path, swap, by_lines)


def _with_comma(entry: str) -> str:
    """A list's last entry may lack one."""
    code, texts = split(entry)
    if re.fullmatch(r"(?s)\s*\{.*\}\s*", "".join(code)):
        last = max(index for index, stretch in enumerate(code) if "}" in stretch)
        code[last] = "},".join(code[last].rsplit("}", 1))
    return "".join(map(str.__add__, code, [*texts, ""]))


def with_header(text: str, path: KeyPath, name: Any) -> str:
    """Renames a section, such as [with.5-8]."""

    def rename(keys: Any, at: KeyPath) -> None:
        if name != at[-1] and _has(keys, (*at[:-1], name)):
            raise CannotEdit
        _at(keys, at[:-1])[name] = _at(keys, at[:-1]).pop(at[-1])

    def in_headers(mended: str) -> str:
        *before, old = (rf"""["']?{re.escape(str(key))}["']?""" for key in path)
        header = rf"(?m)^( *\[+ *{' *[.] *'.join(before)} *[.] *){old}(?= *[].])"
        return re.sub(header, lambda found: found[1] + tomlkit.key(name).as_string(), mended)

    return _edited(text, path, rename, in_headers)


def _edited(
    text: str,
    path: KeyPath,
    change: Callable[[Any, KeyPath], object],
    rewrite: Callable[[str], str] | None = None,
) -> str:
    expected, mended = syntax.parse(text)

    def candidates() -> Iterator[str]:
        if rewrite:
            yield rewrite(mended)
        document = tomlkit.parse(mended)
        change(document, _reach(document, path))
        yield tomlkit.dumps(document)

    try:
        change(expected, _reach(expected, path))
        for candidate in candidates():
            if _reads_as(candidate, expected):
                return _with_comments_of(mended, candidate)
    except (TOMLKitError, LookupError, TypeError, ValueError, AttributeError):
        pass  # the path does not fit what was typed
    raise CannotEdit


def _reads_as(text: str, keys: dict[str, Any]) -> bool:
    try:
        return tomllib.loads(text) == keys
    except tomllib.TOMLDecodeError:
        return False


def _reach(keys: Any, path: KeyPath) -> KeyPath:
    """The path in the file's own spelling. One value that stands for a list becomes a list."""
    typed: KeyPath = ()
    for key in path:
        if _has(keys, typed):
            holder = _at(keys, typed)
            if isinstance(key, int) and not isinstance(holder, list):
                _put(keys, typed, [holder.unwrap() if hasattr(holder, "unwrap") else holder])
            elif isinstance(key, str):
                table = typed[-1] if typed else ""
                key = next((own for own in holder if is_typed_form(own, str(key), table)), key)
        typed = (*typed, key)
    return typed


def _at(keys: Any, path: KeyPath) -> Any:
    for key in path:
        keys = keys[key]
    return keys


def _has(keys: Any, path: KeyPath) -> bool:
    try:
        _at(keys, path)
    except LookupError:
        return False
    return True


def _put(keys: Any, path: KeyPath, value: Any) -> None:
    above, key = path[:-1], path[-1]
    if value is None and not _has(keys, path):
        return
    if not _has(keys, above):
        _put(keys, above, {key: value})
        return
    holder = _at(keys, above)
    if value is None and len(holder) == 1 and above[-1:] in (("score",), ("with",), ("option",)):
        _put(keys, above, None)
    elif isinstance(holder, InlineTable):
        # Written afresh, since tomlkit leaves the commas and spaces of a changed one untidy.
        entries = {k: v for k, v in (holder.unwrap() | {key: value}).items() if v is not None}
        _put(keys, above, entries)
    elif value is None:
        del holder[key]
    else:
        if path[-1] == "stage" and key in holder:
            del holder[key]  # it may change between a key and headers, which lie elsewhere
        holder[key] = _item(holder, path, value)


def _item(holder: Any, path: KeyPath, value: Any) -> Any:
    """The value as people would type it there."""
    if type(holder) in (dict, list):
        return value
    if isinstance(holder, Array):
        return tomlkit.value(_inline(value))
    if path[-1] == "stage" and value:
        stages = tomlkit.aot()
        stages.extend(_item(stages, (*path, index), stage) for index, stage in enumerate(value))
        return stages
    if isinstance(holder, AoT) or {*_HOLDERS} & {*path[-2:]} or path[-1] == "first_hand":
        table = tomlkit.table(is_super_table=path[-1] in _HOLDERS)
        table.update({key: _item(table, (*path, key), own) for key, own in value.items()})
        return table
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=value[0] != "\n")
    written = tomlkit.value(_inline(value))
    return written.multiline(True) if path[-1] == "deal" and isinstance(written, Array) else written


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if not isinstance(value, dict):
        return str(tomlkit.item(value).as_string())
    keys = [*filter(value.__contains__, STEP_KEYS), *(k for k in value if k not in STEP_KEYS)]
    pairs = ", ".join(f"{tomlkit.key(key).as_string()} = {_inline(value[key])}" for key in keys)
    return f"{{ {pairs} }}" if pairs else "{}"


def _comments(text: str) -> Iterable[tuple[int, str]]:
    """Each with its line, counted from 0."""
    line = 0
    for code, part in zip(*split(text), strict=False):
        line += code.count("\n")
        if part.startswith("#"):
            yield line, part.rstrip()
        line += part.count("\n")


def _with_comments_of(before: str, after: str) -> str:
    """The comment of a key that has gone stays behind, on a line of its own."""
    lost = Counter(c for _, c in _comments(before)) - Counter(c for _, c in _comments(after))
    if not lost:
        return after
    lines, keys = after.split("\n"), tomllib.loads(after)
    blocks = difflib.SequenceMatcher(None, before.split("\n"), lines, autojunk=False).get_opcodes()
    for line, comment in reversed(list(_comments(before))):
        kind, start = next((kind, start) for kind, a, b, start, _ in blocks if a <= line < b)
        if kind != "equal" and lost[comment]:
            lost[comment] -= 1
            is_outside_texts = _reads_as("\n".join([*lines[:start], comment, *lines[start:]]), keys)
            lines.insert(start if is_outside_texts else len(lines), comment)
    return "\n".join([*lines, *lost.elements()])
