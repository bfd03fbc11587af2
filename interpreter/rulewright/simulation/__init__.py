"""Plays many moves at once, on whichever engine suits: move counts, random games and timing."""

from rulewright.simulation.batches import Batch, Played, random_games
from rulewright.simulation.counting import perft
from rulewright.simulation.timing import Bench, bench

__all__ = ["Batch", "Bench", "Played", "bench", "perft", "random_games"]
