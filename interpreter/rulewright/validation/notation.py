"""Two moves with one notation. That is a fault only where both are legal at once.

The moves that were made are grouped by notation. Games are then replayed as far as one of a group,
to see whether another of it could have been made instead.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.diagnostics.errors import Diagnostic, RulesetError
from rulewright.game import Game
from rulewright.game.internal import move_rule
from rulewright.game.namesakes import clash, spelt
from rulewright.validation import replay
from rulewright.validation.report import Finding
from rulewright.validation.search import Search, games_in

_MOST_ASKED = 4000
_MOST_WRITTEN = 50_000
_MOST_NAMESAKES = 6


def findings(search: Search, game: Game) -> Iterator[Finding]:
    """`game` is the search's, on the reference engine."""
    by_notation = defaultdict[tuple[str, int], list[int]](list)
    for move, _ in search.made.most_common(_MOST_WRITTEN):
        answer = move_rule(game.move(move)).answer  # on offer only with those of its own pause
        try:
            by_notation[str(game.move(move)), answer.first if answer else -1].append(move)
        except RulesetError as fault:
            yield _unwritable(search, game, move, fault.diagnostics[0])
            return
    namesakes = {move: moves for moves in by_notation.values() if len(moves) > 1 for move in moves}
    asked = sorted(_questions(search, namesakes), key=lambda question: len(question[0]))
    seen = set[frozenset[str]]()
    for opening, made, other in _answered(search, asked):
        one, two = sorted((game.move(made), game.move(other)), key=lambda move: move.id)
        if (rules := frozenset((one.rule, two.rule))) not in seen:
            seen.add(rules)
            state = replay.reached(game, opening)
            yield replay.finding(clash(state, one, two), state)


Question = tuple[Sequence[int], int, int]
"""After these moves the first was made. Was the second legal too?"""


def _questions(search: Search, namesakes: dict[int, list[int]]) -> Iterator[Question]:
    times, left, asked = Counter[int](), search.budget.moves // 4, 0
    each = 1 + _MOST_ASKED // (len(namesakes) or 1)
    for moves in search.kept if namesakes else ():
        for ply, move in enumerate(moves):
            if move in namesakes and times[move] < each:
                times[move] += 1
                others = [other for other in namesakes[move] if other != move]
                for other in search.rng.sample(others, min(len(others), _MOST_NAMESAKES)):
                    yield moves[:ply], move, other
                    left, asked = left - ply - 1, asked + 1
                if left < 0 or asked > _MOST_ASKED:
                    return


def _answered(search: Search, asked: list[Question]) -> Iterator[Question]:
    """Those to which the answer is yes: a scripted move is made only if it is legal."""
    by_length = defaultdict[int, list[Question]](list)
    for question in asked:
        by_length[len(question[0])].append(question)
    for length, questions in by_length.items():
        scripts = [[*opening, other] for opening, _, other in questions]
        batch = search.play(len(scripts), length + 1, scripts=scripts)
        for question, moves in zip(questions, games_in(batch), strict=True):
            if len(moves) > length and moves[length] == question[2]:
                yield question


def _unwritable(search: Search, game: Game, move: int, found: Diagnostic) -> Finding:
    found = replace(found, message=f"{found.message} This is in writing {spelt(game.move(move))}.")
    games = (moves for moves in search.kept if move in moves)
    for opening in sorted((moves[: moves.index(move)] for moves in games), key=len)[:1]:
        state = replay.reached(game, opening)
        try:
            return replay.finding(replace(found, moves=replay.notations(state)), state)
        except RulesetError:  # an earlier move cannot be written either
            break
    return Finding(found)
