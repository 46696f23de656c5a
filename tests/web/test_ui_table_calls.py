"""What Seats, Evening and Care ask of a simulated machine, without a browser."""

import base64
import contextlib
import queue
import time
from functools import partial

import pytest

from cardwheel.backup import BackupError
from cardwheel.device import Refused
from cardwheel.web.ui import backups, evening, seats
from cardwheel.web.ui.connection import Connection
from cardwheel_fw.contract.checks import Invalid
from support import SMALL_GAME, profile

WITH_ROW = profile(
    '[{ cards = 1 }, { to = "board", cards = 3, spread = true }]', "2", 5, 'piles = ["board"]'
)


def as_file(text, encoding="utf-8"):
    return "saved.toml", base64.b64encode(text.encode(encoding)).decode()


def test_cards_land_where_the_plan_draws_them(trial):
    client = trial.client
    client.push(WITH_ROW)
    seats.move_place(client, 2, "seat", 1, [60, 450])
    seats.move_place(client, 2, "pile", 1, [120, 200])
    client.start("test", 2)
    while client.poll().phase != "dealt":
        pass
    plan = seats.table_plan(client, 2)
    drawn = sorted(aim for place in plan["places"] for aim in place["aims"])
    landed = trial.machine.table.landings
    assert len(drawn) == len(landed) == 5
    assert {(60, 450), (120, 200)} <= set(drawn)
    assert all(sum(x.lies_at((deg, mm / 1000)) for x in landed) == 1 for deg, mm in drawn)

    # The person saw an empty sheet's first line, and someone at the panel has written another.
    evening.add_points(client, {"1": 3})
    client.score({2: 5})
    with pytest.raises(Refused, match="just changed"):
        evening.undo_points(client, [[3, 0]])
    assert client.score().hands == [[3, 0], [0, 5]]


def test_the_score_sheet_is_up_to_date_during_a_deal(trial):
    trial.client.start("skat", 3, go_on=True)
    while trial.client.poll().phase != "loading":
        pass
    shown = queue.SimpleQueue()
    watch = {"shown": lambda status, state: shown.put((status.busy, state["scores"]["hands"]))}
    connect = partial(contextlib.nullcontext, trial.client)
    with Connection(connect, evening.part.watched, watch, poll_s=0.01) as connection:
        while not connection.state()["hello"]:
            time.sleep(0.001)
        connection.submit(partial(evening.add_points, points={"1": 3}))
        while not (first := shown.get(timeout=30))[1]:
            pass
    assert first == (True, [[3, 0, 0]])


def test_layouts_are_checked_and_doubted(trial):
    client = trial.client
    for chairs in range(1, 11):
        seats.space_evenly(client, chairs, "oblong")
        assert seats.table_plan(client, chairs)["doubts"] == []
    assert seats.space_evenly(client, 4, "round").keys().isdisjoint([4])
    for wrong in [("seat", 5, [90, 300]), ("seat", 1, [3, 300]), ("seat", 1, None), ("", 1, None)]:
        with pytest.raises(Invalid):
            seats.move_place(client, 4, *wrong)
    seats.move_place(client, 4, "pile", 2, [180, 100])
    assert seats.table_plan(client, 4)["doubts"] == [{"code": "at_machine", "about": ["pile-2"]}]
    assert 4 not in seats.move_place(client, 4, "pile", 2, None)
    seats.move_place(client, 4, "seat", 1, [140, 350])
    assert [doubt["code"] for doubt in seats.table_plan(client, 4)["doubts"]] == [
        "overlap",
        "order",
    ]
    seats.move_place(client, 4, "seat", 1, [135, 600])
    doubts = seats.table_plan(client, 4)["doubts"]
    assert doubts == [{"code": "in_line", "about": ["seat-1", "seat-2"]}]


def test_a_backup_is_compared_with_the_machine_before_anything_changes(trial):
    client = trial.client
    client.push(SMALL_GAME)
    client.table(chairs=2, names={1: "Nörd"})
    text = backups.make_backup(client)
    assert backups.compare_backup(client, *as_file(text, "utf-16"))["changes"] == []
    seats.move_place(client, 2, "seat", 1, [60, 450])
    kept = backups.compare_backup(client, *as_file(text))["kept"]
    assert [(each["kind"], each["key"]) for each in kept] == [("seats", 2)]

    client.push(WITH_ROW)
    client.table(names={1: ""})
    client.settings({"packs": "two"})
    client.set_calibration(None)
    changes = backups.compare_backup(client, *as_file(text))["changes"]
    assert {(c["kind"], c.get("key"), c["replaces"]) for c in changes} == {
        ("game", "test", True),
        ("name", 1, False),
        ("setting", "packs", True),
        ("calibration", None, False),
    }
    with pytest.raises(BackupError, match=r"saved\.toml"):
        backups.restore_backup(client, *as_file(text.replace("deck = 8", "deck = -8")))
    assert client.pull("test")["deck"] == 5

    foreign = as_file(text.replace(client.hello.serial, "0123"))
    assert backups.compare_backup(client, *foreign)["has_foreign_calibration"]
    assert not backups.restore_backup(client, *foreign).calibrated
    assert client.pull("test")["deck"] == 8
    assert client.settings()["packs"] == "one"
