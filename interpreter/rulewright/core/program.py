"""A whole game in the core language, and the shape of a position."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from rulewright.core import build as b
from rulewright.core.nodes import Const, Count, Fault, Func, Local, Return, Set, Stmt, Var


class Mode(IntEnum):
    PLAYER = 0
    CHANCE = 1
    TOGETHER = 2
    OVER = 3


class Stage(IntEnum):
    """How far a move got before it was refused. Each parameter and `require` adds one."""

    NOT_NOW = 0
    GATE = 1
    DOMAIN = 2
    REQUIRE = 1 << 20


RANK_BITS = 15
"""What each `prefer` rule takes up in a packed rank."""


FEATURE_BUNCHES = 512
"""The most runs of 64 ids that the features of a position may take up."""


class Features(NamedTuple):
    """A position as a learner's inputs."""

    func: Func
    """(player): offers each input that is not zero, with its size as the weight."""
    inputs: int
    pieces: tuple[int, ...]
    """For each sort of piece, the first of a run of inputs with one for each site."""
    marks: tuple[int, ...]
    """The same for each variable that holds sites."""


class Position(NamedTuple):
    slots: tuple[int, ...]
    """Every slot of every variable, in the order of `Program.vars`."""
    histories: tuple[tuple[int, ...], ...]


class Failure(Exception):
    """A run-time fault, raised alike by every engine."""

    def __init__(self, fault: Fault, value: int = 0, rule: int | None = None) -> None:
        super().__init__(fault, value, rule)
        self.fault = fault
        self.value = value
        self.rule = rule
        self.position: Position | None = None
        """The one in which an invariant failed, where that is known."""
        self.endless: Failure | None = None
        """Out of fuel, the reference engine blames the loop that has made the most passes. That
        failure has their number as its value, and the rule that holds the loop."""


OUT_OF_FUEL = Fault(
    "out-of-fuel", "This rule ran out of fuel: it seems to repeat without ever finishing."
)
ENDLESS_LOOP = (
    "This loop ran out of fuel: it goes round and round without ever finishing, or asking "
    "anybody to move."
)
RIVAL_ENDINGS = "rival-endings"
"""The code of the one fault whose value is a rule, not a number."""
NO_MOVE = Fault("no-move", "The game is not over, but the player to move has no legal move.")
"""Raised by whoever runs a game, when `moves` lists nothing before the end."""


@dataclass(frozen=True)
class Status:
    """The variables through which a position says who acts and how it ended."""

    mode: Var
    actor: Var
    """The player to move, or to whom the chance move belongs."""
    waiting: Var
    """The set of players yet to commit, in `Mode.TOGETHER`."""
    winners: Var
    payoffs: Var
    ending: Var
    """The rule that ended the game, or -1."""
    turn_ended: Var
    """1 if the last move finished a turn or the game."""


class Strategies(NamedTuple):
    """Each makes an entry point when it is first wanted, given a strategy's number."""

    listing: Callable[[int], Func]
    """(player): offers the legal moves among which the strategy picks by luck, and gives the
    place of the line that chose them, or -1."""
    guide: Callable[[bool], Func] | None
    """The same for the one that guides playouts. Given true, it offers candidates instead."""
    bans: Callable[[int], Func]
    """The same as `listing`, for the moves that its first `never` to match any rules out."""


@dataclass(frozen=True, eq=False)
class Program:
    """Each call of an entry point from outside is one step, and starts with full fuel."""

    vars: tuple[Var, ...]
    scratch: frozenset[Var]
    """Bookkeeping: two positions that differ only here are equal."""
    histories: int
    status: Status
    players: int
    rules: int
    action_count: int
    ply_limit: int
    setup: Func
    """(): turns `blank` into the first position."""
    examples: Mapping[str, Func]
    """(): the same, for each example that gives a position."""
    moves: Func
    """(player): offers the legal moves of one who is to act; leaves the state as it was."""
    plain_moves: Func
    """(player): the same, rule by rule, with a `Note` whenever one forbids a move."""
    candidates: Func
    """(player): `moves`, and perhaps more: it leaves out the tests that look ahead."""
    allowed: Func | None
    """(player, id): whether a candidate is legal. None if all are."""
    apply: Func
    """(player, id): makes a legal move and runs the turn cycle."""
    audit: Func
    """(player, id): fails if the move just applied (id -1: the set-up) broke an invariant."""
    inspect: Func
    """(player, id): `audit`, and the doubts that only validation raises, such as rival endings."""
    refusal: Func
    """(player, id): -1 if only ranking could forbid the move, else stage * rules + rule."""
    first_refusal: Func
    """The same in the order of the file, so it may fail in trying out a move that is forbidden."""
    rank: Func
    """(player, id): the packed ranks of a move that `refusal` passes; the highest are legal."""
    score: Func
    """(player)"""
    leader: Func
    """(sign): the one player with the highest score or, if the sign is -1, the lowest; or -1."""
    evaluation: Func | None
    """(player): the ruleset's own guess at how well a player stands."""
    features: Callable[[], Features]
    """Made when first asked for. They take no heed of secrets."""
    strategies: Strategies
    optimise: Callable[[Func], Func]
    """Gives the optimised form of a function, which is what the engines run in play."""

    @cached_property
    def offsets(self) -> dict[Var, int]:
        offsets, total = {}, 0
        for var in self.vars:
            offsets[var] = total
            total += var.size
        return offsets

    @cached_property
    def blank(self) -> Position:
        slots = tuple(var.initial for var in self.vars for _ in range(var.size))
        return Position(slots, ((),) * self.histories)

    @cached_property
    def lasting(self) -> Callable[[Sequence[int]], Hashable]:
        """Picks out the slots that make one position differ from another."""
        kept = (var for var in self.vars if var not in self.scratch)
        return itemgetter(*(self.offsets[var] + index for var in kept for index in range(var.size)))

    @cached_property
    def key(self) -> Func:
        """(): a hash of those slots, for a transposition table."""
        key, slot = Local("key"), Local("slot")
        steps: list[Stmt] = []
        for var in (each for each in self.vars if each not in self.scratch):
            if words := b.packed(var):
                steps += (Set(key, b.op("mix", key, word)) for word in words)
            else:
                mixed = Set(key, b.op("mix", key, b.load(var, slot)))
                steps.append(Count(slot, b.ZERO, Const(var.size - 1), (mixed,)))
        return Func("key", (), 0, (Set(key, b.ZERO), *steps, Return(key)))

    @property
    def most_bunches(self) -> int:
        """The room that any listing may need."""
        return max(self.action_count, FEATURE_BUNCHES) + 1

    def read(self, position: Position, var: Var, index: int = 0) -> int:
        return position.slots[self.offsets[var] + index]
