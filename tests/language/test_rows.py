"""Tables written as rows, and the changes that variants and `--set` make to any table."""

import pickle

import pytest

import rulewright
from language.small_deck import FORMS, ROWS, SHEET, after, coins, faults, load, pointed, text
from rulewright import UsageError, rulebook
from rulewright.table import Table
from rulewright.validation import validate

BARS = """\
cards: |
  card    | text       | cost | copies | type   | effect
  purse   | Gain two.  | 1    |        | action | coins += 2
  flask   | Gain cost. | 5    | 2      | action, potion | coins += this.cost
  captain | Nothing.   |      |        | action |
  pebble  |            |      |        |        |"""
EVERY = FORMS | {"bars": text(cards=BARS)}


def variant(base, changes, **more):
    source = f"format: 1\nextends: base\n{changes}"
    return load(source, base_yaml=base, cards_csv=SHEET, **more)


def moves(game):
    return [str(move) for move in game.start().moves()]


def test_words_between_commas_are_a_set_and_a_missing_key_is_blank():
    do = "coins = 100 * count(cards & action) + 10 * count(cards & potion) + pebble.cost"
    game = load(text(do=f"card.effect()\n{do}"))
    assert coins(game, "play pebble") == 420


def test_any_table_may_be_rows():
    more = """\
tables:
  jobs:
    rows:
      Head Chef: {salary: 65,000, text: Cook: well., work: coins += this.salary // 1000}
      clerk: {salary: 3}
"""
    game = load(text("a:\n", "for job in jobs:\n  job.work()\ncoins += head_chef.number", more))
    assert coins(game, "play a") == 66
    assert game.rule("Head Chef").text == "Cook: well."


def test_a_near_miss_of_a_common_key_is_warned_of():
    rows = "a: {cost: 1, coins: 2}\nb: {cost: 2}\nc: {cots: 3}\nd: {cost: 1, costs: 2}\n"
    (found,) = load(text(rows, "coins += 1")).warnings
    assert pointed(found) == "cots" and "{cost: 3}" in found.mended


def test_a_cards_text_is_its_note_unless_it_has_one():
    game = load(text("a: {text: One.}\nb: {text: Two., note: Short}\n", "coins += 1"))
    assert [card.note for card in game.start().scene(None).piles[0].cards] == ["One.", "Short"]


@pytest.mark.parametrize(
    ("cards", "choices"),
    [
        ("cards: {rows: {a: {copies: 2, separate: yes}, b: {copies: 2}}}", 3),
        ("cards: {separate: true, rows: {a: {copies: 2}, b: {copies: 2}}}", 4),
        ("cards: {separate: true, rows: {a: {copies: 2}, b: {copies: 2, separate: no}}}", 3),
        ("cards: {separate: true, file: two.csv}", 4),
        ("cards: {separate: true, ranks: [a, b], copies: 2}", 4),
        ("cards: |\n  card | copies | separate\n  a | 2 | yes\n  b | 2 | yes", 2),
    ],
)
def test_separate_copies_are_separate_choices(cards, choices):
    game = load(text(cards=cards, do="coins += 1"), two_csv="Name,Copies\na,2\nb,2\n")
    assert len(set(moves(game))) == choices


def test_a_column_of_bundles():
    rows = "hut: {cost (bundle of good): 2 timber, 1 clay}\npit: {cost: clay}\n"
    game = load(text(rows, "coins += count(card.cost)", "tables:\n  goods: [timber, clay]\n"))
    assert (coins(game, "play hut"), coins(game, "play pit")) == (3, 1)


@pytest.mark.parametrize("form", EVERY)
def test_a_variant_changes_drops_and_adds_rows(form):
    changes = """\
replace:
  flask: {cost: 7}
  purse:
    text: Gain: three.
    effect:
      coins += 1
      coins += 2
drop: [captain]
cards:
  rows:
    crown: {text: Gain nine., effect: coins += 9}
"""
    game = variant(EVERY[form], changes)
    assert moves(game) == ["play purse", "play flask", "play pebble", "play crown"]
    assert [coins(game, move) for move in moves(game)] == [3, 7, 0, 9]
    assert game.rule("purse").text == "Gain: three."
    assert [rule.name for rule in game.rules][2:] == ["purse", "flask", "crown"]


def test_a_variant_of_a_variant_may_give_the_deck_anew():
    middle = "format: 1\nextends: first\ndrop: [pebble]\nreplace: {purse: {effect: coins += 8}}"
    game = variant(middle, "cards: {file: cards.csv}", first_yaml=text())
    assert coins(game, "play pebble", "play purse") == 2
    game = variant(middle, "replace: {flask: {cost: 1}}", first_yaml=text())
    assert coins(game, "play flask", "play purse") == 9


