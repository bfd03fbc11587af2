"""A solution in words."""

from fractions import Fraction

from rulewright.analysis.figures import counted
from rulewright.analysis.presentation.layout import columns, document, paragraph
from rulewright.analysis.records import Bounds, SolutionData, game_of
from rulewright.analysis.tally import has_margins
from rulewright.game.internal import compiled

_STOPPED = {
    "time": "The time ran out",
    "memory": "The memory ran out",
    "interrupted": "The search was interrupted",
    "cycles": "Play can go round in circles",
}
_LONGEST_FRACTION = 15


def solution(found: SolutionData, width: int) -> str:
    value = _worth(found, found.bounds)
    if found.solved:
        sentences = [f"{found.title} is solved. With best play: {value}."]
    else:
        why = _STOPPED[found.stopped or "time"]
        sentences = [f"{found.title} is not solved. {why}. Proved so far: {value}."]
    if found.best_moves:
        every = len(found.best_moves) == len(found.moves) > 1
        best = f"all {len(found.moves)} are equally good" if every else ", ".join(found.best_moves)
        sentences.append(f"Best moves for {found.to_move}: {best}.")
    if found.solved and found.stopped:
        sentences.append(f"{_STOPPED[found.stopped]}, so some moves have no exact value.")
    how = "can be reached" if found.all_positions else "examined, perhaps not all there are"
    sentences.append(f"{counted(found.positions, 'position')} {how}.")
    lines = [line for sentence in sentences for line in paragraph(sentence, width)]
    unknown = _unknown(found)
    if rows := [[m, _worth(found, each)] for m, each in found.moves.items() if each != unknown]:
        lines += ["", "After each move", *columns(rows, "<<", width)]
        if len(rows) < len(found.moves):
            lines.append(f"  Of the other {len(found.moves) - len(rows):,}, nothing is proved.")
    return document(lines)


def _unknown(found: SolutionData) -> Bounds:
    return Bounds(*map(Fraction, game_of(found).payoff_range))


def _worth(found: SolutionData, bounds: Bounds) -> str:
    game, (low, high) = game_of(found), (bounds.low, bounds.high)
    plain = not has_margins(game)
    if plain and len(game.players) == 2:
        first, second = game.players
        names = {(1, 1): f"{first} wins", (-1, -1): f"{second} wins"}
        if all(move.kind != "chance" for move in compiled(game).model.moves):
            names |= {(0, 0): "a draw", (0, 1): f"{first} cannot be beaten"}
            names |= {(-1, 0): f"{second} cannot be beaten"}
        for (least, most), name in names.items():
            if bounds == Bounds(Fraction(least), Fraction(most)):
                return name
    if low < high and bounds == _unknown(found):
        return "nothing"
    amount = _exactly(low) if low == high else f"between {float(low):.4g} and {float(high):.4g}"
    scale = ", where a win is 1 and a loss is -1" * (plain and bounds is found.bounds)
    return f"{found.player} expects {amount}{scale}"


def _exactly(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    short = value.denominator < 10 ** (_LONGEST_FRACTION // 2)
    return f"{value} ({float(value):.4g})" if short else f"{float(value):.6g}"
