"""What is read as release 1.0 read it, what is corrected, and what draws no false warning."""

import re

import pytest

from language.rulesets import fault, load, shown
from loading import legal, played
from rulewright.game.internal import compiled

BOARD = "board: {grid: 2x2}\npieces: {king: {a: K, b: k}}\n"
DECK = "cards: {ranks: [x, y], suits: [sun, moon], copies: 2}\n"
DECK += "piles: {deck: {}, hand: {per: player}}\n"
STATE = (
    "state: {cash: {per: player}, n: 0..5, queue: {list: 4, start: [4, 2, 3, 1]}, seen: number}\n"
)
HEAD = BOARD + DECK + STATE
LAND = BOARD + "tables:\n  terrains: [Forest, Mine]\n"
LAND += "  spots: |\n    cell | terrain\n    a1 | Forest\n    a2 | Forest\n    b2 | Mine\n"
NEWER = "\nlet _ = may('Go on?')"


def doing(steps, head=HEAD):
    return load("going:\n  move: go\n  do: |\n    " + steps.replace("\n", "\n    "), head)


def warned(steps, head=HEAD):
    return [found.code for found in doing(steps, head).warnings]


@pytest.mark.parametrize(
    ("formula", "value", "mended"),
    [
        ("any(cash[p] for p in players)", "yes", "any(cash[p] != 0 for p in players)"),
        ("count(cash[p] for p in players)", "2", "count(cash[p] != 0 for p in players)"),
        ("count(p.king for p in players)", "2", "count(any(p.king) for p in players)"),
        ("any([cash[a], cash[b]])", "yes", None),
    ],
)
def test_an_answer_that_always_counts_still_does_with_a_warning(formula, value, mended):
    (found,) = doing(f"let _ = {formula}").warnings
    assert (found.code, shown(formula, HEAD, "n = 0")) == ("no-test", value)
    assert (found.mended and found.mended.strip().removeprefix("let _ = ")) == mended


@pytest.mark.parametrize(
    "formula",
    [
        "count(k for k in queue)",
        "any(k for k in queue if k > 3)",
        "count(1 for p in players if cash[p] > 0)",
        "count(p for p in players if any(card in hand[p] for card in cards))",
        "sum(max(count(hand[p] & card) for card in cards) for p in players)",
    ],
)
def test_a_sensible_count_is_not_questioned(formula):
    assert not warned(f"let _ = {formula}{NEWER}")


@pytest.mark.parametrize(
    "answer",
    [
        "[k for k in 1..3 if cash[p] >= k]",
        "1..cash[p]",
        "[owned(p), nowhere]",
        "groups(owned(p))",
        "clockwise([each for each in players if each == p and cash[p] > 0])",
    ],
)
def test_an_empty_answer_of_any_sort_does_not_count(answer):
    setup = "cash[b] = 2\nput(b.king, a1)"
    assert shown(f"count({answer} for p in players)", HEAD, setup) == "1"


def test_none_does_not_count_though_it_is_written_out():
    assert shown("count(p for p in [a, none])") == "1"


@pytest.mark.parametrize(
    ("steps", "head", "code"),
    [
        ("for k in n..1: cash[a] += k", HEAD, "empty-range"),
        ("for n in 1..3: cash[a] += 1", HEAD, "ambiguous-name"),
        ("n = count(cash[p] for p in players if cash[p] > 0)", HEAD, "no-test"),
        (
            "remove(f)",
            HEAD + "define:\n  f: |\n    if n == 0: return\n    return mine",
            "missing-return",
        ),
        ("let _ = Forest & mine", LAND, "ambiguous-name"),
    ],
)
def test_what_may_well_be_meant_is_questioned_only_in_a_newer_ruleset(steps, head, code):
    assert (warned(steps, head), warned(steps + NEWER, head)) == ([], [code])


def test_an_option_may_make_an_exception_to_another_options_clock():
    rules = "going:\n  move: go\none:\n  with: timed\n  clock: {per_move: 60s}\n"
    rules += "two:\n  with: timed and blitz\n  clock: {per_move: 5s}"
    head = "options: {timed: {text: Timed., default: true}, blitz: {text: Fast., default: true}}"
    assert not load(rules, head).warnings


def test_a_row_does_not_take_a_built_in_name_where_both_make_sense():
    assert shown("Forest & mine", LAND, "put(a.king, a1)") == "a1"
    assert shown("b2.terrain == mine", LAND, "put(a.king, a1)") == "yes"
    assert warned("let _ = forest | mine", LAND) == ["ambiguous-name"]


