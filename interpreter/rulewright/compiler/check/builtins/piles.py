"""Built-ins that deal, stack, shuffle and show cards."""

from __future__ import annotations

import re

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.conversions import convert, mismatch, single_set, type_of
from rulewright.compiler.check.language.piles import Handling
from rulewright.compiler.check.language.pitfalls import note_every_card, note_lost_order
from rulewright.compiler.check.language.triggers import moving
from rulewright.compiler.check.language.wording import parts_of, saying
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    For,
    Items,
    Jump,
    Literal,
    Local,
    Phrase,
    Place,
    Range,
    Scalar,
    Step,
    Value,
    effect,
    is_pile,
    number,
    use,
    when,
)
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import quoted

builtin = topic("Piles")


def _handling(a: Arguments) -> Handling:
    a.cx.symbols.need_cards(a.span)
    a.cx.act(a.span)
    return Handling(a.cx, a.span)


def _pile(a: Arguments, name: str, steps: list[Step], keys: int | None = 0) -> Place:
    """`keys` is the most that may be left open."""
    pile = a.value(name)
    if not is_pile(pile):
        raise mismatch(pile, "a pile", a.at(name))
    if keys is not None and len(pile.keys) > keys:
        raise mismatch(pile, "one pile", a.at(name))
    return places.pinned(a.cx, pile, steps)


def _source(a: Arguments, steps: list[Step]) -> Place | None:
    return _pile(a, "from", steps, None) if "from" in a.given else None


def _repeated(a: Arguments, times: Scalar, body: Block) -> Step:
    return For(a.span, Local("time", t.INT), Range(a.span, number(a.span, 1), times), body)


def _refuse_rows(a: Arguments) -> None:
    name = quoted(a.at("from"))[1:-1]
    source = None if name in a.cx.locals else a.cx.symbols.declared.get(name)
    if isinstance(source, Literal) and t.domain_of(source.type) not in (None, a.cx.symbols.cards):
        message = (
            f"Only cards are dealt. For luck to pick one of `{name}`, write `roll({name})`; or, if "
            f"a variable `taken` holds those that have gone, `roll({name} - taken)`."
        )
        raise error(a.at("from"), "type", message)


@builtin("deal(number, from, to, refill=none, seen_by=none, bottom=false)")
def _deal(a: Arguments) -> Value:
    """Luck moves so many cards off the top of a pile, or off its `bottom`, or as many as there are.
    This gives the set of them, but `deal(1, ...)` gives the card, or `none`. If the pile runs out,
    `refill` is shuffled into it. A card is seen by whoever sees either pile, unless `seen_by` says
    otherwise. `to=hand` deals so many to each player."""
    a.cx.pause(a.span)
    _refuse_rows(a)
    do, cx, steps = _handling(a), a.cx, list[Step]()
    times = cx.keep(a.number("number"), steps)
    source, target = _pile(a, "from", steps, 1), _pile(a, "to", steps, 1)
    refill = _pile(a, "refill", steps, 1) if "refill" in a.given else None
    for name, pile in (("from", source), ("refill", refill)):
        if pile and pile.keys and pile.keys != target.keys:
            raise mismatch(pile, "one pile", a.at(name))
    audience = cx.keep(a.players("seen_by"), steps) if "seen_by" in a.given else None
    bottom = "bottom" in a.given and bool(a.constant("bottom", t.TRUTH))
    dealt, set_dealt = do.variable(do.nothing, steps)
    to = a.given["to"]
    do.draws = isinstance(to, ast.Index) and getattr(to.index, "name", "") == "mover"

    def one(source: Place, target: Place, refill: Place | None, otherwise: Block) -> Block:
        refilling, dealing, card = do.deal_one(source, target, refill, audience, bottom)
        dealing += (set_dealt(do.op("or", dealt, card)),)
        return (*refilling, *when(do.some(source), dealing, otherwise))

    def at(key: Scalar, otherwise: Block = ()) -> Block:
        piles = do.at_key(source, key), do.at_key(target, key), refill and do.at_key(refill, key)
        return one(*piles, otherwise)

    stop = (Jump(a.span, "break"),)
    if not target.keys:
        steps.append(_repeated(a, times, one(source, target, refill, stop)))
    elif source.keys:
        steps += places.each_key(
            target.keys[0], a.span, lambda key: (_repeated(a, times, at(key, stop)),)
        )
    else:
        left = cx.test(a.span, "any", *(do.some(pile) for pile in (source, refill) if pile))
        one_each = places.each_key(target.keys[0], a.span, at)
        steps.append(_repeated(a, times, when(left, one_each, stop)))
    if isinstance(written := a.given["number"], ast.Number) and written.value == 1:
        dealt = dealt if target.keys else a.op(t.One(do.deck), "first", dealt)
    return cx.after(steps, dealt)


