"""Any ruleset as a PettingZoo environment."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from operator import index
from typing import Any

from rulewright.adapters._extra import rl_extra
from rulewright.adapters.arrays import Layout
from rulewright.core.luck import pick
from rulewright.game import Game, State, internal
from rulewright.game.internal import CHANCE
from rulewright.scene.text import diagram

with rl_extra():
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human", "svg"]


def env(game: Game, render_mode: str | None = None) -> Any:
    """An AEC environment. Its agents are the players, and its actions are move ids."""
    if render_mode is not None and render_mode not in _RENDER_MODES:
        raise ValueError(f"`render_mode` is one of {', '.join(_RENDER_MODES)}, or None.")
    return OrderEnforcingWrapper(_Env(game, render_mode))


class _Env(AECEnv):  # type: ignore[misc]
    _unseeded = False  # for pickles that lack it

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": game.name,
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode, self.possible_agents = render_mode, list(game.players)
        self.rulewright = game.start()
        self._game, self._layout = game, Layout(game)
        self._unseeded, self._seed, self._number = True, 0, 0
        self.action_spaces = {name: spaces.Discrete(game.action_count) for name in game.players}
        self.observation_spaces = {name: self._space() for name in game.players}

    def _space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(self._layout.low, self._layout.high, dtype=np.float32),
            action_mask=spaces.Box(0, 1, (self._game.action_count,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Without a seed, it is the last seed's next game. A game's options are set by `load`."""
        if isinstance(options, Mapping):
            self._warn_of_changes(options)
        if seed is not None:
            self._unseeded, self._seed, self._number = False, index(seed), 0
        elif self._unseeded:  # drawn only now, so that copies of one environment differ
            self._seed = int.from_bytes(os.urandom(8)) >> 1
        else:
            self._number += 1
        self.agents = list(self._game.players)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {name: {} for name in self.agents}
        state = self._after_luck(self._game.start())
        # An episode cannot end before its first step, so a game of pure luck waits for one.
        self._idle = state.over
        self.rulewright = self._game.start() if self._idle else state
        self.agent_selection = self.agents[0] if self._idle else state.to_move[0]

    def _warn_of_changes(self, options: Mapping[object, object]) -> None:
        """Any other key is harmless: PettingZoo's own tests pass some."""
        fixed = {"players": len(self.possible_agents), **self._game.options}
        for name, value in fixed.items():
            if options.get(name, value) != value:
                message = (
                    f"`reset` cannot change `{name}`, which stays {value}, as the spaces are "
                    "fixed. Give it to `rulewright.load`, and make another environment."
                )
                warnings.warn(message, stacklevel=5)  # past PettingZoo's two wrappers

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(self._game.action_count, np.int8)
        if agent == self.agent_selection:
            mask[[0] if self._idle else list(internal.legal(self.rulewright, agent)[0])] = 1
        return {"observation": self._layout.observe(self.rulewright, agent), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent, state = self.agent_selection, self.rulewright
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is to move, so the action cannot be None.")
        if not self._idle:
            state = state.play(self._game.move(index(action)), agent)
        self.rulewright = state = self._after_luck(state)
        self._idle = False
        if state.over:
            self.rewards = state.payoffs
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, not state.cut_short)
            self.truncations = dict.fromkeys(self.agents, state.cut_short)
        self.agent_selection = self.agents[0] if state.over else state.to_move[0]
        if self.render_mode == "human":
            self.render()

    def _after_luck(self, state: State) -> State:
        while state.to_move == (CHANCE,):
            moves, weights = internal.legal(state, CHANCE)
            move = moves[pick(self._seed, self._number, state.ply, weights)]
            state = state.play(self._game.move(move))
        return state

    def render(self) -> str | None:
        """The game as an onlooker sees it."""
        if self.render_mode == "svg":
            return self.rulewright._repr_svg_()
        if self.render_mode is None:
            return None
        text = diagram(self.rulewright.scene(None), literal=True)
        text = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
