"""Moves a loop's tests into the set that it goes through, and then often does without the loop.

The first is predicate pushdown: the tests at the head of the body are peeled off in order, and each
that can be vectorised narrows the set. The second is idiom recognition: a loop that only offers,
finds, counts or gathers its members becomes one operation on that set.
"""

from dataclasses import replace
from itertools import groupby
from typing import Any

from rulewright.compiler.optimiser.facts import Facts
from rulewright.compiler.optimiser.hoisting import hoisted
from rulewright.compiler.optimiser.vectorising import Vectoriser, cheap_link
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.columns import small_column
from rulewright.core.walk import walk

Guard = n.Set | n.Expr
"""What stands before the core of a loop's body: a local's one setting, or a test to be passed."""
_WORD = 64


def improved(facts: Facts, loop: n.Loop | n.Each | n.Count) -> n.Block:
    if isinstance(loop, n.Loop) or loop.local not in facts.fixed:
        return hoisted(facts, loop)
    if isinstance(loop, n.Each):
        return _over_set(facts, loop)
    guards, core = _peeled(facts, loop.body)
    if facts.lies_in(loop.local, 0, _WORD - 1):
        return _gathered(facts, loop, guards, core, None) or hoisted(facts, loop)
    return hoisted(facts, loop)


def _peeled(facts: Facts, body: n.Block) -> tuple[list[Guard], n.Block]:
    guards: list[Guard] = []
    while body:
        match body:
            case [n.Set() as binding, _, *_] if facts.is_binding(binding):
                guards.append(binding)
                body = body[1:]
            case [n.If(test, then, ())]:
                guards += _conjuncts(test)
                body = then
            case _:
                break
    return guards, body


def _conjuncts(test: n.Expr) -> list[n.Expr]:
    match test:
        case n.Cond(first, second, n.Const(0)):
            return _conjuncts(first) + _conjuncts(second)
        case n.RuleScope(rule, inner):
            return [n.RuleScope(rule, part, 0) for part in _conjuncts(inner)]
    return [test]


def _guarded(facts: Facts, guards: list[Guard], core: n.Block) -> n.Block:
    for binds, run in groupby(reversed(guards), key=lambda guard: isinstance(guard, n.Set)):
        found: list[Any] = list(run)[::-1]
        core = facts.needed(found, *core) + core if binds else (n.If(b.all_of(found), core),)
    return core


def _over_set(facts: Facts, loop: n.Each) -> n.Block:
    guards, core = _peeled(facts, loop.body)
    vectoriser = Vectoriser(facts, loop.local, loop.members.width, facts.of(*loop.body).writes)
    # The set comes first, as it may fail or act.
    start: list[n.Stmt] = []
    limits, left, harmless = [facts.bind(loop.members, start)], list[Guard](), True
    for guard in guards:
        if isinstance(guard, n.Set):
            vectoriser.let(guard)
        elif harmless and (passing := vectoriser.exactly(guard)):
            limits.append(passing)
            continue
        elif harmless and len(guards) > 1 and _is_columnar(facts, loop, guard):
            limits.append(_sifted(loop, guard, limits[0], start))
            continue
        elif harmless:
            limits.append(
                b.op("minus", b.full(loop.members.width), vectoriser.surely(guard, False))
            )
            # A later test must not spare any member a test that could fail.
            harmless = facts.of(guard).idle
        left.append(guard)
    members = b.overlap(limits)
    if harmless:
        members = _offering_some(facts, vectoriser, members, core)
    loop = n.Each(loop.local, members, _guarded(facts, left, core))
    whole = all(isinstance(guard, n.Set) for guard in left) and _at_once(facts, vectoriser, loop)
    steps = whole or _gathered(facts, loop, left, core, vectoriser) or hoisted(facts, loop)
    return (*start, *vectoriser.prepared(steps))


def _is_columnar(facts: Facts, loop: n.Each, test: n.Expr) -> bool:
    """Whether it compares a small number that each member has with a constant."""
    match test.args[0] if isinstance(test, n.Op) and test.name == "not" else test:
        case n.Op("eq" | "ne" | "lt" | "le", [left, n.Const()]) if var := small_column(loop, left):
            return loop.members.width <= var.size and var not in facts.of(*loop.body).writes
    return False


