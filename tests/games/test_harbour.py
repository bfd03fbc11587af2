"""Harbour's supply, its spreadsheet, and its agreement with the statistics of the classic game."""

import pickle
import random
from collections import Counter

import pytest

import rulewright
from loading import game, legal, played
from playing import random_states
from rulewright.simulation import random_games
from rulewright.table import Table

BASIC = {"penny", "shilling", "crown", "cottage", "manor", "town", "wreck"}


def pile(state, name, owner=None):
    (found,) = (p for p in state.scene(owner).piles if (p.name, p.owner) == (name, owner))
    return Counter(card.name for card in found.cards)


def dealt(state, dice):
    while state.to_move == ("chance",):
        state = state.play(dice.choices(state.moves(), state.weights())[0])
    return state


def holding(*cards):
    """Red's turn in the second set, with this hand and the starting deck."""
    text = f"""
format: 1
extends: harbour
examples:
  it:
    options: {{market: storm}}
    set: put([{", ".join(cards)}], hand[red], from=supply)
"""
    sources = {"trial.yaml": text}
    return rulewright.load("trial.yaml", engine="plain", example="it", sources=sources).start()


@pytest.mark.parametrize(("players", "lands"), [(2, 8), (4, 12)])
@pytest.mark.slow
def test_the_supply_has_the_usual_sizes(players, lands):
    supply = pile(dealt(game("harbour", players=players).start(), random.Random(0)), "supply")
    assert {name: supply.pop(name) for name in BASIC} == {
        "penny": 60 - 7 * players,
        "shilling": 40,
        "crown": 30,
        **dict.fromkeys(["cottage", "manor", "town"], lands),
        "wreck": 10 * (players - 1),
    }
    assert list(supply.values()) == [10] * 10
    assert {"shipwright", "refit", "press_gang", "captain", "sea_wall"} <= set(supply)


def test_luck_draws_ten_whole_piles_from_all_the_actions():
    start, met = game("harbour", market="luck").start(), set()
    for seed in range(12):
        supply = pile(dealt(start, random.Random(seed)), "supply")
        assert [supply[name] for name in set(supply) - BASIC] == [10] * 10
        met |= set(supply) - BASIC
    assert len(met) == 19


def test_the_second_set_does_what_its_cards_say():
    start = holding("pilot", "diver", "pawnbroker", "jettison", "false_light", "penny", "manor")
    piloted = played(start, "play pilot, penny, cottage, penny, done, done, cottage + penny, done")
    assert legal(piloted) == ["cottage"] and legal(piloted.play("cottage")) == ["penny"]

    dived = played(start, "play pilot, penny, cottage, penny, penny, done, cottage, done, done")
    assert pile(dived, "trash") == {"penny": 1} and pile(dived, "discards", "red") == {"cottage": 1}
    assert legal(played(dived, "play diver, penny, cottage, done")) == ["cottage"]

    pawned = played(start, "play pawnbroker, yes")
    assert "buy shilling" in legal(pawned) and "buy pilot" not in legal(pawned)
    assert pile(pawned, "trash") == {"penny": 1}

    lightened = played(start, "play jettison, manor + penny")
    assert pile(lightened, "trash") == {"manor": 1, "penny": 1}

    wrecked = played(start, "play false_light, penny, penny, no")
    assert pile(wrecked, "discards", "blue") == {"wreck": 1}


@pytest.mark.slow
def test_a_game_paused_in_a_card_is_saved_and_pickled_with_its_spreadsheet():
    states = random_states(game("harbour"), seed=1, plies=400)
    state = next(s for s in states if s.to_move != ("chance",) and "buy penny" not in legal(s))
    resumed = Table.from_text(Table.at(state, seed=1).text(), engine="reference").state
    for copy in (resumed, pickle.loads(pickle.dumps(state))):
        assert copy == state and legal(copy) == legal(state)
        assert copy.game.sources == state.game.sources
    assert any(name.endswith("harbour.csv") for name in state.game.sources)


@pytest.mark.slow
def test_money_against_money_and_draw_agrees_with_pyminion():
    """Pyminion's two like bots gave these shares over 4,000 games, with the seats shuffled."""
    shares, games = {("money-and-draw",): 0.564, ("money",): 0.154, (): 0.282}, 1000
    lineups = [["money", "money-and-draw"], ["money-and-draw", "money"]]
    batch = random_games(game("harbour", "native").start(), 0, 0, games, lineups=lineups)
    results = Counter(tuple(lineups[x.number % 2][seat] for seat in x.winners) for x in batch)
    for result, share in shares.items():
        assert abs(results[result] / games - share) < 3 * (share * (1 - share) / games) ** 0.5
