"""A game in which cards are played for coins, with its deck written in several ways."""

from textwrap import indent

import pytest

import rulewright
from rulewright import RulesetError

GAME = """\
format: 1
players: [ann, bo]
{cards}
piles:
  hand: {{}}
  table: {{}}
  trash: {{}}
state:
  coins: 0..999
rules:
  constitutive:
    playing:
      text: Play a card.
      move: play(card in hand)
      do: |
        put(card, table)
{do}
    ending:
      text: The game ends when the hand is empty.
      end: not any(hand)
{more}"""
ROWS = """\
purse:
  text: Note: gain 2 coins, as rule #1 says.
  cost: 1
  type: action
  effect: coins += 2
flask:
  text: Trash this, and gain its cost.
  cost: 5
  copies: 2
  type: action, potion
  effect: |
    put(this, trash)
    coins += this.cost
captain:
  text: Play the first card of the hand twice.
  type: [action, crew]
  effect:
    let card = first(hand)
    if card == none:
      return
    put(card, table)
    card.effect()
    card.effect()
pebble:
"""
SHEET = """\
Name,Text,Cost,Copies,Type,Effect
purse,"Note: gain 2 coins, as rule #1 says.",1,,action,coins += 2
flask,"Trash this, and gain its cost.",5,2,"action, potion","put(this, trash)
coins += this.cost"
captain,Play the first card of the hand twice.,,,"action, crew","let card = first(hand)
if card == none:
  return
put(card, table)
card.effect()
card.effect()"
pebble,-,,,,
"""


def text(rows=ROWS, do="card.effect()", more="", cards=None):
    cards = cards or "cards:\n  rows:\n" + indent(rows, "    ")
    return GAME.format(cards=cards, do=indent(do, " " * 8), more=more)


def load(source, engine="reference", options=None, **files):
    sources = {"game.yaml": source} | {k.replace("_", "."): v for k, v in files.items()}
    return rulewright.load("game.yaml", options, engine=engine, sources=sources)


def after(game, *moves):
    state = game.start()
    for move in moves:
        state = state.play(move)
    return state


def coins(game, *moves):
    return int(dict(after(game, *moves).scene(None).facts)["coins"])


def faults(source, **files):
    with pytest.raises(RulesetError) as raised:
        load(source, **files)
    return raised.value.diagnostics


def pointed(found):
    return found.source[found.column - 1 :][: found.length]


FORMS = {
    "rows": text(),
    "file": text(cards="cards: {file: cards.csv}"),
    "pasted": text(cards="cards: |\n" + indent(SHEET, "  ")),
}
