"""`find`: the shortest game that makes a formula true."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rulewright.compiler.pipeline import compile_document, expecting, open_document
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Failure
from rulewright.diagnostics.errors import usage
from rulewright.game import Game, State, internal
from rulewright.game.internal import compiled
from rulewright.validation import replay
from rulewright.validation.exploration import Exploration, Hit
from rulewright.validation.shortest import (
    MET_FAULT,
    allowance,
    as_example,
    check_call,
    left_untried,
    shortest,
)

_NAME = "FORMULA"


@dataclass(frozen=True)
class Situation:
    state: State | None
    """Where the shortest game found ends, ready to be played on from."""
    proved: bool
    """Whether the answer is certain: there is no shorter game or, if none was found, no game."""
    checked: tuple[str, ...]
    """What was tried, a sentence each."""
    example: str | None = None
    """The game and the formula, to be pasted under `examples:`."""

    @property
    def found(self) -> bool:
        return self.state is not None

    @property
    def moves(self) -> list[str] | None:
        return replay.notations(self.state) if self.state else None


def find(
    game: str | os.PathLike[str],
    formula: str,
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    *,
    effort: float = 1,
    seed: int = 0,
    engine: str = "auto",
    sources: Mapping[str, str] | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> Situation:
    """Looks for the shortest game after which a formula holds, as an example's `expect` would.

    The other arguments are those of `validate`. A fault in the ruleset or in the formula raises
    `RulesetError`.
    """
    check_call(name := os.fspath(game), engine, effort)
    document, formula = open_document(name, sources), " ".join(formula.split())
    loaded = Game(*compile_document(document, options, players), engine, None)
    asking = expecting(document, _NAME, formula)
    model, program = compile_document(asking, options, players, _NAME)
    if not model.examples[_NAME].expectations:
        raise usage(name, "no-formula", "Give a formula to make true, such as `score(mover) > 9`.")
    holds = b.call(model.examples[_NAME].expectations[0].holds)
    goal = n.Func("goal", (n.Local("player"),), 0, (n.Return(holds),))
    sought = Game(model, replace(program, evaluation=goal, inspect=program.audit), engine, None)

    def reached(moves: Sequence[int], proved: bool, *checked: str) -> Situation:
        state = replay.reached(loaded, moves)
        example = as_example("a game that was found", state, {"expect": formula})
        return Situation(state, proved, checked, example)

    with suppress(Failure):
        if internal.value(sought.start(), goal, 0):
            return reached((), True)
    exploration = Exploration(
        compiled(sought).engine, [model], internal.position(sought.start()),
        allowance(sought, effort), seed, has_goal=True,
    )  # fmt: skip

    def judged(hit: Hit) -> tuple[list[int], list[int]] | None:
        return None if hit.failure else (hit.moves, hit.moves)

    moves = shortest(exploration, judged, progress)
    proved, checked = exploration.complete and not exploration.failures, [exploration.summary]
    checked += [] if moves else left_untried(loaded)
    checked += [MET_FAULT] * bool(exploration.failures)
    return reached(moves, proved, *checked) if moves else Situation(None, proved, tuple(checked))
