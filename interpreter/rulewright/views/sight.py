"""Takes the secrets out of a position, by reading the fields of the game's `Observation`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from operator import itemgetter, or_
from typing import Any, NamedTuple, TypeAlias

from rulewright.compiler.model import Model
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.declarations import Message
from rulewright.compiler.model.fields import Field
from rulewright.compiler.model.observation import Observation
from rulewright.compiler.model.rules import MoveRule
from rulewright.core import nodes as n
from rulewright.core.operations import members_of
from rulewright.core.program import Mode, Position
from rulewright.core.walk import walk_deep
from rulewright.runtime.reference.engine import ReferenceEngine

REFEREE = 0
_MOST_KEPT = 256


@dataclass(frozen=True, slots=True)  # not a tuple, or it could equal a list of two items
class Glimpse:
    """What shows of a pile or list that is not seen whole."""

    size: int
    top: int | None = None


Entry: TypeAlias = int | tuple[int, ...] | Glimpse | None
"""A value, the items of a list, a glimpse, or None for what is not seen at all."""
Keys: TypeAlias = tuple[int, ...]
Reader: TypeAlias = Callable[[Position, int], tuple[Any, ...]]
"""Given a position and a viewer."""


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
    """For each of `Observation.contents`, an entry for each combination of its keys."""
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


class Sight:
    def __init__(self, model: Model, engine: ReferenceEngine) -> None:
        self._model, self._engine = model, engine
        self._offsets = engine.program.offsets
        self._secrets = model.has_secrets
        self.everyone = (1 << model.players.size) - 1
        self._reader, self._answers = cache(self._new_reader), cache(self._new_answers)

    @cached_property
    def observation(self) -> Observation:
        return Observation(self._model)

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
        bodies += [model.machine.advance.body] if model.machine else []
        if any(speaks(*body) for body in bodies):
            return set()
        alone = (move for move in model.moves if move.kind != "together")
        return {move for move in alone if not speaks(*move.perform.body)}

    def view(self, position: Position, viewer: int) -> View:
        plain, others, start, end = self._plan
        found = list(plain(position.slots))
        for index, read in others:
            found[index] = read(position, viewer)
        (mode,), (actor,), (turn,), (asked,), (commit,), why, payoffs, (waiting,), won = found[:9]
        upcoming, under_way, queue, queued = found[-4:]
        told = viewer == REFEREE or not self._secrets
        pending = upcoming + under_way + (queued and queue[: queued[0]]) if told else ()
        result = why + won + payoffs if mode == Mode.OVER else ()
        by_owner, by_kind = found[9:start] or ((), ())
        return View(
            mode, actor, waiting, turn, asked, pending, commit, result,
            by_owner, by_kind, tuple(found[start:end]), sum(found[end:-4], ()),
        )  # fmt: skip

    def by_field(self, view: View) -> dict[Field, tuple[Any, ...]]:
        """The entries of each field, out of the form in which a view has them."""
        ending, winners, *payoffs = view.result or (-1, 0, *[0] * self._model.players.size)
        found = (
            *zip((view.mode, view.actor, view.turn, view.asked, view.commit, ending)),
            *(tuple(payoffs), (view.waiting,), (winners,)),
            *(*filter(None, (view.by_owner, view.by_kind)), *view.entries, *zip(view.counters)),
        )
        return dict(zip(self.observation.fields, found, strict=True))

    def entries(self, variable: Variable, position: Position, viewer: int) -> dict[Keys, Entry]:
        return self.read(self.observation.variables[variable], position, viewer)

    def read(self, field: Field, position: Position, viewer: int) -> dict[Keys, Entry]:
        return dict(zip(field.key_values, self._reader(field)(position, viewer), strict=True))

    def pieces(self, position: Position, viewer: int) -> dict[int, tuple[int, int]]:
        """By cell, the owner and kind of what stands there; -1 for nobody's, or a secret kind."""
        regions = [self._reader(field)(position, viewer) for field in self.observation.regions]
        by_owner, by_kind = regions or ((), ())
        found = {cell: (p, -1) for p, region in enumerate(by_owner) for cell in members_of(region)}
        for kind, region in enumerate(by_kind):
            found |= {cell: (found.get(cell, (-1,))[0], kind) for cell in members_of(region)}
        return dict(sorted(found.items()))

    def known(self, position: Position, viewer: int) -> list[int]:
        """Slots to work a formula out on: reading a secret raises `Unseen`."""
        if not (self._secrets and viewer):
            return list(position.slots)
        hidden, at = set[int](), self._offsets
        for field in self.observation.fields:
            if isinstance(field.source, n.Func) or isinstance(field.length, n.Func):
                continue
            for index in self._hidden(field, position, viewer):
                start, length = (
                    self._span(field.source).start + index * field.capacity,
                    field.length,
                )
                items = set(range(start, start + field.capacity))
                if length and field.others_see == "nothing":
                    items.add(at[length] + index)
                elif length and field.others_see == "top":
                    items.discard(start + position.slots[at[length] + index] - 1)
                hidden |= items
        slots = Guarded(position.slots)
        slots.hidden = self._never_known | hidden - self._deduced(position, viewer, hidden)
        return slots

    def _deduced(self, position: Position, viewer: int, hidden: set[int]) -> set[int]:
        """A player who knows what some piles hold in all, and sees all but one, knows that too."""
        unseen = []
        for pile, knowers in self._model.known_to.items():
            for index, keys in enumerate(self.observation.variables[pile].key_values):
                slot = self._offsets[pile.var] + index * pile.capacity
                covered = not hidden.isdisjoint(range(slot, slot + pile.capacity))
                if covered and not viewer & ~self._engine.value(knowers, position, keys):
                    unseen.append(None if pile.length else slot)
        return {slot for slot in unseen if slot is not None} if len(unseen) == 1 else set()

    @cached_property
    def _never_known(self) -> frozenset[int]:
        shown = {x for f in self.observation.fields if not f.mask for x in (f.source, f.length)}
        rest = self._offsets.keys() - shown - self.observation.workings
        return frozenset(self._offsets[var] + index for var in rest for index in range(var.size))

    @cached_property
    def _plan(self) -> tuple[Callable[[Any], Any], list[tuple[int, Reader]], int, int]:
        """What cuts all fields out at once, readers for those not plain, and where contents lie."""
        seen = self.observation
        others = [(at, self._reader(f)) for at, f in enumerate(seen.fields) if not _is_plain(f)]
        start = len(seen.status) + len(seen.regions)
        plain = itemgetter(*map(self._span, (*(f.source for f in seen.fields), *seen.pending)))
        return plain, others, start, start + len(seen.contents)

    def _span(self, var: n.Var | n.Func | None) -> slice:
        """Empty for what is not stored."""
        if isinstance(var, n.Var) and var in self._offsets:
            return slice(self._offsets[var], self._offsets[var] + var.size)
        return slice(0)

    def _hidden(self, field: Field, position: Position, viewer: int) -> tuple[int, ...]:
        """The entries that the viewer does not see."""
        func = field.seen_by
        return self._answers(func, field)(position, viewer) if viewer and func else ()

    def _new_reader(self, field: Field) -> Reader:
        worked_out = self._worked_out(field) if isinstance(field.source, n.Func) else None
        stored, lengths, room = self._span(field.source), self._span(field.length), field.capacity
        copies = _with_copies(field.type)

        def whole(position: Position, viewer: int) -> tuple[Entry, ...]:
            values = position.slots[stored]
            if field.merged:
                values = (reduce(or_, values),)
            if field.mask and viewer:
                (unseen,) = self._answers(field.mask)(position, viewer)
                values = tuple([value & ~unseen for value in values])
            values = first_copies(field.type, values) if copies else values
            if not field.length:
                return values
            sizes = enumerate(position.slots[lengths])
            return tuple([values[i * room : i * room + size] for i, size in sizes])

        def read(position: Position, viewer: int) -> tuple[Entry, ...]:
            found = list((worked_out or whole)(position, viewer))
            for index in self._hidden(field, position, viewer):
                size, items = unpacked(found[index])
                top = items[-1][1] if items and field.others_see == "top" else None
                found[index] = None if field.others_see == "nothing" else Glimpse(size, top)
            return tuple(found)

        return read if field.seen_by else worked_out or whole

    def _worked_out(self, field: Field) -> Reader:
        source, length, value = field.source, field.length, self._engine.value
        assert isinstance(source, n.Func) and not isinstance(length, n.Var)

        def entry(position: Position, given: Keys) -> Entry:
            if not length:
                return first_copies(field.type, (value(source, position, given),))[0]
            places = range(value(length, position, given))
            items = tuple(value(source, position, (*given, place)) for place in places)
            return first_copies(field.type, items)

        def entries(position: Position, viewer: int) -> tuple[Entry, ...]:
            return tuple(entry(position, (viewer, *keys)) for keys in field.key_values)

        return self._remembering(entries, *source.body, *(length.body if length else ()))

    def _new_answers(self, func: n.Func, field: Field | None = None) -> Reader:
        """A function's value for a viewer; or, given a field, the entries hidden from one."""
        value = self._engine.value

        def answers(position: Position, viewer: int) -> tuple[int, ...]:
            if not field:
                return (value(func, position, (viewer,)),)
            audiences = (value(func, position, keys) for keys in field.key_values)
            return tuple(at for at, audience in enumerate(audiences) if viewer & ~audience)

        return self._remembering(answers, *func.body)

    def _remembering(self, reader: Reader, *code: n.Stmt) -> Reader:
        """Answers are kept by the slots that they rest on, since a move seldom changes those."""
        nodes = list(walk_deep(*code))
        if any(isinstance(node, n.HistoryCount) for node in nodes):
            return reader
        loaded = {node.var for node in nodes if isinstance(node, n.Load)}
        inputs = itemgetter(slice(0), *map(self._span, loaded))
        kept: dict[object, tuple[Any, ...]] = {}

        def read(position: Position, viewer: int) -> tuple[Any, ...]:
            if (found := kept.get(key := (viewer, inputs(position.slots)))) is not None:
                return found
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            return kept.setdefault(key, reader(position, viewer))

        return read