@builtin("peek(number, at, by=mover)")
def _peek(a: Arguments) -> Value:
    """Luck settles which cards lie on top of a pile, and they are turned over for a player, or for
    several. They stay where they are. It gives them as a list, with the top one first."""
    a.cx.pause(a.span)
    do, cx, steps, inner = _handling(a), a.cx, list[Step](), list[Step]()
    times, pile = cx.keep(a.number("number"), steps), _pile(a, "at", steps)
    by = a.players("by") if "by" in a.given else single_set(cx, a.player("by"), a.span)
    by = cx.keep(by, steps)
    kind = t.Series(do.deck)
    rest, set_rest = do.variable(do.set(pile), steps)
    found, set_found = do.variable(Literal(a.span, kind, 0), steps)
    card = do.luck("peek", do.top(pile, rest), by, inner)
    inner.append(set_rest(do.op("minus", rest, do.set(card))))
    if not pile.is_list:
        layer = Place(a.span, do.layers(pile), (card,))
        inner.append(effect(a.span, "write", layer, a.op(t.INT, "count", rest)))
    inner.append(do.turn_over(do.set(card), by))
    inner.append(set_found(a.op(kind, "series with", kind, found, card)))
    steps.append(_repeated(a, times, when(do.some(rest), tuple(inner), (Jump(a.span, "break"),))))
    return cx.after(steps, found)


def _stacked(a: Arguments, on_top: bool) -> Value:
    do, steps, at = _handling(a), list[Step](), a.at("cards")
    pile, source = _pile(a, "pile", steps), _source(a, steps)
    things = a.value("cards", do.kind)

    def meant(thing: Value) -> Scalar:
        cards = do.meant(thing, at, pile, source)
        if source or not (isinstance(thing, Scalar) and t.is_name(thing.type)):
            return cards
        return a.cx.choice(at, do.kind, do.some(cards), cards, do.meant(thing, at, None, pile))

    if isinstance(things, Items):
        for item in things.items:
            if not _is_single(item):
                raise mismatch(item, "one card", getattr(item, "span", at))
    elif not (_is_series(things) or (isinstance(things, Place) and things.is_list)):
        things = a.cx.keep(things, steps) if isinstance(things, Scalar) else things
        steps += do.put_layer(meant(things), pile, on_top, _is_single(things))
        return Action(a.span, tuple(steps))
    elif isinstance(things, Scalar):
        things = a.cx.keep(things, steps)
    steps += do.lift(things, at, meant)
    return Action(a.span, (*steps, *do.put_lifted(pile, on_top, top_first=not is_pile(things))))


def _is_series(value: Value) -> bool:
    return isinstance(type_of(value), t.Series)


def _is_single(value: Value) -> bool:
    kind = type_of(value)
    return isinstance(kind, t.One | t.Nothing | t.Words | t.Int) or t.is_name(kind)


@builtin("put_on_top(cards, pile, from=none)")
def _put_on_top(a: Arguments) -> Value:
    """Moves cards to the top of a pile. A set is shuffled first, a list goes with its first card
    uppermost, and an ordered pile keeps its order. `from` is as for `put`."""
    return _stacked(a, on_top=True)


@builtin("put_beneath(cards, pile, from=none)")
def _put_beneath(a: Arguments) -> Value:
    """As `put_on_top`, but the cards go to the bottom of the pile."""
    return _stacked(a, on_top=False)


