"""What `find` and `diff` share: a search for the shortest game to a goal, and how it is written."""

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from rulewright.diagnostics.errors import usage
from rulewright.game import Game, State
from rulewright.game.internal import compiled
from rulewright.runtime import NAMES
from rulewright.validation.budget import Budget, is_native
from rulewright.validation.exploration import Allowance, Exploration, Hit
from rulewright.validation.replay import notations

T = TypeVar("T")
MOST_EFFORT = 10_000
MET_FAULT = "Some games met a fault in the rules, and went no further; see `validate`."
_WIDTH = 100


def check_call(file: str, engine: str, effort: float) -> None:
    if engine not in NAMES:
        raise usage(file, "engine", f"Choose an engine from {', '.join(NAMES)}.")
    if not 0 <= effort <= MOST_EFFORT:
        raise usage(file, "effort", f"The effort is a number from 0 to {MOST_EFFORT:,}.")


def allowance(game: Game, effort: float) -> Allowance:
    moves = Budget.of(game, is_native(game), effort).moves
    return Allowance(moves, moves, 4 * effort)


def shortest(
    exploration: Exploration,
    judged: Callable[[Hit], tuple[Sequence[int], T] | None],
    progress: Callable[[float], None],
) -> T | None:
    """`judged` gives the game and what it shows, for a hit that is what was wanted."""
    best = None
    for hit in exploration.hits(progress):
        if found := judged(hit):
            exploration.beat(found[0])
            best = found[1]
    return best


def left_untried(*games: Game) -> list[str]:
    """A search that finds nothing speaks for one setting only."""
    parts = {
        "options": any(game.settings for game in games),
        "number of players": any(len(game.player_counts) > 1 for game in games),
    }
    others = " or ".join(part for part, varies in parts.items() if varies)
    return [f"Tried no other {others}."] * bool(others)


def as_example(title: str, state: State, claims: Mapping[str, str]) -> str:
    """The game that led to a state and what is then so, to be pasted under `examples:`."""
    game, model = state.game, compiled(state.game).model
    changed = {
        o.name: game.options[o.name] for o in game.settings if game.options[o.name] != o.default
    }
    # An example cannot set a table's cell.
    cells = {name: changed.pop(name) for name in list(changed) if "." in name}
    lines = {"# once the table says": mapping(cells)} if cells else {}
    if changed:
        lines["options"] = mapping(changed)
    if len(game.players) != model.default_count:
        lines["players"] = str(len(game.players))
    if state.ply:
        lines["play"] = listed(notations(state))
    body = "".join(f"\n    {key}: {value}" for key, value in (lines | dict(claims)).items())
    return f"  {_scalar(title)}:{body}"


def listed(words: Iterable[str]) -> str:
    """On several lines if need be, which break only between words."""
    items = list(map(_scalar, words))
    is_plain = not any(item.startswith('"') for item in items)
    line = ", ".join(item.replace(" ", "\0") for item in items)
    lines = textwrap.wrap(line, _WIDTH - 14, break_long_words=False, break_on_hyphens=False)
    text = "\n      ".join(lines).replace("\0", " ")
    return (f">\n      {text}" if lines[1:] else text) if is_plain else f"[{text}]"


def mapping(entries: Mapping[str, object]) -> str:
    values = {k: ("off", "on")[v] if isinstance(v, bool) else str(v) for k, v in entries.items()}
    return f"{{{', '.join(f'{_scalar(k)}: {_scalar(v)}' for k, v in values.items())}}}"


def _scalar(text: str) -> str:
    return text if re.fullmatch(r"-?\w[\w ./'-]*", text) else json.dumps(text, ensure_ascii=False)
