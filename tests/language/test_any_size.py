"""No meaning depends on a size: how long a list is, how large a definition, board or deck."""

import pytest

from language.rulesets import fault, refusal, shown, start

WAIT = "only:\n  move: wait"
SIZES = [1, 2, 4, 5, 8, 9, 65]


def deck(kinds, copies=3):
    rows = "".join(f"  k{n} | {copies} | {n}\n" for n in range(kinds))
    head = f"cards: |\n  card | copies | cost\n{rows}"
    head += "piles: {supply: {}, hand: {}, stack: {ordered: true}}\n"
    return head, f"[{', '.join(f'k{n}' for n in range(kinds))}]"


@pytest.mark.parametrize("size", SIZES)
def test_a_name_in_a_list_of_any_length_is_any_copy(size):
    head, names = deck(size)
    head += "define:\n  missing(list): count(c for c in list if c not in supply)"
    one_each = f"for c in {names}:\n  put(c, hand)"
    facts = [
        f"count(hand) == {size}",
        f"count(c for c in {names} if c not in supply or c not in hand) == 0",
        f"missing({names}) == 0",
        f"all(any(supply & c) and any(s == c for s in supply) for c in {names})",
        f"sum(c.cost for c in {names}) == {size * (size - 1) // 2}",
        f"{names} in hand and [k0, k0] in supply and [k0, k0] not in hand",
        f"{names}[count(hand)] in hand",
    ]
    assert shown(" and ".join(facts), head, one_each) == "yes"


@pytest.mark.parametrize("kinds", [1, 2])
@pytest.mark.parametrize(
    ("steps", "moved"),
    [
        ("put(k0 if any(supply) else none, hand)", "1"),
        ("put(best[to_move], hand)", "1"),
        ("let c = none\nc = k0\nput(c, hand)\nput(c, hand)", "2"),
        ("put([c for c in cards if c.cost == 0], hand)", "3"),
        ("put(cards & k0, hand)", "3"),
    ],
)
def test_a_name_moves_one_copy_and_a_set_all_of_itself(kinds, steps, moved):
    assert shown("count(hand)", deck(kinds)[0] + "define: {best: {a: k0, b: k0}}", steps) == moved


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize(
    ("steps", "formula"),
    [
        ("push(k0, held)", "count(held) == 1"),
        ("push(last(supply & k0), held)\nwithdraw(k0, held)", "count(held) == 0"),
        ("put(k0, hand)", "not last(cards & k0) > first(hand)"),
        ("put(gift.card, hand)\nput(gift.card, stack)", "count(hand | stack) == min(2, count(k0))"),
    ],
)
def test_a_card_is_the_same_however_many_copies_it_has(copies, steps, formula):
    head = deck(2, copies)[0] + "state: {held: {list: 5, type: card}}\n"
    head += "tables:\n  prizes: |\n    prize | card\n    gift | k0"
    assert (shown(formula, head, steps), shown("k0", head, steps)) == ("yes", "k0")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("jump", ["", "\n  if total > 999:\n    break"])
def test_a_list_is_worked_out_before_its_first_pass(size, jump):
    items = ", ".join(["total", "n"] * size)
    steps = f"total = 1\nlet n = 1\nfor x in [{items}]:\n  total += x\n  n += 1{jump}"
    assert shown("total", "state: {total: number}", steps) == str(1 + 2 * size)


@pytest.mark.parametrize("size", SIZES)
def test_each_item_of_a_list_is_what_it_would_be_alone(size):
    head = deck(2)[0] + "board: {track: 70}\npieces: {man: {a: A, b: B}, rock: R}"
    steps = f"put(k1, stack)\nput(k0, stack)\nfor n in 1..{size}:\n  put(rock, n)\nput(a.man, 70)"
    piles, pieces = ", ".join(["stack"] * size), ", ".join(["rock"] * size)
    assert shown(f"all(last(pile) == k0 for pile in [{piles}])", head, steps) == "yes"
    assert shown(f"sum(count(x) for x in [a.man, {pieces}])", head, steps) == f"{1 + size**2:,}"
    distances = ", ".join(["1"] * size)
    assert shown(f"all(any(offset(1, d, 0)) for d in [{distances}])", head) == "yes"


@pytest.mark.parametrize("padding", [0, 60])
@pytest.mark.parametrize("argument", ["spot.row", "spot.row + spot.column * spot.row", "far(spot)"])
def test_an_input_that_a_formula_does_not_need_is_not_worked_out(padding, argument):
    zeros = " + n" * padding
    head = (
        "board: {grid: 3x3}\nstate: {spot: cell, n: 0..1}\ndefine:\n"
        f"  far(c): count(d for d in occupied if d.row > c.row){zeros}\n"
        f"  guarded(x): x + x{zeros} if spot != none else 7\n"
        f"  twice(x): guarded(x) + sum(x for _ in 1..n){zeros}\npieces: {{rock: R}}"
    )
    assert shown(f"twice({argument})", head, "put(rock, a1)") == "7"
    assert fault(shown, f"twice({argument})", head, "put(rock, a1)\nn = 1").code == "none-used"


