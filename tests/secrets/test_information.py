"""`information` tells apart exactly what a player could, by the counts in the literature."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import rulewright
from loading import game, played
from playing import histories, random_states
from thorough import some


def census(ours):
    """The histories, the information states at decisions, and the payoffs of uniform play."""
    count, seen, payoffs = 0, set(), Counter()
    for state, odds in histories(ours.start()):
        count += 1
        if state.over:
            payoffs.update({player: odds * payoff for player, payoff in state.payoffs.items()})
        elif state.to_move != ("chance",):
            seen.add(state.information(state.to_move[0]))
    return count, len(seen), [float(payoff) for payoff in payoffs.values()]


def peer_census(peer, recall=False):
    count, seen, payoffs, pending = 0, set(), [0.0, 0.0], [(peer.new_initial_state(), 1.0, ())]
    while pending:
        state, odds, past = pending.pop()
        count += 1
        if state.is_terminal():
            payoffs = [
                sum + odds * each for sum, each in zip(payoffs, state.returns(), strict=True)
            ]
        elif state.is_chance_node():
            pending += [(state.child(move), odds * p, past) for move, p in state.chance_outcomes()]
        else:
            player = state.current_player()
            now = player, state.information_state_string()
            seen.add((now, *(each for each in past if recall and each[0] == player)))
            moves = state.legal_actions()
            pending += [(state.child(move), odds / len(moves), (*past, now)) for move in moves]
    return count, len(seen), pytest.approx(payoffs, abs=1e-9)


@pytest.mark.parametrize(("name", "expected"), [("kuhn-poker", 12), ("leduc-poker", 936)])
@pytest.mark.slow
def test_the_information_states_of_poker(name, expected):
    assert census(game(name))[1] == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "peer"),
    some(
        [
            ("kuhn-poker", {}, "kuhn_poker"),
            ("liars-dice", {"dice": 1}, "liars_dice"),
            ("leduc-poker", {}, "leduc_poker"),
        ]
    ),
)
def test_counts_and_uniform_payoffs_equal_openspiels(name, options, peer):
    import pyspiel

    assert census(game(name, "native", **options)) == peer_census(pyspiel.load_game(peer))


@pytest.mark.slow
def test_goofspiel_counts_equal_openspiels():
    import pyspiel

    peer = pyspiel.load_game_as_turn_based("goofspiel", {"num_cards": 4})
    # Its information strings forget the order of earlier bids, so each is joined to those before.
    assert census(game("goofspiel", "native", size=4)) == peer_census(peer, recall=True)


@pytest.mark.slow
def test_goofspiel_with_bids_never_shown_counts_as_openspiels_does(tmp_path):
    import pyspiel

    (tmp_path / "blind.yaml").write_text(BLIND)
    peer = pyspiel.load_game_as_turn_based("goofspiel", {"num_cards": 3, "imp_info": True})
    assert census(rulewright.load(tmp_path / "blind.yaml", {"size": 3})) == peer_census(peer)


BLIND = """
format: 1
extends: goofspiel
piles:
  hand: {per: player, start: {north: clubs, south: spades}, seen_by: owner}
replace:
  bidding:
    text: Both bid at once, and learn only who bid higher.
    move: bid(card in hand[mover])
    together: true
    seen_by: mover
    do: put(card, bid[mover])
"""


@pytest.mark.slow
def test_hearts_runs_in_lockstep_with_openspiels():
    import pyspiel

    hearts, ways = game("hearts"), set()
    for seed in range(40):
        states, peer = random_states(hearts, seed), pyspiel.load_game("hearts").new_initial_state()
        direction, *deals = (move for _, move in states[53].history)
        ways.add(way := direction.arguments["way"])
        peer.apply_action(["hold", "left", "across", "right"].index(way))
        for card in range(52):  # it deals round the table, and we a hand at a time
            peer.apply_action(peer_card(deals[card % 4 * 13 + card // 4]))
        for state, following in pairwise(states[53:]):
            assert hearts.players[peer.current_player()] == state.to_move[0]
            assert peer.legal_actions() == sorted(map(peer_card, state.moves()))
            peer.apply_action(peer_card(following.last[1]))
        assert peer.is_terminal()
        assert peer.returns() == [26 + payoff for payoff in states[-1].payoffs.values()]
    assert len(ways) == 4


def peer_card(move):
    (card,) = move.cards
    return 4 * "234567891JQKA".index(card[0]) + "CDHS".index(card[-1])


@pytest.fixture(scope="module")
def spies():
    return rulewright.load(Path(__file__).with_name("spies.yaml"), engine="reference").start()


SPYING = "draw ale, draw ale, stock ale, stock coin, hide spy a1, hide spy b1, encode 1, encode 1"


@pytest.mark.parametrize(
    ("place", "instead", "who_can_tell"),
    [
        (0, "draw bread", {"red"}),
        (1, "draw bread", {"red", "blue"}),  # red is told when both have ale
        (3, "stock bread", {"red", "blue"}),
        (4, "hide decoy a1", {"red"}),
        (4, "hide spy c1", {"red", "blue"}),
        (7, "encode 2", {"blue"}),
    ],
)
def test_who_can_tell_one_move_from_another(spies, place, instead, who_can_tell):
    moves = [*SPYING.split(", "), "peek"]
    one, other = played(spies, moves), played(spies, [*moves[:place], instead, *moves[place + 1 :]])
    told = {p for p in ("red", "blue", None) if one.information(p) != other.information(p)}
    assert told - {None} == who_can_tell
    assert (None in told) == (place in (3, 4) and len(who_can_tell) == 2)


def test_information_remembers_what_a_view_no_longer_shows(spies):
    one, other = (
        played(spies, f"draw ale, draw ale, stock {c}, stock coin") for c in ("ale", "bread")
    )
    assert one.view("red") == other.view("red")
    assert one.information("red") != other.information("red")


def test_copies_of_a_card_look_alike(spies):
    first, second = (played(spies, f"draw {card}, draw ale") for card in ("bread", "ale"))
    assert first.information("blue") == second.information("blue")
