"""The manual's examples are run, and its lists are held to the code."""

import json
import re
import shlex
from pathlib import Path
from typing import get_args

import pytest

from cardwheel import backup, firmware
from cardwheel.profiles import compile_profile
from cardwheel.words import words_in
from cardwheel_fw.contract import types
from cardwheel_fw.contract.frame import Decoder, encode
from cardwheel_fw.contract.methods import METHODS
from cardwheel_fw.dealer.job import TRANSITIONS
from cardwheel_fw.game import form_check, step_check
from cardwheel_fw.hardware.spec import default_spec
from cardwheel_fw.store.settings import SETTINGS
from support import ROOT, cli, sizes


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def section(name, heading):
    return page(name).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def blocks(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)
    assert found
    return found


def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDWHEEL_PORT", f"sim://?flash={tmp_path / 'flash'}")
    for kind, text in re.findall(r"^```(\w+)\n(.*?)^```", page("tutorial.md"), re.S | re.M):
        if kind == "toml":
            heading = re.match(r"# (the end of )?(\S+\.toml)\n", text) or (None, None, "oma.toml")
            with Path(heading[2]).open("a" if heading[1] else "w", encoding="utf-8") as file:
                file.write(text)
        for example in (
            re.split(r"^\$ cardwheel ", text, flags=re.M)[1:] if kind == "console" else []
        ):
            command, *expected = example.splitlines()
            output = cli(*shlex.split(command)).output
            assert [line for line in expected if line not in output] == [], output


def test_the_format_references_examples_compile_and_it_has_every_key():
    for source in blocks("profiles.md", "toml"):
        compile_profile(source.encode(), "example.toml")
    for heading, keys in {
        "Keys": form_check.VARIANT_KEYS + form_check.SHARED_KEYS,
        "Steps": step_check.STEP_KEYS,
    }.items():
        table = section("profiles.md", heading).partition("\n|---")[2].partition("\n\n")[0]
        assert set(re.findall(r"^\| `\[*(\w+)", table, re.MULTILINE)) == set(keys)
    for key in step_check.STAGE_KEYS:
        assert re.search(rf"`{key}\b", section("profiles.md", "Stages")), key


def has(actual, expected):
    if isinstance(expected, dict):
        return all(key in actual and has(actual[key], expected[key]) for key in expected)
    return actual == expected


def test_the_protocol_references_conversation(trial):
    machine, decoder = trial.machine, Decoder()
    assert Decoder().feed(blocks("protocol.md", "text")[0].encode())
    for line in blocks("protocol.md", "jsonc")[0].splitlines():
        message = json.loads(line[2:])
        if line.startswith("→"):
            machine.usb.send(encode(message))
            heard = []
            continue
        for _ in range(200):
            machine.run(0.05)
            heard += decoder.feed(machine.usb.read(10_000))
            if any(has(reply, message) for reply in heard):
                break
        else:
            pytest.fail(f"the machine never said {line}")
    assert sizes(machine) == [2, 2]


def first_columns(text):
    """Each name in a table's first column, with the names in the rest of its row."""
    rows = [line.split("|", 2)[1:] for line in text.splitlines() if line.startswith("| `")]
    names = re.compile(r"`(\w+)`").findall
    return {name: set(names(rest)) for first, rest in rows for name in names(first)}


def test_the_protocol_reference_has_a_row_for_just_the_requests_that_there_are():
    rows = first_columns(section("protocol.md", "Requests"))
    assert set(rows) == set(METHODS)
    assert [name for name in rows if not rows[name] >= set(METHODS[name][0])] == []


def test_the_protocol_reference_has_every_status_field_and_code():
    rows = first_columns(section("protocol.md", "Status"))
    assert set(rows) == set(types.Status.__annotations__)
    assert set(first_columns(section("protocol.md", "The hand"))) == set(
        types.HandStatus.__annotations__
    )
    assert rows["fault"] == set(types.Fault.__annotations__) | {"aside"}
    assert rows["phase"] == {phase for kind in get_args(types.Phase) for phase in get_args(kind)}
    assert rows["job"] == set(get_args(types.JobName))
    assert set(re.findall(r"`(\w+)`", section("protocol.md", "Prompts"))) >= {
        *get_args(types.PromptCode),
        *types.Prompt.__annotations__,
    }
    codes = page("protocol.md").partition("`data.code`")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", codes)) == set(get_args(types.RefusalCode))


def test_the_guide_has_just_the_settings_that_there_are_with_each_default_first():
    rows = re.findall(r"^\| (`.*?) \| (.*?) \|", section("guide.md", "Settings"), re.MULTILINE)
    quoted = re.compile(r"`(\w+)`").findall
    listed = {name: tuple(quoted(choices)) for names, choices in rows for name in quoted(names)}
    assert listed == dict(SETTINGS)


def test_the_state_diagram_is_the_table_of_transitions():
    arrows = re.findall(r"(\w+) --> (\w+): (.*)", blocks("architecture.md", "mermaid")[0])
    drawn = {(start, event, end) for start, end, events in arrows for event in events.split(", ")}
    table = {(start, *arrow) for start, row in TRANSITIONS.items() for arrow in row.items()}
    assert drawn == {(start, event, end) for start, event, end in table if start != end}


def test_the_files_that_the_architecture_names_exist():
    folders = (firmware.PACKAGE_DIR, ROOT / "host/cardwheel", ROOT)
    named = re.findall(r"`(\w+/[\w/]+\.(?:py|txt|csv))`", page("architecture.md"))
    assert len(named) > 20
    assert [name for name in named if not any((at / name).exists() for at in folders)] == []


def test_the_install_page_has_every_key_of_the_wiring():
    spec, rows = default_spec(), first_columns(page("install.md"))
    keys = [*spec, *spec["wheel"], *spec["card_ms"], *spec["pitch"]]
    assert [key for key in keys if key not in rows] == []


def test_the_profiles_page_has_every_part_and_format_of_a_backup():
    backups = section("profiles.md", "Backups")
    assert set(re.findall(r"^\| `\[?(\w+)", backups, re.MULTILINE)) == set(backup._KEYS)
    assert f"from 1 to {backup.FORMAT}," in backups


def test_the_python_example():
    exec(blocks("cli.md", "python")[0], {})


def anchors(document):
    headings = re.findall(r"^#+ (.*)", document.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for document in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/**/*.md")]:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', document.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = document.parent / path if path else document
            assert target.exists(), f"{document.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{document.name}: {link}"


def test_every_fault_has_its_own_words_in_the_troubleshooting_page():
    blanks = {"have": "N", "want": "M", "slots": "N", "to": "place", "file": "FILE"}
    text = " ".join(page("troubleshooting.md").split())
    for code in get_args(types.FaultCode) + get_args(types.NoticeCode):
        happened, remedy = words_in().fault({"code": code, **blanks})
        assert f"### {happened} `{code}`. {remedy}" in text
