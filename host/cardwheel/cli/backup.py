"""`cardwheel backup` and `cardwheel restore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwheel.cli.context import Context, FileToWrite, force_option, has_evenings, pass_context
from cardwheel.cli.terminal import echo
from cardwheel_fw.contract.kinds import counted

if TYPE_CHECKING:
    from cardwheel.backup import Backup


@click.command()
@click.argument("file", type=FileToWrite())
@force_option
@pass_context
def backup(context: Context, file: Path, force: bool) -> None:
    """Save your profiles, seats, names, options, settings and calibration in one readable file.

    \b
    Example:
      cardwheel backup cardwheel-backup.toml
    """
    from cardwheel import files
    from cardwheel.backup import Backup

    with context.connect() as client:
        saved = Backup.from_machine(client)
    files.write_text(file, saved.text(), force)
    _report(context, "Saved", saved, file, bool(saved.calibration))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--same-mechanism", is_flag=True, help="Restore the calibration although the board is another."
)
@pass_context
def restore(context: Context, file: Path, same_mechanism: bool) -> None:
    """Put a backup back. Games and seats that it does not have stay as they are.

    \b
    Example:
      cardwheel restore cardwheel-backup.toml
    """
    from dataclasses import replace

    from cardwheel.backup import Backup

    saved = Backup.from_file(file)
    with context.connect() as client:
        saved.restore(client, same_mechanism)
        if (saved.names or saved.hidden) and not has_evenings(client.status()):
            saved = replace(saved, names={}, hidden=[])
            context.warn(
                "This firmware is too old for names and hidden games, so they were left out. "
                "Run `cardwheel flash`, and restore again."
            )
        if saved.options and not client.knows_options():
            saved = replace(saved, options={})
            context.warn(
                "This firmware is too old for options, so the chosen ones were left out. "
                "Run `cardwheel flash`, and restore again."
            )
        if unknown := sorted(saved.stated_settings().keys() - client.settings().keys()):
            context.warn(
                f"These settings are newer than the firmware, and left out: {', '.join(unknown)}. "
                "Run `cardwheel flash`, and restore again."
            )
    fits = same_mechanism or saved.is_for(client)
    if saved.calibration and not fits:
        context.warn(
            "The backup's calibration is another board's, and was left out. If you only changed "
            "the board, restore it with --same-mechanism."
        )
    _report(context, "Restored", saved, file, bool(saved.calibration and fits))


def _report(context: Context, verb: str, saved: "Backup", file: Path, calibration: bool) -> None:
    ids = [profile["id"] for profile in saved.profiles]
    line = f"{verb} the settings, {'the calibration, ' if calibration else ''}"
    line += "the names, " if saved.names else ""
    line += "the hidden games, " if saved.hidden else ""
    line += "the chosen options, " if saved.options else ""
    line += f"{counted(len(ids), 'profile')} and {counted(len(saved.seats), 'seat layout')}: {file}"
    data: dict[str, object] = {"file": str(file), "profiles": ids, "seats": sorted(saved.seats)}
    data |= {"names": len(saved.names), "hidden": saved.hidden, "options": saved.options}
    context.print(data | {"calibration": calibration}, lambda: echo(line))
