"""`highest` and its like with a formula, and the order in which several players are asked."""

import pytest

from language.rulesets import fault, load, shown
from loading import legal, played

HEAD = """
players: [a, b, c]
board: {layout: Marsh Quay}
pieces: {cubes: {heap: 9, per: player}}
cards: |
  card | cost | copies
  hut  | 2    | 2
  hall | 5    | 1
piles: {deck: {}}
tables: {goods: [wood, clay]}
state:
  stock: {type: bundle of good, start: 2 wood, 1 clay}
  dice: {type: bundle of 1..6, start: [2, 2, 5]}
  ticked: {per: 2..12, type: flag}
  cash: {per: player}
  queue: {type: player, list: 3}
"""
SETUP = "cubes[a][Quay] = 2\ncubes[b][Quay] = 2\ncubes[c][Marsh] = 1\ncash[b] = 4"


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("joint_highest(cubes[p][Quay] for p in players)", "a, b"),
        ("highest(cubes[p][Quay] for p in players)", "none"),
        ("highest(cubes[p][Quay] for p in players if p != a)", "b"),
        ("lowest(cash[p] for p in joint_highest(cubes[q][Quay] for q in players))", "a"),
        ("[x for x in cells if c in joint_highest(cubes[p][x] for p in players)]", "Marsh"),
        ("[highest(cubes[p][x] * (1 + cash[p]) for p in players) for x in cells]", "b, c"),
        ("highest(card.cost for card in deck)", "hall"),
        ("highest(stock[good] for good in stock)", "wood"),
        ("count(joint_lowest(cash[p] for p in players if cash[p] > 9))", "0"),
    ],
)  # fmt: skip
def test_a_for_says_what_is_compared_and_by_what(formula, value):
    assert shown(formula, HEAD, SETUP).lower() == value.lower()


SCORING = """
placing:
  move: place(cell in cells)
  do: |
    cubes[mover][cell] += 1
    for region in cells:
      let bonus = 0
      if region == cell: bonus = roll(1..2)
      cash[joint_highest(strength(p, region) + bonus * (p == mover) for p in players)] += 1
"""


@pytest.mark.parametrize("engine", ["plain", "reference", "native"])
def test_the_formula_reads_the_names_around_it(engine):
    head = HEAD + "define: {'strength(p, cell)': 'cubes[p][cell]'}\nscore: cash[player]\n"
    state = played(load(SCORING, head, engine=engine).start(), "place Quay, 1, place Quay, 2")
    assert state.scores == {"a": 3, "b": 3, "c": 2}


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("lowest(cubes[player][Quay])", "add `for player in players`"),
        ("lowest(cubes[p][x] for p in players for x in cells)", "One `for`"),
        ("lowest([cash[p] for p in players], among=others)", "no `among`"),
        ("lowest(roll(1..6) for p in players)", "stops to wait"),
        ("highest(dice[n] for n in 1..6)", "a set of players, cards, cells or rows is needed"),
        ("highest(dice[n] for n in dice)", "a set of players, cards, cells or rows is needed"),
    ],
)
def test_what_cannot_be_compared_says_what_to_write(formula, words):
    assert words in fault(shown, formula, HEAD, SETUP).message


def doing(steps):
    body = steps.replace("\n", "\n    ")
    return load(f"leading:\n  move: lead\n  do: |\n    {body}\nfollowing:\n  move: follow", HEAD)


@pytest.mark.parametrize(
    ("steps", "order", "warned"),
    [
        ("ask(follow, of=clockwise(players, from=b))", "b c a", False),
        ("ask(follow, of=clockwise(others, from=c), times=2)", "c c b b", False),
        ("reverse(turn_order)\nask(follow, of=turn_order)", "c b a", False),
        ("ask(follow, of=[a, c])", "a c", False),
        ("ask(follow, of=[c, a])", "a c", True),
        ("queue = [c, b]\nask(follow, of=queue)", "b c", True),
    ],
)
def test_players_are_asked_in_the_order_given_or_the_author_is_told(steps, order, warned):
    state, asked = doing(steps).start().play("lead"), []
    while legal(state) == ["follow"]:
        asked += state.to_move
        state = state.play("follow")
    assert " ".join(asked) == order
    assert [each.code for each in state.game.warnings] == ["no-order"] * warned


@pytest.mark.parametrize(("formula", "value"), [("5 in ticked", "yes"), ("max(ticked)", "5")])
def test_flags_for_each_number_are_not_taken_for_a_set_in_silence(formula, value):
    (found,) = doing(f"ask(follow)\nlet _ = {formula}").warnings
    mended = found.mended.strip().removeprefix("let _ = ")
    assert found.code == "counted-keys" and shown(mended, HEAD, "ticked[5] = true") == value
