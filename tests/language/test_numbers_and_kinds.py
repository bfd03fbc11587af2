"""Numbers as keys and in sets, and kinds under the names that English gives them."""

import pytest

from language.rulesets import fault, shown, start

BOARD = "board: {grid: 3x3, edges: true}\npieces: {pawn: {a: A, b: B}}\n"


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("bonus[1]", "10"),
        ("bonus[n]", "30"),
        ("bonus[n - 1] + bonus[n - 9] + bonus[n + 1]", "0"),
        ("min(7, n, 5)", "3"),
        ("max(1, 2, 9, n, 4)", "9"),
        ("total([k // 2 for k in 1..5 if k != n])", "3"),
        ("sum([k * k for k in -2..2])", "10"),
        ("first([k for k in 1..5 if k > n])", "4"),
        ("total([k for k in 1..5 if k > n])", "9"),
        ("1 if n in [k for k in 1..5 if k % 2 == 1] else 0", "1"),
    ],
)
def test_numbers_as_keys_and_in_sets(formula, value):
    head = "state: {n: 0..9}\ndefine:\n  bonus: {1: 10, 3: 30}\n  total(some): sum(some)"
    assert shown(formula, head, "n = 3") == value


@pytest.mark.parametrize("first", ["[3, 5, 7]", "{2: 3, 3: 5, 4: 7}"])
def test_a_start_gives_each_key_its_own_value(first):
    head = f"state:\n  heap: {{per: 2..4, start: {first}}}\n  n: number"
    assert shown("heap[2] * 100 + heap[3] * 10 + heap[4]", head, "n = 0") == "357"


def test_a_start_needs_an_item_for_each_key():
    found = fault(start, "only:\n  move: wait", "state:\n  cash: {per: player, start: [1, 2, 3]}")
    assert "needs 2 items" in found.message


@pytest.mark.parametrize("engine", ["reference", "native"])
def test_a_move_chooses_from_a_set_of_numbers(engine):
    rule = "holding:\n  move: hold(i in [k for k in 2..5 if not held[k]])\n  do: held[i] = true"
    state = start(rule, "state:\n  held: {per: 2..5, type: flag}", engine=engine).play("hold 3")
    assert [str(move) for move in state.moves()] == ["hold 2", "hold 4", "hold 5"]


@pytest.mark.parametrize(
    ("table", "kind"),
    [("boxes", "box"), ("axes", "axe"), ("cities", "city"), ("dice", "die"), ("dice", "dice")],
)
def test_a_list_names_its_kind_in_the_singular(table, kind):
    head = f"tables: {{{table}: [big, small]}}\nstate: {{chosen: {kind}}}"
    assert shown("chosen", head, "chosen = small") == "small"


def test_a_piece_stands_for_its_cells_before_a_layer():
    assert shown("count(a.pawn.edges)", BOARD, "put(a.pawn, b2)") == "4"


@pytest.mark.parametrize(
    ("formula", "mended"),
    [("a.pawn.row", "first(a.pawn).row"), ("next(a.pawn, up)", "next(first(a.pawn), up)")],
)
def test_where_one_cell_is_needed_a_piece_is_offered_first(formula, mended):
    assert fault(shown, formula, BOARD).mended.strip() == f"let it = {mended}"
