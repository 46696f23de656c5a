"""The wiring diagrams, their page and the parts lists agree with each other and the firmware."""

import json
import re
from collections import Counter
from decimal import Decimal
from itertools import combinations

import pytest
from PIL import Image

from cardwheel.sim.physics.stand import RIGS
from cardwheel_fw.hardware.pins import OFF_WHEN_LOW
from circuit import Circuit, is_small, owner
from draw_wiring import HARDWARE, PICTURES, SHEETS, fingerprint, picture
from parts_lists import (
    ELECTRONICS,
    EVERYTHING,
    STAGES,
    bought_for,
    by_stage,
    cost_usd,
    names,
    rated_amperes,
)

ROOT = HARDWARE.parent
PAGE = (HARDWARE / "electronics.md").read_text("utf-8")
WIRING = json.loads((ROOT / "firmware/cardwheel_fw/hardware/wiring.json").read_text("utf-8"))
# A Pico's header, from pin 1.
HEADER = (
    "GP0, GP1, GND, GP2, GP3, GP4, GP5, GND, GP6, GP7, GP8, GP9, GND, GP10, GP11, GP12, GP13, GND, "
    "GP14, GP15, GP16, GP17, GND, GP18, GP19, GP20, GP21, GND, GP22, RUN, GP26, GP27, AGND, GP28, "
    "VREF, 3V3 OUT, 3V3 EN, GND, VSYS, VBUS"
)


def table(heading):
    """The first table under a heading of the page, as a dict for each row."""
    section = PAGE.partition(f"# {heading}\n")[2]
    lines = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()
    head, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(head, row, strict=True)) for row in rows]


def quoted(cell):
    return re.findall(r"`(.+?)`", cell)


def gpio(signal):
    return f"PICO.GP{WIRING['pins'][signal]}"


def ohms(value):
    number, unit = value.split()
    return float(number) * {"Ω": 1, "kΩ": 1000}[unit]


def listed(cell):
    """The parts in a cell such as "F1, R1-R3"."""
    found = set()
    for item in cell.split(", "):
        if span := re.fullmatch(r"([RCD])(\d+)-\1(\d+)", item):
            found |= {f"{span[1]}{n}" for n in range(int(span[2]), int(span[3]) + 1)}
        else:
            found.add(item)
    return found


MACHINE, BENCH = Circuit("ring"), Circuit("bench")
RING = MACHINE.cables["RING"]["wirelabels"]
PINS = {quoted(row["Signal"])[0]: row for row in table("Pins")}
ENDS = {signal: quoted(row["Goes to"]) for signal, row in PINS.items()}
BUDGET = table("Power")
SMALL_PARTS = list(filter(is_small, MACHINE.parts))
RAILS_AND_PADS = {"BASE", "TURRET", "PLUG", "PADS"}
ROLLERS = ("PICKUP", "ENTRY", "EXIT", "PITCH")
# Like the solenoid, these are in the list of mechanics.
MOTORS = {f"{name}_MOTOR" for name in (*ROLLERS, "WHEEL", "TURRET")}


def rail(point, name):
    return f"{MACHINE.boards[owner(point)].upper()}.{name}"


def needs():
    """What the design calls for, as (value, from, to). It is written apart from the diagrams."""
    for signal, ends in ENDS.items():
        pin, end = gpio(signal), ends[0]
        plug = f"PLUG.{signal}"
        if signal in RING:
            yield from (("1 kΩ", plug, pin), ("BAT85", pin, "BASE.3V3"))
        if signal in WIRING["blocked_level"]:
            yield "4.7 kΩ", plug if signal in RING else pin, "BASE.3V3"
            yield "10 nF", pin, "BASE.GND"
            yield "100 Ω", rail(end, "3V3"), f"{owner(end)}.anode"
        if signal.startswith("knob_") or signal.endswith("_button"):
            yield from (("4.7 kΩ", pin, end), ("4.7 kΩ", end, "BASE.3V3"))
            yield "10 nF" if signal in ("knob_a", "knob_b") else "100 nF", pin, "BASE.GND"
        if signal == "buzzer":
            yield "220 Ω", pin, end
        elif signal in (*OFF_WHEN_LOW, "stepper_enable"):
            for end in ends:
                # On the driver's own board, so that it is off without the Pico or the ring.
                yield "4.7 kΩ", end, rail(end, "GND" if signal in OFF_WHEN_LOW else "3V3")
                if owner(end) == "TURRET_DRIVER":
                    yield "1 kΩ", pin, end
    for roller in ROLLERS:
        yield "100 nF", f"{roller}_MOTOR.plus", f"{roller}_MOTOR.minus"
    for board, driver in (("BASE", "TURRET_DRIVER"), ("TURRET", "WHEEL_DRIVER")):
        yield "470 µF", f"{driver}.VM", f"{board}.GND"
        yield "220 Ω", f"{board}.3V3", f"{driver}.VIO"
    yield from (
        ("P6KE15A", "BASE.GND", "BASE.VIN"),
        ("P6KE15A", "BASE.GND", "BASE.12V"),
        ("1N5819", "BUCK5.OUT+", "PICO.VSYS"),
        ("10 µF", "Q2.source", "Q2.gate"),
        ("47 kΩ", "Q2.gate", "BASE.GND"),
        ("BAT85", "BASE.GND", "Q2.gate"),
        ("1 kΩ", "BASE.12V", "BASE.GND"),
        ("47 kΩ", "BASE.12V", gpio("supply_sense")),
        ("10 kΩ", gpio("supply_sense"), "BASE.GND"),
        ("100 nF", gpio("supply_sense"), "BASE.GND"),
        ("1N5819", "LATCH.1", "LATCH.2"),
        ("1000 µF", "TURRET.6V", "TURRET.GND"),
        ("10 µF", "TURRET.3V3", "TURRET.GND"),
    )


