"""From the typed tree to the model.

Each clause is translated by itself. A clause may call `can` or `afterwards` of a move whose own
clauses come later, so those functions are declared first and linked last, as a linker would.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, TypeVar

from rulewright.compiler.lowering import cycle, listing, pausing, placement, secrets
from rulewright.compiler.model import ids
from rulewright.compiler.model import rules as m
from rulewright.compiler.model.spellings import Omissible, Spelling
from rulewright.compiler.model.strategies import Match, Strategy, StrategyLine
from rulewright.compiler.model.turn import Turn
from rulewright.compiler.translate import Translator, pauses
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed import ruleset as typed
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.walk import locals_in, reachable, walk, walk_deep
from rulewright.diagnostics.errors import Diagnostic, RulesetError, Span, error

_Key = TypeVar("_Key")


def assemble(ruleset: typed.Ruleset) -> m.Model:
    tr = _Clauses(ruleset)
    rules = ruleset.rules
    moves = {move.name: tr.move(move) for move in rules.moves}
    for history, key in ruleset.history_keys.items():
        tr.history_key(history).body = (n.Return(tr.expression(key)),)
    model = m.Model(
        **vars(ruleset.declarations),
        turn=tr.turn,
        flow=m.Clause(flow.rule, body=tr.block(flow.body)) if (flow := ruleset.flow) else None,
        machine=None,
        nests=False,
        scratch=frozenset(),
        starts=MappingProxyType({v: tr.block(steps) for v, steps in ruleset.starts.items()}),
        secrets=MappingProxyType({v: tr.secret(each) for v, each in ruleset.secrets.items()}),
        secret_kinds=MappingProxyType({k: tr.secret(s) for k, s in ruleset.secret_kinds.items()}),
        known_to=MappingProxyType({v: tr.formula(f) for v, f in ruleset.known_to.items()}),
        history_keys=MappingProxyType(
            {each: tr.history_key(each) for each in ruleset.history_keys}
        ),
        setup=tr.clauses("setup"),
        moves=tuple(moves.values()),
        rankings=tuple(
            m.Ranking(
                each.rule,
                MappingProxyType(
                    {moves[name]: tr.expression(v) for name, v in each.values.items()}
                ),
                each.most,
                tr.optional(each.depth),
            )
            for each in rules.rankings
        ),
        turn_start=tr.clauses("turn_start"),
        turn_end=tr.clauses("turn_end"),
        skips=tr.clauses("skip"),
        endings=tuple(map(tr.ending, rules.endings)),
        invariants=tuple(
            m.Invariant(
                *(each.rule, tr.expression(each.test), each.span, moves.get(each.move or "")),
                tuple((span, tr.text(side)) for span, side in each.sides),
            )
            for each in rules.invariants
        ),
        score=tr.formula(ruleset.score) if ruleset.score else None,
        evaluation=tr.formula(ruleset.evaluation) if ruleset.evaluation else None,
        display=tr.display(ruleset.display),
        wordings=MappingProxyType({k: tr.text(each) for k, each in ruleset.wordings.items()}),
        examples=MappingProxyType({k: tr.example(each) for k, each in ruleset.examples.items()}),
        set_forms=MappingProxyType(tr.set_forms()),
    )
    if tr.looks:
        message = "Only a strategy can ask what is `seen`. A rule goes by how things really stand."
        raise error(tr.looks[0], "misplaced", message)
    ways = tuple(map(tr.strategy, ruleset.strategies))
    model = replace(model, nests=bool(tr.routines))
    for variable, secret in model.secrets.items():
        func = tr.audience(variable)
        func.params, func.body = secret.seen_by.params, secret.seen_by.body
    # Before linking: what a move reads once it has begun is not asked of a position at rest.
    model = replace(model, scratch=frozenset(_scratch(model)))
    for move in model.moves:
        move.perform.params, move.perform.body = move.locals, cycle.performing(model, move)
        move.can.body = listing.can(model, move)
    tr.can_move.body = listing.can_move(model, tr.can_move.params[0])
    _refuse_circles(model)
    placement.check(model, tr)
    model = pausing.with_machine(model, tr)
    for move in model.moves:
        if begin := tr.beginnings.get(move.index):
            begin.params, begin.body = move.locals, _beginning(model, move)
    return secrets.with_strategies(model, ways, ruleset.guide)


def _beginning(model: m.Model, move: m.MoveRule) -> n.Block:
    """Makes a move as far as its first pause, for a strategy's `afterwards`."""
    if (machine := model.machine) and move.kind == "player":
        q, turn, player = machine.questions, model.turn, n.Local("player")
        if not {q.wait, q.suspend}.isdisjoint(reachable([move.perform])):
            made = n.Eval(b.call(machine.advance, player, ids.encoded(move)))
            start = n.Set(player, turn.moving), b.store(q.trying, b.ONE)
            return *start, made, b.store(turn.mover, player)
    return (n.Eval(b.call(move.perform, *move.locals)),)


