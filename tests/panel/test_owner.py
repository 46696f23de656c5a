"""The simulated owner gets on with nothing but the screen, and says so when it cannot."""

import pytest

from cardwheel.sim.build import NOMINAL_BUILD
from cardwheel.sim.people import phrases
from cardwheel.sim.people.hands import Hands
from cardwheel.sim.people.owner import Lost, Owner
from cardwheel.sim.people.person import Person
from cardwheel.sim.people.view import Kind, view_of
from cardwheel.sim.population import varied
from cardwheel_fw.panel.graphics.canvas import Canvas
from cardwheel_fw.panel.graphics.notice import Notice
from support import request


def assert_durak_for_3(machine):
    assert [len(cards) for cards in machine.table.seats()] == [6, 6, 6]
    landed = [landing.card for landing in machine.table.landings]
    assert sorted(landed + machine.mechanics.inside()) == list(range(36))


@pytest.fixture
def machine(new_machine):
    machine = new_machine()
    machine.table.arrange(3, ["trump"])
    return machine


@pytest.mark.slow
def test_an_owner_mends_what_the_screen_names_and_deals(machine):
    machine.set_supply(False)
    machine.chance.forced.update(["double"])
    machine.chance.rates["jam"] = 0.1
    owner = Owner(machine)
    owner.deal("Durak", 3)
    assert_durak_for_3(machine)
    assert any("Pull it" in text for text in owner.has_read)
    assert owner.helped >= 3


@pytest.mark.slow
def test_an_owner_empties_the_wheel_after_a_power_cut_and_deals_again(machine):
    person = Person(machine)
    person.switch_on()
    person.load(list(range(52)))
    person.choose("Shuffle only")
    assert machine.run(30, lambda: len(machine.mechanics.intake.tray) == 30)
    machine.power_off()
    Owner(machine).follow_screen("Durak", 3)
    assert_durak_for_3(machine)


@pytest.mark.slow
def test_an_owner_finishes_the_same_hand_after_a_power_cut(machine):
    person = Person(machine)
    person.switch_on()
    person.load(list(range(36)))
    machine.usb.send(request("start", game="durak", players=3))
    assert machine.run(40, lambda: len(machine.table.landings) == 21)
    machine.power_off()
    held, owner = list(machine.table.landings), Owner(machine)
    owner.finish_hand()
    assert_durak_for_3(machine)
    assert (machine.table.landings[:21], len(machine.table.cards_at("stock"))) == (held, 17)
    assert any("how many came" in text for text in owner.has_read)


@pytest.mark.slow
def test_an_owner_calibrates_a_new_machine_from_its_first_screen(new_machine):
    machine = new_machine(build=varied(NOMINAL_BUILD, "throw", 1.4))
    owner = Owner(machine)
    result = owner.calibrate()
    assert owner.has_read[0].startswith("Not calibrated yet")
    assert (result.is_done, result.helped) == (True, 0)
    assert result.seconds < 300
    machine.table.arrange(3, ["trump"])
    owner.deal("Durak", 3)
    assert_durak_for_3(machine)


def test_an_owner_calibrates_through_the_settings_and_reads_the_part_to_fix(machine):
    machine.rebuild(varied(NOMINAL_BUILD, "card_width", 1.5))
    owner = Owner(machine)
    result = owner.calibrate()
    assert [text.rpartition("[")[2] for text in owner.has_read[:2]] == ["Settings]", "Calibrate]"]
    assert (result.is_done, result.said[:7]) == (False, "✗ Slots")
    assert machine.table.landings == []


def test_an_owner_sees_only_the_cards_under_the_hood(machine):
    slots = machine.mechanics.slots
    slots.cards = [[card] for card in range(len(slots.cards))]
    Hands(machine, bool).look_under_hood()
    assert (len(machine.table.landings), len(machine.mechanics.inside())) == (33, 79)


def test_an_owner_gives_up_when_the_remedy_never_helps(machine):
    machine.chance.rates["misfeed"] = 1
    with pytest.raises(Lost, match=r"(?s)round in circles.*Cannot pick up a card.*\[Go on\]"):
        Owner(machine, patience=2).deal("Durak", 3)


def test_an_owner_does_not_guess_at_unknown_words(machine, monkeypatch):
    monkeypatch.setattr(phrases, "REMEDIES", ())
    machine.set_supply(False)
    with pytest.raises(Lost, match=r"(?s)does not know.*No motor power"):
        Owner(machine).deal("Durak", 3)


@pytest.mark.parametrize(
    ("game", "players", "cause"), [("Durak", 9, "for 9 players"), ("Chess", 2, "looks for Chess")]
)
def test_an_owner_says_what_is_not_offered(machine, game, players, cause):
    with pytest.raises(Lost, match=cause):
        Owner(machine).deal(game, players)


@pytest.mark.parametrize("pages", [1, 2, 3, 5, 8])
def test_the_scroll_bar_tells_which_page_shows(pages):
    notice = Notice("Title", "\n".join(f"Line {n}" for n in range(4 * pages)), [("OK", bool)])
    pixels = bytearray(1024)
    for page in range(pages):
        notice.redraw(Canvas(pixels))
        view = view_of([int.from_bytes(pixels[x::128], "little") for x in range(128)])
        assert (view.kind, view.choice, view.page, view.pages) == (Kind.NOTICE, "OK", page, pages)
        assert view.body.startswith(f"Line {4 * page} ")
        while pages > 1 and not notice.tick():
            pass
