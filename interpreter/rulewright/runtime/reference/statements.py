"""Turns core statements and functions into Python closures."""

import sys
from collections.abc import Callable, Iterable, Mapping
from itertools import count

from rulewright.core import nodes as n
from rulewright.core.fuel import Fuel
from rulewright.core.operations import members_of
from rulewright.core.program import ENDLESS_LOOP, OUT_OF_FUEL, Failure
from rulewright.diagnostics.errors import Span
from rulewright.runtime.kernels.threads import finish, spawn
from rulewright.runtime.reference.expressions import Code, Frame, condition, expression, scoped
from rulewright.runtime.reference.machine import Fired, Machine, Said

_BREAK, _CONTINUE, _RETURN = 1, 2, 3
_FEW_SLOTS = 512
_FEW_PASSES = 20  # a loop that has made no more is not what used up the fuel


class Functions:
    """Compiles each function when it is first called, so loading pays only for what runs."""

    def __init__(self, offsets: Mapping[n.Var, int]) -> None:
        self.offsets = offsets
        self.fuel = Fuel()
        self._compiled: dict[n.Func, Code] = {}

    def get(self, func: n.Func) -> Code:
        """The function as a closure. Its frame is the list of its arguments."""
        if func not in self._compiled:
            self._compiled[func] = self.once(func)
        return self._compiled[func]

    def once(self, func: n.Func) -> Code:
        """The same, but not kept."""
        body: Code | None = None
        padding: list[int] = []

        def run(m: Machine, f: Frame) -> int:
            nonlocal body, padding
            if body is None:
                compiler = _Compiler(self, func)
                code = compiler.block(func.body)
                padding = [0] * (len(compiler.slots) - len(func.params))
                toll = self.fuel.toll(func)
                body = _paying(toll, code) if toll else code
            return m.result if body(m, f + padding) else 0

        return run


class _Compiler:
    def __init__(self, functions: Functions, func: n.Func) -> None:
        self._functions, self._func = functions, func
        self.slots = {param: index for index, param in enumerate(func.params)}

    def slot(self, local: n.Local) -> int:
        return self.slots.setdefault(local, len(self.slots))

    def offset(self, var: n.Var) -> int:
        return self._functions.offsets[var]

    def changed_by(self, trial: n.Speculate) -> list[slice] | None:
        """The slots that it may change; None if the state is so small that all may be copied."""
        offsets = self._functions.offsets
        if max((start + var.size for var, start in offsets.items()), default=0) <= _FEW_SLOTS:
            return None
        changed = self._functions.fuel.analysis.of(*trial.body, trial.value).writes
        return [slice(start, start + var.size) for var, start in offsets.items() if var in changed]

    def function(self, func: n.Func) -> Code:
        code = self._functions.get(func)
        return _recursive(code) if func is self._func or func.reenters else code

    def block(self, block: n.Block) -> Code:
        steps = [self._statement(statement) for statement in block]
        if not steps:
            return lambda m, f: 0
        if len(steps) == 1:
            return steps[0]
        if len(steps) == 2:
            first, second = steps
            return lambda m, f: first(m, f) or second(m, f)

        def run(m: Machine, f: Frame) -> int:
            for step in steps:
                if signal := step(m, f):
                    return signal
            return 0

        return run

    def _statement(self, node: n.Stmt) -> Code:
        match node:
            case n.Set():
                return _set(self.slot(node.local), expression(node.value, self))
            case n.Store(var, n.Const(fixed)):
                return _store_at(self.offset(var) + fixed, expression(node.value, self))
            case n.Store():
                index, value = expression(node.index, self), expression(node.value, self)
                return _store(self.offset(node.var), index, value)
            case n.If():
                test, then = condition(node.test, self), self.block(node.then)
                if not node.otherwise:
                    return lambda m, f: then(m, f) if test(m, f) else 0
                otherwise = self.block(node.otherwise)
                return lambda m, f: then(m, f) if test(m, f) else otherwise(m, f)
            case n.Loop():
                passes = n.Local("passes")
                loop = self._loop(node, passes, lambda m, f: count())
                return _blamed(loop, self.slot(passes), node.span) if node.span else loop
            case n.Each():
                members = expression(node.members, self)
                return self._loop(node, node.local, lambda m, f: members_of(members(m, f)))
            case n.Count():
                low, high = expression(node.low, self), expression(node.high, self)
                return self._loop(node, node.local, lambda m, f: range(low(m, f), high(m, f) + 1))
            case n.Break():
                return lambda m, f: _BREAK
            case n.Continue():
                return lambda m, f: _CONTINUE
            case n.Return():
                return _return(expression(node.value, self))
            case n.Eval():
                value = expression(node.value, self)
                return lambda m, f: value(m, f) & 0
            case n.Scope():
                return scoped(node.rule, self.block(node.body))
        return _effect(node, self)

    def _loop(
        self,
        node: n.Loop | n.Each | n.Count,
        local: n.Local,
        values: Callable[[Machine, Frame], Iterable[int]],
    ) -> Code:
        slot, body, cost = self.slot(local), self.block(node.body), self._functions.fuel.cost(node)

        def run(m: Machine, f: Frame) -> int:
            for value in values(m, f):
                f[slot] = value
                m.fuel -= cost
                if m.fuel < 0:
                    raise Failure(OUT_OF_FUEL)
                if (signal := body(m, f)) and signal != _CONTINUE:
                    return signal if signal == _RETURN else 0
            return 0

        return run


