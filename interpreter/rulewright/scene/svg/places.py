"""The styles of board whose sites do not lie in squares: hexagons, and maps."""

import math
from collections.abc import Iterator

from rulewright.scene.colour import darker, ink, lighter, mix, ruling
from rulewright.scene.model import Board, Site
from rulewright.scene.svg.markup import (
    Box,
    Value,
    circle,
    fitted,
    number,
    paragraph,
    polygon,
    shifted,
    text,
)
from rulewright.scene.svg.painter import UNIT, Painter, Round


class Hexes(Painter):
    margin = 16
    piece_share = 0.92

    def __init__(self, board: Board) -> None:
        self.roomy = any(site.kind in ("edge", "vertex") for site in board.sites)
        """Its edges and vertices need room for their own pieces and names."""
        self.across = 112 if self.roomy else UNIT
        self.down = self.across * math.sqrt(3) / 2
        self.margin = 38 if self.roomy else self.margin
        super().__init__(board)

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        box, radius = self.box(site), (self.across / 2 - inset) * 2 / math.sqrt(3)
        angles = (math.radians(30 + 60 * corner) for corner in range(6))
        corners = [(box.cx + radius * math.cos(a), box.cy + radius * math.sin(a)) for a in angles]
        return polygon(corners, **attributes)

    def ground(self) -> Iterator[str]:
        for site in self.cells:
            if self.roomy:
                yield self.shape(site, -16, fill=self.colour)
            elif not self.is_vacant(site):
                shade = darker(self.fill(site), 0.1 if site.colour else 0.42)
                yield self.shape(site, -6, fill=shade)

    def cell(self, site: Site) -> str:
        fill = mix(self.colour, self.fill(site), 1 if self.roomy else 0.35)
        return self.shape(site, 0, fill=fill, stroke=ruling(self.colour, 0.4), stroke_width=1.5)

    def writing(self, site: Site) -> str:
        box = self.box(site).grown(-8)
        if not self.roomy:
            words = f"{site.label} {site.note}"
            return paragraph(words, box, 11, fill=ink(self.colour), opacity=0.8)
        colour, room = ink(self.fill(site)), box.width * 0.78
        below = Box(box.cx - room / 2, box.cy - (8 if len(site.note) > 3 else 14), room, 28)
        size = fitted(site.label, room, 14)
        return text(site.label, box.cx, box.y + 17, size, fill=colour, font_weight=600) + paragraph(
            site.note, below, 14 if len(site.note) > 3 else 24, fill=colour, font_weight=700
        )

    def room(self, site: Site) -> Box:
        box = self.box(site)
        return Box(box.cx - 30, box.cy + 13, 60, 34) if self.roomy else super().room(site)


class Map(Round):
    margin = 30
    across = down = 56
    piece_share = 0.86
    short = 30

    def cell(self, site: Site) -> str:
        return ""

    def fill(self, site: Site) -> str:
        return site.colour or lighter(self.colour, 0.6)

    def fitting(self, site: Site) -> str:
        if not site.ends:
            return super().fitting(site)
        colour = site.colour or ruling(self.colour, 0.4)
        line = self.bar(site, 2.5 if site.colour else 1.5, 0, fill=colour)
        if not site.one_way:
            return line
        (x, y), (to_x, to_y) = self.ends(site)
        turn = number(math.degrees(math.atan2(to_y - y, to_x - x)))
        place = f"{shifted(to_x, to_y)} rotate({turn}) translate({number(-self.across / 2)})"
        head = [(0, 0), (-14, -8), (-14, 8)]
        return line + polygon(head, fill=colour, transform=place, class_="one-way")

    def writing(self, site: Site) -> str:
        """A place is drawn here, so that it lies over the ends of its links."""
        box, fill = self.box(site), self.fill(site)
        halo: dict[str, Value] = {"stroke": self.colour, "stroke_width": 4, "paint_order": "stroke"}
        parts = [circle(box.cx, box.cy, box.side / 2 - 1, fill=fill, stroke=darker(fill, 0.45))]
        for words, down, most, weight in (site.label, 9, 15, 650), (site.note, 24, 12, 400):
            size = fitted(words, self.across * 1.9, most)
            style = {"fill": ink(self.colour), "font_weight": weight, **halo}
            parts.append(text(words, box.cx, box.bottom + down, size, **style))
        return "".join(parts)
