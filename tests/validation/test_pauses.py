"""What validation says of games whose steps pause."""

from textwrap import indent

import pytest

from validation import small
from validation.small import kinds, marked

CARDS = """\
cards: {ranks: [shield, sword], copies: 3}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
"""


def validated(text, **more):
    return small.validated(text, **{"engine": "reference"} | more)


def game(steps, top="", rules="", state=""):
    return f"""\
format: 1
players: [ann, bo]
{top}
state:
  turns: number
  score: {{per: player}}
  {state}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        turns += 1
{indent(steps, " " * 8)}
{indent(rules, " " * 4)}
    ending:
      text: After eight turns, the highest score wins.
      end: turns == 8
      winner: highest(score)
"""


def test_a_faulty_game_is_shrunk_through_its_answers():
    steps = 'if may("Risk it?"):\n  score[mover] += choose(1..3, "How much?") * roll(0..1)'
    rules = "modest:\n  text: Nobody scores 9.\n  invariant: score[ann] < 9"
    (found,) = validated(game(steps, rules=rules), engine="auto").diagnostics
    assert found.moves == [*["go", "yes", "3", "1", "go", "no"] * 2, "go", "yes", "3", "1"]


def test_a_card_that_never_takes_effect_is_named():
    cards = """\
cards:
  rows:
    purse: {text: Score 1., cost: 0, effect: "score[mover] += 1"}
    crown: {text: Score 9., cost: 99, effect: "score[mover] += 9"}
piles:
  market: {}"""
    steps = 'choose({card for card in market if card.cost <= score[mover]}, "Use").effect()'
    report = validated(game(steps, cards))
    assert kinds(report) == [("never-fired", "crown")]
    assert report.diagnostics[0].message.startswith("The card `crown` never took effect")
    assert "1 of 2 active cards came into play; not `crown`." in report.checked


@pytest.mark.slow
def test_steps_that_ask_for_ever_are_cited_at_their_pause():
    steps = 'if turns == 3:\n  while score[mover] >= 0:\n    score[mover] += choose(1..2, "More")'
    (found,) = validated("ply_limit: 400\n" + game(steps), engine="auto").diagnostics
    assert (found.code, found.severity, found.rule) == ("endless", "error", "going")
    assert "never seem to finish" in found.message and "choose" in marked(found)
    assert found.moves == ["go"] * 3


@pytest.mark.slow
def test_a_card_that_loops_without_asking_is_cited():
    cards = """\
cards:
  rows:
    wheel: {text: Spin., effect: "while turns > 0: score[mover] = 1 - score[mover]"}
piles:
  market: {}"""
    report = validated(game('choose(market, "Use").effect()', cards), engine="auto")
    assert kinds(report) == [("out-of-fuel", "wheel")]


def test_a_flow_that_runs_out_with_no_ending_says_so():
    text = """\
format: 1
players: [ann, bo]
state: {pot: number}
flow: pot += roll(1..2)
rules:
  constitutive:
    ending: {text: A large pot ends the game., end: pot > 2}
"""
    (found,) = validated(text).diagnostics
    assert found.code == "no-move" and "`end: flow_ended`" in found.message


DEALING = "dealing:\n  text: Each has a card.\n  setup: deal(1, from=deck, to=hand)"


def test_safe_deals_rolls_and_questions_are_no_leak():
    steps = """\
purse[mover] = roll(1..3, seen_by=mover)
score[mover] += roll(1..3)
if not may("Show a shield?", by=opponent, when=shield in hand[opponent]):
  score[mover] += 1"""
    report = validated(
        game(steps, CARDS, DEALING, "purse: {per: player, seen_by: owner}"), effort=0.1
    )
    assert kinds(report) == []


def test_a_question_that_is_put_only_for_a_secret_is_one_leak():
    steps = """\
if not (shield in hand[opponent] and may("Show a shield?", by=opponent)):
  score[mover] += 1"""
    assert kinds(validated(game(steps, CARDS, DEALING), effort=0.1)) == [("leak", None)]


@pytest.mark.slow
def test_play_finds_such_a_question_where_reading_cannot():
    steps = """\
wary = shield in hand[opponent]
let asks = wary
wary = false
if not (asks and may("Show a shield?", by=opponent)):
  score[mover] += 1"""
    text = game(steps, CARDS, DEALING, "wary: flag")
    assert kinds(validated(text, static=True)) == []
    (found,) = validated(text, effort=0.4).diagnostics
    assert found.message.startswith("Being asked gives away") and "may" in marked(found)


def test_an_open_roll_that_goes_into_a_secret_is_one_leak():
    state = "die: {per: player, seen_by: owner, type: 0..6}"
    rules = "hiding:\n  text: Hide it.\n  stage: hide(number)\n  do: die[mover] = number"
    for steps in "die[mover] = roll(1..6)\nhide(die[mover])", "hide(roll(1..6))":
        report = validated(game(f"{steps}\nscore[mover] += 1", "", rules, state), effort=0.1)
        assert [found.code for found in report.diagnostics] == ["leak"]
    hidden = game("hide(roll(1..6, seen_by=mover))\nscore[mover] += 1", "", rules, state)
    assert kinds(validated(hidden, effort=0.1)) == []
