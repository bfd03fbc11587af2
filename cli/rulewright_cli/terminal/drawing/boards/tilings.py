"""Boards on which tiles are laid."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import floor
from typing import TYPE_CHECKING

from rulewright.scene.colour import distance, mix
from rulewright_cli.terminal.drawing.boards.sheet import Sheet
from rulewright_cli.terminal.drawing.canvas import Canvas, Ink, clip
from rulewright_cli.terminal.drawing.colours import BLACK, TARGET, WHITE, against
from rulewright_cli.terminal.drawing.marks import Marks
from rulewright_cli.terminal.drawing.tiles import SIZES, STRIPS, Tiles

if TYPE_CHECKING:
    from rulewright.scene import Board, Site

ALIKE = 30  # the table is darkened if a terrain's colour is nearer to its own than this


def tiled(board: Board, marks: Marks, tiles: Tiles) -> Iterator[Canvas]:
    if any(distance(colour, board.colour) < ALIKE for colour in tiles.colours):
        board = replace(board, colour=mix(board.colour, BLACK, 0.7))
    sides = tiles.every[0].sides
    # A strip has no room for a piece or a label, nor for the name of a place on a board that grows.
    bare = not any(site.pieces or site.label for site in board.sites) and not board.cropped
    plain = bare and sides == 4 and not any(tile.segments for tile in tiles.every)
    for across, down in SIZES[sides] + STRIPS * plain:
        sheet = Sheet(board, marks, across, down)
        for site in sheet.cells:
            _place(sheet, site, tiles)
        for site in (site for site in sheet.cells if site.tile and site.changed):
            x, y, width, height = sheet.box(site)
            for column, bracket in (x, "["), (x + width - (height > 1), "]"):
                sheet.canvas.tag(column, y, bracket, Ink(BLACK, bold=True))
        for site in (site for site in board.sites if site.kind != "cell" and site.pieces):
            marks.tell(sheet.canvas, site)
        sheet.canvas.remarks += tiles.key(across, _rows(down))
        sheet.locate()
        yield sheet.finish()


def _rows(height: int) -> int:
    """For a tile's name. The top row is kept for its cell's name, and the bottom for pieces."""
    return max(height - 2, 1)


def _place(sheet: Sheet, site: Site, tiles: Tiles) -> None:
    canvas, marks = sheet.canvas, sheet.marks
    x, y, width, height = sheet.box(site)
    middle, offered = (x + width // 2, y + height // 2), site.name in marks.offered
    ground = marks.ground(site, sheet.board.colour, quiet=True)
    name = site.label or site.name.rpartition(":")[2]  # a player's own board has a heading
    name = "•" if height == 1 and marks.colour else "*" if height == 1 else clip(name, width, "")
    if site.colour:
        canvas.paint(x, y, width, height, ground)
    if site.tile:
        shaded = bool((floor(site.x) + round(site.y)) % 2)
        tile = site.tile
        if site.colour and tile.colour and not tile.segments:
            tile = replace(tile, colour=mix(tile.colour, site.colour, 0.4))
        canvas.paste(tiles.draw(tile, width, height, shaded, rows=_rows(height)), x, y)
        if site.colour:
            _tint(canvas, site, (x, y, width, height))
        if offered:
            spot = (x, y) if height == 1 else middle if tile.segments else (middle[0], y)
            canvas.centre(*spot, [(name, Ink(BLACK, WHITE, bold=True))])
    elif offered:
        star = "*" * (not marks.colour and len(name) < width and height > 1)
        canvas.centre(*middle, [(name + star, Ink(BLACK, TARGET, bold=True))])
    else:
        sign = site.label or ("░" if site.colour and not marks.colour else "·")
        canvas.centre(*middle, [(sign, Ink(against(ground, 0.45), ground, dim=not marks.colour))])
    if site.pieces:
        row = middle[1] + (offered or not site.tile)
        row = y + height - 1 if site.tile and not site.tile.segments else row
        canvas.centre(middle[0], row, marks.chips(canvas, site, width))


def _tint(canvas: Canvas, site: Site, box: tuple[int, int, int, int]) -> None:
    """Wherever it hides nothing: above and below a tile's name, or else at the corners."""
    assert site.tile
    x, y, width, height = box
    columns = (x, x + width - 1) if site.tile.segments else range(x, x + width)
    for column, row in product(columns[-1:] if height == 1 else columns, (y, y + height - 1)):
        canvas.write(column, row, "░", Ink(against(site.colour or WHITE, 0.3), site.colour))
