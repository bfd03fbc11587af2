"""Any ruleset as an OpenSpiel game."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote, unquote
from weakref import WeakValueDictionary

from rulewright.adapters._extra import rl_extra
from rulewright.adapters._length import most_plies
from rulewright.adapters._text import view_text
from rulewright.adapters.arrays import Layout
from rulewright.game import Game, State, internal, load, observing
from rulewright.game.internal import CHANCE, compiled
from rulewright.views.sight import REFEREE

with rl_extra():
    import numpy as np
    import pyspiel

    from rulewright.adapters._history import History

__all__ = ["wrap"]

_PARAMETERS: dict[str, Any] = {
    "game": "tic-tac-toe",
    "options": "",
    "players": 0,
    "example": "",
    "text": "",
}
_LARGEST_TENSOR = 1_000_000  # numbers; past that, no network could take it in
_wrapped: WeakValueDictionary[str, Game] = WeakValueDictionary()


def wrap(game: Game) -> Any:
    """A `pyspiel.Game`. Its actions are move ids, and commits are hidden moves in seat order."""
    return _Game(game)


def _loaded(parameters: Mapping[str, Any]) -> Game:
    """OpenSpiel saves a game as its parameters, and asks for it again by them."""
    given = _PARAMETERS | dict(parameters)
    if game := _wrapped.get(given["text"]):
        return game
    settings = (each.partition(":") for each in given["options"].split(";") if each)
    options = {unquote(name): unquote(value) for name, _, value in settings}
    example = unquote(given["example"]) or None
    game = load(unquote(given["game"]), options, given["players"] or None, example=example)
    if given["text"] not in ("", _fingerprint(game)):
        raise ValueError(f"{game.file} has changed since this OpenSpiel game was saved.")
    return game


def _fingerprint(game: Game) -> str:
    return _digest((list(game.sources.items()), game.options, game.players, game.example))


def _digest(value: object) -> str:
    """It begins with a letter, or OpenSpiel might read it as a number."""
    return "x" + hashlib.blake2b(ascii(value).encode(), digest_size=12).hexdigest()


def _kind(game: Game | None, recalls: bool = True) -> Any:
    """The flags of one game; or with None, the loosest, for the entry in OpenSpiel's registry."""
    kind = pyspiel.GameType
    moves = {move.kind for move in compiled(game).model.moves} if game else {"chance"}
    hidden = not game or game.has_secrets or "together" in moves
    utilities = {None: kind.Utility.GENERAL_SUM, 0: kind.Utility.ZERO_SUM}
    return kind(
        short_name="rulewright",
        long_name=game.title if game else "Rulewright",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=(
            kind.ChanceMode.EXPLICIT_STOCHASTIC
            if "chance" in moves
            else kind.ChanceMode.DETERMINISTIC
        ),
        information=(
            kind.Information.IMPERFECT_INFORMATION
            if hidden
            else kind.Information.PERFECT_INFORMATION
        ),
        utility=utilities.get(game.payoff_sum if game else None, kind.Utility.CONSTANT_SUM),
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(game.player_counts) if game else 16,
        min_num_players=min(game.player_counts) if game else 1,
        provides_information_state_string=True,
        provides_information_state_tensor=recalls,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, source: Game | Mapping[str, Any]) -> None:
        game = source if isinstance(source, Game) else _loaded(source)
        self.rulewright, self._layout = game, Layout(game)
        plies = most_plies(game)
        history = None if plies is None else History(game, self._layout, plies)
        self._history = history if history and history.size <= _LARGEST_TENSOR else None
        luck = any(move.kind == "chance" for move in compiled(game).model.moves)
        info = pyspiel.GameInfo(
            num_distinct_actions=game.action_count,
            max_chance_outcomes=game.action_count if luck else 0,
            num_players=len(game.players),
            min_utility=game.payoff_range[0],
            max_utility=game.payoff_range[1],
            utility_sum=game.payoff_sum,
            max_game_length=game.ply_limit,
        )
        words = {True: "on", False: "off"}
        options = (
            f"{quote(name)}:{quote(words[value] if isinstance(value, bool) else str(value))}"
            for name, value in game.options.items()
        )
        parameters = {
            "game": quote(game.file),
            "options": ";".join(options),
            "players": len(game.players),
            "example": quote(game.example or ""),
            "text": _fingerprint(game),
        }
        _wrapped[_fingerprint(game)] = game
        kind = _kind(game, self._history is not None)
        super().__init__(kind, info, {k: v for k, v in parameters.items() if v})

    def new_initial_state(self) -> _State:
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.rulewright.ply_limit if self.max_chance_outcomes() else 0

    def make_py_observer(self, kind: Any = None, params: Any = None) -> _Observer | None:
        """None for any kind but what one player sees, or has seen."""
        if isinstance(kind, dict):  # OpenSpiel leaves out the kind when it wants the default
            kind, params = None, kind
        if params:
            raise ValueError(f"An observer takes no parameters, but was given {params}.")
        private = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind and not (kind.public_info and kind.private_info == private):
            return None
        return _Observer(self._history if kind and kind.perfect_recall else self._layout)

    # Where there is no such tensor, OpenSpiel's own methods would give an empty one.

    def information_state_tensor_shape(self) -> list[int]:
        return [self.information_state_tensor_size()]

    def information_state_tensor_size(self) -> int:
        if self._history:
            return self._history.size
        plies = most_plies(self.rulewright)
        why = "no bound on its length is known"
        if plies is not None:
            why = f"{plies:,} moves would take over {_LARGEST_TENSOR:,} numbers"
        raise pyspiel.SpielError(
            f"{self.rulewright.title} has no information state tensor, as {why}. Give the ruleset "
            "a lower `ply_limit`, or use the observation tensor."
        )

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return wrap, (self.rulewright,)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.rulewright: State = game.rulewright.start()
        self._recalled = dict[int, tuple[int, str, str]]()

    def recalled(self, player: int) -> str:
        """The information string of a game with pauses. Those are long, so it grows by the move."""
        now = self.rulewright
        done, moves, digest = self._recalled.get(player, (0, "", ""))
        for each in internal.trail(now)[done:]:
            seen = internal.observation(each, 1 << player)
            moves += "".join(f"{m.by} {observing.notation(now, m)}, " for m in seen.moves)
            digest = f" {_digest((digest, seen))}" if now.game.has_secrets else ""
        self._recalled[player] = now.ply + 1, moves, digest
        return f"{now.game.players[player]}: {moves.removesuffix(', ')}{digest}"

    def current_player(self) -> int:
        state = self.rulewright
        if state.over:
            return int(pyspiel.PlayerId.TERMINAL)
        player = state.to_move[0]
        return int(pyspiel.PlayerId.CHANCE) if player == CHANCE else internal.seat(state, player)

    def _legal_actions(self, player: int) -> list[int]:
        return list(internal.legal(self.rulewright, self.rulewright.to_move[0])[0])

    def chance_outcomes(self) -> list[tuple[int, float]]:
        moves, weights = internal.legal(self.rulewright, CHANCE)
        total = sum(weights)
        return [(move, weight / total) for move, weight in zip(moves, weights, strict=True)]

    def _apply_action(self, action: int) -> None:
        self.rulewright = self.rulewright.play(self.rulewright.game.move(action))

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self.rulewright.game.move(action))

    def is_terminal(self) -> bool:
        return self.rulewright.over

    def returns(self) -> list[float]:
        state, game = self.rulewright, self.rulewright.game
        if not state.cut_short:
            return [float(payoff) for payoff in state.payoffs.values()]
        # OpenSpiel knows no game without a result, so all get the same, within its bounds.
        (lowest, highest), seats = game.payoff_range, len(game.players)
        return [float(min(max((game.payoff_sum or 0) / seats, lowest), highest))] * seats

    def information_state_tensor(self, *args: int, **named: int) -> Any:
        self.get_game().information_state_tensor_size()  # raises if there is none
        return super().information_state_tensor(*args, **named)

    def resample_from_infostate(self, player: int, random: Callable[[], float]) -> _State:
        from rulewright.agents.sampling import sample

        game = self.rulewright.game
        name, seed = game.players[player], int(random() * (1 << 53))
        moves = sample(game, name, self.rulewright.information(name), seed).history
        return _replayed(self.get_game(), [move.id for _, move in moves[game.start().ply :]])

    def __str__(self) -> str:
        state, game = self.rulewright, self.rulewright.game
        commits = compiled(game).model.turn.commits
        made = (internal.read(state, commits, seat) for seat in range(commits.size))
        text = view_text(game, compiled(game).lens.sight.view(internal.position(state), REFEREE))
        return text + "".join(f"\ncommitted: {game.move(move)}" for move in made if move >= 0)

    def __reduce__(self) -> tuple[Callable[..., _State], tuple[Any, ...]]:
        return _replayed, (self.get_game(), self.history())


