"""Bundles of things and of numbers."""

from collections import Counter
from random import Random

import pytest

from language.rulesets import fault, shown, start

ENGINES = ["plain", "reference", "native"]
HEAD = """
tables:
  resources: [timber, clay, wool]
state:
  stock: {per: player, type: bundle of resource, start: 2 timber, 1 clay}
  bank:
    type: bundle of resource
    start: 5 timber, clay  # all that is left
  dice: {type: bundle of 1..6, start: [5, 2, 2]}
  good: {type: resource, start: timber}
  liked: {type: set of resource, start: [timber, wool]}
  prices: {per: resource, start: {timber: 3, wool: 1}}
  thrown: {list: 4, type: 1..6, start: [6, 1, 6]}
  n: {start: 3}
  cards_held: {per: player, type: bundle of resource, start: {a: 1 wool, 2 clay, b: []}}
define:
  hut: 2 timber, 1 clay
  twice(things): things + things
"""
VALUES = {
    "stock[a]": "2 timber, 1 clay",
    "bank": "5 timber, 1 clay",
    "cards_held[a]": "2 clay, 1 wool",
    "cards_held[b]": "none",
    "hut": "2 timber, 1 clay",
    "2 * hut": "4 timber, 2 clay",
    "hut * n": "6 timber, 3 clay",
    "n * good": "3 timber",
    "timber + timber": "2 timber",
    "twice(good)": "2 timber",
    "[good, timber]": "2 timber",
    "[2 timber, clay, clay]": "2 timber, 2 clay",
    "stock[a] + liked": "3 timber, 1 clay, 1 wool",
    "stock[a] + prices": "5 timber, 1 clay, 1 wool",
    "stock[a] - 5 timber - wool": "1 clay",
    "stock[a] | 2 clay": "2 timber, 2 clay",
    "bank & 2 timber + wool": "2 timber",
    "bank & good": "5 timber",
    "bank & [good, clay]": "5 timber, 1 clay",
    "bank & [r for r in resources if r != clay]": "5 timber",
    "resources - liked": "clay",
    "bank[timber] * 100 + bank[wool] * 10 + bank[[timber, clay]]": "506",
    "count(bank)": "6",
    "count(r == timber for r in bank)": "5",
    "[r for r in bank if r != clay]": "5 timber",
    "sum(stock[p] for p in players)": "4 timber, 2 clay",
    "sum(stock)": "4 timber, 2 clay",
    "last(bank)": "clay",
    "first(cards_held[b])": "none",
    "clay if n == 0 else 2 wool": "2 wool",
    "good + (hut if n > 0 else [])": "3 timber, 1 clay",
    "hut in bank and hut == stock[b] and hut <= bank and hut < bank and bank >= hut": "yes",
    "bank in hut or hut < hut or wool in bank or 2 clay in bank or hut != stock[a]": "no",
    "[clay for p in players] in bank": "no",
    "cards_held[b] == [] and not any(cards_held[b])": "yes",
    "none in bank or first(cards_held[b]) in bank": "no",
    "highest(prices, among=bank)": "timber",
    "bundle(prices)": "3 timber, 1 wool",
    "dice": "2, 2, 5",
    "dice + thrown": "1, 2, 2, 5, 6, 6",
    "dice + n": "2, 2, 3, 5",
    "dice - 2": "2, 5",
    "dice + n * [4]": "2, 2, 4, 4, 4, 5",
    "dice + (1..2)": "1, 2, 2, 2, 5",
    "dice & 2": "2, 2",
    "dice & (1..n)": "2, 2",
    "[d for d in dice if d < 5]": "2, 2",
    "sum(dice) * 1000 + min(dice) * 100 + max(dice) * 10 + count(dice)": "9,253",
    "first(dice) * 10 + last(dice)": "25",
    "dice[2] * 100 + dice[n] * 10 + dice[n * 9]": "200",
    "[2, 2] in dice and 5 in dice and dice == [2, 5, 2]": "yes",
    "[5, 5] in dice or 7 in dice or n + 2..n + 4 in dice or 5..7 in dice or 1 in dice": "no",
}


@pytest.mark.parametrize("engine", ["plain", "reference"])
def test_formulas(engine):
    says = "".join(f'\n    say("{{{formula}}}")' for formula in VALUES)
    state = start(f"only:\n  move: wait\n  setup: |{says}", HEAD, engine=engine)
    assert (
        dict(zip(VALUES, (line.text.lower() for line in state.story("a")), strict=False)) == VALUES
    )


def test_formulas_on_the_native_engine():
    def written(value):
        return {"yes": "true", "no": "false", "9,253": "9253"}.get(value, value)

    tests = [
        f"({formula}) == {f'[{value}]' if ', ' in value else written(value)}"
        for formula, value in VALUES.items()
    ]
    rules = "".join(f"r{i}:\n  move: m{i}\n  require: {test}\n" for i, test in enumerate(tests))
    state = start(f"{rules}w:\n  move: wait", HEAD, engine="native").play("wait")
    assert list(map(str, state.moves())) == [*(f"m{i}" for i in range(len(tests))), "wait"]


