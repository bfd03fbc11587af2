"""What a newcomer writes is read as it was meant, or else is questioned."""

import pytest

from language.rulesets import fault, load, shown
from loading import played
from pauses import tiny
from rulewright import rulebook
from rulewright.game.internal import compiled
from rulewright.scene.text import diagram
from rulewright.table import Table

ROWS = "cards: {rows: {sun: {cost: 1}, rain: {cost: 2}, storm: {cost: 3, copies: %d}}}\n"
RANKS = "cards: {ranks: [sun, rain, storm]}\n"
PILES = "piles: {box: {}, row: {ordered: true}}\n"
WAIT = "waiting:\n  move: wait\n"


def warned(rules, head="", **more):
    return [found.code for found in load(WAIT + rules, head, **more).warnings]


def sheet(*lines):
    return "cards: |\n" + "".join(f"  {line}\n" for line in lines) + PILES


@pytest.mark.parametrize("copies", [1, 2])
def test_a_list_goes_on_an_ordered_pile_in_its_own_order(copies):
    assert shown("last(row)", ROWS % copies + PILES, "put([rain, sun], row)") == "sun"


def test_where_the_release_took_that_list_for_a_set_it_still_is_one_with_a_warning():
    assert shown("last(row)", RANKS + PILES, "put([rain, sun], row)") == "rain"
    assert warned("  do: put([rain, sun], row)", RANKS + PILES) == ["no-order"]
    assert not warned("  do: put([sun, rain], row)", RANKS + PILES)


@pytest.mark.parametrize(
    ("cards", "count", "codes"),
    [("storm", "1", ["copies"]), ("1 storm", "1", []), ("cards & storm", "3", [])],
)
def test_a_name_that_sets_out_one_of_several_copies_is_questioned(cards, count, codes):
    started = ROWS % 3 + f"piles: {{box: {{start: cards}}, row: {{start: {cards}}}}}"
    assert shown("count(row)", started) == count
    assert shown("count(row)", ROWS % 3 + PILES, f"put({cards}, row)") == count
    assert warned("", started) == warned(f"  setup: put({cards}, row)", ROWS % 3 + PILES) == codes


@pytest.mark.parametrize(
    ("first", "then", "codes"),
    [
        ("clock: {per_move: 60s}", "clock: {per_move: 5s}", ["duplicate-key"]),
        ("undo: false", "undo: true", ["duplicate-key"]),
        ("clock: {per_move: 60s}", "clock: {per_move: 1m}", []),
        ("clock: {per_move: 60s}", "clock: {per_move: 5s}\n  with: blitz", []),
    ],
)
def test_a_second_clock_is_questioned_unless_it_is_an_exception(first, then, codes):
    head = "options: {blitz: {text: Fast., default: true}}"
    assert warned(f"one:\n  {first}\ntwo:\n  {then}", head) == codes


@pytest.mark.parametrize("bar", [",", " | "])
def test_a_heading_that_repeats_itself_in_brackets_makes_a_kind(bar):
    lines = "card,auction (auction)", "jar,Once round", "cup,Fixed price"
    head = sheet(*(line.replace(",", bar) for line in lines))
    assert shown("cup.auction == fixed_price and count(auctions) == 2", head) == "yes"


def test_a_misspelt_type_is_questioned_and_a_remark_is_not():
    assert warned("", sheet("Name,Code (txet)", "jar,1", "cup,2")) == ["table"]
    assert not warned("", sheet("Name,Cost (timber),Draw (cards)", "jar,1,2", "cup,2,1"))


def test_a_phrase_in_a_list_or_a_table_needs_no_quotes():
    head = "tables:\n  sales: [Open, Once round]\n  jobs: |\n    job | pay\n    Head Chef | 3\n"
    assert shown('once_round == "Once round" and head_chef.pay == 3', head) == "yes"


