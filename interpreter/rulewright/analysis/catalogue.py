"""Finds a game's components, and the moves by which a player takes and uses each.

Nothing in a ruleset says that `buy` gains a card while `discard` only names one, so some games are
watched. A move that brings a card from a shared pile to its player *takes* it. Where no move does,
and for rows and units, it is the first move that names it, as `summon` does a card in the hand. A
kind of move is a component itself. What is never chosen may be had from the start.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice, pairwise
from math import prod
from typing import Literal, NamedTuple

from rulewright.analysis.entrants import PRACTISED, habits, listings
from rulewright.analysis.labels import label, question
from rulewright.analysis.lineups import Marks, play_lineups
from rulewright.analysis.replays import moments
from rulewright.compiler.model import Model
from rulewright.compiler.model import types as t
from rulewright.compiler.model.rules import MoveRule
from rulewright.core.operations import members_of
from rulewright.core.program import Position
from rulewright.game import Game, internal
from rulewright.game.internal import compiled, move_rule
from rulewright.runtime.kernels.arrays import ints

Way = Literal["chosen", "dealt", "deployed", ""]
PRICES = "cost", "price"
ANY_STAKE = 1 << 62
"""That of a use: a player is never made to take something in place of using what they have."""
_GAMES, _WATCHED_PLIES = 400, 6000


class Thing(NamedTuple):
    domain: t.Domain
    name: str


class Entry(NamedTuple):
    name: str
    kind: str
    """`card`, `unit`, `row` or `move`."""
    domain: int
    """Its place among the model's; -1 for a kind of move."""
    way: Way
    """How a player comes by it. Blank if no way was found, so that it cannot be measured."""
    taken_by: str
    used: bool
    """Whether some other move then uses it."""
    price: int = 0
    is_whole: bool = False
    """It is a kind of move, such as `buy`, whose worth includes that of what it names."""


@dataclass(frozen=True)
class Catalogue:
    entries: tuple[Entry, ...]
    marks: Marks
    tested: tuple[int, ...]
    """The entries that are to be measured."""


class _Naming(NamedTuple):
    """A kind of move, and one of its parameters."""

    move: MoveRule
    place: int


def catalogue(game: Game, practice: int, learns: bool, only: frozenset[str] | None) -> Catalogue:
    """`only` names those that are to be measured. Good players reach what random ones cannot."""
    offered, unmarked, seats = ints(game.action_count), [-1] * game.action_count, len(game.players)
    lineups = [listings(game, [name] * seats) for name in (PRACTISED, "random", *game.strategies)]
    played = play_lineups(
        game.start(), lineups, habits(game, practice * learns), 0, range(min(_GAMES, practice)),
        Marks(0, unmarked, unmarked, unmarked, ()), offered=offered,
    )  # fmt: skip
    scripts = [played.script(index) for index in range(len(played.ends))]
    model, sources = compiled(game).model, _sources(game, scripts)
    ways: dict[Thing, dict[_Naming, list[int]]] = {thing: {} for thing in _things(game)}
    kinds, wholes = dict[str, list[int]](), set[str]()
    for move in (move for move in model.moves if move.kind != "chance"):
        ids = [id for id in range(move.base, move.base + move.count) if offered[id]]
        namings = [each for each in _namings(game, move) if sources.get(each) != "target"]
        for id in ids if namings else ():
            if thing := _named(model, namings[0], id):
                ways.setdefault(thing, {}).setdefault(namings[0], []).append(id)
        if ids and not move.answer:
            kinds.setdefault(move.name, []).extend(ids)
            wholes.update([move.name] * bool(namings))
        elif ids and move.name == "may" and not (move.answer and move.answer.stops):
            kinds.setdefault(label(game, move.base), []).extend(ids)

    takes, uses, sorts = ([*unmarked] for _ in range(3))
    entries, had = list[Entry](), _had_at_first(game, scripts)
    for thing, found in ways.items():
        taking = _taking(game, found, sources)
        using = [each for each in found if each not in taking and not each.move.answer]
        for marks, namings in (takes, taking), (uses, using):
            for id in chain.from_iterable(found[each] for each in namings):
                marks[id] = len(entries)
        way: Way = "chosen" if taking else had.get(thing, "")
        by = taking[0].move if taking else None
        words = "" if not by else question(game, by) or by.name
        kind, number = _kind(model, thing), model.domains.index(thing.domain)
        entries.append(Entry(thing.name, kind, number, way, words, bool(using), _price(thing)))
    stakes = [
        ANY_STAKE if used >= 0 else entries[taken].price if taken >= 0 else 0
        for taken, used in zip(takes, uses, strict=True)
    ]
    for name, ids in kinds.items():
        if _has_rivals(game, ids, offered):
            for id in ids:
                (sorts if name in wholes else takes)[id] = len(entries)
            entries.append(Entry(name, "move", -1, "chosen", name, False, 0, name in wholes))
    wanted = (n for n, x in enumerate(entries) if only is None or identifier(x.name) in only)
    tested = tuple(number for number in wanted if entries[number].way)
    return Catalogue(tuple(entries), Marks(len(entries), takes, uses, sorts, stakes), tested)