NEEDS = set(needs())


def lacking(circuit):
    apart = circuit.without("RING")
    return {(value, a, b) for value, a, b in NEEDS if value not in apart.between(a, b)}


def mismatched(circuit, rows):
    """The parts that are only drawn or only listed, or have another value in the list."""
    drawn = Counter({("RING", ""): 1})
    for name in set(circuit.parts) - RAILS_AND_PADS - MOTORS - {"LATCH"}:
        value = circuit.parts[name]["type"] if is_small(name) else ""
        drawn[name, value] = 2 if name.endswith("_BEAM") else 1  # an LED and a phototransistor
    bought = Counter(
        (name, row["part"].partition(" ")[2] if is_small(name) else "")
        for row in rows
        for name in names(row)
    )
    return {name for name, _ in (drawn - bought) + (bought - drawn)}


def test_the_pin_table_is_the_firmwares():
    assert {name: row["GPIO"] for name, row in PINS.items()} == {
        name: f"GP{number}" for name, number in WIRING["pins"].items()
    }
    for name, level in WIRING["blocked_level"].items():
        assert PINS[name]["Level"] == ("low", "high")[level] + " when blocked"


def test_header_pin_numbers_are_a_picos():
    in_table = [(row["GPIO"], row["Header pin"]) for row in PINS.values()]
    for name, number in in_table + MACHINE.header_pins:
        assert HEADER.split(", ")[int(number.removeprefix("pin ")) - 1] == name


@pytest.mark.parametrize("signal", WIRING["pins"])
def test_a_signal_reaches_its_part_and_crosses_the_ring_if_that_is_on_the_turret(signal):
    assert ENDS[signal]
    on_turret = [end for end in ENDS[signal] if MACHINE.boards[owner(end)] == "turret"]
    apart = MACHINE.without("RING")
    for end in ENDS[signal]:
        assert MACHINE.feeds(gpio(signal), end)
        assert apart.feeds(gpio(signal), end) == (end not in on_turret)
    wires = MACHINE.ring_wires(f"PLUG.{signal}")
    assert [RING[wire - 1] for wire in wires] == ([signal] if on_turret else [])
    assert PINS[signal]["Ring wire"] == "".join(map(str, wires))
    assert MACHINE.ring_wires(gpio(signal)) == []  # never without its resistor


def test_no_two_signals_or_supplies_are_joined():
    supplies = ["BASE.VIN", "BASE.12V", "BASE.3V3", "BASE.GND", "TURRET.6V", "PICO.VSYS"]
    plugs = [f"PLUG.{signal}" for signal in PINS if signal in RING]
    for a, b in combinations([*map(gpio, WIRING["pins"]), *plugs, *supplies, "JACK.centre"], 2):
        assert b not in MACHINE.net(a)


def test_every_drawn_pin_is_wired():
    assert [point for point in MACHINE.drawn_pins if not MACHINE.links.get(point)] == []


def test_every_small_part_that_the_design_needs_is_drawn():
    assert lacking(MACHINE) == set()


