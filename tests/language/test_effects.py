"""Columns of steps and formulas, and the rules that rows make."""

import pickle

import pytest

from language.small_deck import FORMS, ROWS, SHEET, after, coins, faults, load, pointed, text
from rulewright import IllegalMove, RulesetError

ENGINES = ("plain", "reference", "native")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("form", FORMS)
def test_a_card_does_what_its_cell_says(form, engine):
    game = load(FORMS[form], engine, cards_csv=SHEET)
    assert not game.warnings
    assert coins(game, "play purse") == 2
    assert coins(game, "play pebble") == 0
    assert coins(game, "play captain") == 4
    assert coins(game, "play purse", "play captain") == 12
    assert coins(game, "play flask", "play flask") == 10


@pytest.mark.parametrize("form", FORMS)
def test_a_row_with_a_sentence_and_steps_is_a_rule(form):
    game = load(FORMS[form], cards_csv=SHEET)
    assert [rule.name for rule in game.rules] == ["playing", "ending", "purse", "flask", "captain"]
    assert game.rule("purse").text == "Note: gain 2 coins, as rule #1 says."
    assert game.rule("purse").enforced
    assert pickle.loads(pickle.dumps(game)) == game


@pytest.mark.parametrize("engine", ENGINES)
def test_an_effect_starts_itself_through_a_definition(engine):
    rows = """\
spring: {text: Gain a coin until you have five., effect: again_if(this)}
other: {effect: spring.effect()}
"""
    more = """\
define:
  use(card): card.effect()
  again_if(card): |
    coins += 1
    if coins < 5:
      use(card)
"""
    game = load(text(rows, "use(card)", more), engine)
    assert coins(game, "play spring") == coins(game, "play other") == 5


@pytest.mark.parametrize("engine", ENGINES)
def test_an_endless_effect_is_stopped_and_named(engine):
    game = load(text("echo: {text: Do this again., effect: this.effect()}\n"), engine)
    with pytest.raises(RulesetError) as raised:
        after(game, "play echo")
    assert [(d.code, d.rule) for d in raised.value.diagnostics] == [("limit-effects", "echo")]


@pytest.mark.parametrize("engine", ENGINES)
def test_inputs_defaults_and_none(engine):
    rows = """\
small:
  effect(amount, bonus=1): coins += amount + bonus
large:
  effect: [coins += amount, coins *= 10]
"""
    do = "card.effect(3)\nfirst(trash).effect(7)\nsmall.effect(0, bonus=100)"
    game = load(text(rows, do), engine)
    assert (coins(game, "play small"), coins(game, "play large")) == (104, 130)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_column_of_formulas(engine):
    rows = """\
hut: {points(extra): 3, copies: 2}
yard: {points: count(hand) * 10 + extra, ready: coins > 0}
copycat: {points: hut.points(0) + this.number, ready: true}
dirt:
"""
    game = load(text(rows, "coins += card.points(7) + 100 * card.ready()"), engine)
    assert [coins(game, f"play {c}") for c in ("hut", "yard", "copycat", "dirt")] == [3, 47, 107, 0]
    asking = text(rows, "coins += 1").replace("      do:", "      require: card.ready()\n      do:")
    assert list(map(str, load(asking, engine).start().moves())) == ["play copycat"]


def test_a_column_of_words_stays_words():
    cards = "cards: |\n  card | effect\n  imp | Burns (a little)\n  orc | coins += 1"
    source = text(cards=cards, do='say("{card.effect} See x.effect(y).")  # not card.effect()')
    game = load(source)
    assert not game.warnings and len(game.rules) == 2


def test_only_the_called_one_of_two_columns_is_code():
    more = "tables:\n  moods: |\n    mood | effect\n    calm | Nothing much.\n"
    assert coins(load(text(do="card.effect()\nsay(calm.effect)", more=more)), "play purse") == 2


def test_steps_that_nothing_calls_are_warned_of():
    (found,) = load(text(do="coins += 1")).warnings
    assert "card.effect()" in found.message and pointed(found) == "effect"


