"""How many selections can be made from a set. Copies that look alike count as one choice."""

from __future__ import annotations

from math import comb

from rulewright.compiler.model import types as t
from rulewright.compiler.model.ids import alike
from rulewright.compiler.translate.translator import Translator
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics import limits

_MANY = 1 << 50  # counts stop here, so that adding or multiplying them cannot overflow


def each_original(domain: t.Domain, member: n.Local, pool: n.Expr, body: n.Block) -> n.Block:
    """One pass for the first copy of each thing in a set."""
    if not domain.has_copies:
        return (n.Each(member, pool, body),)
    left = n.Local("left", domain.size)
    head = n.If(b.some(left), (), (n.Break(),)), n.Set(member, b.op("first", left))
    passed = n.Set(left, b.op("minus", left, alike(domain, member)))
    return n.Set(left, pool), n.Loop((*head, passed, *body))


def after(domain: t.Domain, ordered: bool, pool: n.Expr, member: n.Expr) -> n.Expr:
    """What may still be picked after the first copy of a thing."""
    if ordered:
        return b.op("minus", pool, b.bit(member, domain.size))
    so_far = b.lookup([(2 << each) - 1 for each in range(domain.size)], member, 0, domain.size)
    return b.op("minus", pool, so_far)


def selections(tr: Translator, domain: t.Domain, ordered: bool, where: n.Func | None) -> n.Func:
    """(pool, picked, least, most, what `where` needs): the ways to go on with so many more."""
    pool, picked = n.Local("pool", domain.size), n.Local("picked", domain.size)
    least, most, total = n.Local("least"), n.Local("most"), n.Local("total")
    func = n.Func("selections", (pool, picked, least, most, *(where.params[1:] if where else ())))
    if where:
        steps = _enumerated(func, domain, ordered, where, total)
    elif domain.has_copies:
        steps = _by_knapsack(tr.questions.tally(), domain, ordered, func.params, total)
    else:
        steps = _by_formula(ordered, func.params, total)
    short = b.any_of([b.op("lt", b.op("count", pool), least), b.op("lt", most, b.ZERO)])
    func.body = n.If(short, (n.Return(b.ZERO),)), n.Set(total, b.ZERO), *steps, n.Return(total)
    return func


def _plus(one: n.Expr, other: n.Expr) -> n.Expr:
    return b.op("min", b.op("add", one, other), n.Const(_MANY))


def _enumerated(
    func: n.Func, domain: t.Domain, ordered: bool, where: n.Func, total: n.Local
) -> n.Block:
    pool, picked, least, most, *free = func.params
    each = n.Local("each")
    more = b.op("or", picked, b.bit(each, domain.size))
    bounds = b.op("sub", least, b.ONE), b.op("sub", most, b.ONE)
    deeper = b.call(func, after(domain, ordered, pool, each), more, *bounds, *free)
    fits = b.all_of([b.op("le", least, b.ZERO), b.call(where, picked, *free)])
    going_on = each_original(domain, each, pool, (n.Set(total, _plus(total, deeper)),))
    return n.If(fits, (n.Set(total, b.ONE),)), n.If(b.op("lt", b.ZERO, most), going_on)


def _by_formula(ordered: bool, params: tuple[n.Local, ...], total: n.Local) -> n.Block:
    (pool, _, least, most), size, ways = params, n.Local("size"), n.Local("ways")
    onward = b.op("mul", ways, b.op("sub", b.op("count", pool), size))
    onward = onward if ordered else b.op("div", onward, b.op("add", size, b.ONE))
    counted = n.If(b.op("le", least, size), (n.Set(total, _plus(total, ways)),))
    # Once a count has stopped growing, dividing must not bring it down to none.
    kept = b.cond(b.op("lt", ways, n.Const(_MANY)), b.op("min", onward, n.Const(_MANY)), ways)
    last = b.op("min", most, b.op("count", pool))
    return n.Set(ways, b.ONE), n.Count(size, b.ZERO, last, (counted, n.Set(ways, kept)))


def _by_knapsack(
    tally: n.Var, domain: t.Domain, ordered: bool, params: tuple[n.Local, ...], total: n.Local
) -> n.Block:
    """`tally[k]` is the number of ways to take k of the things gone through so far."""
    (pool, _, least, most), top = params, n.Local("top")
    each, held, back, size, taken, ways = map(
        n.Local, ("each", "held", "back", "size", "taken", "ways")
    )
    part = b.load(tally, b.op("sub", size, taken))
    if ordered:  # the new copies can stand anywhere among the rest
        rows = range(limits.SERIES + 1)
        places = [min(comb(whole, some), _MANY) for whole in rows for some in rows]
        factor = b.lookup(places, b.op("add", b.op("mul", size, n.Const(len(rows))), taken))
        part = b.op(
            "mul",
            b.op("min", part, b.op("div", n.Const(_MANY), b.op("max", factor, b.ONE))),
            factor,
        )
    grown = (
        *(n.Set(size, b.op("sub", top, back)), n.Set(ways, b.ZERO)),
        n.Count(taken, b.ZERO, b.op("min", held, size), (n.Set(ways, _plus(ways, part)),)),
        b.store(tally, ways, size),
    )
    one_kind = (
        n.Set(held, b.op("count", b.op("and", pool, alike(domain, each)))),
        n.Count(back, b.ZERO, top, grown),
    )
    summed = n.If(
        b.op("le", b.op("min", least, top), size),
        (n.Set(total, _plus(total, b.load(tally, size))),),
    )
    return (
        n.Set(top, b.op("min", b.op("min", most, b.op("count", pool)), n.Const(tally.size - 1))),
        b.store(tally, b.ONE),
        *each_original(domain, each, pool, one_kind),
        n.Count(size, b.ZERO, top, (summed, b.store(tally, b.ZERO, size))),
    )