def test_a_rule_is_meant_before_a_row_of_its_name():
    base = text("ending:\nother:\n", "coins += 1")
    game = variant(base, "drop: [ending]")
    assert moves(game) == ["play ending", "play other"] and len(game.rules) == 1


@pytest.mark.parametrize(
    ("changes", "code", "advice"),
    [
        ("drop: [flsk]", "unknown-rule", "`flask`"),
        ("replace: {endng: {text: x, end: true}}", "unknown-rule", "`ending`"),
        ("replace: {flask: {cots: 3}}", "unknown-key", "`cost`"),
        ("replace: {flask: 3}", "wrong-shape", "`name: value`"),
        ("cards: {rows: {flask: {cost: 3}}}", "duplicate-name", "`replace:`"),
        ("drop: [calm]", "duplicate-name", "`moods.calm` or `seas.calm`"),
    ],
)
def test_faulty_changes(changes, code, advice):
    base = text(more="tables:\n  moods: [calm, wild]\n  seas: [calm, rough]\n")
    (found,) = faults(f"format: 1\nextends: base\n{changes}", base_yaml=base)
    assert (found.file, found.code) == ("game.yaml", code) and advice in found.message


def test_a_row_of_a_list_is_dropped_by_its_full_name():
    more = "tables:\n  moods: [calm, wild]\n  seas: [calm, rough]\n"
    base = text("a:\n", "coins = 10 * count(moods) + count(seas)", more)
    assert coins(variant(base, "drop: [seas.calm]"), "play a") == 21


@pytest.mark.parametrize("form", EVERY)
def test_a_cell_is_set_like_an_option(form):
    given = {"Flask.Cost": "8", "purse.effect": "coins += 30", "pebble.copies": 0}
    game = load(EVERY[form], options=given, cards_csv=SHEET)
    assert game.options == {"flask.cost": 8, "purse.effect": "coins += 30", "pebble.copies": 0}
    assert game != load(EVERY[form], cards_csv=SHEET)
    for each in (game, pickle.loads(pickle.dumps(game))):
        assert coins(each, "play flask", "play purse") == 38
        assert "play pebble" not in moves(each)


@pytest.mark.parametrize(
    ("name", "value", "code", "advice"),
    [
        ("flsk.cost", 3, "no-such-option", "`flask`"),
        ("flask.cots", 3, "no-such-option", "`cost`"),
        ("flask.cost", "much", "option-value", "whole number"),
        ("flask.copies", "much", "option-value", "whole number"),
        ("flask.type", "acton", "option-value", "`action`"),
        ("flask.effect", "cions += 1", "option-value", "`coins`"),
        ("flask.text", "a\nb", "option-value", "one line"),
    ],
)
def test_a_wrong_cell_is_the_callers_fault(name, value, code, advice):
    with pytest.raises(UsageError) as raised:
        load(text(), options={name: value})
    assert raised.value.diagnostics[0].code == code and advice in str(raised.value)


def test_a_set_cell_is_saved_and_validated(tmp_path):
    (path := tmp_path / "game.yaml").write_text(text(), "utf-8")
    game = rulewright.load(path, {"flask.cost": 8}, engine="reference")
    table = Table(game, seed=1)
    table.play("play flask", "ann")
    assert Table.from_text(table.text()).state == after(game, "play flask")
    report = validate(path, options={"flask.cost": 999})
    assert any("--set flask.cost=999" in found.message for found in report.diagnostics)


@pytest.mark.parametrize("write", [rulebook.text, rulebook.markdown, rulebook.html])
def test_the_rulebook_has_each_cards_text_and_none_of_its_code(write):
    hidden = text(ROWS).replace("hand: {}", "hand: {seen_by: nobody}")
    page = " ".join(write(load(hidden)).split())
    assert page.count("Trash this, and gain its cost. (cost: 5; type: action, potion;") == 1
    assert page.count("Trash this") == 1 and "put(" not in page and "+=" not in page


def test_each_card_writes_facts_on_the_cards_and_a_flow_has_its_own_sentence():
    text = """
format: 1
players: [ann]
cards: {rows: {axe: {cost: 3, copies: 2}, cap: {cost: 0}}}
piles: {shop: {}}
state: {sale: number}
display:
  each_card: {cost: card.cost - sale if card.cost > 0 else none}
flow:
  text: First: a sale. Then the end.
  do: sale = choose(1..2, "How much off?")
rules:
  constitutive:
    ending: {text: End., end: flow_ended}
"""
    game = rulewright.load("g.yaml", sources={"g.yaml": text})
    (shop,) = game.start().play("2").scene("ann").piles
    assert [dict(card.numbers)["cost"] for card in shop.cards] == ["1", "1", ""]
    assert game.rule("flow").text == "First: a sale. Then the end."
