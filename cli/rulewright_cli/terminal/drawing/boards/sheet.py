"""A board's places, measured in cells, on a canvas measured in characters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import floor
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.canvas import DIM, PLAIN, Canvas, Ink, width_of
from rulewright_cli.terminal.drawing.colours import WINNING, against, legible
from rulewright_cli.terminal.drawing.marks import Marks
from rulewright_cli.terminal.drawing.strokes import DOWN, JOINTS, LEFT, RIGHT, UP

if TYPE_CHECKING:
    from rulewright.scene import Board, Site


class Sheet:
    """A cell is `across` columns by `down` rows. With an even pitch its border has a line too."""

    def __init__(self, board: Board, marks: Marks, across: int, down: int) -> None:
        self.board, self.marks = board, marks
        self.across, self.down = across, down
        self.canvas = Canvas()
        self.cells = self.sites("cell")
        self.faint = Ink(against(board.colour, 0.4), dim=not marks.colour)
        self._joints: dict[tuple[int, int], int] = defaultdict(int)

    def sites(self, kind: str) -> list[Site]:
        return [site for site in self.board.sites if site.kind == kind]

    def at(self, x: float, y: float) -> tuple[int, int]:
        return floor(x * self.across + 1e-6), floor(y * self.down + 1e-6)

    def middle(self, site: Site) -> tuple[int, int]:
        return self.at(site.x + site.width / 2, site.y + site.height / 2)

    def box(self, site: Site) -> tuple[int, int, int, int]:
        """Left, top, width and height."""
        left, top = self.at(site.x, site.y)
        right, bottom = self.at(site.x + site.width, site.y + site.height)
        return left, top, right - left, bottom - top

    def rule(self, start: tuple[int, int], end: tuple[int, int], ink: Ink | None = None) -> None:
        """A straight line, which joins up with those it meets."""
        (x, y), (end_x, end_y) = sorted((start, end))
        if x == end_x or y == end_y:
            ahead, behind = (DOWN, UP) if x == end_x else (RIGHT, LEFT)
            places = [(a, b) for a in range(x, end_x + 1) for b in range(y, end_y + 1)]
            for place in places:
                self._joints[place] |= ahead * (place != places[-1]) | behind * (place != places[0])
                self.canvas.write(*place, JOINTS[self._joints[place]], ink or self.faint)
            return
        rows, run = abs(end_y - y), end_x - x
        shallow = run > 3 * rows
        steps = max(2, run // 2) if shallow or rows == 1 else rows
        for step in range(1, steps):
            place = (x + round(run * step / steps), y + round((end_y - y) * step / steps))
            stroke = "·" if shallow or rows == 1 else "╲" if end_y > y else "╱"
            self.canvas.write(*place, stroke, ink or self.faint)

    def outline(self, sites: Iterable[Site]) -> None:
        """No line parts the cells that one piece covers."""
        boxes = {site.name: self.box(site) for site in self.cells}
        for site in sites:
            x, y, width, height = self.box(site)
            whole = {
                boxes[name][:2] for piece in site.pieces for name in piece.joined if name in boxes
            }
            ground = self.marks.ground(site)
            for row, beyond in (y, y - height), (y + height, y + height):
                if (x, beyond) in whole:
                    self.canvas.paint(x + 1, row, width - 1, 1, ground)
                else:
                    self.rule((x, row), (x + width, row))
            for column, beyond in (x, x - width), (x + width, x + width):
                if (beyond, y) in whole:
                    self.canvas.paint(column, y + 1, 1, height - 1, ground)
                else:
                    self.rule((column, y), (column, y + height))
            if {(x + width, y), (x, y + height), (x + width, y + height)} <= whole:
                self.canvas.paint(x + width, y + height, 1, 1, ground)

    def links(self) -> None:
        by_name = {site.name: site for site in self.board.sites}
        for line in self.board.lines:
            ink = Ink(legible(line.colour, self.board.colour)) if line.colour else None
            self.rule(self.middle(by_name[line.start]), self.middle(by_name[line.end]), ink)

    def fill(self, empty: str = "", room: int | None = None) -> None:
        """Puts each cell's contents at its middle."""
        for site in self.cells:
            x, y = self.middle(site)
            ground = self.marks.ground(site)
            self.canvas.paint(x - (self.across > 2), y, min(self.across, 3), 1, ground)
            self.marks.put(self.canvas, x, y, site, room or self.across, ground, empty)

    def borders(self) -> None:
        """What stands on edges and corners."""
        for site in self.sites("edge"):
            x, y, width, height = self.box(site)
            ground = self.marks.ground(site)
            if site.pieces:
                ink = Ink(legible(site.pieces[-1].colour, ground), ground, bold=True)
                strokes = self._strokes(site)
                self.canvas.write(x + 1, y, strokes[0] * (width - 1), ink)
                for row in range(y + 1, y + height):
                    self.canvas.write(x, row, strokes[1], ink)
            elif site.colour:
                ink, stroke = Ink(ground=ground), " " if self.marks.colour else "░"
                self.canvas.write(x + 1, y, stroke * (width - 1), ink)
                for row in range(y + 1, y + height):
                    self.canvas.write(x, row, stroke, ink)
        for site in self.sites("vertex"):
            x, y = self.middle(site)
            if site.pieces and site.pieces[-1].shape == "block":  # the middle of a long wall
                ground, piece = self.marks.ground(site), site.pieces[-1]
                # Drawn along its own wall, it shows that any others only touch it.
                lying = {not edge.width for edge in self.sites("edge") if edge.name in piece.joined}
                stroke = self._strokes(site)[lying.pop()] if len(lying) == 1 else "█"
                self.canvas.write(
                    x, y, stroke, Ink(legible(piece.colour, ground), ground, bold=True)
                )
            else:
                self.marks.put(self.canvas, x, y, site, 3, self.marks.ground(site))

    def _strokes(self, site: Site) -> str:
        """Of a wall: across, and down."""
        if self.marks.ascii and self._joints:
            return "=#"
        return "═║" if site.changed and not self.marks.colour else "━┃"

    def leftovers(self) -> None:
        """On a board with borders, the words of cells and what stands on blocks."""
        for site in self.sites("block"):
            if site.pieces:
                self.marks.tell(self.canvas, site)
        for site in self.cells:
            words = " ".join(filter(None, (site.label, site.note)))
            if words and not site.pieces and width_of(words) < self.across:
                self.canvas.centre(*self.middle(site), [(words, self.faint)])
            elif words and words != site.name:
                self.canvas.remarks.append([(f"{site.name} ", DIM), (words, PLAIN)])

    def locate(self) -> None:
        """Lets the board be seen through a window, if it is too large for the screen."""
        self.canvas.places = {site.name: self.middle(site) for site in self.board.sites}

    def strike(self) -> None:
        """Draws each winning line behind the pieces, and names its sites beside the board."""
        sites = {site.name: site for site in self.board.sites}
        ink = Ink(legible(WINNING, self.board.colour), bold=True)
        for line in self.board.winning:
            # A line of blocks joins their frames, as it says nothing of the cells within them.
            covered = {
                (x + column, y + row)
                for block in (sites[name] for name in line if sites[name].kind == "block")
                for x, y in [self.at(block.x, block.y)]
                for column in range(round(block.width * self.across))
                for row in range(round(block.height * self.down))
            }
            for (x, y), (to_x, to_y) in pairwise(self.middle(sites[name]) for name in line):
                across, down = to_x - x, to_y - y
                stroke = "━" if not down else "┃" if not across else "╱╲"[across * down > 0]
                steps = abs(down or across)
                for step in range(steps + 1):
                    spot = x + round(across * step / (steps or 1)), y + step * down // (steps or 1)
                    if spot not in covered:
                        self.canvas.tag(*spot, stroke, ink)
            ends = " to ".join(sites[name].title or name for name in (line[0], line[-1]))
            self.canvas.remarks.append([("Winning line: ", DIM), (ends, PLAIN)])

    def finish(self) -> Canvas:
        """Adds any winning line, the coordinates, and the board's colour behind everything."""
        self.strike()
        ink = Ink(against(self.board.colour, 0.75))
        left, top, width, height = self.canvas.box
        taken: set[tuple[int, int]] = set()
        for label in self.board.labels:
            x, y = self.at(label.x, label.y)
            size = width_of(label.text)
            x -= (size - 1) // 2
            if label.y < 0 or label.y > self.board.height:
                beyond = round(max(-label.y, label.y - self.board.height) - 0.6)
                y = top - 1 - beyond if label.y < 0 else top + height + beyond
            elif label.x < 0:
                x = left - size - 1
            elif label.x > self.board.width:
                x = left + width + 1
            elif self.across < 3:
                x = self.at(label.x, 0)[0] - size + 1
            places = {(column, y) for column in range(x - (size > 1), x + size)}
            if not places & taken:
                taken |= {(column, y) for column in range(x, x + size)}
                self.canvas.write(x, y, label.text, ink)
        if self.marks.colour:
            self.canvas.underlay(self.board.colour)
        return self.canvas
