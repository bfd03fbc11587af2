"""When a rule is in force, and for what: always, for each thing that carries it, or for each time
that it was enacted. Every kind of clause is a loop over those, which `Standing.each` writes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulewright.compiler.check.language import likening, places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.typed.nodes import (
    Block,
    For,
    Literal,
    Local,
    Place,
    Range,
    Reduce,
    Scalar,
    Step,
    Value,
    Yield,
    effect,
    member,
    number,
    use,
    when,
)
from rulewright.diagnostics.errors import Span

Body = Callable[[Context], Block]
Question = Callable[[Context], Scalar]


def from_the_mover(cx: Context, span: Span, body: Callable[[Scalar], Block]) -> Block:
    """Runs a body for each player, in seat order."""
    players = cx.symbols.players

    def seated(further: Scalar) -> Block:
        steps, seats = list[Step](), [*range(players.size)] * 2
        index = cx.op(span, t.INT, "add", cx.mover(span), further)
        player = cx.keep(cx.op(span, t.One(players, True), "lookup", seats, index), steps)
        return (*steps, *body(player))

    return places.each_key(t.Int(0, players.size - 1), span, seated)


def seats(cx: Context, span: Span) -> list[Literal]:
    return [member(span, cx.symbols.players, seat) for seat in range(cx.symbols.players.size)]


def entries(
    cx: Context, place: Place, owner: Scalar | None, body: Callable[[Place], Block]
) -> Block:
    """Runs a body for each entry of a variable that is the owner's, or else for every entry."""
    if owner is None or cx.symbols.players not in place.keys:
        return places.each_within(cx, place, body)
    if place.keys[0] is cx.symbols.players:
        return entries(cx, replace(place, given=(*place.given, owner)), None, body)

    def within(key: Scalar) -> Block:
        return entries(cx, replace(place, given=(*place.given, key)), owner, body)

    return places.each_key(place.keys[0], place.span, within)


def cards_in(cx: Context, pile: Variable, owner: Scalar | None, span: Span) -> Scalar:
    assert cx.symbols.cards
    kind, players = t.Many(cx.symbols.cards), cx.symbols.players
    if owner is None or players not in pile.keys:
        return converted(cx, Place(span, pile), kind, span)
    if pile.keys[0] is players:
        return converted(cx, Place(span, pile, (owner,)), kind, span)

    def held(entry: Place) -> Block:
        return (Yield(span, converted(cx, entry, kind, span)),)

    return Reduce(span, kind, "or", entries(cx, Place(span, pile), owner, held))


def holds(variable: Variable, domain: t.Domain) -> bool:
    """Whether it can hold such things: as values, in a bundle, or as a count for each."""
    held = t.domain_of(variable.type)
    counts = isinstance(variable.type, t.Int | t.Truth) and not variable.length
    return domain in (held, held and held.of) or (counts and variable.keys[-1:] == (domain,))


