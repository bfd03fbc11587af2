"""Rules that are about one card, where cards have copies."""

import pytest

from language.rulesets import fault, load, refusal

HEAD = """
cards:
  rows:
    big_page: {base: 2, copies: 2PAGE}
    drummer: {base: 1, copies: 2DRUMMER}
    spell: {copies: 2}
piles:
  box: {}
  field: {per: player}
state:
  boost: {per: card}
define:
  power(card): card.base
  mine(card, player): card in field[player]
  total(player): sum(power(card) for card in field[player])
score: total(player)
"""
PLAY = """
play:
  move: play(card in box)
  do: ['put(card, field[mover])', 'boost[card] = 1']
"""
AURA = "aura:\n  carried_by: drummer\n  while_in: field\n  adjust: power\n  when: {}\n  to: {}"


def game(rule="", page="", drummer=""):
    return load(PLAY + rule, HEAD.replace("PAGE", page).replace("DRUMMER", drummer))


def warned(rule, **more):
    return [each.message for each in game(rule, **more).warnings if each.code == "copies"]


APART = ", separate: yes"


@pytest.mark.parametrize(
    "when",
    [
        "card != this",
        "card in field[controller]",
        "this not in field[mover]",
        "mine(card, controller)",
        "holder(card, field) == controller",
    ],
)
def test_a_test_that_takes_any_copy_is_warned_of(when):
    rule = AURA.format(when, "power + 1")
    (message,) = warned(rule)
    assert "`separate: true`" in message
    assert not warned(rule, page=APART, drummer=APART)


def test_it_is_not_enough_that_the_carrier_is_separate():
    (message,) = warned(AURA.format("card in field[controller]", "0"), drummer=APART)
    assert "another `big_page`" in message


@pytest.mark.parametrize(
    "rule",
    [
        "echo:\n  after: leaving box\n  when: card in field[a]\n  do: boost[card] = 2",
        "echo:\n  carried_by: drummer\n  after: leaving box\n  when: this in field[a]\n"
        "  do: boost[card] = 2",
        "echo:\n  carried_by: drummer\n  while_in: field\n  after: play\n  when: card != this\n"
        "  do: boost[card] = 2",
    ],
)
def test_so_is_one_in_a_trigger(rule):
    assert len(warned(rule)) == 1


def test_so_is_one_in_an_effect():
    effect = ", effect: 'put([c for c in field[mover] if c != this], box)'"
    rule = "use:\n  move: use(card in field[mover])\n  do: card.effect()"
    assert len(warned(rule, drummer=effect)) == 1


def test_any_copy_can_be_asked_for():
    when = "card in cards & this and any(field[controller] & card) and this == drummer"
    assert not warned(AURA.format(when, "power + 1"))


@pytest.mark.parametrize(
    ("when", "to", "words"),
    [
        ("power(card) > 1", "0", "takes no brackets"),
        ("true", "power(card) + 1", "takes no brackets"),
        ("true", "power(this)", "second definition"),
        ("true", "sum(power(card) for card in box)", "second definition"),
        ("total(controller) > 1", "0", "second definition"),
    ],
)
def test_the_bare_word_is_offered_only_for_the_thing_adjusted(when, to, words):
    found = fault(game, AURA.format(when, to))
    assert words in found.message
    assert bool(found.mended) == ("brackets" in words)


def test_the_value_so_far_for_each_of_a_loop_is_warned_of():
    (found,) = game(AURA.format("true", "sum(power for c in box)")).warnings
    assert "the same each time" in found.message


def test_the_panel_names_only_the_copies_that_have_a_value():
    state = game(drummer=APART).start().play("play drummer 2")
    assert state.scene("a").facts == (("boost drummer 2", "1"),)


def test_a_name_may_be_typed_as_the_log_writes_it():
    state = game().start().play("play big page").play("play Big Page")
    assert [str(move) for _, move in state.history] == ["play big_page"] * 2
    assert refusal(state, "play big page") == "play"


def test_so_may_the_picks_of_a_selection():
    rule = 'take:\n  move: take\n  do: put(choose(box, "Take", count=2), field[mover])'
    state = game(rule).start().play("take").play("big page, big page")
    assert [card.name for card in state.scene("a").piles[1].cards] == ["big_page"] * 2


def test_the_panel_leaves_to_separate_cards_what_they_show():
    head = (
        HEAD.replace("PAGE", "").replace("DRUMMER", "").replace("rows:", "separate: true\n  rows:")
    )
    scene = load(PLAY, head).start().play("play drummer 2").scene("a")
    (card,) = scene.piles[1].cards
    assert (scene.facts, card.state, card.copy) == ((), "boost 1", 2)
