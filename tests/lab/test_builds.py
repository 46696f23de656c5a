"""A slice of the campaign over builds."""

import pytest

from cardwheel.lab import builds
from cardwheel.sim.physics.outlet import Outlet
from cardwheel.sim.recipe import Recipe
from support import cli, cli_json

ONE_BUILD = ("sim", "builds", "--count", 1, "--hands", 1, "--no-variations", "--jobs", 1)


@pytest.mark.slow
def test_a_drawn_build_calibrates_deals_right_and_keeps_up():
    found = cli_json(*ONE_BUILD)
    drawn = found["drawn"]
    assert (drawn["right"], drawn["hands"]) == (1, 1 + len(builds.TIMED))
    assert drawn["calibration_longest_min"] < 5
    assert 1 < drawn["of_par_worst"] <= builds.MOST_OF_PAR
    assert found["drawn_uncalibrated"]["hands"] == 1


def test_a_variation_that_cannot_work_names_its_part():
    tried = builds.try_one(Recipe(None, (("card_width", 1.5),), True), hands=1, seed=1)
    assert (tried.result, tried.words[:7], tried.verdicts) == ("named", "✗ Slots", {})


@pytest.mark.slow
def test_a_silent_misdeal_fails_the_command(monkeypatch):
    land = Outlet._land
    monkeypatch.setattr(Outlet, "_land", lambda self, cards, *_: land(self, cards, 0, False))
    monkeypatch.setattr(builds, "recipes", lambda *_: [Recipe(None, (("slide", 1),))])
    monkeypatch.setattr(builds, "in_processes", lambda _jobs, work, each: map(work, each))
    result = cli(*ONE_BUILD)
    assert (result.exit_code, "silent: --vary slide=1 --seed 1" in result.stderr) == (1, True)
