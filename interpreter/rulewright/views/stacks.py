"""Stacks and reserves, as one viewer sees them."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.core.program import Position
from rulewright.scene.model import Board, Piece
from rulewright.views import units
from rulewright.views.english import whose
from rulewright.views.lens import Lens


def buried(lens: Lens, position: Position, viewer: int) -> dict[int, list[Piece]]:
    """By site, the pieces under the top one, lowest first."""
    found: dict[int, list[Piece]] = {}
    if stacks := lens.model.placed and lens.model.placed.stacks:
        lists = (stacks.cells, stacks.pieces)
        cells, pieces = (lens.sight.entries(each, position, viewer)[()] for each in lists)
        assert isinstance(cells, tuple) and isinstance(pieces, tuple)
        for cell, piece in zip(cells, pieces, strict=True):
            found.setdefault(cell, []).append(lens.model.looks.pieces[piece])
    return found


def with_stacks(lens: Lens, board: Board, position: Position, viewer: int) -> Board:
    if not (high := buried(lens, position, viewer)):
        return board
    assert lens.model.board
    names = {lens.model.board.cells.members[cell] for cell in high}
    sites = (replace(site, stacked=True) if site.name in names else site for site in board.sites)
    return replace(board, sites=tuple(sites))


def reserve(lens: Lens, position: Position, viewer: int, owner: str | None) -> tuple[Piece, ...]:
    waiting = units.reserve(units.seen(lens, position, viewer), owner)
    if not (stock := lens.model.placed and lens.model.placed.stock):
        return waiting
    used = lens.sight.entries(stock.used, position, viewer).values()
    return waiting + tuple(
        replace(piece, count=copies - out)
        for piece, copies, out in zip(lens.model.looks.pieces, stock.copies, used, strict=True)
        if piece.owner == owner and isinstance(out, int) and out < copies
    )


def restacked(then: dict[str, list[Piece]], now: dict[str, list[Piece]]) -> Iterator[str]:
    """What each changed site now holds; nothing, unless one of them has or had a stack."""
    sites = [site for site in then | now if then.get(site) != now.get(site)]
    if not any(len(shot.get(site, ())) > 1 for site in sites for shot in (then, now)):
        return
    for site in (site for site in sites if site in now):
        top, height = now[site][-1], len(now[site])
        name = f"{whose(top.owner) if top.owner else 'the'} {top.name.replace('_', ' ')}"
        if height > 1:
            yield f"{name} tops a stack of {height} on {site}"
        else:
            yield f"{name} is {'left ' * (site in then)}on {site}"
