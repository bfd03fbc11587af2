"""What the first draft of a game with a map, cubes and two decks expects."""

from fractions import Fraction
from textwrap import dedent, indent

import pytest

import rulewright
from language.rulesets import fault, text
from rulewright.scene.text import diagram

HEAD = """
board:
  places: {file: towns.csv}
  links: |
    from        | to
    Elder Green | Oak
    Oak         | Yew
tables:
  blights: |
    blight | colour
    rust   | red
    mould  | blue
pieces:
  pawn: {token: true, per: player, start: Elder Green}
  cubes: {heap: 3, per: blight}
cards: {file: cards.csv}
piles:
  deck: {seen_by: nobody, start: chart}
  threats: {seen_by: nobody, start: threat}
  row: {ordered: true}
  hand: {per: player}
"""
FILES = {
    "towns.csv": "Name,X,Y,Blight\nElder Green,0,0,rust\nOak,1,0,rust\nYew,2,1,mould\n",
    "cards.csv": "Name,Type,Copies,Place\nElder Green,chart,2,Elder Green\nYew,chart,2,Yew\n"
    "Rot,threat,1,Elder Green\nWilt,threat,1,Oak\nScab,threat,1,Yew\n",
}


def load(do, head=HEAD, move="go", engine="reference"):
    rules = f"going:\n  move: {move}\n  do: |\n{indent(dedent(do).strip(), '    ')}"
    sources = {"game.yaml": text(rules, head), **FILES}
    return rulewright.load("game.yaml", sources=sources, engine=engine)


def told(do, *moves, **more):
    state = load(do, **more).start()
    for move in moves or ["go"]:
        state = state.play(move)
    return " ".join(event.text for event in state.story("a"))


def test_one_card_dealt_is_that_card():
    do = """
        let card = deal(1, from=deck, to=hand[mover])
        say("[{card == Yew} {card.place.blight} {count(card & mould)}]")
        say("[{deal(1, from=row, to=hand[mover]) == none}]")
        """
    assert "[yes mould 1] [yes]" in told(do, "go", "Yew")
    assert "[no rust 0]" in told(do, "go", "Elder Green")


@pytest.mark.parametrize("engine", ["plain", pytest.param("native", marks=pytest.mark.slow)])
def test_the_bottom_card_is_one_of_those_beneath_all_that_were_put_on_top(engine):
    do = """
        put_on_top(Rot, threats)
        deal(1, from=threats, to=hand[mover], bottom=true)
        put_on_top([Yew, elder_green], row)
        deal(1, from=row, to=hand[mover], bottom=true)
        """
    state = load(do, engine=engine).start().play("go")
    assert state.odds() == {"Wilt": Fraction(1, 2), "Scab": Fraction(1, 2)}
    assert state.play("Wilt").odds() == {"Elder Green": 1}


def test_a_card_named_for_its_place_is_the_card_where_a_card_is_wanted():
    assert "[1 3]" in told('put(elder_green, row)\nsay("[{count(row)} {count(threats)}]")')


def test_a_value_stands_for_cards_by_way_of_another_table():
    assert "[Rot, Wilt]" in told('say("[{threats & rust}]")')


@pytest.mark.parametrize(
    ("doubtful", "settled", "code"),
    [
        ("put(pawn[mover], row)", "put(cards & pawn[mover], row)", "every-card"),
        ("if pawn[mover] in row: again()", "if any(row & pawn[mover]): again()", "every-card"),
        ("for n in 3..1: again()", "for n in 1..count(row): again()", "empty-range"),
        ("for n in count(row)..1: again()", "for n in count(row)..3: again()", "empty-range"),
        ("put(last(threats), row)", "put(last(row), threats)", "no-order"),
    ],
)
def test_a_likely_misreading_is_questioned(doubtful, settled, code):
    dealing = "\ndeal(2, from=threats, to=row)"
    assert [found.code for found in load(doubtful + dealing).warnings] == [code]
    assert not load(settled + dealing).warnings


def test_a_deck_that_another_piles_start_leaves_empty_is_questioned():
    do, head = "deal(2, from=deck, to=row)", HEAD.replace(", start: chart", "")
    (found,) = load(do, head).warnings
    assert "`deck` starts empty" in found.message and "4 of the cards" in found.message
    assert not load(do, head.replace("start: threat", "start: cards")).warnings
    assert not load(do, HEAD.replace("start: chart", "start: []")).warnings


@pytest.mark.parametrize(
    ("do", "advice"),
    [
        ("pawn[mover] = Elder Green", 'pawn[mover] = "Elder Green"'),
        ("pawn[mover] = King's Ferry", "A name with an apostrophe"),
        ("deal(1, from=blights, to=row)", "`roll(blights)`"),
    ],
)
def test_a_wrong_guess_is_told_the_way(do, advice):
    found = fault(load, do)
    assert advice in f"{found.message} {found.mended}"


def test_heaps_of_each_colour_are_drawn_told_and_boxed_apart():
    game = load(
        "cubes[rust][to] += 2\ncubes[mould][to] += 1\ncubes[mould][Yew] = 3",
        move="walk(to in places)",
    )
    state = game.start().play("walk Oak")
    sites = {site.name: site for site in state.scene("a").board.sites}
    heaps = [(piece.name, piece.count, piece.colour) for piece in sites["Oak"].pieces]
    red, blue = sites["Oak"].colour, sites["Yew"].colour
    assert heaps == [("rust cubes", 2, red), ("mould cubes", 1, blue)] and red != blue
    assert state.story("a")[0].text == "A walks to Oak: 4 mould cubes go on Oak and Yew."
    assert "Oak: 2r1m" in diagram(state.scene("a"))
    box = {each.name: each for each in game.components()}
    assert {"rust cubes", "mould cubes"} <= box.keys()
    threats = load("put(threats, row)").start().play("go").scene("a").piles[2].cards
    assert [card.colour for card in threats] == [red, red, blue]


def test_a_diagram_names_the_sort_of_a_heap():
    head = "board: {grid: 2x1}\ntables: {goods: [tea, salt]}\npieces: {sacks: {heap: 9, per: good}}"
    head += "\nexamples: {laid: {position: 2tea+1salt 3salt}}"
    sources = {"game.yaml": text("going:\n  move: go", head)}
    board = rulewright.load("game.yaml", sources=sources, example="laid").start().scene(None).board
    found = [(piece.name, piece.count) for site in board.sites for piece in site.pieces]
    assert found == [("tea sacks", 2), ("salt sacks", 1), ("salt sacks", 3)]
    assert fault(load, "again()", HEAD.replace("per: blight", "per: 1..3")).code == "wrong-value"


def test_a_note_that_is_the_same_on_every_link_is_left_off_them():
    game = load("again()", HEAD + "display: {note: 'cubes[rust][cell]'}")
    notes = {site.name: site.note for site in game.start().scene(None).board.sites}
    assert notes["Oak"] == "0" and notes["Oak-Yew"] == ""
