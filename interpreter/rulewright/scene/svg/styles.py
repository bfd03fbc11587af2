"""Each style of board, as what it changes of plain squares."""

import math
from collections.abc import Iterator

from rulewright.scene.model import Board, Line, Piece, Site, Style
from rulewright.scene.svg import pieces
from rulewright.scene.svg.colour import LIGHT, brightness, darker, ink, lighter, mix, ruling
from rulewright.scene.svg.markup import (
    Box,
    Value,
    circle,
    fitted,
    paragraph,
    path,
    polygon,
    rect,
    text,
)
from rulewright.scene.svg.painter import UNIT, Painter


class Checkered(Painter):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        pale = brightness(self.colour) > 0.72
        self.dark = darker(self.colour, 0.25) if pale else self.colour
        self.light = self.colour if pale else mix(self.colour, "#fff6e0", 0.68)
        # The bottom left square is dark, unless play is on the other squares only.
        used = {int(site.x + site.y) % 2 for site in self.cells}
        self.parity = used.pop() if len(used) == 1 else int(board.height - 1) % 2

    def ground(self) -> Iterator[str]:
        yield self.slab(darker(self.dark, 0.42))
        yield rect(self.area, fill=self.light)

    def fill(self, site: Site) -> str:
        return site.colour or (self.dark if int(site.x + site.y) % 2 == self.parity else self.light)

    def cell(self, site: Site) -> str:
        return self.shape(site, 0, fill=self.fill(site))


class Round(Painter):
    """A solid board whose cells are round."""

    def ground(self) -> Iterator[str]:
        yield self.slab(self.colour, 16)

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        box = self.box(site).grown(-inset - 1)
        return rect(box, box.side / 2, **attributes)


class Crossings(Round):
    margin = 4
    piece_share = 1.13

    def cell(self, site: Site) -> str:
        return self.shape(site, 8, fill=site.colour) if site.colour else ""

    def rulings(self) -> Iterator[str]:
        places = {(site.x, site.y) for site in self.cells}
        steps: list[str | float] = []
        for site in self.cells:
            box = self.box(site)
            if (site.x + 1, site.y) in places:
                steps += ["M", box.cx, box.cy, "h", UNIT]
            if (site.x, site.y + 1) in places:
                steps += ["M", box.cx, box.cy, "v", UNIT]
        yield path(
            *steps, stroke=ruling(self.colour, 0.68), stroke_width=1.8, stroke_linecap="square"
        )

    def last_move(self, site: Site) -> str:
        box = self.box(site)
        colour = ink(site.pieces[-1].colour if site.pieces else self.colour)
        return circle(
            box.cx, box.cy, 9, fill="none", stroke=colour, stroke_width=3, class_="changed"
        )


class Holes(Round):
    piece_share = 0.98

    def cell(self, site: Site) -> str:
        hollow = site.colour or darker(self.colour, 0.52)
        rim = lighter(self.colour, 0.16)
        return self.shape(site, 3.5, fill=hollow, stroke=rim, stroke_width=2)


class Graph(Round):
    piece_share = 0.92

    def cell(self, site: Site) -> str:
        return ""

    def writing(self, site: Site) -> str:
        box, colour = self.box(site), ruling(self.colour, 0.65)
        size = fitted(site.label, UNIT * 1.4, 12)
        point = circle(box.cx, box.cy, 14 if site.colour else 8, fill=site.colour or colour)
        return point + text(
            site.label, box.cx + 9, box.cy + 17, size, fill=colour, text_anchor="start"
        )


