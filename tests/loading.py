"""Loads each setting of a bundled game once, however many tests use it."""

from functools import cache

import rulewright

BUNDLED = [listing.name for listing in rulewright.bundled()]


@cache
def game(name, engine="reference", players=None, example=None, **options):
    return rulewright.load(name, options, players, engine, example)


def played(state, moves):
    for move in moves.split(",") if isinstance(moves, str) else moves:
        state = state.play(move.strip())
    return state


def legal(state, player=None):
    return sorted(map(str, state.moves(player)))
