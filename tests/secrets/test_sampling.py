"""Samples fit the information that they were drawn from, and are drawn fairly."""

from collections import Counter, defaultdict
from pathlib import Path

import pytest

import rulewright
from loading import game, played
from playing import histories, random_states
from rulewright.agents.sampling import sample
from thorough import some

SPIES = Path(__file__).with_name("spies.yaml")


def drawn(state, player, seed):
    return sample(state.game, player, state.information(player), seed)


def fits(state, player, seed):
    return drawn(state, player, seed).information(player) == state.information(player)


def consistent(states, player):
    """By information, the histories that give it, with their probabilities."""
    groups = defaultdict(dict)
    for state, odds in states:
        groups[state.information(player)][tuple(state.history)] = odds
    return groups


@pytest.mark.parametrize(("name", "every"), [("kuhn-poker", 1), ("leduc-poker", 11)])
@pytest.mark.slow
def test_samples_reach_every_consistent_deal_and_no_other(name, every):
    poker = game(name, "native")
    # Seven plies reach some of Leduc's showdowns, and leave out most of its tree.
    states = list(histories(poker.start(), 7))
    for player in poker.players:
        for information, deals in list(consistent(states, player).items())[::every]:
            found = set()
            for seed in range(100):
                found.add(tuple(sample(poker, player, information, seed).history))
                if len(found) >= len(deals):
                    break
            assert found == set(deals)


@pytest.mark.parametrize("player", ["red", "blue"])
@pytest.mark.slow
def test_samples_are_as_likely_as_the_histories_that_they_stand_for(player):
    """The deck has copies, so the cards that show later change the odds of those drawn before."""
    spies = rulewright.load(SPIES, engine="native")
    moves = "draw ale, draw coin, stock ale, stock coin, hide spy a1, hide spy b1, encode 1"
    information = played(spies.start(), f"{moves}, encode 2, peek").information(player)
    own = played(spies.start(), "draw ale") if player == "red" else spies.start()
    ends = ((s, odds) for s, odds in histories(own) if s.over)
    odds = consistent(ends, player)[information]
    counts = Counter(tuple(sample(spies, player, information, n).history) for n in range(300))
    assert set(counts) == set(odds)
    expected = {moves: 300 * each / sum(odds.values()) for moves, each in odds.items()}
    chi_squared = sum((counts[moves] - mean) ** 2 / mean for moves, mean in expected.items())
    assert chi_squared < 2 * len(odds) + 10


@pytest.mark.parametrize(("name", "moves"), [("hearts", 37), ("battleship", 40)])
@pytest.mark.slow
def test_samples_fit_at_the_tenth_trick_and_after_forty_shots(name, moves):
    played_ = game(name, "native")
    fitted = 0
    for seed in range(20):
        states = random_states(played_, seed, 110)
        state = [s for s in states[1:] if s.last[1].name in ("play", "fire")][moves - 1]
        fitted += fits(state, played_.players[seed % len(played_.players)], seed)
    assert fitted >= 19


@pytest.mark.parametrize("name", ["crazy-eights", "liars-dice", "goofspiel", "othello"])
@pytest.mark.slow
def test_samples_fit_at_any_point_for_any_player(name):
    for state in random_states(
        game(name, "native" if game(name).has_secrets else "reference"), 1, 60
    )[::-5]:
        assert all(fits(state, player, 0) for player in state.game.players)


@pytest.mark.slow
def test_both_engines_draw_the_same_sample():
    found = []
    for engine in ("reference", "native"):
        states = random_states(rulewright.load(SPIES, engine=engine), 3)
        assert all(fits(state, "blue", 5) for state in states)
        found.append([drawn(state, "blue", 5).history for state in states])
    assert found[0] == found[1]


@pytest.mark.slow
def test_whoever_did_not_follow_suit_is_dealt_none_of_it():
    states = random_states(game("hearts", "native"), 2)
    plays = [s for s in states[1:] if s.last[1].name == "play"]
    for place, state in enumerate(plays):
        (void, move), led = state.last, str(plays[place - place % 4].last[1])[-1]
        if str(move)[-1] != led:
            break
    viewer = next(player for player in state.game.players if player != void)
    hands = set()
    for seed in range(5):
        piles = drawn(state, viewer, seed).scene(void).piles
        hands.add(next(p.cards for p in piles if (p.name, p.owner) == ("hand", void)))
    assert len(hands) == 5
    assert not any(card.name.endswith(led) for hand in hands for card in hand)


@pytest.mark.slow
def test_information_that_nothing_fits_gives_a_legal_game_that_is_near():
    start = game("leduc-poker").start()
    one = played(start, "deal JH, deal KS, check, check, turn up QH")
    other = played(start, "deal QS, deal KS, check, check, turn up JH")
    forged = (*one.information("north")[:-1], other.information("north")[-1])
    nearest = sample(game("leduc-poker", "native"), "north", forged, 0)
    assert nearest.information("north")[:-1] == forged[:-1]
    assert nearest.information("north") != forged


@pytest.mark.parametrize("information", [None, (), "north", ("north", 1), "south's"])
def test_what_is_not_the_players_information_is_refused(information):
    if information == "south's":
        information = game("kuhn-poker").start().information("south")
    with pytest.raises(ValueError, match="is not what"):
        sample(game("kuhn-poker"), "north", information, 0)


@pytest.mark.parametrize("name", ["peddlers", "rummage"])
@pytest.mark.slow
def test_samples_fit_hidden_answers_through_reshuffles(name):
    paused = rulewright.load(SPIES.with_name(f"{name}.yaml"), engine="native")
    states = random_states(paused, 1, 130)
    assert fits(states[-1], "ann", 0) and fits(states[70], "bo", 1)
    assert drawn(states[-1], "ann", 0) != states[-1]


@pytest.mark.slow
def test_samples_of_hidden_answers_are_as_likely_as_their_histories():
    """Bo draws two, keeps one unseen and shows the other, so cards change places between rules."""
    text = """\
format: 1
players: [ann, bo]
cards: {ranks: [ale, bun, cod], copies: 2}
piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, shown: {}}
flow: |
  deal(2, from=deck, to=hand[bo])
  deal(1, from=deck, to=hand[bo])
  put(choose(hand[bo], "Show one", by=bo), shown)
  deal(1, from=deck, to=shown)
rules: {constitutive: {ending: {text: That is all., end: flow_ended}}}
"""
    shows = rulewright.load("shows.yaml", sources={"shows.yaml": text}, engine="native")
    information = played(shows.start(), "ale, bun, cod, bun, ale").information("ann")
    odds = consistent(((s, p) for s, p in histories(shows.start()) if s.over), "ann")[information]
    counts = Counter(tuple(sample(shows, "ann", information, n).history) for n in range(600))
    assert set(counts) == set(odds)
    expected = {moves: 600 * each / sum(odds.values()) for moves, each in odds.items()}
    chi_squared = sum((counts[moves] - mean) ** 2 / mean for moves, mean in expected.items())
    assert chi_squared < 2 * len(odds) + 10


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", some(["harbour", "gin-rummy", "fireworks", "banquet", "duel", "court"])
)
def test_samples_fit_half_way_through_the_card_games(name):
    cards, fitted = game(name, "native"), 0
    for seed in range(5):
        states = random_states(cards, seed, 600)
        fitted += fits(states[len(states) // 2], cards.players[seed % 2], seed)
    assert fitted >= 4
