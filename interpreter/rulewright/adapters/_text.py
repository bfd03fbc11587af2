"""Views in plain text, for the tools that ask for a string."""

from collections.abc import Iterator

from rulewright.compiler.model import types as t
from rulewright.compiler.model.fields import Field
from rulewright.core.operations import members_of
from rulewright.core.program import Mode
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.views.sight import Entry, Glimpse, View


def view_text(game: Game, view: View) -> str:
    """Two views that differ read differently."""
    return "\n".join(_lines(game, view))


def _lines(game: Game, view: View) -> Iterator[str]:
    sight, players = compiled(game).lens.sight, game.players
    acting = members_of(view.waiting) if view.mode == Mode.TOGETHER else [view.actor]
    names = ", ".join(players[seat] for seat in acting)
    yield f"{Mode(view.mode).name.lower()}: {names}; turn: {players[view.turn]}"
    if view.commit >= 0:
        yield f"committed: {game.move(view.commit)}"
    shown = sight.by_field(view)
    for field in sight.observation.regions:
        match field.keys, field.type:
            case (t.Domain(members=keys),), t.Many(cells):
                for name, region in zip(keys, shown[field], strict=True):
                    yield f"{name}: {' '.join(cells.members[cell] for cell in members_of(region))}"
    for field in sight.observation.contents:
        yield f"{field.name}: {' | '.join(_entry(game, field, each) for each in shown[field])}"
    yield f"bookkeeping: {view.asked} {view.pending} {view.counters} {view.result}"


def _entry(game: Game, field: Field, entry: Entry) -> str:
    def word(value: int) -> str:
        return compiled(game).lens.wording.value(field.type, value, typed=True)

    if isinstance(entry, Glimpse):
        return f"{entry.size} unseen" + ("" if entry.top is None else f", top {word(entry.top)}")
    if isinstance(entry, tuple):
        return f"[{'; '.join(map(word, entry))}]"
    return "?" if entry is None else word(entry)