class _Clauses(Translator):
    def __init__(self, ruleset: typed.Ruleset) -> None:
        super().__init__(Turn(ruleset.declarations.players.size, ruleset.requests))
        self.declarations, self.secrecy = ruleset.declarations, ruleset.pauses
        self.secrets = {variable: each.others_see for variable, each in ruleset.secrets.items()}
        self.grows = ruleset.declarations.growth is not None
        self.questions = pauses.questions_for(ruleset)
        self._messages = ruleset.declarations.messages
        self._parts: dict[int, m.Part] = {}
        self._tests: dict[int, n.Func] = {}
        self._clauses: dict[tuple[str, str | None], list[typed.Clause]] = {}
        for clause in ruleset.rules.clauses:
            self._clauses.setdefault((clause.when, clause.move), []).append(clause)

    def optional(self, value: tree.Scalar | None) -> n.Expr | None:
        return self.expression(value) if value else None

    def formula(self, formula: typed.Formula) -> n.Func:
        code = self.expression(formula.value)
        return n.Func("formula", self._params(formula.params), code.width, (n.Return(code),))

    def text(self, text: typed.Text) -> m.Shown:
        func = n.Func("text", self._params(text.params), 0, self.block((text.say,)))
        return m.Shown(self._messages[text.message], func)

    def display(self, display: typed.Display) -> m.Display:
        def texts(each: tuple[tuple[_Key, typed.Text], ...]) -> tuple[tuple[_Key, m.Shown], ...]:
            return tuple((key, self.text(text)) for key, text in each)

        def region(where: typed.Formula | None) -> n.Func | None:
            return self.formula(where) if where else None

        return m.Display(
            self.text(display.label) if display.label else None,
            self.text(display.note) if display.note else None,
            tuple((colour, self.formula(where)) for colour, where in display.tints),
            region(display.highlight),
            texts(display.panel),
            texts(display.each_player),
            texts(display.each_card),
            texts(display.each_move),
            tuple((colour, self.formula(where)) for colour, where in display.halos),
            region(display.dotted),
            display.spinner,
            tuple(m.Sheet(name, own, texts(lines)) for name, own, lines in display.sheets),
            display.tabled,
            tuple(m.Lined(x.rule, region(x.region), x.length, x.along) for x in display.lines),
            display.scored,
        )

    def secret(self, secret: typed.Secret) -> m.Secret:
        return m.Secret(self.formula(secret.seen_by), secret.others_see)

    def clauses(self, when: str, move: str | None = None) -> tuple[m.Clause, ...]:
        found = self._clauses.get((when, move), ())
        return tuple(m.Clause(c.rule, self.expression(c.test), self.block(c.body)) for c in found)

    def move(self, move: typed.Move) -> m.MoveRule:
        params, seen_by = self._params(move.locals), None
        if audience := self.optional(move.seen_by):
            mover = n.Local("mover")
            body = (b.store(self.turn.mover, mover), n.Return(audience))
            seen_by = n.Func("seen by", (mover, *params), audience.width, body)
        made = m.MoveRule(
            *(move.name, move.rule, move.index, move.kind, move.base),
            *(move.unasked, move.nameless, move.times, move.played),
            parameters=tuple(map(self._parameter, move.parameters)),
            gate=self.expression(move.gate),
            weight=self.optional(move.weight) or b.ONE,
            conditions=self.clauses("require", move.name),
            body=self.block(move.body),
            consequences=self.clauses("after", move.name),
            notation=tuple(p if isinstance(p, str) else self._part(p) for p in move.notation),
            spellings=tuple(map(self._spelling, move.spellings)),
            seen_by=seen_by,
            can=self.can(move.index),
            perform=self.perform(move.index),
        )
        steps = (*made.body, *(step for each in made.consequences for step in each.body))
        if move.kind == "player" and any(ask.required for ask in self.secrecy):
            called = (node.func for node in walk_deep(*steps) if isinstance(node, n.Call))
            if any(func in self.pauses and self.pauses[func].required for func in called):
                blocker = b.call(self.questions.blocker, self.turn.moving, ids.encoded(made))
                viable = m.Clause(move.rule, b.op("lt", blocker, b.ZERO))
                made = replace(made, conditions=(*made.conditions, viable))
        return made

    def _part(self, text: typed.Text) -> m.Part:
        if text.message not in self._parts:
            used = locals_in(*(shown := self.text(text)).func.body)
            uses = tuple(i for i, each in enumerate(shown.func.params) if each in used)
            self._parts[text.message] = shown, uses
        return self._parts[text.message]

    def _spelling(self, spelling: typed.Spelling) -> m.Spelling:
        parts: list[str | Omissible[n.Func] | m.Part] = []
        for part in spelling.parts:
            if isinstance(part, Omissible):
                parts.append(Omissible(part.words, self._test(part.test)))
            else:
                parts.append(part if isinstance(part, str) else self._part(part))
        code: dict[str, Any] = {"when": self._test(spelling.when), "parts": tuple(parts)}
        return Spelling(**vars(spelling) | code)

    def _test(self, test: typed.Formula | None) -> n.Func | None:
        """The lines of one entry share its `when`."""
        if test and id(test) not in self._tests:
            self._tests[id(test)] = self.formula(test)
        return self._tests.get(id(test))

    def ending(self, ending: typed.Ending) -> m.Ending:
        return m.Ending(
            *(ending.rule, self.expression(ending.test), self.block(ending.body)),
            *(self.optional(ending.winners), self.optional(ending.losers)),
            self.formula(ending.payoff) if ending.payoff else None,
            ending.overrides,
        )

    def example(self, example: typed.Example) -> m.Example:
        expectations = (
            m.Expectation(
                e.span, self.formula(e.holds), tuple((s, self.text(x)) for s, x in e.sides)
            )
            for e in example.expectations
        )
        staging = None if example.staging is None else self.block(example.staging)
        return m.Example(staging, tuple(expectations))

    def strategy(self, strategy: Strategy[tree.Local, tree.Scalar]) -> Strategy[n.Local, n.Expr]:
        def line(each: StrategyLine[tree.Local, tree.Scalar]) -> StrategyLine[n.Local, n.Expr]:
            matches = (
                Match(
                    x.target, self._params(x.locals), self.expression(x.test), self.optional(x.rank)
                )
                for x in each.matches
            )
            return StrategyLine(each.span, each.never, tuple(matches))

        def made() -> Strategy[n.Local, n.Expr]:
            head, rest = (strategy.name, strategy.text, strategy.span), strategy.otherwise
            lines = tuple(map(line, strategy.lines))
            return Strategy(*head, lines, self.strategy(rest) if rest else None, strategy.inherited)

        return self.shared(strategy, made)

    def set_forms(self) -> dict[n.Func, Span]:
        own = {func: each.definition for each, func in self.functions.items() if func.set_form}
        return {f: d.set_form.source.span for f, d in own.items() if d.set_form and not d.library}

    def _params(self, locals_: Sequence[tree.Local]) -> tuple[n.Local, ...]:
        return tuple(map(self.local, locals_))

    def _parameter(self, parameter: typed.Parameter) -> m.Parameter:
        local, source = parameter.local, parameter.source
        found = m.Parameter(
            local.name, local.type, self.local(local), parameter.low, parameter.size
        )
        if isinstance(source, tree.Range):
            return replace(
                found, between=(self.expression(source.low), self.expression(source.high))
            )
        if isinstance(source, tree.Numbers):
            return replace(found, members=self.expression(source.bits), shift=parameter.low)
        return replace(found, members=self.expression(source))


