"""Moving cards between piles, the layers of piles, and cards that are turned over.

A layer is known by the number of cards beneath it. Those numbers depend on nothing but the layers
themselves, so equal piles are equal states. Every pile here has had its keys worked out already.
"""

from __future__ import annotations

from collections.abc import Callable

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.strategies import TAKING
from rulewright.compiler.translate import shapes, storage, tiles
from rulewright.compiler.translate.storage import held, item_at, length_of, resized, stored_at
from rulewright.compiler.translate.translator import Slot, Translator, rule
from rulewright.compiler.typed.nodes import Effect, Operation
from rulewright.compiler.typed.piles import Stock
from rulewright.core import build as b
from rulewright.core import nodes as n


def _deck(pile: Slot) -> t.Domain:
    assert isinstance(pile.variable.type, t.One | t.Many)
    return pile.variable.type.domain


def _cards(pile: Slot) -> n.Expr:
    return held(pile, _deck(pile).size)


def _less(number: n.Expr) -> n.Expr:
    return b.op("sub", number, b.ONE)


def _layer(stock: Stock, card: n.Expr) -> n.Expr:
    return b.load(stock.layers.var, card) if stock.layers else b.ZERO


def _layered(stock: Stock, pile: Slot, cards: n.Expr, layer: Callable[[n.Expr], n.Expr]) -> n.Block:
    if not (stock.layers and pile.variable in stock.layered):
        return ()
    card = n.Local("card")
    return (n.Each(card, cards, (b.store(stock.layers.var, layer(card), card),)),)


def _turned(stock: Stock, how: str, cards: n.Expr, players: n.Expr | None = None) -> n.Block:
    """Adds cards to those shown, with `or`, or takes them away, with `minus`."""
    if not stock.shown:
        return ()
    steps, var, player = list[n.Stmt](), stock.shown.var, n.Local("player")
    change = b.store(var, b.op(how, b.load(var, player), b.keep(cards, steps)), player)
    return (*steps, n.Each(player, players or b.full(var.size), (change,)))


# Taking cards out


def _take(tr: Translator, stock: Stock, cards: n.Expr) -> n.Stmt:
    return n.Eval(b.call(tr.shared("take", lambda: _taking(tr, stock, cards.width)), cards))


@rule("take cards")
def _take_cards(tr: Translator, node: Effect, cards: n.Expr, stock: Stock) -> n.Block:
    return (_take(tr, stock, cards),)


def _taking(tr: Translator, stock: Stock, width: int) -> n.Func:
    """The function that takes a set of cards out of whichever piles hold them."""
    cards = n.Local("cards", width)

    def take(pile: Slot) -> n.Block:
        if pile.variable.length:
            return storage.filtered(pile, lambda card: b.op("has", cards, card))
        going, rest = b.op("and", _cards(pile), cards), b.op("minus", _cards(pile), cards)
        tidy = (
            *_twins_turned_down(stock, pile, going, rest),
            *_closed_up(stock, pile, going, rest),
        )
        tidy += _layered(stock, pile, going, lambda _: b.ZERO)
        tidied = b.when(b.some(going), tidy) if tidy else ()
        return (*tidied, b.store(pile.variable.var, rest, pile.index))

    body = [step for pile in stock.piles for step in storage.each_within(Slot(pile), take)]
    body += _turned(stock, "minus", cards)
    body += shapes.taken_up(tr.declarations.shapes, cards) if tr.declarations.shapes else ()
    return n.Func(TAKING, (cards,), body=(*body, *tiles.lifted(tr, cards)))


def _closed_up(stock: Stock, pile: Slot, going: n.Expr, rest: n.Expr) -> n.Block:
    gone = n.Local("gone")

    def lower(card: n.Expr) -> n.Expr:
        count, layer = n.Local("count"), _layer(stock, card)
        under = n.Set(count, b.op("sub", count, b.op("lt", _layer(stock, gone), layer)))
        counting = b.when(b.op("lt", b.ZERO, layer), (n.Each(gone, going, (under,)),))
        return b.do((n.Set(count, layer), *counting), count)

    return _layered(stock, pile, rest, lower)


