"""IR for all that lies in memory: variables, tables, histories and the list of moves."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.core import nodes as n
from rulewright.core.effects import Places
from rulewright.core.program import OUT_OF_FUEL
from rulewright.runtime.native import layout
from rulewright.runtime.native.code import Code, Module
from rulewright.runtime.native.frame import Frame


def load(f: Frame, var: n.Var, index: str) -> str:
    kind, place = _slot(f, var, index)
    value = f.load(kind, place)
    widen = "sext" if var.low < 0 else "zext"  # so that LLVM can join neighbours into one load
    return value if kind == f.type(var.width) else f.value(f"{widen} {kind} {value} to i64")


def store(f: Frame, var: n.Var, index: str, value: str) -> None:
    kind, place = _slot(f, var, index)
    if kind != f.type(var.width):
        value = f.value(f"trunc i64 {value} to {kind}")
    f.store(kind, value, place)


def _slot(f: Frame, var: n.Var, index: str) -> tuple[str, str]:
    kind = _kind(f, var)
    return kind, f.at(kind, start_of(f, var), f.clamped(index, var.size))


def _kind(f: Frame, var: n.Var) -> str:
    return f.type(var.width) if var.width else f"i{8 * f.unit.layout.slot_bytes[var]}"


def start_of(f: Frame, var: n.Var, state: str = "%state") -> str:
    return f.at("i8", state, f.unit.layout.offsets[var])


def lookup(f: Frame, node: n.Lookup, index: str) -> str:
    table = node.table
    index = f.clamped(f.value(f"sub i64 {index}, {node.base}"), len(table))
    size = 8 if node.width else n.Var("", low=min(table), high=max(table)).slot_bytes
    if size == 8:
        return f.sets(node.width).row(table, index)
    kind = f"i{8 * size}"
    data = f.module.data(b"".join(v.to_bytes(size, "little", signed=True) for v in table))
    return f.value(f"sext {kind} {f.load(kind, f.at(kind, data, index))} to i64")


@contextmanager
def discarded(f: Frame, changed: Places, from_before: bool) -> Iterator[None]:
    """Saves just the variables that may change, and puts them back afterwards."""
    sizes = f.unit.layout.sizes(changed)
    spilt = sum(size for size in sizes.values() if size > layout.MOST_ON_STACK)
    if spilt:
        top = f.load("ptr", f.control(layout.SPILL))
        end = f.value(f"getelementptr i8, ptr {top}, i64 {spilt}")
        room = f.value(f"icmp ule ptr {end}, {f.load('ptr', f.control(layout.SPILL_END))}")
        f.require(room, OUT_OF_FUEL)
        f.store("ptr", end, f.control(layout.SPILL))
    copies, used = {}, 0
    for var, size in sizes.items():
        if size > layout.MOST_ON_STACK:
            copies[var], used = f.at("i8", top, used), used + size
        else:
            copies[var] = f.variable(f"[{var.size} x {_kind(f, var)}]")
        _copy(f, var, copies[var], start_of(f, var))
        if from_before:
            before = f.load("ptr", f.control(layout.BEFORE))
            _copy(f, var, start_of(f, var), start_of(f, var, before))
    heard, f.heard = f.heard, False
    yield
    f.heard = heard
    for var, copy in copies.items():
        _copy(f, var, start_of(f, var), copy)
    if spilt:
        f.store("ptr", top, f.control(layout.SPILL))


def _copy(f: Frame, var: n.Var, target: str, source: str) -> None:
    kind = _kind(f, var)
    if var.size > 4:
        f.copy(target, source, f.unit.layout.slot_bytes[var] * var.size)
        return
    for index in range(var.size):  # as it was written, so that the processor need not wait
        f.store(kind, f.load(kind, f.at(kind, source, index)), f.at(kind, target, index))


def offer(f: Frame, first: str, members: str, weight: str = "1") -> None:
    """Writes a bunch of moves, but keeps it only if it holds any: that takes no branch."""
    bunches = f.load("i64", f.counters[layout.BUNCHES])
    place = f.at("[3 x i64]", "%list", f.clamped(bunches, f.unit.most_bunches))
    for word, value in enumerate((first, members, weight)):
        f.store("i64", value, f.at("i64", place, word))
    one = f.sets(64)
    f.add_to(f.counters[layout.BUNCHES], f.value(f"zext i1 {one.some(members)} to i64"))
    f.add_to(f.counters[layout.TOTAL], one.op("mul", one.count(members), weight))


def history(f: Frame, number: int) -> str:
    """Points to its length."""
    start = f.value(f"mul i64 {f.load('i64', f.control(layout.HISTORY_WORDS))}, {number}")
    return f.at("i64", "%state", f.value(f"add i64 {start}, {f.unit.layout.words}"))


def remember(f: Frame, number: int, key: str) -> None:
    start = history(f, number)
    words = f.load("i64", f.control(layout.HISTORY_WORDS))
    most = f.value(f"sub i64 {words}, {layout.HISTORY_SLACK - 1}")
    longer = f.value(f"add i64 {f.load('i64', start)}, 1")
    length = f.intrinsic("i64", "umin.i64", f"i64 {longer}", f"i64 {most}")
    f.store("i64", length, start)
    f.store("i64", key, f.at("i64", start, length))


def history_count(f: Frame, number: int, key: str) -> str:
    function = f.module.once(_define_count, lambda name: _define_count(f.module, name))
    return f.call("i64", function, f"ptr {history(f, number)}", f"i64 {key}")


def _define_count(module: Module, name: str) -> str:
    """Compares eight keys at a time."""
    c, lanes = Code(module), "<8 x i64>"
    key = c.value(f"insertelement {lanes} poison, i64 %key, i64 0")
    keys = c.value(f"shufflevector {lanes} {key}, {lanes} poison, <8 x i32> zeroinitializer")
    length = c.load("i64", "%history")
    found, next_, again, last = c.variable("i64", "0"), c.variable("i64", "0"), c.label(), c.label()
    c.fall(again)
    done = c.load("i64", next_)
    eight = c.load(lanes, c.at("i64", c.at("i64", "%history", 1), done))
    same = c.value(f"bitcast <8 x i1> {c.value(f'icmp eq {lanes} {eight}, {keys}')} to i8")
    same = c.value(f"zext i8 {same} to i64")
    c.unless(c.value(f"icmp ult i64 {c.add_to(next_, 8)}, {length}"), last)
    c.add_to(found, c.intrinsic("i64", "ctpop.i64", f"i64 {same}"))
    c.jump(again)
    c.start(last)
    beyond = c.value(f"shl i64 -1, {c.value(f'sub i64 {length}, {done}')}")
    same = c.value(f"and i64 {same}, {c.value(f'xor i64 {beyond}, -1')}")
    c.emit(f"ret i64 {c.add_to(found, c.intrinsic('i64', 'ctpop.i64', f'i64 {same}'))}")
    return c.define(f"internal i64 {name}(ptr %history, i64 %key) noinline")