class Pits(Round):
    across = 72
    down = 84
    margin = 16

    def ground(self) -> Iterator[str]:
        frame = self.area.grown(self.margin)
        corner = min(frame.side / 2, 64)
        yield self.slab(self.colour, corner)
        yield rect(
            frame.grown(-5),
            corner - 5,
            fill="none",
            stroke=lighter(self.colour, 0.2),
            stroke_width=1.5,
        )

    def room(self, site: Site) -> Box:
        box = self.box(site)
        return Box(box.x + 4, box.y + 10, box.width - 8, box.height - 20)

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        box = self.room(site).grown(2 - inset)
        return rect(box, box.side / 2, **attributes)

    def cell(self, site: Site) -> str:
        hollow, box = darker(self.fill(site), 0.36), self.room(site)
        floor = Box(box.x + 2, box.y + 5, box.width - 4, box.height - 6)
        rim = lighter(self.colour, 0.22)
        return self.shape(site, 2, fill=darker(hollow, 0.35), stroke=rim, stroke_width=1.5) + rect(
            floor, floor.side / 2, fill=hollow
        )

    def line(self, line: Line) -> str:
        return "" if line.route else super().line(line)

    def _ends(self, site: Site) -> tuple[float, float]:
        """The heights of a pit's outer and inner rims."""
        box = self.room(site)
        upper = box.cy < self.area.cy - 1
        return (box.y - 9, box.bottom - 2) if upper else (box.bottom + 10, box.y + 2)

    def writing(self, site: Site) -> str:
        box = self.box(site)
        size = fitted(site.label, box.width - 6, 11.5)
        return text(
            site.label, box.cx, self._ends(site)[0], size, fill=ink(self.colour), opacity=0.75
        )

    def contents(self, site: Site) -> Iterator[str]:
        box = self.room(site)
        heaps = [piece for piece in site.pieces if piece.count]
        if len(heaps) != 1 or len(site.pieces) != 1:
            yield from super().contents(site)
            return
        yield pieces.heap(site, heaps[0], box)
        yield pieces.badge(str(heaps[0].count), box.cx, box.bottom - 12, 16)


class Hexes(Painter):
    down = UNIT * math.sqrt(3) / 2
    margin = 16
    piece_share = 0.92

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        box, radius = self.box(site), (UNIT / 2 - inset) * 2 / math.sqrt(3)
        angles = (math.radians(30 + 60 * corner) for corner in range(6))
        corners = [(box.cx + radius * math.cos(a), box.cy + radius * math.sin(a)) for a in angles]
        return polygon(corners, **attributes)

    def ground(self) -> Iterator[str]:
        for site in self.cells:
            yield self.shape(site, -6, fill=darker(self.fill(site), 0.1 if site.colour else 0.42))

    def fill(self, site: Site) -> str:
        return site.colour or self.colour

    def cell(self, site: Site) -> str:
        fill = mix(self.colour, self.fill(site), 0.35)
        return self.shape(site, 0, fill=fill, stroke=ruling(self.colour, 0.4), stroke_width=1.5)

    def writing(self, site: Site) -> str:
        box = self.box(site).grown(-8)
        return paragraph(f"{site.label} {site.note}", box, 11, fill=ink(self.colour), opacity=0.8)