def _blamed(loop: Code, passes: int, span: Span) -> Code:
    """Fuel often runs out in some harmless step that the endless loop repeats."""
    fault = n.Fault(OUT_OF_FUEL.code, ENDLESS_LOOP, span)

    def run(m: Machine, f: Frame) -> int:
        try:
            return loop(m, f)
        except Failure as failure:
            most = failure.endless.value if failure.endless else _FEW_PASSES
            if failure.fault == OUT_OF_FUEL and f[passes] > most:
                failure.endless = Failure(fault, f[passes])
            raise

    return run


def _recursive(code: Code) -> Code:
    """Deep recursion would outgrow Python's stack, so it goes on in a new thread's."""

    def run(m: Machine, f: Frame) -> int:
        try:
            sys._getframe(sys.getrecursionlimit() // 3)
        except ValueError:
            return code(m, f)
        return finish(spawn(code, m, f))

    return run


def _paying(toll: int, body: Code) -> Code:
    def run(m: Machine, f: Frame) -> int:
        m.fuel -= toll
        if m.fuel < 0:
            raise Failure(OUT_OF_FUEL)
        return body(m, f)

    return run


def _set(slot: int, value: Code) -> Code:
    def run(m: Machine, f: Frame) -> int:
        f[slot] = value(m, f)
        return 0

    return run


def _store(start: int, index: Code, value: Code) -> Code:
    def run(m: Machine, f: Frame) -> int:
        place = start + index(m, f)
        m.slots[place] = +value(m, f)  # the sign turns Python's True into 1
        return 0

    return run


def _store_at(place: int, value: Code) -> Code:
    def run(m: Machine, f: Frame) -> int:
        m.slots[place] = +value(m, f)
        return 0

    return run


def _return(value: Code) -> Code:
    def run(m: Machine, f: Frame) -> int:
        m.result = value(m, f)
        return _RETURN

    return run


def _effect(node: n.Stmt, c: _Compiler) -> Code:
    """The statements that reach outside the slots: moves, histories, narration and failure."""
    match node:
        case n.Offer():
            move, weight = expression(node.id, c), expression(node.weight, c)

            def run(m: Machine, f: Frame) -> int:
                m.ids.append(move(m, f))
                m.weights.append(weight(m, f))
                return 0

        case n.OfferAll():
            base, members = expression(node.base, c), expression(node.members, c)

            def run(m: Machine, f: Frame) -> int:
                start = base(m, f)
                ids = [start + member for member in members_of(members(m, f))]
                m.ids += ids
                m.weights += [1] * len(ids)
                return 0

        case n.Retract():

            def run(m: Machine, f: Frame) -> int:
                m.ids, m.weights = [], []
                return 0

        case n.Note(rule, ends):

            def run(m: Machine, f: Frame) -> int:
                if m.trace is not None:
                    m.trace.append(Fired(rule, tuple(m.slots), ends))
                return 0

        case n.Say(message):
            audience, args = expression(node.audience, c), [expression(a, c) for a in node.args]

            def run(m: Machine, f: Frame) -> int:
                said = Said(message, audience(m, f), tuple(arg(m, f) for arg in args))
                if m.trace is not None:
                    m.trace.append(said)
                return 0

        case n.Remember(history) | n.Forget(history):
            key = expression(node.key, c) if isinstance(node, n.Remember) else None

            def run(m: Machine, f: Frame) -> int:
                keys = (*m.histories[history], key(m, f)) if key else ()
                m.histories = (*m.histories[:history], keys, *m.histories[history + 1 :])
                return 0

        case n.Fail(fault):

            def run(m: Machine, f: Frame) -> int:
                raise Failure(fault)

    return run
