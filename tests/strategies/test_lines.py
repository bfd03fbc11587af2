"""What each form of line means."""

from itertools import combinations

import pytest

import rulewright
from loading import game, played
from pauses import tiny
from playing import random_states
from strategies.scripts import (
    ASKING,
    MARKET,
    TRADING,
    chosen,
    liked,
    numbered,
    section,
    start,
    text_of,
)

BUYS, WORK = {"buy bread", "buy cheese", "buy wine"}, {"1h", "2h", "3h"}


LINES = [
    (["buy silk", "buy wine", "rest"], {"buy wine"}),
    (["Buy  WINE"], {"buy wine"}),
    (["2h"], {"2h"}),
    (["buy"], BUYS),
    (["work hard"], WORK),
    (["buy wine if purse[mover] > 5", "rest"], {"rest"}),
    (["buy if good.cost > 1"], {"buy cheese", "buy wine"}),
    (["buy by highest good.cost"], {"buy cheese", "buy wine"}),
    (["buy if good != bread by lowest good.cost"], {"buy cheese", "buy wine"}),
    (["buy by lowest good.cost if good != bread"], {"buy cheese", "buy wine"}),
    (["work_hard by highest 5 if hours == 2 else -5"], {"2h"}),
    (["anything by highest afterwards(purse[mover])"], {"3h"}),
    (["never buy wine", "buy by highest good.cost"], {"buy cheese"}),
    (["buy wine", "never buy"], {"buy wine"}),
    (["never buy", "never work_hard if hours > 1"], {"1h", "rest"}),
    (["never anything"], {*BUYS, *WORK, "rest"}),
    (["buy silk"], {*BUYS, *WORK, "rest"}),
]


def test_the_first_line_that_matches_a_legal_move_is_played():
    state = start("rest", after=numbered(lines for lines, _ in LINES))
    assert [(lines, liked(state, f"s{at}")) for at, (lines, _) in enumerate(LINES)] == LINES


def test_lines_may_stand_between_commas_or_in_a_block():
    more = "  one: {text: A., moves: 'buy silk, 2h'}\n  two:\n    text: A.\n    moves: |\n"
    state = start("rest", after=more + "      buy silk\n      3h if min(1, 2) == 1\n")
    assert (liked(state, "one", 5), liked(state, "two", 5)) == ({"2h"}, {"3h"})


def test_the_mover_is_its_own_seat():
    state = start("1h if mover == ann", "2h if mover == bo")
    assert (liked(state), liked(state.play("rest"))) == ({"1h"}, {"2h"})


def test_it_falls_back_on_another_whose_moves_it_may_rule_out():
    other = section("buy by highest good.cost", name="other")
    assert liked(start("never buy wine", more="otherwise: other", after=other)) == {"buy cheese"}


def test_only_the_moves_that_prefer_allows_are_matched():
    rules = TRADING + "thrift: {text: Cheapest., restrict: buy, prefer: 10 - good.cost}"
    assert liked(start("buy wine", "rest", rules=rules)) == {"buy bread"}


def test_a_condition_is_not_asked_of_a_forbidden_move():
    assert liked(start("buy if 6 // (9 - good.cost) == 1")) == {"buy cheese", "buy wine"}


@pytest.mark.slow
def test_the_example_in_the_manual_buys_manors_only_near_the_end():
    lines = (
        "buy town",
        "buy manor if count(supply & town) <= 4",
        "buy crown",
        "buy shilling",
        "done",
    )
    text = "format: 1\nextends: harbour\nstrategies:\n" + section(*lines) + "examples:\n"
    for name, gone in ("early", 3), ("late", 4):
        hand = "put([crown, crown], hand[red], from=supply)"
        text += f"  {name}:\n    set: |\n      {hand}\n      put({gone} town, trash, from=supply)\n"
    for name, move in ("early", "buy crown"), ("late", "buy manor"):
        assert str(chosen(tiny.load(text, example=name).start())) == move


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nine-mens-morris", "tak", "backgammon", "congkak"])
def test_any_move_can_be_named_by_its_notation(name):
    states = [x for x in random_states(game(name), 1, 90) if x.to_move not in ((), ("chance",))]
    states = [x for x in states if x.moves()[-1].name not in ("choose", "may", "menu")][::-3][:10]
    moves = [state.moves()[-1] for state in states]
    lines = numbered([f'"{move}"'] for move in moves)
    variant = tiny.load(f"format: 1\nextends: {name}\nstrategies:\n{lines}")
    for at, (state, move) in enumerate(zip(states, moves, strict=True)):
        again = played(variant.start(), [str(made) for _, made in state.history])
        assert str(chosen(again, f"s{at}")) == str(move)


# Pauses


def test_a_line_for_a_pause_names_it_by_its_prompt():
    state = start(
        "Take a good: anything if answer != silk by highest answer.cost",
        "bid: anything if mover == bo and answer == good.cost",
        "Pay: no if bid > 3",
        "Pay: yes",
        "how: by owing",
        do=ASKING,
    ).play("go")
    assert liked(state) == {"cheese", "wine"}
    assert liked(state.play("wine")) == {"3"}
    assert (liked(played(state, "wine, 4")), liked(played(state, "wine, 3"))) == ({"no"}, {"yes"})
    assert liked(played(state, "wine, 3, yes")) == {"by owing"}


