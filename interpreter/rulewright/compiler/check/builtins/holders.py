"""Built-ins that put pieces on cells, cards in piles and items in lists."""

from __future__ import annotations

from rulewright.compiler.check.builtins import units
from rulewright.compiler.check.builtins.piles import put_cards
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import convert, converted, loaded, mismatch
from rulewright.compiler.check.language.copies import COPIES_APART, copies_of
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Placed, Stacks
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Literal,
    Scalar,
    Step,
    Value,
    effect,
    is_pile,
    member,
    members,
)
from rulewright.core.nodes import Fault
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import quoted

builtin = topic("Pieces, cards and lists")


def _placed(a: Arguments) -> Placed:
    return a.cx.symbols.need_placed(a.span)


def stacked(a: Arguments) -> tuple[Placed, Stacks]:
    placed = a.cx.symbols.placed
    if not (placed and placed.stacks):
        message = "This needs a piece that has `stacks: true`, and the game has none."
        raise error(a.span, "missing-section", message)
    return placed, placed.stacks


def at_level(a: Arguments, name: str, cell: str, *more: Scalar) -> Value:
    where = a.cell(cell)
    return a.action(name, stacked(a)[0], where, a.number("level"), *more)


def _with_units(a: Arguments, name: str, *who: Scalar) -> Scalar:
    """What `occupied` or `owned` gives for the pieces that stand one to a cell, and for units."""
    cx, region, steps = a.cx, a.cx.symbols.region_type(a.span), list[Step]()
    if not (own := cx.symbols.units):
        return a.op(region, name, _placed(a), *who)
    who = tuple(cx.keep(each, steps) for each in who)
    which = converted(
        cx, who[0] if who else members(a.span, own.domain), t.Many(own.domain), a.span
    )
    found = converted(cx, which, region, a.span)
    if cx.symbols.placed:
        found = a.op(region, "or", found, a.op(region, name, cx.symbols.placed, *who))
    return cx.after(steps, found)


@builtin("occupied")
def _occupied(a: Arguments) -> Value:
    """Every site on which a piece or a unit stands. Heaps and tokens do not count."""
    return _with_units(a, "occupied")


@builtin("empty")
def _empty(a: Arguments) -> Value:
    """Every site that is not `occupied`."""
    taken, region = _with_units(a, "occupied"), a.cx.symbols.region_type(a.span)
    return a.op(region, "minus", members(a.span, region.domain), taken)


@builtin("owned(player)")
def _owned(a: Arguments) -> Value:
    """Where the pieces and units of a player, or of a set of players, stand."""
    players, at = a.cx.symbols.players, a.at("player")
    if not a.cx.symbols.units:
        _placed(a)
    who = loaded(a.value("player", t.One(players)))
    if isinstance(who, Scalar) and isinstance(who.type, t.One):
        who = places.sure(a.cx, converted(a.cx, who, t.One(players), at), at)
    else:
        who = converted(a.cx, who, t.Many(players), at)
    return _with_units(a, "owned", who)


@builtin("piece(player, kind)")
def _piece(a: Arguments) -> Value:
    """A player's piece of a kind that is chosen in play. For a fixed kind, write `mover.queen`.
    For a kind that nobody owns, the player may be `nobody`."""
    cx, placed, steps = a.cx, _placed(a), list[Step]()
    player, kind = a.typed("player", t.One(cx.symbols.players)), a.real("kind", placed.kinds)
    owner = places.sure(cx, player, a.at("player"))
    if placed.neutral and owner is not player:
        kind = cx.keep(kind, steps)
        neutral = cx.test(a.span, "has", members(a.span, placed.kinds, placed.neutral), kind)
        owner = cx.choice(a.span, owner.type, neutral, member(a.span, cx.symbols.players, 0), owner)
    return cx.after(steps, a.op(t.One(placed.pieces, True), "piece", placed, owner, kind))


