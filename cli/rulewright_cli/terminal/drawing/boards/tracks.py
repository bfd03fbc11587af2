"""Boards of squares that have words on them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.boards.sheet import Sheet
from rulewright_cli.terminal.drawing.canvas import Canvas, Ink, clip, span_of, width_of
from rulewright_cli.terminal.drawing.colours import against, blend, legible
from rulewright_cli.terminal.drawing.marks import Marks

if TYPE_CHECKING:
    from rulewright.scene import Board, Line, Site


def track(board: Board, marks: Marks, width: int) -> Iterator[Canvas]:
    leaps = _leaps(board)
    wanted = max(width_of(site.label + leaps.get(site.name, ("", None))[0]) for site in board.sites)
    widest = max(3, min(max(wanted + 1, 5), int((width - 3) / board.width)))
    for down in 3, 2, 1:
        across = (
            widest if down > 1 else max(widest, min(wanted + 3, int((width - 3) / board.width)))
        )
        sheet = Sheet(board, marks, across, down)
        if down == 3:
            sheet.outline(sheet.cells)
        for site in sheet.cells:
            _square(sheet, site, *leaps.get(site.name, ("", None)))
        yield sheet.finish()


def _leaps(board: Board) -> dict[str, tuple[str, Line | None]]:
    """A line to a distant square would cross too many words, so its start says where it goes."""
    sites = {site.name: site for site in board.sites}
    leaps: dict[str, tuple[str, Line | None]] = {}
    for line in board.lines:
        start, end = sites[line.start], sites[line.end]
        if abs(end.x - start.x) + abs(end.y - start.y) > start.width + start.height - 0.5:
            arrow = "↑" if end.y < start.y else "↓" if end.y > start.y else "←→"[end.x > start.x]
            leaps[start.name] = (arrow + min(end.label or end.name, end.name, key=len), line)
    return leaps


def _square(sheet: Sheet, site: Site, leap: str, line: Line | None) -> None:
    canvas, marks = sheet.canvas, sheet.marks
    x, y, width, height = sheet.box(site)
    shade = 0.1 if round(site.x + site.y) % 2 else 0.2
    plain = site.colour or blend(marks.base, against(marks.base), shade)
    ground = marks.ground(site, plain)
    if sheet.down == 3:
        y, height = y + 1, height - 1
    else:
        canvas.paint(x, y, width, height, ground)
        for row in range(y, y + height):
            canvas.write(x, row, "▏" if marks.colour else "│", Ink(against(ground, 0.35)))
    x, room = x + 1, width - 1
    canvas.paint(x, y, room, height, ground)
    pieces = marks.pieces(site.pieces, room, ground) if site.pieces else []
    if site.name in marks.targets and span_of(pieces) < room:
        pieces.append(("*", Ink(against(ground), bold=True)))
    if (brackets := marks.brackets(site)) and pieces and span_of(pieces) + 2 <= room:
        pieces = [(brackets[0], Ink()), *pieces, (brackets[1], Ink())]
    free = room - span_of(pieces)
    words = Ink(against(ground))
    label = clip(site.label, room if height > 1 else free, "")
    end = canvas.write(x, y, label, words)
    leap_ink = Ink(legible(line.colour, ground), bold=True) if line and line.colour else words
    if height == 1:
        canvas.write(end, y, clip(leap, x + free - end, ""), leap_ink)
    elif leap:
        canvas.write(x, y + 1, clip(leap, free, ""), leap_ink)
    elif not pieces:
        canvas.write(
            x, y + 1, clip(site.note, room, ""), Ink(against(ground, 0.6), dim=not marks.colour)
        )
    canvas.write_runs(x + free, y + height - 1, pieces)
