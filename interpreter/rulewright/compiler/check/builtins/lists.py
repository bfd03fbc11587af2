"""Built-ins for lists and bundles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rulewright.compiler.check.language import access, amounts, bundles, places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.clauses import known
from rulewright.compiler.check.language.comprehensions import added_up, through
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    expect,
    loaded,
    mismatch,
    natural,
    single,
)
from rulewright.compiler.check.language.copies import first_copy
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.check.language.names import of_items
from rulewright.compiler.check.language.operators import equal
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Definition,
    For,
    Items,
    Jump,
    Keyed,
    Literal,
    Local,
    Operation,
    Place,
    Range,
    Scalar,
    Set,
    Step,
    Value,
    effect,
    members,
    number,
    truth,
    use,
    when,
)
from rulewright.core.operations import members_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error

builtin = topic("Lists and bundles")
_WORTH = t.Int(0, 1_000_000_000)


def _list(a: Arguments, steps: list[Step]) -> Place:
    return places.pinned(a.cx, a.changed_list(), steps)


def _less(a: Arguments, value: Scalar, less: Scalar | int) -> Scalar:
    return a.op(t.INT, "sub", value, number(a.span, less) if isinstance(less, int) else less)


def _swapped(a: Arguments, place: Place, one: Scalar, other: Scalar) -> Block:
    steps: list[Step] = []
    items = [a.cx.keep(places.item_at(place, at), steps) for at in (other, one)]
    pairs = zip((one, other), items, strict=True)
    return *steps, *(effect(a.span, "move item", place, *pair) for pair in pairs)


def _asked(a: Arguments, name: str, thing: Scalar) -> Scalar:
    """What the definition or variable that an input names gives for one thing."""
    cx, at, measure = replace(a.cx, may_act=False), a.at(name), a.value(name)
    keyed = isinstance(measure, Keyed) or (isinstance(measure, Place) and measure.keys)
    if not (keyed or isinstance(measure, Definition)):
        raise mismatch(measure, "the name of a definition that has one input", at)
    call = ast.Call(at, ast.Name(at, name), ((None, ast.Name(at, "thing")),))
    with cx.symbols.unwritten(at):
        return single(cx, cx.binding({name: measure, "thing": thing}).value(call), at)


@builtin("pop(list, position=none)")
def _pop(a: Arguments) -> Value:
    """Takes the last item off a list, or the one at a position, and gives it. An empty list is a
    fault, and so is a position at which it has nothing."""
    steps: list[Step] = []
    place = _list(a, steps)
    last = a.op(place.variable.type, "pop", place)
    if "position" not in a.given:
        return a.cx.after(steps, last)
    position = access.list_position(a.cx, place, a.number("position"), steps, a.at("position"))
    at, rest = use(a.span, each := Local("at", t.INT)), _less(a, places.length_of(place), 2)
    rising = _swapped(a, place, at, _less(a, at, -1))
    return a.cx.after((*steps, For(a.span, each, Range(a.span, position, rest), rising)), last)


@builtin("reverse(list)")
def _reverse(a: Arguments) -> Value:
    """Turns a list round, so that its last item comes first."""
    steps, each = list[Step](), Local("at", t.INT)
    place, at = _list(a, steps), use(a.span, each)
    last = a.cx.keep(_less(a, places.length_of(place), 1), steps)
    middle = a.op(t.INT, "arithmetic", "div", set(), last, number(a.span, 2))
    swap = _swapped(a, place, at, _less(a, last, at))
    return Action(
        a.span, (*steps, For(a.span, each, Range(a.span, number(a.span, 0), middle), swap))
    )


@builtin("sort(list, by=none, descending=false)")
def _sort(a: Arguments) -> Value:
    """Puts a list in order, lowest first: of its items, or of what a definition or variable gives
    for each, as in `sort(order, by=score)`. Items that tie stay in the order that they had."""
    # Insertion sort. It only swaps, so a measure that reads the list finds every item there.
    cx, span, steps = a.cx, a.span, list[Step]()
    place, sorted_, moved = _list(a, steps), Local("sorted", t.INT), Local("moved", t.INT)
    down = a.typed("descending", t.TRUTH) if "descending" in a.given else truth(span, False)
    down, at = cx.keep(down, steps), _less(a, use(span, sorted_), use(span, moved))
    inner, measures = list[Step](), list[Scalar]()
    for position in (at, _less(a, at, -1)):
        found = cx.keep(places.item_at(place, position), inner)
        found = _asked(a, "by", found) if "by" in a.given else found
        if not isinstance(found.type, t.Int | t.Truth | t.One):
            raise mismatch(found, "a number to sort by", a.at("by" if "by" in a.given else "list"))
        measures.append(cx.keep(first_copy(cx, found), inner))
    orders = (cx.test(span, "le", *each) for each in (measures[::-1], measures))
    inner += when(cx.choice(span, t.TRUTH, down, *orders), (Jump(span, "break"),))
    inner += _swapped(a, place, at, _less(a, at, -1))
    sink = For(span, moved, Range(span, number(span, 1), use(span, sorted_)), tuple(inner))
    rest = Range(span, number(span, 1), _less(a, places.length_of(place), 1))
    return Action(span, (*steps, For(span, sorted_, rest, (sink,))))


@builtin("bundle(things)")
def _bundle(a: Arguments) -> Value:
    """The bundle of what a list or set holds, with its repeats: `bundle(throws)[6]` is how many
    sixes a list has, and `bundle(card.suit for card in hand[mover])` counts the suits."""
    keys: list[t.Key] = []

    def survey(cx: Context, value: Value, span: Span) -> Block:
        keys.extend(amounts.own_keys(value))
        return ()

    node = a.given["things"]
    if isinstance(node, ast.Generator):
        through(a.cx, node, survey)
    else:
        survey(a.cx, value := a.value("things"), a.span)
    if not (key := bundles.common_key(keys) if keys else t.bundled(a.expected)):
        raise error(node.span, "type", "A bundle is made of numbers, or of things of one kind.")
    if isinstance(node, ast.Generator):
        return added_up(a.cx, node, key)
    return converted(a.cx, value, bundles.type_for(key, node.span), node.span)


def _pools(a: Arguments, node: ast.Expr, kind: t.Many) -> Iterator[int]:
    cx, at = a.cx, node.span
    if isinstance(node, ast.Items):
        for item in node.items:
            yield from _pools(a, item, kind)
    elif isinstance(node, ast.Attribute) and (sets := _by_column(cx, node, kind)):
        yield from sets
    elif kind.domain.of:
        everything = members(at, kind.domain)
        yield known(cx, amounts.those(cx, everything, cx.value(node, of_items(kind)), at), at)
    else:
        yield known(cx, expect(cx, node, kind), at)


def _by_column(cx: Context, node: ast.Attribute, kind: t.Many) -> list[int]:
    """`cards.suit` stands for one set for each suit."""
    rows, name, subject = kind.domain.of or kind.domain, node.name, cx.value(node.subject)
    if not (isinstance(rows, t.Domain) and name.name in rows.columns):
        return []
    if not (isinstance(subject, Scalar) and subject.type == t.Many(rows)):
        return []
    column, sets = rows.columns[name.name], defaultdict[int, int](int)
    cx.symbols.mention(name.span, Symbol(name.name, "column", column.span))
    for row in members_of(known(cx, subject, node.subject.span)):
        entry = column.values[row]
        for each in members_of(entry) if isinstance(column.type, t.Many) else [entry]:
            sets[each] |= t.bundle_masks(kind.domain.size)[row] if kind.domain.of else 1 << row
    return list(sets.values())


def _split(a: Arguments, name: str) -> Value:
    cx, span, at = a.cx, a.span, a.at("things")
    given = a.value("things")
    things = natural(cx, given, at)
    if things and isinstance(things.type, t.One | t.Series) and not things.type.domain.of:
        things = convert(cx, things, t.Many(things.type.domain), at)
    if not (things and isinstance(things.type, t.Many)):
        raise mismatch(given, "a set or a bundle", at)
    kind, steps = t.Many(things.type.domain), list[Step]()
    things = cx.keep(things, steps)
    group, item = Local("group", kind), Local("item", t.One(kind.domain, True))
    passes = converted(cx, _asked(a, "test", use(span, group)), t.TRUTH, a.at("test"))
    worth: Scalar = number(span, 1)
    if "worth" in a.given:
        at, thing = a.at("worth"), bundles.element(cx, use(span, item))
        worth = converted(cx, _asked(a, "worth", thing), t.INT, at)
        worth = places.bounded(cx, worth, _WORTH, "out-of-range", "What a thing is worth", at)
        measure = a.value("worth")  # the search cannot see the locals around it
        if isinstance(measure, Place | Keyed) and not cx.symbols.folder.is_closed(measure):
            raise error(at, "type", "Name a whole variable here, or a definition.")
    sizes = t.Int(1, kind.domain.size)
    if "sizes" in a.given:
        run, at = a.value("sizes"), a.at("sizes")
        ends = (
            (run.low, run.high) if isinstance(run, Range) else (converted(cx, run, t.INT, at),) * 2
        )
        sizes = t.Int(*(known(cx, end, at) for end in ends))
        if not 1 <= sizes.low <= sizes.high:
            raise error(at, "wrong-value", "A group has at least one thing, as in `sizes=3..5`.")
    pools = [(1 << kind.domain.size) - 1]
    if "within" in a.given:
        pools = list(dict.fromkeys(_pools(a, a.given["within"], kind)))
    # The search gives these two locals their values.
    steps += (Set(span, each, Literal(span, each.type, 0)) for each in (group, item))
    found = Operation(span, kind, name, (things, group, passes, item, worth, sizes, pools))
    return cx.after(steps, found)


@builtin("left_over(things, test, worth=none, sizes=none, within=none)")
def _left_over(a: Arguments) -> Value:
    """What is left of a set or bundle after its best split into groups that pass `test`: the split
    that leaves the least `worth`, and then the fewest things. Both are names of definitions. To
    make it quick, give the `sizes` of a group, and the columns or sets that it lies `within`:
    `left_over(hand, is_meld, worth=points, sizes=3..5, within=[cards.suit, cards.rank])`."""
    return _split(a, "left over")


@builtin("best_group(things, test, worth=none, sizes=none, within=none)")
def _best_group(a: Arguments) -> Value:
    """One group of the split that `left_over` finds, or nothing if no group passes. Take it away
    and ask again for the next."""
    return _split(a, "best group")


@builtin("position(item, list)")
def _position(a: Arguments) -> Value:
    """Where an item first stands in a list or an ordered pile, counting from 1; or 0. A card that
    was chosen means that very copy."""
    cx, at, steps = a.cx, a.at("list"), list[Step]()
    things, sought = a.value("list"), loaded(a.value("item"))
    in_order = isinstance(things, Items) or isinstance(getattr(things, "type", None), t.Series)
    if not (in_order or (isinstance(things, Place) and things.is_list)):
        raise mismatch(things, "a list or an ordered pile", at)
    sought = cx.keep(single(cx, sought, a.at("item")), steps)
    place, found = Local("place", t.INT, True), Local("found", t.Int(0, limits.MEMBERS), True)
    steps += Set(at, place, number(at, 0)), Set(at, found, number(at, 0))

    def tested(inner: Context, each: Value) -> Block:
        if isinstance(sought.type, t.One) and not sought.type.alike:
            same = inner.test(at, "eq", sought, converted(inner, each, sought.type, at))
        else:
            same = equal(inner, (sought, a.at("item")), (each, at), a.span)
        onward = Set(at, place, inner.op(at, t.INT, "add", use(at, place), number(at, 1)))
        return onward, *when(same, (Set(at, found, use(at, place)), Jump(at, "break")))

    return cx.after((*steps, *iterate(cx, things, at, tested, jumps=True)), use(at, found))


@builtin("one_of_each(cards)")
def _one_of_each(a: Arguments) -> Value:
    """One copy of each different card in a pile or set. Its `count` is how many kinds there are."""
    deck = a.cx.symbols.need_cards(a.span)
    return a.op(t.Many(deck), "one copy of each", a.typed("cards", t.Many(deck)))
