"""Places at free coordinates, and the links between them.

The places are scaled to the room, and each is nudged to the nearest spot that is clear of the
others. The links are then laid one by one, shortest first, as wires are on a circuit board: by an
A* search that goes round places, crosses other links only at right angles, and dislikes bends. So
a line can always be followed from end to end. A link that finds no way is told in words.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import pairwise, product
from math import dist
from typing import TYPE_CHECKING, TypeAlias

from rulewright.scene.colour import mix
from rulewright_cli.terminal.drawing.canvas import DIM, PLAIN, Canvas, Ink, Run, span_of, width_of
from rulewright_cli.terminal.drawing.colours import BLACK, TARGET, WHITE, against, legible
from rulewright_cli.terminal.drawing.marks import Marks
from rulewright_cli.terminal.drawing.strokes import (
    ARROWS,
    DOWN,
    JOINTS,
    LEFT,
    RIGHT,
    STEPS,
    UP,
    Spot,
    way,
)

if TYPE_CHECKING:
    from rulewright.scene import Board, Site

Box: TypeAlias = tuple[int, int, int, int]
"""Left, top, width and height."""

_BEND, _CROSSING, _GRAZE = 3, 6, 2
_DETOUR = 6  # rows, and twice as many columns, that a link may stray outside its ends
_NUDGES = sorted(product(range(-6, 7), range(-2, 3)), key=lambda by: by[0] ** 2 + 6 * by[1] ** 2)
_LEAST = 4  # columns for what stands on a place


def mapped(board: Board, marks: Marks, rooms: list[Spot]) -> Iterator[Canvas]:
    """A drawing for each room that the places fit in; failing that, one that is larger."""
    places = [site for site in board.sites if site.kind == "cell"]
    fitting = (boxes for room in rooms for boxes in _arranged(places, *room))
    larger = (
        boxes
        for scale in range(5, 200)
        for boxes in _arranged(places, rooms[0][0] * scale // 4, rooms[0][1] * scale // 4)
    )
    drawn = False
    for boxes in fitting:
        drawn = True
        yield _drawn(board, marks, places, boxes)
    if not drawn:
        yield _drawn(board, marks, places, next(larger))


def _title(site: Site) -> str:
    return site.name if site.label in ("", site.name) else f"{site.name} {site.label}"


def _arranged(places: list[Site], width: int, height: int) -> Iterator[tuple[Box, ...]]:
    """One arrangement or none. What stands on a place goes under its name, or else beside it."""
    left, top = min(site.x for site in places), min(site.y for site in places)
    wide, high = max(site.x for site in places) - left, max(site.y for site in places) - top
    width, height = min(width - 2, round(wide * 12) + 16), min(height, round(high * 3) + 2)
    for rows in 2, 1:
        boxes, taken = list[Box](), set[Spot]()
        for site in places:
            size = width_of(_title(site))
            size = max(size, width_of(site.note) + _LEAST) if rows == 2 else size + _LEAST
            x = round((site.x - left) / (wide or 1) * (width - size))
            y = round((site.y - top) / (high or 1) * (height - rows))
            near = ((x + across, y + down, size, rows) for across, down in _NUDGES)
            inside = (b for b in near if 0 <= b[0] <= width - size and 0 <= b[1] <= height - rows)
            if not (box := next((b for b in inside if taken.isdisjoint(_spots(b))), None)):
                break
            boxes.append(box)
            taken.update(_spots((box[0] - 2, box[1] - 1, size + 4, rows + 2)))
        else:
            yield tuple(boxes)
            return


def _spots(box: Box) -> Iterator[Spot]:
    return product(range(box[0], box[0] + box[2]), range(box[1], box[1] + box[3]))


def _drawn(board: Board, marks: Marks, places: list[Site], boxes: tuple[Box, ...]) -> Canvas:
    def nearest(point: tuple[float, float]) -> int:
        gaps = [dist(point, (site.x + 0.5, site.y + 0.5)) for site in places]
        return gaps.index(min(gaps))

    canvas, links = Canvas(), [site for site in board.sites if site.ends]
    ends = tuple((nearest(link.ends[0]), nearest(link.ends[1])) for link in links)
    wires, joints = _wires(boxes, ends)
    for link, wire in zip(links, wires, strict=True):
        colour = link.pieces[-1].colour if link.pieces else link.colour
        ink = Ink(legible(colour, board.colour) if colour else against(board.colour, 0.55))
        ink = ink._replace(ground=marks.ground(link) if link.changed else None)
        for spot in wire[1:-1]:
            canvas.write(*spot, JOINTS[joints[spot]], ink)
        if link.one_way and wire:
            canvas.write(*wire[-2], ARROWS[way(*wire[-2:])], ink._replace(bold=True))
    signs = _signs(links)
    canvas.remarks += [[(sign or "──", PLAIN), (f" {word}", DIM)] for word, sign in signs.items()]
    for link, wire, (one, other) in zip(links, wires, ends, strict=True):
        between = f"{places[one].name}{'→' if link.one_way else '–'}{places[other].name}"
        _link(canvas, marks, link, signs.get(_words(link), _words(link)), wire, joints, between)
    for site, box in zip(places, boxes, strict=True):
        _place(canvas, marks, site, box)
        canvas.places[site.name] = box[0] + box[2] // 2, box[1]
    for note in dict.fromkeys(site.note for site in places if site.note and boxes[0][3] == 1):
        canvas.remarks.append([(f"{note}:", DIM)])
        canvas.remarks += [[(site.name, PLAIN)] for site in places if site.note == note]
    if marks.colour:
        canvas.underlay(board.colour)
    return canvas


def _words(link: Site) -> str:
    return " ".join(filter(None, (link.label, link.note)))


def _signs(links: list[Site]) -> dict[str, str]:
    """Where labels are a few words that recur, the commonest is a plain line, and the rest have a
    letter each."""
    counts = Counter(map(_words, links))
    words = [word for word, _ in counts.most_common() if width_of(word) > 2]
    if not words or 2 * len(counts) > len(links):
        return {}
    signs = {} if "" in counts else {words.pop(0): ""}
    for word in words:
        signs[word] = next(
            (c for c in word + word.upper() if c not in {*signs.values(), *counts, " "}), word
        )
    return signs


def _place(canvas: Canvas, marks: Marks, site: Site, box: Box) -> None:
    x, y, width, height = box
    tint = mix(site.colour or marks.base, WHITE, 0.5)
    ground = marks.ground(site, quiet=True) if site.highlighted else tint
    canvas.paint(x, y, width, height, ground)
    for row in range(y, y + height) if not marks.colour else ():
        canvas.write(x, row, "·" * width, DIM)  # so that a link is seen to touch it
    title = _title(site)
    lit = TARGET if site.name in marks.targets else marks.ground(site) if site.changed else ground
    after = canvas.write(x, y, title, Ink(against(lit), lit, bold=True))
    x, room = (
        (x, width - width_of(site.note) - bool(site.note))
        if height == 2
        else (after + 1, _LEAST - 1)
    )
    runs = marks.chips(canvas, site, room) or marks.haze(site)
    if not marks.colour:
        runs += [("*", PLAIN)] * (site.name in marks.targets) or [("'", PLAIN)] * site.changed
        runs = runs[: None if span_of(runs) <= room else -1]
    if site.note and height == 2:
        canvas.write(x + width - width_of(site.note), y + 1, site.note, Ink(against(ground, 0.6)))
    canvas.write_runs(x, y + height - 1, runs)


def _link(
    canvas: Canvas,
    marks: Marks,
    link: Site,
    words: str,
    wire: list[Spot],
    joints: dict[Spot, int],
    ends: str,
) -> None:
    """Its words stand on a level stretch of it, or else beside the board."""
    runs: list[Run] = []
    if link.name in marks.offered:
        runs.append((link.name, Ink(BLACK, TARGET, bold=True)))
    if words:
        runs.append((" " * bool(runs) + words, Ink(against(marks.base, 0.7), marks.base)))
    runs += [marks.chip(piece) for piece in link.pieces]
    size, body = span_of(runs), wire[1 : -1 - link.one_way]
    stretches = [
        body[at : at + size]
        for at in range(len(body) - size + 1)
        if all(joints[spot] == LEFT | RIGHT for spot in body[at : at + size])
        or (size == 1 and joints[body[at]] != UP | DOWN | LEFT | RIGHT)
    ]
    if runs and stretches:
        canvas.write_runs(*min(stretches[len(stretches) // 2]), runs)
    elif runs or not wire:
        said = [(text, ink if ink.ground != marks.base else PLAIN) for text, ink in runs]
        canvas.remarks.append([(ends + " " * bool(runs), DIM), *said])


@lru_cache(maxsize=16)
def _wires(
    boxes: tuple[Box, ...], ends: tuple[tuple[int, int], ...]
) -> tuple[list[list[Spot]], dict[Spot, int]]:
    """Each link's spots, with one inside the place at each end; and the joint at every spot."""
    owners = {spot: at for at, box in enumerate(boxes) for spot in _spots(box)}
    beside = {s for x, y, w, h in boxes for s in _spots((x - 1, y - 1, w + 2, h + 2))}
    wires: list[list[Spot]] = [[] for _ in ends]
    joints: dict[Spot, int] = {}
    limit = max(x + w for x, _, w, _ in boxes), max(y + h for _, y, _, h in boxes)
    lengths = [_gap(boxes[one][:2], boxes[other]) for one, other in ends]
    for at in sorted(range(len(ends)), key=lengths.__getitem__):
        one, other = ends[at]
        wires[at] = wire = _search(boxes[one], boxes[other], owners.keys(), beside, joints, limit)
        for (before, spot), (_, after) in pairwise(pairwise(wire)):
            joints[spot] = joints.get(spot, 0) | way(spot, before) | way(spot, after)
    return wires, joints


