"""Lists the legal moves, and says which rule forbids one that is not."""

from collections.abc import Callable, Container, Sequence

from rulewright.compiler.model import ids
from rulewright.compiler.model.rules import Clause, Model, MoveRule, Parameter
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import RANK_BITS, Mode, Stage
from rulewright.core.walk import walk

MODES = {"player": Mode.PLAYER, "chance": Mode.CHANCE, "together": Mode.TOGETHER}


def scoped(rule: int, code: n.Expr) -> n.Expr:
    return code if isinstance(code, n.Const) else n.RuleScope(rule, code, code.width)


def on_offer(model: Model, move: MoveRule) -> n.Expr:
    return model.turn.follow_ups.offers(move.index, move.unasked)


def in_play(model: Model, move: MoveRule) -> n.Expr:
    """Whether this is the kind of move that the game is waiting for."""
    tests = [on_offer(model, move)]
    if any(other.kind != move.kind for other in model.moves):
        mode = b.load(model.turn.status.mode)
        tests.insert(0, b.op("eq", mode, n.Const(int(MODES[move.kind]))))
    return b.all_of(tests)


def each_value(parameter: Parameter, body: n.Block) -> n.Block:
    local, members = parameter.local, parameter.members
    if members is None:
        return (n.Count(local, *parameter.between, body),)
    if domain := ids.copies(parameter):
        return (n.Each(local, ids.one_of_each(domain.twins, members), body),)
    if parameter.shift:
        digit = n.Local("digit")
        value = n.Set(local, b.op("add", digit, n.Const(parameter.shift)))
        return (n.Each(digit, members, (value, *body)),)
    return (n.Each(local, members, body),)


def _is_value(parameter: Parameter) -> n.Expr:
    local = parameter.local
    if parameter.members is None:
        low, high = parameter.between
        return b.all_of([b.op("le", low, local), b.op("le", local, high)])
    return b.op("has", parameter.members, b.op("sub", local, n.Const(parameter.shift)))


def conditions(move: MoveRule) -> Sequence[Clause]:
    """In the order of the file. A chance move that weighs nothing cannot happen."""
    if move.weight is b.ONE:
        return move.conditions
    return [*move.conditions, Clause(move.rule, b.op("lt", b.ZERO, move.weight))]


def guarded(move: MoveRule, clauses: Sequence[Clause]) -> Sequence[Clause]:
    """With those last that try the move out, since the others may be what makes it safe to."""

    def tries(clause: Clause) -> bool:
        calls = (node for node in walk(clause.test) if isinstance(node, n.Call))
        return any(call.func is move.perform for call in calls)

    return sorted(clauses, key=tries) if len(clauses) > 1 else clauses


def each_legal(
    move: MoveRule, body: n.Block, noting: bool = False, waived: Container[Clause] = ()
) -> n.Block:
    """Runs a body for each choice that no `require` forbids, in the order of their ids."""
    tests = []
    for condition in (each for each in guarded(move, conditions(move)) if each not in waived):
        test = scoped(condition.rule, condition.test)
        noted = b.do((n.Note(condition.rule),), b.FALSE)
        tests.append(b.cond(test, b.TRUE, noted) if noting else test)
    body = b.when(b.all_of(tests), body)
    for parameter in reversed(move.parameters):
        body = each_value(parameter, body)
    return (n.Scope(move.rule, b.when(move.gate, body)),)


def each_move(model: Model, listed: Callable[[MoveRule], n.Block]) -> n.Block:
    return sum((b.when(in_play(model, move), listed(move)) for move in model.moves), ())


def weight(move: MoveRule) -> n.Expr:
    """A card is as likely to be drawn as there are copies of it."""
    total = move.weight
    for parameter in move.parameters if move.kind == "chance" else ():
        if parameter.members and (domain := ids.copies(parameter)):
            held = b.op("count", b.op("and", parameter.members, ids.alike(domain, parameter.local)))
            fault = n.Fault("out-of-range", "This weight, {}, is too large.")
            total = b.checked(b.op("mul", total, held), 1, n.HEAVIEST, fault)
    return total