def _is_plain(field: Field) -> bool:
    """Whether everyone sees its slots just as they are."""
    changed = field.seen_by or field.mask or field.merged or field.length
    return isinstance(field.source, n.Var) and not (changed or _with_copies(field.type))


def unpacked(entry: Entry) -> tuple[int, list[tuple[int, int]]]:
    """An entry's size, or -1 if that does not show; and each value that does, after its place."""
    if isinstance(entry, Glimpse):
        return entry.size, [] if entry.top is None else [(entry.size - 1, entry.top)]
    if isinstance(entry, tuple):
        return len(entry), list(enumerate(entry))
    return (-1, []) if entry is None else (entry.bit_count(), [(0, entry)])


def _with_copies(kind: t.Type) -> t.Domain | None:
    domain = t.domain_of(kind)
    return domain if domain and domain.has_copies else None


def first_copies(kind: t.Type, values: tuple[int, ...]) -> tuple[int, ...]:
    """Nobody can tell one copy of a card from another."""
    if (domain := _with_copies(kind)) is None:
        return values
    if isinstance(kind, t.Series):
        fields = ([domain.originals[item] + 1 for item in kind.items(each)] for each in values)
        return tuple(sum(item << at * kind.bits for at, item in enumerate(each)) for each in fields)
    if not isinstance(kind, t.Many):
        return tuple(value if value < 0 else domain.originals[value] for value in values)

    def lowest(cards: int) -> int:
        kinds = {domain.twins[card] for card in members_of(cards)}
        return sum((alike & -alike) * ((1 << (cards & alike).bit_count()) - 1) for alike in kinds)

    return tuple(map(lowest, values))