def _gap(spot: Spot, box: Box) -> int:
    """A row is as long as two columns."""
    (x, y), (left, top, width, height) = spot, box
    return max(left - x, 0, x - left - width + 1) + 2 * max(top - y, 0, y - top - height + 1)


def _search(
    start: Box,
    goal: Box,
    solid: Collection[Spot],
    beside: set[Spot],
    joints: dict[Spot, int],
    limit: Spot,
) -> list[Spot]:
    """A state is a spot and the way in which it was entered."""
    left, top = (min(start[i], goal[i]) - _DETOUR * (2 - i) for i in (0, 1))
    right, bottom = (
        max(b[i] + b[i + 2] for b in (start, goal)) + _DETOUR * (2 - i) for i in (0, 1)
    )
    columns = range(max(left, 0), min(right, limit[0]))
    rows = range(max(top, 0), min(bottom, limit[1]))
    queue: list[tuple[int, int, int, tuple[Spot, ...]]]
    queue = [(_gap(spot, goal), 0, 0, (spot,)) for spot in _spots(start)]
    heapify(queue)
    seen: set[tuple[Spot, int]] = set()
    while queue:
        _, cost, heading, path = heappop(queue)
        spot = path[-1]
        if not _gap(spot, goal):
            return list(path)
        if (spot, heading) in seen:
            continue
        seen.add((spot, heading))
        for onward, (across, down) in STEPS.items():
            ahead = spot[0] + across, spot[1] + down
            bend = heading not in (0, onward)
            if (bend and spot in joints) or ahead in path[-2:]:
                continue
            if ahead[0] not in columns or ahead[1] not in rows:
                continue
            if ahead in solid and _gap(ahead, goal):
                continue
            if ahead in joints and joints[ahead] != (UP | DOWN if across else LEFT | RIGHT):
                continue
            total = cost + 1 + abs(down) + _BEND * bend + _CROSSING * (ahead in joints)
            total += _GRAZE * (ahead in beside)
            heappush(queue, (total + _gap(ahead, goal), total, onward, (*path, ahead)))
    return []
