"""The Care tab: settings, calibration and card times."""

from typing import Any

from cardwheel.device import Client, Status
from cardwheel.web.ui.calls import Part
from cardwheel.words import words_in
from cardwheel_fw.store.settings import SETTINGS
from cardwheel_fw.text.findings import findings

part = Part()


@part.on_laptop
def setting_choices() -> dict[str, tuple[str, ...]]:
    return dict(SETTINGS)


@part.on_machine
def change_setting(client: Client, name: str, value: str) -> dict[str, str]:
    return client.settings({name: value})


@part.on_machine
def calibrate(client: Client) -> Status:
    return client.calibrate()


@part.on_machine
def forget_calibration(client: Client) -> Status:
    client.set_calibration(None)
    return client.status()


@part.on_machine
def self_test(client: Client) -> Status:
    return client.self_test()


@part.on_machine
def measurements(client: Client, language: str) -> dict[str, Any]:
    """What calibration found, the card times that it allows, and the log."""
    calibration = client.calibration() or {}
    return {
        "findings": findings(words_in(language), calibration),
        "card_ms": calibration.get("card_ms", {}),
        "log": client.log(),
    }
