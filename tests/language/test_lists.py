"""Whole lists, things in order, and the best split into groups."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from language.rulesets import fault, start

ENGINES = ["plain", "reference", "native"]
HEAD = """
players: [a, b, c]
state:
  queue: {list: 6, type: 0..99, start: [30, 11, 20, 11]}
  other: {list: 6, type: 0..99}
  order: {list: 3, type: player, start: [a, b, c]}
  teams: {list: 2, type: set of player}
  cash: {per: player, start: [5, 9, 5]}
  dice: {type: bundle of 1..6, start: [5, 2, 2]}
  n: {start: 2}
define:
  units(number): number % 10
"""
CHANGES = [
    ("queue = []", "count(queue) == 0"),
    ("queue = [last(queue), queue[1], n]", [11, 30, 2]),
    ("queue = [last(queue), queue]", [11, 30, 11, 20, 11]),
    ("queue = [x + queue[1] for x in queue if x != 20]", [60, 41, 41]),
    ("queue = queue", [30, 11, 20, 11]),
    ("queue = count(queue)..5", [4, 5]),
    ("other = queue\n    queue = [dice, other[n]]", [2, 2, 5, 11]),
    ("n = pop(queue, n)\n    push(n, queue)", [30, 20, 11, 11]),
    ("pop(queue, 4)\n    pop(queue)", [30, 11]),
    ("reverse(queue)", [11, 20, 11, 30]),
    ("pop(queue)\n    reverse(queue)", [20, 11, 30]),
    ("reverse(other)\n    sort(other)", "count(other) == 0"),
    ("sort(queue)", [11, 11, 20, 30]),
    ("sort(queue, by=units)", [30, 20, 11, 11]),
    ("sort(order, by=cash, descending=true)", "order[1] == b and order[2] == a and order[3] == c"),
    ("order = players - b", "count(order) == 2 and order[2] == c"),
    ("teams = [[a, b], c]", "teams[1] == [a, b] and teams[2] == c"),
    ("n = bundle(x % 10 for x in queue)[1]", "n == 2"),
]


@pytest.mark.parametrize("engine", ENGINES)
def test_changing_a_list(engine):
    rules = ""
    for index, (steps, after) in enumerate(CHANGES):
        if isinstance(after, list):
            tests = [f"queue[{at}] == {item}" for at, item in enumerate(after, 1)]
            after = " and ".join([f"count(queue) == {len(after)}", *tests])
        rules += f"r{index}:\n  move: m{index}\n  do: |\n    {steps}\n    done = {after}\n"
    head = HEAD.replace("state:", "state:\n  done: flag")
    state = start(f"{rules}stop:\n  end: done", head, engine=engine)
    assert [steps for i, (steps, _) in enumerate(CHANGES) if not state.play(f"m{i}").over] == []


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("steps", "code"),
    [("queue = [queue, queue]", "full-list"), ("queue = 1..n * 4", "full-list"),
     ("pop(queue, 5)", "bad-index"), ("queue = [n * 50]", "out-of-range")],
)  # fmt: skip
def test_faults_in_play(engine, steps, code):
    state = start(f"only:\n  move: wait\n  do: {steps}", HEAD, engine=engine)
    assert fault(state.play, "wait").code == code


PILE = """
cards: {ranks: [A, K], suits: [clubs, hearts]}
piles: {box: {}}
state: {line: {list: 4, type: card}}
define:
  same(things): things
