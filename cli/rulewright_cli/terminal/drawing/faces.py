"""Tiles and shapes that are not yet on the board, in each way that they can lie."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.canvas import (
    BOLD,
    DIM,
    Canvas,
    Ink,
    flow,
    paragraph,
    shelves,
    stack,
)
from rulewright_cli.terminal.drawing.strokes import Spot
from rulewright_cli.terminal.drawing.tiles import SIZES, Tiles, turns

if TYPE_CHECKING:
    from rulewright.scene import Card, Scene


def has_shape(card: Card) -> bool:
    """It can lie in several ways, and so needs a picture."""
    return bool(card.cells or (card.tile and card.tile.segments))


class Faces:
    def __init__(self, scene: Scene, tiles: Tiles) -> None:
        self._tiles = tiles
        self._hexagonal = bool(scene.board and scene.board.style == "hexes")

    def pile(self, title: str, cards: list[tuple[Card, int]], width: int, turning: bool) -> Canvas:
        """Without `turning`, each lies in its first way only."""
        parts = []
        for card, copies in cards:
            name = [(card.name.replace("_", " ") + f" ×{copies}" * (copies > 1), BOLD)]
            if turning:
                parts.append(stack([flow([name, [("turn:", DIM)]], width), self.ways(card, width)]))
            else:
                first = next((picture for _, picture in self._pictures(card)), Canvas())
                parts.append(stack([flow([name], width), first]))
        tip = "" if turning else f" (`read {cards[0][0].name}` shows its turns)"
        return stack([paragraph([(title + tip, DIM)], width), shelves(parts, width, 2 + turning)])

    def ways(self, card: Card, width: int) -> Canvas:
        """Each under the number of its turn."""
        parts = (stack([flow([[(str(n), DIM)]], width), way]) for n, way in self._pictures(card))
        return shelves(parts, width, gap=1 if card.tile else 2)

    def _pictures(self, card: Card) -> Iterator[tuple[int, Canvas]]:
        if card.tile:
            for turn, tile in turns(card.tile).items():
                yield turn, self._tiles.draw(tile, *SIZES[tile.sides][-1])
        for turn, spots in _forms(card.cells, self._hexagonal).items() if card.cells else ():
            canvas = Canvas()
            for spot in spots:
                canvas.write(*spot, "██", Ink(card.colour))
            yield turn, canvas


def _forms(cells: Iterable[Spot], hexagonal: bool) -> dict[int, frozenset[Spot]]:
    """In half cells across and rows down. Each turn is a side clockwise, and after them come the
    same of the mirror image. One that repeats an earlier one is left out."""
    sides, found = 6 if hexagonal else 4, dict[frozenset[Spot], int]()
    first = [(2 * x + y * hexagonal, y) for x, y in cells]
    for flipped, spots in enumerate((first, [(-x, y) for x, y in first])):
        for turn in range(sides):
            left, top = map(min, zip(*spots, strict=True))
            form = frozenset((x - left, y - top) for x, y in spots)
            found.setdefault(form, sides * flipped + turn)
            spots = [
                ((x - 3 * y) // 2, (x + y) // 2) if hexagonal else (-2 * y, x // 2)
                for x, y in spots
            ]
    return {turn: form for form, turn in found.items()}
