"""Takes the secrets out of a position.

A viewer is a set of players, and sees what all of them see: one player, every player for an
onlooker, or none for the referee.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from rulewright.compiler.model import Model
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.declarations import Message
from rulewright.compiler.model.rules import MoveRule
from rulewright.core import nodes as n
from rulewright.core.operations import members_of
from rulewright.core.program import Mode, Position
from rulewright.core.walk import walk_deep
from rulewright.runtime.reference.engine import ReferenceEngine

REFEREE = 0


@dataclass(frozen=True, slots=True)  # not a tuple, or it could equal a list of two items
class Glimpse:
    """What shows of a pile or list that is not seen whole."""

    size: int
    top: int | None = None


Entry: TypeAlias = int | tuple[int, ...] | Glimpse | None
"""A value, the items of a list, a glimpse, or None for what is not seen at all."""


class View(NamedTuple):
    """What one player sees now. Equal views cannot be told apart."""

    mode: int
    actor: int
    waiting: int
    turn: int
    asked: int
    """The set of moves that a follow-up now asks of the viewer, by its number; else -1."""
    pending: tuple[int, ...]
    """Who is next, and all the follow-ups. Left out of a game with secrets, as they may tell."""
    commit: int
    """The id of the viewer's own move, while others have yet to commit; else -1."""
    result: tuple[int, ...]
    """Once over: the ending, the set of winners and the payoffs."""
    by_owner: tuple[int, ...]
    by_kind: tuple[int, ...]
    """Regions. A piece whose kind is secret stands in `by_owner` alone."""
    entries: tuple[tuple[Entry, ...], ...]
    """For each of `Sight.variables`, an entry for each combination of its keys."""
    counters: tuple[int, ...]


class Unseen(Exception):
    """A formula needs something that the viewer does not see."""


class Guarded(list[int]):
    """Slots, some of which may not be read."""

    hidden: frozenset[int] = frozenset()

    def __getitem__(self, index: Any) -> Any:
        if index in self.hidden:
            raise Unseen
        return super().__getitem__(index)

    def copy(self) -> Guarded:
        twin = Guarded(self)
        twin.hidden = self.hidden
        return twin


def key_values(variable: Variable) -> list[tuple[int, ...]]:
    """Every combination of a variable's keys, in the order of its entries."""
    each = (
        range(k.low, k.high + 1) if isinstance(k, t.Int) else range(k.size) for k in variable.keys
    )
    return list(product(*each))