"""


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("seen", "KC, AH, KH"),
        ("same(seen)[2]", "AH"),
        ("count(seen)", "3"),
        ("first(seen)", "KC"),
        ("last(seen)", "KH"),
        ("AH in seen and AC not in seen and [KC, KH] in seen", "yes"),
        ("seen & hearts", "AH, KH"),
        ("count(card.rank == K for card in seen)", "2"),
        ("line[1]", "KC"),
    ],
)
def test_things_in_order(formula, value):
    rules = f"""
    looking:
      move: look
      do: |
        let seen = choose(box, "Line them up", count=3, ordered=true)
        line = seen
        say("= {{{formula}}}")
    """
    state = start(rules, PILE).play("look").play("KC").play("AH").play("KH")
    assert f"= {value}" in [event.text for event in state.story("a")]


RANKS, SUITS = "A23456789TJQK", "CDHS"
RUMMY = """
cards: {ranks: [A, 2..9, T, J, Q, K], suits: [clubs, diamonds, hearts, spades]}
piles: {deck: {}, hand: {}}
state: {least: 0..200, loose: 0..200}
define:
  points(card): min(card.rank.number, 10)
  is_run(group): |
    let span = last(group).rank.number - first(group).rank.number + 1
    return group in first(group).suit and span == count(group)
  is_meld(group): count(group) >= 3 and (group in first(group).rank or is_run(group))
"""
SPLITTING = """
taking:
  move: take(card in deck)
  do: put(card, hand)
splitting:
  move: split
  do: |
    least = sum(points(card) for card in left_over(hand, is_meld, worth=points{0}))
    let rest = hand
    repeat:
      let meld = best_group(rest, is_meld, worth=points{0})
      if not any(meld): break
      if not is_meld(meld): least = 199
      rest -= meld
    loose = sum(points(card) for card in rest)
telling:
  move: tell(n in 0..200)
  require: n in [least, loose]
"""


def least_left(things, passes, worth):
    """Tries every way."""

    @cache
    def best(left):
        groups = (g for n in range(1, len(left) + 1) for g in combinations(left, n))
        rests = (tuple(i for i in left if i not in g) for g in groups if passing(g))
        return min([sum(worth(things[i]) for i in left), *map(best, rests)])

    passing = cache(lambda group: passes([things[i] for i in group]))
    return best(tuple(range(len(things))))


def is_meld(cards):
    ranks, suits = sorted(RANKS.index(rank) for rank, _ in cards), {suit for _, suit in cards}
    run = len(suits) == 1 and ranks[-1] - ranks[0] + 1 == len(cards)
    return len(cards) >= 3 and (run or ranks[0] == ranks[-1])


def told(state):
    return [int(str(m).split()[1]) for m in state.play("split").moves() if str(m)[:4] == "tell"]


@pytest.mark.parametrize(
    ("engine", "hints", "hands"),
    [
        ("plain", ", sizes=3..5, within=[cards.suit, cards.rank]", 10),
        ("reference", ", within=[cards.suit, cards.rank]", 10),
        ("native", "", 25),
    ],
)
@pytest.mark.slow
def test_deadwood_agrees_with_trying_every_way(engine, hints, hands):
    empty, luck = start(SPLITTING.format(hints), RUMMY, engine=engine), Random(engine)
    for _ in range(hands):
        low, state = luck.randrange(8), empty
        hand = luck.sample([rank + suit for rank in RANKS[low : low + 6] for suit in SUITS], 11)
        for card in hand:
            state = state.play(f"take {card}")
        least = least_left(hand, is_meld, lambda card: min(RANKS.index(card[0]) + 1, 10))
        assert told(state) == [least], hand


DICE = """
state: {dice: bundle of 1..6, least: 0..200, target: {start: 9}}
define:
  pips(die): die
  scores(group): sum(group) == target or group == [2, 2]
"""


@pytest.mark.parametrize("engine", ENGINES)
def test_a_split_of_dice_agrees_with_trying_every_way(engine):
    rules = """
    taking:
      move: take(die in 1..6)
      do: dice += die
    splitting:
      move: split
      do: |
        let left = left_over(dice, scores, worth=pips)
        least = sum(left) if left in dice and best_group(dice, scores) in dice else 199
    telling:
      move: tell(n in least..least)
    """
    empty, luck = start(rules, DICE, engine=engine), Random(engine)
    for _ in range(15):
        state, dice = empty, [luck.randint(1, 6) for _ in range(7)]
        for die in dice:
            state = state.play(f"take {die}")
        assert told(state) == [least_left(dice, lambda g: sum(g) == 9 or g == [2, 2], int)], dice
