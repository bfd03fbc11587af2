"""Reading and writing variables and lists."""

from __future__ import annotations

from collections.abc import Callable
from math import prod

from rulewright.compiler.model import types as t
from rulewright.compiler.translate.idioms import gather
from rulewright.compiler.translate.translator import Slot, Translator, rule
from rulewright.compiler.typed.nodes import Effect, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n


@rule("read")
def _read(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    return b.load(slot.variable.var, slot.index)


@rule("load")
def _load(tr: Translator, node: Operation, var: n.Var, index: int = 0) -> n.Expr:
    return b.load(var, n.Const(index))


@rule("packed")
def _packed(tr: Translator, node: Operation, var: n.Var, index: int) -> n.Expr:
    return b.packed(var)[index]


@rule("write")
def _write(tr: Translator, node: Effect, slot: Slot, value: n.Expr) -> n.Block:
    return (b.store(slot.variable.var, value, slot.index),)


@rule("store")
def _store(tr: Translator, node: Effect, var: n.Var, value: int, index: int = 0) -> n.Block:
    return (b.store(var, n.Const(value), n.Const(index)),)


@rule("blank")
def _blank(tr: Translator, node: Effect, var: n.Var) -> n.Block:
    slot = n.Local("slot")
    return (n.Count(slot, b.ZERO, n.Const(var.size - 1), (b.store(var, b.ZERO, slot),)),)


def each_within(slot: Slot, body: Callable[[Slot], n.Block]) -> n.Block:
    """Runs a body for every single value or list under a place."""
    if not (keys := slot.variable.keys[slot.depth :]):
        return body(slot)
    steps: list[n.Stmt] = []
    count, index = prod(key.size for key in keys), n.Local("index")
    first = b.keep(b.op("mul", slot.index, n.Const(count)), steps)
    single = Slot(slot.variable, index, len(slot.variable.keys))
    return (*steps, n.Count(index, first, b.op("add", first, n.Const(count - 1)), body(single)))


def _gathered(slot: Slot, width: int, part: Callable[[Slot, n.Local], n.Block]) -> n.Expr:
    found = n.Local("found", width)
    body = each_within(slot, lambda single: part(single, found))
    return b.do((n.Set(found, n.Const(0, width)), *body), found)


def held(slot: Slot, width: int) -> n.Expr:
    """The set of all that a list or variable holds."""

    def add(single: Slot, found: n.Local) -> n.Block:
        if not single.variable.length:
            return (gather(found, b.load(single.variable.var, single.index)),)
        position, steps = n.Local("position"), list[n.Stmt]()
        single = single.pinned(steps)
        last = b.op("sub", length_of(single), b.ONE)
        adding = gather(found, item_at(single, position))
        return (*steps, n.Count(position, b.ZERO, last, (adding,)))

    if not slot.variable.length and slot.depth == len(slot.variable.keys):
        return b.load(slot.variable.var, slot.index)
    return _gathered(slot, width, add)


@rule("held")
def _held(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    return held(slot, t.width_of(node.type))


@rule("keys in use")
def _keys_in_use(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    def add(single: Slot, found: n.Local) -> n.Block:
        key = b.op("mod", single.index, n.Const(found.width))
        counted = b.op("ne", b.load(single.variable.var, single.index), b.ZERO)
        return b.when(counted, (gather(found, key),))

    return _gathered(slot, t.width_of(node.type), add)


# Lists. A position counts from 0, and spare slots are blank, so that equal lists are equal states.


def length_of(slot: Slot) -> n.Expr:
    assert slot.variable.length
    return b.load(slot.variable.length, slot.index)


def resized(slot: Slot, length: n.Expr) -> n.Stmt:
    assert slot.variable.length
    return b.store(slot.variable.length, length, slot.index)


def _address(slot: Slot, position: n.Expr) -> n.Expr:
    return b.op("add", b.op("mul", slot.index, n.Const(slot.variable.capacity)), position)


def item_at(slot: Slot, position: n.Expr) -> n.Expr:
    return b.load(slot.variable.var, _address(slot, position))


def stored_at(slot: Slot, position: n.Expr, value: n.Expr | None) -> n.Stmt:
    var = slot.variable.var
    return b.store(var, value or n.Const(var.initial, var.width), _address(slot, position))


@rule("length")
def _length(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    return length_of(slot)


@rule("item")
def _item(tr: Translator, node: Operation, slot: Slot, position: n.Expr) -> n.Expr:
    return item_at(slot, position)


@rule("write item", "move item")
def _write_item(
    tr: Translator, node: Effect, slot: Slot, position: n.Expr, value: n.Expr
) -> n.Block:
    return (stored_at(slot, position, value),)


@rule("fail", pure=True)
def _fail(tr: Translator, node: Effect, fault: n.Fault) -> n.Block:
    return (n.Fail(fault),)


@rule("push")
def push(tr: Translator, node: Effect, slot: Slot, value: n.Expr) -> n.Block:
    variable, steps = slot.variable, list[n.Stmt]()
    slot, value = slot.pinned(steps), b.keep(value, steps)
    message = f"`{variable.name}` is full: it holds at most {variable.capacity}."
    full = n.Fault("full-list", message, node.span)
    room = b.checked(length_of(slot), 0, variable.capacity - 1, full)
    longer = b.op("add", length_of(slot), b.ONE)
    return (*steps, stored_at(slot, room, value), resized(slot, longer))


@rule("pop", acts=True)
def _pop(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    variable, steps = slot.variable, list[n.Stmt]()
    slot = slot.pinned(steps)
    message = f"`{variable.name}` is empty, so nothing can come off it."
    length = b.checked(
        length_of(slot), 1, variable.capacity, n.Fault("bad-index", message, node.span)
    )
    last = b.keep(b.op("sub", length, b.ONE), steps)
    item = b.keep(item_at(slot, last), steps)
    return b.do((*steps, stored_at(slot, last, None), resized(slot, last)), item)


def filtered(slot: Slot, goes: Callable[[n.Expr], n.Expr]) -> n.Block:
    steps: list[n.Stmt] = []
    slot, item = slot.pinned(steps), n.Local("item", slot.variable.var.width)
    position, kept = n.Local("position"), n.Local("kept")
    stay = stored_at(slot, kept, item), n.Set(kept, b.op("add", kept, b.ONE))
    taken = n.Set(item, item_at(slot, position)), stored_at(slot, position, None)
    last = b.op("sub", length_of(slot), b.ONE)
    loop = n.Count(position, b.ZERO, last, (*taken, *b.when(goes(item), (), stay)))
    return (*steps, n.Set(kept, b.ZERO), loop, resized(slot, kept))


@rule("withdraw")
def _withdraw(tr: Translator, node: Effect, slot: Slot, sought: n.Expr) -> n.Block:
    steps, gone = list[n.Stmt](), n.Local("gone")
    sought = b.keep(sought, steps)

    def goes(item: n.Expr) -> n.Expr:
        same = b.op("eq", item, sought) if item.width == sought.width else b.op("has", sought, item)
        this = b.all_of([b.negate(gone), same])
        return b.cond(this, b.do((n.Set(gone, b.TRUE),), b.TRUE), b.FALSE)

    return (*steps, n.Set(gone, b.FALSE), *filtered(slot, goes))


@rule("clear")
def _clear(tr: Translator, node: Effect, slot: Slot) -> n.Block:
    return filtered(slot, lambda item: b.TRUE)
