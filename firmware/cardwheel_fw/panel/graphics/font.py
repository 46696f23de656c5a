"""Text as columns of pixels. Only ASCII is in RAM; other letters are fetched from font.bin.

tools/build_font.py writes that file, and describes its form.
"""

from cardwheel_fw import FOLDER

HEIGHT = 11  # two rows for accents, seven for capitals, two for descenders
UNKNOWN = "□"

_FILE = FOLDER + "/panel/graphics/font.bin"
_GLYPH_BYTES = 21
_ASCII_BYTES = 15
_ASCII_GLYPHS = 95
_MOST_FETCHED = 32
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"  # a nibble's bits

with open(_FILE, "rb") as _file:
    _ASCII: bytes = _file.read(_ASCII_GLYPHS * _ASCII_BYTES)
del _file  # even a closed one holds a kilobyte
_fetched: "dict[str, bytes | str]" = {}


def legible(text: str) -> str:
    """The text in characters that the font has."""
    if len(text.encode()) == len(text):
        return text
    return "".join(char if char <= "~" else _spelling(char) for char in text)


def width(text: str, scale: int = 1) -> int:
    columns = 0
    for code in _codes(text):
        columns += 1 + (_ASCII[(code - 32) * _ASCII_BYTES] if 32 <= code < 127 else _glyph(code)[0])
    return max(0, columns - 1) * scale


def strips(text: str, scale: int = 1) -> list[bytes]:
    """One byte a column for each eight rows, from the top. `scale` is 1 or 2."""
    glyphs = [_glyph(code) for code in _codes(text)]
    upper = b"\0".join([glyph[1 : 1 + glyph[0]] for glyph in glyphs])
    lower = b"\0".join([glyph[1 + glyph[0] : 1 + 2 * glyph[0]] for glyph in glyphs])
    if scale == 1:
        return [upper, lower]
    return [_doubled(upper, 0), _doubled(upper, 4), _doubled(lower, 0)]


def wrap(text: str, most_width: int) -> list[str]:
    """Breaks at spaces, and inside a word only if that is wider than a line."""
    lines: list[str] = []
    space = width(" ") + 2
    for paragraph in legible(text).split("\n"):
        used = most_width
        for word in paragraph.split():
            word_width = width(word)
            if used + space + word_width <= most_width:
                lines[-1] += " " + word
                used += space + word_width
                continue
            while word_width > most_width:
                cut = 1
                while width(word[: cut + 1] + "-") <= most_width:
                    cut += 1
                lines.append(word[:cut] + "-")
                word = word[cut:]
                word_width = width(word)
            lines.append(word)
            used = word_width
    return lines


def _spelling(char: str) -> str:
    found = _fetch(char)
    return found if isinstance(found, str) else char


def _codes(text: str) -> "bytes | list[int]":
    """MicroPython looks every letter of a text up among all its names, so bytes are far quicker."""
    codes = text.encode()
    return codes if len(codes) == len(text) else [ord(char) for char in legible(text)]


def _glyph(code: int) -> bytes:
    if 32 <= code < 127:
        start = (code - 32) * _ASCII_BYTES
        return _ASCII[start : start + _ASCII_BYTES]
    found = _fetch(chr(code))
    return _glyph(ord(UNKNOWN)) if isinstance(found, str) else found


def _fetch(char: str) -> "bytes | str":
    """Its glyph, or else how to spell it."""
    if char not in _fetched:
        if len(_fetched) == _MOST_FETCHED:
            _fetched.clear()
        with open(_FILE, "rb") as file:
            file.seek(len(_ASCII))
            drawn, spelt, spellings = (str(file.readline()[:-1], "utf-8") for _ in range(3))
            if char in drawn:
                file.seek(drawn.index(char) * _GLYPH_BYTES, 1)
                _fetched[char] = file.read(_GLYPH_BYTES)
            elif char in spelt:
                _fetched[char] = spellings.split()[spelt.index(char)]
            else:
                is_accent = "\u0300" <= char < "\u0370" or char == "\ufe0f"
                _fetched[char] = "" if is_accent else UNKNOWN
    return _fetched[char]


def _doubled(strip: bytes, first_row: int) -> bytes:
    return bytes(_DOUBLED[strip[x // 2] >> first_row & 15] for x in range(2 * len(strip)))
