"""`diff`: the shortest game in which two rulesets differ."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulewright.compiler.pipeline import Document, compile_document, open_document
from rulewright.core import nodes as n
from rulewright.core.program import Failure
from rulewright.core.walk import walk_deep
from rulewright.diagnostics.errors import RulesetError
from rulewright.diagnostics.report import listing
from rulewright.game import Game, Move, State, internal
from rulewright.game.internal import compiled
from rulewright.runtime import Engine
from rulewright.validation import contrast, replay
from rulewright.validation.contrast import Difference
from rulewright.validation.exploration import Allowance, Exploration, Hit
from rulewright.validation.likeness import Likeness
from rulewright.validation.probes import scored
from rulewright.validation.product import joined, side_by_side
from rulewright.validation.shortest import MET_FAULT, allowance, check_call, left_untried, shortest


@dataclass(frozen=True)
class Diff:
    difference: Difference | None
    proved: bool
    """Whether the answer is certain: no game differs or, if one does, no shorter one."""
    checked: tuple[str, ...]
    """What was tried, a sentence each."""
    uncompared: tuple[str, ...] = ()
    """The names of what a player may see, and the answer does not cover."""

    @property
    def same(self) -> bool:
        return self.difference is None

    @property
    def moves(self) -> list[str] | None:
        return list(self.difference.moves) if self.difference else None


def diff(
    game: str | os.PathLike[str],
    other: str | os.PathLike[str],
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    *,
    other_options: Mapping[str, object] | None = None,
    effort: float = 1,
    seed: int = 0,
    engine: str = "auto",
    sources: Mapping[str, str] | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> Diff:
    """Looks for the shortest game after which two rulesets differ in the legal moves, the odds,
    what a player sees or the result.

    Each of `options` goes to whichever of the two has it, and `other_options` to the second alone.
    The other arguments are those of `validate`. A ruleset that does not load raises `RulesetError`.
    """
    check_call(os.fspath(game), engine, effort)
    documents = [open_document(os.fspath(each), sources) for each in (game, other)]
    mine, theirs = _shared_out(options or {}, documents)
    one, two = (
        Game(*compile_document(document, given, players), engine, None)
        for document, given in zip(
            documents, (mine, theirs | dict(other_options or {})), strict=True
        )
    )
    if len(one.players) != len(two.players):
        return Diff(contrast.of_players(one.start(), two.start()), True, ())
    pair = Pair(one, two)
    found, exploration = pair.explored(engine, allowance(one, effort), seed, progress)
    checked, uncompared = [exploration.summary] if exploration else [], pair.uncompared
    checked += [] if found else left_untried(one, two)
    if uncompared:
        names = listing((f"`{name}`" for name in uncompared), most=8)
        checked.append(f"Did not compare what only one of them has in that form: {names}.")
    if not found and (_may_tell(one) or _may_tell(two)):
        checked.append("Did not compare what `say` and `reveal` write in the log about secrets.")
        uncompared += ("the log",)
    if pair.met_fault:
        checked.append(MET_FAULT)
    proved = not exploration or (exploration.complete and not pair.met_fault)
    return Diff(found, proved, tuple(checked), uncompared)


def _may_tell(game: Game) -> bool:
    program = compiled(game).program
    nodes = walk_deep(*program.setup.body, *program.apply.body)
    return game.has_secrets and any(isinstance(node, n.Say) for node in nodes)


def _shared_out(
    options: Mapping[str, object], documents: Sequence[Document]
) -> Iterator[dict[str, object]]:
    """An option that neither has goes to both, to be refused."""
    known = [{k.casefold() for k in each.sections.section("options").entries} for each in documents]
    for own, others in known, known[::-1]:
        yield {k: v for k, v in options.items() if str(k).casefold() not in others - own}


class Pair:
    """Two games with equal seats. If `strict`, the second must pass all that validation asks."""

    def __init__(self, one: Game, two: Game, strict: bool = False) -> None:
        self._games, first, second = (one, two), compiled(one), compiled(two)
        self._likeness = Likeness(first, second)
        self._tests = (
            first.program.audit if strict else scored(first.model, first.program.audit),
            second.program.inspect if strict else scored(second.model, second.program.audit),
        )
        self._program = joined(first, second, self._likeness.func, self._tests)
        self._reference = Engine(self._program, "reference")
        self.uncompared, self.met_fault = self._likeness.uncompared, False

    def explored(
        self,
        engine: str,
        allowed: Allowance,
        seed: int,
        progress: Callable[[float], None] = lambda done: None,
        hasty: bool = False,
    ) -> tuple[Difference | None, Exploration | None]:
        """There is no exploration if they differ before any move."""
        if found := self.first_along([[self._games[0].start()]]):
            return found, None
        one, two = self._games
        runs = Engine(self._program, "reference" if engine == "plain" else engine)
        runs.hasty = hasty
        exploration = Exploration(
            runs,
            [compiled(game).model for game in self._games],
            side_by_side(*(internal.position(game.start()) for game in self._games)),
            allowed, seed, has_goal=True, ply_limit=min(one.ply_limit, two.ply_limit),
            notations=(lambda move: str(one.move(move)), lambda move: str(two.move(move))),
        )  # fmt: skip

        def judged(hit: Hit) -> tuple[list[int], Difference] | None:
            found = self._after(hit.moves)
            self.met_fault |= not found
            return (hit.moves[: len(found.moves)], found) if found else None

        return shortest(exploration, judged, progress), exploration

    def _after(self, moves: Sequence[int]) -> Difference | None:
        """The last move may fail in the first game, or in both."""
        one, two = self._games
        before = replay.reached(one, moves[:-1])
        for move in map(one.move, moves[-1:]):
            if isinstance(mine := self._made(0, before, move), State):
                return self.first_along([internal.trail(mine)])
            twin = two.start()
            for _, made in before.history:
                twin = replay.advanced(twin, _namesake(twin, made).id)
            theirs = self._made(1, twin, _namesake(twin, move))
            return contrast.of_faults(before, twin, mine, theirs, move)
        return None

    def first_along(self, trails: Iterable[Sequence[State]]) -> Difference | None:
        """The earliest difference in some games, given as the states of the first ruleset."""
        walks = [self._walk(trail) for trail in trails]
        while walks:
            for walk in list(walks):
                if (step := next(walk, False)) is False:
                    walks.remove(walk)
                elif isinstance(step, Difference):
                    return step
        return None

    def _walk(self, trail: Sequence[State]) -> Iterator[Difference | None]:
        twin = self._games[1].start()
        for state in trail:
            if state.previous and state.last:
                move = state.last[1]
                if not isinstance(made := self._made(1, twin, _namesake(twin, move)), State):
                    yield contrast.of_faults(state.previous, twin, state, made, move)
                    return
                twin = made
            yield self._between(state, twin)

    def _made(self, side: int, state: State, move: Move) -> State | RulesetError:
        seat, game = internal.seat(state, state.to_move[0]), compiled(state.game)
        try:
            after = replay.advanced(state, move.id)
            with internal.faults(after):
                test = game.program.optimise(self._tests[side])
                replay.tested(test, state, after, seat, move.id)
        except RulesetError as fault:
            return fault
        return after

    def _between(self, one: State, two: State) -> Difference | None:
        both = side_by_side(internal.position(one), internal.position(two))
        if one.cut_short != two.cut_short:
            return contrast.of_results(one, two)
        try:
            unlike = self._reference.value(self._likeness.func, both)
        except Failure:  # a view that cannot be worked out is for `validate` to find
            unlike, self.met_fault = 0, True
        if unlike:
            return contrast.described(one, two, self._likeness.decoded(unlike))
        return contrast.of_witnesses(one, two) or contrast.of_moves(one, two)


def _namesake(state: State, move: Move) -> Move:
    """The legal move that is written as another game's is."""
    written = str(move)
    return next(each for each in state.moves() if str(each) == written)