def test_the_parts_list_has_what_is_drawn():
    assert mismatched(MACHINE, ELECTRONICS) == set()
    for row in filter(names, ELECTRONICS):
        assert int(row["quantity"]) == len(names(row)), row["part"]
    quantities = {row["part"]: row["quantity"] for row in EVERYTHING}
    for speed in ("1000 rpm", "3000 rpm"):
        drawn = [part for part in MACHINE.parts.values() if part.get("subtype") == speed]
        assert int(quantities[f"Gearmotor {speed}"]) == len(drawn)
    [solenoid] = [row for row in EVERYTHING if row["part"] == "Solenoid"]
    assert MACHINE.parts["LATCH"]["type"] in solenoid["specification"]


def test_any_small_part_left_out_of_the_diagrams_is_noticed():
    for name in SMALL_PARTS:
        planted = MACHINE.without(name)
        assert mismatched(planted, ELECTRONICS) == {name}
        assert lacking(planted), name  # even if the parts list has lost it too


def test_any_part_left_out_of_the_parts_list_is_noticed():
    for row in filter(names, ELECTRONICS):
        rest = [other for other in ELECTRONICS if other is not row]
        assert mismatched(MACHINE, rest) == set(names(row))


def test_the_page_explains_every_small_part():
    explained = [name for row in table("Small parts") for name in listed(row["Parts"])]
    assert sorted(explained) == sorted(SMALL_PARTS)


def test_the_switch_cuts_every_motor_and_not_the_pico():
    assert MACHINE.net("JACK.centre") >= {"F1.1"}
    assert MACHINE.net("F1.2") >= {"SWITCH.1", "BUCK5.IN+"}
    assert MACHINE.net("SWITCH.2") == {"SWITCH.2", "FROM_SWITCH.1", "Q2.source", "C13.1"}
    loads = {"TURRET_DRIVER.VM", "WHEEL_DRIVER.VM", "BUCK6.IN+", "LATCH.2"}
    assert MACHINE.net("Q2.drain") >= loads
    assert MACHINE.net("BUCK6.OUT+") >= {"FEED_BRIDGE.VM", "PITCH_BRIDGE.VM"}
    assert {owner(point) for point in MACHINE.net("PICO.VSYS")} == {"PICO", "D16"}


def test_no_switched_coil_wire_crosses_the_ring():
    coils = [point for point in MACHINE.links if owner(point) in MOTORS]
    assert len(coils) == 2 * 4 + len(ROLLERS) * 2
    for point in [*coils, "Q1.drain"]:
        assert MACHINE.ring_wires(point) == [], point


def test_the_circuits_fit_the_ring_even_with_one_contact_open():
    [ring] = [row["specification"] for row in ELECTRONICS if row["part"] == "Slip ring"]
    assert f" {len(RING)} wires" in ring
    used = {point for point in MACHINE.links if owner(point) == "RING"}
    assert used == {f"RING.{wire}" for wire, job in enumerate(RING, 1) if job != "spare"}
    peaks = [
        sum(float(row[column]) for row in BUDGET if row["Board"] == "turret")
        for column in ("Loading, peak", "Dealing, peak")
    ]
    motors = max(*peaks, rated_amperes("Fuse and holder"))
    for name, amperes in (("12V", motors), ("GND", motors), ("3V3", 0.3)):
        assert f"TURRET.{name}" in MACHINE.net(f"BASE.{name}")
        wires = MACHINE.ring_wires(f"BASE.{name}")
        assert {RING[wire - 1] for wire in wires} == {name}
        assert (len(wires) - 1) * rated_amperes("Slip ring") >= amperes


def test_the_power_budget_adds_up_and_suits_fuse_and_supply():
    *loads, total = BUDGET
    fuse = rated_amperes("Fuse and holder")
    assert MACHINE.parts["F1"]["type"] == f"{fuse} A"
    for job in ("Loading", "Dealing"):
        for kind, most in (("mean", 0.75 * fuse), ("peak", rated_amperes("Power supply"))):
            column = f"{job}, {kind}"
            assert sum(Decimal(row[column]) for row in loads) == Decimal(total[column])
            assert float(total[column]) <= most
    [latch] = [row for row in loads if row["Load"] == "Latch"]
    assert float(latch["Dealing, peak"]) == rated_amperes("Solenoid")


def test_the_divider_gives_the_firmwares_ratio():
    upper, lower = (ohms(MACHINE.parts[name]["type"]) for name in ("R1", "R2"))
    assert (upper + lower) / lower == pytest.approx(WIRING["supply_divider"])
    assert PINS["supply_sense"]["Level"] == f"{12 / WIRING['supply_divider']:.2f} V at 12 V"