@pytest.mark.parametrize(
    ("steps", "formula", "value"),
    [
        ("stock[a] -= hut\nstock[a] += wool", "stock[a]", "1 wool"),
        ("stock += clay", "stock[b]", "2 timber, 2 clay"),
        ("let old = bank\nbank = []", "old", "5 timber, 1 clay"),
        ("let got = []\nfor p in players: got += clay", "got", "2 clay"),
        ("stock[a][good] += n\nstock[a][clay] = 0", "stock[a]", "5 timber"),
        ("dice[n] = 3", "dice", "2, 2, 3, 3, 3, 5"),
        ("liked = bank", "liked", "timber, clay"),
        ("dice = thrown", "dice", "1, 6, 6"),
        ("dice = [7 - d for d in dice]", "dice", "2, 5, 5"),
        ("dice += n + 1", "dice", "2, 2, 4, 5"),
        ("dice = [1, 1] + [n]", "dice", "1, 1, 3"),
    ],
)
def test_steps(steps, formula, value):
    assert shown(formula, HEAD, steps) == value


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("stock[mover] -= n * clay", "`stock[mover]` is 2 short of `clay` here."),
        ("bank *= n * 7", "it would hold 105"),
        ("bank += (0 - n) * clay", "it would hold -3"),
        ("dice += n * 3", "must be 1 to 6, and here it would be 9"),
    ],
)
def test_faults_in_play(engine, steps, words):
    state = start(f"only:\n  move: wait\n  do: {steps}", HEAD, engine=engine)
    assert words in fault(state.play, "wait").message


@pytest.mark.parametrize("engine", ENGINES)
def test_trading_agrees_with_counters(engine):
    rules = """
    taking:
      move: take(kind in resources, n in 1..3)
      do: stock[mover] += n * kind
    selling:
      move: sell(good in stock[mover])
      do: stock[mover] -= good
    building:
      move: build
      require: hut in stock[mover]
      do: stock[mover] -= hut
    naming:
      move: name(n in 0..100)
      require: n == stock[mover][timber]
    """
    state, luck = start(rules, HEAD, engine=engine), Random(1)
    hut = Counter(timber=2, clay=1)
    stocks = [hut.copy(), hut.copy()]
    for ply in range(60):
        stock = stocks[ply % 2]
        moves = {f"sell {good}": Counter({good: -1}) for good in +stock}
        moves |= {"build": Counter(timber=-2, clay=-1)} if hut <= stock else {}
        moves[f"name {stock['timber']}"] = Counter()
        assert {m for m in map(str, state.moves()) if m[:4] != "take"} == set(moves)
        good, count = luck.choice(["timber", "clay", "wool"]), luck.randint(1, 3)
        moves[f"take {good} {count}"] = Counter({good: count})
        move = luck.choice([*moves, f"take {good} {count}"])
        stock.update(moves[move])
        state = state.play(move)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_move_chooses_among_dice(engine):
    rules = "only:\n  move: drop(die in dice)\n  require: die + 1 > 2\n  do: dice -= die"
    state = start(rules, HEAD, engine=engine)
    assert list(map(str, state.moves())) == ["drop 2", "drop 5"]
    assert list(map(str, state.play("drop 5").play("drop 2").moves())) == ["drop 2"]
    assert state.game.action_count == 6


def test_equal_bundles_are_equal_states():
    state = start("only:\n  move: take(kind in resources)\n  do: bank += kind", HEAD)
    one, other = state.play("take clay").play("take wool"), state.play("take wool")
    assert one == other.play("take clay") != other.play("take wool")


def test_how_many_of_a_card():
    head = "cards: {ranks: [2, 3], suits: [hearts, clubs], extra: [joker, joker]}\n"
    head += "piles: {deck: {}}"
    assert shown("deck[joker] * 100 + deck[hearts] * 10 + deck['2H']", head) == "221"


TABLE = """
tables:
  resources: [timber, clay]
  buildings: |
    building | {heading}
    hut      | 2 timber, 1 clay
    kiln     | clay, clay
    path     |
state: {{none_at_all: flag, stock: {kind}}}
"""


@pytest.mark.parametrize(
    ("heading", "kind", "value"),
    [
        ("cost", "bundle of resource", "2 clay"),
        ("cost (bundle)", "flag", "2 clay"),
        ("cost (bundle of resource)", "flag", "2 clay"),
        ("cost", "flag", "clay, clay"),
    ],
)
def test_a_column_is_bundles_only_where_the_ruleset_speaks_of_them(heading, kind, value):
    assert shown("kiln.cost", TABLE.format(heading=heading, kind=kind)) == value


def test_costs_add_up():
    head = TABLE.format(heading="cost", kind="bundle of resource")
    assert shown("sum(each.cost for each in buildings)", head) == "2 timber, 3 clay"