def _questions(model: m.Model) -> Iterator[n.Node]:
    """What is asked of a position that is at rest."""
    for move in model.moves:
        yield from (move.gate, move.weight, *(clause.test for clause in move.conditions))
        for parameter in move.parameters:
            yield from [parameter.members] if parameter.members else parameter.between
    for ranking in model.rankings:
        yield from (*ranking.values.values(), ranking.depth or b.ZERO)


def _reactions(model: m.Model) -> Iterator[n.Node]:
    """What runs once a move has begun."""
    follows = [clause for move in model.moves for clause in move.consequences]
    for clause in (*follows, *model.turn_start, *model.turn_end, *model.skips):
        yield from (clause.test, *clause.body)
    for move in model.moves:
        yield from move.body
    yield from model.flow.body if model.flow else ()
    for ending in model.endings:
        yield from filter(None, (ending.test, *ending.body, ending.winners, ending.losers))
        yield from ending.payoff.body if ending.payoff else ()
    for func in (model.score, *(secret.seen_by for secret in model.secrets.values())):
        yield from func.body if func else ()


def _scratch(model: m.Model) -> Iterator[n.Var]:
    """What cannot bear on the rest of the game does not make two positions differ."""

    def read_by(roots: Iterator[n.Node]) -> set[n.Var]:
        return {node.var for node in walk_deep(*roots) if isinstance(node, n.Load)}

    asked = read_by(_questions(model))
    yield from model.turn.scratch
    for variable in model.variables:
        if (
            variable.lasts == "move"
            and variable.role != "shown"
            and asked.isdisjoint(variable.vars)
        ):
            yield from variable.vars
    for history in model.histories:
        yield from (history.latest, history.forgotten)
    if model.counters:
        yield from set(model.counters) - asked - read_by(_reactions(model))


def _refuse_circles(model: m.Model) -> None:
    """Definitions cannot call themselves, so a circle passes through `can` or `afterwards`."""
    owners = {func: move for move in model.moves for func in (move.can, move.perform)}
    done: set[n.Func] = set()

    def callees(func: n.Func) -> Iterator[n.Func]:
        return (node.func for node in walk(*func.body) if isinstance(node, n.Call))

    for root in owners:
        path = {} if root in done else {root: callees(root)}
        while path:
            callee = next(path[next(reversed(path))], None)
            if callee is None:
                done.add(path.popitem()[0])
            elif callee in path:
                funcs = list(path)
                circle = funcs[funcs.index(callee) :]
                if not (move := next((owners[func] for func in circle if func in owners), None)):
                    continue  # effects that start effects
                message = (
                    f"Whether `{move.name}` can be made depends, through `can` or `afterwards`, on "
                    "whether it can be made. Give `can` the moves that are meant."
                )
                at, rule = model.span_of(move.rule), model.rules[move.rule].name
                raise RulesetError([Diagnostic.at(at, "look-ahead-cycle", message, rule=rule)])
            elif callee not in done:
                path[callee] = callees(callee)
