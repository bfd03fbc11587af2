"""A match is a numbered run of games between certain agents. A batch of them is a worker's job."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from rulewright.agents import Agent, Observation, observe
from rulewright.agents.computer import Computer, Strength
from rulewright.agents.policy import habitual_move
from rulewright.agents.seats import agent, decide
from rulewright.analysis.catalogue import Catalogue
from rulewright.analysis.entrants import (
    PRACTISED,
    TRAINED,
    habits,
    is_native,
    listings,
    playouts,
    unpacked_skill,
)
from rulewright.analysis.lineups import play_lineups
from rulewright.analysis.pilot import raise_any_fault
from rulewright.core.luck import draw, game_key, pick
from rulewright.diagnostics.errors import IllegalMove, usage
from rulewright.game import Game, Move, State
from rulewright.runtime.kernels.arrays import Floats, signed
from rulewright.simulation import Batch, random_games
from rulewright.simulation.playouts import RandomGenerator

Narrowing: TypeAlias = Callable[[int, Sequence[Move], Move], Sequence[Move]]
"""Given a seat, its moves and its choice: those to which it is held, if any."""


@dataclass(frozen=True)
class Match:
    agents: tuple[str, ...]
    """By seat."""
    seed: int
    games: int
    batch: int
    """How many games make one job. It depends on the game, never on the workers."""
    effort: float
    """The expected work of one game, for the progress bar."""
    cooperative: bool
    challenger: str | None = None
    """Takes each seat in turn, game by game."""
    detailed: bool = False
    """Whether more is wanted than who won."""
    lowest_leads: bool = False
    watched: int = 0
    """How many of the first games are followed piece by piece."""
    rows: bool = False
    most_plies: int | None = None
    """The match ends with the batch that takes it past so many."""
    own: Mapping[str, Agent] = field(default_factory=dict)
    """The caller's own agents. They may have a memory, so they never leave the caller's process."""
    practice: int = 0
    """The games in which habits are learnt, if any seat needs them."""
    skill: bytes = b""
    """What `train` has learnt, packed, if any seat uses it."""
    charts: tuple[str, ...] = ()
    charted: int = 0
    """How many of the first games the charts follow."""
    catalogue: Catalogue | None = None
    """If there is one, each game is played again with and without each component."""
    turn: tuple[int, int] = (0, 1)
    """Which of how many matches it is, that are played one after another."""

    @property
    def at_random(self) -> bool:
        return not self.challenger and set(self.agents) == {"random"}

    @property
    def is_native(self) -> bool:
        """Whether its games are played in one kernel, with no search."""
        return is_native((*self.agents, self.challenger or ""), self.own)

    def seated(self, number: int) -> list[str]:
        seats = list(self.agents)
        if self.challenger:
            seats[number % len(seats)] = self.challenger
        return seats


def play(game: Game, match: Match, first: int, count: int) -> Batch:
    """What `random_games` cannot play comes to it as scripts, so that one loop counts all games."""
    scripts: list[Sequence[int]] | None = None
    numbers = range(first, first + count)
    lineups = [match.seated(number) for number in range(len(match.agents))]
    if not match.is_native:
        scripts = [script(game, match, number) for number in numbers]
    elif match.practice:
        steps, weights = [listings(game, each) for each in lineups], habits(game, match.practice)
        played = play_lineups(game.start(), steps, weights, match.seed, numbers)
        scripts = [played.script(index) for index in range(count)]
    batch = random_games(
        game.start(), match.seed, first, count, tallied=True, scripts=scripts, most_failures=1,
        lowest_leads=match.lowest_leads, lineups=() if scripts or match.at_random else lineups,
    )  # fmt: skip
    raise_any_fault(batch)
    return batch


def script(game: Game, match: Match, number: int, narrow: Narrowing | None = None) -> list[int]:
    """The moves of one game, played a move at a time."""
    names = dict(zip(game.players, match.seated(number), strict=True))
    seats = {player: _seat(game, match, name, number) for player, name in names.items()}
    state, made = game.start(), []
    while not state.over:
        actor, moves = state.to_move[0], state.moves()
        if actor not in seats:
            move = moves[pick(match.seed, number, state.ply, state.weights())]
        else:
            move = decide(seats[actor], state, actor) if len(moves) > 1 else moves[0]
            move = _legal(state, names[actor], move)
            allowed = narrow(game.players.index(actor), moves, move) if narrow else ()
            if allowed and move not in allowed:
                move = _legal(state, names[actor], _among(seats[actor], state, actor, allowed))
        made.append(move.id)
        state = state.play(move, actor)
    return made


@dataclass(frozen=True)
class _Practised:
    weights: Floats
    rng: RandomGenerator

    def choose(self, observation: Observation) -> Move:
        return habitual_move(observation, self.weights, self.rng)


def _seat(game: Game, match: Match, name: str, number: int) -> Agent:
    if name == PRACTISED:
        rng = RandomGenerator(signed(game_key(match.seed, number)))
        return _Practised(habits(game, match.practice), rng)
    if name in match.own:
        return match.own[name]
    if name.endswith(TRAINED):
        skill = unpacked_skill(match.skill)
        return Computer(Strength(None, playouts(name)), match.seed, number, 1, skill)
    return agent(name, match.seed, number=number, game=game)


def _legal(state: State, name: str, move: Move | str) -> Move:
    if isinstance(move, Move) and move in state.moves():
        return move
    try:
        return state.find(str(move), state.to_move[0])
    except IllegalMove as refusal:
        message = f"The agent `{name}` chose `{move}` at move {state.ply + 1}. {refusal}"
        raise usage(state.game.file, "agent-move", message) from None


def _among(chooser: Agent, state: State, actor: str, allowed: Sequence[Move]) -> Move:
    """Its best of these moves, as far as it can be asked."""
    seen = observe(state, actor)
    if isinstance(chooser, Computer):
        liked = [each.move for each in chooser.rank(seen)]
    else:
        liked = [chooser.choose(replace(seen, moves=tuple(allowed), _weights=()))]
    fallback = allowed[draw(0, 0, state.ply, len(allowed))]
    return next((move for move in liked if move in allowed), fallback)
