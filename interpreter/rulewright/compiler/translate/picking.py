"""The functions that ask for a number, for one of a set, or for a selection.

A selection is made one pick at a time, in the order of the digits, so that only one sequence leads
to it. Each pick is weighted by the number of whole selections that begin with it. So a pick that
cannot be completed is never offered, and a random player favours no selection. Those numbers come
from binomial coefficients; from a knapsack table, where there are copies; or, under a `where`, from
a depth-first enumeration.

Each function takes the pause, the player, and whether it is optional, secret and required.
"""

from __future__ import annotations

from rulewright.compiler.model import types as t
from rulewright.compiler.model.pauses import Questions
from rulewright.compiler.translate import counting, series
from rulewright.compiler.translate.translator import Translator
from rulewright.compiler.typed.nodes import Operation
from rulewright.core import build as b
from rulewright.core import nodes as n


def originals(domain: t.Domain) -> list[int]:
    """The member that each digit stands for."""
    return list(dict.fromkeys(domain.originals))


def digit_of(domain: t.Domain, member: n.Expr) -> n.Expr:
    digits = {first: digit for digit, first in enumerate(originals(domain))}
    return b.lookup([digits[each] for each in domain.originals], member)


def member_of(domain: t.Domain, digit: n.Expr, pool: n.Expr) -> n.Expr:
    """The copy that is there to be picked. A sampler may give an answer that is not on offer."""
    if not domain.has_copies:
        return digit
    first = b.lookup(originals(domain), digit)
    twins = b.lookup([domain.twins[each] for each in originals(domain)], digit, 0, domain.size)
    return b.op("max", b.op("first", b.op("and", pool, twins)), first)


class _Terms:
    def __init__(self, tr: Translator) -> None:
        self.q: Questions = tr.questions
        names = "pause", "player", "optional", "secret", "required"
        self.params = tuple(map(n.Local, names))
        self.pause, self.player, self.optional, self.secret, self.required = self.params
        self.seat, self.digit = self.q.seat(self.player), n.Local("digit")
        self.wait = n.Set(self.digit, b.call(self.q.wait, self.pause, self.player))
        self.stuck = n.If(
            b.all_of([self.required, b.load(self.q.trying)]), (n.Eval(b.call(stuck(tr))),)
        )

    def put(self, anything: n.Expr) -> n.Block:
        """With nothing to choose from there is no move, unless that would tell a secret."""
        nothing = self.stuck, n.If(self.secret, (), (n.Return(b.NONE),))
        stop = b.store(self.q.stop, b.cond(anything, self.optional, b.ONE), self.seat)
        return stop, n.If(anything, (), nothing), self.wait

    def offer(self, digit: n.Expr) -> n.Stmt:
        options = self.q.options
        return b.store(
            options, b.op("or", b.load(options, self.seat), b.bit(digit, options.width)), self.seat
        )


def stuck(tr: Translator) -> n.Func:
    q = tr.questions
    body = b.store(q.stuck, q.rule), n.Eval(b.call(q.suspend))
    return tr.shared("stuck", lambda: n.Func("stuck", body=body))


def number(tr: Translator) -> n.Func:
    """(..., start, end): a digit, or -1."""

    def made() -> n.Func:
        terms, start, end = _Terms(tr), n.Local("start"), n.Local("end")
        body = (
            *(b.store(terms.q.start, start, terms.seat), b.store(terms.q.end, end, terms.seat)),
            *(*terms.put(b.op("lt", start, end)), n.Return(terms.digit)),
        )
        return n.Func("pick a number", (*terms.params, start, end), 0, body)

    return tr.shared("pick a number", made)


def one(tr: Translator, domain: t.Domain, weighted: bool) -> n.Func:
    """(..., pool): a member, or -1. Luck takes each copy to be as likely as any other."""

    def made() -> n.Func:
        terms, pool, each = _Terms(tr), n.Local("pool", domain.size), n.Local("each")
        q, digit = terms.q, digit_of(domain, each)
        slot = q.weight_slot(terms.seat, digit)
        heavier = b.store(q.weights, b.op("add", b.load(q.weights, slot), b.ONE), slot)
        offers: n.Stmt = n.Each(each, pool, (terms.offer(digit), *[heavier] * weighted))
        if not domain.has_copies and domain.size == q.options.width:
            offers = b.store(q.options, pool, terms.seat)
        shown = (
            [b.store(q.selection(domain)[0], pool, terms.seat)]
            if domain is tr.declarations.cards
            else []
        )
        declined = n.If(b.op("lt", terms.digit, b.ZERO), (n.Return(b.NONE),))
        body = (
            offers,
            *shown,
            *terms.put(b.some(pool)),
            declined,
            n.Return(member_of(domain, terms.digit, pool)),
        )
        return n.Func("pick one", (*terms.params, pool), 0, body)

    return tr.shared(("pick one", domain, weighted), made)