def is_priced(model: Model) -> bool:
    return any(name in domain.columns for domain in model.domains for name in PRICES)


def identifier(name: str) -> str:
    """`Fire Bolt` and `fire_bolt` are one name."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def holdings(game: Game, position: Position, seat: int) -> set[Thing]:
    """What lies in a player's own piles and variables."""
    model, program, found = compiled(game).model, compiled(game).program, set[Thing]()
    for each in model.variables:
        own = each.role in ("pile", "state") and each.keys == (model.players,) and not each.length
        if own and isinstance(each.type, t.One | t.Many):
            value = program.read(position, each.var, seat)
            members = members_of(value) if each.var.width else [value] * (value >= 0)
            found.update(_thing(model, each.type.domain, member) for member in members)
    return found


def as_dealt(game: Game, script: Iterable[int]) -> Position:
    """The position in which a player first has to move."""
    return next(x.position for x in moments(game.start(), script) if x.chooser >= 0 or x.move < 0)


def unit_cells(game: Game, name: str, seat: int) -> list[str]:
    """Where a player's units of one kind start."""
    model, start = compiled(game).model, game.start()
    if not (model.board and (units := model.units)):
        return []
    owners, cells = units.domain.columns["owner"].values, []
    for unit in range(units.domain.size):
        owner = internal.read(start, units.owner.var, unit) if units.owner else owners[unit]
        cell = internal.read(start, units.cell.var, unit)
        if owner == seat and cell >= 0 and _thing(model, units.domain, unit).name == name:
            cells.append(model.board.cells.members[cell])
    return cells


def _things(game: Game) -> Iterator[Thing]:
    """Those that a designer would look for, whether or not a move names them."""
    model = compiled(game).model
    for domain in filter(None, (model.cards, model.units.kinds if model.units else None)):
        yield from (Thing(domain, name) for name in domain.named)
    for table in model.tables:
        if not model.is_cells(table.domain):
            yield from (Thing(table.domain, name) for name in table.domain.named)


def _thing(model: Model, domain: t.Domain, member: int) -> Thing:
    """A unit or a piece counts as its kind."""
    units, placed = model.units, model.placed
    if (units and domain is units.domain) or (placed and domain is placed.pieces):
        kind = domain.columns["kind"]
        assert isinstance(kind.type, t.One)
        domain, member = kind.type.domain, kind.values[member]
    return Thing(domain, domain.members[member])


def _price(thing: Thing) -> int:
    """A bundle costs the number of things in it."""
    for column in filter(None, map(thing.domain.columns.get, PRICES)):
        value = column.values[thing.domain.members.index(thing.name)]
        if isinstance(column.type, t.Int | t.Many):
            return value if isinstance(column.type, t.Int) else value.bit_count()
    return 0


def _kind(model: Model, thing: Thing) -> str:
    if model.units and thing.domain is model.units.kinds:
        return "unit"
    return "card" if thing.domain is model.cards else "row"


@lru_cache(maxsize=256)
def _namings(game: Game, move: MoveRule) -> list[_Naming]:
    """Sites count only where they have effects, as in a game of placing workers."""
    model, rules = compiled(game).model, {rule.name for rule in game.rules}

    def counts(domain: t.Domain | None) -> bool:
        if not domain or domain.size < 2 or domain.of or domain not in model.domains:
            return False
        if model.is_cells(domain):
            return not rules.isdisjoint(domain.members)
        return domain not in (model.players, model.board and model.board.directions)

    each = enumerate(move.parameters)
    return [_Naming(move, at) for at, p in each if isinstance(p.type, t.One) and counts(p.domain)]


