"""Generated boards, and plain searches of them that share nothing with the compiler."""

import heapq
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, pairwise, product

from language.rulesets import start

FAR = 1_000_000
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
SQUARE = [(-HALF, -HALF), (HALF, -HALF), (HALF, HALF), (-HALF, HALF)]
HEXAGON = [(0, -2 * THIRD), (HALF, -THIRD), (HALF, THIRD), (0, 2 * THIRD), (-HALF, THIRD)]
HEXAGON.append((-HALF, -THIRD))


@dataclass
class Plain:
    head: str
    cells: list
    steps: list
    """From, to, and the edge that is crossed, if the board has edges."""
    trails: list = field(default_factory=list)
    """Each edge with its tail and head, once for each way that it may be gone along."""
    centres: dict = field(default_factory=dict)
    outline: list = field(default_factory=list)
    laps: tuple = ((0, 0),)

    def onward(self, here, walls=()):
        return {to for start, to, edge in self.steps if start == here and edge not in walls}

    def costs(self, starts, through, walls=(), cost=lambda *_: 1, where=lambda *_: True):
        found, heap = {}, [(0, cell) for cell in sorted(starts)]
        while heap:
            spent, here = heapq.heappop(heap)
            if here not in found:
                found[here] = spent
                for to in self.onward(here, walls) & set(through):
                    if where(here, to):
                        heapq.heappush(heap, (spent + cost(here, to), to))
        return found

    def groups(self, region, walls=()):
        groups = [{cell} for cell in region]
        for one, other, edge in self.steps:
            if {one, other} <= region and edge not in walls:
                joined = [each for each in groups if each & {one, other}]
                groups = [*(each for each in groups if each not in joined), set().union(*joined)]
        return groups

    def longest_path(self, region, walls=()):
        def longest(here, free):
            onward = self.onward(here, walls) & free
            return 1 + max((longest(to, free - {to}) for to in onward), default=0)

        return max((longest(cell, region - {cell}) for cell in region), default=0)

    def longest_trail(self, edges, stops, cost=lambda _: 1):
        def longest(end, free):
            onward = [(e, head) for e, tail, head in self.trails if tail == end and e in free]
            return max((along(*each, free) for each in onward), default=0)

        def along(edge, head, free):
            return cost(edge) + (0 if head in stops else longest(head, free - {edge}))

        return max((along(e, head, edges) for e, _, head in self.trails if e in edges), default=0)

    def sees(self, one, other, through, walls=()):
        """Moves the line a hair to each side, and cuts it with every side of every cell."""
        (x, y), (far_x, far_y) = self.centres[one], self.centres[other]
        lines = [(far_x + i - x, far_y + j - y) for i, j in self.laps]
        squash = 1 if self.outline is SQUARE else Fraction(3, 4)
        length = {line: line[0] ** 2 + squash * line[1] ** 2 for line in lines}
        for dx, dy in (line for line in lines if length[line] == min(length.values())):
            for hair in (Fraction(1, 9973), Fraction(-1, 9973)):
                crossed = self._crossed(x - dy * hair, y + dx * hair, dx, dy)
                steps = pairwise(crossed)
                inside = set(crossed[1:-1]) <= through
                if inside and all(to in self.onward(here, walls) for here, to in steps):
                    return True
        return False

    def _crossed(self, x, y, dx, dy):
        x, y, dx, dy, found = float(x), float(y), float(dx), float(dy), []
        outline = [(float(i), float(j)) for i, j in self.outline]
        for (cell, (cx, cy)), (i, j) in product(self.centres.items(), self.laps):
            low, high, cx, cy = 0.0, 1.0, float(cx) + i, float(cy) + j
            if abs(cx - x - dx / 2) > abs(dx) / 2 + 1 or abs(cy - y - dy / 2) > abs(dy) / 2 + 1:
                continue
            for (ax, ay), (bx, by) in zip(outline, [*outline[1:], outline[0]], strict=True):
                depth = (bx - ax) * (y - cy - ay) - (by - ay) * (x - cx - ax)
                rate = (bx - ax) * dy - (by - ay) * dx
                if rate > 0:
                    low = max(low, -depth / rate)
                elif rate < 0:
                    high = min(high, -depth / rate)
                elif depth < 0:
                    high = -1
            if low < high:
                found.append((low, high, cell))
        path, reached = [], 0.0
        for low, high, cell in sorted(found):
            path += [cell] if low - reached < 1e-9 else [None, cell]
            reached = high
        return path


def laps(one, other=(0, 0)):
    """How far it is to each nearby copy of a board that wraps."""
    times = product(range(-2, 3), repeat=2)
    return tuple({(i * one[0] + j * other[0], i * one[1] + j * other[1]) for i, j in times})


def tiled(board, laps=((0, 0),)):
    """Reads where each site is drawn, and works out the rest from that."""
    head = f"board: {board}"
    drawn = start("only:\n  move: wait", head).scene(None).board
    outline = HEXAGON if "hex" in board else SQUARE

    def exact(number):
        return Fraction(number).limit_denominator(12)

    def place(x, y):
        return min(((x + i, y + j) for i, j in laps), key=lambda p: (p[0] ** 2 + p[1] ** 2, p))

    at = {kind: {} for kind in ("cell", "edge", "vertex")}
    for site in drawn.sites:
        middle = exact(site.x + site.width / 2), exact(site.y + site.height / 2)
        at[site.kind][middle] = site.name
    centres = {name: middle for middle, name in at["cell"].items()}
    at = {kind: {place(*p): name for p, name in each.items()} for kind, each in at.items()}
    plain = Plain(head, list(centres), [], [], centres, outline, laps)
    for (cell, (x, y)), side in product(centres.items(), range(len(outline))):
        (ax, ay), (bx, by) = outline[side - 1], outline[side]
        edge = at["edge"].get(place(x + (ax + bx) / 2, y + (ay + by) / 2))
        if other := at["cell"].get(place(x + ax + bx, y + ay + by)):
            plain.steps.append((cell, other, edge))
        ends = [at["vertex"].get(p, p) for p in (place(x + ax, y + ay), place(x + bx, y + by))]
        plain.trails += [(edge, *ends), (edge, *ends[::-1])] if edge else []
    plain.trails = list(dict.fromkeys(plain.trails))
    return plain


def graph(luck):
    cells = [f"n{i}" for i in range(12)]
    pairs = luck.sample(list(combinations(cells, 2)), 20)
    links = ", ".join(f"[{one}, {other}]" for one, other in pairs)
    head = f"board:\n  layout: {' '.join(cells)}\n  links: [{links}]"
    return Plain(head, cells, [(*pair[::way], None) for pair in pairs for way in (1, -1)])


def places(luck):
    """A map with parallel links, of which some are one-way."""
    cells, steps = [f"n{i}" for i in range(8)], []
    lines = ["board:", "  places: |", "    place | x | y"]
    lines += [f"    {cell} | {i % 3} | {i // 3}" for i, cell in enumerate(cells)]
    lines += ["  links: |", "    link | from | to | one_way"]
    for link in (f"k{i}" for i in range(22)):
        (one, other), one_way = luck.sample(cells, 2), luck.random() < 0.5
        lines.append(f"    {link} | {one} | {other} | {'yes' if one_way else 'no'}")
        steps += [(one, other, link), (other, one, link)][: 2 - one_way]
    return Plain("\n".join(lines), cells, steps, [(link, *ends) for *ends, link in steps])
