"""What the page may ask for. A call is a function, whose annotations say what it takes."""

import base64
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from cardwheel.web.ui.connection import Derive, Work
from cardwheel_fw.contract.checks import Invalid, mapping, quoted

_F = TypeVar("_F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any]
    needs_machine: bool

    def check(self, arguments: dict[str, Any]) -> None:
        """Names and kinds. Whether a value makes sense is for the function, or for the machine."""
        parameters = list(inspect.signature(self.function).parameters.values())
        taken = {p.name: p for p in parameters[1 if self.needs_machine else 0 :]}
        needed = [name for name, p in taken.items() if p.default is p.empty]
        for name, value in mapping((), "the body", arguments, tuple(taken), needed).items():
            if not _fits(value, taken[name].annotation):
                raise Invalid("wrong_type", (name,), f"{name} cannot be {quoted(value)}")


@dataclass
class Part:
    """The server's side of one of the page's tabs."""

    calls: dict[str, Call] = field(default_factory=dict)
    watched: dict[str, Work] = field(default_factory=dict)
    derived: dict[str, Derive] = field(default_factory=dict)

    def on_machine(self, function: _F) -> _F:
        """It gets the client first, and has it to itself until it returns."""
        self.calls[function.__name__] = Call(function, needs_machine=True)
        return function

    def on_laptop(self, function: _F) -> _F:
        self.calls[function.__name__] = Call(function, needs_machine=False)
        return function

    def watch(self, function: _F) -> _F:
        """Its result is kept fresh in the page's state, under its name."""
        self.watched[function.__name__] = function
        return function

    def derive(self, function: _F) -> _F:
        """The same for what follows from each status and the state, with no request of its own."""
        self.derived[function.__name__] = function
        return function


def from_base64(content: str) -> bytes:
    """A file comes as its bytes, since only the server can tell their encoding."""
    try:
        return base64.b64decode(content, validate=True)
    except ValueError:
        raise Invalid("wrong_type", (), "the content is not Base64") from None


def _fits(value: object, kind: Any) -> bool:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_fits(value, each) for each in inner)
    if origin is list:
        return isinstance(value, list) and all(_fits(each, inner[0]) for each in value)
    if origin is dict:
        return isinstance(value, dict) and all(_fits(each, inner[1]) for each in value.values())
    return kind is Any or type(value) is kind
