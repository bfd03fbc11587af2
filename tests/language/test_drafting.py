"""Numbered piles of like tiles, and a board for each player."""

from functools import cache

import pytest

import rulewright
from language import rulesets
from loading import legal, played
from pauses.tiny import load, told
from rulewright.scene.colour import distance
from rulewright.table import Table
from rulewright.validation import validate
from rulewright_cli.terminal.drafts import draft_for

GAME = """\
format: 1
players: [ann, bo]
tiles: {rows: {poppy: {copies: 6, colour: red}, fern: {copies: 6, colour: green}}}
board: {grid: 2x1, per: player}
tables:
  beds: |
    cell | depth
    b1   | 4
piles:
  bag: {}
  tray: {per: 1..3}
  bench: {per: [player, 1..2]}
state:
  score: {per: player, start: 3}
display:
  tints: {red: cells}
rules:
  constitutive:
    filling:
      text: Fill the trays.
      setup: |
        put(2 poppy + 1 fern, tray[1], from=bag)
        put(2 poppy + 1 fern, tray[2], from=bag)
    taking:
      text: Take all of a kind, for a bench or with 9 for the bag.
      move: take(n in 1..3, flower in tray[n], line in [1..2, 9])
      require: line == 9 or bench[mover][line] in flower
      do: |
        if line == 9:
          put(tray[n] & flower, bag)
          score[mover] -= 1
        else:
          put(tray[n] & flower, bench[mover][line])
    holding:
      text: It holds.
      invariant: true
"""


@cache
def start():
    return load(GAME).start()


def test_a_list_of_numbers_may_hold_a_range():
    assert [move[-1] for move in legal(start()) if "1 fern" in move] == ["1", "2", "9"]


def test_a_card_is_marked_in_the_pile_that_an_earlier_input_names():
    table = Table.at(start())
    piles, sources = table.scene("ann").piles, table.sources("ann")
    assert [piles[sources[f"take {n} fern 1"][0]].name for n in (1, 2)] == ["tray 1", "tray 2"]


def test_copies_that_go_with_a_named_card_are_told_and_so_is_a_loss_of_points():
    assert "2 poppies go to Ann's bench 1" in told(start().play("take 1 poppy 1"), None)
    assert told(start().play("take 1 fern 9"), None) == "Ann takes 1 fern 9: loses 1 point."


def test_a_wrong_last_input_is_refused_as_part_of_the_whole_move():
    table = Table.at(played(start(), "take 1 poppy 2, take 1 fern 1"))
    assert not draft_for(table, "ann").take("take 2 fern 2")
    assert draft_for(table, "ann").take("take 2 fern")
    with pytest.raises(rulewright.IllegalMove, match=r"^`take 2 fern 77` is not a move"):
        table.play_record("take 2 fern 77")


def test_a_tinted_space_does_not_look_like_a_tile():
    scene = start().scene(None)
    assert distance(scene.board.sites[0].colour, scene.piles[0].cards[0].colour) > 80


def test_a_broken_invariant_gives_its_values_and_a_row_of_cells_covers_every_board():
    text = GAME.replace("invariant: true", "invariant: sum(cell.depth for cell in cells) < 8")
    with pytest.raises(rulewright.RulesetError, match=r"Here `sum\(.*\)` is 8\."):
        load(text).start()


def test_a_move_that_seems_to_choose_a_pile_is_warned():
    text = GAME.replace("flower in tray[n]", "pile in [bag, tray[n]], flower in pile")
    assert [each.code for each in load(text).warnings] == ["arguments"]
    assert not start().game.warnings


def test_a_pile_is_in_a_card_if_it_holds_only_copies_of_it():
    state = played(start(), "take 1 poppy 2, take 1 fern 1")
    assert "take 2 poppy 2" in legal(state) and "take 2 fern 2" not in legal(state)


def test_any_of_an_empty_variable_is_false_whatever_its_keys():
    text = GAME.replace("state:", "  row: {per: player, ordered: true}\nstate:\n  z: {per: 1..2}")
    asked = "[any(bench), any(row), any(z), any(row[p] for p in players)]"
    text = text.replace("invariant: true", f"invariant: count({asked}) == 4 * times(take)")
    steps = "do: |\n        z[2] = -1\n        put(fern, row[bo], from=bag)\n"
    assert load(text.replace("do: |\n", steps)).start().play("take 1 fern 1").ply == 1


def test_counting_piles_or_adding_names_is_warned():
    text = GAME.replace("2 poppy + 1 fern, tray[2]", "poppy + fern, tray[2]")
    text = text.replace("invariant: true", "invariant: count(tray) <= count(cards & tray)")
    added, counted = load(text).warnings
    assert "put(1 poppy + 1 fern, tray[2]" in added.mended
    assert counted.code == "counted-keys" and "`count(cards & tray)`" in counted.message