def offer(move: MoveRule) -> n.Block:
    return (n.Offer(ids.encoded(move), weight(move)),)


def listing(model: Model, rank: Callable[[MoveRule], n.Expr], noting: bool) -> n.Func:
    player, best, ranked = n.Local("player"), n.Local("best"), n.Local("rank")

    outranking: n.Block = ()
    for place, ranking in enumerate(reversed(model.rankings if noting else ())):
        digits = (b.op("div", each, n.Const(1 << RANK_BITS * place)) for each in (best, ranked))
        outranking = b.when(b.op("ne", *digits), (n.Note(ranking.rule),), outranking)
    outranking = outranking and b.when(b.op("le", b.ZERO, best), outranking)

    def offering(move: MoveRule) -> n.Block:
        steps = offer(move)
        if model.rankings and move.kind != "chance":
            better = b.when(b.op("lt", best, ranked), (n.Retract(), n.Set(best, ranked)))
            steps = b.when(b.op("eq", best, ranked), steps)
            steps = (n.Set(ranked, rank(move)), *outranking, *better, *steps)
        return each_legal(move, steps, noting)

    body = (n.Set(best, b.NONE), *each_move(model, offering))
    return n.Func("moves", (player,), 0, as_mover(model, player, body))


def as_mover(model: Model, player: n.Expr, body: n.Block) -> n.Block:
    """Runs a body, which must not `Return`, with `mover` bound to a player."""
    turn, was = model.turn, n.Local("mover before")
    return n.Set(was, turn.moving), b.store(turn.mover, player), *body, b.store(turn.mover, was)


def can(model: Model, move: MoveRule) -> n.Block:
    """The body of `move.can`."""
    search = n.Func(f"any {move.name}", body=each_legal(move, (n.Return(b.TRUE),)))
    seated = (b.store(model.turn.mover, move.can.params[0]),)
    return (n.Return(n.Speculate(seated, b.call(search), 0)),)


def can_move(model: Model, player: n.Local) -> n.Block:
    """Whether a player has any move at all."""
    turn = model.turn
    acting = b.op("eq", player, b.load(turn.status.actor))
    acting = b.any_of([acting, b.op("has", b.load(turn.status.waiting), player)])

    def could(move: MoveRule) -> n.Block:
        offered, unasked = on_offer(model, move), n.Const(int(move.unasked))
        offered = offered if isinstance(offered, n.Const) else b.cond(acting, offered, unasked)
        return b.when(b.all_of([offered, b.call(move.can, player)]), (n.Return(b.TRUE),))

    return sum(map(could, model.moves), ())


def refusal(model: Model, as_written: bool = False) -> n.Func:
    player, number, rules = n.Local("player"), n.Local("move"), len(model.rules)

    def unless(test: n.Expr, stage: int, rule: int) -> n.Block:
        return b.when(scoped(rule, test), (), (n.Return(n.Const(stage * rules + rule)),))

    def judged(move: MoveRule) -> n.Block:
        steps = unless(in_play(model, move), Stage.NOT_NOW, move.rule)
        steps += unless(move.gate, Stage.GATE, move.rule) + ids.decoded(move, number)
        for index, parameter in enumerate(move.parameters):
            inside = _is_value(parameter)
            if domain := ids.copies(parameter):
                first = b.op(
                    "eq", parameter.local, b.op("first", ids.alike(domain, parameter.local))
                )
                inside = b.all_of([first, b.do(ids.held_copy(parameter), inside)])
            steps += unless(inside, Stage.DOMAIN + index, move.rule)
        written = conditions(move)
        for each in written if as_written else guarded(move, written):
            steps += unless(each.test, Stage.REQUIRE + written.index(each), each.rule)
        return steps

    body = (*ids.dispatch(model.moves, number, judged), n.Return(b.NONE))
    return n.Func("refusal", (player, number), 0, (b.store(model.turn.mover, player), *body))
