"""Estimates ten years' wear of the flash: uv run tools/flash_wear.py [EVENINGS]

It notes what the firmware writes in a few simulated hands of Hold'em, and has MicroPython write the
same files to littlefs for whole evenings.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from cardwheel import firmware
from cardwheel.sim.board.micropython import find_micropython
from cardwheel.sim.machine import Machine
from cardwheel.sim.trial import Trial
from cardwheel_fw.contract.history import MOST_ROWS
from cardwheel_fw.contract.limits import MAX_SCORED_HANDS

HARNESS = Path(__file__).parent.parent / "tests/harness"
HANDS_PER_EVENING = 60
EVENINGS_IN_TEN_YEARS = 520
RATED_ERASES = 100_000
PICO_BLOCKS = 352
FREE_BLOCKS = (200, 40)  # the fewer there are, the sooner each one's turn comes again

_CHAIRS = 6
_MEASURED_HANDS = 3


def record_writes() -> list[tuple[str, int]]:
    """The path and size of each file written, with the log and the score sheet at their longest."""
    with Machine(seed=1) as machine:
        trial = Trial(machine)
        client, chip, writes = trial.client, machine.chip, []
        points = {chair: -1000 * chair for chair in range(1, _CHAIRS + 1)}

        def note(path: str) -> None:
            if path != "data/writing" and (new := machine.flash_dir / "data/writing").exists():
                writes.append((path, new.stat().st_size))

        def play_hand() -> None:
            trial.settle()
            for folding in (1, 2, 3):
                client.table(fold=[folding])
                client.next("stage")
                trial.settle()
            client.table(fold=[4])
            client.score(points)
            machine.run_until_still()

        client.start("texas-holdem", _CHAIRS)
        play_hand()
        for _ in range(MAX_SCORED_HANDS):
            client.score(points)
        while len(client.log()) < MOST_ROWS:
            client.next("extra")
            if trial.settle().inside < 10:
                client.next("hand")
                trial.settle()
        chip.on_flash_write.append(note)
        for _ in range(_MEASURED_HANDS):
            trial.players.load_played_cards()
            client.next("hand")
            play_hand()
        return writes


def replay(writes: list[tuple[str, int]], evenings: int, free_blocks: int) -> list[int]:
    """How often each block was erased."""
    case = {
        "writes": writes * (HANDS_PER_EVENING // _MEASURED_HANDS),
        "evenings": evenings,
        "blocks": PICO_BLOCKS,
        "free_blocks": free_blocks,
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.json")
        path.write_text(json.dumps(case), "utf-8")
        code = (
            f"import sys; sys.path.append({str(firmware.PACKAGE_DIR.parent)!r})\n"
            f"import store_wear; store_wear.main({str(path)!r})"
        )
        command = [str(find_micropython()), "-X", "heapsize=8M", "-c", code]
        return list(json.loads(subprocess.check_output(command, cwd=HARNESS)))


def erases_in_ten_years(erases: list[int], evenings: int) -> float:
    """Of the most worn block."""
    return max(erases) * EVENINGS_IN_TEN_YEARS / evenings


def main(evenings: int) -> None:
    writes, scale = record_writes(), HANDS_PER_EVENING / _MEASURED_HANDS
    size_bytes = sum(size for _, size in writes)
    print(f"An evening writes {len(writes) * scale:.0f} files, {size_bytes * scale / 1e6:.1f} MB.")
    for free_blocks in FREE_BLOCKS:
        erases = replay(writes, evenings, free_blocks)
        worst = erases_in_ten_years(erases, evenings)
        print(
            f"With {free_blocks} blocks free: {sum(erases) / evenings:.0f} erases an evening. "
            f"The most worn block has {max(erases)} after {evenings} evenings, so {worst:.0f} "
            f"in ten years: {worst / RATED_ERASES:.0%} of its rating.",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
