"""Games that never seem to end.

A beginning is hopeless if no random game from it ends. The shortest such beginning is found by an
exponential and then a binary search over the length of a game that did not end.
"""

from collections import Counter
from collections.abc import Sequence

from rulewright.compiler.model.pauses import FLOWING
from rulewright.diagnostics.errors import Diagnostic
from rulewright.diagnostics.report import listing
from rulewright.game import Game, internal
from rulewright.game.internal import compiled
from rulewright.simulation.kernels import End
from rulewright.validation import asking, replay
from rulewright.validation.report import Finding, counted
from rulewright.validation.search import Search, moves_of

_TRIES = 16  # ways of playing on, none of which may end
_HORIZON = 1500  # moves, in looking for the point of no return
_MOST_SUSPECTS = 8
_MOST_RIVALS = 60  # other games that may have gone wrong sooner
ADVICE = "Add an ending for it, such as a draw by repetition or after so many moves."


def findings(search: Search, game: Game, can_end: bool) -> list[Finding]:
    """`game` is the search's, on the reference engine. It may be proved that it `can_end`."""
    limit, unfinished = search.limit, list(search.unfinished)
    # A style may go round in circles by choice. That is a fault only if there is no way out.
    if not (unfinished or can_end) and limit <= search.budget.moves:
        scripts = [moves[: limit // 2] for moves in search.suspects[:_MOST_SUSPECTS]]
        batch = search.play(len(scripts), limit, scripts=scripts)
        cut = (index for index in range(len(batch)) if batch.how[index] == End.CUT_SHORT)
        unfinished = [moves_of(batch, index) for index in cut]
    for moves in [] if can_end else unfinished[:3]:
        if _hopeless(search, moves[: limit // 2], limit):
            others = [*unfinished, *search.suspects][:_MOST_RIVALS]
            return [_endless(search, game, _shortest(search, moves[: limit // 2], others))]
    if not search.unfinished or limit < game.ply_limit:
        return []
    message = (
        f"{len(search.unfinished):,} of {counted(search.games, 'game')} reached the limit of "
        f"{limit:,} moves, and had no result. Raise `ply_limit`, or add an ending."
    )
    return [Finding(at_endings(game, "cut-short", message, "warning", None))]


def _hopeless(search: Search, opening: Sequence[int], most: int) -> bool:
    # One game is usually enough to show a way out.
    batches = (search.play(n, most, scripts=[opening] * n) for n in (1, _TRIES - 1))
    return all(how == End.CUT_SHORT for batch in batches for how in batch.how)


def _shortest(search: Search, lost: Sequence[int], others: list[Sequence[int]]) -> Sequence[int]:
    """The shortest beginning, of `lost` or one of `others`, from which no game is seen to end."""
    limit = search.limit

    def seems_lost(moves: Sequence[int]) -> bool:
        return _hopeless(search, moves, min(limit, len(moves) + _HORIZON))

    def cut(moves: Sequence[int]) -> Sequence[int]:
        low, high = -1, len(moves)
        while high - low > 1:
            middle = min(2 * low + 2, (low + high) // 2)
            low, high = (low, middle) if seems_lost(moves[:middle]) else (middle, high)
        while high < len(moves) and not _hopeless(search, moves[:high], limit):
            high = 2 * high + 1
        return moves[:high]

    best, enough = cut(lost), search.spent + search.budget.moves
    for other in others:
        rival = other[: len(best) * 3 // 4]
        if best and search.spent < enough and _hopeless(search, rival, limit):
            best = cut(rival)
    return best


def _endless(search: Search, game: Game, moves: Sequence[int]) -> Finding:
    state, model = replay.reached(game, moves), compiled(game).model
    if model.machine and (effect := _endless_effect(search, game, moves)):
        return effect
    names = listing((f"`{game.rules[each.rule].name}`" for each in model.endings), "or")
    since = f"From the position after {counted(len(moves), 'move')}" if moves else "From the start"
    message = (
        f"The game never seems to end. {since}, {_TRIES} games played at random all reached "
        f"move {search.limit:,}"
    )
    message += f" without {names} holding. {ADVICE}" if names else ". No rule has an `end`."
    # An author who sets the limit knows that games may reach it.
    might_end = search.endings or search.limit < game.ply_limit
    severity = "warning" if "ply_limit" in model.sections and might_end else "error"
    found = at_endings(game, "endless", message, severity, replay.notations(state))
    return replay.finding(found, state)


def _endless_effect(search: Search, game: Game, lost: Sequence[int]) -> Finding | None:
    """Steps that ask for ever. No ending is tested meanwhile, so none could help."""
    most = min(search.limit, len(lost) + _HORIZON)
    moves = moves_of(search.play(1, most, scripts=[lost]), 0)
    rules = [internal.move_rule(game.move(move)) for move in moves]
    start = max((ply + 1 for ply, rule in enumerate(rules) if not rule.answer), default=0)
    if len(moves) < most or 2 * start > len(lost) + most:
        return None
    rule = Counter(rules[start:]).most_common(1)[0][0]
    first = rules.index(rule, start)
    state, machine = (
        replay.reached(game, moves[: max(first, len(lost))]),
        compiled(game).model.machine,
    )
    if not machine or internal.read(state, machine.questions.flow) == FLOWING:
        return None
    name = game.rules[rule.rule].name
    message = (
        f"The steps of `{name}` never seem to finish. After {counted(state.ply, 'move')}, they "
        f"went on asking {'luck' if rule.kind == 'chance' else 'this'} until move "
        f"{search.limit:,} in each of {_TRIES} games, whatever was answered. No ending is tested "
        "while steps are paused, so give their loop a way out."
    )
    at, written = asking.place_of(game, rule), replay.notations(state)
    return replay.finding(Diagnostic.at(at, "endless", message, rule=name, moves=written), state)


def at_endings(
    game: Game, code: str, message: str, severity: str, moves: list[str] | None
) -> Diagnostic:
    model, rule = compiled(game).model, None
    span = model.sections["rules"]
    for ending in model.endings[-1:]:
        span, rule = model.span_of(ending.rule), game.rules[ending.rule].name
    return Diagnostic.at(span, code, message, severity=severity, rule=rule, moves=moves)
