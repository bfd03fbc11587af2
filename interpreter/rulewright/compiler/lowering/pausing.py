"""Runs the turn cycle as a machine that can stop at a pause, and go on at its answer.

The whole cycle is one function that may pause, the *root*, which `resuming` makes resumable. Around
it stands the code here. It hands the root an answer; and when the root has unwound, it says who is
to act. The functions that translated code could only name, such as `wait`, get their bodies here.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from rulewright.compiler.lowering import answers, endings
from rulewright.compiler.lowering.answers import Asked
from rulewright.compiler.lowering.cycle import Cycle, fired
from rulewright.compiler.lowering.listing import scoped
from rulewright.compiler.lowering.resuming import Resumable
from rulewright.compiler.model import pauses as p
from rulewright.compiler.model.rules import Clause, Model
from rulewright.compiler.translate import Translator
from rulewright.compiler.translate.pauses import seers
from rulewright.compiler.translate.picking import originals
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Mode
from rulewright.core.walk import walk_deep
from rulewright.diagnostics import limits

_MOVE, _SET_UP, _STAGED, _END, _FIRST_RULE = range(5)
"""Where the root begins. From the last on, it runs one of the `setup` rules alone."""
_UNASKED = n.Fault("bad-index", "This is no answer to what is being asked.")
_ANOTHER = "In a `together` block, only the player whose steps they are can be asked."


def with_machine(model: Model, tr: Translator) -> Model:
    """The model with its answers and its machine; or as it is, if nothing in it can pause."""
    q, roots = (
        tr.questions,
        [*model.steps, *((each.rule, each.body) for each in filter(None, [model.flow]))],
    )
    steps = (step for _, block in roots for step in block)
    waits = (
        x for x in walk_deep(*steps) if isinstance(x, n.Call) and x.func in (q.wait, q.suspend)
    )
    if not (model.flow or next(waits, None)):
        return model
    pauses = answers.standing_in(roots, tr.pauses)
    whole = replace(model, moves=(*model.moves, *answers.numbered(model, pauses, ())))
    seen_by = answers.witnesses(whole, q, seers(tr) if model.secrets else None)
    if model.has_secrets or q.together or tr.whispers:
        whole = replace(model, moves=(*model.moves, *answers.numbered(model, pauses, seen_by)))
    machine = _Linker(model, whole, tr, seen_by).machine()
    size = sum(var.size * var.slot_bytes for var in machine.stack.vars)
    if size > limits.STATE_BYTES:
        what = "bytes of locals that outlive a pause"
        raise limits.exceeded(model.sections["rules"], "state", what, limits.STATE_BYTES)
    scratch = model.scratch | {*q.scratch, *machine.earlier.values()}
    return replace(whole, machine=machine, scratch=scratch)


class _Linker:
    def __init__(
        self, declared: Model, model: Model, tr: Translator, seen_by: Sequence[n.Func]
    ) -> None:
        self.model, self.tr, self.q, self.seen_by = model, tr, tr.questions, seen_by
        self.turn, self.status, self.declared = model.turn, model.turn.status, declared
        self.drive = self._drive(model.flow) if model.flow else None
        self.cycle = Cycle(declared, self.q, self.drive)
        read = (
            x for each in model.invariants for x in walk_deep(each.test) if isinstance(x, n.Before)
        )
        loads = dict.fromkeys(x.var for x in walk_deep(*read) if isinstance(x, n.Load))
        self.earlier = {var: replace(var) for var in loads if var is not self.turn.mover}

    def machine(self) -> p.Machine:
        q = self.q
        self._link()
        by_hand = {q.suspend, q.wait, *self.tr.rehearsals, *filter(None, [self.drive])}
        root = self._root()
        # A flow waits through each turn; and an ending that asks `can` tries moves in mid-flow.
        tried = any(each.required for each in self.tr.pauses.values())
        resumable = Resumable(
            root, q, by_hand, [self.drive, *[root] * tried] if self.drive else [root] * tried
        )
        self.root, self.stack = resumable.root, resumable.stack
        self.abandon = n.Func("abandon", body=self._abandoned())
        self.land = n.Func("land", body=(n.Loop(self._landing()),))
        advance = self._advance()
        q.blocker.body = self._blocking(advance)
        examples = {k: self._staged(e.staging) for k, e in self.model.examples.items() if e.staging}
        setup = n.Func(
            "setup", body=(*self.cycle.begun(), *self._run(_SET_UP), *self.cycle.remembered())
        )
        return p.Machine(
            q, self.stack, self.tr.named_locals(), advance, setup, examples, self.earlier
        )

    def _is(self, var: n.Var, value: int) -> n.Expr:
        return b.op("eq", b.load(var), n.Const(value))

    def _set(self, var: n.Var, value: int) -> n.Stmt:
        return b.store(var, n.Const(value, var.width))

    # What translated code calls

    def _link(self) -> None:
        q, model = self.q, self.model
        rewinding = self._is(q.motion, p.REWINDING)
        q.suspend.body = (
            b.store(q.motion, b.cond(rewinding, n.Const(p.RUNNING), n.Const(p.UNWINDING))),
        )
        q.ending.body = (
            n.Return(b.any_of(scoped(each.rule, each.test) for each in model.endings)),
        )
        (seat,) = q.forget.params
        rest = (b.store(var, n.Const(var.initial, var.width), seat) for var in q.terms)
        q.forget.body = (*Asked(model, q, seat).withdrawn(), *rest)
        q.wait.body = self._waiting()
        for rehearse, steps in self.tr.rehearsals.items():
            rehearse.body = self._rehearsal(rehearse.params, steps)

    def _waiting(self) -> n.Block:
        q, (pause, player), moves = self.q, self.q.wait.params, self.model.moves
        asked, number = Asked(self.model, q, q.seat(player)), n.Local("answer")
        digit = n.Local("digit")
        answered = (
            n.Set(
                digit,
                b.cond(b.op("eq", number, asked.stop), b.NONE, b.op("sub", number, asked.base)),
            ),
            *(*asked.withdrawn(), n.Return(digit)),
        )
        places = {
            (m.rule, m.answer.pause): at
            for at, m in enumerate(moves)
            if m.answer and not m.answer.stops
        }
        rules, pauses = sorted({rule for rule, _ in places}), list(self.tr.pauses.values())
        table = [places.get((rule, each), -1) for rule in rules for each in pauses]
        rows = [
            rules.index(r) * len(pauses) if r in rules else 0 for r in range(len(self.model.rules))
        ]
        resumed = (
            *(self._set(q.motion, p.RUNNING), n.Set(player, b.load(q.whom))),
            *(n.Set(number, b.load(q.answer)), *answered),
        )
        slot = b.op("add", b.op("mul", player, n.Const(limits.TAPE)), b.load(q.cursor))
        # An answer that is no longer on offer spoils the tape, and the player is asked again.
        played = (
            n.Set(number, b.load(q.tape, slot)),
            b.store(q.cursor, b.op("add", b.load(q.cursor), b.ONE)),
            n.If(b.all_of([asked.answers(number), asked.offers(number)]), answered),
            self._set(q.cursor, limits.TAPE),
        )
        taped = (
            n.If(b.op("ne", player, self.turn.moving), (n.Fail(n.Fault("misplaced", _ANOTHER)),)),
            n.If(b.op("lt", b.load(q.cursor), b.load(q.taped, player)), played),
        )
        return (
            n.If(self._is(q.motion, p.REWINDING), resumed),
            b.store(
                q.asked,
                b.lookup(table or [-1], b.op("add", b.lookup(rows, q.rule), pause)),
                asked.seat,
            ),
            *b.when(b.load(q.taping) if q.together else b.FALSE, taped),
            *(b.store(q.whom, player), self._set(q.motion, p.UNWINDING)),
        )

    def _rehearsal(self, params: tuple[n.Local, ...], steps: n.Func) -> n.Block:
        """Keeps nothing of a trial but the question at which it stopped."""
        q, player, digit = self.q, params[0], n.Local("digit")
        trial = (
            b.store(self.turn.mover, player),
            self._set(q.cursor, 0),
            n.Eval(b.call(steps, *params)),
        )
        kept = {var: n.Local(var.name, var.width) for var in q.terms}
        taken = (n.Set(local, b.load(var, player)) for var, local in kept.items())
        slot, asked = q.weight_slot(player, digit), Asked(self.model, q, player)
        # Each trial must begin with no question, so the weights are fetched before one is stored.
        weight = n.Speculate(
            (n.Eval(b.call(q.forget, player)), *p.blanked(q.weights), *trial),
            b.load(q.weights, slot),
            0,
        )
        weighed = n.Each(digit, asked.load(q.options), (b.store(q.weights, weight, slot),))
        return (
            *(n.Set(local, n.Const(0, local.width)) for local in kept.values()),
            n.Eval(n.Speculate((*trial, *taken), b.ZERO, 0)),
            *(b.store(var, local, player) for var, local in kept.items()),
            *b.when(asked.of(lambda answer: answer.pause.weighted), (weighed,)),
        )

    def _drive(self, flow: Clause) -> n.Func:
        """Runs the flow until it gives a turn or ends. Only its other pauses unwind any further."""
        q, steps = self.q, n.Func("flow", body=(n.Scope(flow.rule, flow.body),))
        gave = self._is(q.flow, p.IN_A_TURN)
        stopped = n.If(gave, (self._set(q.motion, p.RUNNING),))
        body = (
            n.If(gave, (self._set(q.motion, p.REWINDING),)),
            *(self._set(q.flow, p.FLOWING), n.Eval(b.call(steps))),
            n.If(self._is(q.motion, p.UNWINDING), (stopped,), (self._set(q.flow, p.ENDED),)),
        )
        return n.Func("drive the flow", body=body)

    # The root, and what stands around it

    def _root(self) -> n.Func:
        entry, cycle = n.Local("entry"), self.cycle
        bodies = (
            (n.Eval(b.call(cycle.advance, *cycle.advance.params)),),
            (*fired(self.model.setup), *cycle.opened()),
            cycle.opened(staged=True),
            endings.tested(self.model),
            *(fired([each]) for each in self.model.setup),
        )
        body: n.Block = ()
        for number, steps in reversed(list(enumerate(bodies))):
            body = b.when(b.op("eq", entry, n.Const(number)), steps, body)
        return n.Func("root", (entry, *cycle.advance.params), 0, body)

    def _enter(self, entry: int, player: n.Expr = b.ZERO, number: n.Expr = b.ZERO) -> n.Stmt:
        return n.Eval(b.call(self.root, b.ZERO, n.Const(entry), player, number))

    def _run(self, entry: int, *args: n.Expr) -> n.Block:
        return self._enter(entry, *args), n.Eval(b.call(self.land))

    def _staged(self, staging: n.Block) -> n.Func:
        """Each `setup` rule runs as far as its first pause."""
        rules = zip(count(_FIRST_RULE), self.model.setup)
        dropped = (
            s for entry, _ in rules for s in (self._enter(entry), n.Eval(b.call(self.abandon)))
        )
        steps = (*self.cycle.begun(), *dropped, *self.cycle.staged(staging), *self._run(_STAGED))
        return n.Func("setup", body=(*steps, *self.cycle.remembered()))

    def _abandoned(self) -> n.Block:
        q = self.q
        tapes = (q.tape, q.taped, q.cursor) if q.together else ()
        rest = q.motion, q.halting, q.gathering, q.taping, *[self.turn.depth] * self.model.nests
        return p.blanked(*self.stack.vars, *q.terms, q.weights, *tapes, *rest)

    def _landing(self) -> n.Block:
        q, status, seat = self.q, self.status, n.Local("seat")
        done = (*p.blanked(q.recalled, q.recalled_by, q.whom), n.Break())
        flowing = b.all_of([self._is(q.flow, p.FLOWING), b.negate(b.load(q.trying))])
        over = b.any_of([b.load(q.halting), b.all_of([flowing, b.call(q.ending)])])
        stop = b.when(self._is(q.flow, p.ENDED), (), (self._set(q.flow, p.STOPPED),))
        held = (b.store(q.held, b.load(v), n.Const(at)) for at, v in enumerate(self._held()))
        fleeting: n.Expr = b.ZERO
        for var in self._fleeting():
            key = n.Local("key")
            mixed = n.Set(key, b.op("mix", key, b.load(var, seat)))
            fleeting = b.do(
                (n.Set(key, fleeting), n.Count(seat, b.ZERO, n.Const(var.size - 1), (mixed,))), key
            )

        def acts(player: n.Expr, mode: n.Expr) -> n.Block:
            return b.store(status.actor, player), b.store(status.mode, mode)

        luck = Asked(self.model, q, q.seat(b.load(q.whom))).of(lambda answer: answer.pause.luck)
        asking = acts(
            b.load(q.whom), b.cond(luck, n.Const(int(Mode.CHANCE)), n.Const(int(Mode.PLAYER)))
        )
        if q.together:
            asked, waiting = Asked(self.model, q, seat), b.load(status.waiting)
            nobody = self._set(status.waiting, 0)
            rolls = (*acts(seat, n.Const(int(Mode.CHANCE))), nobody, n.Break())
            joins = b.store(status.waiting, b.op("or", waiting, b.bit(seat, waiting.width)))
            each = (
                n.If(asked.of(lambda answer: answer.pause.luck), rolls),
                n.If(asked.any, (joins,)),
            )
            all_ = (
                self._set(q.whom, 0),
                nobody,
                self._set(status.mode, int(Mode.TOGETHER)),
                n.Count(seat, b.ZERO, n.Const(q.seats - 1), each),
            )
            asking = (n.If(b.load(q.gathering), all_, asking),)
        return (
            n.If(self._is(q.motion, p.UNWINDING), (), done),
            self._set(q.motion, p.RUNNING),
            n.If(b.op("le", b.ZERO, b.load(q.stuck)), (n.Break(),)),
            n.If(over, (n.Eval(b.call(self.abandon)), *stop, self._enter(_END), n.Continue())),
            *(*held, b.store(q.fleeting, fleeting), self._set(q.paused, 1), *asking, n.Break()),
        )

    def _held(self) -> tuple[n.Var, ...]:
        return self.status.mode, self.status.actor, self.turn.mover

    def _fleeting(self) -> list[n.Var]:
        model = self.model
        own = [var for each in model.variables for var in each.vars if var in model.scratch]
        return own + ([self.turn.follow_ups.fresh] if self.turn.follow_ups.requests else [])

    def _advance(self) -> n.Func:
        q, player, number, slot = self.q, n.Local("player"), n.Local("move"), n.Local("slot")
        asked = Asked(self.model, q, q.seat(player))
        begins: n.Block = (b.store(q.began, number),)
        for var, copy in self.earlier.items():
            begins += (
                n.Count(
                    slot, b.ZERO, n.Const(var.size - 1), (b.store(copy, b.load(var, slot), slot),)
                ),
            )
        restored = (
            b.store(var, b.load(q.held, n.Const(at))) for at, var in enumerate(self._held())
        )
        resumes = (
            n.If(asked.answers(number), (), (n.Fail(_UNASKED),)),
            n.If(self._is(q.flow, p.FLOWING), begins),
            n.If(
                asked.of(lambda answer: answer.pause.recalled),
                self._recalled(asked, player, number),
            ),
            *(b.store(q.answer, number), b.store(q.whom, player), *restored),
            *p.blanked(q.held, q.fleeting, q.paused, self.status.waiting, self.status.turn_ended),
            self._set(q.motion, p.REWINDING),
        )
        declared = n.If(
            b.op("lt", number, n.Const(self.declared.action_count)), (), (n.Fail(_UNASKED),)
        )
        fresh = (declared, *begins, *p.blanked(q.motion, q.taping, q.gathering))
        body = n.If(b.load(q.paused), resumes, fresh), *self._run(_MOVE, player, number)
        return n.Func("advance", (player, number), 0, body)

    def _recalled(self, asked: Asked, player: n.Local, number: n.Local) -> n.Block:
        q, cards, steps = self.q, self.model.cards, list[n.Stmt]()
        thing: n.Expr = b.ZERO
        if cards:
            firsts = originals(cards)
            digit = b.op("min", b.op("sub", number, asked.base), n.Const(len(firsts) - 1))
            thing = b.lookup(firsts, digit)
        picked, declined = self.seen_by
        saw = b.cond(
            b.op("eq", number, asked.stop), b.call(declined, player), b.call(picked, player, thing)
        )
        for var, value in ((q.recalled_by, saw), (q.recalled, number)):
            steps += (
                b.store(var, b.load(var, n.Const(at - 1)), n.Const(at))
                for at in range(var.size - 1, 0, -1)
            )
            steps.append(b.store(var, value))
        return tuple(steps)

    def _blocking(self, advance: n.Func) -> n.Block:
        """A depth-first search through the `required` pauses that follow each other."""
        q, (player, number), found = self.q, self.q.blocker.params, n.Local("rule")
        actor = b.load(self.status.actor)
        asked, stuck = Asked(self.model, q, q.seat(actor)), b.load(q.stuck)

        def tried(answer: n.Expr, _: n.Expr) -> n.Block:
            viable = n.If(b.op("lt", found, b.ZERO), (n.Return(b.NONE),))
            return n.Set(found, b.call(q.blocker, actor, answer)), viable

        goes_on = b.all_of(
            [
                b.load(q.paused),
                b.negate(b.load(q.gathering)),
                asked.of(lambda answer: answer.pause.required),
            ]
        )
        verdict = n.Func(
            "verdict", body=(n.Set(found, stuck), n.If(goes_on, asked.each(tried)), n.Return(found))
        )
        deeper = b.store(q.trying, b.op("add", b.load(q.trying), b.ONE))
        declared = b.op("lt", number, n.Const(self.declared.action_count))
        at_rest = n.If(
            b.all_of([declared, b.load(q.paused)]), p.blanked(q.paused, *q.terms, q.weights)
        )
        trial = n.Speculate(
            (deeper, at_rest, n.Eval(b.call(advance, player, number))), b.call(verdict), 0
        )
        room = b.op("lt", b.load(q.trying), n.Const(limits.LOOK_AHEAD))
        return n.Loop((n.If(room, (n.Return(trial),)), n.Break())), n.Return(b.NONE)
