"""What a strategy's player sees, as code; and the lines that are certain to read more.

Those are found at load by partial evaluation, once for each seat. `guarding` catches the rest.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from rulewright.compiler.model import strategies
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.fields import Field
from rulewright.compiler.model.observation import Observation
from rulewright.compiler.model.rules import Model
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.walk import children, rebuilt
from rulewright.diagnostics.errors import Diagnostic, RulesetError

CODE = "strategy-sees"
HISTORY = "its history, which is made of whole positions"


def message(what: str) -> str:
    return (
        f"This line reads {what}, which its player cannot see. A strategy may use only what its "
        "player knows. `seen(...)` gives the part of a pile or region that they do see."
    )


def with_strategies(
    model: Model, found: Sequence[strategies.Strategy[n.Local, n.Expr]], guide: str | None
) -> Model:
    """Refuses one that is certain to read a secret. If it is inherited, it is left out instead."""
    faults = {}
    if found and model.has_secrets:
        secrets = Secrets(model)
        for line in (line for each in found for line in each.lines):
            formulas = (x for match in line.matches for x in (match.test, match.rank) if x)
            if what := secrets.certain_reading(*formulas):
                faults[line] = Diagnostic.at(line.span, CODE, message(what))
    if own := [
        faults[x] for each in found if not each.inherited for x in each.playbook if x in faults
    ]:
        raise RulesetError(dict.fromkeys(own))
    kept = {each.name: each for each in found if faults.keys().isdisjoint(each.playbook)}
    number = list(kept).index(guide) if guide in kept else None
    return replace(model, strategies=tuple(kept.values()), guide=number)


class Secrets:
    """Where one game's secrets are stored, and the code that says which of them a player sees."""

    def __init__(self, model: Model) -> None:
        self.model, self.player = model, n.Local("player")
        seen = Observation(model)
        self.fields = seen.variables
        self.regions = {f.source: f.mask for f in seen.regions if f.mask}
        self.variables: dict[n.Var, Variable] = {}
        """By each of its vars, a variable that some player may not see."""
        # No formula reads a pile's layers or its shown cards, though a move that it tries does.
        named = (each for each in model.variables if each.role not in ("layers", "shown"))
        self.unshown = {each for each in named if self.fields[each] not in seen.contents}
        for variable in model.variables if model.has_secrets else ():
            if variable in model.secrets or variable in self.unshown:
                kept = variable.vars[: 1 if self.shows_size(variable.var, variable) else 2]
                self.variables |= dict.fromkeys(kept, variable)
        self.untold = {move.times for move in model.moves if move.nameless}
        self.turned = next((each.var for each in model.variables if each.role == "shown"), None)
        self._sights: dict[object, n.Func] = {}
        self.unit_cells = model.units.cell.var if model.has_fog and model.units else None

    def shows_size(self, var: n.Var, variable: Variable | None = None) -> bool:
        variable = variable or self.variables.get(var)
        secret = self.model.secrets.get(variable) if variable else None
        return bool(secret and secret.others_see != "nothing" and variable not in self.unshown)

    def is_size(self, node: n.Node) -> bool:
        """Whether it asks only how many things are in a hidden set, where that shows."""
        match node:
            case n.Op("count", [n.Load(var)]) | n.Op("eq" | "ne", [n.Load(var), n.Const(0)]):
                return bool(var.width) and self.shows_size(var)
        return False

    def sight(self, var: n.Var) -> n.Expr | None:
        """The slots of a variable that `player` sees; or the cells of a region that they do not."""
        if mask := self.regions.get(var):
            return b.call(mask, b.bit(self.player, self.model.players.size))
        variable = self.variables.get(var)
        if not variable or variable in self.unshown:
            return None
        if variable not in self._sights:
            self._sights[variable] = self._slots(variable)
        return b.call(self._sights[variable], self.player)

    def _slots(self, variable: Variable) -> n.Func:
        field, room, width = self.fields[variable], variable.capacity, variable.var.size
        found, entry = n.Local("slots", width), n.Local("entry")
        sees = self._among(field.seen_by, field, entry)
        if (knowers := self.model.known_to.get(variable)) and not variable.length:
            alone = b.op("eq", b.call(self._unseen_piles, self.player), b.ONE)
            sees = b.any_of([sees, b.all_of([self._among(knowers, field, entry), alone])])
        whole = [(1 << room) - 1 << each * room for each in range(variable.count)]
        more, top = b.lookup(whole, entry, 0, width), n.Block()
        if variable.length and field.others_see == "top":
            size = b.load(variable.length, entry)
            last = b.op("add", b.op("mul", entry, n.Const(room)), b.op("sub", size, b.ONE))
            top = b.when(size, (n.Set(found, b.op("or", found, b.bit(last, width))),))
        each = b.when(sees, (n.Set(found, b.op("or", found, more)),), top)
        loop = n.Count(entry, b.ZERO, n.Const(variable.count - 1), each)
        body = (n.Set(found, n.Const(0, width)), loop, n.Return(found))
        return n.Func("slots seen", (self.player,), width, body)

    @cached_property
    def _unseen_piles(self) -> n.Func:
        """One who knows what some piles hold in all, and sees all but one, knows that one too."""
        count, entry, steps = n.Local("count"), n.Local("entry"), list[n.Stmt]()
        for pile, knowers in self.model.known_to.items():
            field, more = self.fields[pile], n.Set(count, b.op("add", count, b.ONE))
            unseen = b.negate(self._among(field.seen_by, field, entry))
            each = b.when(b.all_of([unseen, self._among(knowers, field, entry)]), (more,))
            steps.append(n.Count(entry, b.ZERO, n.Const(pile.count - 1), each))
        return n.Func("piles", (self.player,), 0, (n.Set(count, b.ZERO), *steps, n.Return(count)))

    def _among(self, players: n.Func | None, field: Field, entry: n.Expr) -> n.Expr:
        keys = (b.lookup(column, entry) for column in zip(*field.key_values, strict=True))
        return b.op("has", b.call(players, *keys), self.player) if players else b.TRUE

    # At load

    def certain_reading(self, *formulas: n.Expr) -> str | None:
        """A secret that these read, and that no seat could see."""
        seats = range(self.model.players.size)
        found = [self._reading(formulas, seat, {}, set()) for seat in seats]
        return found[0] if all(found) else None

    def _reading(
        self, nodes: Any, seat: int, known: Mapping[n.Local, n.Expr], entered: set[n.Func]
    ) -> str | None:
        for node in nodes:
            inside = children(node)
            match node:
                case n.Speculate() | n.Call(func=n.Func(name=strategies.SEEN)):
                    continue
                case n.Op() if self.is_size(node):
                    continue
                case n.Cond() | n.If() if (test := self._value(node.test, seat, known)) is not None:
                    taken = node.then if test else node.otherwise
                    inside = taken if isinstance(taken, tuple) else (taken,)
                case n.Load() if self._is_hidden(
                    node.var, self._value(node.index, seat, known), seat
                ):
                    return f"`{self.fields[self.variables[node.var]].name}`"
                case n.HistoryCount() if self.model.has_secrets:
                    return HISTORY
                case n.Call(func, args) if func not in entered:
                    values = zip(
                        func.params, (self._value(x, seat, known) for x in args), strict=True
                    )
                    given = {x: n.Const(value, x.width) for x, value in values if value is not None}
                    entered.add(func)
                    if found := self._reading(func.body, seat, given, entered):
                        return found
            if found := self._reading(inside, seat, known, entered):
                return found
        return None

    def _is_hidden(self, var: n.Var, slot: int | None, seat: int) -> bool:
        variable = self.variables.get(var)
        if not variable or variable in self.unshown:
            return bool(variable)
        field = self.fields[variable]
        entries = field.key_values
        if slot is not None:
            entries = [entries[slot if var is variable.length else slot // variable.capacity]]
        for func in filter(None, (field.seen_by, self.model.known_to.get(variable))):
            (returned,) = func.body
            assert isinstance(returned, n.Return)
            for keys in entries:
                given = dict(zip(func.params, map(n.Const, keys), strict=True))
                players = self._value(returned.value, None, given)
                if players is None or players >> seat & 1:
                    return False
        return field.others_see != "top"

    def _value(self, expr: n.Expr, seat: int | None, known: Mapping[n.Local, n.Expr]) -> int | None:
        def folded(node: Any) -> Any:
            if isinstance(node, n.Load) and node.var is self.model.turn.mover and seat is not None:
                return n.Const(seat)
            if isinstance(node, n.BoundsCheck):
                return b.checked(folded(node.value), node.low, node.high, node.fault)
            if isinstance(node, n.Op | n.Lookup | n.Cond):
                return b.refolded(rebuilt(node, folded))
            return known.get(node, node)

        found = folded(expr)
        return found.value if isinstance(found, n.Const) else None
