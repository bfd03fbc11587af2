from fractions import Fraction
from functools import cache

import pytest

import loading
import rulewright
from analysis.toys import COIN, NIM, RACE, RING, toy
from rulewright.analysis import Bounds, solve

# Take one or two, or gamble on a die; the margin is what is left in the winner's purse.
GAMBLE = """
format: 1
players: [ann, bob]
payoffs: {range: -9..9, sum: 0}
state:
  left: {start: 7}
  purse: {per: player}
rules:
  constitutive:
    taking:
      text: Take one or two, and keep one.
      move: take(n in 1..2)
      require: n <= left
      do: |
        left -= n
        purse[mover] += 1
    gambling:
      text: Or gamble.
      move: gamble
      require: left >= 3
      do: ask(roll)
    rolling:
      text: Take as many as the die shows, and keep all but one. Low faces are likelier.
      chance: roll(n in 1..3)
      weight: 5 - n
      do: |
        left -= n
        purse[mover] += n - 1
    ending:
      text: The richer wins by the difference.
      end: left == 0
      payoff: 2 * purse[player] - sum(purse)
"""


@cache
def by_brute_force(state):
    if state.over:
        return Fraction(state.payoffs[state.game.players[0]])
    values = {str(move): by_brute_force(state.play(move)) for move in state.moves()}
    if odds := state.odds():
        return sum(odds[move] * value for move, value in values.items())
    return (max if state.to_move[0] == state.game.players[0] else min)(values.values())


def test_tic_tac_toe_is_a_draw_over_5478_positions():
    found = solve(loading.game("tic-tac-toe", "native"))
    assert (found.solved, found.value, found.winner) == (True, 0, None)
    assert (found.positions, found.all_positions, len(found.best_moves)) == (5478, True, 9)
    assert "a draw" in found.text().splitlines()[0]


def test_only_the_centre_answers_a_corner():
    found = solve(loading.game("tic-tac-toe", "native").start().play("a1"))
    assert (found.to_move, found.best_moves) == ("o", ["b2"])
    assert found.moves["c3"] == Bounds(1, 1)


def test_three_by_three_hex_is_won_from_the_middle_row_and_the_short_diagonal():
    found = solve(loading.game("hex", "native", size=3))
    assert (found.winner, sorted(found.best_moves)) == ("black", ["a2", "a3", "b2", "c1", "c2"])


@pytest.mark.slow
@pytest.mark.parametrize(("opening", "winner"), [("a1", "white"), ("d1", "black")])
def test_four_by_four_hex_is_won_only_from_the_short_diagonal(opening, winner):
    start = loading.game("hex", "native", size=4).start().play(opening)
    found = solve(start, seconds=600)
    assert found.winner == winner and not found.all_positions


@pytest.mark.parametrize("heap", [1, 4, 10, 12])
def test_nim_is_won_by_leaving_a_multiple_of_four(heap):
    found = solve(toy(NIM, "reference", heap=heap))
    assert found.winner == ("ann" if heap % 4 else "bob")
    assert found.best_moves == ([str(heap % 4)] if heap % 4 else ["1", "2", "3"])


def test_neither_the_ply_limit_nor_pythons_stack_bounds_the_depth():
    forced = NIM.replace("1..3", "1..1") + "ply_limit: 10\n"
    assert solve(toy(forced, "reference", heap=3000)).winner == "bob"


@pytest.mark.parametrize("text", [GAMBLE, RACE, COIN])
def test_chance_and_margins_agree_with_brute_force(text):
    start = toy(text, "reference").start()
    for state in start, *(start.play(move) for move in start.moves()):
        found = solve(state)
        assert found.value == by_brute_force(state)
        for move, bounds in found.moves.items():
            assert bounds.low == bounds.high == by_brute_force(state.play(move))


def test_the_value_is_an_exact_fraction():
    found = solve(toy(COIN, "reference", odds=67))
    assert (found.value, found.exact, found.as_dict()["value"]) == (Fraction(17, 50), "17/50", 0.34)


def test_a_cycle_that_the_winner_can_leave_is_valued():
    assert solve(toy(RING, "reference")).winner == "bob"


def test_a_cycle_that_nobody_will_leave_is_refused():
    with pytest.raises(rulewright.UsageError, match="round in circles"):
        solve(toy(RING, "reference", exit="loses"))


@pytest.mark.parametrize(
    "name, reason",
    [("kuhn-poker", "secrets"), ("life", "4 players"), ("congkak", "at the same time")],
)
def test_a_game_of_another_kind_is_refused_with_the_reason(name, reason):
    with pytest.raises(rulewright.UsageError, match=reason):
        solve(loading.game(name))


def test_a_game_that_both_can_win_is_refused():
    with pytest.raises(rulewright.UsageError, match="gain is not always"):
        solve(toy(GAMBLE.replace(", sum: 0", "").replace(" - sum(purse)", " // 2"), "reference"))


def test_past_its_memory_it_says_what_is_proved():
    start = loading.played(loading.game("connect-four", "native").start(), "1, 2, 1, 2, 1, 2")
    found = solve(start, megabytes=0.5)
    assert (found.stopped, found.winner, found.all_positions) == ("memory", "red", False)
    assert "1" in found.best_moves and found.moves["7"] == Bounds(-1, -1)


def test_past_its_time_it_claims_nothing_false():
    found = solve(loading.game("othello"), seconds=0.05)
    assert (found.solved, found.stopped, found.value) == (False, "time", None)
    assert (found.bounds, found.best_moves) == (Bounds(-1, 1), [])
    assert "not solved" in found.text()
