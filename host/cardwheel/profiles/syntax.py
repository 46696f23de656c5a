"""TOML as people type it: mends what has one meaning, and names the cause of what has not."""

import re
import tomllib
from itertools import chain
from typing import Any

from cardwheel.profiles.outline import BadLine, checked_outline, split
from cardwheel_fw.contract.checks import Invalid

CODE_FENCE = r"(?m)^ *```\w* *(?![^\n\0])"  # pasted from a web page or a chat

_MENDS = (
    (CODE_FENCE, ""),
    (r"[\u200b-\u200d\u2060\ufeff]", ""),
    (r"[^\S\n ]", " "),
    (r"[‐‑‒–—―−]", "-"),
    # Each starts with a plain character and looks back afterwards, which is far quicker.
    (r" -(?<=\d -)(?= ?\d)", "-"),
    (r"- (?<=\d- )(?=\d)", "-"),
    (r"0(?<![\w.+-]0)0*(?=\d)", ""),
    (r"deck +note\b", "deck_note"),
    (r"next +dealer\b", "next_dealer"),
    (r"dealer +question\b", "dealer_question"),
    (r"sit +out\b", "sit_out"),
    (r"first +hand\b", "first_hand"),
    (r"if +short\b", "if_short"),
    (r"reshuffle +below\b", "reshuffle_below"),
)
# TOML would read 1.000 as 1, and 1,000 not at all.
_THOUSANDS = re.compile(r"\b(target|step) *= *\d{1,3}(\.\d{3}\b|[, ]\d)")
_JSON = re.compile(r" *(\[ *)?{ *¤ *:")
# Each is looked for in the line that failed, without its strings and comments.
_CAUSES = (
    (r"[“”„‘’‚«»]", 'it has curly quotes; retype them as straight ones (")'),
    (r"\[ *with[. ] *\d+ *(,|or)", 'a list of counts needs quotes, as in [with."3,5"]'),
    (r"\[ *with +\d", "the header needs a dot, as in [with.4]"),
    (r"\[ *option +\w", "the header needs a dot, as in [option.no-jokers]"),
    (r"\[ *option\.[^].]*\w +\w", "an option's id has no spaces, as in [option.no-jokers]"),
    (r"= *\d+ *(-|\.\.|to ) *\d", 'a range needs quotes, as in "2-6"'),
    (r"^ *(players|rounds|sit_out) *= *\d+ *, *\d", "a list needs brackets, as in [2, 4]"),
    (r"= *\d+,\d", "a number has a decimal comma; write a whole number"),
    (r"^ *[\w.]+ *:", "a key takes =, not a colon"),
    (r"""["']""", "a quote is not closed"),
    (r"^ *[^\s=\[\]{}¤,][^=\[\]{}]*$", "it is not `key = value`; start a title or remark with #"),
    (r"= *$", "the value is missing after ="),
    (r"= *\[? *(?!true\b|false\b)[^\W\d]", 'text needs quotes, as in "each"'),
    (r", *}", "remove the comma before }"),
    (r"} *{|[\d¤] +\w+ *=", "a comma is missing between two entries"),
    (r"{[^}]*$", "a { step } must end on the line where it starts"),
    (r"; *$", "remove the ; at the end"),
)
_PARSER_WORDS = (
    ("overwrite|twice", "this key or header is given twice; keep one"),
    ("Unclosed array", "a list lacks a comma at the end of the line before, or its closing ]"),
    ("Unescaped|Invalid hex", "a backslash in text must be doubled"),
)


def parse(text: str) -> tuple[dict[str, Any], str]:
    """The file's keys, and its mended text, which has the same lines. Raises Invalid."""
    code, texts = split(text)
    mended = _mended("\0".join(code)).split("\0")  # no text file has a NUL
    text = "".join(chain.from_iterable(zip(mended, [*texts, ""], strict=True)))
    outline = checked_outline(text)
    if found := _THOUSANDS.search(outline):
        cause = f"write {found[1]} as plain digits, such as 1000"
        raise BadLine("syntax", outline.count("\n", 0, found.start()) + 1, cause)
    lines = outline.split("\n")
    try:
        return tomllib.loads(text), text
    except RecursionError:
        brackets = [line.count("[") + line.count("{") for line in lines]
        line = brackets.index(max(brackets)) + 1
        raise BadLine("syntax", line, "its brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        raise _diagnosis(str(error), lines) from None


def _mended(code: str) -> str:
    code = code.lower()  # outside strings there are only keys, numbers, true and false
    for pattern, replacement in _MENDS:
        code = re.sub(pattern, replacement, code)
    return code


def _diagnosis(message: str, lines: list[str]) -> Invalid:
    position = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
    assert position
    last = max((number for number, line in enumerate(lines, 1) if line.strip()), default=1)
    number = min(int(position[1] or last), len(lines))
    line = lines[number - 1][:500]
    causes = ["it is JSON; Cardwheel's files are TOML"] if _JSON.match("".join(lines)) else []
    causes += [cause for pattern, cause in _CAUSES if re.search(pattern, line)]
    causes += [cause for pattern, cause in _PARSER_WORDS if re.search(pattern, message)]
    if not position[1]:
        causes.append("the file ends inside a list or text; close it")
    causes.append(f"this is not valid TOML ({message[: position.start()][:80].lower()})")
    return BadLine("syntax", number, causes[0])
