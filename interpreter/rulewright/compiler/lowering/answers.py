"""Answers as moves: their ids, who sees them, and the listing and judging of those on offer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rulewright.compiler.model import ids
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import Message
from rulewright.compiler.model.pauses import Answer, Pause, Questions
from rulewright.compiler.model.rules import Model, MoveRule, Parameter, Shown
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Stage
from rulewright.core.walk import children
from rulewright.diagnostics import limits


def standing_in(
    roots: Iterable[tuple[int, n.Block]], sites: Mapping[n.Func, Pause]
) -> list[tuple[int, Pause]]:
    """Each pause with each rule from which it can be reached, in the order of the file."""
    found, entered = dict[tuple[int, Pause], None](), set[tuple[int, n.Func]]()
    waiting: list[tuple[int, n.Node]] = [(rule, step) for rule, block in roots for step in block]
    for rule, node in waiting:
        if isinstance(node, n.Call) and node.func in sites:
            found[rule, sites[node.func]] = None
        elif isinstance(node, n.Call) and (rule, node.func) not in entered:
            entered.add((rule, node.func))
            waiting += ((rule, step) for step in node.func.body)
        within = node.rule if isinstance(node, n.Scope) else rule
        waiting += ((within, child) for child in children(node))

    def place(each: tuple[int, Pause]) -> tuple[object, ...]:
        rule, pause = each
        return (
            rule,
            not pause.span.file.startswith("<"),
            pause.span.line,
            pause.span.column,
            pause.luck,
        )

    return sorted(found, key=place)


def numbered(
    model: Model, pauses: Sequence[tuple[int, Pause]], seen_by: Sequence[n.Func]
) -> Iterator[MoveRule]:
    """For each pause, a rule of its picks and perhaps one to stop. `seen_by` is for those two."""
    base, idle = model.action_count, n.Func("answer")
    for rule, pause in pauses:
        thing, answer = n.Local("thing"), Answer(pause, False, base)
        size, is_range = len(pause.values), isinstance(pause.values, range)
        name = getattr(t.domain_of(pause.type), "name", "answer")
        parameter = Parameter(name, pause.type, thing, pause.values[0] if is_range else 0, size)
        text = n.Func("text", (thing,), 0, (n.Say(0, b.ZERO, (thing,)),))
        picks = MoveRule(
            *(pause.name, rule, -1, "chance" if pause.luck else "player", base),
            unasked=False, nameless=False, times=None, played=None,
            parameters=(parameter if is_range else replace(parameter, values=tuple(pause.values)),),
            gate=b.TRUE, weight=b.ONE, conditions=(), body=(), consequences=(),
            notation=((Shown(Message((pause.type,)), text), (0,)),),
            seen_by=seen_by[0] if seen_by else None, can=idle, perform=idle, answer=answer,
        )  # fmt: skip
        yield picks
        if pause.stop:
            yield replace(
                picks, base=base + size, parameters=(), notation=(pause.stop,),
                seen_by=seen_by[1] if seen_by else None, answer=answer._replace(stops=True),
            )  # fmt: skip
        base = answer.ids.stop
        if base > limits.MOVE_IDS:
            raise limits.exceeded(pause.span, "moves", "different moves", limits.MOVE_IDS)


class Asked:
    """Code about the question that one seat has."""

    def __init__(self, model: Model, questions: Questions, seat: n.Expr) -> None:
        self._moves, self.q, self.seat = model.moves, questions, seat
        self.index = b.load(questions.asked, seat)
        self.any = b.op("le", b.ZERO, self.index)
        self.base = self.of(lambda answer: answer.first)
        self.stop = self.of(lambda answer: answer.first + len(answer.pause.values))
        """The id that stops, if there is one."""
        self.end = self.of(lambda answer: answer.ids.stop)
        self.rule = b.lookup([0, *(move.rule for move in model.moves)], self.index, -1)

    def of(self, fact: Callable[[Answer], int]) -> n.Expr:
        table = [int(fact(move.answer)) if move.answer else 0 for move in self._moves]
        return b.lookup([0, *table], self.index, -1)

    def load(self, var: n.Var) -> n.Expr:
        return b.load(var, self.seat)

    def answers(self, number: n.Expr) -> n.Expr:
        """Whether an id is one of this pause's, on offer or not."""
        return b.all_of([b.op("le", self.base, number), b.op("lt", number, self.end)])

    def offers(self, number: n.Expr) -> n.Expr:
        """Given an id that `answers`."""
        q, digit = self.q, b.op("sub", number, self.base)
        ranged = b.all_of(
            [b.op("le", self.load(q.start), digit), b.op("lt", digit, self.load(q.end))]
        )
        listed = b.all_of(
            [b.op("lt", digit, n.Const(q.options.width)), b.op("has", self.load(q.options), digit)]
        )
        stops = b.op("eq", number, self.stop)
        return b.cond(stops, b.op("lt", b.ZERO, self.load(q.stop)), b.any_of([ranged, listed]))

    def each(self, body: Callable[[n.Expr, n.Expr], n.Block]) -> n.Block:
        """Runs a body with the id and weight of each answer on offer."""
        q, digit, base = self.q, n.Local("digit"), n.Local("base")
        number, last = b.op("add", base, digit), b.op("sub", self.load(q.end), b.ONE)
        weight = b.op("max", b.load(q.weights, q.weight_slot(self.seat, digit)), b.ONE)
        weighed, even = (
            (n.Each(digit, self.load(q.options), body(number, each)),) for each in (weight, b.ONE)
        )
        return (
            n.Set(base, self.base),
            n.Count(digit, self.load(q.start), last, body(number, b.ONE)),
            *b.when(self.of(lambda answer: answer.pause.weighted), weighed, even),
            *b.when(self.load(q.stop), body(self.stop, self.load(q.stop))),
        )

    def withdrawn(self) -> n.Block:
        """Blanks what is on offer."""
        q, digit = self.q, n.Local("digit")
        unweighed = n.Each(
            digit,
            self.load(q.options),
            (b.store(q.weights, b.ZERO, q.weight_slot(self.seat, digit)),),
        )
        offer = q.asked, q.options, q.start, q.end, q.stop
        blanks = (b.store(var, n.Const(var.initial, var.width), self.seat) for var in offer)
        return (*b.when(self.of(lambda answer: answer.pause.weighted), (unweighed,)), *blanks)


