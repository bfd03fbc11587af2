"""Built-ins that put pieces on cells, cards in piles and items in lists."""

from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.table import Arguments, topic
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.access import piece_of
from rulewright.compiler.check.language.context import quoted
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    copies_of,
    loaded,
    mismatch,
    note_copies,
)
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.check.values import Action, Items, Place, Scalar, Value, members
from rulewright.compiler.check.world import Placed, World
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span, error

builtin = topic("Pieces, cards and lists")


def _placed(a: Arguments) -> Placed:
    return a.cx.world.need_placed(a.span)


@builtin("occupied")
def _occupied(a: Arguments) -> Value:
    """Every site on which a piece stands. Heaps and tokens do not count."""
    return Scalar(a.cx.world.region_type(a.span), _placed(a).occupied())


@builtin("empty")
def _empty(a: Arguments) -> Value:
    """Every site that is not `occupied`."""
    placed = _placed(a)
    return Scalar(
        a.cx.world.region_type(a.span), b.op("minus", b.full(placed.width), placed.occupied())
    )


@builtin("owned(player)")
def _owned(a: Arguments) -> Value:
    """Where the pieces of a player, or of a set of players, stand."""
    world, placed = a.cx.world, _placed(a)
    region, who = world.region_type(a.span), loaded(a.value("player", t.One(world.players)))
    if isinstance(who, Scalar) and isinstance(who.type, t.One):
        return Scalar(region, b.load(placed.by_owner, a.real("player", world.players)))
    steps: list[n.Stmt] = []
    code = converted(a.cx, who, t.Many(world.players), a.at("player")).code
    if isinstance(code, n.Lookup) and all(bits.bit_count() == 1 for bits in code.table):
        return Scalar(region, b.load(placed.by_owner, b.op("first", code)))
    code, each = b.keep(code, steps), map(n.Const, range(world.players.size))
    nothing = n.Const(0, placed.width)
    parts = [b.cond(b.op("has", code, p), b.load(placed.by_owner, p), nothing) for p in each]
    return Scalar(region, b.do(tuple(steps), b.union(parts, placed.width)))


@builtin("piece(player, kind)")
def _piece(a: Arguments) -> Value:
    """A player's piece of a kind that is chosen in play. For a fixed kind, write `mover.queen`.
    For a kind that nobody owns, the player may be `nobody`."""
    placed = _placed(a)
    if not placed.neutral:
        return piece_of(placed, a.real("player", a.cx.world.players), a.real("kind", placed.kinds))
    owner = a.typed("player", t.One(a.cx.world.players))
    return _piece_for(placed, owner, a.real("kind", placed.kinds), a.at("player"))


def _piece_for(placed: Placed, owner: Scalar, kind: n.Expr, at: Span) -> Scalar:
    """Only a kind that players own needs a real owner."""
    assert isinstance(owner.type, t.One)
    if owner.type.sure:
        return piece_of(placed, owner.code, kind)
    steps: list[n.Stmt] = []
    owner, kind = Scalar(owner.type, b.keep(owner.code, steps)), b.keep(kind, steps)
    neutral = b.op("has", n.Const(placed.neutral, placed.kinds.size), kind)
    piece = piece_of(placed, b.cond(neutral, b.ZERO, places.sure(owner, at)), kind)
    return Scalar(piece.type, b.do(tuple(steps), piece.code))


def _piece_to_put(a: Arguments, placed: Placed) -> n.Expr:
    """A kind that nobody owns is a piece by itself, even where it is chosen in play."""
    value, at = loaded(a.value("what", t.One(placed.pieces))), a.at("what")
    chosen = isinstance(value, Scalar) and not isinstance(value.code, n.Const)
    if chosen and placed.neutral and (kind := convert(a.cx, value, t.One(placed.kinds), at)):
        message = f"{quoted(at)} is a kind that players own. Say whose, with `piece(player, kind)`."
        first = placed.pieces.size - placed.kinds.size
        table = [first + k if placed.neutral >> k & 1 else -1 for k in range(placed.kinds.size)]
        piece = b.lookup(table, places.sure(kind, at))
        return b.checked(piece, 0, placed.pieces.size - 1, n.Fault("none-used", message, at))
    return places.sure(converted(a.cx, value, t.One(placed.pieces), at), at)


