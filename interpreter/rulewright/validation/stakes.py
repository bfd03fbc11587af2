"""Games in which no choice can change the result."""

from rulewright.agents.fixed_result import fixed_result
from rulewright.diagnostics.errors import Diagnostic
from rulewright.diagnostics.report import listing
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.validation.endless import at_endings
from rulewright.validation.search import Search


def remark(search: Search, game: Game) -> Diagnostic | str | None:
    """A warning if something is scored or compared in vain; otherwise it may be what was meant."""
    fixed = fixed_result(game)
    chooses = any(move.kind != "chance" for move in compiled(game).model.moves)
    if not (fixed and chooses and search.results == {fixed.payoffs}) or search.unfinished:
        return None
    paid = listing((f"{who} {each}" for who, each in zip(game.players, fixed.payoffs, strict=True)))
    message = f"No choice can change the result: every ending pays {paid}."
    if not (game.has_score or fixed.sign):
        return message
    message += (
        " To make the score count, give the ending `payoff: score(player)` and declare `payoffs`;"
        " or say what it takes to win, as in `winner: players if score(mover) >= 20 else nobody`."
    )
    return at_endings(game, "fixed-result", message, "warning", None)