def each_legal(
    model: Model,
    player: n.Expr,
    body: Callable[[n.Expr, n.Expr], n.Block],
    pause: Pause | None = None,
) -> n.Block:
    """Runs a body with the id and weight of each legal answer. The pause may be known."""
    assert model.machine
    q = model.machine.questions
    asked = Asked(model, q, q.seat(player))
    pauses = [pause] if pause else [move.answer.pause for move in model.moves if move.answer]
    if not any(each.required for each in pauses):
        return asked.each(body)
    # If every answer is a dead end, luck has led here, and the game must go on all the same.
    viable = n.Local("viable")
    passes = asked.each(
        lambda number, _: (
            n.If(
                b.all_of([b.negate(viable), _is_viable(q, player, number)]),
                (n.Set(viable, b.TRUE),),
            ),
        )
    )
    kept = asked.each(
        lambda number, weight: (
            n.If(b.cond(viable, _is_viable(q, player, number), b.TRUE), body(number, weight)),
        )
    )
    required = asked.of(lambda answer: answer.pause.required)
    return n.Set(viable, b.FALSE), n.If(required, passes), *kept


def listing(model: Model, declared: n.Func) -> n.Func:
    """While steps are paused, only their answers are legal."""
    assert model.machine
    offered = each_legal(model, PLAYER, lambda number, weight: (n.Offer(number, weight),))
    paused = b.load(model.machine.questions.paused)
    body = n.If(paused, offered, (n.Eval(b.call(declared, PLAYER)),))
    return n.Func(declared.name, (PLAYER,), 0, (body,))


def _is_viable(q: Questions, player: n.Expr, number: n.Expr) -> n.Expr:
    return b.op("lt", b.call(q.blocker, player, number), b.ZERO)


def judging(model: Model, declared: n.Func, verdict: n.Block) -> n.Func:
    """(player, id): `declared` for a declared move at rest, and else the verdict."""
    assert model.machine
    first = next((move.base for move in model.moves if move.answer), model.action_count)
    at_rest = b.negate(b.load(model.machine.questions.paused))
    own = b.all_of([at_rest, b.op("lt", NUMBER, n.Const(first))])
    body = n.If(own, (n.Return(b.call(declared, PLAYER, NUMBER)),)), *verdict
    return n.Func(declared.name, (PLAYER, NUMBER), 0, body)


PLAYER, NUMBER = n.Local("player"), n.Local("move")


def refusal(model: Model, declared: n.Func) -> n.Func:
    """A refusal cites the rule that is asking or, if none is, the rule of the answer."""
    assert model.machine
    q, rules = model.machine.questions, len(model.rules)
    asked = Asked(model, q, q.seat(PLAYER))

    def refused(stage: int, rule: n.Expr) -> n.Block:
        return (n.Return(b.op("add", n.Const(stage * rules), rule)),)

    firsts = {move.rule: move for move in reversed(model.moves) if move.answer}
    unasked = ids.dispatch(
        [*reversed(firsts.values())],
        NUMBER,
        lambda move: refused(Stage.NOT_NOW, n.Const(move.rule)),
    )
    verdict = (
        n.If(asked.any, (), unasked),
        n.If(asked.answers(NUMBER), (), refused(Stage.GATE, asked.rule)),
        n.If(asked.offers(NUMBER), (), refused(Stage.DOMAIN, asked.rule)),
        n.Return(b.NONE),
    )
    return judging(model, declared, verdict)


def witnesses(model: Model, q: Questions, seers: n.Func | None) -> tuple[n.Func, n.Func]:
    """(player, thing) and (player): who sees a pick, and who sees the pause declined."""
    player, thing, size = n.Local("player"), n.Local("thing"), model.players.size
    asked = Asked(model, q, q.seat(player))
    told = asked.load(q.audience)
    picked = told
    if seers and model.cards and model.cards in q.selections:
        twins = b.lookup(model.cards.twins, thing, 0, model.cards.size)
        held = b.op("first", b.op("and", asked.load(q.selections[model.cards][0]), twins))
        lies = asked.of(lambda answer: answer.pause.seen == "where it lies")
        picked = b.cond(lies, b.call(seers, b.op("max", held, thing)), told)
    declined = b.cond(asked.of(lambda answer: answer.pause.seen == "told"), told, b.full(size))

    def within(audience: n.Expr, *params: n.Local) -> n.Func:
        alone = b.cond(b.load(q.gathering), b.bit(player, size), b.full(size))
        seen = b.op("or", b.op("and", audience, alone), asked.load(q.chooser))
        return n.Func("seen by", params, size, (n.Return(seen),))

    return within(picked, player, thing), within(declined, player)
