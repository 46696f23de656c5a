"""128 x 64 pixels, laid out as the display takes them: pages of eight rows, a byte a column."""

from framebuf import MONO_VLSB, FrameBuffer

from . import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Sprite = tuple[bytes | bytearray, int, int, int]  # pixels, width, height, format

WIDTH = 128
HEIGHT = 64
_NEGATIVE: "Any" = (b"\1\0", 2, 1, MONO_VLSB)  # a palette that swaps lit and dark


def sprite_of(pixels: "bytes | bytearray", width: int, height: int) -> "Sprite":
    return pixels, width, height, MONO_VLSB


def lettering(text: str, scale: int = 1) -> "Sprite":
    strips = font.strips(text, scale)
    return sprite_of(b"".join(strips), len(strips[0]), font.HEIGHT * scale)


class Canvas:
    """What is drawn past an edge is cut off."""

    def __init__(self, pixels: bytearray) -> None:
        self._frame = FrameBuffer(pixels, WIDTH, HEIGHT, MONO_VLSB)
        # A click of the knob changes few lines, so the last picture's lettering is used again.
        self._lettered: dict[str, Sprite] = {}
        self._lettered_before: dict[str, Sprite] = {}

    def clear(self) -> None:
        self._frame.fill(0)
        self._lettered_before, self._lettered = self._lettered, {}

    def end_picture(self) -> None:
        self._lettered_before = {}

    def text(self, x: int, y: int, text: str, align: int = 0) -> None:
        """`x` is the text's left end, or with `align` 1 its middle, and with 2 its right end."""
        sprite = self._lettered_before.pop(text, None) or lettering(text)
        self._lettered[text] = sprite
        self.picture(x - sprite[1] * align // 2, y, sprite)

    def large_text(self, middle_x: int, y: int, text: str) -> None:
        sprite = lettering(text, 2)
        self.picture(middle_x - sprite[1] // 2, y, sprite)

    def picture(self, x: int, y: int, sprite: "Any") -> None:
        if sprite[1]:
            self._frame.blit(sprite, x, y, 0)

    def box(self, x: int, y: int, width: int, height: int, lit: int = 1) -> None:
        self._frame.fill_rect(x, y, width, height, lit)

    def highlight(self, x: int, y: int, width: int, height: int) -> None:
        """Swaps lit and dark in a box with its corners off."""
        frame = self._frame
        patch = FrameBuffer(bytearray(width * ((height + 7) // 8)), width, height, MONO_VLSB)
        patch.blit(frame, -x, -y)
        for corner_x in (0, width - 1):
            for corner_y in (0, height - 1):
                patch.pixel(corner_x, corner_y, 0 if patch.pixel(corner_x, corner_y) else 1)
        frame.blit(patch, x, y, -1, _NEGATIVE)