def cleared(placed: Placed, region: n.Expr) -> list[n.Stmt]:
    slots = [(var, n.Const(index)) for var in placed.vars for index in range(var.size)]
    return [b.store(var, b.op("minus", b.load(var, i), region), i) for var, i in slots]


def placing(placed: Placed, piece: n.Expr, region: n.Expr) -> n.Block:
    steps: list[n.Stmt] = []
    if not isinstance(piece, n.Lookup):
        piece = b.keep(piece, steps)
    columns = placed.pieces.columns
    owner, kind = (b.lookup(columns[name].values, piece) for name in ("owner", "kind"))
    sure = min(getattr(owner, "table", [getattr(owner, "value", 0)])) >= 0
    owner, kind, region = (b.keep(code, steps) for code in (owner, kind, region))
    steps += cleared(placed, region)
    add = b.store(placed.by_owner, b.op("or", b.load(placed.by_owner, owner), region), owner)
    steps += b.when(b.TRUE if sure else b.op("le", b.ZERO, owner), (add,))
    if placed.by_kind:
        steps.append(b.store(placed.by_kind, b.op("or", placed.of_kind(kind), region), kind))
    return tuple(steps)


def _withdrawal(world: World) -> n.Func:
    """The function that takes a set of cards out of whichever piles hold them."""
    assert world.cards
    func = world.memo.get(_withdrawal)
    if not isinstance(func, n.Func):
        cards = n.Local("cards", world.cards.size)

        def withdraw(pile: Place) -> n.Block:
            if pile.is_list:
                return places.filtered(pile, lambda card: b.op("has", cards, card))
            return (
                b.store(
                    pile.variable.var, b.op("minus", places.read(pile).code, cards), pile.index
                ),
            )

        piles = [Place(variable, b.ZERO) for variable in world.variables if variable.role == "pile"]
        body = tuple(step for pile in piles for step in places.each_within(pile, withdraw))
        func = world.memo[_withdrawal] = n.Func("withdraw", (cards,), body=body)
    return func


@builtin("cards")
def _cards(a: Arguments) -> Value:
    """Every card of the deck."""
    if a.cx.world.cards is None:
        raise error(
            a.span, "missing-section", "This needs a `cards` section, and the game has none."
        )
    return members(a.cx.world.cards)


@builtin("put(what, where)")
def _put(a: Arguments) -> Value:
    """Puts a piece on a cell, or on each cell of a region, in place of what stood there. Or moves
    a card, a set of cards or a whole pile to a pile. A card's name moves one copy."""
    a.cx.act(a.span)
    world, steps = a.cx.world, list[n.Stmt]()
    pile = a.value("where", t.Many(world.board.cells) if world.board else None)
    if not (world.cards and isinstance(pile, Place) and pile.variable.role == "pile"):
        if world.cards and not world.placed:
            raise mismatch(pile, "a pile", a.at("where"))
        return Action(placing(_placed(a), _piece_to_put(a, _placed(a)), a.region("where")))
    if pile.keys:
        raise mismatch(pile, "one pile", a.at("where"))
    pile, kind = places.pinned(pile, steps), t.Many(world.cards)
    what = a.value("what", kind)
    apart = isinstance(what, Items) and world.cards.has_copies
    for each in what.items if isinstance(what, Items) and apart else [what]:
        cards = converted(a.cx, each, kind, a.at("what")).code
        note_copies(a.cx, each, a.at("what"))
        if copies_of(each) and getattr(loaded(each), "type", None) == kind:
            cards = _one_copy(a, cards, pile, kind)
        cards = b.keep(cards, steps)
        steps.append(n.Eval(b.call(_withdrawal(world), cards)))
        if pile.is_list:
            card = n.Local("card")
            steps.append(n.Each(card, cards, places.pushed(pile, card, a.span)))
        else:
            joined = b.op("or", places.read(pile).code, cards)
            steps.append(b.store(pile.variable.var, joined, pile.index))
    return Action(tuple(steps))