def test_anything_does_not_decline_but_the_fallback_may():
    goods = {"bread", "cheese", "wine", "silk"}
    assert liked(start("Take: anything", do=ASKING).play("go")) == goods
    assert liked(start("Take: never silk", do=ASKING).play("go")) == goods ^ {"silk", "done"}


def test_a_look_ahead_runs_as_far_as_the_first_pause():
    rules = TRADING + "tip: {text: Tip., after: buy, do: 'purse[mover] -= choose(1..2, \"Tip\")'}"
    state = start("buy if afterwards(purse[mover]) == 4", rules=rules)
    assert liked(state) == {"buy bread"}


HAND = "cards: {ranks: [1..4], copies: 2}\npiles: {hand: {}, out: {}}"
WORTH = {"1": 2, "2": 4, "3": 1, "4": 3}


def selections(*lines, count, where=""):
    """Those that it makes, each as its sorted cards."""
    head = f"{HAND}\ndefine:\n  worth(card): '[2, 4, 1, 3][card.rank.number]'"
    do = f'put(choose(hand, "Shed", count={count}{where}), out)'
    first, found = start(*lines, do=do, head=head).play("go"), set()
    for seed in range(8):
        state, picks = first, []
        while state.moves()[0].name != "go":
            picks.append(str(move := chosen(state, seed=seed)))
            state = state.play(move)
        found.add("".join(sorted(pick for pick in picks if pick != "done")))
    return found


@pytest.mark.parametrize("count", [1, 3, 4, 7])
def test_a_selection_takes_the_best_things_whatever_order_the_picks_come_in(count):
    best = max(combinations("11223344", count), key=lambda cards: sum(map(WORTH.get, cards)))
    assert selections("Shed: anything by highest worth(answer)", count=count) == {"".join(best)}


@pytest.mark.parametrize(
    "lines, count, made",
    [
        (["Shed: 4", "Shed: 1", "Shed: done"], "0..8", {"1144"}),
        (["Shed: 4", "Shed: 1", "Shed: done"], "0..3", {"144"}),
        (["Shed: 3", "Shed: done", "Shed: 1"], "3..5", {"133"}),
        (["Shed: done"], "0..3", {""}),
        (["Shed: anything if nth == 1", "Shed: done"], "0..8", {"1234"}),
        (["Shed: 4", "Shed: never 1"], "3", {"244", "344"}),
        (["Shed: 2", "Shed: never 1", "Shed: never 3"], "2..3", {"22", "224"}),
    ],
)
def test_a_selection_stops_where_its_lines_say(lines, count, made):
    assert selections(*lines, count=count) == made


def test_a_selection_keeps_within_its_where():
    where = ", where=count(one_of_each(selection)) == 2"
    assert all(len(set(x)) == 2 for x in selections("Shed: 2", count=2, where=where))


# Options and variants


def test_with_leaves_it_out_and_a_line_may_name_what_an_option_leaves_out():
    head = MARKET + "options: {idle: {default: off, text: Idle.}}"
    rules = TRADING.replace("Work.", "Work.\n  with: not idle")
    text = text_of(
        "2h",
        "rest",
        head=head,
        rules=rules,
        after=section("1h", name="busy", more="with: not idle"),
    )
    assert tiny.load(text).strategies == ("plan", "busy")
    idle = tiny.load(text, options={"idle": True})
    assert idle.strategies == ("plan",) and liked(idle.start()) == {"rest"}


def test_a_line_is_passed_over_if_its_formula_names_a_card_that_an_option_leaves_out():
    head = (
        MARKET + "options: {jokers: {range: 0..1, default: 1, text: Jokers.}}\npiles: {deck: {}}\n"
    )
    head += "cards: {rows: {ace: {copies: 1}, joker: {copies: jokers}}}"
    text = text_of("1h if joker in deck", "rest", head=head)
    assert liked(tiny.load(text).start()) == {"1h"}
    assert liked(tiny.load(text, options={"jokers": 0}).start()) == {"rest"}


def variant(text):
    parent = text_of("buy wine", "2h if purse[mover] > 0", after=section("rest", name="idle"))
    sources = {"a.yaml": parent, "b.yaml": f"format: 1\nextends: a\n{text}"}
    return rulewright.load("b.yaml", engine="reference", sources=sources)


def test_a_variant_adds_replaces_and_drops():
    assert variant("strategies:\n" + section("1h", name="new")).strategies == (
        "plan",
        "idle",
        "new",
    )
    assert variant("drop: plan").strategies == ("idle",)
    for key in "replace", "strategies":
        replaced = variant(f"{key}:\n{section('1h')}")
        assert replaced.strategies == ("plan", "idle") and liked(replaced.start()) == {"1h"}


def test_an_inherited_strategy_never_stops_a_variant_loading():
    assert liked(variant("drop: buying").start()) == {"2h"}
    hidden = variant("state: {purse: {per: player, start: 5, seen_by: nobody}}")
    assert hidden.strategies == ("idle",)
    assert tiny.load("format: 1\nextends: go\ndefine: {is_false_eye: 3}").strategies == ()