def _replayed(game: _Game, actions: list[int]) -> _State:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


class _Observer:
    """With a `Layout`, what a player sees now; otherwise, all that they have seen."""

    def __init__(self, layout: Layout | History | None) -> None:
        self._layout = layout
        self.tensor = np.zeros(layout.size, np.float32) if layout else None
        self.dict = layout.split(self.tensor) if layout and self.tensor is not None else {}

    def set_from(self, state: _State, player: int) -> None:
        if self._layout and self.tensor is not None:
            name = state.rulewright.game.players[player]
            self.tensor[:] = self._layout.observe(state.rulewright, name)

    def string_from(self, state: _State, player: int) -> str:
        now, game = state.rulewright, state.rulewright.game
        if isinstance(self._layout, Layout):
            view = compiled(game).lens.sight.view(internal.position(now), 1 << player)
            return f"viewer: {game.players[player]}\n{view_text(game, view)}"
        if compiled(game).model.machine:
            return state.recalled(player)
        observed = [internal.observation(each, 1 << player) for each in internal.trail(now)]
        moves = (f"{m.by} {observing.notation(now, m)}" for each in observed for m in each.moves)
        # Without secrets, the moves say it all.
        rest = f" {_digest(observed)}" if game.has_secrets else ""
        return f"{game.players[player]}: {', '.join(moves)}{rest}"


# It must be a class: OpenSpiel lets go of it after Python has stopped, which a function dies of.
pyspiel.register_game(_kind(None), _Game)
