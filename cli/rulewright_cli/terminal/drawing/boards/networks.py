"""Boards of points and the lines between them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.boards.sheet import Sheet
from rulewright_cli.terminal.drawing.canvas import Canvas, Ink, clip, width_of
from rulewright_cli.terminal.drawing.colours import against
from rulewright_cli.terminal.drawing.marks import Marks

if TYPE_CHECKING:
    from rulewright.scene import Board


def crossings(board: Board, marks: Marks) -> Iterator[Canvas]:
    for across, down in (4, 2), (2, 1):
        sheet = Sheet(board, marks, across, down)
        places = {sheet.middle(site) for site in sheet.cells}
        # Where lines are as large as the pieces, only colour keeps them apart.
        ruled = down == 2 or (marks.colour and not marks.ascii)
        for x, y in places if ruled else ():
            for neighbour in (x + across, y), (x, y + down):
                if neighbour in places:
                    sheet.rule((x, y), neighbour)
        if down == 2:
            sheet.links()
        for site in sheet.cells:
            ground = marks.ground(site)
            if site.changed and down == 2 and marks.colour:
                x, y = sheet.middle(site)
                sheet.canvas.paint(x - 1, y, 3, 1, ground)
            empty = "·" if ground != board.colour or not ruled else ""
            marks.put(sheet.canvas, *sheet.middle(site), site, across, ground, empty)
        yield sheet.finish()


def graph(board: Board, marks: Marks) -> Iterator[Canvas]:
    pitches = [(4 * down, down) for down in (4, 3)] + [(6, 3), (6, 2), (4, 2), (4, 1), (2, 1)]
    sheets = [Sheet(board, marks, *pitch) for pitch in pitches]
    distinct = [s for s in sheets if len({s.middle(site) for site in s.cells}) == len(s.cells)]
    for sheet in distinct or sheets[:1]:
        sheet.links()
        for site in sheet.cells:
            x, y = sheet.middle(site)
            name = clip(
                site.label, 2 * sheet.across - 2 if sheet.down > 1 else sheet.across - 2, ""
            )
            sheet.canvas.write(x + 1, y + (sheet.down > 1), name, Ink(against(board.colour, 0.7)))
        for site in sheet.cells:
            x, y = sheet.middle(site)
            room = min(5, sheet.across)
            marks.put(sheet.canvas, x, y, site, room, marks.ground(site), "∙")
        yield sheet.finish()


def dots(board: Board, marks: Marks) -> Iterator[Canvas]:
    # Where no move names an edge, the labels stand by the squares alone.
    typed = not board.labels or any(0 in (label.x % 1, label.y % 1) for label in board.labels)
    for across, down in (10, 4), (8, 2), (4, 2):
        sheet = Sheet(board, marks, across, down)
        for site in sheet.cells:
            x, y, width, height = sheet.box(site)
            sheet.canvas.paint(x + 1, y + 1, width - 1, height - 1, marks.ground(site))
            for corner in (x, y), (x + width, y), (x, y + height), (x + width, y + height):
                sheet.canvas.write(*corner, "+" if marks.ascii else "●", Ink(against(board.colour)))
        sheet.fill(room=across - 1)
        for site in sheet.sites("edge") if typed else ():
            if not site.pieces and width_of(site.name) <= across - 3:
                sheet.canvas.centre(*sheet.middle(site), [(site.name, sheet.faint)])
        sheet.borders()
        sheet.leftovers()
        yield sheet.finish()
