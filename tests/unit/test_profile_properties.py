"""What holds for every profile that the check accepts."""

import json
import random
from collections import Counter
from contextlib import suppress
from itertools import chain, combinations

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from cardwheel.backup import Backup
from cardwheel.cli.table_plan import table_plan, used_places
from cardwheel.profiles import ProfileError, builtin_games, compile_profile
from cardwheel.profiles.doubts import doubts
from cardwheel.profiles.positions import paths_in
from cardwheel.profiles.preview import preview
from cardwheel.profiles.writing import profile_text
from cardwheel.sim.judge.outlines import card_at, overlap, part_touched
from cardwheel.sim.judge.rules import Answer, Rules, in_quick_order
from cardwheel.sim.trial import Trial
from cardwheel_fw.game.cases import cases_of
from cardwheel_fw.game.form_check import SHARED_KEYS, VARIANT_KEYS
from cardwheel_fw.game.game import Game, option_ids
from cardwheel_fw.game.hand import Hand
from cardwheel_fw.game.layout import CATCH_TRAY
from cardwheel_fw.game.place import label
from cardwheel_fw.game.plan import ORDERS
from cardwheel_fw.game.questions import open_question, take_answer
from cardwheel_fw.game.step_check import STEP_KEYS
from helpers_at_table import Helpers
from random_profiles import SLOTS, accepted_profiles
from support import on_micropython
from support import profile as small_game

ADDED = range(100, 120)
ROW_FROM_HAND_2 = small_game(
    '[{ to = "dealer", cards = 2, spread = true }]', more='[first_hand]\nsit_out = "dealer"'
)


@pytest.fixture(scope="module")
def profiles():
    return [compiled for _, compiled in accepted_profiles(100)]


def any_case(profile):
    dice = random.Random(repr(profile))
    option = dice.choice(["", *option_ids(profile)])
    return dice.choice(profile["players"]), {"option": option, "order": dice.choice(ORDERS)}


def aims(*parts):
    return [throw["aim"] for p in parts for throw in p.sequence for _ in range(throw["cards"])]


def totals(part):
    keys = ("to", "spot", "cell", "face_up")
    return Counter(tuple(map(t.get, keys)) for t in part.sequence for _ in range(t["cards"]))


def test_the_random_profiles_have_every_key(profiles):
    used = {path[-1] for path, _ in paths_in(profiles) if path}
    assert used >= {*VARIANT_KEYS, *SHARED_KEYS, *STEP_KEYS}


def test_a_plan_conserves_cards_and_both_orders_give_the_same(profiles):
    for profile in profiles:
        players, case = any_case(profile)
        slow, quick = (preview(profile, players, **case | {"order": order}) for order in ORDERS)
        assert list(map(totals, slow.parts)) == list(map(totals, quick.parts))
        added = sum(load["cards"] for part in slow.parts for load in part.loads)
        on_table = sum(place["cards"] + place["later"] for place in slow.places)
        assert on_table == len(aims(*slow.parts)) == slow.deck + added - slow.parts[-1].inside
        assert slow.parts[-1].inside >= 0


def test_the_places_that_are_shown_lie_apart_and_each_is_drawn(profiles):
    for profile in profiles:
        players, case = any_case(profile)
        shown = preview(profile, players, **case)
        cards = [card_at((p["aim"][0], p["aim"][1] / 1000)) for p in shown.places[:-1]]
        assert not any(map(part_touched, cards)), profile
        assert not any(overlap(*pair) for pair in combinations(cards, 2)), profile
        lines = table_plan(shown, "en")
        assert sum(map("".join(lines).count, "[(")) == len(used_places(shown))
        assert max(map(len, lines)) <= 76


