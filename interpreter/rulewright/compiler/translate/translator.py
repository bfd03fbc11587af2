"""Syntax-directed translation: each typed node gives core code, made from its children's.

The checker has made every decision, so nothing here can be an author's fault but sheer size. An
`Operation` or `Effect` is translated by the rule of its name, which is handed its operands already
translated. Each instance of a definition becomes one function, which `core.inlining` may write out.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import History, Placed, Variable
from rulewright.compiler.model.declarations import Declarations
from rulewright.compiler.model.pauses import Pause, Questions
from rulewright.compiler.model.turn import Turn
from rulewright.compiler.translate.reductions import Reduction, reduction
from rulewright.compiler.typed import nodes as tree
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.inlining import Inliner
from rulewright.core.walk import walk
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class Rule(NamedTuple):
    translate: Callable[..., Any]
    pure: bool
    """It reads nothing but its operands, so it can be worked out while loading."""
    acts: bool
    """It gives a value, and changes the game too."""


RULES: dict[str, Rule] = {}


def rule(*names: str, pure: bool = False, acts: bool = False) -> Callable[[F], F]:
    """A rule takes the translator, the node and the node's operands."""

    def add(translate: F) -> F:
        RULES.update(dict.fromkeys(names, Rule(translate, pure, acts)))
        return translate

    return add


@dataclass(frozen=True)
class Slot:
    """A `Place`, translated. `index` counts in units of what the remaining keys span."""

    variable: Variable
    index: n.Expr = b.ZERO
    depth: int = 0

    def pinned(self, steps: list[n.Stmt]) -> Slot:
        """The same, with its index worked out once."""
        return replace(self, index=b.keep(self.index, steps))


