"""The computer's best moves, as both tables word them."""

from rulewright import State, agents
from rulewright.table import Table

_FOR_EACH_PICK = "300ms"


def advice(table: Table, player: str) -> tuple[str, list[tuple[str, str]]]:
    """A heading, and each move with its figure."""
    (low, high), hints = table.game.payoff_range, _hints(table, player)
    if (low, high) == (-1, 1):
        chances = [(move, f"{value:.0%}") for move, value in hints]
        return "Best moves, with the chance of winning", chances
    payoffs = [(move, f"{low + value * (high - low):+.1f}") for move, value in hints]
    return "Best moves, with the payoff to expect", payoffs


def _hints(table: Table, player: str) -> list[tuple[str, float]]:
    """A first pick says little, so the best one is followed to the end of its selection."""
    state, hints = table.state, table.hints(player)
    if not (hints and _picked(state, player) is not None):
        return [(str(move), value) for move, value in hints]
    (move, value), names = hints[0], list[str]()
    while move.arguments:
        names.append(str(move))
        if not _picked(state := state.play(move, player), player):
            break
        move = agents.hints(agents.observe(state, player), _FOR_EACH_PICK)[0][0]
    return [(" + ".join(names) or str(move), value)]


def _picked(state: State, player: str) -> tuple[str, ...] | None:
    asked = state.scene(player).question
    return asked.picked if asked and asked.several else None