def test_the_firmware_switches_off_every_pin_that_drives_something():
    inputs = ("_teeth", "_beam", "_button", "_sense", "tray", "knob_", "display_")
    outputs = {signal for signal in PINS if not any(word in signal for word in inputs)}
    assert outputs == {*OFF_WHEN_LOW, "stepper_enable"}


def test_the_drivers_are_strapped_as_the_firmware_and_the_page_assume():
    high, low = MACHINE.net("BASE.3V3"), MACHINE.net("BASE.GND")
    for axis in ("wheel", "turret"):
        driver = f"{axis.upper()}_DRIVER"
        straps = {"ground": low, "VIO": MACHINE.net(f"{driver}.VIO")}
        for row in table("The stepper drivers' mode"):
            assert {f"{driver}.{pin}" for pin in row["Pin"].split(", ")} <= straps[row["Tied to"]]
        assert {f"{driver}.MS1", f"{driver}.MS2"} <= low
        assert WIRING[axis]["motor_steps"] == 200 * 8
    assert {"FEED_BRIDGE.STBY", "FEED_BRIDGE.PWMA", "FEED_BRIDGE.PWMB", "PITCH_BRIDGE.PWMB"} <= high
    # Only so does the pitch motor brake between pulses, and its speed follow duty.
    assert {"PITCH_BRIDGE.STBY", "PITCH_BRIDGE.AIN1"} <= high
    assert "PITCH_BRIDGE.AIN2" in low


def test_each_roller_is_on_its_own_channel():
    channels = ("FEED_BRIDGE.A", "FEED_BRIDGE.B", "PITCH_BRIDGE.B", "PITCH_BRIDGE.A")
    for roller, channel in zip(ROLLERS, channels, strict=True):
        assert f"{roller}_MOTOR.plus" in MACHINE.net(f"{channel}O1")
        assert f"{roller}_MOTOR.minus" in MACHINE.net(f"{channel}O2")


@pytest.mark.parametrize("count", [1, 2], ids=STAGES[:2])
def test_a_rig_works_with_only_what_has_been_bought_by_then(count):
    rows = table("The rigs")[:count]
    assert [listed(row["Fit"]) for row in rows] == [bought_for(stage) for stage in STAGES[:count]]
    fitted = set().union(*map(bought_for, STAGES[:count]))
    rig = BENCH.without(*set(BENCH.parts) - fitted - RAILS_AND_PADS - MOTORS - {"LATCH"})
    signals = [signal for row in rows for signal in quoted(row["Signals"])]
    assert set(signals) == set(RIGS[STAGES[count - 1].split()[0]])  # as it is simulated
    for signal in signals:
        ends = [end for end in ENDS[signal] if owner(end) in fitted]
        assert ends, signal
        assert all(rig.feeds(gpio(signal), end) for end in ends), signal
    in_use = {point for signal in signals for point in (gpio(signal), f"PLUG.{signal}")}
    in_use |= {point for point in rig.drawn_pins if owner(point) in fitted - {"PICO"}}
    for value, a, b in NEEDS:
        if {a, b} & in_use:
            assert value in rig.between(a, b), (value, a, b)
    assert "BUCK6.IN+" in rig.net("F1.2")
    assert "FEED_BRIDGE.VCC" in rig.net("PICO.3V3 OUT")
    assert rig.net("JACK.sleeve") >= {"PICO.GND", "FEED_BRIDGE.GND", "BUCK6.IN-"}


def test_every_part_is_bought_at_a_stage():
    for row in EVERYTHING:
        shares = by_stage(row)
        assert list(shares) == [stage for stage in STAGES if stage in shares], row["part"]
        assert min(shares.values()) > 0, row["part"]


def test_the_whole_machine_costs_at_most_160_dollars_and_the_guide_has_each_stages_share():
    assert sum(map(cost_usd, STAGES)) <= 160
    guide = (ROOT / "hardware/build.md").read_text("utf-8")
    rows = re.findall(r"^\| \[([\w ]+)\]\(#stage-.*?\) \| \$(\d+) ", guide, re.MULTILINE)
    shown = {stage.lower(): int(usd) for stage, usd in rows}
    assert shown == pytest.approx({stage: float(cost_usd(stage)) for stage in STAGES}, abs=1)


def test_the_page_shows_every_sheet_as_it_is_now():
    assert set(re.findall(r"\(pictures/(.+?)\.png\)", PAGE)) == {sheet.stem for sheet in SHEETS}
    assert set(PICTURES.glob("wiring*.png")) == set(map(picture, SHEETS))
    for sheet in SHEETS:
        with Image.open(picture(sheet)) as drawn:
            assert drawn.info.get("sheet") == fingerprint(sheet), "run tools/draw_wiring.py"