@pytest.mark.parametrize("engine", ["plain", "reference"])
def test_the_loop_that_never_ends_is_blamed_and_not_the_stage_that_it_repeats(engine):
    flow = "flow: |\n  for round in 1..2:\n    let _ = may('Go on?')\n"
    flow += "    while pot < 5:\n      counting\n"
    rules = "counting:\n  text: Count.\n  stage: counting\n  do: |\n    let n = 0\n"
    rules += "    while n < 30 + pot:\n      n += 1\n    pot = n - 30"
    game = tiny.load(tiny.text_of(head="state: {pot: number}\n" + flow, rules=rules), engine)
    compiled(game).engine.reference.fuel = 100_000
    found = fault(game.start().play, "yes")
    assert (found.code, found.source.strip()) == ("out-of-fuel", "while pot < 5:")
    assert found.rule == "flow"


@pytest.mark.slow
def test_a_loop_that_runs_dry_in_native_code_is_blamed_too():
    state = tiny.start("pot = 1\nwhile pot < 5:\n  pot = 3 - pot", "native")
    assert fault(state.play, "go").source.strip() == "while pot < 5:"


def test_a_number_that_overruns_its_ending_points_to_test_endings():
    rules = "going:\n  move: go\n  do: |\n    for _ in 1..3: leaks += 1\nlost:\n  end: leaks == 2"
    assert (
        "`test_endings()`" in fault(load(rules, "state: {leaks: 0..2}").start().play, "go").message
    )


def told(steps, moves, head, viewer="ann"):
    state = played(tiny.start(steps, head=head), ["go", *moves])
    return [line.text for line in Table.at(state).narration(viewer)][1:]


@pytest.mark.parametrize(
    ("pause", "answer", "line"),
    [
        ('choose(0..20, "Make a sealed bid")', "12", "Ann makes a sealed bid: 12."),
        ('choose(0..20, "How many?")', "12", "Ann chooses 12 for “How many?”"),
        ('choose(0..20, "Choose a number")', "12", "Ann chooses 12."),
        ("roll(gems)", "jet", "Luck picks a gem: jet."),
    ],
)
def test_the_log_says_what_an_answer_was_for(pause, answer, line):
    assert told(f"let _ = {pause}", [answer], tiny.GEMS) == [line]


def test_a_card_that_is_drawn_and_at_once_discarded_is_told_as_both():
    head = RANKS + "piles: {deck: {seen_by: nobody}, hand: {per: player}, discards: {}}"
    steps = "put(deal(1, from=deck, to=hand[mover]), discards)"
    assert told(steps, ["storm"], head) == ["Ann draws storm: storm goes on to the discards."]


def test_stacking_a_deck_is_one_line():
    head = "cards: {ranks: [sun], copies: 4}\npiles:\n"
    head += "".join(f"  {name}: {{seen_by: nobody}}\n" for name in ("box", "packet", "deck"))
    steps = "while any(box):\n  deal(2, from=box, to=packet)\n  put_on_top(packet, deck)"
    assert told(steps, ["sun"] * 4, head) == ["4 cards are dealt face down: they go to the deck."]


def test_money_that_is_the_score_shows_once():
    head = "state: {money: {per: player, start: 77}}\nscore: money[player]"
    scene = load(WAIT, head).start().scene("a")
    assert scene.seats[0].score == 77
    assert diagram(scene).count("77") == len(scene.seats)


def test_the_text_of_the_rules_lists_cards_that_have_no_sentence():
    assert "rain: (cost: 2)" in rulebook.text(load(WAIT, ROWS % 1 + PILES))


@pytest.mark.parametrize(("cell", "found"), [("a1", "no"), ("b2", "yes")])
def test_a_piece_is_where_it_stands_though_a_table_gives_its_owner_a_cell(cell, found):
    head = (
        "board: {grid: 2x2}\npieces: {pawn: {a: A, b: B}}\n"
        "tables:\n  seats: |\n    player | home\n    a | a1\n    b | b1\n"
    )
    assert shown(f'"yes" if a.pawn in {cell} | nowhere else "no"', head, "put(a.pawn, b2)") == found
