"""Copies of a card that are told apart."""

import pytest

from language.rulesets import shown, start

HEAD = """
cards:
  rows:
    wolf: {copies: 3, separate: yes, becomes: wolf}
    coin: {copies: 2, separate: no, becomes: wolf}
piles: {deck: {}, field: {}}
state:
  damage: {per: card, type: 0..9}
  target: card
  queue: {list: 3, type: card}
define:
  same(one, other): one == other
"""
SETUP = """\
put("wolf 2", field)
put(last(deck & coin), field)
target = first(field)
damage[target] = 4"""


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("field", "wolf 2, coin"),
        ("deck", "wolf 1, wolf 3, coin"),
        ("target", "wolf 2"),
        ("wolf", "wolf"),
        ("target.becomes", "wolf"),
        ("target if any(field) else wolf", "wolf 2"),
        ("coin.becomes if any(field) else target", "wolf"),
        ("damage['wolf 2'] * 10 + damage['wolf 1']", "40"),
        ("count(card == target for card in cards)", "1"),
        ("count(card == wolf for card in cards)", "3"),
        ("count(same(wolf, card) for card in cards)", "3"),
        ("count(card == coin.becomes for card in cards)", "3"),
        ("count(card == last(field) for card in cards)", "2"),
        ("count(card in field for card in cards)", "3"),
        ("target == 'wolf 2' and 'wolf 2' == target and target != 'wolf 1'", "yes"),
        ("target != none and target not in deck and wolf in field", "yes"),
        ("coin.becomes in field and [wolf, 'wolf 1'] in deck", "yes"),
        ("[target, wolf] in field", "no"),
        ("deck & target", "none"),
        ("deck & wolf", "wolf 1, wolf 3"),
        ("deck[wolf] * 10 + deck[target]", "20"),
        ("'wolf 3'.becomes", "wolf"),
    ],
)
def test_a_copy_is_itself_and_a_name_is_any(formula, value):
    assert shown(formula, HEAD, SETUP) == value


@pytest.mark.parametrize(("gone", "left"), [("wolf", "wolf 2"), ("target", "wolf 3")])
def test_withdrawing_from_a_list(gone, left):
    steps = f"{SETUP}\nqueue = ['wolf 3', target]\nwithdraw({gone}, queue)"
    assert shown("first(queue)", HEAD, steps) == left


@pytest.mark.parametrize("engine", ["plain", "reference", "native"])
def test_they_are_separate_choices(engine):
    rules = """
    hitting:
      move: hit(card in deck)
      do: |
        damage[card] += 1
        if damage[card] == 2: put(card, field)
    """
    state = start(rules, HEAD, engine=engine)
    assert list(map(str, state.moves())) == ["hit wolf 1", "hit wolf 2", "hit wolf 3", "hit coin"]
    state = state.play("hit wolf 2").play("hit wolf 3").play("hit wolf 2")
    assert list(map(str, state.moves())) == ["hit wolf 1", "hit wolf 3", "hit coin"]
