"""Follows four straight lines at once, each in a lane of one vector (superword parallelism).

A rule such as a queen's move comes to a union of like formulas, one for each direction. Those that
differ only in their links are worked out together, with Kogge-Stone fills. It needs AVX2.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce

from rulewright.core import nodes as n
from rulewright.core.walk import children, is_inert, walk
from rulewright.runtime.native.frame import Frame
from rulewright.runtime.native.jit import HAS_LANE_SHIFTS
from rulewright.runtime.native.links import longest_line
from rulewright.runtime.native.sets import Sets, Vectors

_LANES = 4
_WORD = (1 << 64) - 1
Words = list[str]
"""A set in each lane: a vector for each of its words."""


def joined(block: n.Block) -> Iterator[n.Stmt]:
    """The same steps, with each run that adds lines to one local made into a single union."""
    held: n.Stmt | None = None
    for step in block:
        match held, step:
            case n.Set(local, first), n.Set(same, n.Op("or", [again, more], width)) if (
                local is same is again and _may_fan(more) and local not in walk(more)
            ):
                held = n.Set(local, n.Op("or", (first, more), width))
            case _:
                yield from [held] if held else []
                held = step
    yield from [held] if held else []


def union(f: Frame, node: n.Op, value: Callable[[Frame, n.Expr], str]) -> str:
    """Emits a tree of `or`. `value` emits whatever is not done in lanes."""
    s, parts = f.sets(node.width), list(_parts(node))
    alike: dict[Hashable, list[n.Expr]] = {}
    if len(parts) >= _LANES and all(map(is_inert, parts)):  # so their order does not matter
        for part in filter(_may_fan, parts):
            alike.setdefault(_shape(part), []).append(part)
    fans = [sorted(each, key=_first_distance) for each in alike.values() if len(each) >= _LANES]
    fours = [each[at - _LANES : at] for each in fans for at in range(_LANES, len(each) + 1, _LANES)]
    found = [value(f, part) for part in parts if not any(part in each for each in fours)]
    if fours:
        fan = _Fan(f, s, value)
        found.append(fan.merged(reduce(lambda x, y: fan.op("or", x, y), map(fan.of, fours))))
    return reduce(lambda left, right: s.op("or", left, right), found)


def _parts(node: n.Expr) -> Iterator[n.Expr]:
    if isinstance(node, n.Op) and node.name == "or":
        for arg in node.args:
            yield from _parts(arg)
    else:
        yield node


def _may_fan(node: n.Expr) -> bool:
    """A step on a board of one word is as quick alone."""
    if not (HAS_LANE_SHIFTS and node.width <= 128 and isinstance(node, n.Shift | n.Fill)):
        return False
    steps = [each for each in walk(node) if isinstance(each, n.Shift | n.Fill)]
    pays = node.width > 64 or any(isinstance(each, n.Fill) for each in steps)
    return pays and _shape(node) is not None and is_inert(node)


def _shape(node: n.Expr) -> Hashable:
    """What is left when the links are taken out; or None, if it cannot be done in lanes."""
    match node:
        case n.Local() | n.Op("bit", [n.Local()]):
            return (node.width, *(children(node) or [node]))
        case n.Shift([link], n.Const()) | n.Fill([link], n.Const()) if link.rays:
            name, parts = type(node).__name__, [node.start]
            parts += [node.through] if isinstance(node, n.Fill) else []
        case n.Op("and" | "or" | "minus" as name, args):
            parts = list(args)
        case _:
            return None
    shapes = list(map(_shape, parts))
    return None if None in shapes else (name, *shapes)


def _first_distance(node: n.Expr) -> int:
    assert isinstance(node, n.Shift | n.Fill)
    return node.links[0].groups[0][1]


def _in_lanes(values: Sequence[int], word: int) -> int:
    """The same word of each value, side by side."""
    return sum((value >> 64 * word & _WORD) << 64 * lane for lane, value in enumerate(values))


class _Fan:
    def __init__(self, f: Frame, s: Sets, value: Callable[[Frame, n.Expr], str]) -> None:
        self._f, self._s, self._value = f, s, value
        self._lanes = Vectors(f, 64 * _LANES)

    def of(self, nodes: Sequence[n.Expr]) -> Words:
        """They have one shape."""
        first, whole = nodes[0], (1 << self._s.width) - 1
        if isinstance(first, n.Local) or (isinstance(first, n.Op) and first.name == "bit"):
            one = self._value(self._f, first)
            return [self._lanes.splat(self._s.word(one, i)) for i in range(self._s.words)]
        if isinstance(first, n.Op):
            sides = zip(*(each.args for each in nodes if isinstance(each, n.Op)), strict=True)
            return self.op(first.name, *map(self.of, sides))
        steps = [each for each in nodes if isinstance(each, n.Shift | n.Fill)]
        links, starts = [each.links[0] for each in steps], [each.start for each in steps]
        distances = [link.groups[0][1] for link in links]
        landings = self._const([link.step(whole) for link in links])
        if isinstance(first, n.Shift):
            return self.op("and", self._moved(self.of(starts), distances), landings)
        through = self.of([each.through for each in steps if isinstance(each, n.Fill)])
        doublings = range((max(map(longest_line, links)) - 1).bit_length())
        strides = [[each << power for each in distances] for power in doublings]
        if isinstance(start := starts[0], n.Op) and start.name == "bit":
            rays = self._rays(links, self._value(self._f, start.args[0]))
            shadow = self.op("minus", rays, through)
            for stride in strides:
                shadow = self.op("or", shadow, self._moved(shadow, stride))
            return self.op("minus", rays, shadow)
        passable = self.op("and", through, landings)
        reached = self.op("and", self._moved(self.of(starts), distances), passable)
        for stride in strides:
            onward = self.op("and", self._moved(reached, stride), passable)
            reached = self.op("or", reached, onward)
            passable = self.op("and", passable, self._moved(passable, stride))
        return reached

    def _rays(self, links: Sequence[n.Link], member: str) -> Words:
        """All that lies beyond a member, or beyond none."""
        rows = list(zip(*(link.rays or () for link in links), strict=True))
        index = self._f.clamped(member, len(rows))  # -1 is the last
        columns = ([_in_lanes(row, word) for row in rows] for word in range(self._s.words))
        return [self._lanes.row(column, index) for column in columns]

    def op(self, name: str, left: Words, right: Words) -> Words:
        return [self._lanes.op(name, *pair) for pair in zip(left, right, strict=True)]

    def merged(self, words: Words) -> str:
        """The union of the lanes, as an ordinary set."""
        f, kind, name = self._f, self._lanes.type, f"vector.reduce.or.v{_LANES}i64"
        return self._s.joined([f.intrinsic("i64", name, f"{kind} {word}") for word in words])

    def _const(self, values: Sequence[int]) -> Words:
        return [self._lanes.const(_in_lanes(values, word)) for word in range(self._s.words)]

    def _moved(self, words: Words, distances: Sequence[int]) -> Words:
        """Each lane by its own distance. The instructions give nothing for a count of 64."""
        f, lanes, moved = self._f, self._lanes, Words()
        for target in range(len(words)):
            moved.append(lanes.const(0))
            for source, word in enumerate(words):
                offsets = [each + 64 * (source - target) for each in distances]
                for name, sign in ("psllv", 1), ("psrlv", -1):
                    counts = [sign * x if 0 <= sign * x < 64 else 64 for x in offsets]
                    if min(counts) < 64:
                        by = lanes.const(_in_lanes(counts, 0))
                        by = f.value(f"bitcast {lanes.type} {by} to {lanes.type}")
                        args = f"{lanes.type} {word}", f"{lanes.type} {by}"
                        part = f.intrinsic(lanes.type, f"x86.avx2.{name}.q.256", *args)
                        moved[-1] = lanes.op("or", moved[-1], part)
        return moved
