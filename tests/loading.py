"""Loads each setting of a bundled game once, however many tests use it."""

from functools import cache

import rulewright

BUNDLED = [listing.name for listing in rulewright.bundled()]
# These cost seconds where the others cost tenths, so the quick tests take only a sample of them.
LARGE = [
    "banquet", "court", "duel", "fireworks", "gin-rummy", "hamlet", "harbour", "hive", "isle",
    "marches", "shire", "skirmish",
]  # fmt: skip
SMALL = [name for name in BUNDLED if name not in LARGE]


@cache
def game(name, engine="reference", players=None, example=None, **options):
    return rulewright.load(name, options, players, engine, example)


def played(state, moves):
    for move in moves.split(",") if isinstance(moves, str) else moves:
        state = state.play(move.strip())
    return state


def legal(state, player=None):
    return sorted(map(str, state.moves(player)))