class Translator:
    grows = False
    """Whether the board does, so that a step which fills a cell must widen it."""
    questions: Questions
    secrecy: Mapping[tree.Ask, tree.Secrecy]
    declarations: Declarations
    secrets: Mapping[Variable, str]
    """Each with what others see of it. Only steps that pause need these, and none is a constant."""

    def __init__(self, turn: Turn) -> None:
        self.pauses: dict[n.Func, Pause] = {}
        """By the function that gives its number, which is called wherever it stands."""
        self.stops: dict[n.Func, Span] = {}
        """The same for the steps that stop with no question."""
        self.rehearsals: dict[n.Func, n.Func] = {}
        self.trials: list[tuple[n.Expr, Span]] = []
        self.beginnings: dict[int, n.Func] = {}
        """By move, what makes it as far as its first pause. The body is linked in last."""
        self.looks: list[Span] = []
        """Where `seen` has been used."""
        self.whispers = False
        """Whether some answer is told to only some players."""
        self.turn = turn
        self.functions: dict[tree.Instance, n.Func] = {}
        self.routines: dict[tree.Routine, n.Func] = {}
        self.can_move = n.Func("can move", (n.Local("player"),))
        self._shared: dict[Hashable, Any] = {}
        self._locals: dict[tree.Local, n.Local] = {}
        self._inliner = Inliner()
        self._inlined = 0

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """What is made once for all its uses, such as a link or a function."""
        if key not in self._shared:
            self._shared[key] = make()
        found: T = self._shared[key]
        return found

    # These may be called before their rules are translated, so their bodies are linked in last.

    def can(self, move: int) -> n.Func:
        return self.shared(("can", move), lambda: n.Func("can", (n.Local("player"),)))

    def perform(self, move: int) -> n.Func:
        return self.shared(("perform", move), lambda: n.Func("perform"))

    def audience(self, variable: Variable) -> n.Func:
        """(its keys): the players who see an entry of a secret variable."""
        keys = tuple(n.Local("key") for _ in variable.keys)
        width = self.turn.status.waiting.width
        return self.shared(("audience", variable), lambda: n.Func("audience", keys, width))

    def pause(self, pause: Pause) -> n.Expr:
        number = n.Func("pause", body=(n.Return(n.Const(len(self.pauses))),))
        self.pauses.setdefault(number := self.shared(pause, lambda: number), pause)
        return b.call(number)

    def stop(self, name: str, span: Span) -> n.Stmt:
        self.stops[func := n.Func(name, body=(n.Eval(b.call(self.questions.suspend)),))] = span
        return n.Eval(b.call(func))

    def named_locals(self) -> dict[n.Local, t.Type]:
        return {code: own.type for own, code in self._locals.items() if own.name != "kept"}

    def history_key(self, history: History) -> n.Func:
        return self.shared(history, lambda: n.Func("history key"))

    def local(self, local: tree.Local) -> n.Local:
        if local not in self._locals:
            self._locals[local] = n.Local(local.name, t.width_of(local.type))
        return self._locals[local]

    def expression(self, node: tree.Scalar) -> n.Expr:
        match node:
            case tree.Literal():
                return n.Const(node.value, t.width_of(node.type))
            case tree.Use():
                return self.local(node.local)
            case tree.Operation():
                code: n.Expr = self._by_rule(node)
                return code
            case tree.Call():
                arguments = [self.expression(argument) for argument in node.arguments]
                code = self._inliner.call(self.function(node.instance), arguments)
                self._inlined += 0 if isinstance(code, n.Call) else sum(1 for _ in walk(code))
                if self._inlined > 4 * limits.CORE_NODES:
                    why = "Each use of this definition is written out, with all that it uses."
                    raise limits.too_large(node.span, why)
                return code
        assert isinstance(node, tree.Reduce), "a tree with faults is never translated"
        joining = reduction(node)
        return b.do((*joining.start, *self.block(node.body, joining)), joining.result)

    def block(self, block: tree.Block, joining: Reduction | None = None) -> n.Block:
        return tuple(code for step in block for code in self._step(step, joining))

    def function(self, instance: tree.Instance) -> n.Func:
        if instance not in self.functions:
            params, name = tuple(map(self.local, instance.params)), instance.definition.name
            func = n.Func(name, params, t.width_of(instance.result), self.block(instance.body))
            if instance.set_form:
                whole = self.expression(instance.set_form)
                func.set_form = n.Func(name, params[1:], whole.width, (n.Return(whole),))
            elif len(func.body) == 1 and isinstance(func.body[0], n.Return) and not instance.acts:
                self._inliner.define(func, func.body[0].value)
            self.functions[instance] = func
        return self.functions[instance]

    def _by_rule(self, node: tree.Operation | tree.Effect) -> Any:
        fills = self.grows and isinstance(node, tree.Effect)
        fills = fills and any(isinstance(each, Placed) for each in node.operands)
        found = RULES["filling" if fills else node.name]
        return found.translate(self, node, *map(self._operand, node.operands))

    def _operand(self, operand: object) -> object:
        match operand:
            case tree.Scalar():
                return self.expression(operand)
            case tree.Action():
                return self.block(operand.body)
            case tree.Place():
                return self.slot(operand)
        return operand

    def slot(self, place: tree.Place) -> Slot:
        index: n.Expr = b.ZERO
        for key, given in zip(place.variable.keys, place.given, strict=False):
            low = n.Const(t.lowest(key))
            offset = b.op("sub", self.expression(given), low)
            index = b.op("add", b.op("mul", index, n.Const(key.size)), offset)
        return Slot(place.variable, index, len(place.given))

    def _step(self, node: tree.Step, joining: Reduction | None) -> n.Block:
        until = joining.until if joining else b.FALSE
        match node:
            case tree.Set():
                return (n.Set(self.local(node.local), self.expression(node.value)),)
            case tree.Effect():
                steps: n.Block = self._by_rule(node)
                return steps
            case tree.Perform():
                return (n.Eval(self.expression(node.value)),)
            case tree.If():
                branches = (self.block(each, joining) for each in (node.then, node.otherwise))
                return b.when(self.expression(node.test), *branches)
            case tree.For():
                body = (*self.block(node.body, joining), *b.when(until, (n.Break(),)))
                if isinstance(node.source, tree.Scalar):
                    return (n.Each(self.local(node.local), self.expression(node.source), body),)
                low, high = map(self.expression, (node.source.low, node.source.high))
                return (n.Count(self.local(node.local), low, high, body),)
            case tree.Passes():
                bodies = [self.block(each, joining) for each in node.bodies]
                if not node.jumps:
                    return tuple(step for each in bodies for step in b.when(b.negate(until), each))
                turn = n.Local("pass")
                chosen = (n.If(b.op("eq", turn, n.Const(i)), each) for i, each in enumerate(bodies))
                return (n.Count(turn, b.ZERO, n.Const(len(bodies) - 1), tuple(chosen)),)
            case tree.While():
                leaving = b.when(self.expression(node.test), (), (n.Break(),))
                body = (*self.block(node.body, joining), *b.when(until, (n.Break(),)))
                return (n.Loop((*leaving, *body), node.span),)
            case tree.Jump():
                return (n.Break() if node.word == "break" else n.Continue(),)
            case tree.Return():
                return (n.Return(self.expression(node.value) if node.value else b.ZERO),)
            case tree.Yield():
                assert joining
                return joining.add(self.expression(node.value))