def several(
    tr: Translator, node: Operation, domain: t.Domain, ordered: bool, where: n.Func | None
) -> n.Func:
    """(..., pool, least, most, the most if all know it, and what `where` needs): the selection."""
    return tr.shared(
        ("pick several", domain, ordered, where), lambda: _several(tr, node, domain, ordered, where)
    )


def _several(
    tr: Translator, node: Operation, domain: t.Domain, ordered: bool, where: n.Func | None
) -> n.Func:
    terms, width, kind = _Terms(tr), domain.size, t.Series(domain)
    q, seat = terms.q, terms.seat
    pool, picked, least, most = (
        n.Local("pool", width),
        n.Local("picked", width),
        n.Local("least"),
        n.Local("most"),
    )
    public_most, size, each, total = map(n.Local, ("public most", "size", "each", "total"))
    result = n.Local("selection", t.width_of(kind)) if ordered else picked
    free = where.params[1:] if where else ()
    ways = counting.selections(tr, domain, ordered, where)

    def adding(member: n.Expr) -> tuple[n.Expr, n.Expr]:
        bit = b.bit(member, width)
        return counting.after(domain, ordered, pool, member), b.op("or", picked, bit)

    def beginning_with(member: n.Expr) -> n.Expr:
        bounds = (b.op("sub", end, b.op("add", size, b.ONE)) for end in (least, most))
        return b.call(ways, *adding(member), *bounds, *free)

    def extend(member: n.Expr) -> n.Block:
        steps: list[n.Stmt] = []
        member = b.keep(member, steps)
        if ordered:
            steps.append(n.Set(result, series.appended(tr, node, kind, result, member)))
        left, more = adding(member)
        return *steps, n.Set(pool, left), n.Set(picked, more), n.Set(size, b.op("add", size, b.ONE))

    fits = b.all_of([b.op("le", least, size), b.call(where, picked, *free) if where else b.TRUE])
    may_stop = b.any_of([b.negate(total), b.all_of([b.negate(size), terms.optional]), fits])
    weight, scale = n.Local("weight"), n.Local("scale")
    share = b.op("max", b.op("div", weight, scale), b.ONE)
    digit = digit_of(domain, each)
    offer = n.If(
        weight,
        (
            n.Set(total, b.ONE),
            terms.offer(digit),
            b.store(q.weights, share, q.weight_slot(seat, digit)),
        ),
    )
    all_ways = b.call(ways, pool, picked, b.op("sub", least, size), b.op("sub", most, size), *free)
    # Past 2^31 ways the weights are scaled down. An enumeration never gets that far.
    scaled = b.ONE if where else b.op("add", b.op("div", all_ways, n.Const(n.HEAVIEST)), b.ONE)
    shown, picks = q.selection(domain)
    hushed = b.all_of([terms.secret, b.op("ne", size, public_most)])
    round_ = (
        *(n.Set(total, b.ZERO), n.Set(scale, scaled)),
        n.If(
            b.op("lt", size, most),
            counting.each_original(
                domain, each, pool, (n.Set(weight, beginning_with(each)), offer)
            ),
        ),
        n.If(b.any_of([total, hushed]), (), (n.Break(),)),
        b.store(q.stop, may_stop, seat),
        *(b.store(shown, pool, seat), b.store(picks, picked, seat)),
        *(b.store(q.least, least, seat), b.store(q.most, most, seat)),
        terms.wait,
        n.If(b.op("lt", terms.digit, b.ZERO), (n.Break(),)),
        *extend(member_of(domain, terms.digit, pool)),
    )
    start = (
        n.Set(picked, n.Const(0, width)),
        n.Set(result, n.Const(0, result.width)),
        n.Set(size, b.ZERO),
    )
    enough = b.any_of([b.negate(b.all_of([terms.required, b.load(q.trying)])), all_ways])
    clamped = (
        n.Set(end, b.op("min", b.op("max", end, b.ZERO), b.op("count", pool)))
        for end in (most, least)
    )
    body: n.Block = (
        *start,
        n.If(enough, (), (terms.stuck,)),
        *clamped,
        n.Loop(round_),
        n.Return(result),
    )
    params = (*terms.params, pool, least, most, public_most, *free)
    return n.Func("pick several", params, result.width, body)
