"""The one generator behind every roll and every random seat."""

from collections.abc import Sequence

from rulewright.core.operations import hash_combine


def draw(seed: int, game: int, ply: int, bound: int) -> int:
    """A number in `0..bound-1` that depends on nothing but the arguments."""
    return scaled(game_key(seed, game), ply, bound)


def game_key(seed: int, game: int) -> int:
    return hash_combine(hash_combine(0, seed), game)


def scaled(key: int, word: int, bound: int) -> int:
    """The last part of a draw. It serves alone in `bench` and the search."""
    return hash_combine(key, word) * bound >> 64


def pick(seed: int, game: int, ply: int, weights: Sequence[int]) -> int:
    """The index of one of the moves, in id order, whose weights these are."""
    ticket = draw(seed, game, ply, sum(weights))
    for index, weight in enumerate(weights):
        ticket -= weight
        if ticket < 0:
            return index
    raise ValueError("there is nothing to pick from")
