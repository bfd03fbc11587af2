"""Copies of a card, pieces that may be absent, and the ways in which boards are written."""

import pytest

from language.rulesets import fault, load, shown, start

WAIT = "only:\n  move: wait"
CARDS = """
cards: |
  card   | copies
  priest | 3
  guard  | 2
piles: {deck: {}, hand: {per: player}, stack: {ordered: true}}
"""
DEALT = "put(priest, hand[a])\nput([priest, guard], hand[b])"


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("count(hand[a]) * 100 + count(hand[b]) * 10 + count(deck)", "122"),
        ("count(priest in hand[p] for p in players)", "2"),
        ("count(guard in hand[p] for p in players)", "1"),
        ("count(first(hand[a]) in hand[p] for p in players)", "2"),
        ("count(first(hand[a]) & (hand[b] | deck))", "2"),
        ("count(first(stack) in hand[p] for p in players)", "0"),
        ("count(cards & priest)", "3"),
    ],
)
def test_copies_of_a_card_are_alike(formula, value):
    assert shown(formula, CARDS, DEALT) == value


@pytest.mark.parametrize("engine", ["reference", "native"])
def test_a_name_takes_a_copy_from_the_first_other_pile(engine):
    rules = (
        "only:\n  move: wait\n  setup: put(guard, hand[a])\n  do: put(guard, stack)\n"
        "taken:\n  end: guard not in hand[a]"
    )
    once = start(rules, CARDS, engine=engine).play("wait")
    assert (once.over, once.play("wait").over) == (False, True)


@pytest.mark.parametrize(("setup", "value"), [("put(a.king, a1)", "1"), ("remove(a1)", "0")])
def test_a_piece_off_the_board_is_in_no_region(setup, value):
    head = "board: {grid: 2x2}\npieces: {king: {a: K}}"
    assert shown("(king in row(1)) * (a.king in row(1))", head, setup) == value


def drawn(pieces, row, expect):
    head = f"board: {{grid: 3x1}}\npieces: {pieces}\nexamples: {{it: {{position: {row}}}}}"
    return start(f"{WAIT}\nso:\n  end: {expect}", head, example="it").over


def test_a_diagram_with_pieces_that_one_side_has():
    assert drawn("{king: {b: ♚}, man: {a: ●}}", "● ♚ .", "a.man in a1 and b.king in b1")
    assert "a man or b man" in fault(drawn, "{man: {a: ●, b: ●}}", "● . .", "true").message


def test_a_diagram_with_a_piece_on_a_heap():
    assert drawn(
        "{man: {a: ♟}, floors: {heap: 3}}", "2♟ 1 ♟", "sum(floors) == 3 and count(man) == 2"
    )


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ('"{camp[a]}"', "2: 1, 7: 3"),
        ('"<{camp[b]}>"', "<>"),
        ('"{won(to_move)}"', "2, 7"),
        ("count(won(to_move))", "2"),
    ],
)
def test_numbers_by_key_as_text(formula, value):
    head = (
        "state: {camp: {per: [player, 2..12]}}\n"
        "define:\n  won(player): [n for n in 2..12 if camp[player][n] > 0]"
    )
    steps = f"camp[a][2] = 1\n    camp[a][7] = 3\n    say({formula})"
    assert start(f"{WAIT}\n  setup: |\n    {steps}", head).story("a")[0].text == value


def test_a_route_runs_along_rows_and_diagonals():
    head = "board: {grid: 3x3, routes: {lap: [c1..b1, a1..c3]}}"
    assert shown("next(c1, lap, 3)", head) == "b2"


def test_a_hexagon_is_given_by_its_full_width():
    head = "board: {grid: 9x9, tiles: hex, outline: hexagon}"
    assert shown("count(cells)", head) == "61"
    assert "odd" in fault(load, WAIT, head.replace("9x9", "6x6")).message


@pytest.mark.parametrize(
    ("head", "step", "mended"),
    [
        ("phases: [early, late]", "phase = late", "begin(late)"),
        ("cards: {ranks: [6-6, 1-2]}\npiles: {pot: {}}", "put(6-6, pot)", 'put("6-6", pot)'),
    ],
)
def test_a_natural_mistake_gets_its_mended_line(head, step, mended):
    assert fault(load, f"{WAIT}\n  do: {step}", head).mended.strip() == f"do: {mended}"
