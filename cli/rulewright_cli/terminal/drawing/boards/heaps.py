"""Boards whose sites hold many pieces each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulewright.scene.colour import mix
from rulewright_cli.terminal.drawing.boards.sheet import Sheet
from rulewright_cli.terminal.drawing.canvas import (
    DOUBLE,
    ROUND,
    Canvas,
    Ink,
    Run,
    clip,
    paragraph,
    width_of,
)
from rulewright_cli.terminal.drawing.colours import BLACK, TARGET, WHITE, against, legible
from rulewright_cli.terminal.drawing.marks import Marks

if TYPE_CHECKING:
    from rulewright.scene import Board, Site


def pits(board: Board, marks: Marks) -> Iterator[Canvas]:
    for across, down in (8, 5), (7, 4), (6, 4), (5, 3), (4, 3):
        sheet = Sheet(board, marks, across, down)
        for site in sheet.cells:
            _pit(sheet, site)
        yield sheet.finish()


def _pit(sheet: Sheet, site: Site) -> None:
    canvas, marks = sheet.canvas, sheet.marks
    x, y, width, height = sheet.box(site)
    ground = marks.ground(site, mix(sheet.board.colour, BLACK, 0.45), quiet=not site.changed)
    target = site.name in marks.targets
    rim = Ink(legible(TARGET, sheet.board.colour), bold=True) if target else sheet.faint
    doubled = ("++++=|" if marks.ascii else DOUBLE) if target and not marks.colour else ROUND
    canvas.frame(x, y, width, height, rim, doubled)
    canvas.paint(x + 1, y + 1, width - 2, height - 2, ground)
    for row in range(y + 1, y + height - 1) if site.colour and not marks.colour else ():
        canvas.write(x + 1, row, "░" * (width - 2), sheet.faint)
    middle, words = x + (width - 1) // 2, Ink(against(sheet.board.colour), bold=target)
    label = paragraph([(site.label, words)], width)
    if 1 < label.height < height - 3:
        for row, runs in enumerate(label.rows()):
            canvas.centre(middle, y + height - label.height + row, runs)
    else:
        outer = y if site.y + site.height / 2 < sheet.board.height / 2 else y + height - 1
        canvas.centre(middle, outer, [(clip(site.label, width - 1, ""), words)])
    heap = site.pieces[0] if len(site.pieces) == 1 else None
    if site.pieces and (heap is None or heap.count is None):
        marks.put(canvas, middle, y + height // 2, site, width - 2, ground)
        return
    count = heap.count or 0 if heap else 0
    marked = site.changed and not marks.colour and width > 5
    owned = marks.look(heap) if heap and heap.owner else ""
    number = f"[{count}{owned}]" if marked else f"{count}{owned}"
    canvas.centre(middle, y + 1, [(number, Ink(against(ground, 1 if count else 0.4), bold=True))])
    rows = height - 2 - max(1, label.height if label.height < height - 3 else 1)
    seed = owned if width_of(owned) == 1 else "." if marks.ascii else "•"
    for row in range(rows) if heap else ():
        seeds = min(width - 2, count - row * (width - 2))
        ink = Ink(legible(site.pieces[0].colour, ground))
        canvas.centre(middle, y + 2 + row, [(seed * seeds, ink)])


def points(board: Board, marks: Marks) -> Iterator[Canvas]:
    shortest = min((site.height for site in board.sites if site.height), default=1)
    for across, rows in (4, 7), (3, 7), (3, 5), (3, 3):
        sheet = Sheet(board, marks, across, max(1, round(rows / shortest)))
        for site in sheet.cells:
            _point(sheet, site)
        yield sheet.finish()


def _point(sheet: Sheet, site: Site) -> None:
    canvas, marks = sheet.canvas, sheet.marks
    x, y, width, height = sheet.box(site)
    middle = x + (width - 1) // 2
    hanging = site.y + site.height / 2 < sheet.board.height / 2
    rows = list(range(y, y + height))[:: 1 if hanging else -1]
    odd = (round(site.x) + hanging) % 2
    ground = marks.ground(site, mix(sheet.board.colour, WHITE if odd else BLACK, 0.28), True)
    pieces: list[Run] = []
    for piece in site.pieces:
        pieces += [(marks.look(piece), Ink(legible(piece.colour, ground), bold=True))] * min(
            height + 1, piece.count or 1
        )
    if len(pieces) > height:
        total = sum(piece.count or 1 for piece in site.pieces)
        pieces[height - 1 :] = [(str(total), pieces[-1][1])]
    for step, row in enumerate(rows):
        broad = step < height / 2 or site.colour is not None
        canvas.paint(middle - broad, row, 1 + 2 * broad, 1, ground)
        bare = ("" if marks.colour else "║" if site.colour else "│" if odd else "·", sheet.faint)
        canvas.centre(middle, row, [pieces[step] if step < len(pieces) else bare])
    target = site.name in marks.targets
    tint = marks.ground(site, mix(marks.base, TARGET, 0.5) if target else None, target)
    label = site.label + ("" if marks.colour else "*" if target else "'" if site.changed else "")
    outer = rows[0] + (-1 if hanging else 1)
    canvas.centre(middle, outer, [(clip(label, width, ""), Ink(against(tint), tint))])
