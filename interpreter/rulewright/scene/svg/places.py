"""The styles of board whose sites do not lie in squares: hexagons, and maps."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from rulewright.scene.colour import DARK, LIGHT, darker, ink, lighter, mix, ruling
from rulewright.scene.model import Board, Piece, Site
from rulewright.scene.svg import joints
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
        self.margin = 40 if self.roomy else self.margin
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
            elif not self.board.cropped:
                shade = darker(self.fill(site), 0.1 if site.colour else 0.42)
                yield self.shape(site, -6, fill=shade)

    def fill(self, site: Site) -> str:
        """With no board to stand on, a piece is itself a tile."""
        tile = self.board.cropped and site.pieces and site.pieces[-1].owner
        return site.pieces[-1].colour if tile else super().fill(site)

    def figured(self, site: Site, piece: Piece) -> Piece:
        if self.board.cropped and piece.colour == self.fill(site):
            return replace(piece, colour=ink(piece.colour), shape="glyph")
        return piece

    def cell(self, site: Site) -> str:
        fill = mix(self.colour, self.fill(site), 1 if self.roomy or self.board.cropped else 0.35)
        return self.shape(site, 0, fill=fill, stroke=ruling(self.colour, 0.4), stroke_width=1.5)

    def writing(self, site: Site) -> str:
        box = self.box(site).grown(-8)
        if self.board.cropped and not (self.roomy or site.note):
            size = fitted(site.label, box.width * 0.7, 10)
            return text(site.label, box.cx, box.y - 1, size, fill=ink(self.fill(site)), opacity=0.7)
        if not self.roomy:
            words = f"{site.label} {site.note}"
            return paragraph(words, box, 11, fill=ink(self.colour), opacity=0.8)
        colour, room = ink(self.fill(site)), box.width * 0.78
        # A number at the end of the note goes on a chit.
        words, chit = re.split(r"(?<!\S)(?=\d{1,3}$)|$", site.note, maxsplit=1)
        size, between = (
            fitted(site.label, room * 0.6, 12),
            Box(box.cx - room / 2, box.y + 12, room, 20),
        )
        parts = [text(site.label, box.cx, box.y + 6, size, fill=colour, opacity=0.8)]
        between = between if chit else replace(between, y=box.cy - 20, height=34)
        parts.append(paragraph(words, between, 14, middle=True, fill=colour, font_weight=700))
        if chit:
            parts.append(circle(box.cx, box.cy + 9, 17, fill=LIGHT, stroke=darker(LIGHT, 0.3)))
            parts.append(
                text(chit, box.cx, box.cy + 9, fitted(chit, 27, 21), fill=DARK, font_weight=700)
            )
        return "".join(parts)

    def signpost(self, site: Site) -> Box:
        """An edge of the outline has its words outside, clear of any piece."""
        box = self.box(site)
        gaps = [(box.cx - each.cx, box.cy - each.cy) for each in map(self.box, self.cells)]
        near = [gap for gap in gaps if math.hypot(*gap) < self.across * 0.55]
        if site.kind != "edge" or len(near) != 1:
            return box
        return replace(box, x=box.x + near[0][0] * 0.68, y=box.y + near[0][1] * 0.46)

    def contents(self, site: Site) -> Iterator[str]:
        if self.roomy and site.pieces:  # a land may be of any colour
            room = self.room(site)
            yield circle(room.cx, room.cy, 17, fill=LIGHT, opacity=0.85)
        yield from super().contents(site)

    def room(self, site: Site) -> Box:
        box = self.box(site)
        if self.roomy:
            return Box(box.cx - (52 if site.note else 22), box.cy - 8, 44, 34)
        return Box(box.cx - 22, box.cy - 17, 44, 44) if self.board.cropped else super().room(site)


def _claim(site: Site) -> Piece | None:
    """The piece that is drawn along a link."""
    return next((p for p in reversed(site.pieces) if site.ends and p.count is None), None)


class Map(Round):
    margin = 32
    across = down = 76
    piece_share = 0.66
    short = 36
    radius = 32

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        box = self.box(site)
        return circle(box.cx, box.cy, self.radius + 5 - inset, **attributes)

    def figured(self, site: Site, piece: Piece) -> Piece:
        """Where all heaps are of one kind, the number matters more than the look."""
        kinds = {each.name for cell in self.cells for each in cell.pieces if each.count}
        return replace(piece, shape="disc") if piece.count and len(kinds) == 1 else piece

    def cell(self, site: Site) -> str:
        return ""

    def fill(self, site: Site) -> str:
        return lighter(site.colour or self.colour, 0.7)

    def _between(self, site: Site) -> Iterator[str]:
        """A claimed link says whose it is, since its own colour could be taken for a player's."""
        if not (piece := _claim(site)):
            yield from super()._between(site)
            return
        yield from super()._between(replace(site, label="", note=""))
        if site.label or site.note:
            owned = replace(site, label=piece.owner or piece.name, colour=piece.colour)
            yield joints.plaque(owned, self.signpost(site), False)

    def fitting(self, site: Site) -> str:
        if not site.ends:
            return super().fitting(site)
        colour = (None if _claim(site) else site.colour) or ruling(self.colour, 0.4)
        line = self.bar(site, 2.5 if site.colour else 1.5, 0, fill=colour)
        if not site.one_way:
            return line
        (x, y), (to_x, to_y) = self.ends(site)
        turn = number(math.degrees(math.atan2(to_y - y, to_x - x)))
        place = f"{shifted(to_x, to_y)} rotate({turn}) translate({number(-self.radius)})"
        head = [(0, 0), (-14, -8), (-14, 8)]
        return line + polygon(head, fill=colour, transform=place, class_="one-way")

    def writing(self, site: Site) -> str:
        """A place is drawn here, so that it lies over the ends of its links."""
        box, rim = self.box(site), site.colour or ruling(self.colour, 0.4)
        halo: dict[str, Value] = {"stroke": self.colour, "stroke_width": 4, "paint_order": "stroke"}
        parts = [
            circle(
                box.cx, box.cy, self.radius - 3, fill=self.fill(site), stroke=rim, stroke_width=6
            )
        ]
        for words, down, most, weight in (site.label, 4, 17, 650), (site.note, 20, 13, 400):
            size = fitted(words, self.across * 1.9, most)
            style = {"fill": ink(self.colour), "font_weight": weight, **halo}
            parts.append(text(words, box.cx, box.bottom + down, size, **style))
        return "".join(parts)
