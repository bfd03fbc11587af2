"""Cards, sheets and marks, as a person at a terminal of 80 by 24 sees them."""

import re

import pytest

from cli.terminal.test_boards import ASCII, COLOUR, PLAIN, Glass, at_random, holds, shown, start
from loading import game, played
from rulewright.table import Table
from rulewright_cli.terminal import reading
from rulewright_cli.terminal.view import View

WORDS = "alpha bravo charlie delta echo foxtrot golf hotel india juliett kilo lima".split()  # noqa: SIM905


def dealt(kinds, to="hand[red]"):
    """Each card has a dozen words that no other has."""
    rows = "".join(
        f"  card{k} | {k} | 2 | {' '.join(f'{word}{k}' for word in WORDS)}\n" for k in range(kinds)
    )
    piles = "piles: {hand: {per: player}, trash: {}}"
    return start(f"cards: |\n  card | cost | copies | text\n{rows}{piles}", f"put(cards, {to})")


def read(state, name):
    reply = reading.read(Table.at(state), state.to_move[0], name, Glass())
    return ["".join(text for text, _ in line) for line in reply]


def missing(kinds, rows):
    return {f"{w}{k}" for w in WORDS for k in range(kinds)} - set(
        re.findall(r"\w+", " ".join(rows))
    )


def test_like_cards_have_one_face_with_all_its_words_and_a_count():
    rows = shown(dealt(4))
    assert not missing(4, rows) and "".join(rows).count("×2") == 4


@pytest.mark.parametrize("pile", ["hand[red]", "trash"])
def test_what_has_no_room_says_how_to_read_it(pile):
    state = dealt(14, pile)
    rows = shown(state)
    (name,) = re.findall(r"`read (\w+)`", " ".join(rows))
    assert len(rows) < 24 and missing(14, rows) and not missing(14, read(state, name))


def test_board_all_prints_every_face():
    whole = View(Table.at(dealt(14)), Glass()).picture("red", whole=True)
    assert not missing(14, ["".join(text for text, _ in row) for row in whole.rows()])


def test_a_long_value_is_wrapped_beside_a_board():
    state = start(f"board: {{grid: 9x9}}\ndisplay: {{panel: {{motto: '\"{' '.join(WORDS)}\"'}}}}")
    assert set(WORDS) <= set(" ".join(shown(state)).split())


def test_a_score_sheet_tells_a_zero_from_a_blank():
    rows = shown(played(game("yacht").start(), "1, 1, 2, 2, 3, sixes, 1, 1, 1, 1, 1"))
    assert re.search(r"sixes +0 +·", "\n".join(rows)) and len(rows) < 24


def test_a_winning_line_is_drawn_and_named():
    state = played(game("tic-tac-toe").start(), "a1, a2, b2, a3, c3")
    glass = Glass(ASCII)
    View(Table.at(state), glass).frame("x")
    words = "\n".join(glass.rows)
    assert words.count("=X=") == 3 and "/" in words
    assert re.search("Winning line: (a1 to c3|c3 to a1)", words)


def test_a_wall_that_ends_at_another_does_not_cross_it():
    rows = shown(played(game("quoridor").start(), "d4h, d5v, d3v, e8"), COLOUR)
    assert holds(rows, ["   ┃   ", "━━━━━━━", "   ┃   "])


@pytest.mark.slow
def test_fog_is_marked_without_colour_and_a_unit_can_be_read():
    state = game("skirmish").start()
    scene = state.scene("red")
    words = "".join(shown(state, PLAIN))
    assert words.count("≈") == sum(site.fogged for site in scene.board.sites) + 1 > 9
    site = next(site for site in scene.board.sites if site.pieces)
    assert re.search(r"Here: red \w+.*\(life \d", read(state, site.name)[0])


def test_a_tile_with_no_segments_bears_its_name():
    state = start(
        "board: {grows: 3}\ntiles: {attributes: {hue: [red_ochre], form: [star]}}",
        rules="    go: {text: Go., move: 'go(at in spaces)', do: 'lay(first(tiles), at, 0)'}\n",
    )
    assert "star" in "".join(shown(at_random(state, 1)))


def test_a_flipped_island_has_the_same_names_in_the_opposite_order():
    state = start("board: {grid: 2x2, tiles: hex, edges: true, vertices: true}")
    view, names = View(Table.at(state), Glass()), []
    for view.flipped in False, True:
        rows = ("".join(text for text, _ in row) for row in view.picture("red").rows())
        names.append(re.findall(r"\b[ab][12]\b", " ".join(rows)))
    assert len(names[0]) == 4 and names[1] == names[0][::-1]
