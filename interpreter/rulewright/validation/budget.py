"""How much is played. Budgets are counts of work, so that a run is the same on any machine."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rulewright.core import luck
from rulewright.core.fuel import Fuel
from rulewright.core.nodes import Func
from rulewright.core.program import OUT_OF_FUEL, Failure
from rulewright.core.walk import walk_deep
from rulewright.game import Game, State, internal
from rulewright.game.internal import compiled
from rulewright.runtime.reference.machine import Machine
from rulewright.validation.replay import advanced

PLAIN_EVERY = 8  # moves, at one of which the rules that forbid are counted

# Work is counted in units of fuel, weighted by how long each kind was measured to take.
# Each of these is about a second's, for all the settings together.
_NATIVE = 24_000_000_000
_REFERENCE = 20_000_000
_MOST_GAMES = 20_000

_A_MOVE = 2000  # whatever the rules
_A_CHOICE = 20  # each legal move is weighed when play has a style
_A_SITE = 300  # drawn in a scene
_NARROW = 128  # sites; on a larger board, a region takes several machine words
_APPLYING = 3  # listing is charged for tests that it mostly skips, and applying is not
_PLAIN = 1 / 8  # and the plain listing skips still more

_MEASURED_MOVES = 24
_MEASURED_WITH_PAUSES = 160  # such games often open with a long deal, which costs little
_MEASURED_FUEL = 4_000_000
_SAMPLES = 48  # of a whole game, besides its opening
_LARGE = 3500  # core nodes


def size_of(game: Game) -> int:
    """In core nodes, which is what compiling it costs."""
    program = compiled(game).program
    return sum(1 for _ in walk_deep(*program.apply.body, *program.moves.body))


def is_native(game: Game) -> bool:
    return compiled(game).engine.runner((), ()).name == "native"  # LLVM may not start here


@dataclass(frozen=True)
class Budget:
    """For one setting."""

    games: int
    moves: int
    """In all those games, on the engine that searches."""
    replayed: int
    """Moves made again on the reference engine."""
    shown: int
    """Positions drawn and narrated."""
    _game: Game
    _work: float

    @classmethod
    def of(cls, game: Game, native: bool, effort: float) -> Budget:
        """As far as can be told from the first moves of a game."""
        meter, work = _Meter(game), (_NATIVE if native else 2 * _REFERENCE) * effort
        meter.measure_opening()
        replayed = _REFERENCE * effort / meter.applying
        shown = _REFERENCE * effort / (8 * meter.applying + _A_SITE * meter.sites) / 8
        games = int(_MOST_GAMES * effort)
        return cls(games, meter.moves_for(work), int(replayed), int(shown), game, work)

    def revised(self, played: Sequence[int]) -> Budget:
        """In the light of a whole game, whose later moves may cost far more or less."""
        meter, played = _Meter(self._game), played[: self.replayed // 4]
        if len(played) <= _MEASURED_MOVES:
            return self
        meter.measure_along(played)
        return replace(self, moves=meter.moves_for(self._work))

    @staticmethod
    def is_large(game: Game) -> bool:
        """Whether compiling it takes so long that it should be done as seldom as can be."""
        return size_of(game) > _LARGE


class _Meter:
    """Estimates the work of an average move, from some moves of one game."""

    def __init__(self, game: Game) -> None:
        self._game, self._fuel, board = game, Fuel(), compiled(game).model.board
        self.sites = board.cells.size if board else 0
        self._moves, self._listing, self._applying, self._spent = 0, 0.0, 0.0, 0.0
        self._stands_for = 1
        """How many moves the one that is being measured stands for."""

    @property
    def applying(self) -> float:
        return _A_MOVE + self._applying / self._moves

    def moves_for(self, work: float) -> int:
        listing = self._listing / self._moves * min(1 + self.sites // _NARROW, 4)
        return max(int(work / (self.applying + listing)), 8)

    def measure_opening(self) -> None:
        state: State | None = self._game.start()
        most = _MEASURED_WITH_PAUSES if compiled(self._game).model.machine else _MEASURED_MOVES
        with suppress(Failure):  # the search meets the same kind of fault, and explains it
            while state and self._moves < most and self._spent < _MEASURED_FUEL / 4:
                state = self._measured(state, plain=state.ply % PLAIN_EVERY == 1)

    def measure_along(self, played: Sequence[int]) -> None:
        """The samples lie closest at the start, where the cost changes fastest."""
        state, samples = self._game.start(), 0
        with suppress(Failure):
            while state.ply < len(played) and self._spent < 2 * _MEASURED_FUEL:
                self._stands_for = 1 + min(state.ply // 2, len(played) // _SAMPLES)
                self._measured(state, plain=(samples := samples + 1) % PLAIN_EVERY == 2)
                for move in played[state.ply : state.ply + self._stands_for]:
                    state = advanced(state, move)

    def _measured(self, state: State, plain: bool) -> State | None:
        """Gives the state after a move at random, if there is one."""
        program = compiled(self._game).program
        self._moves += self._stands_for
        if state.over:
            return None
        seat = internal.seat(state, state.to_move[0])
        listed = self._run(state, program.optimise(program.moves), seat)
        self._listing += _A_CHOICE * len(listed.ids) * self._stands_for
        if not listed.ids:
            return None
        if plain:
            with suppress(Failure):
                self._run(state, program.plain_moves, seat, weight=_PLAIN)
        move = listed.ids[luck.pick(0, 0, state.ply, listed.weights)]
        self._run(state, program.optimise(program.apply), seat, move, weight=_APPLYING)
        state = advanced(state, move)
        self._run(state, program.optimise(program.inspect), seat, move, weight=_APPLYING)
        return state

    def _run(self, state: State, func: Func, *args: int, weight: float = 1) -> Machine:
        slots, histories = internal.position(state)
        before = internal.position(state.previous or state).slots
        machine, beyond = Machine(list(slots), histories, before, fuel=_MEASURED_FUEL), 1
        try:
            compiled(self._game).engine.reference.run(func, machine, args)
        except Failure as failure:
            beyond = 3 if failure.fault == OUT_OF_FUEL else 1  # a guess at what it had left to do
            raise
        finally:
            work = (_MEASURED_FUEL - machine.fuel + self._fuel.weight(func)) * weight * beyond
            self._spent += work
            if weight == _APPLYING:
                self._applying += work * self._stands_for
            else:
                self._listing += work * self._stands_for
        return machine
