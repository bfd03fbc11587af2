"""Cards that lie in several piles, and the names and columns of the tables that list them."""

import pytest

from loading import played
from pauses.tiny import load, offered, on_each_engine, text_of
from rulewright import RulesetError

PILES = """
piles:
  deck: {}
  reserved: {per: player, seen_by: owner}
  market: {}
  tray: {per: 1..2}
  works: {}
define:
  stalls(player): market | reserved[player]
  own(player): reserved[player]
score: 10 * count(market) + count(reserved[player])
"""
ROWS = "cards: {rows: {vat: {copies: 3, tier: 1}, loft: {copies: 2, tier: 2}, well: {tier: 2}}}"
BOTH = "market | reserved[mover]"


def market(offer, do="put(card, works)", first=("reserved[ann]", "market"), cards=ROWS, **more):
    """An offer that begins with `choose` is asked for under `do`."""
    move = f"buy(card in {offer})"
    if offer.startswith("choose"):
        move, do = "buy", f"let card = {offer}\n    {do}"
    setup = "".join(f"\n    put(first(deck & vat), {pile})" for pile in first)
    rules = f"laying:\n  text: Lay out.\n  setup: |{setup}\n"
    rules += f"buying:\n  text: Buy.\n  move: {move}\n  do: |\n    {do}"
    return load(text_of(head=cards + PILES, rules=rules), **more)


def warned(game):
    return [found.code for found in game.warnings if found.code != "unused-name"]


@on_each_engine
@pytest.mark.parametrize("first", [("reserved[ann]", "market"), ("market", "reserved[ann]")])
@pytest.mark.parametrize(
    ("offer", "moves", "left"),
    [
        (BOTH, "buy vat", 1),
        ("reserved[mover] | market", "buy vat", 10),
        ('choose(stalls(mover), "Buy")', "buy, vat", 1),
    ],
)
def test_a_copy_comes_from_the_pile_that_is_named_first(engine, first, offer, moves, left):
    assert played(market(offer, first=first, engine=engine).start(), moves).scores["ann"] == left


def test_a_ruleset_of_the_first_release_takes_the_first_copy_and_is_not_warned():
    game = market(BOTH, cards="cards: {ranks: [vat], copies: 2}")
    assert (played(game.start(), "buy vat").scores["ann"], warned(game)) == (10, [])


@pytest.mark.parametrize(
    ("several", "one"),
    [
        (BOTH, f"({BOTH}) & market"),
        (f"({BOTH}) - well", f"({BOTH}) & well"),
        ("(market & vat) | works", "(market & vat) | (works & loft)"),
        ("stalls(mover)", "own(mover) | reserved[mover]"),
        ("own(mover) | own(opponent)", "market if mover == ann else works"),
        ("tray", "tray[1]"),
        ("[c for p in others for c in reserved[p]]", "[c for c in own(mover) if c.tier == 1]"),
        (f'choose({BOTH}, "Buy", count=2)', 'choose(market, "Buy", count=2)'),
    ],
)
def test_a_pick_from_several_piles_is_warned_of(several, one):
    assert (warned(market(several)), warned(market(one))) == (["copies"], [])


def test_there_is_no_warning_where_the_copy_cannot_matter():
    assert not warned(market(BOTH, 'say("Tier {card.tier}.")'))
    assert not warned(market(f'choose({BOTH}, "Name one")', 'say("Tier {card.tier}.")'))
    assert not warned(market("tray", "put(card, works)\n    put(deck & vat, tray[card.tier])"))
    separate = market(BOTH, cards=ROWS[:-1] + ", separate: true}")
    assert (warned(separate), offered(separate.start())) == ([], ["buy vat 1", "buy vat 2"])


def scored(formula, head):
    text = text_of(head=f"{head}\nscore: |\n  {formula}", rules="going: {text: Go., move: go}")
    return load(text).start().scores["ann"]


def fault(formula, head):
    with pytest.raises(RulesetError) as raised:
        scored(formula, head)
    return raised.value.diagnostics[0]


NAMES = """
cards: |
  card        | points | copies
  Spring Tide | 1      | 2
  Jetty       | 2      | 1
  Others      | 3      | 1
piles: {deck: {}}
define:
  value(ticket): ticket.points
  twice(ticket): 2 * value(ticket)
"""


def test_a_card_in_a_table_with_bars_has_a_plain_name_unless_that_is_taken():
    assert scored("10 * count(deck & spring_tide) + jetty.points", NAMES) == 22
    assert "`others` is a set of players" in fault("count(deck & others)", NAMES).message


def test_text_names_a_row_for_a_definition_that_reads_a_column():
    assert scored('value("Spring Tide") + twice("Jetty")', NAMES) == 5
    assert fault('value("Sprung Tide")', NAMES).mended.strip() == 'value("Spring Tide")'


CARGO = """
cards: |
  card | colour{}
  red  | red
  blue | blue
piles: {{deck: {{}}}}
tables:
  {}
  lanes: |
    lane | colour
    high | red
    low  | grey
"""


@pytest.mark.parametrize("stated", ["", " (colour)"])
def test_columns_that_are_read_apart_say_how_to_join_them(stated):
    formula = "count(card for card in deck if card.colour == high.colour)"
    remedy = fault(formula, CARGO.format(stated, "")).message.split("`")[-2]
    assert scored(formula, CARGO.format(stated, remedy)) == 1


RELICS = """
tables: {relics: [bell, crown]}
cards: |
  card   | relic | shows
  chapel | bell  |
  barrow | crown |
  clue   |       | bell
piles: {deck: {}}
"""


@pytest.mark.parametrize(
    ("formula", "count"), [("deck & bell", 1), ("bell & deck", 1), ("deck - relics", 2)]
)
def test_a_word_that_two_columns_hold_says_how_to_pick_one(formula, count):
    message = fault(f"count({formula})", RELICS).message
    assert "`relic` and `shows`" in message
    assert scored(f"count({message.split('`')[-2]})", RELICS) == count


@pytest.mark.parametrize(("move", "order"), [("give(card", "a card"), ("give(tile", "a tile")])
def test_among_cards_and_tiles_the_prompt_says_which(move, order):
    head = "board: {grid: 2x2}\ntiles: |\n  tile | cost\n  mill | 1\n"
    head += "cards: |\n  card | cost\n  clue | 2\npiles: {deck: {}}"
    rules = f"giving: {{text: Give., move: {move} in deck)}}\nresting: {{text: Rest., move: rest}}"
    game = load(text_of(head=head, rules=rules))
    assert order in game.start().prompt("ann")
