"""Views in plain text, for the tools that ask for a string."""

from collections.abc import Iterator

from rulewright.compiler.model.components import Variable
from rulewright.core.operations import members_of
from rulewright.core.program import Mode
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.views.sight import Entry, Glimpse, View


def name_of(game: Game, variable: Variable) -> str:
    """The records behind `played` all have one name, so each is called after its move."""
    records = (
        f"played({move.name})" for move in compiled(game).model.moves if move.played is variable
    )
    return next(records, variable.name) if variable.role == "record" else variable.name


def view_text(game: Game, view: View) -> str:
    """Two views that differ read differently."""
    return "\n".join(_lines(game, view))


def _lines(game: Game, view: View) -> Iterator[str]:
    model, players = compiled(game).model, game.players
    acting = members_of(view.waiting) if view.mode == Mode.TOGETHER else [view.actor]
    names = ", ".join(players[seat] for seat in acting)
    yield f"{Mode(view.mode).name.lower()}: {names}; turn: {players[view.turn]}"
    if view.commit >= 0:
        yield f"committed: {game.move(view.commit)}"
    if model.placed and model.board:
        cells, kinds = model.board.cells.members, model.placed.kinds.members
        regions = zip((*players, *kinds), (*view.by_owner, *view.by_kind), strict=True)
        for name, region in regions:
            yield f"{name}: {' '.join(cells[cell] for cell in members_of(region))}"
    for variable, entries in zip(compiled(game).lens.sight.variables, view.entries, strict=True):
        text = " | ".join(_entry(game, variable, each) for each in entries)
        yield f"{name_of(game, variable)}: {text}"
    yield f"bookkeeping: {view.asked} {view.pending} {view.counters} {view.result}"


def _entry(game: Game, variable: Variable, entry: Entry) -> str:
    def word(value: int) -> str:
        return compiled(game).lens.wording.value(variable.type, value, typed=True)

    if isinstance(entry, Glimpse):
        return f"{entry.size} unseen" + ("" if entry.top is None else f", top {word(entry.top)}")
    if isinstance(entry, tuple):
        return f"[{'; '.join(map(word, entry))}]"
    return "?" if entry is None else word(entry)
