import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

import loading
import rulewright
from rulewright import rulebook

RULES = """
format: 1
name: "<i>Tag</i> & *run*"
players: [x, o]
options:
  quick: {text: Whether two are enough., default: off}
board: {grid: 3x2}
pieces:
  mark: {x: X, o: O}
tables:
  prizes: |
    prize | worth
    gold  | 1,000
rules:
  implicit:
    manners:
      text: "1. Never <b>gloat</b>, _ever_ [at all](x) | `so`."
  constitutive:
    marking:
      text: Mark an empty cell.
      move: mark(cell in empty)
      notation: "{cell}"
      do: put(mover.mark, cell)
    two:
      text: Two marks win.
      with: quick
      end: count(mine) == 2
      winner: mover
  operational:
    full:
      text: A full board is a draw.
      end: not any(empty)
examples:
  a cell is marked once:
    position: |
      . . O
      . . .
    play: a1
    refuse: {a1: marking}
  a quick win:
    options: {quick: on}
    play: a1, b1, c1
"""


def load(**options):
    return rulewright.load("tag.yaml", options, engine="reference", sources={"tag.yaml": RULES})


def rendered(markdown):
    return MarkdownIt("commonmark").enable("table").render(markdown)


def words(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", page)).split())


FORMATS = {
    "text": lambda game: " ".join(rulebook.text(game).split()),
    "markdown": lambda game: words(rendered(rulebook.markdown(game))),
    "html": lambda game: words(rulebook.html(game)),
}


@pytest.mark.parametrize("form", FORMATS)
def test_rules_stand_in_their_groups_with_honour_marked(form):
    book = FORMATS[form](load())
    order = ["Constitutive", "Mark an empty", "Operational", "A full board", "Implicit", "Never"]
    assert sorted(order, key=book.index) == order
    assert book.count("not enforced") == 1 and book.index("not enforced") > book.index("manners")


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.slow
def test_options_decide_which_rules_are_printed(form):
    usual, quick = (FORMATS[form](load(quick=on)).partition("Examples")[0] for on in (False, True))
    assert "quick = off" in usual and "Two marks win" not in usual
    assert "quick = on" in quick and "Two marks win" in quick


@pytest.mark.parametrize("form", FORMATS)
def test_an_authors_text_stays_text(form):
    book = FORMATS[form](load())
    assert "<i>Tag</i> & *run*" in book
    assert "1. Never <b>gloat</b>, _ever_ [at all](x) | `so`." in book


def test_markdown_draws_the_examples_and_lists_the_tables():
    book = rulebook.markdown(load())
    assert "    2 · · O\n    1 X · ·\n      a b c\n" in book
    assert "Not a1: Mark an empty cell." in book
    assert "With quick = on." in book and "The game is over: Two marks win." in book
    assert "- **mark**: X x, O o" in book
    assert "<td>1,000</td>" in rendered(book)


def test_the_page_has_a_picture_for_the_set_up_and_each_example():
    page = rulebook.html(load())
    assert page.count("<svg") == 4
    assert not re.search(r"""(src|href)=["'](?!#)|@import""", page)


@pytest.mark.parametrize("name", ["congkak", "life", "leduc-poker", "dots-and-boxes"])
@pytest.mark.slow
def test_every_sort_of_game_has_a_whole_rulebook(name):
    game = loading.game(name)
    for book in FORMATS["markdown"](game), FORMATS["html"](game):
        assert all(rule.text in book for rule in game.rules)
        assert all(example.lower() in book.lower() for example in game.examples)
