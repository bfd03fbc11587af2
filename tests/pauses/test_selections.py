"""Choosing several things, against a list of every selection that is made by brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from loading import played
from pauses.tiny import asked, load, offered, refusal, start, text_of
from rulewright.simulation import random_games
from rulewright.validation import validate
from thorough import some

HEAD = """
cards: {rows: {ant: {copies: 3, legs: 1}, bee: {copies: 2, legs: 2}, cat: {copies: 1, legs: 3}}}
piles: {deck: {}, hand: {seen_by: ann}}
tables: {goods: [clay, timber, wool]}
state:
  stock: {type: bundle of good, start: 2 clay, 1 timber, 2 wool}
  dice: {type: bundle of 1..6, start: [5, 2, 2, 6]}
  queue: {list: 4, type: good}
  code: number
score: code
define:
  is_even(things): sum(thing.number for thing in things) % 2 == 0
"""
SOURCES = {
    "goods": "clay timber wool",
    "deck": "ant ant ant bee bee cat",
    "hand": "ant ant ant bee bee cat",
    "stock": "clay clay timber wool wool",
    "queue": "wool clay wool",
    "dice": "2 2 5 6",
    "1..4": "1 2 3 4",
}
WORTH = {"ant": 1, "bee": 2, "cat": 3, "clay": 1, "timber": 2, "wool": 3}


def worth(name):
    return WORTH.get(name) or int(name)


def choosing(source, inputs, engine="reference"):
    """The digits of the score say what was chosen."""
    value = {"deck": ".legs", "hand": ".legs", "dice": "", "1..4": ""}
    value = value.get(source, ".number")
    inputs = inputs.replace("WORTH", f"sum(each{value} for each in selection)")
    do = f"""
    queue = [wool, clay, wool]
    {"put(deck, hand)" * (source == "hand")}
    for thing in choose({source}, "Take some", {inputs}):
      code = code * 10 + thing{value}
    """
    return start(do, engine, head=HEAD).play("go")


def walked(state, picks=(), odds=Fraction(1)):
    """Each way through the pause: its picks, its chance, and what the steps were given."""
    if state.to_move != ("ann",):
        yield picks, odds, str(state.scores["ann"] or "")
        return
    weights = state.weights()
    assert weights, f"{picks} cannot be completed"
    for move, weight in zip(state.moves(), weights, strict=True):
        more = () if str(move) == "done" else (str(move),)
        yield from walked(state.play(move), picks + more, odds * weight / sum(weights))


CASES = {
    "count=2": (2, 2, None),
    "count=0..3": (0, 3, None),
    "count=2..9": (2, 9, None),
    "count=8": (8, 8, None),
    "count=2..3, optional=true": (2, 3, None),
    "count=1..3, where=WORTH % 3 == 0": (1, 3, lambda total: total % 3 == 0),
    "count=2..3, where=WORTH >= 5, optional=true": (2, 3, lambda total: total >= 5),
    "count=1..2, where=WORTH > 50": (1, 2, lambda total: False),
    "count=0..2, ordered=true": (0, 2, None),
    "count=3, ordered=true, where=WORTH % 2 == 0": (3, 3, lambda total: total % 2 == 0),
    "count=2, ordered=true, optional=true": (2, 2, None),
    "ordered=true": (9, 9, None),
}


def against_brute_force(source, inputs, engine):
    (low, high, test), things = CASES[inputs], sorted(SOURCES[source].split())
    ordered = "ordered" in inputs
    sizes = range(min(low, len(things)), min(high, len(things)) + 1)
    every = {way for n in sizes for way in (permutations if ordered else combinations)(things, n)}
    wholes = {way for way in every if not test or test(sum(map(worth, way)))}
    wholes |= {()} if "optional" in inputs or not wholes else set()

    state, order = choosing(source, inputs, engine), tuple if ordered else sorted
    ways = list(walked(state))
    assert sorted(tuple(order(picks)) for picks, _, _ in ways) == sorted(wholes)
    assert {odds for _, odds, _ in ways} == {Fraction(1, len(wholes))}
    for picks, _, given in ways:
        assert order(given) == order(str(worth(pick)) for pick in picks)
        if picks:
            whole = state.play(" + ".join(picks if ordered else picks[::-1]))
            if whole.to_move == ("ann",) and len(picks) == 1:
                whole = whole.play("done")
            assert (whole.to_move, str(whole.scores["ann"])) == (("bo",), given)


PAIRS = [(source, inputs) for inputs in CASES for source in SOURCES]


@pytest.mark.parametrize(("source", "inputs"), PAIRS[::6])
def test_each_selection_is_reached_once_and_is_as_likely_as_another(source, inputs):
    against_brute_force(source, inputs, "reference")


@pytest.mark.slow
@pytest.mark.parametrize(("source", "inputs"), some(PAIRS))
def test_every_sort_of_selection(source, inputs):
    for engine in ("plain", "native"):
        against_brute_force(source, inputs, engine)


@pytest.mark.slow
def test_random_seats_favour_no_selection():
    do = 'for good in choose(stock, "Q", count=0..5): code = code * 10 + good.number\nover = true'
    head = HEAD.replace("  code:", "  over: flag\n  code:")
    ending = "ending: {text: Stop., end: over}"
    state = start(do, "native", head=head, rules=ending)
    games = random_games(state, seed=1, first=0, count=9000, tallied=True)
    found = Counter(game.scores[0] for game in games)
    assert len(found) == 3 * 2 * 3
    assert all(410 < times < 590 for times in found.values())


def test_where_may_be_a_definition():
    ways = walked(choosing("goods", "count=1..2, where=is_even"))
    assert sorted(picks for picks, _, _ in ways) == [("clay", "wool"), ("timber",)]


def test_where_may_read_a_local():
    do = """
    let n = roll(1..2)
    code = count(choose(goods, "Q", count=1..3, where=count(selection) > n))
    """
    state = start(do, head=HEAD).play("go")
    assert [len(list(walked(state.play(n)))) for n in "12"] == [4, 1]


@pytest.mark.parametrize("count", ["0", "code - 2", "0..code"])
def test_a_count_of_nothing_asks_nothing(count):
    assert choosing("stock", f"count={count}").to_move == ("bo",)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("timber + clay + clay", 112),
        ("2 clay, timber", 112),
        ("Wool, clay", 13),
        ("2 wool", 33),
        ("all", 11233),
        ("done", 0),
    ],
)
def test_a_whole_selection_is_typed_in_any_order(typed, code):
    state = choosing("stock", "count=0..5").play(typed)
    assert (state.to_move, state.scores["ann"]) == (("bo",), code)


@pytest.mark.parametrize("typed", ["2 timber", "clay + clay + wool + wool", "all", "done"])
def test_a_selection_that_is_not_allowed_is_refused_by_its_rule(typed):
    assert refusal(choosing("stock", "count=2..3"), typed).rule == "going"


def test_a_whole_selection_does_not_run_on_into_the_next_pause():
    state = start('for time in 1..2: stock -= choose(stock, "Pay", count=2)', head=HEAD).play("go")
    assert refusal(state, "clay + clay + wool").rule == "going"
    assert asked(state.play("clay + clay")) == ("ann", ["timber", "wool"])


def test_dice_are_typed_by_their_faces():
    state = choosing("dice", "count=0..4")
    assert [state.play(typed).scores["ann"] for typed in ("6 + 2 + 2", "5, 2")] == [226, 25]


def test_the_picks_so_far_can_be_finished_as_a_whole():
    state = played(choosing("stock", "count=3"), "clay")
    assert offered(state) == ["clay", "timber", "wool"]
    assert state.play("wool + clay").scores["ann"] == 113


def test_an_example_gives_a_whole_selection():
    examples = """examples:
  paying:
    play: go, wool + clay + clay, go, all
    expect: count(stock) == 0 and to_move == cy
  too much:
    play: go
    refuse: {timber + timber: going}
    allow: [wool + clay]
"""
    rules = "ending: {text: Stop., end: times(go) == 3}"
    text = text_of('stock -= choose(stock, "Pay", count=0..3)', HEAD, rules) + examples
    assert load(text, example="paying").start().to_move == ("cy",)
    report = validate("tiny.yaml", effort=0, sources={"tiny.yaml": text})
    assert [found.message for found in report.diagnostics if found.code == "example-failed"] == []
