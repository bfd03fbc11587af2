"""Leaks planted in games. That the bundled games have none is in test_bundled_games."""

import re

import pytest

from loading import game
from rulewright import validation
from validation.planted import Mistake, planted
from validation.small import validated

LEAKS = [
    Mistake("no bet against a king", "kuhn-poker",
            "      move: bet\n", "      move: bet\n      require: K not in hand[opponent]\n",
            "leak", "betting"),
    Mistake("only a false bid can be called", "liars-dice",
            "when: bid_count > 0\n",
            "when: bid_count > 0\n"
            "      require: showing(bid_face) < bid_count or bid_count == 2 * dice\n",
            "leak", "calling"),
    Mistake("no raise while a king is in the deck", "leduc-poker",
            "  implicit:\n",
            "    caution:\n      text: A rule.\n      restrict: raise\n"
            "      require: K in deck\n  implicit:\n",
            "leak", "caution"),
    Mistake("no shot at the carrier's bow", "battleship",
            "require: cell not in hit | miss",
            "require: cell not in hit | miss"
            " and (cell != first(berth[opponent][carrier]) or count(miss & side[opponent]) < 9"
            " or count(miss & side[opponent]) > 10)",
            "leak", "fresh-target"),
]  # fmt: skip


@pytest.mark.parametrize(
    "leak",
    [
        pytest.param(m, id=m.name, marks=pytest.mark.slow if m.game == "battleship" else [])
        for m in LEAKS
    ],
)
@pytest.mark.slow
def test_a_planted_leak_is_caught(leak):
    report = validation.validate("planted.yaml", sources=planted(leak))
    (found,) = report.diagnostics
    assert (found.severity, found.code, found.rule) == ("warning", "leak", leak.rule)
    assert found.moves and re.search(r"leaks in [1-9][\d,]* pairs", " ".join(report.checked))


@pytest.mark.parametrize(
    "name", ["kuhn-poker", "leduc-poker", "liars-dice", "crazy-eights", "hearts"]
)
@pytest.mark.slow
def test_a_deal_that_has_lost_its_seen_by_is_caught(name):
    text = game(name).sources[game(name).file].partition("\nexamples:")[0]
    text = re.sub(r"(chance: .*\n) +seen_by: mover\n", r"\1", text)
    [found] = (
        each for each in validated(text, engine="reference").diagnostics if each.code == "leak"
    )
    assert found.rule in ("dealing", "throwing") and f"`{found.moves[-1]}`" in found.message


DEALING = """\
format: 1
players: [ann, bob, cy]
board: {{grid: 3x3}}
pieces:
  mine_field: {{look: M, seen_by: nobody}}
  spy: {{ann: A, bob: B, cy: C, seen_by: owner, others_see: owner}}
  guard: {{ann: D, bob: E, cy: F, seen_by: owner, others_see: owner}}
cards:
  ranks: [J, Q, K]
  suits: [hearts, spades]
piles:
  deck: {{seen_by: {deck}}}
  hand: {{per: player, seen_by: owner}}
  table: {{}}
  stack: {{ordered: true, seen_by: nobody, others_see: top}}
  kitty: {{ordered: true, seen_by: nobody}}
state:
  cup: {{type: 1..6, list: 6, per: player, seen_by: owner}}
  code: {{type: number, seen_by: nobody}}
  cash: {{per: player, seen_by: owner}}
  goods: {{per: [player, suit], seen_by: owner}}
  bag: {{per: suit, start: 9, seen_by: nobody}}
  lair: {{type: cell, seen_by: nobody}}
  traitor: {{type: flag, per: player, seen_by: owner}}
  drawn: {{type: card, lasts: move}}
  die: 0..6
rules:
  constitutive:
    dealing:
      text: {text}
      chance: {chance}
      when: times(deal) < 2
      do: "{do}"
      {more}
    waiting: {{text: Wait., move: wait}}
    ending: {{text: Two waits end it., end: times(wait) == 2}}
"""
CARD, FACE, TAKEN = "deal(card in deck)", "deal(face in 1..6)", "put(card, hand[mover])"


def dealing(chance, do, text="Deal.", deck="nobody", more=""):
    report = validated(DEALING.format(**locals()), engine="reference", effort=0.01)
    assert report.ok, report.diagnostics
    return [each for each in report.diagnostics if each.code == "leak"]


@pytest.mark.parametrize(
    ("place", "given"),
    [
        ("`hand`", (CARD, TAKEN)),
        ("`hand`", (CARD, TAKEN, "Deal.", "players")),
        ("`hand`", (CARD, TAKEN, "Deal a card, and do not reveal it.")),
        ("`hand`", (CARD, "drawn = card\\nput(drawn, hand[mover])")),
        ("`hand`", (CARD, f"{TAKEN}\\nsay('A card is dealt.')")),
        ("`hand`", (CARD, f"if any(table):\\n  {TAKEN}\\nelse:\\n  put(card, table)")),
        ("`hand`", ("deal(up in deck, card in deck - up)", f"put(up, table)\\n{TAKEN}")),
        ("`kitty`", (CARD, "put(card, kitty)")),
        ("`cup`", (FACE, "push(face, cup[mover])")),
        ("`code`", (FACE, "code = 10 * face")),
        ("`goods`", ("deal(suit in [hearts, spades])", "goods[mover][suit] += 1")),
        ("`lair`", ("deal(cell in cells)", "lair = cell")),
        ("`traitor`", ("deal(player in players)", "traitor[player] = true")),
        ("a piece", ("deal(cell in empty)", "put(mine_field, cell)")),
        ("a piece", ("deal(face in 1..2)", "put(mover.spy if face == 1 else mover.guard, a1)")),
    ],
)
def test_a_secret_filled_in_the_open_is_a_leak(place, given):
    [found] = dealing(*given)
    assert (found.severity, found.rule) == ("warning", "dealing")
    assert f"into {place}" in found.message


@pytest.mark.parametrize(
    "given",
    [
        (CARD, TAKEN, "Deal.", "nobody", "seen_by: mover"),
        (CARD, TAKEN, "Deal.", "nobody", "seen_by: players"),
        (CARD, TAKEN, "A card is dealt face up, and then joins the hidden hand."),
        (CARD, f"{TAKEN}\\nsay('{{mover}} takes {{card}}.')"),
        (CARD, "put(card, table)"),
        (CARD, "put(card, stack)"),
        (FACE, "cash[mover] += face"),
        (FACE, "die = face\\ncode = face"),
        (FACE, "goods[mover][hearts if face > 3 else spades] += 1"),
        ("deal(suit in [hearts, spades])", "bag[suit] -= 1"),
        ("deal(cell in empty)", "put(mover.spy, cell)"),
    ],
)
def test_what_is_meant_to_be_seen_is_not(given):
    assert dealing(*given) == []
