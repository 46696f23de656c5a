"""What reaches a board has other names and paths than the source, and must mean the same."""

import ast
import re
from pathlib import Path

import pytest

from cardwheel.flashing.bundle import board_sources
from cardwheel.flashing.one_folder import in_one_folder
from cardwheel.flashing.short_names import short_names, with_short_names
from cardwheel.lab.soak import ALL_FAULTS, soak_one_machine
from cardwheel.lab.walk import walk
from cardwheel.sim import guest
from cardwheel.sim.recipe import Recipe
from flash_support import current_bundle
from support import on_micropython

_LISTS_ITS_NAMES = """
import array, asyncio, binascii, builtins, collections, gc, hashlib, io, json, os, sys, time, vfs
asyncio.Event, asyncio.ThreadSafeFlag  # it loads these when they are first named
holders = [array, asyncio, binascii, builtins, collections, gc, hashlib, io, json, os, sys, time]
holders += [getattr(module, name) for module in holders + [vfs] for name in dir(module)]
print(" ".join({name for holder in holders for name in dir(holder)}))
"""


def defined_in(source):
    names = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()):
                names.add(name)
    return names


def wanted_by(source):
    """Each module and name that it imports or borrows. Many are reached only in some jobs."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module, names, level) if level or module.startswith("cardwheel"):
                if module not in (None, "cardwheel_fw"):
                    yield from ((module, each.name) for each in names)
                else:
                    yield from (("", each.name) for each in names)
            case ast.Tuple([*_, ast.Constant(str(module)), ast.Constant(str(name))]) | ast.Call(
                ast.Name("borrowed"), [ast.Constant(str(module)), ast.Constant(str(name))]
            ) if module.startswith("."):
                yield module[1:], name


def test_every_import_finds_its_module_and_its_name():
    sources = with_short_names(in_one_folder(board_sources()))
    offered = {module: defined_in(source) for module, source in sources.items()}
    offered[""] = offered["__init__"] | set(sources)
    wanted = {each for source in sources.values() for each in wanted_by(source)}
    missing = [
        (module, name)
        for module, name in wanted
        if not module.endswith("types") and name not in offered.get(module, ())
    ]
    assert len(wanted) > 300
    assert missing == []


def test_no_name_of_micropythons_is_changed(micropython):
    """The stand-ins have all that the firmware uses of what only a board has."""
    theirs = set(on_micropython(micropython, _LISTS_ITS_NAMES).split())
    for module in ("machine", "rp2", "framebuf", "select", "deflate"):
        source = Path(guest.__file__).with_name(module + ".py").read_text()
        theirs.update(re.findall(r"(?m)(?<=def )\w+|(?<=^    )[A-Z_]+\b", source))
    changed = {name for names in short_names(board_sources()).values() for name in names}
    assert {"from_bytes", "duty_u16", "is_set", "ONE_SHOT"} <= theirs
    assert {name for name in changed & theirs if not name.startswith("_")} == set()


def test_a_program_does_the_same_with_its_lines_in_place():
    sources = {
        "base": (
            "class Base:\n"
            "    def __init__(self, first_value):\n"
            "        self._kept = first_value\n"
            "    def by_text(self): return self._step()\n"
        ),
        "child": (
            "class Child(Base):\n"
            "    def _step(self): return self._kept + self._more(in_steps=2)\n"
            "    def _more(self, in_steps): return in_steps * SOME_CARDS\n"
            "SOME_CARDS = 10\n"
            "result = getattr(Child(1), 'by_text')()\n"
        ),
    }
    shortened, scope = with_short_names(sources), {}
    for source in shortened.values():
        exec(source, scope)
    assert scope["result"] == 21
    assert not {"first_value", "_kept", "SOME_CARDS"} & defined_in("".join(shortened.values()))
    assert [text.count("\n") for text in shortened.values()] == [4, 5]


@pytest.fixture
def as_flashed(micropython, monkeypatch):
    """Every machine of a campaign runs what `cardwheel flash` would install."""
    from_source = Recipe.machine

    def machine(recipe, seed):
        made = from_source(recipe, seed, runtime="micropython")
        current_bundle().write_to(made.flash_dir)
        return made

    monkeypatch.setattr(Recipe, "machine", machine)


@pytest.mark.slow
@pytest.mark.usefixtures("as_flashed")
def test_the_installed_firmware_calibrates_and_survives_a_random_walk():
    walked = walk(3)
    assert (walked.recipe, walked.result) == ("--build 3 --calibrate", "right"), walked.words


@pytest.mark.slow
@pytest.mark.usefixtures("as_flashed")
def test_the_installed_firmware_deals_evenings_with_faults_and_power_cuts():
    findings = soak_one_machine(ALL_FAULTS, 1, 12, power_cuts=0.3, settings={"packs": ["two"]})
    assert (findings.verdicts, findings.failures) == ({"right": 12}, [])
    assert findings.played["power_cuts"] > 0