def _sifted(loop: n.Each, test: n.Expr, members: n.Expr, steps: list[n.Stmt]) -> n.Expr:
    """Loop fission: the test gets a loop of its own, which an engine can run with no branch."""
    found = n.Local("passing", loop.members.width)
    add = n.Set(found, b.op("or", found, b.bit(loop.local, found.width)))
    steps += (
        n.Set(found, n.Const(0, found.width)),
        n.Each(loop.local, members, (n.If(test, (add,)),)),
    )
    return found


def _offering_some(facts: Facts, vectoriser: Vectoriser, members: n.Expr, core: n.Block) -> n.Expr:
    """Passes over first choices that leave no second one, where they are quick to tell."""
    match core:
        case [n.OfferAll(base, offered)] if facts.of(base).idle:
            return b.op("and", members, vectoriser.perhaps(offered))
    return members


def _at_once(facts: Facts, vectoriser: Vectoriser, loop: n.Each) -> n.Block:
    """The whole effect of a loop that offers, finds, counts or gathers members."""
    member, members = loop.local, loop.members
    match loop.body:
        case [n.Offer(move, n.Const(1))] if base := _less(facts, move, member):
            return (n.OfferAll(base, members),)
        case [n.Return(n.Const())]:
            return (n.If(b.some(members), loop.body),)
        case [n.Set(total, n.Op("add", [same, n.Const(1)], 0, None))] if same is total:
            return (n.Set(total, b.op("add", total, b.op("count", members))),)
        case [n.Set(found, n.Op("or", [same, part]))] if same is found:
            table = vectoriser.table(part) if found.width == members.width else None
            if link := table and cheap_link(table):
                return (n.Set(found, b.op("or", found, b.shift([link], b.ZERO, members))),)
        case [n.Set(answer, test), n.If(stop, [n.Break()], ())] if facts.lies_in(test, 0, 1):
            seeking = stop is answer
            negated = isinstance(stop, n.Op) and (stop.name, stop.args) == ("not", (answer,))
            if (seeking or negated) and (passing := vectoriser.exactly(test)):
                met = b.some(b.op("and" if seeking else "minus", members, passing))
                return (n.If(b.some(members), (n.Set(answer, met if seeking else b.negate(met)),)),)
    return ()


def _gathered(
    facts: Facts,
    loop: n.Each | n.Count,
    guards: list[Guard],
    core: n.Block,
    vectoriser: Vectoriser | None,
) -> n.Block:
    """Collects the moves of a loop in a set, to offer them as one."""
    match core:
        case [n.Offer(move, n.Const(1))] if base := _less(facts, move, loop.local):
            if facts.of(*guards).tells or facts.of(*guards).writes & facts.of(base).reads:
                return ()
            found, start = n.Local("offered", _WORD), list[n.Stmt]()
            sure: n.Expr = n.Const(0, _WORD)
            if isinstance(loop, n.Each) and vectoriser:
                members = facts.bind(loop.members, start)
                tests = (guard for guard in guards if not isinstance(guard, n.Set))
                sure = b.overlap([members, *(vectoriser.surely(test, True) for test in tests)])
                found.width = members.width
                loop = replace(loop, members=b.op("minus", members, found))
            add = n.Set(found, b.op("or", found, b.bit(loop.local, found.width)))
            steps = hoisted(facts, replace(loop, body=_guarded(facts, guards, (add,))))
            return *start, n.Set(found, sure), *steps, n.OfferAll(base, found)
    return ()


def _less(facts: Facts, move: n.Expr, member: n.Local) -> n.Expr | None:
    """What a move's id is without the member, if the member is simply added in."""
    if move is member:
        return b.ZERO
    if not (isinstance(move, n.Op) and move.name in ("add", "sub") and facts.of(move).idle):
        return None
    left, right = move.args
    if member not in walk(right) and (rest := _less(facts, left, member)):
        return b.op(move.name, rest, right)
    if move.name == "add" and member not in walk(left) and (rest := _less(facts, right, member)):
        return b.op("add", left, rest)
    return None
