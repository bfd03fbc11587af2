"""Follows a game piece by piece, for a heat map of any board, whatever its moves name."""

from collections.abc import Iterator

from rulewright.core.operations import members_of
from rulewright.game import Game, internal
from rulewright.game.internal import compiled
from rulewright.simulation import Played


def arrivals(game: Game, played: Played) -> Iterator[int]:
    """For each move, each site on which a piece came to stand, changed hands, or a heap grew."""
    model, offsets = compiled(game).model, compiled(game).program.offsets
    assert model.board
    regions = [
        slot
        for var in (model.placed.vars if model.placed else ())
        for slot in range(offsets[var], offsets[var] + var.size)
    ]
    heaps, tokens = (
        [
            (offsets[each.var] + index, index % model.board.cells.size)
            for each in model.variables
            if each.role == role
            for index in range(each.var.size)
        ]
        for role in ("heap", "token")
    )
    if model.units:
        tokens += [
            (offsets[model.units.cell.var] + at, at) for at in range(model.units.domain.size)
        ]
    position = internal.position(game.start())
    for move, mover in zip(played.moves, played.movers, strict=True):
        before = position
        position = compiled(game).engine.apply(before, max(mover, -1 - mover), move)
        old, new, reached = before.slots, position.slots, 0
        for slot in regions:
            reached |= new[slot] & ~old[slot]
        yield from members_of(reached)
        yield from (site for slot, site in heaps if new[slot] > old[slot])
        yield from (new[slot] for slot, _ in tokens if old[slot] != new[slot] >= 0)
