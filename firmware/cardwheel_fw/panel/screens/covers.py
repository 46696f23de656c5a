"""What covers the menus while the machine works, asks or has stopped, whoever started it."""

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.panel.graphics.busy import Busy
from cardwheel_fw.panel.graphics.notice import Notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from cardwheel_fw.contract.types import Offer, Prompt, Status
    from cardwheel_fw.panel.graphics.notice import Action
    from cardwheel_fw.panel.graphics.screen import Screen
    from cardwheel_fw.panel.navigator import Navigator


def cover_for(ui: "Navigator") -> "Screen | None":
    dealer, status = ui.dealer, ui.dealer.status()
    if dealer.is_busy():
        return _busy(ui, status)
    if ui.store.needs_room:
        return Notice("Cardwheel", ui.say("text.receiving"), [("", bool)])
    fault = status["fault"]
    if fault and not (fault["code"] == "interrupted" and status["notices"]):  # one may say why
        return _halted(ui, *ui.words.fault(fault))
    if status["phase"] == "stopped":
        return _halted(ui, ui.say("title.stopped"), ui.say("text.stopped"), ui.inside())
    if status["notices"]:
        happened, remedy = ui.words.fault(status["notices"][0])
        return Notice(happened, remedy, [(ui.say("action.ok"), dealer.dismiss_notice)])
    if prompt := status["prompt"]:
        return _prompt(ui, status, prompt)
    if status["uncounted_cards"] and status["phase"] == "idle" and not status["checks"]:
        actions: list[Action] = [
            (ui.say("action.empty_all"), lambda: dealer.starter().empty()),
            (ui.say("action.menu"), ui.back),
        ]
        return Notice(ui.say("title.cards_inside"), ui.say("text.cards_inside"), actions)
    return None


def _busy(ui: "Navigator", status: "Status") -> "Screen":
    def done() -> int:
        progress = status["progress"]
        return progress["done"] if progress else 0

    hand, title = status["hand"], "Cardwheel"
    if hand and status["job"] == "deal":
        title = ui.short_title(hand["game"], hand["stage"] or hand["name"])
    elif status["job"] == "second_pack":
        title = ui.say("title.second_pack")
    total = status["progress"]["total"] if status["progress"] else 0
    count = ui.say("busy.count", done="#", total=total) if total else "#"
    is_measuring = (status["job"], status["phase"]) == ("calibrate", "testing")
    activity = ui.say("busy.measuring" if is_measuring else "busy." + status["phase"])
    return Busy(title, activity, done, total, count, ui.say("busy.hint"))


def _prompt(ui: "Navigator", status: "Status", prompt: "Prompt") -> "Screen":
    def answer(value: object = None) -> None:
        ui.dealer.answer(value, prompt["id"])

    hand, title = status["hand"], "Cardwheel"
    if "choices" in prompt:
        with Borrowing():
            from .pickers import question_picker

        return question_picker(ui, prompt, answer)
    lines = [ui.say("text.returned")] if prompt.get("returned") else []
    lines += [ui.words.prompt(prompt), ui.text(prompt.get("note", ""))]
    if hand and status["job"] == "deal":
        title = ui.game_name(hand["game"], hand["name"])
    elif status["job"] == "second_pack":
        title = ui.say("title.second_pack")
    return Notice(title, "\n".join(lines), [(ui.say("action.resume"), answer)], ui.inside())


def _halted(ui: "Navigator", title: str, text: str, corner: str = "") -> "Screen":
    dealer = ui.dealer
    calls: dict[Offer, Callable[[], object]] = {
        "resume": dealer.resume,
        "recount": lambda: dealer.starter().recount(),
        "added": dealer.resume,
        "calibrate": lambda: dealer.starter().calibrate(),
        "discards": lambda: dealer.starter().next("reshuffle"),
        "numbers": lambda: _change_numbers(ui),
        "hand": lambda: dealer.starter().next("hand"),
        "restart": lambda: dealer.starter().next("redeal"),
        "empty": lambda: dealer.starter().empty(),
    }
    offers, hint = dealer.state.ways_on(), ui.say("text.or_calibrate")
    if "calibrate" in offers and not ui.store.is_calibrated and hint not in text:
        text += "\n" + hint
    if "added" in offers:
        text += "\n" + ui.say("text.or_add")
    actions = [(ui.say("action." + offer), calls[offer]) for offer in offers]
    return Notice(title, text, actions + [(ui.say("action.menu"), ui.home)], corner)


def _change_numbers(ui: "Navigator") -> None:
    with Borrowing():
        from .players import quick_deal

    ui.home()
    ui.open(quick_deal)
