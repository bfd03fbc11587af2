"""Spellings that fit two legal moves, or that cannot be worked out, in some played positions."""

from collections.abc import Iterator

from rulewright.compiler.model.rules import Spelling
from rulewright.core.program import Failure
from rulewright.diagnostics.errors import Diagnostic
from rulewright.game import Game, Move, State, internal
from rulewright.game.internal import compiled, move_rule
from rulewright.game.speller import Speller
from rulewright.validation import replay
from rulewright.validation.report import Finding
from rulewright.validation.search import Search

_MOST_MOVES = 1500  # legal ones, in all the positions together
_GAMES = 4
_LONGEST = 120


def findings(search: Search, game: Game) -> Iterator[Finding]:
    """`game` is on the reference engine. A variant does not answer for what it inherits."""
    if all(spelling.inherited for spelling in compiled(game).model.spellings):
        return
    told = set[tuple[int, str]]()
    for moves in search.kept[:_GAMES]:
        states = internal.trail(
            replay.reached(game, moves[: min(_LONGEST, search.budget.replayed)])
        )
        left = min(_MOST_MOVES, 25 * search.budget.shown) // _GAMES
        for state in search.rng.sample(states, len(states)):
            for actor in state.to_move if left > 0 else ():
                left -= len(state.moves(actor))
                for found in _faults(state, actor):
                    if (found.line, found.code) not in told:
                        told.add((found.line, found.code))
                        yield replay.finding(found, state)


def _faults(state: State, actor: str) -> Iterator[Diagnostic]:
    speller, written = Speller(state, actor), dict[tuple[Move, str], list[tuple[Spelling, str]]]()
    for move in state.moves(actor):
        for spelling in (each for each in move_rule(move).spellings if not each.inherited):
            if texts := speller.texts(move, spelling):
                written.setdefault((move, spelling.name), []).append((spelling, texts[0]))
            snag, speller.snag = speller.snag, None
            if isinstance(snag, Failure):
                yield compiled(state.game).error(snag, replay.notations(state)).diagnostics[0]
            elif snag:
                message = (
                    f"For `{move}`, this needs something that not every player sees, so it is "
                    "neither shown nor read. Spell the move from its inputs and what is in view."
                )
                yield _warning(state, spelling, "secret-spelling", message)
    for (move, _), lines in written.items():
        rivals = [speller.rivals(move, text, legal=True) for _, text in lines]
        for (spelling, text), others in zip(lines, rivals, strict=True):
            if noted := next((r.move for r in others if r.spelling is None and r.cased), None):
                message = (
                    f"This spells `{move}` as `{text}`, which is the notation of the legal move "
                    f"`{noted}` and keeps that meaning. Spell it another way."
                )
                yield _warning(state, spelling, "same-spelling", message)
        if all(rivals):
            message = (
                f"`{move}` and `{rivals[-1][0].move}` are both legal, and both are spelled "
                f"`{lines[-1][1]}`. Add a line that tells them apart."
            )
            yield _warning(state, lines[-1][0], "same-spelling", message)


def _warning(state: State, spelling: Spelling, code: str, message: str) -> Diagnostic:
    moves = replay.notations(state)
    return Diagnostic.at(spelling.span, code, message, severity="warning", moves=moves)
