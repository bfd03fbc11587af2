"""Built-ins that wait for an answer, from a player or from luck."""

from __future__ import annotations

from dataclasses import replace

from rulewright.compiler.check.language import bundles, definitions, menus, odds, pauses
from rulewright.compiler.check.language.builtin import FOR_THE_LIBRARY, Arguments, topic
from rulewright.compiler.check.language.context import Needs
from rulewright.compiler.check.language.conversions import convert, converted, loaded, mismatch
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import (
    Ask,
    Definition,
    For,
    Items,
    Keyed,
    Literal,
    Local,
    Numbers,
    Place,
    Range,
    Scalar,
    Value,
    members,
    number,
    truth,
    use,
)
from rulewright.diagnostics.errors import error

builtin = topic("Steps that pause")


def _count(a: Arguments) -> Value | None:
    return loaded(a.value("count")) if "count" in a.given else None


def _one_thing(pool: pauses.Pool, sure: bool) -> t.Type:
    """With nothing picked, there is `none` or 0."""
    things, kind = pool.things, pool.kind
    if isinstance(things, Range):
        assert isinstance(things.low.type, t.Int) and isinstance(things.high.type, t.Int)
        sure = sure and things.low.type.high <= things.high.type.low
    else:
        sure = sure and isinstance(things, Literal) and things.value != 0
    return kind if sure else t.or_blank(kind)


def _where(a: Arguments, kind: t.Type, shape: pauses.Pool, single: bool) -> tuple[Local, Scalar]:
    local, at = Local("selection", kind), a.at("where")
    selection = _selected(a, use(at, local), shape)
    if single:
        selection = _first(a, use(at, local), shape)
    cx = replace(a.cx, may_act=False, needs=Needs()).binding({"selection": selection})
    test = cx.value(a.given["where"], t.TRUTH)
    if isinstance(test, Definition):
        test = definitions.apply(cx, test, [selection], at)
    return local, converted(cx, test, t.TRUTH, at)


def _selected(a: Arguments, picked: Scalar, pool: pauses.Pool) -> Value:
    if isinstance(pool.kind, t.Int) and isinstance(picked.type, t.Many):
        return picked if t.bundled(picked.type) else Numbers(a.span, pool.kind, picked)
    return picked


def _first(a: Arguments, picked: Scalar, pool: pauses.Pool) -> Scalar:
    table = [t.blank(pool.kind), *pool.meaning]
    return a.op(_one_thing(pool, False), "lookup", table, a.op(t.INT, "first", picked), -1)


@builtin(
    'choose(things, prompt="", by=mover, optional=false, count=none, ordered=false, where=none, '
    "required=false, seen_by=none)"
)
def _choose(a: Arguments) -> Value:
    """Waits for a player to pick one of a set, list or range, and gives it. With `count`, a number
    or a range, it gives a collection. See [Steps that pause](pauses.md)."""
    cx, count, at = a.cx, _count(a), a.at("things")
    cx.pause(a.span)
    ordered = "ordered" in a.given and bool(a.constant("ordered", t.TRUTH))
    things, judged = a.value("things", a.expected if not count else None), "where" in a.given
    menus.refuse_piles(things, at)
    pool = pauses.pool_in(cx, things, at, bool(count) or ordered, bool(count) or ordered or judged)
    ask = menus.with_terms(a, pauses.asking(cx, a.span, "choose", pool))
    ask = replace(ask, source=pauses.source_of(things))
    if not (count or ordered or judged):
        return pauses.paused(cx, ask, _one_thing(pool, getattr(ask.optional, "value", 1) == 0))
    assert isinstance(pool.things, Scalar) and isinstance(pool.things.type, t.Many)
    kind = t.Many(pool.things.type.domain)
    if ordered and not (t.bundled(kind) or isinstance(pool.kind, t.One)):
        bundles.type_for(t.Int(1, kind.domain.size), at)  # too many numbers to be put in order
    ask = replace(_counted(a, ask, count, kind.domain.size if ordered else 1), ordered=ordered)
    if judged:
        ask = replace(ask, where=_where(a, kind, pool, not (count or ordered)))
    picked = pauses.paused(cx, ask, t.Series(kind.domain) if ordered else kind)
    return _selected(a, picked, pool) if count or ordered else _first(a, picked, pool)


def _counted(a: Arguments, ask: Ask, count: Value | None, usual: int) -> Ask:
    if isinstance(count, Range):
        if (
            isinstance(count.low, Literal)
            and isinstance(count.high, Literal)
            and count.low.value > count.high.value
        ):
            message = "This range is empty. Write the fewest first, as in `1..3`."
            raise error(a.at("count"), "wrong-value", message)
        return replace(ask, count=(count.low, count.high))
    exactly = converted(a.cx, count, t.INT, a.at("count")) if count else number(a.span, usual)
    return replace(ask, count=(exactly,))


