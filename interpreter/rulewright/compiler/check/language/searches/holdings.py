"""Which sites a formula may hold at some point of a game, and which it always does.

It is a flow-insensitive analysis of the typed tree: each local, variable and kind of piece is
joined with all that is ever put in it, until nothing changes. What it cannot follow counts for
nothing, so it serves for warnings, and no meaning may rest on it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, get_args

from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.board import Kind
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed import ruleset as typed
from rulewright.core.operations import members_of

_STORES = ("write", "write item", "push", "deploy", "put units")
_PUTS = ("put piece", "put counted piece", "stack")


class Held(NamedTuple):
    may: int = 0
    must: int = 0


_NOT_YET = Held(0, -1)


def _either(parts: Iterable[Held]) -> Held:
    return reduce(lambda x, y: Held(x.may | y.may, x.must & y.must), parts, _NOT_YET)


class Holdings:
    def __init__(self, symbols: Symbols, roots: object) -> None:
        assert symbols.board
        self._symbols, self._cells = symbols, symbols.board.cells
        self._sorts = {kind: symbols.board.topology.of_kind(kind) for kind in get_args(Kind)}
        flows = [(key, node) for key, node in self._flows(roots) if self._is_sites(node)]
        self._held: dict[object, Held] = {key: _NOT_YET for key, _ in flows}
        before = None
        while before != self._held:
            before, self._known = dict(self._held), dict[tree.Node, Held]()
            for key, node in flows:
                self._held[key] = _either((self._held[key], self.of(node)))

    def of(self, node: tree.Node) -> Held:
        if node not in self._known:
            may, must = self._worked_out(node)
            whole = isinstance(node, tree.Scalar) and isinstance(node.type, t.Many)
            self._known[node] = Held(may, must * whole)
        return self._known[node]

    def _is_sites(self, node: object) -> bool:
        kind = getattr(node, "type", None) if isinstance(node, tree.Scalar) else None
        return isinstance(kind, t.One | t.Many) and kind.domain is self._cells

    def _flows(self, roots: object) -> Iterator[tuple[object, Any]]:
        """Each holder, with a formula whose value goes into it."""
        waiting: list[tuple[object, object]] = [(roots, None)]
        met = set[int]()
        for part, owner in waiting:
            if id(part) in met:
                continue
            met.add(id(part))
            match part:
                case tree.Set(local=local, value=value):
                    yield local, value
                case tree.For(local=local, source=value) | typed.Parameter(local, source=value):
                    yield local, value
                case tree.Yield(value=value) | tree.Return(value=value):
                    yield owner, value
                case tree.Call(instance=called, arguments=given):
                    yield from zip(called.params, given, strict=True)
                case tree.Operation(name="invoke", operands=[tree.Routine() as routine, *given]):
                    yield from zip(routine.params, given, strict=True)
                case tree.Effect(name=name, operands=[tree.Place() as place, *_, value]):
                    yield from [(place.variable, value)] * (name in _STORES)
                case tree.Effect(name=name, operands=[_, tree.Scalar() as piece, value]):
                    kinds = self._kinds(piece) if name in _PUTS else ()
                    yield from ((kind, value) for kind in kinds)
            if isinstance(part, tree.Reduce | tree.Instance | tree.Routine):
                owner = part
            if isinstance(part, tuple | list | Mapping):
                waiting += ((x, owner) for x in getattr(part, "values", part.__iter__)())
            elif type(part).__module__ in (tree.__name__, typed.__name__):
                waiting += ((x, owner) for x in vars(part).values())

    def _kinds(self, pieces: tree.Scalar | None = None) -> list[int]:
        """Those that a formula for pieces, or for kinds of piece, may give; or else all."""
        size = self._symbols.placed.kinds.size if self._symbols.placed else 0
        if pieces and (values := self._symbols.folder.values(pieces)):
            return list({at % size for at in members_of(_bits(pieces, values))})
        return list(range(size))

    def _standing(self, kinds: Iterable[int]) -> Held:
        return Held(_either(self._held.get(kind, Held()) for kind in kinds).may)

    def _worked_out(self, node: tree.Node) -> Held:
        match node:
            case tree.Literal(value=value):
                return Held(bits := _bits(node, [value]), bits)
            case tree.Use(local=local):
                return self._held.get(local, Held())
            case tree.Call(instance=key) | tree.Operation(name="invoke", operands=[key, *_]):
                return self._held.get(key, Held())
            case tree.Reduce():
                return self._held.get(node, Held())
            case tree.Operation(name="pause", operands=[tree.Ask(things=things), *_]):
                return Held(self.of(things).may)
            case tree.Operation(operands=[tree.Place(variable=variable), *_]):
                start = _bits(node, [variable.var.initial])
                return Held(start | self._held.get(variable, Held()).may)
            case tree.Operation():
                return self._operation(node)
        return Held()

    def _operation(self, node: tree.Operation) -> Held:
        operands: tuple[Any, ...] = node.operands
        parts = [self.of(each) for each in operands if self._is_sites(each)]
        match node.name, parts:
            case "and", [one, other]:
                return Held(one.may & other.may, one.must & other.must)
            case "or", [one, other]:
                return Held(one.may | other.may, one.must | other.must)
            case "minus", [one, other]:
                fixed = other.must if isinstance(operands[1], tree.Literal) else 0
                return Held(one.may & ~fixed, one.must & ~other.may)
            case "lookup" | "rows", _:
                return Held(_bits(node, operands[node.name == "rows"]))
            case "touching", _:
                return Held(self._sorts[operands[-1]])
            case "occupied" | "owned", _:
                ownerless = operands[0].neutral * (node.name == "owned")
                return self._standing(k for k in self._kinds() if not ownerless >> k & 1)
            case "cells of kind" | "cells of piece", _:
                return self._standing(self._kinds(operands[0]))
        may, must = _either(parts) if parts else Held()
        # Any other operation may take steps, but only to sites of the same sort.
        return Held(sum(sort for sort in self._sorts.values() if sort & may), must)


def _bits(node: tree.Scalar, values: Iterable[int]) -> int:
    """Every member that is in any of some values of a formula."""
    if isinstance(node.type, t.One):
        values = (1 << each for each in values if each >= 0)
    return reduce(or_, values, 0)