@dataclass(frozen=True, eq=False)
class Standing:
    rule: int
    name: str
    span: Span
    carriers: Literal | None = None
    homes: tuple[Variable, ...] = ()
    """Its `while_in`."""
    enacted: Variable | None = None
    """For a rule with `until`: how often, for each player and then for each carrier."""
    due: Variable | None = None
    """How many of those lapse once the present moment has passed."""

    @property
    def always(self) -> bool:
        """It is in force once, for no thing or player in particular."""
        return not (self.carriers or self.enacted)

    @property
    def domain(self) -> t.Domain:
        assert self.carriers and isinstance(self.carriers.type, t.Many)
        return self.carriers.type.domain

    def each(self, cx: Context, body: Body, only: Scalar | None = None) -> Block:
        """Runs a body with `this` and `controller`, which may be for `only` one player. Where the
        body may act, it runs for what was in force at the outset and still is."""
        if self.always:
            return body(cx)
        span, steps, outset = self.span, list[Step](), list[Scalar]()
        personal = self.enacted or any(cx.symbols.players in home.keys for home in self.homes)
        only = only or (None if personal else cx.mover(span))
        if cx.may_act and self.carriers:
            players = [only] if only else seats(cx, span)
            outset = [cx.keep(self._present(cx, player), steps) for player in players]

        def controlled(player: Scalar) -> Block:
            inner = cx.binding({"controller": player})
            if not self.carriers:
                return self._repeated(inner, player, None, body)
            things = outset[0] if outset else self._present(cx, player)
            if outset and not only:
                things = cx.op(span, things.type, "select", player, *outset)
            this = use(span, Local("this", t.One(self.domain, True)))
            passes = self._repeated(inner.binding({"this": this}), player, this, body)
            likening.note_carrier(cx, passes, this, self.carriers.value)
            return (For(span, this.local, things, passes),)

        return (*steps, *(controlled(only) if only else from_the_mover(cx, span, controlled)))

    def joined(self, cx: Context, how: str, value: Question, only: Scalar | None = None) -> Scalar:
        """`any`, `all` or `sum` of a question's answers."""
        if self.always:
            return value(cx)
        body = self.each(cx, lambda inner: (Yield(self.span, value(inner)),), only)
        return Reduce(self.span, t.INT if how == "sum" else t.TRUTH, how, body)

    def first(self, cx: Context, test: Question) -> tuple[Scalar, Context]:
        """Whether a test holds for any; and where, once it has been asked, the names are those of
        the first for which it did. They are kept in the state, as other clauses read them."""
        if self.always:
            return test(cx), cx
        span, kinds = self.span, {"controller": cx.symbols.players}
        kinds |= {"this": self.domain} if self.carriers else {}
        kept = {
            name: cx.symbols.add_variable(
                f"{self.name} {name}", span, t.One(kind), lasts="move", role="record", initial=0
            )
            for name, kind in kinds.items()
        }

        def noting(inner: Context) -> Block:
            writes = (
                effect(span, "write", Place(span, v), inner.locals[k].value)
                for k, v in kept.items()
            )
            return when(test(inner), (*writes, Yield(span, Literal(span, t.TRUTH, 1))))

        names = {
            k: cx.op(span, t.One(kinds[k], True), "read", Place(span, v)) for k, v in kept.items()
        }
        return Reduce(span, t.TRUTH, "any", self.each(cx, noting)), cx.binding(names)

    def count(self, player: Scalar, this: Scalar | None) -> Place:
        """Where it is kept how often the rule was enacted."""
        assert self.enacted
        return Place(self.span, self.enacted, (player, this) if this else (player,))

    def _in_piles(self) -> bool:
        return not self.enacted and all(home.role == "pile" for home in self.homes)

    def _present(self, cx: Context, player: Scalar) -> Scalar:
        """The carriers for which it is in force."""
        assert self.carriers
        span, kind = self.span, self.carriers.type
        if self._in_piles():
            held = (cards_in(cx, home, player, span) for home in self.homes)
            return cx.op(span, kind, "and", self.carriers, cx.op(span, kind, "union", *held))
        this = use(span, Local("this", t.One(self.domain, True)))
        there = cx.test(span, "lt", number(span, 0), self._times(cx, player, this))
        found = when(there, (Yield(span, cx.op(span, kind, "bit", this)),))
        return Reduce(span, kind, "or", (For(span, this.local, self.carriers, found),))

    def _repeated(self, cx: Context, player: Scalar, this: Scalar | None, body: Body) -> Block:
        span, steps, turn = self.span, body(cx), Local("time", t.INT)
        if self._in_piles():
            return (
                when(cx.test(span, "has", self._present(cx, player), this), steps)
                if cx.may_act
                else steps
            )
        if cx.may_act:
            steps = when(cx.test(span, "le", use(span, turn), self._times(cx, player, this)), steps)
        return (
            For(span, turn, Range(span, number(span, 1), self._times(cx, player, this)), steps),
        )

    def _times(self, cx: Context, player: Scalar, this: Scalar | None) -> Scalar:
        span, zero = self.span, number(self.span, 0)
        if not self.enacted:
            assert this
            return self._copies(cx, player, this)
        count = places.read(self.count(player, this))
        if not (this and self.homes):
            return count
        return cx.choice(
            span, t.INT, cx.test(span, "lt", zero, self._copies(cx, None, this)), count, zero
        )

    def _copies(self, cx: Context, owner: Scalar | None, this: Scalar) -> Scalar:
        """How many of a thing lie in the owner's places, or in anybody's."""
        span = self.span

        def among(inner: Context, held: Value) -> Block:
            assert isinstance(held, Scalar) and isinstance(held.type, t.One | t.Many)
            if held.type.domain is self.domain:
                name = "eq" if isinstance(held.type, t.One) else "has"
                return (Yield(span, cx.test(span, name, held, this)),)
            masks = [held.type.domain.named[name] for name in self.domain.members]
            alike = cx.op(
                span, held.type, "and", held, cx.op(span, held.type, "lookup", masks, this)
            )
            return (Yield(span, cx.op(span, t.INT, "count", alike)),)

        def within(entry: Place) -> Block:
            if entry.is_list:
                return iterate(cx, entry, span, among)
            if isinstance(entry.variable.type, t.One | t.Many):
                return among(cx, places.read(entry))
            count = cx.op(span, t.INT, "max", places.read(entry), number(span, 0))
            return when(cx.test(span, "eq", entry.given[-1], this), (Yield(span, count),))

        parts = (entries(cx, Place(span, home), owner, within) for home in self.homes)
        return Reduce(span, t.INT, "sum", sum(parts, ()))

    # A moment has two ends, so that what its own rules enact lasts until the next such moment.

    def falling_due(self, cx: Context, only: Scalar | None = None) -> Block:
        def mark(count: Place, due: Place) -> Block:
            return (effect(self.span, "write", due, places.read(count)),)

        return self._counts(cx, only, mark)

    def lapsing(self, cx: Context, only: Scalar | None = None) -> Block:
        def lapse(count: Place, due: Place) -> Block:
            span = self.span
            left = cx.op(span, count.variable.type, "sub", places.read(count), places.read(due))
            return effect(span, "write", count, left), effect(span, "write", due, number(span, 0))

        return self._counts(cx, only, lapse)

    def _counts(
        self, cx: Context, only: Scalar | None, body: Callable[[Place, Place], Block]
    ) -> Block:
        enacted, due = self.enacted, self.due
        assert enacted and due
        return entries(
            cx, Place(self.span, enacted), only, lambda p: body(p, replace(p, variable=due))
        )