def _put_each(a: Arguments, do: Handling, what: Value, pile: Place, source: Place | None) -> Block:
    """`put(pot, bag)`, where each player has both."""
    if source or not (is_pile(what) and len(pile.keys) == 1 and what.keys == pile.keys):
        advice = ""
        if pile.keys == (a.cx.symbols.players,):
            theirs = f"{quoted(a.at('where'))[1:-1]}[player]"
            advice = f" To do it for everyone, write `for player in players: put(..., {theirs})`."
        raise mismatch(pile, "one pile", a.at("where"), advice)
    steps: list[Step] = []
    whole = places.pinned(a.cx, what, steps)

    def own(key: Scalar) -> Block:
        return do.put(do.set(do.at_key(whole, key)), do.at_key(pile, key))

    return *steps, *places.each_key(pile.keys[0], a.span, own)


def put_cards(a: Arguments, pile: Place) -> Action:
    """`put`, where it is given a pile."""
    do, steps, at = _handling(a), list[Step](), a.at("what")
    pile, source = places.pinned(a.cx, pile, steps), _source(a, steps)
    what = a.value("what", do.kind)
    if pile.keys:
        return Action(a.span, (*steps, *_put_each(a, do, what, pile, source)))
    if not (source or isinstance(what, Literal)):
        note_every_card(a.cx, what, at, f"For one, write `first(PILE & {quoted(at)[1:-1]})`.")
    if _is_series(what) and pile.is_list:
        what = a.cx.keep(what, steps) if isinstance(what, Scalar) else what
        steps += do.lift(what, at, lambda card: do.meant(card, at, pile, source))
        return Action(a.span, (*steps, *do.put_lifted(pile, on_top=True, top_first=False)))
    parts = [what]
    if isinstance(what, Items) and do.deck.has_copies:
        parts = list(what.items)
    elif isinstance(what, Items) and pile.is_list and do.deck.loose:
        parts = [a.cx.keep(do.set(each), steps) for each in what.items]
    elif isinstance(what, Items) and pile.is_list:
        note_lost_order(a.cx, what, at)
    for each in parts:
        steps += do.put(do.meant(each, at, pile, source), pile)
    return Action(a.span, tuple(steps))


@builtin("shuffle(pile)")
def _shuffle(a: Arguments) -> Value:
    """Shuffles a pile, so that nobody knows where any of its cards lies. For an `ordered` pile
    that takes a chance move for each card, which is seen by whoever sees the pile."""
    do, steps = _handling(a), list[Step]()
    pile = _pile(a, "pile", steps, None)
    return Action(a.span, (*steps, *places.each_within(a.cx, pile, do.shuffle)))


@builtin("swap(pile, other)")
def _swap(a: Arguments) -> Value:
    """Exchanges the cards of two piles, which keep their order."""
    do, steps = _handling(a), list[Step]()
    one, other = _pile(a, "pile", steps), _pile(a, "other", steps)
    if one.is_list != other.is_list:
        ordered, plain = ("pile", "other") if one.is_list else ("other", "pile")
        message = (
            f"{quoted(a.at(ordered))} is `ordered` and {quoted(a.at(plain))} is not, so they "
            "cannot be swapped. Make both `ordered`, or neither."
        )
        raise error(a.span, "type", message)
    cards = a.cx.keep(do.op("or", do.set(one), do.set(other)), steps)
    if one.variable is not other.variable:  # either may bring its layers with it
        do.stock.layered |= {one.variable, other.variable}
    step = effect(a.span, "swap piles", one, other, do.stock)
    return Action(a.span, (*steps, *moving(a.cx, cards, (step,))))


@builtin("pass_round(piles, seats=1, among=players)")
def _pass_round(a: Arguments) -> Value:
    """Each player's pile goes to the player so many places further round the table, counting only
    those who are `among` some players. Negative goes the other way. The piles keep their order."""
    do, cx, steps, players = _handling(a), a.cx, list[Step](), a.cx.symbols.players
    piles = _pile(a, "piles", steps, None)
    if piles.keys != (players,):
        message = "Only piles that are `per: player` can be passed round. Name them with no index."
        raise error(a.at("piles"), "type", message)
    seats, among = cx.keep(a.number("seats", 1), steps), cx.keep(a.players("among"), steps)
    cards, set_cards = do.variable(do.nothing, steps)
    each = Local("player", t.One(players, True))
    first, pile = a.op(each.type, "first", among), do.at_key(piles, use(a.span, each))
    steps.append(For(a.span, each, among, (set_cards(do.op("or", cards, do.set(pile))),)))
    # To swap the first player's pile with each in turn moves them all on by one place.
    swap = effect(a.span, "swap piles", do.at_key(piles, first), pile, do.stock)
    count = a.op(t.INT, "max", a.op(t.INT, "count", among), number(a.span, 1))
    passing = _repeated(a, a.op(t.INT, "mod", seats, count), (For(a.span, each, among, (swap,)),))
    moved = cx.keep(cards, steps)
    return Action(a.span, (*steps, *moving(cx, moved, (passing,))))


