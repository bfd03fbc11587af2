"""`Shift` and `Fill` in IR. Each link gets small functions, which LLVM inlines where it pays.

These are the methods of bitboard programs. A step is a masked shift for each distance, or else a
look-up for each window of bits or for each member. A fill along a line doubles its stride
(Kogge-Stone) or reads a table of rays, and any other is a breadth-first flood.
"""

from collections.abc import Callable, Sequence

from rulewright.core.nodes import Link
from rulewright.runtime.native.code import Code
from rulewright.runtime.native.sets import Sets, Vectors, sets

_MOST_GROUPS = 24
"""Past this many distances, it is quicker to look each member up."""
_MOST_DOUBLING_WORDS = 8
_WINDOW = 9
_MOST_TABLES = 8  # of a word's width, for one link: 32 KiB

Way = Callable[..., str]


def follow(way: Way, s: Sets, links: Sequence[Link], which: str, *args: str) -> str:
    """Applies `step` or `fill` along one of the links."""
    if len(links) == 1:
        return call(way, s, links[0], args)
    code = s.code
    result, after = code.variable(s.type), code.label()
    labels = [code.label() for _ in links]
    cases = " ".join(f"i64 {index}, label %{label}" for index, label in enumerate(labels))
    code.emit(f"switch i64 {which}, label %{labels[-1]} [{cases}]")
    for link, label in zip(links, labels, strict=True):
        code.start(label)
        code.store(s.type, call(way, s, link, args), result)
        code.jump(after)
    code.start(after)
    return code.load(s.type, result)


def call(way: Way, s: Sets, link: Link, args: Sequence[str]) -> str:
    def define(name: str) -> str:
        code = Code(s.code.module)
        params = [f"%a{index}" for index in range(len(args))]
        code.emit(f"ret {s.type} {way(sets(code, s.width), link, *params)}")
        hint = "" if s.words <= _MOST_DOUBLING_WORDS else "noinline"
        typed = ", ".join(f"{s.type} {param}" for param in params)
        return code.define(f"internal {s.type} {name}({typed}) {hint}")

    function = s.code.module.once((way, link, s.width), define)
    return s.code.call(s.type, function, *(f"{s.type} {arg}" for arg in args))


def step(s: Sets, link: Link, start: str) -> str:
    if _by_tables(s, link):
        return _step_by_tables(s, link, start)
    if not by_members(s, link):
        reached = s.const(0)
        for mask, distance in link.groups:
            reached = s.op("or", reached, s.moved(s.op("and", start, s.const(mask)), distance))
        return reached
    code = s.code
    total = code.variable(s.type, s.const(0))
    table = [*link.targets, *[0] * (s.width - len(link.targets))]
    members = s.op("and", start, s.const((1 << s.width) - 1))
    with s.each(members, code.label(), code.label()) as member:
        code.store(s.type, s.op("or", code.load(s.type, total), s.row(table, member)), total)
    return code.load(s.type, total)


def step_from(s: Sets, links: Sequence[Link], which: str, member: str) -> str:
    """A step from one member, or from none, is a row of a table."""
    one, table = Sets(s.code, 0), list[int]()
    for link in links:
        table += [0, *link.targets, *[0] * (s.width - len(link.targets))]
    row = one.op("add", one.op("mul", which, str(s.width + 1)), one.op("add", member, "1"))
    return s.row(table, s.code.intrinsic("i64", "umin.i64", f"i64 {row}", f"i64 {len(table) - 1}"))


def _by_tables(s: Sets, link: Link) -> bool:
    windows = len(_windows(link))
    return 2 * windows < len(link.groups) and windows * s.words <= _MOST_TABLES


def by_members(s: Sets, link: Link) -> bool:
    return len(link.groups) > _MOST_GROUPS and not _by_tables(s, link)


def _windows(link: Link) -> list[int]:
    """Where the runs of `_WINDOW` members begin that cover all those which lead anywhere."""
    starts: list[int] = []
    for source, targets in enumerate(link.targets):
        if targets and not (starts and source < starts[-1] + _WINDOW):
            starts.append(source)
    return starts


def _step_by_tables(s: Sets, link: Link, start: str) -> str:
    reached = s.const(0)
    for first in _windows(link):
        table = [0]
        for targets in link.targets[first : first + _WINDOW]:
            table += [row | targets for row in table]
        present = s.code.value(f"and i64 {s.word(s.moved(start, -first), 0)}, {len(table) - 1}")
        reached = s.op("or", reached, s.row(table, present))
    return reached


def fill(s: Sets, link: Link, start: str, through: str) -> str:
    if len(link.groups) == 1 and link.groups[0][1] and s.words <= _MOST_DOUBLING_WORDS:
        return _fill_by_doubling(s, link, start, through)
    if s.type != "i128" or by_members(s, link) or _by_tables(s, link):
        return _flood(s, link, start, through)
    v = Vectors(s.code, s.width)  # in one register, two words shift in half the time
    pair = (s.code.value(f"bitcast i128 {each} to {v.type}") for each in (start, through))
    return s.code.value(f"bitcast {v.type} {_flood(v, link, *pair)} to i128")


def _flood(s: Sets, link: Link, start: str, through: str) -> str:
    code = s.code
    edge, left = code.variable(s.type, start), code.variable(s.type, through)
    again, done = code.label(), code.label()
    code.fall(again)
    open_ = code.load(s.type, left)
    new = s.op("and", step(s, link, code.load(s.type, edge)), open_)
    code.store(s.type, new, edge)
    code.store(s.type, s.op("xor", open_, new), left)
    code.branch(s.some(new), again, done)
    code.start(done)
    return s.op("xor", through, open_)


def has_rays(s: Sets, link: Link) -> bool:
    return s.words <= 2 and link.rays is not None


def ray(s: Sets, link: Link, member: str, through: str) -> str:
    """A fill from one member: its ray, less the ray of the nearest member that is in the way."""
    *rays, of_none = link.rays or ()
    rays = [of_none, *rays]

    def beyond(start: str) -> str:
        row = s.code.value(f"add i64 {start}, 1")
        return s.row(rays, s.code.intrinsic("i64", "umin.i64", f"i64 {row}", f"i64 {s.width}"))

    whole = beyond(member)
    reached, blocked = s.op("and", whole, through), s.op("minus", whole, through)
    if link.groups[0][1] > 0:
        return s.op("and", reached, s.op("xor", blocked, s.op("add", blocked, "-1")))
    return s.op("minus", reached, beyond(s.last(blocked)))


def longest_line(link: Link) -> int:
    """The most steps that can be taken along a link that runs in straight lines."""
    return max(ray.bit_count() for ray in link.rays or ())


def _fill_by_doubling(s: Sets, link: Link, start: str, through: str) -> str:
    """Along a straight line: strides of 1, 2, 4... with no branch (the Kogge-Stone method)."""
    distance = link.groups[0][1]
    landings = link.step((1 << s.width) - 1)
    passable = s.op("and", through, s.const(landings))
    reached = s.op("and", s.moved(start, distance), passable)
    stride, longest = 1, longest_line(link)
    while stride < longest:
        reached = s.op("or", reached, s.op("and", s.moved(reached, distance * stride), passable))
        passable = s.op("and", passable, s.moved(passable, distance * stride))
        stride *= 2
    return reached
