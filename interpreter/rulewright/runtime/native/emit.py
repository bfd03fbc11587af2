"""Turns core expressions, statements and functions into IR. It mirrors the reference engine.

The translation is syntax-directed. Every local is a stack slot, which LLVM's SROA pass turns into
SSA form, and a fault is an early return that each caller passes on; see `frame`.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from rulewright.core import nodes as n
from rulewright.core.fuel import Fuel
from rulewright.core.program import OUT_OF_FUEL, Program
from rulewright.core.walk import walk
from rulewright.diagnostics import limits
from rulewright.runtime.native import fans, lanes, layout, links, memory, memos, operations
from rulewright.runtime.native.code import Module
from rulewright.runtime.native.frame import PARAMS, Frame, Unit
from rulewright.runtime.native.jit import Compiled


class Library:
    """One program's machine code. Each entry point is a module, which calls the large functions
    of earlier ones where they lie."""

    def __init__(self, program: Program, where: layout.Layout, hasty: bool) -> None:
        self._bunches, self._layout, self._hasty = program.most_bunches, where, hasty
        self._fuel = Fuel()
        self.faults: dict[n.Fault, int] = {}
        self._entries: dict[tuple[n.Func, bool], Compiled] = {}
        self._addresses: dict[Hashable, int] = {}
        self._memos: list[int] = []

    def entry(self, func: n.Func, heard: bool) -> int:
        """The address of an entry point that calls `func`; see `layout`."""
        if (func, heard) not in self._entries:
            self._entries[func, heard] = self._compile(func, heard)
        return self._entries[func, heard].address

    def _compile(self, func: n.Func, heard: bool) -> Compiled:
        module, metered = Module(), self._fuel.most(func) > limits.FUEL
        unit = Unit(
            module, self._layout, self._fuel, self.faults, self._bunches, metered, _function,
            self._addresses, self._memos,
        )  # fmt: skip
        f = Frame(unit, heard, str(limits.FUEL))
        f.emit(f"ret i64 {f.invoke(func, ['%player', '%move'][: len(func.params)])}")
        f.on_failure("ret i64 0")
        entry = f.define(f"i64 @entry({PARAMS}, i64 %player, i64 %move)")
        code = Compiled(module.text(entry), self._hasty)
        self._addresses |= {key: code.find(name) for key, name in module.exported.items()}
        return code


def _function(unit: Unit, func: n.Func, heard: bool, name: str) -> str:
    f = Frame(unit, heard, "%fuel" if unit.metered else "0")
    kind, params = f.type(func.width), [PARAMS, "i64 %fuel"]
    for index, param in enumerate(func.params):
        params.append(f"{f.type(param.width)} %a{index}")
        f.store(f.type(param.width), f"%a{index}", f.local(param))
    f.result = f.variable(kind, "zeroinitializer")
    if any(isinstance(node, n.Offer | n.OfferAll | n.Retract) for node in walk(*func.body)):
        f.counters = {word: f.variable("i64") for word in (layout.BUNCHES, layout.TOTAL)}
    f.load_counters()
    _pay(f, unit.fuel.toll(func))
    _block(f, func.body)
    f.fall(f.returned)
    f.store_counters()
    value = f.load(kind, f.result)
    if unit.can_fail(func):
        fuel, both = f.load("i64", f.fuel), f"{{{kind}, i64}}"
        fuel = f.value(f"and i64 {fuel}, {n.HIGHEST}")  # so that an inlined test folds away
        pair = f.value(f"insertvalue {both} poison, {kind} {value}, 0")
        f.emit(f"ret {both} {f.value(f'insertvalue {both} {pair}, i64 {fuel}, 1')}")
        f.on_failure(f"ret {both} {{{kind} poison, i64 -1}}")
        kind = both
    else:
        f.emit(f"ret {kind} {value}")
    return f.define(f"internal {kind} {name}({', '.join(params)})")


def _value(f: Frame, node: n.Expr) -> str:
    s = f.sets(node.width)
    match node:
        case n.Const():
            return s.const(node.value)
        case n.Local():
            return f.load(s.type, f.local(node))
        case n.Op() if node.name == "not" or node.name in operations.TESTS:
            return f.value(f"zext i1 {_truth(f, node)} to i64")
        case n.Op("or"):
            return fans.union(f, node, _value)
        case n.Op():
            return operations.operation(f, node, [_value(f, arg) for arg in node.args])
        case n.Load():
            return memory.load(f, node.var, _value(f, node.index))
        case n.Lookup():
            return memory.lookup(f, node, _value(f, node.index))
        case n.BoundsCheck():
            value = _value(f, node.value)
            above = f.value(f"icmp sge i64 {value}, {node.low}")
            below = f.value(f"icmp sle i64 {value}, {node.high}")
            f.require(f.value(f"and i1 {above}, {below}"), node.fault, value)
            return value
        case n.Cond():
            return _choice(f, node, s.type, _value)
        case n.Shift(_, _, n.Op("bit", [member])) if s.words <= 2:
            return links.step_from(s, node.links, _value(f, node.which), _value(f, member))
        case n.Shift(_, n.Const()) if memo := memos.reserve(f, node):
            return memos.step(s, node.links[0], memo, _value(f, node.start))
        case n.Fill(_, n.Const()) if memo := memos.reserve(f, node):
            start, through = _value(f, node.start), _value(f, node.through)
            return memos.fill(s, node.links[0], memo, start, through)
        case n.Shift():
            which, start = _value(f, node.which), _value(f, node.start)
            return links.follow(links.step, s, node.links, which, start)
        case n.Fill([link], n.Const(), n.Op("bit", [member])) if links.has_rays(s, link):
            return links.ray(s, link, _value(f, member), _value(f, node.through))
        case n.Fill():
            which, start, through = (_value(f, e) for e in (node.which, node.start, node.through))
            return links.follow(links.fill, s, node.links, which, start, through)
        case n.Call():
            return f.invoke(node.func, [_value(f, arg) for arg in node.args])
        case n.Do():
            _block(f, node.body)
            return _value(f, node.value)
        case n.Speculate():
            with memory.discarded(f, f.unit.fuel.analysis.of(*node.body, node.value).writes, False):
                _block(f, node.body)
                return _value(f, node.value)
        case n.Before():
            effects = f.unit.fuel.analysis.of(node.value)
            with memory.discarded(f, effects.reads | effects.writes, True):
                return _value(f, node.value)
        case n.RuleScope():
            with _scoped(f, node.rule):
                return _value(f, node.value)
        case n.HistoryCount():
            return memory.history_count(f, node.history, _value(f, node.key))


def _truth(f: Frame, node: n.Expr) -> str:
    match node:
        case n.Op("not"):
            return f.value(f"xor i1 {_truth(f, node.args[0])}, true")
        case n.Op() if node.name in operations.TESTS:
            return operations.test(f, node, [_value(f, arg) for arg in node.args])
        case n.Cond():
            return _choice(f, node, "i1", _truth)
    return f.sets(node.width).some(_value(f, node))


def _choice(f: Frame, node: n.Cond, kind: str, emit: Callable[[Frame, n.Expr], str]) -> str:
    result, otherwise, after = f.variable(kind), f.label(), f.label()
    f.unless(_truth(f, node.test), otherwise)
    f.store(kind, emit(f, node.then), result)
    f.jump(after)
    f.start(otherwise)
    f.store(kind, emit(f, node.otherwise), result)
    f.fall(after)
    return f.load(kind, result)


@contextmanager
def _scoped(f: Frame, rule: int) -> Iterator[None]:
    outer, f.rule = f.rule, rule
    yield
    f.rule = outer


def _block(f: Frame, block: n.Block) -> None:
    for statement in fans.joined(block):
        _statement(f, statement)


def _statement(f: Frame, node: n.Stmt) -> None:
    match node:
        case n.Set():
            f.store(f.type(node.local.width), _value(f, node.value), f.local(node.local))
            f.latest[node.local] = node.value
        case n.Store():
            memory.store(f, node.var, _value(f, node.index), _value(f, node.value))
        case n.Each() if whole := lanes.vectorised(f, node):
            members = _value(f, node.members)
            passes = f.sets(64).count(members)
            _pay(f, f.value(f"mul i64 {passes}, {f.unit.fuel.cost(node)}"))
            local, name, work = whole
            changed = f.sets(0).op(name, f.load("i64", f.local(local)), work(members))
            f.store("i64", changed, f.local(local))
        case n.If():
            otherwise, after = f.label(), f.label()
            f.unless(_truth(f, node.test), otherwise)
            _block(f, node.then)
            f.jump(after)
            f.start(otherwise)
            _block(f, node.otherwise)
            f.fall(after)
        case n.Loop() | n.Each() | n.Count():
            _loop(f, node)
        case n.Continue():
            f.leave(f.loops[-1][0])
        case n.Break():
            f.leave(f.loops[-1][1])
        case n.Return():
            f.store(f.type(node.value.width), _value(f, node.value), f.result)
            f.leave(f.returned)
        case n.Eval():
            _value(f, node.value)
        case n.Scope():
            with _scoped(f, node.rule):
                _block(f, node.body)
        case _:
            _effect(f, node)


def _loop(f: Frame, node: n.Loop | n.Each | n.Count) -> None:
    again, done = f.label(), f.label()
    if isinstance(node, n.Each):
        with f.sets(node.members.width).each(_value(f, node.members), again, done) as member:
            f.store("i64", member, f.local(node.local))
            _pass(f, node, again, done)
        return
    top = f.label()
    if isinstance(node, n.Loop):
        f.fall(top)
        _pass(f, node, top, done)
        f.jump(top)
    else:
        low, high = _value(f, node.low), _value(f, node.high)
        counter = f.variable("i64", low)
        f.branch(f.value(f"icmp sle i64 {low}, {high}"), top, done)
        f.start(top)
        now = f.load("i64", counter)
        f.store("i64", now, f.local(node.local))
        _pass(f, node, again, done)
        f.fall(again)
        f.add_to(counter, 1)
        f.branch(f.value(f"icmp slt i64 {now}, {high}"), top, done)
    f.start(done)


def _pay(f: Frame, cost: int | str) -> None:
    if f.unit.metered and cost:
        cost = cost if isinstance(cost, str) else min(cost, limits.FUEL + 1)
        left = f.add_to(f.fuel, f.value(f"sub i64 0, {cost}"))
        f.require(f.value(f"icmp sge i64 {left}, 0"), OUT_OF_FUEL)


def _pass(f: Frame, node: n.Loop | n.Each | n.Count, again: str, done: str) -> None:
    _pay(f, f.unit.fuel.cost(node))
    f.loops.append((again, done))
    _block(f, node.body)
    f.loops.pop()


def _effect(f: Frame, node: n.Stmt) -> None:
    match node:
        case n.Offer():
            memory.offer(f, _value(f, node.id), "1", _value(f, node.weight))
        case n.OfferAll():
            base, members = _value(f, node.base), _value(f, node.members)
            s = f.sets(node.members.width)
            for index in range(s.used):
                memory.offer(f, f.value(f"add i64 {base}, {64 * index}"), s.word(members, index))
        case n.Retract():
            for counter in f.counters.values():
                f.store("i64", "0", counter)
        case n.Note(ends=False) if f.heard:
            f.add_to(f.control(layout.FIRED + node.rule), 1)
        case n.Say():
            for operand in (node.audience, *node.args):
                _value(f, operand)
        case n.Remember():
            memory.remember(f, node.history, _value(f, node.key))
        case n.Forget():
            f.store("i64", "0", memory.history(f, node.history))
        case n.Fail():
            f.require("false", node.fault)
