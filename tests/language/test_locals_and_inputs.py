"""What a local or an input stands for, where the checker must look twice."""

import pytest

from language.rulesets import load, shown, start

BOARD = """
board: {grid: 3x3}
pieces: {mark: {a: X, b: O}}
state: {none_at_all: flag, n: number, spot: cell, trail: region, dice: {list: 3}}
"""


@pytest.mark.parametrize("over", ["row(1)", "[a1, b1, c1]"])
def test_a_local_that_begins_as_none_keeps_its_value_from_pass_to_pass(over):
    setup = f"""\
        let last = none
        for cell in {over}:
          trail |= last
          spot = last
          n += last == a1
          last = cell"""
    assert shown("trail == [a1, b1] and spot == b1 and n == 1", BOARD, setup) == "yes"


@pytest.mark.parametrize("step", ["withdraw(die, dice)", "clear(dice)", "spend()"])
def test_a_loop_goes_through_what_a_list_held_at_the_outset(step):
    setup = f"dice = [1, 2, 3]\nfor die in dice:\n  n = 10 * n + die\n  {step}"
    head = BOARD + "define:\n  spend(): pop(dice, 1)"
    assert shown("n == 123 and not any(dice)", head, setup) == "yes"


def test_a_loop_can_empty_an_ordered_pile_in_order():
    head = "cards: {ranks: [A, B, C]}\npiles: {box: {}, old: {ordered: true}, new: {ordered: true}}"
    setup = "for card in [B, C, A]: put(card, old)\nfor card in old: put(card, new)"
    assert shown("count(old) == 0 and new[1] == B and new[3] == A", head, setup) == "yes"


@pytest.mark.parametrize("engine", ["plain", "reference"])
def test_text_and_steps_that_are_handed_to_a_definition_read_the_callers_locals(engine):
    head = """
define:
  tell(words): say(words)
  relay(words): tell(words)
  twice(step): |
    step
    step
  add(more): n += more
  pick(words): choose(1..2, words)
"""
    rules = """
        going:
          move: go(cell in cells)
          do: |
            relay("{cell} has {count(near for near in adjacent(cell) if near != cell)}")
            twice(add(cell.row))
            n += pick("Near {cell}")
            say("{n}")
        """
    state = start(rules, BOARD + head, engine=engine).play("go b3")
    assert state.story("a")[-1].text == "b3 has 3"
    assert state.play("1").story("a")[-1].text == "7"


def test_writing_none_for_an_input_is_leaving_it_out():
    head = BOARD + "define:\n  far(open=none): distance(a1, c3, through=open, cost=none)"
    formula = "far() == 4 and distance(a1, c3, along=none) == 4 and can(a, none)"
    assert shown(f"{formula} and flood(a1, cells, along=none) == cells", head) == "yes"


@pytest.mark.parametrize(
    ("head", "do", "code"),
    [
        ("define:\n  f: |\n    if n == 0: return\n    return c3", "spot = f", "missing-return"),
        ("", "if 0 < pop(dice) < 9: n = 1", "misplaced"),
        ("cards: {ranks: [A, B], extra: [A]}", "n = 1", "ambiguous-name"),
    ],
)
def test_a_doubtful_step_is_a_warning(head, do, code):
    game = load(f"going:\n  move: go\n  do: |\n    {do}", BOARD + head)
    assert [each.code for each in game.warnings] == [code]
