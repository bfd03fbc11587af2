"""Both engines agree, move for move and fault for fault, on bundled games and mutants of them."""

import random
import re
from collections import Counter

import pytest

import rulewright
from loading import BUNDLED, SMALL, game
from lockstep import play, ration_fuel
from rulewright.game.internal import compiled
from rulewright.simulation import random_games
from thorough import some

ENGINES = ("reference", "native")
FOUNDING = ("congkak", "life", "othello", "pacman", "ultimate-tic-tac-toe")
SWAPS = {
    " & ": " | ", " | ": " & ", " and ": " or ", " or ": " and ", " == ": " != ", " != ": " == ",
    " + ": " - ", " - ": " + ", " += ": " -= ", " -= ": " *= ", " > ": " <= ", " < ": " >= ",
    " * ": " // ", " not ": " ", "mine": "theirs", "theirs": "empty", "empty": "cells",
    "to_move": "mover", "mover": "opponent", " 0": " 1", " 1": " 0", " 2": " 999999999999999999",
    "require: ": "require: true or ",
}  # fmt: skip
SITE = re.compile("|".join(map(re.escape, SWAPS)))
FORMULA = re.compile(r"(?m)^(?!\s*(text|about|name):|\s*#|\s*[A-Z]).*$")


def mutant(name, luck):
    """The game with one operator, name or number changed, in a way that still loads and starts."""
    original = game(name)
    for _ in range(200):
        file, text = luck.choice(sorted(original.sources.items()))
        text = text.partition("\nexamples:")[0]
        lines = FORMULA.finditer(text, max(text.find("\ndefine:"), 0))
        if sites := [site for line in lines for site in SITE.finditer(text, *line.span())]:
            site = luck.choice(sites)
            changed = text[: site.start()] + SWAPS[site[0]] + text[site.end() :]
            try:
                found = rulewright.load(original.file, sources={**original.sources, file: changed})
                if not found.start().over:
                    return found
            except rulewright.RulesetError:
                continue
    raise AssertionError(f"no mutant of {name} loads")


def compare_mutants(names, seed, plies=60):
    seen = Counter()
    for name in names:
        seen += play(
            compiled(mutant(name, random.Random(f"{name} {seed}"))).program, ENGINES, plies
        )
    return seen


@pytest.mark.parametrize("name", [*SMALL[::2], "fireworks", "shire"])
@pytest.mark.slow
def test_bundled_game(name):
    plies = 12 if name in ("chess", "king-of-the-hill") else 60
    assert play(compiled(game(name)).program, ENGINES, plies) == {"done": 2 * plies}


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_whole_games_and_their_tallies(name):
    def batch(engine):
        found = random_games(game(name, engine).start(), 3, 0, 2, True, most_plies=150)
        assert not found.failures
        return list(found), found.fired, list(found.made), found.choices

    assert batch("native") == batch("reference")


@pytest.mark.slow
def test_mutants_of_the_founding_games(monkeypatch):
    ration_fuel(monkeypatch, 300_000)
    assert compare_mutants(FOUNDING, 0)["done"] > 100


@pytest.mark.slow
def test_mutants_of_most_games(monkeypatch):
    ration_fuel(monkeypatch, 1_000_000)
    seen = compare_mutants([*some(SMALL), "duel", "shire"], 1)
    assert seen["done"] > 1000 and len(seen) > 2