@pytest.mark.parametrize("more", ["", "    jim | idle\n"])
def test_a_column_that_spells_rows_in_another_way_is_a_kind_of_its_own(more):
    head = "tables:\n  jobs: |\n    job | pay\n    Head Chef | 3\n    Lawyer | 4\n"
    head += "  men: |\n    man | job\n    tom | lawyer\n    tim | head_chef\n" + more
    state = load("hiring:\n  move: hire(job in [tom.job, tim.job])", head).start()
    assert legal(state) == ["hire head_chef", "hire lawyer"]


@pytest.mark.parametrize(
    ("steps", "head", "words"),
    [
        ("put(first(deck) & sun, hand[a])", HEAD, "all its copies"),
        ("if b2.terrain == mine: again()", LAND, "`Mine`"),
        ("if any(1..cash[p] for p in players): again()", HEAD, "empty"),
    ],
)
def test_a_changed_reading_can_be_named_to_an_old_save(steps, head, words):
    assert any(words in each.message for each in compiled(doing(steps, head)).model.corrections)


@pytest.mark.parametrize("step", ["reverse(queue)", "sort(queue)"])
def test_a_loop_that_reorders_its_list_meets_each_item_once(step):
    assert shown("seen", STATE, f"for k in queue:\n  seen = seen * 10 + k\n  {step}") == "4,231"


@pytest.mark.parametrize("step", ["withdraw(mover, turn_order)", "reverse(turn_order)"])
def test_a_round_of_turns_is_not_upset_by_a_move_that_changes_the_order(step):
    head = "players: [a, b, c, d]\nflow: |\n  for p in turn_order: take_turn(p)"
    start = load(f"going:\n  move: go\n  do: {step}\nover:\n  end: flow_ended", head).start()
    assert [played(start, ["go"] * turns).to_move for turns in range(4)] == [(p,) for p in "abcd"]


@pytest.mark.parametrize(
    ("end", "advised"),
    [
        ("end: 2 <= leaks", True),
        ("end: leaks == most", True),
        ("end: leaks == 1", False),
        ("end: false  # leaks == 2", False),
        ("end: leaks == 2\n  with: strict", False),
    ],
)
def test_only_an_ending_at_its_limit_is_blamed_for_a_numbers_overrun(end, advised):
    head = "state: {leaks: 0..2}\ndefine: {most: 2}\noptions: {strict: {text: So., default: false}}"
    state = load(f"going:\n  move: go\n  do: leaks += 3\nlost:\n  {end}", head).start()
    assert ("`test_endings()`" in fault(state.play, "go").message) == advised


BANK = "tables: {dyes: [red, blue, gold]}\n"
BANK += "state: {bank: {type: bundle of dye, start: 2 red, 1 blue, 3 gold}}\n"


@pytest.mark.parametrize(
    ("taken", "all_of_it"), [("gold", "2 red, 1 blue"), ("[red, gold]", "1 blue")]
)
def test_a_bare_kind_taken_from_a_bundle_is_one_and_both_offered_forms_work(taken, all_of_it):
    (found,) = doing(f"bank = bank - {taken}", BANK).warnings
    *_, without, one = re.findall("`(.*?)`", found.message)
    assert found.code == "one-fewer" and shown(without, BANK, "bank = bank") == all_of_it
    assert shown(f"bank - {one} == bank - {taken}", BANK, "bank = bank") == "yes"
    assert warned(f"bank = bank - {one}", BANK) == []


@pytest.mark.parametrize(
    "steps", ["bank -= gold", "bank = bank - [red, red]", "for dye in dyes: bank = bank - dye"]
)
def test_what_plainly_counts_is_not_warned_of(steps):
    assert warned(steps, BANK) == []


@pytest.mark.parametrize(
    ("region", "codes"),
    [
        ("a1 | b1 - king", ["grouping"]),
        ("a1 | (b1 | b2) - king", ["grouping"]),
        ("a1 | (b1 - king)", []),
        ("(a1 | b1) - king", []),
        ("a1 - king | king - a1", []),
    ],
)
def test_a_difference_after_a_union_is_doubted_unless_release_1_could_load_it(region, codes):
    steps = f"n = count({region})"
    assert (warned(steps + NEWER), warned(steps)) == (codes, [])


GILDING = """
reserving:
  move: reserve
  do: deal(1, from=deck, to=hand[mover])
gilding:
  after: reserve
  when: {}
  do: gold += 1
"""


@pytest.mark.parametrize(("when", "rule"), [("true", "gilding"), ("x in hand[mover]", "reserving")])
def test_among_secrets_an_effect_names_its_rule_only_if_that_was_sure_to_act(when, rule):
    head = "cards: {ranks: [x, y]}\nstate: {gold: number}\n"
    head += "piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}\n"
    story = played(load(GILDING.format(when), head).start(), "reserve, x").story("b")
    assert [event.rule for event in story if "gold" in event.text.lower()] == [rule]
