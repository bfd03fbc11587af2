"""Each board style, drawn at several sizes. The layout takes the first that fits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.boards import grids, heaps, networks, tracks
from rulewright_cli.terminal.drawing.canvas import Canvas
from rulewright_cli.terminal.drawing.marks import Marks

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


def drawings(board: Board, marks: Marks, width: int, height: int) -> Iterator[Canvas]:
    """The largest first."""
    longest = max((len(site.label) for site in board.sites if site.kind == "cell"), default=0)
    if board.style == "track" or longest > {"squares": 0, "checkered": 2}.get(board.style, longest):
        return tracks.track(board, marks, width, height)
    return _STYLES[board.style](board, marks)
