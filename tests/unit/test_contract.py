"""Firmware and client both keep to the contract."""

from dataclasses import fields

import pytest

from cardwheel import device
from cardwheel_fw.contract import types
from cardwheel_fw.contract.methods import METHODS
from cardwheel_fw.link.enquiries import Enquiries
from cardwheel_fw.link.errands import Errands
from cardwheel_fw.link.library import Library
from cardwheel_fw.link.requests import Requests


def test_there_is_one_handler_for_each_method():
    names = (*vars(Requests), *vars(Errands), *vars(Enquiries), *vars(Library))
    handlers = [name for name in names if not name.startswith("_")]
    assert sorted(handlers) == sorted([*METHODS, "carry_out", "handler_for", "checked"])


def test_the_client_has_each_method():
    assert [name for name in METHODS if not hasattr(device.Client, name)] == ["hello"]


@pytest.mark.parametrize(
    ("public", "typed"),
    [
        (device.Status, types.Status),
        (device.Hand, types.HandStatus),
        (device.Prompt, types.Prompt),
        (device.Progress, types.Progress),
        (device.Check, types.Check),
        (device.Findings, types.Findings),
        (device.Cards, types.Cards),
        (device.Stage, types.StageOffer),
    ],
)
def test_the_clients_classes_have_no_field_that_the_machine_does_not_send(public, typed):
    assert {field.name for field in fields(public)} - {"raw"} <= set(typed.__annotations__)
