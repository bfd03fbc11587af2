"""What a player sees of piles that are hidden: cards turned over, and what some hold in all."""

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.fields import Field
from rulewright.compiler.model.rules import Model
from rulewright.core import build as b
from rulewright.core import nodes as n


def shown(model: Model) -> dict[Variable, Field]:
    """A set; or for an ordered pile a list from the top down to the last card shown, with none for
    each card between."""
    turned = next((each.var for each in model.variables if each.role == "shown"), None)
    secret = (pile for pile in model.variables if pile.role == "pile" and pile in model.secrets)
    return {pile: _shown(pile, turned) for pile in secret} if turned else {}


def _shown(pile: Variable, turned: n.Var) -> Field:
    viewer, player, cards = n.Local("viewer", turned.size), n.Local("p"), n.Local("c", turned.width)
    keys, index = _keys(pile)
    name, params = f"{pile.name}.shown", (viewer, *keys)
    start = (
        n.Set(cards, b.cond(b.some(viewer), b.full(cards.width), n.Const(0, cards.width))),
        n.Each(player, viewer, (n.Set(cards, b.op("and", cards, b.load(turned, player))),)),
    )
    if not pile.length:
        body = (*start, n.Return(b.op("and", cards, b.load(pile.var, index))))
        return Field(name, pile.type, n.Func(name, params, cards.width, body), pile.keys)
    size, place, found = b.load(pile.length, index), n.Local("place"), n.Local("found")
    card = _item(pile, index, b.op("sub", b.op("sub", size, b.ONE), place))
    item = n.Return(b.cond(b.op("has", cards, card), card, b.NONE))
    deeper = n.If(b.op("has", cards, card), (n.Set(found, b.op("add", place, b.ONE)),))
    search = n.If(b.some(cards), (n.Count(place, b.ZERO, b.op("sub", size, b.ONE), (deeper,)),))
    length = n.Func(name, params, 0, (*start, n.Set(found, b.ZERO), search, n.Return(found)))
    source = n.Func(name, (*params, place), 0, (*start, item))
    return Field(name, pile.type, source, pile.keys, length, pile.capacity)


def known(model: Model) -> Field | None:
    """Each player has a total of their own, so an onlooker has none."""
    if not (model.known_to and model.cards):
        return None
    viewer, cards = n.Local("viewer", model.players.size), n.Local("cards", model.cards.size)
    steps, index, place = list[n.Stmt](), n.Local("index"), n.Local("place")
    for pile, knowers in model.known_to.items():
        each = b.bit(_item(pile, index, place), cards.width) if pile.length else None
        add: n.Stmt = n.Set(cards, b.op("or", cards, each or b.load(pile.var, index)))
        if pile.length:
            add = n.Count(place, b.ZERO, b.op("sub", b.load(pile.length, index), b.ONE), (add,))
        columns = zip(*Field("", pile.type, pile.var, pile.keys).key_values, strict=True)
        players = b.call(knowers, *(b.lookup(column, index) for column in columns))
        knows = n.If(b.some(b.op("and", viewer, players)), (add,))
        steps.append(n.Count(index, b.ZERO, n.Const(pile.count - 1), (knows,)))
    alone = n.If(b.op("eq", b.op("count", viewer), b.ONE), tuple(steps))
    body = (n.Set(cards, n.Const(0, cards.width)), alone, n.Return(cards))
    return Field("cards.known", t.Many(model.cards), n.Func("known", (viewer,), cards.width, body))


def _keys(pile: Variable) -> tuple[tuple[n.Local, ...], n.Expr]:
    """A local for each key, and the entry that they lead to."""
    keys = tuple(n.Local("key") for _ in pile.keys)
    index: n.Expr = b.ZERO
    for key, local in zip(pile.keys, keys, strict=True):
        offset = b.op("sub", local, n.Const(t.lowest(key)))
        index = b.op("add", b.op("mul", index, n.Const(key.size)), offset)
    return keys, index


def _item(pile: Variable, index: n.Expr, place: n.Expr) -> n.Expr:
    return b.load(pile.var, b.op("add", b.op("mul", index, n.Const(pile.capacity)), place))