class Sight:
    def __init__(self, model: Model, engine: ReferenceEngine) -> None:
        self._model, self._engine = model, engine
        self._offsets = engine.program.offsets
        self._secrets = model.has_secrets
        self.everyone = (1 << model.players.size) - 1
        self._untold = [move for move in model.moves if move.nameless]
        self._always_hidden = cache(self._hidden_at)

    @cached_property
    def variables(self) -> list[Variable]:
        """Those that are part of a position, less the records of moves that cannot be named."""
        untold = [move.played for move in self._untold]
        return [
            v for v in self._model.variables if v.var not in self._model.scratch and v not in untold
        ]

    @cached_property
    def counters(self) -> list[n.Var]:
        untold = [move.times for move in self._untold]
        return [
            var
            for var in self._model.counters
            if var not in self._model.scratch and var not in untold
        ]

    @cached_property
    def messages(self) -> list[int]:
        """For each message, the first that reads the same: nobody can tell which was said."""
        first: dict[Message, int] = {}
        return [first.setdefault(each, at) for at, each in enumerate(self._model.messages)]

    @cached_property
    def silent(self) -> set[MoveRule]:
        """The moves after which no `say` can run, so that there is no need to listen."""

        def speaks(*steps: n.Stmt) -> bool:
            return any(isinstance(node, n.Say) for node in walk_deep(*steps))

        model = self._model
        always = [*model.turn_start, *model.turn_end, *model.skips]
        bodies = [*(each.body for each in always), *(each.body for each in model.endings)]
        if any(speaks(*body) for body in bodies):
            return set()
        alone = (move for move in model.moves if move.kind != "together")
        return {move for move in alone if not speaks(*move.perform.body)}

    @cached_property
    def _plain(self) -> dict[Variable, slice | None]:
        """Where each variable lies, if everyone sees its slots just as they are."""

        def place(variable: Variable) -> slice | None:
            start = self._offsets[variable.var]
            plain = not (
                variable in self._model.secrets or variable.length or _with_copies(variable.type)
            )
            return slice(start, start + variable.var.size) if plain else None

        return {variable: place(variable) for variable in self.variables}

    @cached_property
    def _timeless(self) -> set[Variable]:
        def reads(func: n.Func) -> bool:
            return any(isinstance(x, n.Load | n.HistoryCount) for x in walk_deep(*func.body))

        return {v for v, secret in self._model.secrets.items() if not reads(secret.seen_by)}

    def _slots(self, position: Position, var: n.Var) -> tuple[int, ...]:
        start = self._offsets[var]
        return position.slots[start : start + var.size]

    def view(self, position: Position, viewer: int) -> View:
        turn, slots, at = self._model.turn, position.slots, self._offsets
        status = turn.status
        mode, actor, waiting = (
            slots[at[var]] for var in (status.mode, status.actor, status.waiting)
        )
        asks = turn.follow_ups
        queue = self._slots(position, asks.queue)[: slots[at[asks.queued]]] if asks.requests else ()
        alone = viewer.bit_count() == 1
        acts = alone and mode != Mode.CHANCE and viewer & (waiting or 1 << actor)
        asked = asks.request_of(queue[0]) if queue and acts else -1
        pending: tuple[int, ...] = ()
        if viewer == REFEREE or not self._secrets:
            pending = (slots[at[turn.next]], slots[at[turn.under_way]], *queue)
        commit = slots[at[turn.commits] + viewer.bit_length() - 1] if alone else -1
        result: tuple[int, ...] = ()
        if mode == Mode.OVER:
            result = (
                slots[at[status.ending]],
                slots[at[status.winners]],
                *self._slots(position, status.payoffs),
            )
        return View(
            mode, actor, waiting, slots[at[turn.holder]], asked, pending, commit, result,
            *self.regions(position, viewer),
            tuple([
                slots[plain] if plain else self.entries(variable, position, viewer)
                for variable, plain in self._plain.items()
            ]),
            tuple(slots[at[var]] for var in self.counters),
        )  # fmt: skip

    def regions(self, position: Position, viewer: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Where pieces stand, by owner and by kind."""
        placed = self._model.placed
        if placed is None:
            return (), ()
        by_owner = self._slots(position, placed.by_owner)
        by_kind = self._slots(position, placed.by_kind) if placed.by_kind else (sum(by_owner),)
        unknown = unseen = 0
        for kind, (seen_by, others_see) in self._model.secret_kinds.items() if viewer else ():
            for cell in members_of(by_kind[kind]):
                owner = next((p for p, region in enumerate(by_owner) if region >> cell & 1), -1)
                if viewer & ~self._engine.value(seen_by, position, (owner, cell)):
                    unknown |= 1 << cell
                    unseen |= (others_see == "nothing") << cell
        if not unknown:
            return by_owner, by_kind
        return tuple(r & ~unseen for r in by_owner), tuple(r & ~unknown for r in by_kind)

    def pieces(self, position: Position, viewer: int) -> dict[int, tuple[int, int]]:
        """By cell, the owner and kind of what stands there; -1 for nobody's, or a secret kind."""
        by_owner, by_kind = self.regions(position, viewer)
        found = {cell: (p, -1) for p, region in enumerate(by_owner) for cell in members_of(region)}
        for kind, region in enumerate(by_kind):
            found |= {cell: (found.get(cell, (-1,))[0], kind) for cell in members_of(region)}
        return dict(sorted(found.items()))

    def _hidden_at(
        self, variable: Variable, viewer: int, position: Position | None = None
    ) -> list[int]:
        func, position = (
            self._model.secrets[variable].seen_by,
            position or self._engine.program.blank,
        )
        audiences = (self._engine.value(func, position, keys) for keys in key_values(variable))
        return [index for index, audience in enumerate(audiences) if viewer & ~audience]

    def _hidden(self, variable: Variable, position: Position, viewer: int) -> list[int]:
        """The entries that the viewer does not see."""
        if not (viewer and variable in self._model.secrets):
            return []
        if variable in self._timeless:
            return self._always_hidden(variable, viewer)
        return self._hidden_at(variable, viewer, position)

    def entries(self, variable: Variable, position: Position, viewer: int) -> tuple[Entry, ...]:
        values = first_copies(variable.type, self._slots(position, variable.var))
        if not (variable.length or variable in self._model.secrets):
            return values
        found: list[Entry] = list(values)
        if variable.length:
            room, lengths = variable.capacity, self._slots(position, variable.length)
            found = [values[i * room : i * room + length] for i, length in enumerate(lengths)]
        for index in self._hidden(variable, position, viewer):
            whole = found[index]
            if self._model.others_see(variable) == "nothing":
                found[index] = None
            elif isinstance(whole, int):
                found[index] = Glimpse(whole.bit_count())
            elif isinstance(whole, tuple):
                top = whole[-1] if whole and self._model.others_see(variable) == "top" else None
                found[index] = Glimpse(len(whole), top)
        return tuple(found)

    def known(self, position: Position, viewer: int) -> list[int]:
        """Slots to work a formula out on: reading a secret raises `Unseen`."""
        if not (self._secrets and viewer):
            return list(position.slots)
        at, hidden, model = self._offsets, set[int](), self._model
        for variable in model.variables:
            for index in self._hidden(variable, position, viewer):
                start, length = at[variable.var] + index * variable.capacity, variable.length
                items = set(range(start, start + variable.capacity))
                if length and self._model.others_see(variable) == "nothing":
                    items.add(at[length] + index)
                elif length and self._model.others_see(variable) == "top":
                    items.discard(start + position.slots[at[length] + index] - 1)
                hidden |= items
        whole = [
            var for move in self._untold for var in (move.times, move.played and move.played.var)
        ]
        whole += [
            var
            for variable in model.variables
            if variable.var in model.scratch
            for var in (variable.var, variable.length)
        ]
        whole += model.placed.vars if model.placed and model.secret_kinds else []
        whole += model.turn.follow_ups.vars
        whole += [history.latest for history in model.histories]
        hidden.update(at[var] + index for var in whole if var for index in range(var.size))
        slots = Guarded(position.slots)
        slots.hidden = frozenset(hidden)
        return slots


def _with_copies(kind: t.Type) -> t.Domain | None:
    domain: t.Domain | None = getattr(kind, "domain", None)
    return domain if domain and domain.has_copies else None


def first_copies(kind: t.Type, values: tuple[int, ...]) -> tuple[int, ...]:
    """Nobody can tell one copy of a card from another."""
    if (domain := _with_copies(kind)) is None:
        return values
    sets = isinstance(kind, t.Many)

    def lowest(cards: int) -> int:
        kinds = {domain.named[domain.members[card]] for card in members_of(cards)}
        return sum((alike & -alike) * ((1 << (cards & alike).bit_count()) - 1) for alike in kinds)

    return tuple(
        lowest(v) if sets else v if v < 0 else lowest(1 << v).bit_length() - 1 for v in values
    )
