"""The one rule for what is in RAM: code that only one job or screen needs is borrowed."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PACKAGE = __name__.split(".")[0]


class Borrowing:
    """Firmware modules first imported in this `with` block are not kept by the import system.

    They last as long as something that came from them is in use, and are then collected.
    A board with RAM to spare keeps those that are needed `often`: people wait for each import.
    """

    has_room = is_tight = False  # neither, until the heap has been measured

    def __init__(self, often: bool = False) -> None:
        self._keeps = often and self.has_room

    def __enter__(self) -> None:
        self._resident = set(sys.modules)

    def __exit__(self, *_: object) -> None:
        borrowed = [name for name in sys.modules if name not in self._resident]
        for name in sorted(borrowed, reverse=True):  # a module before its package
            if name.startswith(_PACKAGE) and not self._keeps:
                del sys.modules[name]
                package, _dot, module = name.rpartition(".")
                delattr(sys.modules[package], module)


def borrowed(module: str, name: str) -> "Any":
    """For code that is needed a part at a time. `module` is written out, as in ".game.plan"."""
    with Borrowing():
        return getattr(__import__(_PACKAGE + module, None, None, [name]), name)
