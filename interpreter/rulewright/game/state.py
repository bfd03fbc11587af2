"""A position, with the trail of moves that led to it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rulewright.core.nodes import Func
from rulewright.core.operations import members_of
from rulewright.core.program import Failure, Mode, Position
from rulewright.diagnostics.errors import Diagnostic, IllegalMove, RulesetError
from rulewright.game import (
    internal,
    namesakes,
    observing,
    records,
    runs,
    selections,
    showing,
    spellings,
    status,
    telling,
)
from rulewright.game.internal import CHANCE
from rulewright.game.moves import Move
from rulewright.game.refusals import refusal
from rulewright.scene.model import Board, Scene
from rulewright.views.digest import digest
from rulewright.views.preview import foreseen
from rulewright.views.scenes import Moment, scene
from rulewright.views.story import Event

if TYPE_CHECKING:
    from rulewright.game.game import Game


class State:
    """Immutable and hashable. It is the referee's: it holds every secret, so a player is given
    only `view`, `information`, `scene`, `preview`, `seen` and `story`.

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
        "_spelled",
    )

    def __init__(
        self, game: Game, position: Position, previous: State | None, last: tuple[str, Move] | None
    ) -> None:
        self._game, self._position, self._previous, self._last = game, position, previous, last
        self._ply: int = previous._ply + 1 if previous else 0
        self._setup: Func | None = previous._setup if previous else None
        self._listed: dict[int, tuple[Sequence[int], Sequence[int]]] = {}
        self._observed: dict[int, observing.Observed] = {}
        self._spelled: dict[tuple[str, int], str] = {}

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
        return [state._last for state in internal.trail(self) if state._last]

    # Where the game stands

    @property
    def over(self) -> bool:
        return internal.mode(self) == Mode.OVER or self._ply >= self._game.ply_limit

    @property
    def cut_short(self) -> bool:
        """Over only because of the ply limit."""
        return self.over and internal.mode(self) != Mode.OVER

    @property
    def to_move(self) -> tuple[str, ...]:
        """All who must act now; `("chance",)` for luck; `()` when over."""
        mode, kept = internal.mode(self), self._game._compiled.program.status
        if mode == Mode.OVER or self._ply >= self._game.ply_limit:
            return ()
        if mode == Mode.TOGETHER:
            return self._names(internal.read(self, kept.waiting))
        if mode == Mode.CHANCE:
            return (CHANCE,)
        return (self._game.players[internal.read(self, kept.actor)],)

    def _names(self, seats: int) -> tuple[str, ...]:
        return tuple(self._game.players[seat] for seat in members_of(seats))

    @property
    def turn_ended(self) -> bool:
        """Whether the last move finished a turn."""
        return bool(internal.read(self, self._game._compiled.program.status.turn_ended))

    @property
    def winners(self) -> tuple[str, ...]:
        return self._names(internal.read(self, self._game._compiled.program.status.winners))

    @property
    def ending(self) -> str | None:
        """The rule that ended the game."""
        rule = internal.read(self, self._game._compiled.program.status.ending)
        return self._game.rules[rule].name if rule >= 0 else None

    @property
    def payoffs(self) -> dict[str, int]:
        """Zeros until the game is over, and if it was cut short."""
        var, seats = self._game._compiled.program.status.payoffs, enumerate(self._game.players)
        return {name: internal.read(self, var, seat) for seat, name in seats}

    @property
    def scores(self) -> dict[str, int]:
        """Zeros in a game that keeps no score."""
        score, seats = self._game._compiled.program.score, enumerate(self._game.players)
        with internal.faults(self):
            return {name: internal.value(self, score, seat) for seat, name in seats}

    # Moving

    def _actor(self, player: str | None) -> str:
        if player is None:
            return next(iter(self.to_move), CHANCE)
        if player != CHANCE:
            internal.viewer(self, player)
        return player

    def moves(self, player: str | None = None) -> list[Move]:
        """The legal moves in the order of their ids: by default, of the first in `to_move`."""
        return list(map(self._game._notation.move, internal.legal(self, self._actor(player))[0]))

    def weights(self) -> list[int]:
        """For each of `moves()`, how likely it is, as a whole number. A player's weigh 1, but a
        pick weighs as much as the selections that begin with it."""
        return list(internal.legal(self, self._actor(None))[1])

    def odds(self) -> dict[str, Fraction]:
        """By notation, the chance of each of luck's moves; empty unless luck is to move."""
        weights = internal.legal(self, CHANCE)[1]
        total, moves = sum(weights), self.moves(CHANCE)
        odds = {str(m): Fraction(weight, total) for m, weight in zip(moves, weights, strict=True)}
        for move in moves if len(odds) < len(moves) else ():
            self.find(move)  # which raises the fault
        return odds

    def find(self, move: str | Move, player: str | None = None) -> Move:
        """The legal move that is meant. Otherwise raises `IllegalMove`, citing the rule."""
        actor = self._actor(player)
        found = self._first_meant(move, actor)
        if len(alike := self._game._notation.namesakes(found, internal.legal(self, actor)[0])) > 1:
            raise RulesetError([namesakes.clash(self, alike[0], alike[1])])
        return found

    def _first_meant(self, move: str | Move, actor: str) -> Move:
        if isinstance(move, str):
            return runs.one_move(self, move, actor)
        if not isinstance(move, Move):
            raise IllegalMove(f"{move!r} is neither a move nor its notation. See `game.move(id)`.")
        if move._game != self._game:
            return self._first_meant(str(move), actor)
        if move.id in internal.legal(self, actor)[0]:
            return move
        with internal.faults(self):
            raise refusal(self, [move], actor)

    def play(self, move: str | Move, player: str | None = None) -> State:
        """The next state. Takes a move, its notation or a spelling, a run or a whole selection."""
        actor, state = self._actor(player), self
        for each in self.moves_for(move, actor):
            state = internal.after(state, each, actor)
        return state

    def moves_for(self, move: str | Move, player: str | None = None) -> list[Move]:
        """As `find`; but a run, or a whole selection in any order, gives all its moves."""
        actor = self._actor(player)
        if isinstance(move, str) and (run := runs.meant(self, move, actor)):
            return run
        if isinstance(move, str) and self._game._compiled.model.machine:
            return selections.moves_for(self, move, actor)
        return [self.find(move, actor)]

    def play_record(self, text: str) -> State:
        """The state after all the moves of a pasted record, whoever makes them."""
        return [self, *(step.state for step in records.steps(self, text))][-1]

    def spell(self, move: str | Move, player: str | None = None) -> str:
        """A legal move as players are shown it: `Nf3`. Without `spellings`, its notation."""
        return spellings.shown(self, self.find(move, player), self._actor(player))

    def prompt(self, player: str) -> str | None:
        """What the player is being asked to do, as a sentence. None if nothing."""
        internal.viewer(self, player)
        return status.prompt(self, player) if player in self.to_move else None

    # What a player is shown. A viewer of None is an onlooker, who sees what every player does.

    def _observation(self, viewer: int) -> observing.Observed:
        if viewer not in self._observed:
            with internal.faults(self):
                self._observed[viewer] = observing.observed(self, viewer)
        return self._observed[viewer]

    def view(self, player: str | None) -> Hashable:
        """What the player sees now."""
        with internal.faults(self):
            return self._game._compiled.lens.sight.view(
                self._position, internal.viewer(self, player)
            )

    def information(self, player: str | None) -> Hashable:
        """All that the player has observed so far."""
        viewer = internal.viewer(self, player)
        return (player, *(state._observation(viewer) for state in internal.trail(self)))

    def seen(self, player: str | None, spelled: bool = False) -> str:
        """The last move's notation or spelling, with `?` for what the player did not see."""
        if self._last is None or self._previous is None:
            return ""
        with internal.faults(self):
            seen = observing.witnessed(self, internal.viewer(self, player), *self._last)
        if spelled and seen.move is not None:
            return spellings.shown(self._previous, self._last[1], seen.by)
        return observing.notation(self, seen)

    def story(self, player: str | None) -> tuple[Event, ...]:
        """The last move and what followed from it, a line each, with the rule behind it."""
        with internal.faults(self):
            entries = telling.entries(self, internal.viewer(self, player))
        return tuple(each for each in entries if isinstance(each, Event))

    def scene(self, player: str | None) -> Scene:
        """The board, piles and panels, ready to be drawn."""
        with internal.faults(self):
            return showing.scene(self, player)

    def describe(self, move: str | Move, player: str | None = None) -> str:
        """What its player should know of a legal move: the row that it names, such as a salary."""
        actor = self._actor(player)
        found = self.find(move, actor)
        with internal.faults(self):
            return "" if found.chance else showing.description(self, found, actor)

    def preview(self, move: str | Move, player: str | None = None) -> Board | None:
        """The board as it would be after a legal move, as far as its player can foresee. None if
        there is no board, while players commit together, and where units stand face down."""
        actor, lens = self._actor(player), self._game._compiled.lens
        found = self.find(move, actor)
        blind = lens.sight.observation.face_down  # the preview would lose them
        if not lens.model.board or blind or internal.mode(self) != Mode.PLAYER:
            return None
        with internal.faults(self):
            before, after = foreseen(lens, self._position, internal.seat(self, actor), found.id)
        try:
            return scene(lens, "", after, actor, Moment("", (), (), before, ())).board
        except Failure:  # the display has stumbled on a blank
            return None

    def digest(self) -> str:
        """A fingerprint of the position that stays the same from release to release."""
        return digest(self._game._compiled.lens, self._position, self.to_move)

    # As a value

    def _key(self) -> Hashable:
        slots, histories = self._position
        return self._game._compiled.program.lasting(slots), histories

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, State) and self._game == other._game and self._key() == other._key()
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Callable[..., State], tuple[Any, ...]]:
        examples = self._game._compiled.program.examples
        staged = next((name for name, func in examples.items() if func is self._setup), None)
        return _replayed, (self._game, staged, [(actor, move.id) for actor, move in self.history])

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __repr__(self) -> str:
        return f"<State of {self._game.name} after {self._ply} moves: {status.brief(self)}>"

    def _repr_svg_(self) -> str:
        from rulewright.scene.svg import svg

        return svg(self.scene(None))


