"""Rebuilds a table from a saved game, by loading its ruleset and playing its moves again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rulewright.diagnostics.errors import IllegalMove, RulesetError, UsageError
from rulewright.game import Game, load
from rulewright.table.saved import DamagedSave, Entry, Reader, Setting
from rulewright.table.seats import HUMAN, OWN, Seats
from rulewright.table.table import Table

if TYPE_CHECKING:
    from rulewright.agents import Agent


def restore(reader: Reader, seats: Mapping[str, str | Agent], engine: str) -> Table:
    setting = reader.setting()
    game = _game(reader, setting, engine)
    kept = {player: HUMAN if seat == OWN else seat for player, seat in setting.seats.items()}
    for player, seat in kept.items():
        try:
            Seats(game, {player: seat}, setting.seed)
        except UsageError as wrong:
            raise DamagedSave(reader.places[f"seat {player}"], str(wrong)) from None
    table = Table(game, {**kept, **seats}, setting.seed, setting.late)
    try:
        for entry in reader.entries():
            _enter(table, entry)
    except DamagedSave as damage:
        damage.table = table
        raise
    return table


def _game(reader: Reader, setting: Setting, engine: str) -> Game:
    try:
        count = len(setting.seats)
        return load(setting.file, setting.options, count, engine, setting.example, setting.sources)
    except UsageError as wrong:
        about = next((key for key in ("option", "example") if key in wrong.diagnostics[0].code), "")
        raise DamagedSave(reader.places.get(about, reader.places["seat"]), str(wrong)) from None
    except RulesetError as fault:
        found = fault.diagnostics[0]
        message = f"The ruleset in this saved game does not load. {found.message}"
        raise DamagedSave(reader.relocated(found), message) from None


def _enter(table: Table, entry: Entry) -> None:
    if not entry.closing:
        try:
            table._restore(entry.key, entry.value)
        except IllegalMove as refusal:
            raise DamagedSave(entry.span, f"This move cannot be made. {refusal}") from None
        except RulesetError as fault:
            raise DamagedSave(entry.span, f"The ruleset goes wrong on this move: {fault}") from None
    elif entry.key == "forfeit":
        if entry.value not in table.to_move or entry.value not in table.game.players:
            raise DamagedSave(entry.span, f"`{entry.value}` is not to move, so cannot forfeit.")
        table.forfeited = entry.value
    elif entry.value != table.state.digest():
        message = "These moves do not lead to the position that was saved: something was changed."
        raise DamagedSave(entry.span, message)
