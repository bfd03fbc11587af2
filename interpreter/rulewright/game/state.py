"""A position, with the trail of moves that led to it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rulewright.core.nodes import Func, Var
from rulewright.core.operations import members_of
from rulewright.core.program import NO_MOVE, Failure, Mode, Position
from rulewright.diagnostics.errors import IllegalMove, RulesetError
from rulewright.diagnostics.report import listing
from rulewright.game import namesakes, observing
from rulewright.game.moves import Move
from rulewright.game.refusals import refusal
from rulewright.runtime.reference.machine import Fired, Said
from rulewright.scene.model import Scene
from rulewright.views.digest import digest
from rulewright.views.scenes import Moment, scene
from rulewright.views.story import Event

if TYPE_CHECKING:
    from rulewright.game.game import Game

CHANCE = "chance"
_LONGEST_SHOWN = 60


class State:
    """Immutable and hashable. It is the referee's: it holds every secret, so a player is given
    only `view`, `information`, `scene`, `seen` and `story`.

    Two states are equal if the game would go on alike from both, however they were reached.
    """

    __slots__ = (
        "_game",
        "_last",
        "_listed",
        "_observed",
        "_ply",
        "_position",
        "_previous",
        "_setup",
    )

    def __init__(
        self, game: Game, position: Position, previous: State | None, last: tuple[str, Move] | None
    ) -> None:
        self._game, self._position, self._previous, self._last = game, position, previous, last
        self._ply: int = previous._ply + 1 if previous else 0
        self._setup: Func | None = previous._setup if previous else None
        self._listed: dict[int, tuple[Sequence[int], Sequence[int]]] = {}
        self._observed: dict[int, observing.Observed] = {}

    @classmethod
    def _first(cls, game: Game, setup: Func | None) -> State:
        try:
            position = game._engine.reference.start(setup=setup)
            game._engine.reference.audit(position, position, 0, -1)
        except Failure as failure:
            raise game._error(failure, []) from None
        state = cls(game, position, None, None)
        state._setup = setup
        return state

    # The trail

    @property
    def game(self) -> Game:
        return self._game

    @property
    def ply(self) -> int:
        """How many moves have been made."""
        return self._ply

    @property
    def previous(self) -> State | None:
        return self._previous

    @property
    def last(self) -> tuple[str, Move] | None:
        """Who made the last move, a player or `chance`, and the move."""
        return self._last

    @property
    def history(self) -> list[tuple[str, Move]]:
        return [state._last for state in self._trail() if state._last]

    def _trail(self) -> list[State]:
        states = [self]
        while earlier := states[-1]._previous:
            states.append(earlier)
        return states[::-1]

    # Where the game stands

    def _read(self, var: Var, index: int = 0) -> int:
        return self._game._program.read(self._position, var, index)

    @property
    def _mode(self) -> int:
        return self._read(self._game._program.status.mode)

    @property
    def over(self) -> bool:
        return self._mode == Mode.OVER or self._ply >= self._game.ply_limit

    @property
    def cut_short(self) -> bool:
        """Over only because of the ply limit."""
        return self.over and self._mode != Mode.OVER

    @property
    def to_move(self) -> tuple[str, ...]:
        """All who must act now; `("chance",)` for luck; `()` when over."""
        mode, status = self._mode, self._game._program.status
        if mode == Mode.OVER or self._ply >= self._game.ply_limit:
            return ()
        if mode == Mode.TOGETHER:
            return self._names(self._read(status.waiting))
        return (CHANCE if mode == Mode.CHANCE else self._game.players[self._read(status.actor)],)

    def _names(self, seats: int) -> tuple[str, ...]:
        return tuple(self._game.players[seat] for seat in members_of(seats))

    @property
    def turn_ended(self) -> bool:
        """Whether the last move finished a turn."""
        return bool(self._read(self._game._program.status.turn_ended))

    @property
    def winners(self) -> tuple[str, ...]:
        return self._names(self._read(self._game._program.status.winners))

    @property
    def ending(self) -> str | None:
        """The rule that ended the game."""
        rule = self._read(self._game._program.status.ending)
        return self._game.rules[rule].name if rule >= 0 else None

    @property
    def payoffs(self) -> dict[str, int]:
        """Zeros until the game is over, and if it was cut short."""
        var = self._game._program.status.payoffs
        return {name: self._read(var, seat) for seat, name in enumerate(self._game.players)}

    @property
    def scores(self) -> dict[str, int]:
        """Zeros in a game that keeps no score."""
        game = self._game
        with self._faults():
            seats = enumerate(game.players)
            return {
                name: game._engine.value(game._program.score, self._position, [seat])
                for seat, name in seats
            }

    # Moving

    def _actor(self, player: str | None) -> str:
        if player is None:
            return next(iter(self.to_move), CHANCE)
        if player != CHANCE:
            self._viewer(player)
        return player

    def _seat(self, actor: str) -> int:
        if actor == CHANCE:
            return self._read(self._game._program.status.actor)
        return self._game.players.index(actor)

    def _legal(self, actor: str) -> tuple[Sequence[int], Sequence[int]]:
        """The ids of the legal moves, and their weights."""
        if actor not in self.to_move:
            return (), ()
        seat = self._seat(actor)
        if seat not in self._listed:
            with self._faults():
                listed = self._game._engine.moves(self._position, seat)
                if not listed[0]:
                    raise Failure(NO_MOVE)
            self._listed[seat] = listed
        return self._listed[seat]

    def moves(self, player: str | None = None) -> list[Move]:
        """The legal moves in the order of their ids: by default, of the first in `to_move`."""
        return list(map(self._game._notation.move, self._legal(self._actor(player))[0]))

    def weights(self) -> list[int]:
        """For each of `moves()`, how likely it is, as a whole number. A player's all weigh 1."""
        return list(self._legal(self._actor(None))[1])

    def odds(self) -> dict[str, Fraction]:
        """By notation, the chance of each of luck's moves; empty unless luck is to move."""
        weights = self._legal(CHANCE)[1]
        total, moves = sum(weights), self.moves(CHANCE)
        odds = {str(m): Fraction(weight, total) for m, weight in zip(moves, weights, strict=True)}
        for move in moves if len(odds) < len(moves) else ():
            self.find(move)  # which raises the fault
        return odds

    def find(self, move: str | Move, player: str | None = None) -> Move:
        """The legal move that is meant. Otherwise raises `IllegalMove`, citing the rule."""
        actor = self._actor(player)
        found = self._first_meant(move, actor)
        if len(alike := self._game._notation.namesakes(found, self._legal(actor)[0])) > 1:
            raise RulesetError([namesakes.clash(self, alike[0], alike[1])])
        return found

    def _first_meant(self, move: str | Move, actor: str) -> Move:
        game = self._game
        if isinstance(move, Move):
            if move._game != game:
                return self._first_meant(str(move), actor)
            if move.id in self._legal(actor)[0]:
                return move
            meant = [move]
        elif isinstance(move, str):
            if found := namesakes.typed(move, self.moves(actor)):
                return found
            meant = game._notation.matching(move)
        else:
            raise IllegalMove(f"{move!r} is neither a move nor its notation. See `game.move(id)`.")
        if not meant:
            shown = move if len(str(move)) <= _LONGEST_SHOWN else f"{str(move)[:_LONGEST_SHOWN]}…"
            raise IllegalMove(f"`{shown}` is not a move in this game.")
        with self._faults():
            raise refusal(self, meant, actor)

    def play(self, move: str | Move, player: str | None = None) -> State:
        """The next state. Takes a move or its notation."""
        actor = self._actor(player)
        return self._after(self.find(move, actor), actor)

    def _after(self, found: Move, actor: str) -> State:
        """The move is legal. It may have a namesake, as in a game that is only imagined."""
        engine, seat = self._game._engine, self._seat(actor)
        with self._faults(found):
            position = engine.apply(self._position, seat, found.id)
            engine.audit(self._position, position, seat, found.id)
        return State(self._game, position, self, (actor, found))

    @contextmanager
    def _faults(self, *more: Move) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            moves = [*(move for _, move in self.history), *more]
            raise self._game._error(failure, list(map(str, moves))) from None

    # What a player is shown. A viewer of None is an onlooker, who sees what every player does.

    def _viewer(self, player: str | None) -> int:
        players = self._game.players
        if player is None:
            return (1 << len(players)) - 1
        if player not in players:
            raise ValueError(
                f"There is no player `{player}`: they are {listing(players, most=16)}."
            )
        return 1 << players.index(player)

    def _trace(self) -> list[Fired | Said]:
        """The rules that the last move set off, from making it again on the reference engine."""
        engine, trace = self._game._engine.reference, list[Fired | Said]()
        if self._previous and self._last:
            actor, move = self._last
            engine.apply(self._previous._position, self._previous._seat(actor), move.id, trace)
        else:
            engine.start(trace, self._setup)
        return trace

    def _observation(self, viewer: int) -> observing.Observed:
        if viewer not in self._observed:
            with self._faults():
                self._observed[viewer] = observing.observed(self, viewer)
        return self._observed[viewer]

    def view(self, player: str | None) -> Hashable:
        """What the player sees now."""
        with self._faults():
            return self._game._lens.sight.view(self._position, self._viewer(player))

    def information(self, player: str | None) -> Hashable:
        """All that the player has observed so far."""
        viewer = self._viewer(player)
        return (player, *(state._observation(viewer) for state in self._trail()))

    def seen(self, player: str | None) -> str:
        """The last move's notation, with `?` for what the player did not see."""
        if self._last is None:
            return ""
        with self._faults():
            return observing.notation(
                self, observing.witnessed(self, self._viewer(player), *self._last)
            )

    def story(self, player: str | None) -> tuple[Event, ...]:
        """The last move and what followed from it, a line each, with the rule behind it."""
        with self._faults():
            return observing.events(self, self._viewer(player))

    def scene(self, player: str | None) -> Scene:
        """The board, piles and panels, ready to be drawn."""
        viewer, before = self._viewer(player), self._previous
        with self._faults():
            seen = [
                m
                for by, m in observing.made(self)
                if observing.witnessed(self, viewer, by, m).move is not None
            ]
            named = [site for move in seen for site in move.sites]
            moment = Moment(
                observing.status(self),
                self.to_move,
                self.winners,
                before._position if before else None,
                named,
            )
            return scene(self._game._lens, self._game.title, self._position, player, moment)

    def digest(self) -> str:
        """A fingerprint of the position that stays the same from release to release."""
        return digest(self._game._lens, self._position, self.to_move)

    # As a value

    def _key(self) -> Hashable:
        slots, histories = self._position
        return self._game._program.lasting(slots), histories

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, State) and self._game == other._game and self._key() == other._key()
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Callable[..., State], tuple[Any, ...]]:
        staged = next(
            (name for name, func in self._game._program.examples.items() if func is self._setup),
            None,
        )
        return _replayed, (self._game, staged, [(actor, move.id) for actor, move in self.history])

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __repr__(self) -> str:
        return f"<State of {self._game.name} after {self._ply} moves: {observing.status(self)}>"

    def _repr_svg_(self) -> str:
        from rulewright.scene.svg import svg

        return svg(self.scene(None))


def _replayed(game: Game, staged: str | None, moves: list[tuple[str, int]]) -> State:
    state = State._first(game, game._program.examples[staged] if staged else None)
    for actor, number in moves:
        try:
            state = state._after(state._first_meant(game.move(number), actor), actor)
        except ValueError as refusal:
            if not game._model.corrections:
                raise
            lead = f"Move {state.ply + 1} of this pickle rests on a misreading, now corrected:"
            found = (replace(c, message=f"{lead} {c.message}.") for c in game._model.corrections)
            raise RulesetError(found) from refusal
    return state