@builtin("reveal(things, to=players, from=none)")
def _reveal(a: Arguments) -> Value:
    """Turns cards over for some players, and tells them so. A card stays so until it moves, its
    pile is shuffled or the next move begins. A name turns over one copy, if `from` says which pile
    it is in. Anything else, such as a secret number, is only told."""
    cx, steps, at, deck = a.cx, list[Step](), a.at("things"), a.cx.symbols.cards
    cx.act(a.span)
    things, to = a.value("things", t.Many(deck) if deck else None), cx.keep(a.players("to"), steps)
    source, shower = _source(a, steps), cx.mover(a.span)
    things = places.pinned(cx, things, steps) if isinstance(things, Place) else things
    things = cx.keep(things, steps) if isinstance(things, Scalar) else things

    def told(*parts: str | Scalar) -> Block:
        return (saying(cx, Phrase(at, parts), at, to, aside=True)[1],)

    if not (deck and _are_cards(a, things, source)):
        if source:
            raise mismatch(things, "a card", at)
        given = things.given if isinstance(things, Place) else ()
        owners = (key for key in given if t.domain_of(key.type) is cx.symbols.players)
        items = things.items if isinstance(things, Items) and things.items else (things,)
        parts = [part for item in items for part in (", ", *parts_of(cx, item, at))]
        if len(items) == 1 and type_of(things) == t.TRUTH:
            parts.insert(1, f"the answer to “{_as_question(at)}”: ")
        said = told(next(owners, shower), " shows ", *parts[1:], ".")
        if isinstance(things, Place) and things.keys == (cx.symbols.players,):
            name = things.variable.name.replace("_", " ")
            said = told(f"Everyone shows their {name}. ", *parts[1:], ".")
        return Action(a.span, (*steps, *said))
    do, players = Handling(cx, a.span), cx.symbols.players
    rest, set_rest = do.variable(do.nothing, steps)
    if source and isinstance(things, Items):
        steps += do.lift(things, at, lambda each: do.meant(each, at, None, source))
        steps += set_rest(do.set(do.lifted())), effect(at, "clear", do.lifted())
    else:
        steps.append(set_rest(do.meant(things, at, None, source) if source else do.set(things)))
    steps.append(do.turn_over(rest, to))
    owned = [Place(at, pile) for pile in do.stock.piles if pile.keys[:1] == (players,)]

    def shows(player: Scalar) -> Block:
        inner: list[Step] = []
        theirs = do.op("union", *(do.set(do.at_key(pile, player)) for pile in owned))
        cards = cx.keep(do.op("and", rest, theirs), inner)
        said = (*told(player, " shows ", cards, "."), set_rest(do.op("minus", rest, cards)))
        return (*inner, *when(do.some(cards), said))

    steps += places.each_key(players, at, shows) if owned else ()
    return Action(a.span, (*steps, *when(do.some(rest), told("Turned over: ", rest, "."))))


def _as_question(test: Span) -> str:
    """A variable or definition goes by its name, and any other test as it was written."""
    named = re.fullmatch(
        r"(?!(?:any|all)\b)(\w+)(\[[^][]*\]|\([^()]*\))?", written := quoted(test).strip("`")
    )
    return named[1].replace("_", " ") if named else written


def _are_cards(a: Arguments, things: Value, source: Place | None) -> bool:
    """Whether they are particular cards, which lie somewhere. A variable may only name a card, as
    a guess does, and to turn that card over would tell where it is."""
    if isinstance(things, Items):
        return all(_are_cards(a, item, source) for item in things.items)
    if not source and isinstance(things, Place):
        return is_pile(things)
    kind, deck = type_of(things), a.cx.symbols.cards
    assert deck
    if not source and t.is_name(kind):
        return False
    if isinstance(kind, t.One | t.Many | t.Series) and kind.domain is not deck:
        return bool(source and convert(a.cx, things, t.Many(deck), a.span))
    return bool(convert(a.cx, things, t.Many(deck), a.span))
