"""What every style of board shares: the order of its layers, and plain ruled squares."""

from collections.abc import Iterator, Mapping, Sequence

from rulewright.scene.colour import (
    DARK,
    GLOW,
    HOT,
    LIGHT,
    MUTED,
    brightness,
    darker,
    ink,
    lighter,
    mix,
    ruling,
)
from rulewright.scene.model import Board, Line, Piece, Segment, Site, Spinner
from rulewright.scene.svg import handles, joints, overlays, pieces
from rulewright.scene.svg.arrows import arrow
from rulewright.scene.svg.markup import (
    Box,
    Drawing,
    Value,
    circle,
    fitted,
    image,
    paragraph,
    path,
    rect,
    shifted,
    tag,
    text,
)
from rulewright.scene.svg.tiles import Face, Point

UNIT = 60


class Painter:
    """Draws a board of plain squares. Each other style changes a few of the steps."""

    across: float = UNIT
    down: float = UNIT
    margin: float = 9
    piece_share: float = 1
    """How much of a site's box its pieces may fill."""
    short: float = 7
    """How far an edge's shape stops short of its ends."""
    washed = True
    """Whether cells that have changed are tinted."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.colour = board.colour
        self.sites = {site.name: site for site in board.sites}
        self.cells = [site for site in board.sites if site.kind == "cell"]
        self.area = Box(0, 0, board.width * self.across, board.height * self.down)
        changed = [site for site in board.sites if site.changed]
        played = [site for site in changed if site.played or any(p.joined for p in site.pieces)]
        self.rimmed = {site.name for site in played or changed}

    def draw(
        self, title: str, heat: Mapping[str, float], wheels: Sequence[Spinner] = ()
    ) -> Drawing:
        """The title and the wheels go in the board's hollow."""
        left, top, width, height = self.board.hollow
        hollow = Box(left * self.across, top * self.down, width * self.across, height * self.down)
        pictured = overlays.backdrop(self.board, self.area)
        order = ("block", "cell", "edge", "vertex")
        sites = sorted(self.board.sites, key=lambda site: order.index(site.kind))
        blocks = [site for site in sites if site.kind == "block"]
        between = [site for site in sites if site.kind in ("edge", "vertex")]
        art = [
            *self.ground(),
            pictured,
            overlays.middle(title * (not pictured), wheels, hollow, self.colour)
            * (min(width, height) > 1),
            *(self._floor(site) for site in self.cells),
            *(self._tile(site) for site in self.cells),
            *(self.tint(site) for site in sites),
            *(self._wash(site) for site in sites if site.changed and site.kind != "block"),
            *self.rulings(),
            *(self.block(site) for site in blocks),
            *(self.line(line) for line in self.board.lines),
            *(self.fitting(site) for site in between),
            *self._heat(heat),
            *(overlays.under(site, self.room(site), self.fill(site)) for site in sites),
            *(part for site in between for part in self._between(site)),
            *(self.writing(site) for site in self.cells if not site.tile),
            *(
                self.outline(s, fill="#2a3142", opacity=0.5, class_="fog")
                for s in sites
                if s.fogged
            ),
            *(part for site in self.cells for part in self.contents(site)),
            *(part for site in self.cells for part in self._followers(site)),
            *(part for site in blocks for part in self._claim(site)),
            *(self.last_move(site) for site in self.cells if site.changed),
            *(
                overlays.winning([self.box(self.sites[at]) for at in line if at in self.sites])
                for line in self.board.winning
            ),
        ]
        layers = [
            tag("g", *art, class_="art"),
            *(self._handle(site, heat.get(site.name)) for site in sites),
            *(part for site in self.cells for part in self._segment_handles(site)),
        ]
        extent = [self.area.grown(self.margin + 3)]
        extent += [joints.spread(site, self.signpost(site)) for site in between if site.note]
        for label in self.board.labels:
            x, y = self._beside(label.x * self.across, label.y * self.down)
            size = max(15, self.area.side / 42)
            layers.append(text(label.text, x, y, size, fill=MUTED, font_weight=600))
            half = max(size * 0.8, len(label.text) * size * 0.32)
            extent.append(Box(x - half, y - size * 0.8, 2 * half, size * 1.6))
        return Drawing(tag("g", *layers, class_=f"board {self.board.style}"), Box.around(extent))

    def _beside(self, x: float, y: float) -> tuple[float, float]:
        """Draws a coordinate in from the middle of the next cell to the edge of the frame."""
        near = self.area.grown(self.margin + 15)
        heading = 0.6 * min(0, y + self.down / 2)  # it stands above the coordinates
        return min(max(x, near.x), near.right), min(max(y, near.y), near.bottom) + heading

    def box(self, site: Site) -> Box:
        x, y = site.x * self.across, site.y * self.down
        return Box(x, y, site.width * self.across, site.height * self.down)

    def outline(self, site: Site, inset: float = 0, **attributes: Value) -> str:
        """The shape of a site of any kind."""
        box = self.box(site)
        if site.kind == "cell":
            return self.shape(site, inset, **attributes)
        if site.kind == "block":
            return rect(box.grown(-inset), 0, **attributes)
        if site.kind == "vertex":
            return circle(box.x, box.y, 13 - inset, **attributes)
        half = 11 - inset
        if site.ends:
            return self.bar(site, half, self.short, **attributes)
        if box.width:
            return rect(Box(box.x + 7, box.y - half, box.width - 14, 2 * half), half, **attributes)
        return rect(Box(box.x - half, box.y + 7, 2 * half, box.height - 14), half, **attributes)

    def ends(self, site: Site) -> list[Point]:
        box = self.box(site)
        given = [(x * self.across, y * self.down) for x, y in site.ends]
        return given or [(box.x, box.y), (box.right, box.bottom)]

    def bar(self, site: Site, half: float, short: float, **attributes: Value) -> str:
        return joints.bar(self.ends(site), half, short, **attributes)

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        """The shape of a cell."""
        return rect(self.box(site).grown(-inset), 0, **attributes)

    def slab(self, colour: str, corner: float = 10) -> str:
        frame = self.area.grown(self.margin)
        below = Box(frame.x, frame.y + 3, frame.width, frame.height)
        return rect(below, corner, fill=darker(colour, 0.4)) + rect(frame, corner, fill=colour)

    def ground(self) -> Iterator[str]:
        frame = darker(self.colour, 0.42)
        if self.board.cropped:
            return
        if (
            sum(site.width * site.height for site in self.cells)
            >= self.board.width * self.board.height
        ):
            yield self.slab(frame)
        else:
            yield from (rect(self.box(s).grown(self.margin), 8, fill=frame) for s in self.cells)

    def _floor(self, site: Site) -> str:
        if self.board.cropped and not (site.tile or site.pieces or site.colour):
            fill = lighter(self.colour, 0.45)  # it is only a place where something might go
            return self.shape(site, 2, fill=fill, stroke=MUTED, stroke_dasharray="3 4")
        floor = self.cell(site)
        if self.board.image:
            floor = tag("g", floor, opacity=0.6 if site.colour else 0.2)
        return floor + image(site.image, self.box(site).grown(-2))

    def _tile(self, site: Site) -> str:
        if not site.tile:
            return ""
        box = self.box(site)
        face = tag("g", Face(site.tile, box.width).markup(), transform=shifted(box.cx, box.cy))
        if not site.colour:
            return face
        wash = self.shape(site, 1, fill=site.colour, opacity=0.25)
        rim = self.shape(site, 3.5, fill="none", stroke=site.colour, stroke_width=5)
        return face + tag("g", wash, rim, class_="tint")

    def _segments(self, site: Site) -> Iterator[tuple[Segment, Box]]:
        """Each with the room for its pieces."""
        if site.tile:
            box = self.box(site)
            face = Face(site.tile, box.width)
            for segment in site.tile.segments:
                x, y = face.spot(segment)
                yield segment, Box(box.cx + x, box.cy + y, 0, 0).grown(box.width * 0.19)

    def _followers(self, site: Site) -> Iterator[str]:
        for segment, box in self._segments(site):
            if segment.pieces:
                yield circle(box.cx, box.cy, box.side * 0.47, fill=LIGHT)
                yield from pieces.side_by_side(site, segment.pieces, box, LIGHT)

    def _segment_handles(self, site: Site) -> Iterator[str]:
        return (handles.of_segment(*each) for each in self._segments(site))

    def fill(self, site: Site) -> str:
        return site.colour or self.colour

    def cell(self, site: Site) -> str:
        edge = ruling(self.colour, 0.3)
        return self.shape(site, 0, fill=self.fill(site), stroke=edge, stroke_width=1.5)

    def rulings(self) -> Iterator[str]:
        yield from ()

    def tint(self, site: Site) -> str:
        own = site.colour if site.kind == "block" else None
        return (self.outline(site, fill=own, opacity=0.45) if own else "") + (
            self.outline(site, fill=GLOW, opacity=0.3) if site.highlighted else ""
        )

    def block(self, site: Site) -> str:
        return self.outline(site, fill="none", stroke=ruling(self.colour, 0.68), stroke_width=4.5)

    def fitting(self, site: Site) -> str:
        """An edge or a vertex with nothing on it."""
        return self.outline(site, 7, fill=site.colour) if site.colour else ""

    def line(self, line: Line) -> str:
        start, end = self.box(self.sites[line.start]), self.box(self.sites[line.end])
        colour = line.colour or ruling(self.colour, 0.65)
        if line.route is None:
            return path(
                "M",
                start.cx,
                start.cy,
                "L",
                end.cx,
                end.cy,
                stroke=colour,
                stroke_width=3,
                stroke_linecap="round",
            )
        return arrow(start, end, colour)

    def _heat(self, heat: Mapping[str, float]) -> Iterator[str]:
        for name, shade in overlays.shades(heat).items():
            if name in self.sites:
                yield self.outline(self.sites[name], 1, fill=shade, opacity=0.92, class_="heat")

    def writing(self, site: Site) -> str:
        box, colour = self.box(site).grown(-4), ink(self.fill(site))
        if not site.note and len(site.label) <= 3:
            size = fitted(site.label, box.width / 2, 13)
            return text(
                site.label,
                box.x + 1,
                box.y + 7,
                size,
                fill=colour,
                opacity=0.7,
                text_anchor="start",
            )
        top = Box(box.x, box.y + 2, box.width, box.height * 0.55)
        below = Box(box.x, box.y + box.height * 0.64, box.width, box.height * 0.36)
        return paragraph(site.label, top, 12, fill=colour, font_weight=650) + paragraph(
            site.note, below, 10, fill=colour, opacity=0.8
        )

    def room(self, site: Site) -> Box:
        """Where a cell's pieces stand."""
        box = self.box(site)
        if site.tile and not (site.tile.segments or site.tile.image):  # below its name
            return Box(box.x + 3, box.y + box.height * 0.6, box.width - 6, box.height * 0.38)
        return box.grown(-box.side * (1 - self.piece_share) / 2)

    def contents(self, site: Site) -> Iterator[str]:
        return self._standing(site, self.room(site))

    def _between(self, site: Site) -> Iterator[str]:
        """What is on an edge or a vertex, which is drawn alike in every style."""
        box = self.box(site)
        yield joints.plaque(
            site, self.signpost(site), site.kind == "vertex" and not self.board.labels
        )
        yield from self._standing(site, Box(box.cx - 18, box.cy - 18, 36, 36))

    def signpost(self, site: Site) -> Box:
        """Where the words of an edge or a vertex go."""
        return self.box(site)

    def figured(self, site: Site, piece: Piece) -> Piece:
        """A piece, as this style has it look."""
        return piece

    def _standing(self, site: Site, room: Box) -> Iterator[str]:
        present = [self.figured(site, piece) for piece in site.pieces if piece.count != 0]
        if site.stacked:
            yield from pieces.piled(site, present[-1], room, self.fill(site))
            return
        along = site.kind == "edge"
        fills = [p for p in present if p.shape == "block" or p.joined or (along and not p.count)]
        for piece in fills:
            yield pieces.placed(piece, site, 0, 0, self.filled(site, piece))
        rest = [piece for piece in present if piece not in fills]
        ground = fills[-1].colour if fills else self.fill(site)
        yield from pieces.side_by_side(site, rest, room, ground)

    def filled(self, site: Site, piece: Piece) -> str:
        inset = 6.5 if site.kind == "edge" else 2
        if piece.joined:
            box, others = self.box(site), [self.sites[n] for n in piece.joined if n in self.sites]
            if site.kind == "vertex":
                arms = (e for e in others if e.kind == "edge" and joints.meets(self.ends(e), box))
                return joints.bridges(site, box, list(map(self.box, arms)), piece.colour)
            boxes = [self.box(other) for other in others if other.kind == site.kind == "cell"]
            bridges = joints.bridges(site, box, boxes, piece.colour)
            return self.outline(site, inset, fill=piece.colour) + bridges
        edge = darker(piece.colour, 0.5 if site.ends else 0.2)
        return self.outline(site, inset, fill=piece.colour, stroke=edge, stroke_linejoin="round")

    def _claim(self, site: Site) -> Iterator[str]:
        """A piece on a block is drawn large, over a veil on the cells beneath."""
        if site.pieces:
            veil = mix(self.colour, site.pieces[0].colour, 0.14)
            yield self.outline(site, 2, fill=veil, opacity=0.8)
            yield from pieces.side_by_side(site, site.pieces, self.box(site), veil)

    def _wash(self, site: Site) -> str:
        """Under the pieces of a site that has changed."""
        if site.kind != "cell":
            return self.outline(site, 2.5, fill=GLOW, opacity=0.8, class_="changed")
        return self.outline(site, 1, fill=GLOW, opacity=0.3) * self.washed

    def last_move(self, site: Site) -> str:
        """Where the move named some cells and changed others, only the first have a rim."""
        if self.washed and site.name not in self.rimmed:
            return self.outline(site, 2, fill="none", class_="changed")
        colour = "#e08a00" if brightness(self.fill(site)) > 0.6 else GLOW
        colour = DARK if site.tile else colour  # an orange rim could be taken for a segment
        rim = self.outline(site, 2, fill="none", stroke=colour, stroke_width=2.5, class_="changed")
        top, room = site.pieces[-1:], self.room(site)
        if (
            site.played
            and len(self.rimmed) == 1
            and len(site.pieces) == 1
            and overlays.is_blank(top[0])
        ):
            rim += circle(room.cx, room.cy, room.side * 0.09, fill=HOT, class_="played")
        return rim

    def _handle(self, site: Site, heat: float | None) -> str:
        area = self.outline(site, 0.5, class_="area", fill_opacity=0)
        return handles.of_site(site, self.box(site), area, heat)


class Round(Painter):
    """A solid board whose cells are round."""

    washed = False

    def ground(self) -> Iterator[str]:
        yield self.slab(self.colour, 16)

    def shape(self, site: Site, inset: float, **attributes: Value) -> str:
        box = self.box(site).grown(-inset - 1)
        return rect(box, box.side / 2, **attributes)
