"""Loop vectorisation over a variable that has a small number for each member of a set.

Two loops are recognised: one that adds those numbers up, and one that gathers the members whose
number passes a comparison. Each becomes a few SIMD instructions with a lane for every member, and
no branch. Neither can fail, so the fuel for all the passes may be paid at once.
"""

from collections.abc import Callable

from rulewright.core import nodes as n
from rulewright.core.columns import MOST_LANES, small_column
from rulewright.runtime.native import memory
from rulewright.runtime.native.frame import Frame

Work = Callable[[str], str]
"""Emits the work of a whole loop, given its members."""
_COMPARISONS = {"eq": "eq", "ne": "ne", "lt": "slt", "le": "sle"}


def vectorised(f: Frame, loop: n.Each) -> tuple[n.Local, str, Work] | None:
    """The local that the loop changes, by which operation, and by how much."""
    match loop.body if loop.members.width > 1 else ():
        case [n.Set(total, n.Op("add", [same, part], 0, None))] if same is total:
            if column := _column(f, loop, part, total):
                return total, "add", column.sum
        case [n.If(test, [n.Set(found, n.Op("or", [same, n.Op("bit", [loop.local])]))], ())]:
            fits = same is found and loop.members.width <= found.width <= MOST_LANES
            if fits and (passing := _passing(f, loop, test, found)):
                return found, "or", passing
    return None


def _passing(f: Frame, loop: n.Each, test: n.Expr, found: n.Local) -> Work | None:
    match test:
        case n.Op("not", [inner]) if passing := _passing(f, loop, inner, found):
            return lambda members: f.sets(0).op("xor", members, passing(members))
        case n.Op(name, [left, n.Const() | n.Local() as right]) if name in _COMPARISONS:
            if (column := _column(f, loop, left, found)) and right is not loop.local:
                return lambda members: column.compared(name, right, members)
    return None


class _Column:
    """The slots of a variable that a loop would read, as one vector."""

    def __init__(self, f: Frame, var: n.Var, lanes: int) -> None:
        self._f, self._var, self._lanes = f, var, lanes
        self._bits = 8 * f.unit.layout.slot_bytes[var]
        self._wide = f"<{lanes} x i{2 * self._bits}>"

    def _values(self) -> str:
        f, narrow = self._f, f"<{self._lanes} x i{self._bits}>"
        values = f.load(narrow, memory.start_of(f, self._var))
        return f.value(f"sext {narrow} {values} to {self._wide}")

    def sum(self, members: str) -> str:
        f, lanes, wide, bits = self._f, self._lanes, self._wide, 2 * self._bits
        mask = members if lanes == 64 else f.value(f"trunc i64 {members} to i{lanes}")
        mask = f.value(f"bitcast i{lanes} {mask} to <{lanes} x i1>")
        choices = f"{wide} {self._values()}, {wide} zeroinitializer"
        kept = f.value(f"select <{lanes} x i1> {mask}, {choices}")
        total = f.intrinsic(f"i{bits}", f"vector.reduce.add.v{lanes}i{bits}", f"{wide} {kept}")
        return f.value(f"sext i{bits} {total} to i64")

    def compared(self, name: str, other: n.Const | n.Local, members: str) -> str:
        f, lanes, wide, kind = self._f, self._lanes, self._wide, f"i{2 * self._bits}"
        value = str(other.value) if isinstance(other, n.Const) else f.load("i64", f.local(other))
        for bound, beyond in ("smin", 1 << self._bits), ("smax", -1 << self._bits):
            value = f.intrinsic("i64", f"{bound}.i64", f"i64 {value}", f"i64 {beyond}")
        value = f.value(f"trunc i64 {value} to {kind}")
        first = f.value(f"insertelement {wide} poison, {kind} {value}, i64 0")
        everywhere = f"{wide} {first}, {wide} poison, <{lanes} x i32> zeroinitializer"
        sides = f"{self._values()}, {f.value(f'shufflevector {everywhere}')}"
        mask = f.value(f"icmp {_COMPARISONS[name]} {wide} {sides}")
        mask = f.value(f"bitcast <{lanes} x i1> {mask} to i{lanes}")
        mask = mask if lanes == 64 else f.value(f"zext i{lanes} {mask} to i64")
        return f.sets(0).op("and", members, mask)


def _column(f: Frame, loop: n.Each, node: n.Expr, changed: n.Local) -> _Column | None:
    """The lanes are a power of two. Those past the end of the variable hold no member."""
    where, lanes = f.unit.layout, 1 << (loop.members.width - 1).bit_length()
    var = small_column(loop, node)
    if not var or changed is loop.local or where.slot_bytes[var] != var.slot_bytes:
        return None  # the layout gives a whole word to each slot of the status
    inside = where.offsets[var] + lanes * var.slot_bytes <= 8 * where.words
    return _Column(f, var, lanes) if inside else None