def test_two_hands_land_as_they_are_shown(profiles, new_bench):
    for profile in [*profiles, ROW_FROM_HAND_2]:
        players, case = any_case(profile)
        bench = new_bench(slots=SLOTS)
        first, second = (preview(profile, players, number=n, **case) for n in (1, 2))
        bench.dealer.starter().start(profile, players, **case)
        assert_each_part_lands(WithoutDiscards(bench, range(first.deck), ADDED), first, False)
        games = [Game(profile, players, case["option"], is_first) for is_first in (True, False)]
        is_from_shoe = (
            bench.status["hand"]["shoe"]
            and len({repr((game.deck, game.deck_note)) for game in games}) == 1
            and len(aims(second.parts[0])) <= len(bench.mechanism.wheel)
        )
        if not is_from_shoe:
            bench.dealer.starter().empty()
            if bench.settle()["prompt"]:  # to clear the catch tray first
                bench.do("answer")
        bench.mechanism.landings.clear()
        bench.dealer.starter().next("hand")
        people = WithoutDiscards(bench, range(0 if is_from_shoe else second.deck), ADDED)
        assert_each_part_lands(people, second, is_from_shoe)


class AskedForDiscards(Exception):
    pass


class WithoutDiscards(Helpers):
    def _obey(self, prompt):
        if prompt["code"] == "load_discards":
            raise AskedForDiscards
        super()._obey(prompt)


def assert_each_part_lands(people, shown, is_from_shoe):
    """A shoe's second hand may run short in a stage, since it lacks the first hand's cards."""
    for count, part in enumerate(shown.parts[: 1 if is_from_shoe else None], 1):
        if part.repeat and not shown.parts[count - 2].inside:
            continue  # it is not offered
        if part.stage:
            people.bench.dealer.starter().next("stage")
        with suppress(AskedForDiscards):
            people.follow()
        status = people.bench.status
        due = aims(*shown.parts[:count])
        landed = [aim for _, aim in people.mechanism.landings if aim != CATCH_TRAY]
        assert landed == [aim for aim in due if aim != CATCH_TRAY]
        assert len(people.whole_stock()) == due.count(CATCH_TRAY)
        assert status["hand"]["short"] == part.short
        if part.short:
            people.bench.do("stop")
            return
        if part.repeat and part.inside:
            people.bench.next("skip")


def assert_the_judge_reads_it_alike(profile):
    """Each part, from a wheel that may be too empty for it, with any dealer and any answers."""
    dice = random.Random(repr(profile))
    for players, option, is_first in cases_of(profile):
        game = Game(profile, players, option, is_first)
        rules = Rules(profile, players, option=option, number=1 if is_first else 2)
        for index, steps in enumerate([rules.opening, *(s["deal"] for s in rules.stages)], -1):
            dealer, number = dice.randint(1, players), dice.randint(1, len(rules.rounds) or 1)
            order, cards = dice.choice(ORDERS), dice.randint(0, rules.deck)
            hand = Hand(game, {"dealer": dealer, "round": number, "ask_dealer": False}, order)
            if index >= 0:
                hand.begin_part(index)
            answers = []
            while asked := open_question(hand):
                answers.append(
                    Answer(asked["code"], dice.choice(asked["choices"]), asked.get("to"))
                )
                take_answer(hand, asked, answers[-1].value)
            hand.start_from(cards)
            due, owed = rules.cards_due(steps, cards, dealer, number, answers)
            assert [card.to for card in owed] == [
                entry["to"] for entry in hand.owed() for _ in range(entry["cards"])
            ]
            due = in_quick_order(due) if order == "quick" else due
            assert [(card.to, card.spot, card.spread) for card in due] == [
                (label(at), at.name if at.seat else "", at.cell > 0)
                for at, cards, *_ in hand.plan().packets
                for _ in range(cards)
            ]


def test_the_judge_and_the_firmware_read_each_game_alike(profiles):
    for profile in profiles + builtin_games():
        assert_the_judge_reads_it_alike(profile)


