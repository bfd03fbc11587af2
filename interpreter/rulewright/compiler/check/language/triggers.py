"""Sets off the rules that stand round a definition, or follow a card's entering or leaving a pile.

Nothing is looked up in play. A definition that has triggers becomes a routine which holds each of
them in file order, and one more routine holds all the rules that watch piles.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.compiler.check.language import bundles, likening, routines
from rulewright.compiler.check.language.context import Binding, Context, Needs
from rulewright.compiler.check.language.conversions import convert, loaded
from rulewright.compiler.check.language.standing import (
    Body,
    Question,
    Standing,
    cards_in,
    from_the_mover,
    seats,
)
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.source.tree import Text, Tree
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Definition,
    For,
    Literal,
    Local,
    Numbers,
    Perform,
    Return,
    Scalar,
    Set,
    Step,
    Value,
    effect,
    truth,
    use,
    when,
)
from rulewright.compiler.typed.piles import WATCHING
from rulewright.diagnostics.errors import Span, error

GOES_AHEAD = "goes ahead"
"""Among the locals of an `ahead` rule: the truth that `cancel()` makes false."""
Apply = Callable[[Context, Definition, Sequence[Value], Span], Value]


class Trigger(NamedTuple):
    standing: Standing
    word: Text
    """Where it names what sets it off."""
    gate: Question
    steps: Body
    to: Tree | None
    when: Tree | None
    adds_to: frozenset[str] = frozenset()
    """The names that its steps add to or take from."""


@dataclass
class Around:
    """The rules that name one definition."""

    ahead: list[Trigger] = field(default_factory=list)
    after: list[Trigger] = field(default_factory=list)
    until: list[Trigger] = field(default_factory=list)
    adjust: list[Trigger] = field(default_factory=list)


class Passage(NamedTuple):
    entering: bool
    pile: Variable


@dataclass
class Triggers:
    """The part of the symbol table that says which rules come into other steps, and when."""

    stages: dict[str, Definition] = field(default_factory=dict)
    """Those in force."""
    rule_of: dict[Definition, int | None] = field(default_factory=dict)
    """For each stage; None if its rule is not in force."""
    standings: dict[str, Standing] = field(default_factory=dict)
    """For each rule in force, unless that much of it is faulty."""
    around: dict[str, Around] = field(default_factory=dict)
    watching: list[tuple[Passage, Trigger]] = field(default_factory=list)
    adjusting: list[Definition] = field(default_factory=list)
    """Those whose adjustments are being checked just now."""
    unwatched: Variable | None = None
    """True while cards are only being laid out."""


def of(symbols: Symbols) -> Triggers:
    """Empty while names are still being declared."""
    found: Triggers = symbols.triggers or Triggers()
    return found


def around(symbols: Symbols, definition: Definition) -> Around:
    found = of(symbols).around.get(definition.name)
    return found if found and symbols.declared.get(definition.name) is definition else Around()


def _fired(cx: Context, trigger: Trigger, proviso: Question | None = None) -> Block:
    standing, span = trigger.standing, trigger.word.span

    def firing(inner: Context) -> Block:
        asking = replace(inner, may_act=False)
        test = cx.test(span, "all", *(each(asking) for each in (proviso, trigger.gate) if each))
        steps = Action(span, trigger.steps(inner))
        return when(test, (effect(span, "as rule", standing.rule, steps),))

    with cx.symbols.report.attempt(standing.name):
        each = Action(span, standing.each(cx, firing))
        if "this" not in cx.locals:  # or else the card that it is given is its carrier
            likening.note_inputs(cx, each.body)
        return (effect(span, "within rule", standing.rule, each),)
    return ()


# Definitions


def called(
    cx: Context, definition: Definition, arguments: Sequence[Value], span: Span, plain: Apply
) -> Value:
    """A call of a definition, with whatever rules come ahead of it and after it."""
    rules = around(cx.symbols, definition)
    if not (named := [*rules.ahead, *rules.after, *rules.until]):
        return plain(cx, definition, arguments, span)
    pairs = zip(definition.parameters, arguments, strict=True)
    arguments = [_settled(cx, parameter.name.name, value) for parameter, value in pairs]
    for place, parameter in enumerate(definition.parameters):
        if any(parameter.name.name in each.adds_to for each in rules.ahead):
            arguments[place] = _as_bundle(cx, arguments[place])
    trial = replace(cx, needs=Needs())
    shape = plain(trial, definition, routines.widened(cx, arguments, span)[1], span)
    if not (trial.needs.acts or isinstance(shape, Action)):
        message = (
            f"`{definition.name}` is a formula, and has no steps for a rule to come ahead of or "
            "after. To change what it gives, use `adjust`."
        )
        raise error(named[0].word.span, "misplaced", message)
    if trial.needs.pauses:
        cx.pause(span)
    gives = shape.bits if isinstance(shape, Numbers) else shape
    kind = t.or_blank(gives.type) if isinstance(gives, Scalar) else t.INT

    def body(inner: Context, inputs: Sequence[Value]) -> Block:
        return _surrounded(inner, definition, inputs, kind, plain)

    made = routines.invoke(cx, definition, definition.name, arguments, span, body, kind)
    if isinstance(shape, Numbers):
        return Numbers(span, shape.bounds, made)
    return made if isinstance(shape, Scalar) else Action(span, (Perform(span, made),))


def _settled(cx: Context, name: str, value: Value) -> Value:
    """`none`, given for an input that is named for a kind, is of that kind."""
    if (
        isinstance(value, Scalar)
        and value.type == t.NOTHING
        and (domain := cx.symbols.domain(name))
    ):
        return convert(cx, value, t.One(domain), value.span) or value
    return value


def _as_bundle(cx: Context, value: Value) -> Value:
    """One good serves as a bundle of one, so that a rule can add to it."""
    one = loaded(value)
    if not (isinstance(one, Scalar) and isinstance(one.type, t.One)):
        return value
    if not bundles.is_counted(cx.symbols, one.type.domain):
        return value
    return convert(cx, one, bundles.type_for(one.type.domain, one.span), one.span) or value


def _surrounded(
    cx: Context, definition: Definition, inputs: Sequence[Value], kind: t.Type, plain: Apply
) -> Block:
    rules, span = around(cx.symbols, definition), definition.span
    goes, result = Local(GOES_AHEAD, t.TRUTH, True), Local("result", kind, True)
    steps: list[Step] = [
        Set(span, goes, truth(span, True)),
        Set(span, result, Literal(span, kind, t.blank(kind))),
    ]
    fixed, changing, given = dict[str, Binding](), dict[str, Binding](), list[Value]()
    for name, value in zip((each.name for each in definition.parameters), inputs, strict=True):
        let = None
        if rules.ahead and isinstance(value, Scalar) and value.type != t.NOTHING:
            steps.append(Set(span, local := Local(name.name, value.type, True), value))
            value, let = use(name.span, local), ast.Let(name.span, name, name)
        fixed[name.name], changing[name.name] = (Binding(value, name.span, m) for m in (None, let))
        given.append(value)
    ahead = replace(cx, locals=changing).binding({GOES_AHEAD: use(span, goes)})
    for trigger in rules.ahead:
        steps += _fired(ahead, trigger, lambda _: use(span, goes))
    made = loaded(plain(cx, definition, given, span))
    made = made.bits if isinstance(made, Numbers) else made
    assert isinstance(made, Action | Scalar)
    own = made.body if isinstance(made, Action) else (Set(span, result, made),)
    after = (step for each in rules.after for step in _fired(replace(cx, locals=fixed), each))
    steps += when(use(span, goes), own)
    steps += (step for each in rules.until for step in each.standing.falling_due(cx))
    steps += when(use(span, goes), tuple(after))
    steps += (step for each in rules.until for step in each.standing.lapsing(cx))
    return (*steps, Return(span, use(span, result)))


# Piles


def moving(cx: Context, cards: Scalar, steps: Block) -> Block:
    """Steps that move a set of cards, already worked out, and then the rules that follow that."""
    found, span = of(cx.symbols), cards.span
    if not found.unwatched:
        return steps
    assert cx.symbols.cards
    kind, before, after = t.Many(cx.symbols.cards), list[Step](), list[Step]()
    cards = cx.keep(cards, before)

    def among(pile: Variable, owner: Scalar | None) -> Scalar:
        return cx.op(span, kind, "and", cards, cards_in(cx, pile, owner, span))

    passed = []
    for entering, pile in _passages(found):
        for owner in _owners(cx, pile, span):
            ends = cx.keep(among(pile, owner), before), among(pile, owner)
            passed.append(
                cx.keep(cx.op(span, kind, "minus", *ends[:: -1 if entering else 1]), after)
            )
    any_passed = cx.test(span, "some", cx.op(span, kind, "union", *passed))
    if any(
        p.entering and _for_itself(each) and not _is_owned(cx, p.pile) for p, each in found.watching
    ):
        own = [v for v in cx.symbols.piles.values() if _is_owned(cx, v)]
        for player in seats(cx, span):
            held = cx.op(span, kind, "union", *(among(pile, player) for pile in own))
            passed.append(cx.keep(held, before))
    heeded = cx.test(span, "not", cx.op(span, t.TRUTH, "load", found.unwatched.var))
    rules = routines.invoke(cx, Passage, WATCHING, passed, span, _passed)
    return (
        *before,
        *steps,
        *after,
        *when(cx.test(span, "all", any_passed, heeded), (Perform(span, rules),)),
    )


def unwatched(cx: Context, steps: Block) -> Block:
    """Steps that lay cards out, which sets off no rule."""
    if not (flag := of(cx.symbols).unwatched) or not steps:
        return steps
    return effect(flag.span, "store", flag.var, 1), *steps, effect(flag.span, "store", flag.var, 0)


def _passages(found: Triggers) -> list[Passage]:
    return list(dict.fromkeys(passage for passage, _ in found.watching))


def _is_owned(cx: Context, pile: Variable) -> bool:
    return cx.symbols.players in pile.keys


def _owners(cx: Context, pile: Variable, span: Span) -> Sequence[Scalar | None]:
    return seats(cx, span) if _is_owned(cx, pile) else [None]


def _for_itself(trigger: Trigger) -> bool:
    return bool(trigger.standing.carriers and not trigger.standing.homes)


def _passed(cx: Context, inputs: Sequence[Value]) -> Block:
    """The inputs are the cards that made each passage, by owner; then whose each card was."""
    found, rest, steps = of(cx.symbols), iter(inputs), list[Step]()
    cards = {p: [next(rest) for _ in _owners(cx, p.pile, p.pile.span)] for p in _passages(found)}
    sources = list(rest)
    for passage, trigger in sorted(found.watching, key=lambda each: each[0].entering):
        steps += _watched(cx, passage, trigger, cards[passage], sources)
    return tuple(steps)


def _watched(
    cx: Context, passage: Passage, trigger: Trigger, cards: list[Value], sources: list[Value]
) -> Block:
    assert cx.symbols.cards
    span, standing, kind = trigger.word.span, trigger.standing, t.Many(cx.symbols.cards)
    card = use(span, Local("card", t.One(kind.domain, True)))

    def fired(owner: Scalar | None) -> Block:
        inner = cx.binding({"card": card, **({"owner": owner} if owner else {})})
        if not _for_itself(trigger):
            return _fired(inner, trigger)

        def is_there(_: Context) -> Scalar:
            there = cx.test(span, "has", cards_in(cx, passage.pile, owner, span), card)
            return there if passage.entering else truth(span, True)

        def is_itself(within: Context) -> Scalar:
            same = cx.test(span, "eq", within.locals["this"].value, card)
            return cx.test(span, "all", same, is_there(within))

        if standing.enacted:
            return _fired(inner, trigger, is_itself)
        controller, steps = owner or cx.mover(span), list[Step]()
        for player, held in zip(seats(cx, span), sources, strict=False):
            if passage.entering and not owner:
                came = cx.test(span, "has", held, card)
                controller = cx.choice(span, controller.type, came, player, controller)
        inner = inner.binding({"this": card, "controller": cx.keep(controller, steps)})
        once = trigger._replace(standing=replace(standing, carriers=None))
        assert standing.carriers
        steps += _fired(inner, once, is_there)
        likening.note_carrier(cx, tuple(steps), card, standing.carriers.value)
        return when(cx.test(span, "has", standing.carriers, card), tuple(steps))

    def each_card(owner: Scalar | None) -> Block:
        which = cx.op(span, kind, "select", owner, *cards) if owner else cards[0]
        assert isinstance(which, Scalar)
        return (For(span, card.local, which, fired(owner)),)

    return from_the_mover(cx, span, each_card) if _is_owned(cx, passage.pile) else each_card(None)
