"""Reading and writing variables, lists and piles."""

from __future__ import annotations

from collections.abc import Callable
from math import prod

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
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


def _each_within(slot: Slot, body: Callable[[Slot], n.Block]) -> n.Block:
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
    body = _each_within(slot, lambda single: part(single, found))
    return b.do((n.Set(found, n.Const(0, width)), *body), found)


def held(slot: Slot, width: int) -> n.Expr:
    """The set of all that a list or variable holds."""

    def add(single: Slot, found: n.Local) -> n.Block:
        def adding(value: n.Expr) -> n.Block:
            return (n.Set(found, b.op("or", found, value if value.width else b.bit(value, width))),)

        if not single.variable.length:
            return adding(b.load(single.variable.var, single.index))
        position, steps = n.Local("position"), list[n.Stmt]()
        single = single.pinned(steps)
        last = b.op("sub", _length_of(single), b.ONE)
        return (*steps, n.Count(position, b.ZERO, last, adding(_item_at(single, position))))

    if not slot.variable.length and slot.depth == len(slot.variable.keys):
        return b.load(slot.variable.var, slot.index)
    return _gathered(slot, width, add)


@rule("held")
def _held(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    return held(slot, t.width_of(node.type))


@rule("keys in use")
def _keys_in_use(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    def add(single: Slot, found: n.Local) -> n.Block:
        key = b.bit(b.op("mod", single.index, n.Const(found.width)), found.width)
        counted = b.op("ne", b.load(single.variable.var, single.index), b.ZERO)
        return b.when(counted, (n.Set(found, b.op("or", found, key)),))

    return _gathered(slot, t.width_of(node.type), add)


# Lists. A position counts from 0, and spare slots are blank, so that equal lists are equal states.


def _length_of(slot: Slot) -> n.Expr:
    assert slot.variable.length
    return b.load(slot.variable.length, slot.index)


def _resized(slot: Slot, length: n.Expr) -> n.Stmt:
    assert slot.variable.length
    return b.store(slot.variable.length, length, slot.index)


def _address(slot: Slot, position: n.Expr) -> n.Expr:
    return b.op("add", b.op("mul", slot.index, n.Const(slot.variable.capacity)), position)


def _item_at(slot: Slot, position: n.Expr) -> n.Expr:
    return b.load(slot.variable.var, _address(slot, position))


def _stored_at(slot: Slot, position: n.Expr, value: n.Expr | None) -> n.Stmt:
    var = slot.variable.var
    return b.store(var, value or n.Const(var.initial, var.width), _address(slot, position))


@rule("length")
def _length(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    return _length_of(slot)


@rule("item")
def _item(tr: Translator, node: Operation, slot: Slot, position: n.Expr) -> n.Expr:
    return _item_at(slot, position)


@rule("write item")
def _write_item(
    tr: Translator, node: Effect, slot: Slot, position: n.Expr, value: n.Expr
) -> n.Block:
    return (_stored_at(slot, position, value),)


@rule("fail", pure=True)
def _fail(tr: Translator, node: Effect, fault: n.Fault) -> n.Block:
    return (n.Fail(fault),)


@rule("push")
def _push(tr: Translator, node: Effect, slot: Slot, value: n.Expr) -> n.Block:
    variable, steps = slot.variable, list[n.Stmt]()
    slot, value = slot.pinned(steps), b.keep(value, steps)
    message = f"`{variable.name}` is full: it holds at most {variable.capacity}."
    full = n.Fault("full-list", message, node.span)
    room = b.checked(_length_of(slot), 0, variable.capacity - 1, full)
    longer = b.op("add", _length_of(slot), b.ONE)
    return (*steps, _stored_at(slot, room, value), _resized(slot, longer))


@rule("pop", acts=True)
def _pop(tr: Translator, node: Operation, slot: Slot) -> n.Expr:
    variable, steps = slot.variable, list[n.Stmt]()
    slot = slot.pinned(steps)
    message = f"`{variable.name}` is empty, so nothing can come off it."
    length = b.checked(
        _length_of(slot), 1, variable.capacity, n.Fault("bad-index", message, node.span)
    )
    last = b.keep(b.op("sub", length, b.ONE), steps)
    item = b.keep(_item_at(slot, last), steps)
    return b.do((*steps, _stored_at(slot, last, None), _resized(slot, last)), item)


def _filtered(slot: Slot, goes: Callable[[n.Expr], n.Expr]) -> n.Block:
    steps: list[n.Stmt] = []
    slot, item = slot.pinned(steps), n.Local("item", slot.variable.var.width)
    position, kept = n.Local("position"), n.Local("kept")
    stay = _stored_at(slot, kept, item), n.Set(kept, b.op("add", kept, b.ONE))
    taken = n.Set(item, _item_at(slot, position)), _stored_at(slot, position, None)
    last = b.op("sub", _length_of(slot), b.ONE)
    loop = n.Count(position, b.ZERO, last, (*taken, *b.when(goes(item), (), stay)))
    return (*steps, n.Set(kept, b.ZERO), loop, _resized(slot, kept))


@rule("withdraw")
def _withdraw(tr: Translator, node: Effect, slot: Slot, sought: n.Expr) -> n.Block:
    steps, gone = list[n.Stmt](), n.Local("gone")
    sought = b.keep(sought, steps)

    def goes(item: n.Expr) -> n.Expr:
        same = b.op("eq", item, sought) if item.width == sought.width else b.op("has", sought, item)
        this = b.all_of([b.negate(gone), same])
        return b.cond(this, b.do((n.Set(gone, b.TRUE),), b.TRUE), b.FALSE)

    return (*steps, n.Set(gone, b.FALSE), *_filtered(slot, goes))


@rule("clear")
def _clear(tr: Translator, node: Effect, slot: Slot) -> n.Block:
    return _filtered(slot, lambda item: b.TRUE)


# Piles


@rule("put cards")
def _put_cards(
    tr: Translator, node: Effect, pile: Slot, cards: n.Expr, piles: list[Variable]
) -> n.Block:
    steps, var, card = list[n.Stmt](), pile.variable.var, n.Local("card")
    cards = b.keep(cards, steps)
    steps.append(n.Eval(b.call(tr.shared("take", lambda: _taking(piles, cards.width)), cards)))
    if pile.variable.length:
        return (*steps, n.Each(card, cards, _push(tr, node, pile, card)))
    return (*steps, b.store(var, b.op("or", b.load(var, pile.index), cards), pile.index))


def _taking(piles: list[Variable], width: int) -> n.Func:
    """The function that takes a set of cards out of whichever piles hold them."""
    cards = n.Local("cards", width)

    def take(pile: Slot) -> n.Block:
        if pile.variable.length:
            return _filtered(pile, lambda card: b.op("has", cards, card))
        return (b.store(pile.variable.var, b.op("minus", held(pile, width), cards), pile.index),)

    body = tuple(step for pile in piles for step in _each_within(Slot(pile), take))
    return n.Func("withdraw", (cards,), body=body)


@rule("one copy")
def _one_copy(
    tr: Translator, node: Operation, copies: n.Expr, target: Slot, piles: list[Variable]
) -> n.Expr:
    """From the first pile that has one, other than the target; or else from no pile."""
    steps, found = list[n.Stmt](), n.Local("found", copies.width)
    spare = b.keep(b.op("minus", copies, held(target, copies.width)), steps)
    steps.append(n.Set(found, spare))
    for pile in reversed(piles):
        there = b.keep(b.op("and", held(Slot(pile), copies.width), spare), steps)
        steps += b.when(b.some(there), (n.Set(found, there),))
    return b.do(tuple(steps), b.bit(b.op("first", found), copies.width))