def _twins_turned_down(stock: Stock, pile: Slot, going: n.Expr, rest: n.Expr) -> n.Block:
    """Of the copies in one layer, a shown one goes first. Or which copy went would show."""
    if not (stock.shown and _deck(pile).has_copies):
        return ()
    var, player, card, twin = stock.shown.var, n.Local("player"), n.Local("card"), n.Local("twin")
    shown = b.load(var, player)
    twins = b.overlap([b.lookup(_deck(pile).twins, card, 0, var.width), rest, shown])
    down = b.store(var, b.op("minus", shown, b.bit(twin, var.width)), player), n.Break()
    one = n.Each(twin, twins, b.when(b.op("eq", _layer(stock, twin), _layer(stock, card)), down))
    each = n.Each(card, b.op("minus", going, shown), (one,))
    return (n.Count(player, b.ZERO, n.Const(var.size - 1), b.when(b.some(shown), (each,))),)


# Putting them down


@rule("put cards")
def _put_cards(tr: Translator, node: Effect, pile: Slot, cards: n.Expr, stock: Stock) -> n.Block:
    steps, var, card = list[n.Stmt](), pile.variable.var, n.Local("card")
    cards = b.keep(cards, steps)
    steps.append(_take(tr, stock, cards))
    if pile.variable.length:
        return (*steps, n.Each(card, cards, storage.push(tr, node, pile, card)))
    mixed = _layered(stock, pile, _cards(pile), lambda _: b.ZERO)
    if pile.variable in stock.face_down:
        mixed += _turned(stock, "minus", _cards(pile))
    steps += b.when(b.some(cards), mixed) if mixed else ()
    return (*steps, b.store(var, b.op("or", b.load(var, pile.index), cards), pile.index))


@rule("shuffle")
def _shuffle(tr: Translator, node: Effect, pile: Slot, stock: Stock) -> n.Block:
    flat = _layered(stock, pile, _cards(pile), lambda _: b.ZERO)
    return (*flat, *_turned(stock, "minus", _cards(pile)))


def _room(stock: Stock, pile: Slot, cards: n.Expr, on_top: bool, steps: list[n.Stmt]) -> n.Expr:
    """Makes room for some cards, and gives how many will lie beneath them."""
    count, ordered = b.keep(b.op("count", cards), steps), pile.variable.length
    size = b.keep(length_of(pile) if ordered else b.op("count", _cards(pile)), steps)
    if not ordered:
        if not on_top:
            steps += _layered(
                stock, pile, _cards(pile), lambda c: b.op("add", _layer(stock, c), count)
            )
        steps.append(b.store(pile.variable.var, b.op("or", _cards(pile), cards), pile.index))
        return size if on_top else b.ZERO
    if not on_top:
        depth = n.Local("depth")
        place = b.op("sub", size, depth)
        raised = stored_at(pile, b.op("add", place, count), item_at(pile, place))
        steps.append(n.Count(depth, b.ONE, size, (raised,)))
    steps.append(resized(pile, b.op("add", size, count)))
    return size if on_top else b.ZERO


@rule("put layer")
def _put_layer(
    tr: Translator, node: Effect, pile: Slot, cards: n.Expr, stock: Stock, on_top: bool
) -> n.Block:
    """An ordered pile is given one card at most."""
    steps, card = [_take(tr, stock, cards)], n.Local("card")
    beneath = _room(stock, pile, cards, on_top, steps)
    if pile.variable.length:
        return (*steps, n.Each(card, cards, (stored_at(pile, beneath, card),)))
    return (*steps, *_layered(stock, pile, cards, lambda _: beneath))


@rule("put lifted")
def _put_lifted(
    tr: Translator, node: Effect, pile: Slot, stock: Stock, on_top: bool, top_first: bool
) -> n.Block:
    assert stock.lifted
    steps, lifted, place = list[n.Stmt](), Slot(stock.lifted), n.Local("place")
    cards, last = b.keep(_cards(lifted), steps), b.keep(_less(length_of(lifted)), steps)
    steps.append(_take(tr, stock, cards))
    height = b.op("add", _room(stock, pile, cards, on_top, steps), place)
    card = item_at(lifted, b.op("sub", last, place) if top_first else place)
    if pile.variable.length:
        laid = stored_at(pile, height, card)
    else:
        assert stock.layers
        laid = b.store(stock.layers.var, height, card)
    emptied = storage.filtered(lifted, lambda _: b.TRUE)
    return (*steps, n.Count(place, b.ZERO, last, (laid,)), *emptied)