class Maze(Painter):
    across = down = 48
    margin = 0
    piece_share = 1.15
    floor = "#0b0c1a"

    def ground(self) -> Iterator[str]:
        yield rect(self.area.grown(2), 14, fill=self.floor)
        walls = set(self.board.walls)
        steps: list[str | float] = []
        solid: list[str | float] = []
        for x, y in self.board.walls:
            middle = ("M", (x + 0.5) * self.across, (y + 0.5) * self.down)
            steps += [*middle, "h", self.across if (x + 1, y) in walls else 0]
            if (x, y + 1) in walls:
                steps += [*middle, "v", self.down]
            if {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= walls:
                solid += [*middle, "h", self.across, "v", self.down, "h", -self.across, "z"]
        bright = self.colour if brightness(self.colour) > 0.15 else "#2b46c8"
        core = mix(self.floor, bright, 0.22)
        yield path(*steps, stroke=bright, stroke_width=26, stroke_linecap="round")
        yield path(*steps, stroke=core, stroke_width=19, stroke_linecap="round")
        yield path(*solid, fill=core)

    def fill(self, site: Site) -> str:
        return self.floor

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        return rect(self.box(site).grown(-inset), 12, **attributes)

    def cell(self, site: Site) -> str:
        box = self.box(site)
        mark = self.shape(site, 3, fill=site.colour, opacity=0.35) if site.colour else ""
        return mark + ("" if site.pieces else circle(box.cx, box.cy, 3.2, fill="#ffd9b8"))

    def last_move(self, site: Site) -> str:
        return self.shape(site, 2, fill=LIGHT, opacity=0.1, class_="changed")


class Track(Painter):
    def __init__(self, board: Board) -> None:
        self.wordy = any(site.note or len(site.label) > 4 for site in board.sites)
        if self.wordy:
            self.across = 78 / min((site.width for site in board.sites if site.width), default=1)
            self.down = 84
        super().__init__(board)

    def ground(self) -> Iterator[str]:
        yield self.slab(self.colour, 16)

    def fill(self, site: Site) -> str:
        shade = 0.86 if int(site.x + site.y) % 2 else 0.72
        return site.colour or mix(self.colour, "#fffaf0", shade)

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        return rect(self.box(site).grown(-inset - 1.5), 8, **attributes)

    def cell(self, site: Site) -> str:
        return self.shape(site, 0, fill=self.fill(site), stroke=darker(self.colour, 0.25))

    def writing(self, site: Site) -> str:
        if not self.wordy:
            return super().writing(site)
        box, colour = self.box(site).grown(-6), ink(self.fill(site))
        top = Box(box.x, box.y + 10, box.width, 30)
        below = Box(box.x, box.y + 42, box.width, box.height - 42)
        name = site.name if site.name != site.label else ""
        return (
            text(name, box.x, box.y + 3, 10, fill=colour, opacity=0.6, text_anchor="start")
            + paragraph(site.label, top, 13, fill=colour, font_weight=700)
            + paragraph(site.note, below, 11.5, fill=colour, opacity=0.85)
        )

    def room(self, site: Site) -> Box:
        box = self.box(site).grown(-4)
        top = box.height * (0.42 if self.wordy else 0.16)
        return Box(box.x, box.y + top, box.width, box.height - top)


class Points(Painter):
    margin = 22

    def __init__(self, board: Board) -> None:
        self.down = (
            5.4 * UNIT / min((site.height for site in board.sites if site.height), default=1)
        )
        super().__init__(board)

    def ground(self) -> Iterator[str]:
        yield self.slab("#4a2f1b", 14)
        yield rect(self.area, 3, fill=self.colour)

    def _hangs(self, site: Site) -> bool:
        return self.box(site).cy < self.area.cy

    def cell(self, site: Site) -> str:
        box, hangs = self.box(site), self._hangs(site)
        if site.colour:
            return rect(box.grown(-1), 4, fill=site.colour)
        base, tip = (box.y, box.bottom - 36) if hangs else (box.bottom, box.y + 36)
        before = sum(
            1 for other in self.cells if other.y == site.y and other.x < site.x and not other.colour
        )
        fill = "#a8402f" if (before + hangs) % 2 else "#e3cfa3"
        return polygon([(box.x + 2, base), (box.right - 2, base), (box.cx, tip)], fill=fill)

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        return rect(self.box(site).grown(-inset), 8, **attributes)

    def line(self, line: Line) -> str:
        return "" if line.route else super().line(line)

    def writing(self, site: Site) -> str:
        box = self.box(site)
        y = self.area.y - 11 if self._hangs(site) else self.area.bottom + 11
        return text(site.label, box.cx, y, fitted(site.label, box.width, 14), fill="#e3cfa3")

    def contents(self, site: Site) -> Iterator[str]:
        return pieces.stack(site, self.box(site), self._hangs(site))

    def last_move(self, site: Site) -> str:
        return self.shape(site, 1, fill=LIGHT, opacity=0.14, class_="changed")


class Dots(Painter):
    margin = 22
    piece_share = 0.7

    def ground(self) -> Iterator[str]:
        yield self.slab(self.colour, 14)

    def cell(self, site: Site) -> str:
        edge = ruling(self.colour, 0.1)
        return self.shape(site, 0, fill=self.fill(site), stroke=edge, stroke_dasharray="2 4")

    def filled(self, site: Site, piece: Piece) -> str:
        if site.kind != "cell":
            return super().filled(site, piece)
        return rect(self.box(site).grown(-7), 6, fill=piece.colour, opacity=0.5)

    def rulings(self) -> Iterator[str]:
        boxes = [self.box(site) for site in self.cells]
        corners = {(x, y) for b in boxes for x in (b.x, b.right) for y in (b.y, b.bottom)}
        for x, y in sorted(corners):
            yield circle(x, y, 5.5, fill=ink(self.colour))


PAINTERS: dict[Style, type[Painter]] = {
    "squares": Painter,
    "checkered": Checkered,
    "crossings": Crossings,
    "holes": Holes,
    "maze": Maze,
    "hexes": Hexes,
    "pits": Pits,
    "track": Track,
    "graph": Graph,
    "points": Points,
    "dots": Dots,
}