def test_a_fault_in_a_spreadsheet_has_its_line_and_column():
    sheet = SHEET.replace("coins += this.cost", 'say(""a"" if conis > 0 else ""b"")')
    (found,) = faults(FORMS["file"], cards_csv=sheet)
    assert (found.file, found.line, pointed(found), found.rule) == (
        "cards.csv",
        4,
        "conis",
        "flask",
    )


def test_a_cell_that_no_call_reaches_is_checked():
    rows = "a: {effect(n): coins += n}\nb: {effect: coins += hand}\n"
    assert [pointed(found) for found in faults(text(rows, "a.effect(1)"))] == ["hand"]


def test_a_card_with_no_copies_is_not_in_force():
    game = load(text(ROWS.replace("copies: 2", "copies: count(players) - 2")))
    assert "flask" not in [rule.name for rule in game.rules]


def test_a_fault_in_play_cites_the_card():
    game = load(text(ROWS.replace("coins += 2", "coins -= 2")))
    with pytest.raises(RulesetError) as raised:
        after(game, "play captain")
    assert raised.value.diagnostics[0].rule == "purse"


CARRYING = """\
Toll Gate:
  text: Gain a coin now, and ten whenever a card is played while this lies on the table.
  copies: 2
  effect: coins += 1
  while_in: table
  after: play
  when: card != this
  do: coins += 10
well:
  text: While this lies on the table, you may draw water.
  while_in: table
  move: draw_water
  do: coins += 3
  rules:
    drought:
      text: While the well is in the hand, the pebble cannot be played.
      while_in: hand
      restrict: play
      require: card != pebble
pebble:
"""


@pytest.mark.parametrize("engine", ENGINES)
def test_a_row_carries_its_rules(engine):
    game = load(text(CARRYING), engine)
    assert [rule.name for rule in game.rules][2:] == ["Toll Gate", "well", "drought"]
    assert coins(game, "play toll gate", "play well") == 11
    with pytest.raises(IllegalMove) as refused:
        after(game, "play pebble")
    assert refused.value.rule == "drought"
    assert list(map(str, game.start().moves())) == ["play Toll Gate", "play well"]
    state = after(game, "play well")
    (drawing,) = (str(move) for move in state.moves() if "water" in str(move))
    assert coins(game, "play well", drawing, "play pebble") == 3


def test_a_row_of_a_spreadsheet_carries_a_rule_too():
    sheet = "Name,Text,While In,After,Do\ngate,Gain ten.,table,play,coins += 10\npebble,-,,,\n"
    game = load(text(cards="cards: {file: cards.csv}", do="coins += 1"), cards_csv=sheet)
    assert (coins(game, "play pebble"), coins(game, "play gate", "play pebble")) == (1, 22)


def test_a_row_of_any_table_carries_a_rule():
    more = """\
tables:
  jobs:
    rows:
      cook: {text: Gain ten., while_in: held, after: play, do: coins += 10 * this.number}
      clerk: {text: Gain twenty., while_in: held, after: play, do: coins += 10 * this.number}
"""
    source = text("cook:\nb:\n", "coins += 1", more)
    source = source.replace("state:", "state:\n  held: {type: job, start: clerk}")
    assert coins(load(source), "play b") == 21


def test_a_lasting_rule_waits_to_be_enacted():
    rows = """\
charm:
  text: Until your next turn, each card that is played gives ten coins.
  effect: enact(charm)
  until: turn_start
  after: play
  do: coins += 10
pebble: {copies: 2}
"""
    game = load(text(rows))
    assert coins(game, "play pebble") == 0
    assert coins(game, "play charm") == 10


def test_columns_of_a_table_with_bars_are_never_clauses():
    cards = "cards: |\n  card | until | after | do\n  imp | 3 | 4 | 5"
    assert coins(load(text(cards=cards, do="coins = imp.until + imp.do")), "play imp") == 8


def test_a_variant_drops_a_rule_that_a_row_carries():
    game = load("format: 1\nextends: base\ndrop: [drought]", base_yaml=text(CARRYING))
    assert coins(game, "play pebble") == 0