@builtin("may(prompt, by=mover, when=true, seen_by=none)")
def _may(a: Arguments) -> Value:
    """Waits for a player to say `yes` or `no`, and gives that. Unless `when` holds, it gives no."""
    a.cx.pause(a.span)
    pool = pauses.listed(a.span, t.TRUTH, [1], ["yes"])
    if "when" in a.given:
        yes = pool.things
        assert isinstance(yes, Scalar) and isinstance(yes.type, t.Many)
        nothing = members(a.span, yes.type.domain, 0)
        pool = pool._replace(
            things=a.cx.choice(a.at("when"), yes.type, a.typed("when", t.TRUTH), yes, nothing)
        )
    ask = menus.with_terms(a, pauses.asking(a.cx, a.span, "may", pool))
    return pauses.paused(a.cx, replace(ask, optional=Literal(a.span, t.TRUTH, 1)), t.TRUTH)


@builtin("roll(things, count=none, seen_by=none)")
def _roll(a: Arguments) -> Value:
    """Waits for luck to pick one of a set, list, bundle or range, and gives it. A thing that is
    there twice is twice as likely. With `count` it does that so many times, and gives a bundle:
    `roll(1..6, count=5)`."""
    cx, count, at = a.cx, _count(a), a.at("things")
    cx.pause(a.span)
    things = a.value("things")
    if isinstance(things, Literal) and isinstance(things.type, t.Int):
        message = "A die is written as the range of its faces."
        raise error(at, "type", message, at.replaced(f"1..{things.value}"))
    if isinstance(things, Keyed):  # as in `{1: miss, 2: miss, 3: hit}`
        things = Items(at, tuple(each for each in things.values if each is not things.missing))
    pool = pauses.pool_in(cx, things, at, repeats=True, several=False)
    ask = menus.with_terms(a, pauses.asking(cx, a.span, "roll", pool))
    ask = replace(ask, luck=True, prompt=(), source=pauses.source_of(things))
    odds.note_roll(cx.symbols, a.given["things"], things, ask)
    face = pauses.paused(cx, ask, _one_thing(pool, True))
    if not count:
        return face
    key = pool.kind if isinstance(pool.kind, t.Int) else t.domain_of(pool.kind)
    total = bundles.Total(cx, key, at) if key else None
    if not (total and (one := convert(cx, face, total.type, at))):
        raise error(at, "type", "Only numbers, or things of one kind, can be rolled several times.")
    times = Range(a.span, number(a.span, 1), converted(cx, count, t.INT, a.at("count")))
    return cx.after(
        total.steps((For(a.span, Local("die", t.INT), times, total.add(one)),)), total.value
    )


@builtin("menu(prompt, by=mover, optional=false, required=false, seen_by=none)")
def _menu(a: Arguments) -> Value:
    """Heads a block of labelled alternatives, and waits for a player to pick one. If `by` is
    several players, it goes round them until one does. See [Menus](pauses.md#menus)."""
    message = 'A `menu` ends with `:`, and has its alternatives beneath it, as in `"rest": steps`.'
    raise error(a.span, "misplaced", message)


@builtin("together(players)")
def _together(a: Arguments) -> Value:
    """In `for player in together(players):`, each of them answers in secret, against one position.
    See [All at once](pauses.md#all-at-once)."""
    message = "`together` heads a block of steps, as in `for player in together(players):`."
    raise error(a.span, "misplaced", message)


@builtin("test_endings()")
def _test_endings(a: Arguments) -> Value:
    """Tests the endings now. If one holds, the game ends and the rest of the steps never run."""
    a.cx.pause(a.span)
    return a.action("test endings")


@builtin("take_turn(player=none)")
def _take_turn(a: Arguments) -> Value:
    """In the `flow`: gives a player a turn of ordinary moves, and goes on when that turn passes.
    With no player, it is whoever's turn comes next, or the one that `turn_to` has just named."""
    a.cx.pause(a.span)
    _need_flow(a, " To say who goes next, use `turn_to`.")
    if not any(head.in_force for head in a.cx.symbols.heads):
        message = "A turn is made of ordinary moves, and no rule has a `move`."
        raise error(a.span, "missing-key", message)
    if "player" not in a.given:
        return a.action("take turn")
    player = a.player("player")
    if getattr(player, "name", "") == "to move":
        message = (
            "Between the flow's turns nobody is `to_move`. To give a turn to whoever comes next, "
            "leave the player out."
        )
        raise error(a.at("player"), "misplaced", message, a.span.replaced("take_turn()"))
    return a.action("take turn", player)


@builtin("flow_ended")
def _flow_ended(a: Arguments) -> Value:
    """Whether the `flow` has run to its end."""
    _need_flow(a)
    return a.op(t.TRUTH, "flow ended")


def _need_flow(a: Arguments, advice: str = "") -> None:
    if "flow" not in a.cx.symbols.document.sections:
        raise error(
            a.span, "missing-section", f"This needs a `flow`, and the game has none.{advice}"
        )


@topic("", FOR_THE_LIBRARY)("is_secret(variable)")
def _is_secret(a: Arguments) -> Value:
    """Whether a variable or pile has a `seen_by`."""
    if not isinstance(place := a.value("variable"), Place):
        raise mismatch(place, "a variable or pile", a.at("variable"))
    return truth(a.span, place.variable in a.cx.symbols.secret)
