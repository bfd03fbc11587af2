"""Boards of squares that have words on them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.scene.colour import mix
from rulewright_cli.terminal.drawing.boards.sheet import Sheet
from rulewright_cli.terminal.drawing.canvas import Canvas, Ink, Run, clip, span_of, width_of
from rulewright_cli.terminal.drawing.colours import BLACK, WHITE, against, legible
from rulewright_cli.terminal.drawing.marks import Marks

if TYPE_CHECKING:
    from rulewright.scene import Board, Line, Site

SHORT_NAME = 3  # a longer name is not printed beside a label
ROOMY = 12  # columns, below which 20,000 is written 20k


def track(board: Board, marks: Marks, width: int, height: int) -> Iterator[Canvas]:
    leaps = _leaps(board)
    wanted = max(width_of(words) for site in board.sites for words in (site.label, site.note))
    widest = max(3, int((width - 3) / board.width))
    for down, least in (4, 10), (3, 7), (2, 7), (2, 5), (1, wanted + 4 + 4 * bool(leaps)):
        sheet = Sheet(board, marks, min(widest, max(wanted + 1, least)), down)
        too_tall = down > 1 and down * board.height > height
        if too_tall or (down == 4 and not any(site.note for site in board.sites)):
            continue
        if down > 2:
            sheet.outline(sheet.cells)
        for site in sheet.cells:
            _square(sheet, site, leaps.get(site.name))
        (x, y), (columns, rows) = sheet.at(*board.hollow[:2]), sheet.at(*board.hollow[2:])
        sheet.canvas.hollow = x + 1, y + (down > 2), columns - 1, rows - (down > 2)
        if board.cropped:
            sheet.locate()
        yield sheet.finish()


def _leaps(board: Board) -> dict[str, tuple[str, Line]]:
    """A line to a distant square would cross too many words, so its start says where it goes."""
    sites = {site.name: site for site in board.sites}
    onward = next((line.route for line in board.lines if line.route), None)
    leaps = {}
    for line in board.lines:
        start, end = sites[line.start], sites[line.end]
        across = max(start.x, end.x) - min(start.x + start.width, end.x + end.width)
        down = max(start.y, end.y) - min(start.y + start.height, end.y + end.height)
        if max(across, down) > 0 or across == down or line.route != onward:
            arrow = "↑" if end.y < start.y else "↓" if end.y > start.y else "←→"[end.x > start.x]
            leaps[start.name] = (arrow + min(end.label or end.name, end.name, key=len), line)
    return leaps


def _square(sheet: Sheet, site: Site, leap: tuple[str, Line] | None) -> None:
    canvas, marks = sheet.canvas, sheet.marks
    x, y, width, height = sheet.box(site)
    odd = round(site.x + site.y) % 2
    plain = site.colour or mix(marks.base, WHITE, 0.8)
    ground = marks.ground(replace(site, colour=mix(plain, BLACK, 0.1 * odd)), quiet=True)
    if sheet.down > 2:
        y, height = y + 1, height - 1
    elif not marks.colour:
        for row in range(y, y + height):
            canvas.write(x, row, "│")
            canvas.write(x + width, row, "│")
    x, room = x + 1, width - 1
    canvas.paint(x, y, room, height, ground)
    if sheet.down == 2 and not marks.colour:
        canvas.write(x, y + height - 1, "_" * room, sheet.faint)
    pieces = _contents(sheet, site, room, ground)
    free, apart = room - span_of(pieces), any(piece.badges for piece in site.pieces)
    words, soft = Ink(against(ground), bold=True), Ink(against(ground, 0.6), dim=not marks.colour)
    lines = [(text, words if index else soft) for index, text in enumerate(_lines(sheet, site))]
    if leap:
        colour = legible(leap[1].colour, ground) if leap[1].colour else words.colour
        lines[max(1, height - 1) :] = [(leap[0], words._replace(colour=colour))]
    if height == 1:
        heading = lines[0][0] if leap else ""
        lines = lines[:1] if pieces else [(heading + lines[-1][0], lines[-1][1])]
    for row, (text, ink) in enumerate(lines[:height]):
        canvas.write(x, y + row, _brief(text, room if row else free - apart), ink)
    canvas.write_runs(x + free, y, pieces)


def _lines(sheet: Sheet, site: Site) -> list[str]:
    """Its name, and then as many of its label and note as there are rows for."""
    if site.label in ("", site.name):
        return list(filter(None, [site.label, site.note])) or [""]
    name = site.name if width_of(site.name) <= SHORT_NAME else ""
    if sheet.down == 4 or not site.note:
        return [name, site.label, *filter(None, [site.note])]
    # Half a label says less than a note does.
    return [name, site.label if width_of(site.label) < sheet.across else site.note]


def _contents(sheet: Sheet, site: Site, room: int, ground: str) -> list[Run]:
    marks = sheet.marks
    pieces = marks.contents(sheet.canvas, site, room, ground)
    if site.name in marks.targets and span_of(pieces) < room:
        pieces.append(("*", Ink(against(ground), bold=True)))
    if not pieces:
        return marks.haze(site)
    padded = max(3 * len(pieces) + 2, span_of(pieces) + 2 * len(pieces))
    if marks.colour and all(ink.ground for _, ink in pieces) and padded <= room:
        pieces = [(f" {text} ", ink) for text, ink in pieces]
    elif not marks.colour and span_of(pieces) + 4 <= room:
        brackets = marks.brackets(site) or "()"
        pieces = [(brackets[0], Ink()), *pieces, (brackets[1], Ink())]
    return pieces


def _brief(text: str, room: int) -> str:
    """Shortens thousands, then leaves out words, and only then cuts one."""
    if room < ROOMY:
        text = re.sub(r"(?<=\d),000\b(?!,)", "k", text)
    while width_of(text) > room and " " in text:
        text = re.sub(r"( [a-z]{1,4})* [^ ]*\Z", "", text)
    return "" if room < 2 and width_of(text) > room else clip(text, room)
