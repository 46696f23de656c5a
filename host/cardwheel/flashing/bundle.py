"""Compiles the firmware and gathers everything that goes into a board's flash."""

import ast
import platform
import re
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from cardwheel import __version__, firmware
from cardwheel.flashing.errors import FlashError
from cardwheel.flashing.one_folder import in_one_folder
from cardwheel.flashing.short_names import with_short_names

_LOADED_FIRST = ("/__init__.mpy", "/mounting.mpy")
_MOUNTS_THE_OTHERS = "\nfrom .mounting import mount\n__path__ = mount(FOLDER)\n"


@dataclass(frozen=True)
class Bundle:
    version: str
    main_script: bytes
    app_files: dict[str, bytes]  # by path within the board's app folder

    @property
    def mpy_version(self) -> int:
        """The second byte of every .mpy file."""
        return self.app_files["cardwheel_fw/__init__.mpy"][1]

    def write_to(self, flash_dir: Path) -> None:
        """For a simulated flash, which is a folder."""
        files = {f"app/{name}": data for name, data in self.app_files.items()}
        for name, data in (files | {"main.py": self.main_script}).items():
            (flash_dir / name).parent.mkdir(parents=True, exist_ok=True)
            (flash_dir / name).write_bytes(data)


def build_bundle() -> Bundle:
    return bundle_of(board_sources())


def board_sources() -> dict[str, str]:
    """By each module's path within the package, such as `link/server`."""
    return {
        path.relative_to(firmware.PACKAGE_DIR).with_suffix("").as_posix(): path.read_text("utf-8")
        for path in sorted(firmware.PACKAGE_DIR.rglob("*.py"))
        if _runs_on_board(path)
    }


def bundle_of(sources: dict[str, str]) -> Bundle:
    files = {f"games/{name}": data for name, data in firmware.builtin_game_files().items()}
    for path in sorted(firmware.PACKAGE_DIR.rglob("*")):
        if path.suffix in (".json", ".txt", ".bin"):
            files[path.relative_to(firmware.PACKAGE_DIR.parent).as_posix()] = path.read_bytes()
    sources = sources | {"__init__": sources["__init__"] + _MOUNTS_THE_OTHERS}
    lean = {module: _lean(source) for module, source in sources.items()}
    # Each is named as it is imported, so that the board keeps that text only once.
    modules = {
        f"/{module}.mpy": compile_module(source, "cardwheel_fw." + module)
        for module, source in with_short_names(in_one_folder(lean)).items()
    }
    files |= {"cardwheel_fw" + name: modules.pop(name) for name in _LOADED_FIRST}
    files["cardwheel_fw/modules"] = firmware.packed(modules)
    # Read as text, so that a checkout with CRLF line ends installs the same bytes.
    return Bundle(__version__, firmware.main_script().read_text("utf-8").encode(), files)


def _runs_on_board(source: Path) -> bool:
    """Types do not, and MicroPython needs no `__init__` that is only a docstring."""
    has_code = len(ast.parse(source.read_bytes()).body) > 1
    return has_code and source.stem != "types" and source != firmware.main_script()


@cache
def _lean(source: str) -> str:
    """The same program, line for line, with its constants marked so that they take no RAM.

    MicroPython's `const` would do that in the source, but the laptop imports some of it too.
    """
    source = re.sub(r"(?m)^TYPE_CHECKING = False$", "", source)
    source = re.sub(r"(?m)^if TYPE_CHECKING:$", "if False:", source)
    lines = source.split("\n")
    constants: set[str] = set()
    for node in ast.parse(source).body:
        match node:
            case ast.Assign([ast.Name(name)], value) if re.fullmatch(r"_[A-Z_]+", name):
                if node.lineno == node.end_lineno and _is_constant(value, constants):
                    constants.add(name)
                    lines[node.lineno - 1] = f"{name} = const({ast.unparse(value)})"
    return "\n".join(lines)


def _is_constant(value: ast.expr, constants: set[str]) -> bool:
    """Whether MicroPython's compiler can work it out. It does sums with whole numbers only."""
    match value:
        case ast.Tuple(parts):
            return all(_is_constant(part, constants) for part in parts)
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.LShift(), right):
            return _is_constant(left, constants) and _is_constant(right, constants)
        case ast.UnaryOp(ast.USub(), operand):
            return _is_constant(operand, constants)
        case ast.Name(name):
            return name in constants
    return isinstance(value, ast.Constant) and not isinstance(value.value, float)


def _mpy_cross() -> Any:
    try:
        import mpy_cross
    except ImportError:
        raise FlashError(
            "no_compiler",
            "This needs MicroPython's compiler, the package mpy-cross, which is not installed. It "
            f"may have no build for this computer ({platform.system()}, {platform.machine()}). "
            "On Windows for ARM, install cardwheel with an x64 Python, and then run "
            "`pip install mpy-cross==1.29.*`. Or flash from another computer.",
        ) from None
    return mpy_cross


def compile_module(source: str, name: str) -> bytes:
    """Plain bytecode, which suits both chips. `name` is what tracebacks will show."""
    with tempfile.TemporaryDirectory(prefix="cardwheel-") as folder:
        script, target = Path(folder, "module.py"), Path(folder, "module.mpy")
        script.write_text(source, "utf-8")
        try:
            # Bare names: on Windows, the compiler cannot take a path with every user's name in it.
            arguments = ("-s", name, "-o", target.name, script.name)
            compiler = _mpy_cross().run(*arguments, cwd=folder, stderr=subprocess.PIPE)
        except OSError as error:
            raise FlashError(
                "compile_failed", f"Cannot run mpy-cross: {error.strerror}. Reinstall cardwheel."
            ) from None
        complaint = compiler.communicate()[1].decode(errors="replace").strip()
        if compiler.returncode:
            raise FlashError("compile_failed", f"mpy-cross cannot compile {name}:\n{complaint}")
        return target.read_bytes()
