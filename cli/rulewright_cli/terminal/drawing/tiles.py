"""A tile in characters: its areas filled, and its paths as lines.

Each port has a place on the rim. A segment's skeleton runs from its ports to their mean, and every
other character goes to the nearest skeleton (a Voronoi diagram). A hexagon is drawn as a brick,
with two of its sides along the top and two along the bottom.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import cycle, pairwise, product
from math import dist
from statistics import fmean
from string import ascii_uppercase, digits
from typing import TYPE_CHECKING

from rulewright.scene.colour import mix
from rulewright_cli.terminal.drawing.canvas import DIM, Canvas, Ink, Run, clip, span_of, wrapped
from rulewright_cli.terminal.drawing.colours import BLACK, WHITE, against
from rulewright_cli.terminal.drawing.strokes import DOWN, JOINTS, LEFT, RIGHT, UP, Spot, way

if TYPE_CHECKING:
    from rulewright.scene import Scene, Segment, Tile
    from rulewright_cli.terminal.drawing.marks import Marks

SIZES = {4: ((9, 5), (7, 3), (5, 3)), 6: ((14, 5), (10, 3))}
"""By the number of sides: columns and rows, the largest first."""
CLOSE_UP = {4: (19, 7), 6: (22, 7)}
STRIPS = (4, 1), (3, 1), (2, 1)
"""Smaller still, for square tiles that bear only a name."""
_SIGNS = "+!$%&?"
_BARE = "#808080"


def turns(tile: Tile) -> dict[int, Tile]:
    """Each different way that it can lie, by the number of sides that it is turned clockwise."""
    found: dict[frozenset[Segment], tuple[int, Tile]] = {}
    for turn in range(tile.sides):
        turned = tile.turned(turn)
        found.setdefault(frozenset(turned.segments), (turn, turned))
    return dict(found.values())


class Tiles:
    """Draws the tiles of one scene, and gives the key to them."""

    def __init__(self, scene: Scene, marks: Marks) -> None:
        self._marks = marks
        self._laid = [s.tile for s in (scene.board.sites if scene.board else ()) if s.tile]
        self.every = self._laid + [c.tile for pile in scene.piles for c in pile.cards if c.tile]
        segments = [each for tile in self.every for each in tile.segments]
        self._types = {each.type: each for each in sorted(segments, key=lambda each: each.type)}
        self.colours = [each.colour for each in self._types.values()]
        marked = sorted({each.mark for each in segments if each.mark})
        self._signs = dict(zip(marked, cycle(_SIGNS)))
        # What lies beside the paths is the background, and is drawn faintly.
        flanks = (s.type for s in segments if any(p // 3 * 3 + 1 not in s.ports for p in s.ports))
        self._open = min(flanks, default=None)
        taken = {marks.look(p) for each in segments for p in each.pieces}
        taken |= {marks.seat_look(seat) for seat in scene.seats}
        self._letters: dict[str, str] = {}
        for name in self._types:
            choices = (
                c for c in f"{name[0].lower()}{name[0].upper()}{name.lower()}#@" if c.isascii()
            )
            self._letters[name] = next((c for c in choices if c not in taken), "?")
            taken.add(self._letters[name])

    def key(self, width: int, rows: int) -> Iterator[list[Run]]:
        """For tiles of this width, whose names may take so many rows."""
        laid = {*map(self._words, self._laid)}
        for words, short in self._shortened(width, rows).items():
            if words in laid:
                yield [(short, Ink(bold=True)), (f" {words}", DIM)]
        for name, segment in self._types.items():
            text, ink = self._fill(segment, False)
            if _is_path(segment):
                text, ink = "─", self._path_ink(segment, False)
            yield [(text * 2, ink), (f" {name}", DIM)]
        for mark, sign in self._signs.items():
            yield [(sign, Ink(bold=True)), (f" {mark}", DIM)]

    def close_ups(self, offered: Collection[str]) -> Iterator[Canvas]:
        """Each tile on which a segment may be chosen, large enough to bear their names."""
        for tile in self._laid:
            if any(each.name in offered for each in tile.segments):
                yield self.draw(tile, *CLOSE_UP[tile.sides], named=offered)

    def draw(
        self,
        tile: Tile,
        width: int,
        height: int,
        shaded: bool = False,
        named: Collection[str] = (),
        rows: int = 0,
    ) -> Canvas:
        """`shaded` sets it off from its neighbours. Its name takes at most `rows`, if given."""
        canvas, segments = Canvas(), tile.segments
        if not segments:
            return self._plain(tile, width, height, shaded, rows or height)
        areas, paths = _plan(tile.sides, tuple(each.ports for each in segments), width, height)
        canvas.paint(0, 0, width, height, _BARE)
        for spot, at in areas.items():
            canvas.write(*spot, *self._fill(segments[at], shaded))
        joints: dict[Spot, int] = defaultdict(int)
        for at, path in paths.items():
            for spot, ways in path.items():
                joints[spot] |= ways
                canvas.write(*spot, JOINTS[joints[spot]], self._path_ink(segments[at], shaded))
        ending = [at for at in paths if len(segments[at].ports) == 1]
        if len(ending) > 1 and all(each.ports for each in segments):
            canvas.write(width // 2, height // 2, "o", self._path_ink(segments[ending[0]], shaded))
        for at in (at for at, each in enumerate(segments) if not each.ports):
            spots = [spot for spot, owner in _middles(tile, width, height) if owner == at]
            for spot in spots:
                letter, colour = self._letters[segments[at].type], segments[at].colour
                canvas.write(*spot, letter, Ink(against(colour), colour))
        if len(segments) < tile.sides or any(len(each.ports) != 3 for each in segments):
            self._seams(canvas, tile, width, height)  # but not on a tile of plain sides
        self._contents(canvas, tile, (width, height), named)
        return canvas

    def _plain(self, tile: Tile, width: int, height: int, shaded: bool, rows: int) -> Canvas:
        """A tile with no segments bears its face, with a column to part it from the next."""
        canvas, ground = Canvas(), mix(tile.colour or _BARE, BLACK, 0.12 * shaded)
        words = self._words(tile)
        canvas.paint(0, 0, width, height, ground)
        lines = wrapped(self._shortened(width, rows).get(words, words), width - 1)[:rows]
        for y in range(height) if height > 1 and not self._marks.colour else ():
            canvas.write(0, y, (":" if shaded else "·") * width, DIM)
        for y, line in enumerate(lines, (height - len(lines) + 1) // 2):
            canvas.centre(width // 2, y, [(line, Ink(against(ground), bold=True))])
        return canvas

    def _words(self, tile: Tile) -> str:
        own = self._marks.colour and tile.face not in tile.name
        return tile.face if own else tile.name.replace("_", " ")

    def _shortened(self, width: int, height: int) -> dict[str, str]:
        every = {self._words(tile) for tile in self.every if not tile.segments}
        return _abbreviations(frozenset(every), width - 1, height)

    def _fill(self, segment: Segment, shaded: bool) -> Run:
        if self._marks.colour:
            return " ", Ink(ground=mix(segment.colour, BLACK, 0.12 * shaded))
        if segment.type == self._open:
            return ":" if shaded else "·", DIM
        return self._letters[segment.type], Ink()

    def _path_ink(self, segment: Segment, shaded: bool) -> Ink:
        ground = mix(segment.colour, BLACK, 0.12 * shaded)
        return Ink(against(ground, 0.6), ground)

    def _seams(self, canvas: Canvas, tile: Tile, width: int, height: int) -> None:
        """Parts two areas of one type that meet at a corner without joining."""
        owners = {port: at for at, each in enumerate(tile.segments) for port in each.ports}
        rim = _rim(tile.sides, width, height)
        for port in range(0, len(rim), 3):
            before = (port - 1) % len(rim)
            if port in owners and before in owners and owners[port] != owners[before]:
                one, other = tile.segments[owners[port]], tile.segments[owners[before]]
                x, y = max(rim[port], rim[before], key=lambda spot: abs(2 * spot[0] - width + 1))
                if one.type == other.type:
                    stroke = "╲" if (x < width / 2) == (y < height / 2) else "╱"
                    y = 0 if y < height / 2 else height - 1
                    canvas.write(x, y, stroke, Ink(against(one.colour), bold=True))

    def _contents(self, canvas: Canvas, tile: Tile, size: Spot, named: Collection[str]) -> None:
        """Names, followers and marks, each as deep within its own segment as there is room."""
        areas, paths = _plan(tile.sides, tuple(each.ports for each in tile.segments), *size)
        owners = areas | {spot: at for at, path in paths.items() for spot in path}
        owners |= dict(_middles(tile, *size))
        rim, used = _rim(tile.sides, *size), set[Spot]()
        for at, segment in enumerate(tile.segments):
            spots = [spot for spot, owner in owners.items() if owner == at]
            if not spots:
                continue
            # A port is the one place that cannot be taken for a like segment over a path.
            ports = [rim[port] for port in segment.ports]
            heart = (fmean(x for x, _ in spots), fmean(y for _, y in spots))
            if at in paths or (segment.type == self._open and ports):
                heart = min(ports, key=lambda spot: dist(spot, heart))
            for runs in self._things(segment, segment.name in named):
                span = span_of(runs)
                rows = ([(x + step - span // 2, y) for step in range(span)] for x, y in spots)
                rows = (_within(row, size[0]) for row in rows)
                row = min(
                    rows,
                    key=lambda row: (
                        len(used.intersection(row)),
                        sum(owners.get(spot) != at for spot in row) * (at not in paths),
                        dist(row[span // 2], heart),
                    ),
                )
                used.update(
                    row, *([(row[0][0] - 1, row[0][1]), (row[-1][0] + 1, row[0][1])],) * (span > 1)
                )
                canvas.write_runs(*row[0], runs)

    def _things(self, segment: Segment, named: bool) -> Iterator[list[Run]]:
        if named:
            yield [(segment.name, Ink(BLACK, WHITE, bold=True))]
        for piece in segment.pieces:
            yield [self._marks.chip(piece)]
        if segment.mark:
            yield [(self._signs[segment.mark], Ink(against(segment.colour), bold=True))]


@lru_cache(maxsize=32)
def _abbreviations(names: frozenset[str], width: int, height: int) -> dict[str, str]:
    """For each name that does not fit without breaking a word, a few letters that no other has."""
    taken, found = set(names), dict[str, str]()
    for name in sorted(names):
        lines = wrapped(name, width)
        if len(lines) > height or " ".join(lines).split() != name.split():
            letters, initials = name.replace(" ", ""), "".join(x[0] for x in name.split())
            choices = [initials] * (" " in name) + [letters]
            choices += (
                letters[: width - 1] + x for x in letters[width:] + ascii_uppercase + digits
            )
            fitting = (clip(each, width, "") for each in choices)
            found[name] = next((each for each in fitting if each and each not in taken), "?")
            taken.add(found[name])
    return found


def _within(row: list[Spot], width: int) -> list[Spot]:
    shift = max(0, -row[0][0]) or min(0, width - 1 - row[-1][0])
    return [(x + shift, y) for x, y in row]


def _is_path(segment: Segment) -> bool:
    return _is_narrow(segment.ports)


def _is_narrow(ports: tuple[int, ...]) -> bool:
    return bool(ports) and all(port % 3 == 1 for port in ports)


def _middles(tile: Tile, width: int, height: int) -> Iterator[tuple[Spot, int]]:
    """The places of the segments that have no port."""
    inner = [at for at, each in enumerate(tile.segments) if not each.ports]
    reach = max(1, width // 6)
    for step in range(-reach, reach + 1) if inner else ():
        at = inner[(step + reach) * len(inner) // (2 * reach + 1)]
        yield (width // 2 + step, height // 2), at


def _rim(sides: int, width: int, height: int) -> list[Spot]:
    """Where each port is."""
    right, bottom = width - 1, height - 1
    rows = (height // 5, height // 2, bottom - height // 5)
    middles = (width // 2,) if sides == 4 else (width // 4, right - width // 4)
    apart = max(1, width // (2 * sides - 4))
    columns = [middle + step for middle in middles for step in (-apart, 0, apart)]
    rim = [(x, 0) for x in columns] + [(right, y) for y in rows]
    rim += [(x, bottom) for x in reversed(columns)] + [(0, y) for y in reversed(rows)]
    return rim if sides == 4 else rim[3:] + rim[:3]


@lru_cache(maxsize=1024)
def _plan(
    sides: int, segments: tuple[tuple[int, ...], ...], width: int, height: int
) -> tuple[dict[Spot, int], dict[int, dict[Spot, int]]]:
    """The segment that fills each place, and for each path the ways that it leaves its places."""
    rim = _rim(sides, width, height)

    def point(spot: Spot) -> tuple[float, float]:
        return (spot[0] + 0.5) / width, (spot[1] + 0.5) / height

    bones: list[tuple[tuple[float, float], int]] = []
    for at, ports in enumerate(segments):
        if ports and not _is_narrow(ports):
            ends = [point(rim[port]) for port in ports]
            x, y = fmean(x for x, _ in ends), fmean(y for _, y in ends)
            shares = product(ends, (0, 0.25, 0.5, 0.75, 1))
            bones += [((a + (x - a) * share, b + (y - b) * share), at) for (a, b), share in shares]
    owners = {port: at for at, ports in enumerate(segments) for port in ports}
    bones += [(point(spot), -1) for port, spot in enumerate(rim) if port not in owners]
    nearest = {
        spot: min(bones, key=lambda bone: round(dist(bone[0], point(spot)), 6))[1]
        for spot in product(range(width), range(height))
        if bones
    }
    narrow = [at for at, ports in enumerate(segments) if _is_narrow(ports)]
    crowded = sum(len(segments[at]) > 1 for at in narrow) > 1
    paths = {at: _path([rim[p] for p in segments[at]], width, height, crowded) for at in narrow}
    return {spot: at for spot, at in nearest.items() if at >= 0}, paths


def _path(ends: list[Spot], width: int, height: int, crowded: bool) -> dict[Spot, int]:
    """Paths meet in the middle, unless two that pass through must keep apart."""
    hub = round(fmean(x for x, _ in ends)) if crowded else width // 2
    middle, found = height // 2, defaultdict[Spot, int](int)
    for x, y in ends:
        found[x, y] |= UP if y == 0 else DOWN if y == height - 1 else RIGHT if x else LEFT
        corner = (hub, y) if crowded else (x, middle)
        for (a, b), (c, d) in pairwise([(x, y), corner, (hub, middle)]):
            line = list(product(range(min(a, c), max(a, c) + 1), range(min(b, d), max(b, d) + 1)))
            for one, other in pairwise(line):
                found[one] |= way(one, other)
                found[other] |= way(other, one)
    return found
