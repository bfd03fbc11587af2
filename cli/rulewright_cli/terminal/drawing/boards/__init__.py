"""Each board style, drawn at several sizes. The layout takes the first that fits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.boards import (
    grids,
    heaps,
    honeycombs,
    maps,
    networks,
    tilings,
    tracks,
)
from rulewright_cli.terminal.drawing.canvas import Canvas
from rulewright_cli.terminal.drawing.marks import Marks
from rulewright_cli.terminal.drawing.strokes import Spot
from rulewright_cli.terminal.drawing.tiles import Tiles

if TYPE_CHECKING:
    from rulewright.scene import Board

_STYLES: dict[str, Callable[[Board, Marks], Iterator[Canvas]]] = {
    "squares": grids.squares,
    "checkered": grids.checkered,
    "holes": grids.holes,
    "maze": grids.maze,
    "hexes": grids.hexes,
    "crossings": networks.crossings,
    "graph": networks.graph,
    "dots": networks.dots,
    "pits": heaps.pits,
    "points": heaps.points,
}


def drawings(board: Board, marks: Marks, tiles: Tiles, rooms: list[Spot]) -> Iterator[Canvas]:
    """The largest first. `rooms` are the sizes that the layout could use, the whole screen last."""
    if board.style == "map":
        return maps.mapped(board, marks, rooms[:-1])
    if tiles.every:
        return tilings.tiled(board, marks, tiles)
    if any(site.kind in ("edge", "vertex") for site in board.sites):
        # Other styles have nowhere to put what stands on a border.
        if board.style == "hexes":
            return honeycombs.bordered(board, marks)
        return (networks.dots if board.style == "dots" else grids.squares)(board, marks)
    if board.style == "hexes" and any(site.label or site.note for site in board.sites):
        return honeycombs.named(board, marks)
    longest = max((len(site.label) for site in board.sites if site.kind == "cell"), default=0)
    if board.cropped or board.style == "track":  # with no axes, each cell must bear its name
        return tracks.track(board, marks, *rooms[-1])
    if longest > {"squares": 0, "checkered": 2}.get(board.style, longest):
        return tracks.track(board, marks, *rooms[-1])
    return _STYLES[board.style](board, marks)
