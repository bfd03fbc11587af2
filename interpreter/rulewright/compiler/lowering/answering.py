"""A strategy at a pause.

Each answer has a *priority*: the place of the first line that matches it, less its rank. The lowest
are offered. But the picks of a selection are taken in a fixed order, so there the best thing may
not come first. The strategy then works out which things it wants in all, and offers the picks that
leave that selection within reach. It does so afresh at each pick, and so needs no memory.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulewright.compiler.lowering import answers
from rulewright.compiler.lowering.answers import Asked
from rulewright.compiler.model import types as t
from rulewright.compiler.model.pauses import Pause
from rulewright.compiler.model.rules import Model
from rulewright.compiler.model.strategies import Answers, Match, StrategyLine
from rulewright.compiler.translate.picking import digit_of, member_of, originals
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.liveness import free_locals

Line = StrategyLine[n.Local, n.Expr]
_LINE = 1 << 48
_MOST_RANK = _LINE // 2 - 1
_UNMATCHED, _NEVER, _WORST = map(n.Const, (n.HIGHEST - 2, n.HIGHEST - 1, n.HIGHEST))
_TOO_LARGE = "This ranks an answer at {}, which is too large a number to rank by."


def offered(model: Model, player: n.Local, lines: Sequence[Line]) -> n.Block:
    """Offers answers, and returns the place of the line that chose them if one did."""
    steps = answers.each_legal(model, player, lambda number, weight: (n.Offer(number, weight),))
    assert model.machine
    q = model.machine.questions
    asked = Asked(model, q, q.seat(player))
    for pause in dict.fromkeys(move.answer.pause for move in model.moves if move.answer):
        own = [
            (place, line, match)
            for place, line in enumerate(lines)
            for match in line.matches
            if isinstance(match.target, Answers) and _is_for(match.target, pause)
        ]
        if own:
            now = asked.of(lambda answer: answer.pause == pause)  # noqa: B023
            steps = b.when(now, _Pause(model, player, asked, pause, own).offered(), steps)
    return steps


def _chosen_at(priority: n.Expr) -> n.Stmt:
    line = b.op("div", b.op("add", priority, n.Const(_MOST_RANK)), n.Const(_LINE))
    return n.Return(b.cond(b.op("lt", priority, _UNMATCHED), line, b.NONE))


def _is_for(target: Answers, pause: Pause) -> bool:
    kind = None if pause.blind else pause.type
    return not pause.luck and target[:3] == (pause.span, pause.prompt, kind)


class _Pause:
    def __init__(
        self,
        model: Model,
        player: n.Local,
        asked: Asked,
        pause: Pause,
        lines: Sequence[tuple[int, Line, Match[n.Local, n.Expr]]],
    ) -> None:
        self._model, self._player, self._asked, self._pause = model, player, asked, pause
        cards = model.cards if model.cards in asked.q.selections else None
        is_card = cards and t.domain_of(pause.type) is cards
        is_card = cards and is_card and pause.values == tuple(originals(cards))
        self._domain = pause.pool or (cards if is_card else None)
        """Of the set from which the picks come, where that is stored."""
        self._of_thing, self._of_stop = (self._priority(lines, stops) for stops in (False, True))

    def _priority(
        self, lines: Sequence[tuple[int, Line, Match[n.Local, n.Expr]]], stops: bool
    ) -> Callable[[n.Expr, n.Expr], n.Expr]:
        """Given the thing, and which copy of it this is."""
        thing, nth, steps = n.Local("thing"), n.Local("nth"), list[n.Stmt]()
        told = [self._asked.load(var) for var in self._asked.q.prompt_vars(self._pause.prompt)]
        for place, line, match in lines:
            assert isinstance(match.target, Answers)
            if match.target.stops != stops:
                continue
            priority: n.Expr = _NEVER if line.never else n.Const(place * _LINE)
            if match.rank:
                fault = n.Fault("out-of-range", _TOO_LARGE, line.span)
                rank = b.checked(match.rank, -_MOST_RANK, _MOST_RANK, fault)
                priority = b.op("sub", priority, rank)
            named = map(n.Set, match.locals, (thing, nth, *told))
            judged = (*named, *b.when(match.test, (n.Return(priority),)))
            steps += b.when(self._is(thing, match.target.thing), judged)
        body = (*steps, n.Return(_UNMATCHED))
        free = free_locals(n.Speculate(body, b.ZERO, 0))
        given = [each for each in free if each not in (thing, nth)]
        func = n.Func("priority", (thing, nth, *given), 0, body)
        return lambda *args: b.call(func, *args, *given)

    def _is(self, thing: n.Expr, wanted: int | None) -> n.Expr:
        kind = self._pause.type
        if wanted is not None and isinstance(kind, t.One) and kind.domain.has_copies:
            return b.op("has", n.Const(kind.domain.twins[wanted], kind.domain.size), thing)
        return b.TRUE if wanted is None else b.op("eq", thing, n.Const(wanted))

    def _stored(self) -> tuple[t.Domain, n.Expr, n.Expr]:
        """The things that are left to pick from, and those that have been picked."""
        assert self._domain
        pool, picks = map(self._asked.load, self._asked.q.selections[self._domain])
        return self._domain, pool, picks

    def _thing(self, digit: n.Expr) -> n.Expr:
        values = self._pause.values
        if isinstance(values, range):
            return b.op("add", digit, n.Const(values.start))
        return b.lookup(values, self._within(digit))

    def _within(self, digit: n.Expr) -> n.Expr:
        return b.op("max", b.op("min", digit, n.Const(len(self._pause.values) - 1)), b.ZERO)

    def _of_member(self, member: n.Local) -> n.Expr:
        domain, pool, picks = self._stored()
        thing = member if domain is self._model.cards else self._thing(digit_of(domain, member))
        lower = b.lookup([(1 << each) - 1 for each in range(domain.size)], member, 0, domain.size)
        before = b.op("or", picks, b.op("and", pool, lower))
        twins = b.op("and", before, b.lookup(domain.twins, member, 0, domain.size))
        return self._of_thing(thing, b.op("add", b.op("count", twins), b.ONE))

    def _member(self, number: n.Expr) -> n.Expr:
        domain, pool, _ = self._stored()
        return member_of(domain, self._within(b.op("sub", number, self._asked.base)), pool)

    def _of_answer(self, number: n.Expr) -> n.Expr:
        if self._domain:
            member = n.Local("member")
            picked = b.do((n.Set(member, self._member(number)),), self._of_member(member))
        else:
            picked = self._of_thing(self._thing(b.op("sub", number, self._asked.base)), b.ONE)
        stops = b.op("eq", number, self._asked.stop) if self._pause.stop else b.FALSE
        return b.cond(stops, self._of_stop(b.ZERO, b.ONE), picked)

    def _each(self, body: Callable[[n.Expr, n.Expr], n.Block]) -> n.Block:
        return answers.each_legal(self._model, self._player, body, self._pause)

    def offered(self) -> n.Block:
        best, priority = n.Local("best"), n.Local("priority")

        def judged(number: n.Expr, weight: n.Expr) -> n.Block:
            return (
                n.Set(priority, self._of_answer(number)),
                n.If(b.op("lt", priority, best), (n.Retract(), n.Set(best, priority))),
                n.If(b.op("eq", priority, best), (n.Offer(number, weight),)),
            )

        planned = self._planned() if self._pause.pool and not self._pause.ordered else ()
        return *planned, n.Set(best, _WORST), *self._each(judged), _chosen_at(best)

    def _planned(self) -> n.Block:
        """Returns, unless a `where` leaves none of the picks that are wanted on offer.

        It wants all that come ahead of stopping, as far as the counts allow. The `bar` is the
        priority of the worst of them: all better things must be taken, and enough of that one.
        """
        (_, pool, picks), asked, each = self._stored(), self._asked, n.Local("each")
        names = "stop", "liked", "need", "room", "wanted", "bar", "found", "member", "later"
        stop, liked, need, room, wanted, bar, found, member, later = map(n.Local, names)
        skipped, priority = n.Local("skipped"), n.Local("priority")

        def through(*body: n.Stmt) -> n.Stmt:
            return n.Each(each, pool, (n.Set(priority, self._of_member(each)), *body))

        def counted(total: n.Local, test: n.Expr) -> n.Stmt:
            return n.Set(total, b.op("add", total, test))

        # Raises the bar from one priority to the next, until so many things are at or under it.
        level, reached = n.Local("level"), n.Local("reached")
        above = b.op("lt", bar, priority)
        nearer = n.If(b.op("lt", priority, level), (n.Set(level, priority), n.Set(reached, b.ZERO)))
        raising = (
            n.If(b.op("le", wanted, later), (n.Break(),)),
            *(n.Set(level, _WORST), n.Set(reached, b.ZERO)),
            through(n.If(above, (nearer, counted(reached, b.op("eq", priority, level))))),
            *(n.Set(bar, level), counted(later, b.op("max", reached, b.ONE))),
        )

        def judged(number: n.Expr, weight: n.Expr) -> n.Block:
            passed = counted(skipped, b.op("lt", priority, bar))
            looked = n.If(
                b.op("lt", each, member), (passed,), (counted(later, b.op("le", priority, bar)),)
            )
            steps = (
                n.Set(member, self._member(number)),
                n.Set(skipped, b.ZERO),
                n.Set(later, b.ZERO),
            )
            fits = [
                b.op("le", self._of_member(member), bar),
                b.negate(skipped),
                b.op("le", wanted, later),
            ]
            keeps = b.do((*steps, through(looked)), b.all_of(fits))
            good = b.cond(b.op("eq", number, asked.stop), b.negate(wanted), keeps)
            return (n.If(good, (n.Offer(number, weight), n.Set(found, self._of_answer(number)))),)

        size, may_stop = b.op("count", picks), asked.load(asked.q.stop)
        return (
            *(n.Set(stop, self._of_stop(b.ZERO, b.ONE)), n.Set(liked, b.ZERO)),
            through(counted(liked, b.op("lt", priority, stop))),
            n.Set(need, b.op("sub", asked.load(asked.q.least), size)),
            n.If(b.all_of([b.negate(liked), may_stop]), (n.Set(need, b.ZERO),)),
            n.Set(room, b.op("sub", asked.load(asked.q.most), size)),
            n.Set(wanted, b.op("min", room, b.op("max", need, liked))),
            *(n.Set(bar, n.Const(-_LINE)), n.Set(later, b.ZERO), n.Loop(raising)),
            n.If(b.op("lt", wanted, room), (n.Set(bar, b.op("max", bar, stop)),)),
            *(n.Set(found, _WORST), *self._each(judged)),
            n.If(b.op("ne", found, _WORST), (_chosen_at(found),)),
        )