@pytest.mark.parametrize("keys", [3, 40, 41, 200])
def test_a_variable_with_any_number_of_keys_is_shown_alike(keys):
    state = start(
        f'{WAIT}\n  setup: |\n    held[2] = 5\n    held[{keys}] = 1\n    say("{{held}}")',
        f"state: {{held: {{per: 1..{keys}}}}}",
    )
    assert state.story("a")[0].text == f"2: 5, {keys}: 1"


@pytest.mark.parametrize("side", [3, 8, 9, 12])
def test_a_column_holds_sets_of_cells(side, engine):
    head = f"board: {{grid: {side}x{side}}}\npieces: {{rock: R}}\nscore: count(rock)\n"
    head += f"tables:\n  near: |\n    cell | friends (cell)\n    a1 | b2, c{side}"
    state = start("only:\n  move: go(v in cells)\n  do: put(rock, v.friends)", head, engine=engine)
    assert [state.play(f"go {cell}").scores["a"] for cell in ("a1", "b1")] == [2, 0]


def test_a_card_of_two_types_is_of_each():
    head = "tables: {types: [action, attack]}\n"
    head += "cards: |\n  card | type\n  smith | action\n  militia | action, attack\n  coin |"
    assert (shown("cards & action", head), shown("cards & attack", head)) == (
        "smith, militia",
        "militia",
    )


HOUSE = "board:\n  layout: |\n    A B C D\n    Hall Hall Hall E\n    Hall Hall Hall F"


@pytest.mark.parametrize(
    ("formula", "cells"),
    [
        ("adjacent(Hall)", "A, B, C, E, F"),
        ("adjacent(F)", "E, Hall"),
        ("shift(Hall, up)", "A, B, C"),
        ("next(Hall, right)", "E"),
        ("next(C, down)", "Hall"),
        ("ray(F, left, cells)", "Hall"),
        ("flood(C, [Hall, F])", "F, Hall"),
        (
            "[c for c in cells if any(d not in adjacent(c) for d in cells if c in adjacent(d))]",
            "none",
        ),
    ],
)
def test_a_large_cell_has_the_neighbours_of_all_its_squares(formula, cells):
    assert shown(formula, HOUSE) == cells


POT = """
adding:
  move: add
  do: pot += 1
limit:
  restrict: moves
  require: afterwards(pot <= 2 and not closed)
taking:
  move: take
  require: pot > 0
  do: pot -= 1
closing:
  move: close
  require: pot > 0
  do: closed = true
"""


def test_a_move_is_tried_out_only_if_nothing_else_forbids_it(engine):
    state = start(POT, "state: {pot: 0..9, closed: flag}", engine=engine)
    assert list(map(str, state.moves())) == ["add"]
    assert (refusal(state, "take"), refusal(state, "close")) == ("taking", "limit")


@pytest.mark.parametrize(
    ("first", "count"), [("to_move.pawn", "2"), ("pawn", "2"), ("a2", "2"), ("none", "1")]
)
def test_a_local_that_is_given_a_set_holds_sets(first, count):
    head = "board: {grid: 2x2}\npieces: {pawn: {a: A, b: B}}"
    steps = f"put(a.pawn, a1)\nlet reached = {first}\nif true:\n  reached = reached | b2"
    assert shown("count(reached)", head, steps) == count


@pytest.mark.parametrize("piece", ["piece(nobody, kind)", "piece(mover, kind)", "kind"])
def test_a_piece_that_nobody_owns_can_be_chosen(piece, engine):
    head = "board: {grid: 2x2}\npieces: {ring: O, cross: X, man: {a: A}}\nscore: count(cross)"
    state = start(
        f"only:\n  move: go(kind in [ring, cross, man])\n  do: put({piece}, a1)",
        head,
        engine=engine,
    )
    assert [state.play(f"go {kind}").scores["a"] for kind in ("ring", "cross")] == [0, 1]
    assert "mover" in piece or fault(state.play, "go man").code == "none-used"


@pytest.mark.parametrize("whose", ["per: player", "owner: a"])
def test_who_sees_a_token_may_depend_on_its_cell(whose):
    head = "board: {grid: 3x3}\npieces:\n  pawn:\n    token: true\n    start: a1\n"
    head += f"    {whose}\n    seen_by: players if cell in row(2) else owner"
    state = start("only:\n  move: go(to in cells)\n  seen_by: mover\n  do: pawn = to", head)
    views = {to: state.play(f"go {to}").scene("b").board.sites for to in ("b1", "c1", "a2")}
    theirs = {
        to: [s.name for s in sites if any(p.owner == "a" for p in s.pieces)]
        for to, sites in views.items()
    }
    assert theirs == {"b1": [], "c1": [], "a2": ["a2"]}