def first_state(game: Game, setup: Func | None, audited: bool = True) -> State:
    engine = game._compiled.engine.reference
    try:
        position = engine.start(setup=setup)
        if audited:
            engine.audit(position, position, 0, -1)
    except Failure as failure:
        raise game._compiled.error(failure, []) from None
    state = State(game, position, None, None)
    state._setup = setup
    return state


def example_state(game: Game, example: str) -> State:
    """Where an example stands once its moves are made."""
    state = first_state(game, game._compiled.program.examples.get(example))
    words, used = game._compiled.model.scripts[example].play, 0
    try:
        for reached in selections.played(state, [word.value for word in words]):
            used, state = reached
    except IllegalMove as refused:
        message = f"The example `{example}` cannot be played. {refused}"
        moves = [str(move) for _, move in state.history]
        found = Diagnostic.at(words[used].span, "example-failed", message, rule=refused.rule)
        raise RulesetError([replace(found, moves=moves)]) from None
    return state


def _replayed(game: Game, staged: str | None, moves: list[tuple[str, int]]) -> State:
    state = first_state(game, game._compiled.program.examples[staged] if staged else None)
    for actor, number in moves:
        try:
            state = internal.after(state, state._first_meant(game.move(number), actor), actor)
        except ValueError as refusal:
            if not (corrections := game._compiled.model.corrections):
                raise
            lead = f"Move {state.ply + 1} of this pickle rests on a misreading, now corrected:"
            found = (replace(c, message=f"{lead} {c.message}.") for c in corrections)
            raise RulesetError(found) from refusal
    return state