def _named(model: Model, naming: _Naming, id: int) -> Thing | None:
    parameter, later = (
        naming.move.parameters[naming.place],
        naming.move.parameters[naming.place + 1 :],
    )
    digit = (id - naming.move.base) // prod(each.size for each in later) % parameter.size
    value = parameter.values[digit] if parameter.values else parameter.low + digit
    return _thing(model, parameter.domain, value) if parameter.domain and value >= 0 else None


def _sources(game: Game, scripts: Sequence[Sequence[int]]) -> dict[_Naming, str]:
    """For each kind of move that names a card: whether it `gains` that card, plays its player's
    `own`, or has a `target` that somebody holds. One that only speaks of a card is left out."""
    model, program = compiled(game).model, compiled(game).program
    piles = [each for each in model.variables if each.role == "pile" and not each.length]

    def lying(position: Position, copies: int) -> Counter[int]:
        """By owner, with -1 for the shared piles."""
        found = Counter[int]()
        for pile in piles:
            for at in range(pile.count):
                here = program.read(position, pile.var, at) & copies
                found[_owner(model, pile.keys, at)] += here.bit_count()
        return +found

    seen = defaultdict[_Naming, Counter[str]](Counter)
    every = chain.from_iterable(pairwise(moments(game.start(), script)) for script in scripts)
    for (position, chooser, id), then in islice(every, _WATCHED_PLIES if model.cards else 0):
        for naming in _namings(game, move_rule(game.move(id))) if chooser >= 0 else ():
            if (thing := _named(model, naming, id)) and thing.domain is model.cards:
                copies = thing.domain.named[thing.name]
                before, after = lying(position, copies), lying(then.position, copies)
                seen[naming].update(
                    all=1, gained=after[chooser] > before[chooser], own=chooser in before,
                    target=bool(before.keys() - {-1}), gains=-1 in before,
                )  # fmt: skip
    found = {}
    for naming, times in seen.items():
        always = [each for each in ("own", "target", "gains") if times[each] == times["all"]]
        if sorts := ["gains"] * (2 * times["gained"] > times["all"]) + always:
            found[naming] = sorts[0]
    return found


def _owner(model: Model, keys: Sequence[t.Key], index: int) -> int:
    if model.players not in keys:
        return -1
    later = keys[keys.index(model.players) + 1 :]
    return index // prod(key.size for key in later) % model.players.size


def _taking(game: Game, found: Iterable[_Naming], sources: dict[_Naming, str]) -> list[_Naming]:
    namings = sorted(found, key=lambda each: bool(each.move.answer))
    if gaining := [each for each in namings if sources.get(each) == "gains"]:
        return gaining

    def sort(naming: _Naming) -> Hashable:  # one rule may put one question in several places
        return question(game, naming.move) or naming.move.name

    return [each for each in namings if sort(each) == sort(namings[0])]


def _has_rivals(game: Game, ids: Sequence[int], offered: Sequence[int]) -> bool:
    """A game's only kind of move cannot be done without."""
    answers = bool(move_rule(game.move(ids[0])).answer)
    moves = (m for m in compiled(game).model.moves if bool(m.answer) == answers)
    return sum(sum(offered[m.base : m.base + m.count]) for m in moves) > len(ids)


def _had_at_first(game: Game, scripts: Sequence[Sequence[int]]) -> dict[Thing, Way]:
    model, seats, sample = compiled(game).model, range(len(game.players)), scripts[:100]
    found: dict[Thing, Way] = {}
    deals = [as_dealt(game, script) for script in sample]
    for seat in seats:
        held = Counter(thing for deal in deals for thing in holdings(game, deal, seat))
        found |= {thing: "dealt" for thing, count in held.items() if count < len(sample)}
    for name in model.units.kinds.members if model.units and not game.example else ():
        if model.units and any(unit_cells(game, name, seat) for seat in seats):
            found[Thing(model.units.kinds, name)] = "deployed"
    return found