RELEASED = """
cards: {ranks: [poppy, fern], copies: 3}
board: {grid: 2x1}
piles: {bag: {}, hand: {per: player}}
state: {n: number, seen: region, kept: card, flags: {per: [player, 1..2], type: flag}}
define:
  spots: {poppy: a1, fern: b1}
  held(kind): count(hand[mover] & kind)
"""


def going(do, newer=False):
    return "going:\n  move: go\n" + "  told: Gone.\n" * newer + f"  do: |\n    {do}"


@pytest.mark.parametrize(
    ("do", "released", "newer"),
    [
        ("for card in cards: n += 10 * (held(card) == 3)", 1, 1),
        ("n = sum(card.rank.number for card in cards if card in hand[mover])", 1, 1),
        ("n = count(spots[card] in seen for card in cards)", 0, 1),
        ("n = count(spots[card] in seen for card in one_of_each(cards))", 0, 0),
        ("n = sum(held(card) for card in hand[mover])", 0, 0),
        ("n = count(card for card in cards if card.rank.number < n)", 0, 0),
        ("n = max(held(card) for card in cards)", 0, 0),
        ("for card in cards: if card in hand[mover]: seen |= spots[card]", 0, 0),
        ("for card in cards:\n      n += held(card)\n      kept = card", 0, 0),
        ("n = count(hand)", 0, 1),
        ("n = count(flags[mover])", 0, 0),
        ("put(poppy + fern, bag)", 0, 1),
    ],
)
def test_copies_that_may_be_taken_for_kinds_are_warned(do, released, newer):
    do = do.replace(": if", ":\n      if")
    games = (rulesets.load(going(do, new), RELEASED) for new in (False, True))
    found = [game.warnings for game in games]
    assert list(map(len, found)) == [released, newer]
    assert all("in one_of_each(cards)" in x.mended for x in found[1] if x.code == "copies")


@pytest.mark.parametrize(
    "formula", ["count(flags)", "any(flags[p] for p in players)", "bag in first(cards)"]
)
def test_a_save_says_that_it_was_played_with_a_correction(formula):
    assert "reading: corrected" in Table(rulesets.load(going(f"n = {formula}"), RELEASED)).text()


def test_a_tile_that_the_legend_names_stands_for_its_cells():
    head = """
        tiles: {rows: {poppy: {copies: 2}, fern: {copies: 2}, weed: {}}}
        board: {map: PF.P, legend: {P: poppy, F: fern}}
        piles: {bag: {}}
        """
    setup = "let tile = last(bag & poppy)\nlay(tile, first(spaces & tile))"
    facts = "a1.tile == a1.legend and spaces & poppy == d1 and c1.legend == none and fern in bag"
    assert rulesets.shown(f"{facts} and not any(cells & weed)", head, setup) == "yes"
    bonus = "if count(cells & t in tiled for t in tiles) > 1: lay(fern, b1)"
    (warning,) = rulesets.load(going(bonus), head).warnings
    assert "for t in one_of_each(tiles)" in warning.mended


def test_numbers_and_a_name_as_one_input_need_a_table():
    with pytest.raises(rulewright.RulesetError, match=r"are numbers, but .* under `tables`"):
        load(GAME.replace("[1..2, 9]", "[1..2, bag]"))
    (warning,) = load(GAME.replace("tables:", "tables:\n  lines: [1..3, floor]")).warnings
    assert "lines: [1, 2, 3, floor]" in warning.mended


def test_told_speaks_for_every_copy_and_a_flag_is_told_in_words():
    text = GAME.replace("bag: {}", "bag: {seen_by: nobody}")
    text = text.replace("state:", "state:\n  can_taken: flag")
    text = text.replace("      require:", "      told: Taken.\n      require:")
    text += "    noting: {text: Note it., after: take, do: can_taken = line == 1}\n"
    state = load(text).start().play("take 1 poppy 2")
    assert told(state, None) == "Taken."
    assert "“can taken” is now true" in told(state.play("take 2 poppy 1"), None)


def test_validate_shows_a_first_position_that_is_faulty_and_says_if_it_compared_none_for_leaks():
    def validated(text):
        return validate("g.yaml", sources={"g.yaml": text}, effort=0.02, engine="plain")

    broken = GAME.replace("invariant: true", "invariant: not any(tray[1])")
    (finding,) = (x for x in validated(broken).findings if x.diagnostic.severity == "error")
    assert [len(pile.cards) for pile in finding.scene.piles if pile.name == "tray 1"] == [3]
    example = GAME.replace("invariant: true", "invariant: not any(tray[3])")
    example += "examples:\n  early: {set: 'put(fern, tray[3])', expect: true}\n"
    assert all(x.scene for x in validated(example).findings if "`early`" in x.diagnostic.message)
    secret = GAME.replace("bag: {}", "bag: {seen_by: nobody}")
    secret += "    over: {text: Over., end: times(take) > 0}\n"
    assert any("compared none for leaks" in line for line in validated(secret).checked)
