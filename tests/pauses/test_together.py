"""`together` has each player answer in secret, against one position."""

from itertools import permutations

import pytest

import rulewright
from loading import played
from pauses.tiny import GEMS, asked, offered, on_each_engine, refusal, shown, start

HEAD = f"""{GEMS}
state:
  log: number
  chest: {{type: set of gem, start: [jet, opal, ruby, topaz]}}
  won: {{per: player}}
score: log * 100 + won[player]
"""
BIDS = """
for player in together(players):
  let n = choose(1..3, "Bid")
  if n == 3: n += choose(1..2, "More")
  won[mover] = n
  log = log * 10 + n
"""


def answered(state, **answers):
    for player, moves in answers.items():
        for move in moves.split(", "):
            state = state.play(move, player)
    return state


@on_each_engine
def test_players_answer_in_any_order_and_take_effect_in_seat_order(engine):
    state, answers = (
        start(BIDS, engine, head=HEAD).play("go"),
        {"ann": "3, 2", "bo": "1", "cy": "2"},
    )
    assert state.to_move == ("ann", "bo", "cy") and state.game.has_secrets
    ends = [answered(state, **dict(order)) for order in permutations(answers.items())]
    assert len(set(ends)) == len({end.digest() for end in ends}) == 1
    assert ends[0].scores == {"ann": 51205, "bo": 51201, "cy": 51202}
    assert asked(ends[0]) == ("bo", ["go"])


@on_each_engine
def test_nothing_takes_effect_until_all_have_finished(engine):
    state = answered(start(BIDS, engine, head=HEAD).play("go"), bo="1", ann="3")
    assert state.to_move == ("ann", "cy") and set(state.scores.values()) == {0}
    assert [state.prompt(player) for player in state.game.players] == ["More", None, "Bid"]
    assert [offered(state, player) for player in ("ann", "bo")] == [["1", "2"], []]
    assert refusal(state, "2", "bo").rule == "going"


@on_each_engine
def test_an_answer_is_secret_while_others_have_yet_to_give_theirs(engine):
    state = start(BIDS, engine, head=HEAD).play("go")
    one, other = state.play("1", "bo"), state.play("2", "bo")
    assert one != other and one.digest() != other.digest() and one.view("bo") != other.view("bo")
    assert shown(one, "ann") == shown(other, "ann")
    assert shown(one.play("3", "cy"), "ann") == shown(other.play("3", "cy"), "ann")


@on_each_engine
def test_a_player_s_own_steps_bear_on_their_later_answers(engine):
    do = """
    for player in together([bo, cy]):
      won[player] = choose(1..3, "Some")
      won[player] += choose(0..min(won[player], 3), "More")
    log = mover.number
    """
    state = answered(start(do, engine, head=HEAD).play("go"), bo="1", cy="2")
    assert [offered(state, player) for player in ("bo", "cy")] == [["0", "1"], ["0", "1", "2"]]
    assert answered(state, cy="2", bo="0").scores == {"ann": 100, "bo": 101, "cy": 104}


TAKING = """
for player in together(players):
  let gem = choose(chest, "Take")
  chest -= gem
  won[player] = gem.number
"""


@on_each_engine
def test_a_player_whose_answer_has_become_impossible_is_asked_again(engine):
    state = answered(start(TAKING, engine, head=HEAD).play("go"), bo="opal")
    assert offered(state, "ann") == ["jet", "opal", "ruby", "topaz"]
    state = answered(state, ann="opal", cy="topaz")
    assert asked(state) == ("bo", ["jet", "ruby", "topaz"])
    assert state.play("jet").scores == {"ann": 2, "bo": 1, "cy": 4}
    assert asked(state.play("topaz")) == ("cy", ["jet", "ruby"])


@on_each_engine
def test_each_player_may_make_a_selection(engine):
    do = """
    for player in together([ann, cy]):
      won[player] = sum(gem.number for gem in choose(chest, "Q", count=0..3))
    """
    state = answered(start(do, engine, head=HEAD).play("go"), cy="topaz + jet", ann="done")
    assert state.scores == {"ann": 0, "bo": 0, "cy": 5}


@on_each_engine
def test_a_player_with_nothing_to_decide_is_not_waited_for(engine):
    do = """
    for player in together(players):
      won[player] = 1 + choose(2..player.number, "Q")
    for player in together([p for p in players if log > 0]):
      won[player] = choose(1..2, "Q")
    """
    state = start(do, engine, head=HEAD).play("go")
    assert state.to_move == ("bo", "cy")
    state = answered(state, cy="3", bo="2")
    assert state.scores == {"ann": 1, "bo": 3, "cy": 4} and asked(state) == ("bo", ["go"])


@on_each_engine
def test_luck_may_come_within_the_block(engine):
    do = 'for player in together([ann, bo]):\n  won[player] = choose(1..2, "Q") * roll(3..4)'
    state = start(do, engine, head=HEAD).play("go").play("2", "bo")
    assert state.to_move == ("chance",)
    assert shown(state.play("3"), "ann") == shown(state.play("4"), "ann")
    assert played(state, "4, 1, 3").scores == {"ann": 3, "bo": 8, "cy": 0}


@on_each_engine
def test_a_player_gives_at_most_32_answers(engine):
    do = 'for player in together([ann, bo]):\n  while may("More?"): won[player] += 1'
    state = played(start(do, engine, head=HEAD), ["go"] + ["yes"] * 31)
    assert played(state, "no, no").scores["ann"] == 31
    with pytest.raises(rulewright.RulesetError, match="32"):
        played(state, "yes, no, no")