def test_each_game_can_be_written_and_read_again(profiles):
    for profile in profiles[:50] + builtin_games():
        assert compile_profile(profile_text(profile).encode(), profile["id"]) == profile


def test_a_backup_holds_them_too(profiles, tmp_path):
    games = [profile | {"id": f"game-{n}"} for n, profile in enumerate(profiles[50:80])]
    (tmp_path / "all.toml").write_text(Backup({}, {}, games).text(), "utf-8")
    assert Backup.from_file(tmp_path / "all.toml").profiles == games


def test_a_doubt_is_about_a_key_that_was_typed():
    for typed, profile in accepted_profiles(100)[:40]:
        tables = {path for path, _ in paths_in(typed)}
        assert [doubt for doubt in doubts(profile) if doubt.path not in tables] == []


def test_micropython_accepts_them_and_aims_each_card_as_it_is_shown(
    profiles, micropython, tmp_path
):
    cases = [(profile, *any_case(profile)) for profile in profiles]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    code = f"""
import json
from cardwheel_fw.game.arranging import arranged
from cardwheel_fw.game.evening import Evening
from cardwheel_fw.game.profile import check_profile
from cardwheel_fw.game.questions import open_question, take_answer
for profile, players, case in map(json.loads, open("cases.jsonl")):
    hand = Evening(check_profile(profile, {SLOTS}), players, option=case["option"]).hand
    hand.order, layout, aims = case["order"], arranged(players, hand.game), []
    for index in range(-1, len(hand.game.stages)):
        if index >= 0:
            hand.begin_part(index)
        while asked := open_question(hand):
            take_answer(hand, asked, asked["default"])
        hand.start_from(hand.cards_left())
        hand.part["added"] = sum(step["load"] for _, step in hand.plan().loads)
        while due := hand.packet_due():
            aims.append(layout.aim(due[0].place))
            hand.card_left()
    print(json.dumps(aims))
"""
    lines = on_micropython(micropython, code, cwd=tmp_path).splitlines()
    for line, (profile, players, case) in zip(lines, cases, strict=True):
        assert [*map(tuple, json.loads(line))] == aims(*preview(profile, players, **case).parts)


def test_on_the_machine_they_survive_push_and_pull_and_land_as_shown(
    profiles, new_machine, runtime
):
    trial = Trial(new_machine(runtime=runtime))
    for profile in profiles[:4] if runtime == "micropython" else profiles[4:6]:
        players, case = any_case(profile)
        trial.client.push(profile)
        assert trial.client.pull("any") == profile
        assert trial.deal(profile, players, stored=True, **case).verdict == "right"
        due = aims(preview(profile, players, **case).parts[0])
        for landing, (angle_deg, throw_mm) in zip(trial.machine.table.landings, due, strict=True):
            assert landing.is_in_catch_tray == (angle_deg == 0)
            assert landing.is_in_catch_tray or landing.lies_at((angle_deg, throw_mm / 1000))
    assert trial.machine.mishaps == []


def is_accepted(**keys):
    game = {"name": "Any", "players": 2, "deck": 20, "deal": [{"cards": 1}], **keys}
    try:
        compiled = compile_profile(tomlkit.dumps(game).encode(), "any.toml")
    except ProfileError:
        return False
    assert {key: compiled[key] for key in keys} == keys
    return True


@given(st.integers(-1, 4), st.integers(-1, 4), st.integers(1, 3))
def test_a_default_lies_between_min_and_max(least, default, most):
    step = {"cards": "ask", "min": least, "default": default, "max": most}
    assert is_accepted(deal=[step]) == (0 <= least <= default <= most)


@given(st.integers(1, 3), st.lists(st.lists(st.integers(1, 3), max_size=2), max_size=3))
def test_teams_hold_each_seat_once(players, teams):
    fits = all(teams) and sorted(chain(*teams)) == list(range(1, players + 1))
    assert is_accepted(players=[players], score={"teams": teams}) == fits
