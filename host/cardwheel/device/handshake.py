"""Finds out whether a Cardwheel is at the other end of a link, and if not, why."""

from collections.abc import Callable

from cardwheel.device.errors import AtPrompt, ConnectionFailed
from cardwheel.device.link import OTHER_READER, Link
from cardwheel.device.prompt import start_up_traceback
from cardwheel.device.status import Hello, Json, from_json
from cardwheel_fw.contract.frame import PRODUCT, PROTOCOL

MayRestart = Callable[[], bool]

_HELLO_TRIES = 3
_HELLO_TRIES_AT_START_UP = 10


def shake_hands(link: Link, name: str, may_restart: MayRestart | None) -> tuple[Hello, bool]:
    """The machine's greeting, and whether its firmware had to be restarted for it."""
    restarted = False
    reply = _greet(link, _HELLO_TRIES)
    if not reply and link.is_at_prompt and may_restart and may_restart():
        link.soft_reset()
        restarted = True
        reply = _greet(link, _HELLO_TRIES_AT_START_UP)
    if not reply:
        raise _why_silent(link, name, restarted)
    if reply["protocol"] != PROTOCOL:
        older = reply["protocol"] < PROTOCOL
        raise ConnectionFailed(
            "version_mismatch",
            f"The machine speaks protocol {reply['protocol']} and this program {PROTOCOL}. "
            + ("Update it with `cardwheel flash`." if older else "Update this program."),
        )
    return from_json(Hello, reply), restarted


def _greet(link: Link, tries: int) -> Json | None:
    try:
        reply = link.call("hello", {}, tries=tries)
    except ConnectionFailed as error:
        if error.code != "no_answer":
            raise
        return None
    return reply if isinstance(reply, dict) and reply.get("product") == PRODUCT else None


def _why_silent(link: Link, name: str, restarted: bool) -> ConnectionFailed:
    if not link.is_at_prompt:
        return ConnectionFailed(
            "no_firmware",
            f"No Cardwheel answers on {name}. {OTHER_READER} If there is none, the port is "
            "another device's, or the board still needs `cardwheel flash`.",
        )
    if not restarted:
        return AtPrompt(
            name,
            "If an editor or a crash has stopped it, run `cardwheel restart`. "
            "A new board needs `cardwheel flash`.",
        )
    if traceback := start_up_traceback(link.heard):
        advice = (
            f'At its restart it stopped with "{traceback.splitlines()[-1]}". '
            "`cardwheel report` saves the details, and `cardwheel flash` installs it afresh."
        )
        return AtPrompt(name, advice, traceback)
    return AtPrompt(name, "A restart did not start any. Install it with `cardwheel flash`.")