def _one_copy(a: Arguments, copies: n.Expr, target: Place, kind: t.Many) -> n.Expr:
    """From the first pile that has one, other than the target; or else from no pile."""
    steps, found = list[n.Stmt](), n.Local("found", kind.domain.size)
    spare = b.keep(b.op("minus", copies, converted(a.cx, target, kind, a.span).code), steps)
    steps.append(n.Set(found, spare))
    for pile in reversed([each for each in a.cx.world.variables if each.role == "pile"]):
        held = converted(a.cx, Place(pile, b.ZERO), kind, a.span).code
        held = b.keep(b.op("and", held, spare), steps)
        steps += b.when(b.some(held), (n.Set(found, held),))
    return b.do(tuple(steps), b.bit(b.op("first", found), kind.domain.size))


@builtin("remove(region)")
def _remove(a: Arguments) -> Value:
    """Takes the pieces off a cell or region."""
    a.cx.act(a.span)
    steps: list[n.Stmt] = []
    region = b.keep(a.region("region"), steps)
    return Action((*steps, *cleared(_placed(a), region)))


def _list(a: Arguments) -> Place:
    a.cx.act(a.span)
    value = a.value("list")
    if not (isinstance(value, Place) and value.is_list and value.variable.role != "pile"):
        raise mismatch(value, "a list declared under `state`", a.at("list"))
    return value


@builtin("push(item, list)")
def _push(a: Arguments) -> Value:
    """Adds an item, or each of several, to the end of a list. A full list is a fault."""
    place = _list(a)
    kind, at = place.variable.type, a.at("item")

    def push(_: object, item: Value) -> n.Block:
        code = places.storable(place, converted(a.cx, item, kind, at), at)
        return places.pushed(place, code, a.span)

    item = loaded(a.value("item", kind))
    several = not isinstance(item, Scalar) or (isinstance(item.type, t.Many) and item.type != kind)
    return Action(iterate(a.cx, item, at, push) if several else push(a.cx, item))


@builtin("pop(list)")
def _pop(a: Arguments) -> Value:
    """Takes the last item off a list, and gives it. An empty list is a fault."""
    steps: list[n.Stmt] = []
    place = places.pinned(_list(a), steps)
    variable = place.variable
    assert variable.length
    fault = n.Fault("bad-index", f"`{variable.name}` is empty, so nothing can come off it.", a.span)
    last = b.op("sub", b.checked(places.length_of(place), 1, variable.capacity, fault), b.ONE)
    last = b.keep(last, steps)
    item = b.keep(places.item_at(place, last).code, steps)
    steps.append(
        b.store(
            variable.var, n.Const(variable.var.initial, item.width), places.item_slot(place, last)
        )
    )
    return Scalar(variable.type, b.do((*steps, b.store(variable.length, last, place.index)), item))


@builtin("withdraw(item, list)")
def _withdraw(a: Arguments) -> Value:
    """Takes one item of this value out of a list, if it holds any."""
    place, steps, gone = _list(a), list[n.Stmt](), n.Local("gone")
    sought = b.keep(a.typed("item", place.variable.type).code, steps)

    def goes(item: n.Expr) -> n.Expr:
        this = b.all_of([b.negate(gone), b.op("eq", item, sought)])
        return b.cond(this, b.do((n.Set(gone, b.TRUE),), b.TRUE), b.FALSE)

    return Action((*steps, n.Set(gone, b.FALSE), *places.filtered(place, goes)))


@builtin("clear(list)")
def _clear(a: Arguments) -> Value:
    """Empties a list."""
    return Action(places.filtered(_list(a), lambda item: b.TRUE))
