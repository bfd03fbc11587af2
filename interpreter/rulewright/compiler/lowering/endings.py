"""Tests the endings, and records who won and by how much."""

from rulewright.compiler.lowering.listing import scoped
from rulewright.compiler.model.rules import Ending, Model
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import RIVAL_ENDINGS, Mode

_RIVALS = (
    "This ending and `{}` hold at once, and name different winners. "
    "Say which prevails: give one of them `overrides`."
)


def tested(model: Model) -> n.Block:
    """Returns from the function that it stands in, if the game is over."""
    status, steps = model.turn.status, list[n.Stmt]()
    for ending in model.endings:
        over = (
            n.Note(ending.rule),
            *ending.body,
            *_result(model, ending),
            b.store(status.ending, n.Const(ending.rule)),
            b.store(status.mode, n.Const(int(Mode.OVER))),
            b.store(status.waiting, n.Const(0, status.waiting.width)),
            b.store(status.turn_ended, b.TRUE),
        )
        finish = n.Scope(ending.rule, (n.Eval(b.call(n.Func("finish", body=over))),))
        steps += b.when(scoped(ending.rule, ending.test), (finish, n.Return(b.ZERO)))
    return tuple(steps)


def _winners(model: Model, ending: Ending) -> n.Expr:
    size = model.players.size
    everyone, nobody = b.full(size), n.Const(0, size)
    if ending.losers:
        losers = n.Local("losers", size)
        rest = b.cond(b.some(losers), b.op("minus", everyone, losers), nobody)
        return b.do((n.Set(losers, ending.losers),), rest)
    if ending.winners or not ending.payoff:
        return ending.winners or nobody
    # The best paid win, unless all are paid alike. Alone, a player wins by coming out ahead.
    paid = [n.Local("payoff") for _ in range(size)]
    best: n.Expr = paid[0] if size > 1 else b.op("max", paid[0], b.ONE)
    for payoff in paid[1:]:
        best = b.op("max", best, payoff)
    top, found = n.Local("best"), n.Local("winners", size)
    each = (b.cond(b.op("eq", x, top), n.Const(1 << p, size), nobody) for p, x in enumerate(paid))
    steps = [n.Set(payoff, b.call(ending.payoff, n.Const(p))) for p, payoff in enumerate(paid)]
    steps += n.Set(top, best), n.Set(found, b.union(each, size))
    return b.do(
        tuple(steps), b.cond(b.op("eq", found, everyone), nobody, found) if size > 1 else found
    )


def _result(model: Model, ending: Ending) -> n.Block:
    status, size = model.turn.status, model.players.size
    winners, player, total = b.load(status.winners), n.Local("player"), n.Local("total")
    if ending.payoff:
        payoff = b.call(ending.payoff, player)
    else:
        lost = b.op("has", ending.losers, player) if ending.losers else b.some(winners)
        payoff = b.cond(b.op("has", winners, player), b.ONE, b.cond(lost, n.Const(-1), b.ZERO))
    low, high = model.payoff_range
    outside = n.Fault(
        "payoff-range", f"A payoff must be {low} to {high}, and here it would be {{}}."
    )
    paying: n.Block = (b.store(status.payoffs, b.checked(payoff, low, high, outside), player),)
    check: n.Block = ()
    if (wanted := model.payoff_sum) is not None:
        large = n.Fault("overflow", "The payoffs add up to a number too large to hold.")
        paying += (n.Set(total, b.op("add", total, b.load(status.payoffs, player), fault=large)),)
        wrong = n.Fault(
            "payoff-sum", f"The payoffs must add up to {wanted}, and here they make {{}}."
        )
        check = (n.Eval(b.checked(total, wanted, wanted, wrong)),)
    return (
        b.store(status.winners, _winners(model, ending)),
        n.Set(total, b.ZERO),
        n.Count(player, b.ZERO, n.Const(size - 1), paying),
        *check,
    )


def rivals(model: Model) -> n.Block:
    """Fails if a later ending holds as well and names other winners, and nothing says which
    prevails. One with steps of its own is passed over: its winners are not known without them."""
    status, steps, rules = model.turn.status, list[n.Stmt](), len(model.rules)
    earlier, ended = 0, b.load(status.ending)
    settled = dict.fromkeys((ending.rule for ending in model.endings), 0)
    for ending in model.endings:
        if (contested := earlier & ~settled[ending.rule]) and not ending.body:
            other = b.op("ne", _winners(model, ending), b.load(status.winners))
            both = b.all_of([b.op("has", n.Const(contested, rules), ended), ending.test, other])
            fault = n.Fault(RIVAL_ENDINGS, _RIVALS)
            steps.append(
                n.Scope(ending.rule, b.when(both, (n.Eval(n.BoundsCheck(ended, -1, -1, fault)),)))
            )
        earlier |= 1 << ending.rule
        for rule in ending.overrides:
            settled[rule] |= 1 << ending.rule
    return tuple(steps)


def leader(score: n.Func, players: int) -> n.Func:
    """See `Program.leader`."""
    sign, found, best, each = (n.Local(name) for name in ("sign", "leader", "best", "score"))
    steps: list[n.Stmt] = [n.Set(found, b.ZERO), n.Set(best, b.call(score, b.ZERO))]
    for player in map(n.Const, range(1, players)):
        better = b.op("eq", b.op("lt", best, each), b.op("lt", b.ZERO, sign))
        steps += (
            n.Set(each, b.call(score, player)),
            n.Set(found, b.cond(b.op("eq", each, best), b.NONE, b.cond(better, player, found))),
            n.Set(best, b.cond(better, each, best)),
        )
    return n.Func("leader", (sign,), 0, (*steps, n.Return(found)))
