"""Sorts a game's moves into those that a report has something to say about."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from rulewright.compiler.model import types as t
from rulewright.compiler.model.rules import MoveRule
from rulewright.game import Game
from rulewright.game.internal import compiled, move_rule

_MOST_NAMED = 64  # ways to make one move


@dataclass(frozen=True)
class Labels:
    """Tables by move id. One that would say nothing is None."""

    choices: NDArray[np.int32] | None
    """The id itself for a named choice, which names no site, card or number; otherwise -1."""
    sites: NDArray[np.int32] | None
    """The last site that a player's move names, or -1."""
    together: NDArray[np.bool_]
    alike: NDArray[np.int32]
    """The first id with the same `label`: one rule may put one question in several places."""


@lru_cache(maxsize=32)
def labels(game: Game) -> Labels:
    model = compiled(game).model
    choices, sites = (np.full(game.action_count, -1, np.int32) for _ in range(2))
    together = np.zeros(game.action_count, np.bool_)
    alike, firsts = np.arange(game.action_count, dtype=np.int32), dict[Hashable, int]()
    for move in model.moves:
        span, offsets = slice(move.base, move.base + move.count), np.arange(move.count)
        if move.kind == "chance":
            continue
        together[span] = move.kind == "together"
        if answer := move.answer:
            words = answer.pause.stop if answer.stops else (answer.pause.type, answer.pause.values)
            alike[span] = firsts.setdefault((question(game, move), words), move.base) + offsets
        if is_named(game, move):
            choices[span] = alike[span]
        for index, parameter in enumerate(move.parameters):
            if parameter.domain and model.is_cells(parameter.domain):
                stride = prod(later.size for later in move.parameters[index + 1 :])
                sites[span] = parameter.values or offsets // stride % parameter.size + parameter.low
    named, placed = (table if table.max() >= 0 else None for table in (choices, sites))
    return Labels(named, placed, together, alike)


def question(game: Game, move: MoveRule) -> str:
    """The rule and the prompt that it answers, if it is an answer."""
    if not move.answer:
        return ""
    parts = move.answer.pause.prompt.parts
    prompt = "".join(part if isinstance(part, str) else "…" for part in parts)
    return game.rules[move.rule].name + f", {prompt}" * bool(prompt)


def label(game: Game, number: int) -> str:
    """An answer such as `yes` means nothing without its question."""
    move = game.move(number)
    asked = question(game, move_rule(move))
    return f"{move} ({asked})" if asked else str(move)


def is_named(game: Game, move: MoveRule) -> bool:
    model = compiled(game).model
    if move.answer and move.answer.stops:  # it is weighed against the picks, unless it follows them
        picks = move_rule(game.move(move.answer.first))
        return not move.answer.pause.pool and is_named(game, picks)
    return move.count <= _MOST_NAMED and all(
        parameter.type == t.TRUTH
        or (
            parameter.domain
            and parameter.domain is not model.cards
            and not model.is_cells(parameter.domain)
        )
        for parameter in move.parameters
    )
