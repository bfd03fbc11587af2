"""`rulewright resume`."""

from __future__ import annotations

import shutil
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright_cli import kept
from rulewright_cli.common import FAULT, Engine, EngineOption, pairs, print_diagnostics, warn
from rulewright_cli.seating import AsciiOption, LateOption, SavedArgument, SeatOption

if TYPE_CHECKING:
    from rulewright.table import Table
    from rulewright_cli.terminal.screen import Screen

app = typer.Typer()


@app.command()
def resume(
    file: SavedArgument = None,
    seats: SeatOption = None,
    late: LateOption = None,
    recover: Annotated[
        bool, typer.Option("--recover", help="If it is damaged, go on from the moves before that.")
    ] = False,
    engine: EngineOption = Engine.auto,
    ascii: AsciiOption = False,
) -> None:
    """Continue a saved game, saving to the same file."""
    from rulewright.table import DamagedSave, Table
    from rulewright_cli.terminal.screen import Screen
    from rulewright_cli.terminal.session import play_at

    screen = Screen(ascii)
    file = file or kept.latest()
    try:
        table = Table.open(file, pairs("--seat", seats, "PLAYER=AGENT"), engine.value)
    except DamagedSave as damage:
        if damage.table is None:
            raise
        print_diagnostics(damage.diagnostics)
        table = damage.table
        _recover(table, file, recover, screen)
    table.late = late.value if late else table.late
    raise typer.Exit(play_at(table, screen))


def _recover(table: Table, file: Path, agreed: bool, screen: Screen) -> None:
    moves = f"the {table.ply} move{'s' * (table.ply != 1)} before the damage"
    if not (agreed or screen.confirm(f"Go on from {moves}?")):
        warn(f"To go on from {moves}, run this again with --recover.")
        raise typer.Exit(FAULT)
    names = (Path(f"{file}.damaged{number or ''}") for number in count())
    copy = next(name for name in names if not name.exists())
    shutil.copy(file, copy)
    table.save(file, overwrite=True)
    warn(f"Going on from {moves}. The damaged file is kept as {copy}.")