@rule("swap piles")
def _swap(tr: Translator, node: Effect, one: Slot, other: Slot, stock: Stock) -> n.Block:
    steps = list(_turned(stock, "minus", b.op("xor", _cards(one), _cards(other))))
    if not one.variable.length:
        kept = b.keep(_cards(one), steps)
        first = b.store(one.variable.var, _cards(other), one.index)
        return (*steps, first, b.store(other.variable.var, kept, other.index))
    size, place, card = b.keep(length_of(one), steps), n.Local("place"), n.Local("card")
    both = (
        n.Set(card, item_at(one, place)),
        stored_at(one, place, item_at(other, place)),
        stored_at(other, place, card),
    )
    steps.append(n.Count(place, b.ZERO, _less(b.op("max", size, length_of(other))), both))
    return (*steps, resized(one, length_of(other)), resized(other, size))


@rule("turn over")
def _turn_over(
    tr: Translator, node: Effect, cards: n.Expr, players: n.Expr, stock: Stock
) -> n.Block:
    return _turned(stock, "or", cards, players)


# Finding cards


@rule("top layer")
def _top_layer(tr: Translator, node: Operation, pile: Slot, among: n.Expr, stock: Stock) -> n.Expr:
    """Of some cards, those that lie highest in a pile."""
    steps, found, card = list[n.Stmt](), n.Local("found", among.width), n.Local("card")
    if not (pile.variable.length or (stock.layers and pile.variable in stock.layered)):
        return b.op("and", _cards(pile), among)
    among, one = b.keep(among, steps), b.bit(card, found.width)
    steps.append(n.Set(found, n.Const(0, found.width)))
    if pile.variable.length:
        depth = n.Local("depth")
        taken = n.Set(card, item_at(pile, b.op("sub", length_of(pile), depth)))
        test = n.If(b.op("has", among, card), (n.Set(found, one), n.Break()))
        return b.do((*steps, n.Count(depth, b.ONE, length_of(pile), (taken, test))), found)
    best, layer = n.Local("best"), _layer(stock, card)
    there = b.keep(b.op("and", _cards(pile), among), steps)
    level = n.If(b.op("eq", best, layer), (n.Set(found, b.op("or", found, one)),))
    steps += n.Set(best, b.ZERO), n.Each(card, there, (n.Set(best, b.op("max", best, layer)),))
    steps.append(n.If(best, (n.Each(card, there, (level,)),), (n.Set(found, there),)))
    return b.do(tuple(steps), found)


@rule("bottom layer")
def _bottom_layer(tr: Translator, node: Operation, pile: Slot, stock: Stock) -> n.Expr:
    """Of a pile that is not empty."""
    found, card = n.Local("found", _deck(pile).size), n.Local("card")
    if pile.variable.length:
        return b.bit(item_at(pile, b.ZERO), found.width)
    higher = n.Set(found, b.op("minus", found, b.bit(card, found.width)))
    each = n.Each(card, _cards(pile), b.when(b.op("lt", b.ZERO, _layer(stock, card)), (higher,)))
    return b.do((n.Set(found, _cards(pile)), each), found)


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


@rule("from the first pile")
def from_first_pile(tr: Translator, node: Operation, cards: n.Expr, *piles: Slot) -> n.Expr:
    """Some cards, less each that has a copy among them in an earlier pile."""
    kept, rest, card = n.Local("kept", cards.width), n.Local("rest", cards.width), n.Local("card")
    steps: list[n.Stmt] = [n.Set(kept, n.Const(0, kept.width)), n.Set(rest, cards)]

    def take(pile: Slot) -> n.Block:
        here = n.Local("here", kept.width)
        twins = b.lookup(_deck(pile).twins, card, 0, kept.width)
        return (
            n.Set(here, b.op("and", rest, _cards(pile))),
            n.Set(kept, b.op("or", kept, here)),
            n.Each(card, here, (n.Set(rest, b.op("minus", rest, twins)),)),
        )

    steps += (step for pile in piles for step in storage.each_within(pile, take))
    return b.do(tuple(steps), b.op("or", kept, rest))


@rule("seen by")
def _seen_by(tr: Translator, node: Operation, variable: Variable, *keys: n.Expr) -> n.Expr:
    return b.call(tr.audience(variable), *keys)
