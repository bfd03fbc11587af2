"""Tiles that cover several cells, as they lie on the board."""

from dataclasses import replace

from rulewright.core.program import Position
from rulewright.scene.model import Board, Card, Piece
from rulewright.views.lens import Lens


def laid(lens: Lens, position: Position, viewer: int) -> dict[tuple[int, ...], Card]:
    """Each by its cells."""
    if not (shapes := lens.model.shapes):
        return {}
    cards, origins = (lens.sight.entries(v, position, viewer) for v in (shapes.card, shapes.origin))
    found: dict[object, tuple[Card, list[int]]] = {}
    for (cell,), card in cards.items():
        if isinstance(card, int) and card >= 0:
            found.setdefault(origins[cell,], (lens.model.looks.cards[card], []))[1].append(cell)
    return {tuple(cells): card for card, cells in found.values()}


def first(lens: Lens, cells: tuple[int, ...]) -> int:
    """The cell by which a tile is named: the leftmost of its top row."""
    assert lens.model.board
    boxes = lens.model.board.layout.boxes
    return min(cells, key=lambda cell: (boxes[cell].y, boxes[cell].x))


def with_shapes(
    lens: Lens, board: Board, position: Position, before: Position | None, viewer: int
) -> Board:
    """A tile lies under any pieces; but one that is covered by like blocks is drawn as those, so
    that it has its owner's colour."""
    now, sites = laid(lens, position, viewer), list(board.sites)
    then = laid(lens, before, viewer) if before else now
    for cells, card in now.items():
        first, *others = (sites[cell].pieces[:1] for cell in cells)
        owned = bool(first) and first[0].shape == "block" and all(x == first for x in others)
        letter = card.face[0] if card.face[0].isascii() else "#"
        piece = first[0] if owned else Piece(card.name, card.face[:2], letter, "block", card.colour)
        for cell in cells:
            site = sites[cell]
            whole = replace(piece, joined=tuple(sites[at].name for at in cells if at != cell))
            changed = site.changed or then.get(cells) != card
            sites[cell] = replace(site, pieces=(whole, *site.pieces[owned:]), changed=changed)
    return replace(board, sites=tuple(sites)) if now else board