def piece_to_put(a: Arguments, placed: Placed) -> Scalar:
    """A kind that nobody owns is a piece by itself, even where it is chosen in play."""
    cx, piece, at = a.cx, t.One(placed.pieces), a.at("what")
    value = loaded(a.value("what", piece))
    chosen = isinstance(value, Scalar) and not isinstance(value, Literal)
    if chosen and placed.neutral and (kind := convert(cx, value, t.One(placed.kinds), at)):
        message = f"{quoted(at)} is a kind that players own. Say whose, with `piece(player, kind)`."
        first = placed.pieces.size - placed.kinds.size
        table = [first + k if placed.neutral >> k & 1 else -1 for k in range(placed.kinds.size)]
        found = a.op(piece, "lookup", table, places.sure(cx, kind, at))
        real = t.Int(0, placed.pieces.size - 1)
        return a.op(piece, "checked", found, real, Fault("none-used", message, at))
    found = places.sure(cx, converted(cx, value, piece, at), at)
    if isinstance(found, Literal):
        owner, which = divmod(found.value, placed.kinds.size)
        if owner == cx.symbols.players.size and not placed.neutral >> which & 1:
            mended = at.replaced(f"mover.{placed.kinds.members[which]}")
            message = f"{quoted(at)} is a kind that players own. Say whose."
            if placed.stock:
                raise error(at, "type", message, mended)
            cx.symbols.notes.warn(at, "no-owner", f"{message} This one is nobody's.", mended)
    return found


@builtin("cards")
def _cards(a: Arguments) -> Value:
    """Every card of the deck."""
    return members(a.span, a.cx.symbols.need_cards(a.span))


@builtin("put(what, where, from=none)")
def _put(a: Arguments) -> Value:
    """Puts a piece on a cell, or on each cell of a region, in place of what stood there. Or moves
    a card, a set of cards or a whole pile to a pile. A card's name moves one copy. With `from`,
    only cards in that pile move. `put(hand, discards)` moves each player's own, if both are
    `per: player`. Or moves a unit, or a set of them, to a cell."""
    a.cx.act(a.span)
    if moved := units.put(a):
        return moved
    symbols = a.cx.symbols
    pile = a.value("where", t.Many(symbols.board.cells) if symbols.board else None)
    if not (symbols.cards and is_pile(pile)):
        if symbols.cards and not symbols.placed:
            raise mismatch(pile, "a pile", a.at("where"))
        if "from" in a.given:
            raise error(a.at("from"), "arguments", "`from` goes only with cards and piles.")
        name = "put counted piece" if (placed := _placed(a)).stock else "put piece"
        return a.action(name, placed, piece_to_put(a, placed), a.region("where"))
    return put_cards(a, pile)


@builtin("remove(region, level=none)")
def _remove(a: Arguments) -> Value:
    """Takes the pieces off a cell or region; of a stack, the top one, or the one at a `level`
    counted from the bottom. Those that have `copies` go back to the reserve, and so do units."""
    a.cx.act(a.span)
    if "level" in a.given:
        return at_level(a, "remove at", "region")
    if taken := units.take_off(a, "region", destroys=False):
        return taken
    _refuse_tiles(a)
    region = a.region("region")
    return a.action("remove counted" if _placed(a).stock else "remove", _placed(a), region)


def _refuse_tiles(a: Arguments) -> None:
    symbols, at = a.cx.symbols, a.at("region")
    if symbols.tiling or symbols.shapes:
        is_tile = at.text.endswith(".tile")
        if is_tile or not symbols.placed:
            tile = at.text if is_tile else "cell.tile"
            message = (
                "`remove` takes pieces off the board. To take a tile up, put it in a pile, as in "
                f"`put({tile}, {next(iter(symbols.piles), 'box')})`."
            )
            raise error(a.span, "type", message)


@builtin("push(item, list)")
def _push(a: Arguments) -> Value:
    """Adds an item, or each of several, to the end of a list. A full list is a fault."""
    place = a.changed_list()
    kind, at = place.variable.type, a.at("item")

    def push(cx: Context, item: Value) -> Block:
        value = places.storable(cx, place, converted(cx, item, kind, at), at)
        return (effect(a.span, "push", place, value),)

    item = loaded(a.value("item", kind))
    several = not isinstance(item, Scalar) or (
        isinstance(item.type, t.Many | t.Series) and item.type != kind
    )
    if several and isinstance(item, Scalar) and t.is_card(item.type):
        several = False
        a.cx.symbols.notes.correct(at, COPIES_APART)
    return Action(a.span, iterate(a.cx, item, at, push) if several else push(a.cx, item))


@builtin("withdraw(item, list)")
def _withdraw(a: Arguments) -> Value:
    """Takes one item of this value out of a list, if it holds any."""
    place = a.changed_list()
    item = a.typed("item", place.variable.type)
    if isinstance(item.type, t.One) and (copies := copies_of(a.cx, item)):
        a.cx.symbols.notes.correct(a.span, COPIES_APART)
        return a.action("withdraw", place, copies)
    return a.action("withdraw", place, item)


@builtin("clear(list)")
def _clear(a: Arguments) -> Value:
    """Empties a list."""
    return a.action("clear", a.changed_list())
