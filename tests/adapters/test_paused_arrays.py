"""What learners are shown of a pause."""

import pytest

import rulewright
from loading import game, played
from playing import random_states
from rulewright.adapters.arrays import Layout

BIDDING = """\
format: 1
players: [ann, bo]
state: {pot: 0..20}
rules:
  constitutive:
    bidding:
      text: Bid in secret. Your opponent may double the bid, and you may then add to it.
      move: bid
      do: |
        let bid = choose(3..5, "Bid", seen_by=mover)
        if may("Double?", by=opponent): pot += 5
        pot += choose(0..bid, "Add up to {bid}")
    ending: {text: A pot ends the game., end: pot > 0, winner: mover}
"""


def bidding():
    return rulewright.load("game.yaml", sources={"game.yaml": BIDDING}, engine="reference")


def test_arrays_hold_the_question_and_the_answers_that_the_viewer_saw():
    layout, state = Layout(bidding()), played(bidding().start(), "bid, 4, no")
    ann, bo = (layout.split(layout.observe(state, player)) for player in ("ann", "bo"))
    assert ann["pause.rule"].tolist() == bo["pause.rule"].tolist() == [0, 0, 1]
    assert ann["pause.answers.rule"][:3].tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]
    assert ann["pause.answers"][0, -1] == bo["pause.answers"][0, -1] == 1
    assert (ann["pause.answers.number"][1, 0], bo["pause.answers.number"][1, 0]) == (4, 0)
    assert (ann["pause.value1"][0], bo["pause.value1"][0]) == (4, 0)
    assert (layout.low.min(), layout.high.max()) == (0, 20)


@pytest.mark.slow
def test_information_strings_do_not_depend_on_when_they_were_asked_for():
    from rulewright.adapters import openspiel

    wrapped, strings = openspiel.wrap(bidding()), []
    for bid, eager in (0, True), (0, False), (1, True):
        state = wrapped.new_initial_state()
        for place in 0, bid, 0:
            state.apply_action(state.legal_actions()[place])
            if eager:
                state.information_state_string(0)
                state.information_state_string(1)
        strings.append([state.clone().information_state_string(seat) for seat in (0, 1)])
    assert strings[0] == strings[1]
    assert strings[0][0] != strings[2][0] and strings[0][1] == strings[2][1]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["harbour", "banquet", "duel", "hamlet", "yacht"])
def test_arrays_keep_within_their_bounds(name):
    layout = Layout(game(name))
    for state in random_states(game(name), 1, 200)[:-1]:
        array = layout.observe(state, state.game.players[state.ply % len(state.game.players)])
        assert (layout.low <= array).all() and (array <= layout.high).all()
