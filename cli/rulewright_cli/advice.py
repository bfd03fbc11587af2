"""The computer's best moves, as both tables word them."""

from rulewright.table import Table


def advice(table: Table, player: str) -> tuple[str, list[tuple[str, str]]]:
    """A heading, and each move with its figure."""
    (low, high), hints = table.game.payoff_range, table.hints(player)
    if (low, high) == (-1, 1):
        chances = [(str(move), f"{value:.0%}") for move, value in hints]
        return "Best moves, with the chance of winning", chances
    payoffs = [(str(move), f"{low + value * (high - low):+.1f}") for move, value in hints]
    return "Best moves, with the payoff to expect", payoffs
