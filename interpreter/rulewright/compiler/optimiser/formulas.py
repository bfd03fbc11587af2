"""Symbolic execution, to see how a value depends on one member of a set.

Calls are entered, locals are replaced by what they stand for, and the arms of an `if` are merged
into one choice. Whatever depends on the member alone folds into a table, and whatever does not
depend on it into a local. A loop, or a change to the state, is beyond it.
"""

from rulewright.compiler.optimiser.facts import Facts
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.effects import Places
from rulewright.core.walk import children, rebuilt

Names = dict[n.Local, n.Expr | None]
"""What each local stands for; None if that is not known."""
_MOST_STEPS = 3000


class Stuck(Exception):
    """This must be asked of each member in turn."""


class Formulas:
    """A formula's leaves are tables read at the member, and steady values: constants and locals
    that are the same for every member. What those need worked out first is added to `steps`."""

    def __init__(self, facts: Facts, member: n.Local, width: int, changing: Places) -> None:
        self.steps: list[n.Stmt] = []
        self._facts, self._member, self._width = facts, member, width
        self._itself = self._table(tuple(range(width)))
        self._names: Names = dict.fromkeys(x for x in changing if isinstance(x, n.Local))
        self._names[member] = self._itself
        self._changing = frozenset(x for x in changing if isinstance(x, n.Var))
        self._budget = _MOST_STEPS

    def let(self, binding: n.Set) -> None:
        """Takes note of a local that the tests to come may read."""
        try:
            self._names[binding.local] = self._formula(binding.value, self._names)
        except Stuck:
            self._names[binding.local] = None

    def table(self, value: n.Expr) -> tuple[int, ...] | None:
        """A value for each member, if it depends on nothing else."""
        try:
            found = self._formula(value, self._names) if self._facts.of(value).idle else None
        except Stuck:
            return None
        return found.table if isinstance(found, n.Lookup) and self._is_table(found) else None

    def _spend(self) -> bool:
        self._budget -= 1
        return self._budget > 0

    def _table(self, values: tuple[int, ...], width: int = 0) -> n.Lookup:
        return n.Lookup(values, self._member, 0, width)

    def _is_table(self, node: n.Node) -> bool:
        return isinstance(node, n.Lookup) and node.index is self._member

    def _formula(self, node: n.Expr, names: Names) -> n.Expr:
        reads = self._facts.of(node).reads
        if not (self._spend() and reads.isdisjoint(self._changing)):
            raise Stuck
        if reads.isdisjoint(names):
            return self._steady(node)
        match node:
            case n.Local():
                if (known := names[node]) is None:
                    raise Stuck
                return known
            case n.RuleScope():
                return self._formula(node.value, names)
            case n.Do() if not self._facts.of(node).writes:
                return self._run((*node.body, n.Return(node.value)), dict(names), node.width)
            case n.Do() | n.Speculate() | n.Before():
                raise Stuck
        made = self._settled(rebuilt(node, lambda child: self._formula(child, names)))
        if isinstance(made, n.Call) and not self._has_set_form(made):
            return self._entered(made)
        return made

    def _steady(self, node: n.Expr) -> n.Expr:
        if not self._facts.runs_anywhere(node):
            raise Stuck
        return self._facts.bind(node, self.steps)

    def _settled(self, node: n.Expr) -> n.Expr:
        """Reduces a node whose children are formulas to a leaf, if it is one."""
        if isinstance(node, n.Cond) and isinstance(node.test, n.Const):
            return node.then if node.test.value else node.otherwise
        parts = children(node)
        if all(isinstance(part, n.Const | n.Local) for part in parts):
            return self._steady(b.refolded(node))
        if all(isinstance(part, n.Const) or self._is_table(part) for part in parts):
            values = self._facts.table(node, self._member, 0, self._width - 1)
            return self._table(values, node.width) if values else node
        return node

    def _has_set_form(self, call: n.Call) -> bool:
        set_form = call.func.set_form
        return bool(
            set_form
            and set_form.width == self._width
            and self._facts.of_func(set_form).idle
            and call.args[0] is self._itself
            and all(isinstance(arg, n.Const | n.Local) for arg in call.args[1:])
        )

    def _entered(self, call: n.Call) -> n.Expr:
        names: Names = dict(zip(call.func.params, call.args, strict=True))
        return self._run(call.func.body, names, call.width)

    def _run(self, block: n.Block, names: Names, width: int) -> n.Expr:
        """The value that a block returns."""
        for index, step in enumerate(block):
            match step:
                case n.Return(value):
                    return self._formula(value, names)
                case n.Scope(_, body):
                    return self._run(body + block[index + 1 :], names, width)
                case n.If(test, then, otherwise) if _returns(then) or _returns(otherwise):
                    rest, choice = block[index + 1 :], self._formula(test, names)
                    ends = [self._run(way + rest, dict(names), width) for way in (then, otherwise)]
                    return self._settled(n.Cond(choice, ends[0], ends[1], width))
            self._step(step, names)
        return n.Const(0, width)

    def _step(self, step: n.Stmt, names: Names) -> None:
        match step:
            case n.Set(local, value):
                names[local] = self._formula(value, names)
            case n.If(test, then, otherwise):
                choice, ways = self._formula(test, names), (dict(names), dict(names))
                for way, block in zip(ways, (then, otherwise), strict=True):
                    for inner in block:
                        self._step(inner, way)
                for local in ways[0] | ways[1]:
                    yes, no = (way.get(local) for way in ways)
                    if yes and no and yes is not no:
                        yes = self._settled(n.Cond(choice, yes, no, local.width))
                    names[local] = no and yes
            case _:
                raise Stuck


def _returns(block: n.Block) -> bool:
    return bool(block) and (
        isinstance(last := block[-1], n.Return)
        or (isinstance(last, n.If) and (_returns(last.then) or _returns(last.otherwise)))
    )
