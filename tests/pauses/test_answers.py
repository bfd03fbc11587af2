"""An answer is a move: its id, notation and odds, what it counts for, and when it comes."""

from fractions import Fraction

import pytest

import rulewright
from loading import played
from pauses.tiny import GEMS, asked, load, offered, on_each_engine, refusal, start, text_of, told
from playing import histories

POT = GEMS + "state: {pot: number}\nscore: pot\n"
NOTES = """
state: {log: number}
score: log
define:
  note(n): log = log * 10 + n
"""
DECK = """
cards: {ranks: [ant, bee], extra: [ant, ant]}
piles: {deck: {}, hand: {per: player}}
"""


def test_answers_have_ids_after_those_of_all_declared_moves():
    later = "naming: {text: Name a gem., move: name(gem in gems)}"
    state = start('if may("Well?"): pot = choose(gems, "Which?").number', head=POT, rules=later)
    declared = [move.id for move in state.moves()]
    answers = state.play("go").moves() + played(state, "go, yes").moves()
    assert declared == [0, 1, 2, 3, 4]
    assert len({move.id for move in answers}) == 6
    for move in answers:
        assert 5 <= move.id < state.game.action_count
        assert str(state.game.move(move.id)) == str(move)


@on_each_engine
@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ('choose(gems - opal, "Q").number', {"jet": 1, "ruby": 3, "topaz": 4}),
        ('choose(-1..1, "Q")', {"-1": -1, "0": 0, "1": 1}),
        ('choose([5, 50], "Q")', {"5": 5, "50": 50}),
        ('choose([opal, opal, jet], "Q").number', {"jet": 1, "opal": 2}),
        ('choose(others, "Q").number', {"bo": 2, "cy": 3}),
        ('7 + choose(1..2, "Q", optional=true)', {"1": 8, "2": 9, "done": 7}),
        ('1 if choose(ruby, "Q", optional=true) == none else 2', {"ruby": 2, "done": 1}),
        ('1 if may("Q") else 2', {"yes": 1, "no": 2}),
    ],
)
def test_an_answer_is_written_as_the_thing_chosen(formula, values, engine):
    state = start(f"pot = {formula}", engine, head=POT).play("go")
    assert {move: state.play(move).scores["ann"] for move in offered(state)} == values


def test_a_prompt_is_for_whoever_is_asked_and_may_hold_formulas():
    do = 'pot = 4\nlet n = roll(1..2)\npot = choose(1..2, "Pay {n} of {pot} to {mover}", by=cy)'
    state = played(start(do), "go, 2")
    assert [state.prompt(player) for player in ("ann", "bo")] == [None, None]
    assert state.prompt("cy").lower() == "pay 2 of 4 to ann"
    assert state.moves("ann") == []
    assert refusal(state, "1", "ann").rule == "going"


def test_an_answer_belongs_to_the_rule_or_card_that_was_running():
    head = """
    state: {pot: number}
    define:
      bid: pot += choose(1..2, "Bid")
    tables:
      spells:
        rows:
          blaze: {text: Burn., effect: bid}
    """
    rules = "echo: {text: Bid again., after: go, do: bid}"
    state = start("bid\nblaze.effect()\nbid", head=head, rules=rules).play("go")
    for rule in ("going", "blaze", "going", "echo"):
        assert {move.rule for move in state.moves()} == {rule}
        assert refusal(state, "go").rule == rule
        state = state.play("1")


@on_each_engine
def test_a_roll_has_exact_odds(engine):
    state = start("pot = roll(1..6) + roll(1..6)", engine, head=POT).play("go")
    assert state.to_move == ("chance",) and all(move.chance for move in state.moves())
    totals = dict.fromkeys(range(2, 13), 0)
    for end, odds in histories(state, 3):
        if end.ply == 3:
            totals[end.scores["ann"]] += odds
    assert totals == {n: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}


@on_each_engine
@pytest.mark.parametrize("things", ["[1, 1, 1, 2]", "dice"])
def test_a_roll_counts_repeats(things, engine):
    head = "state: {pot: number, dice: {type: bundle of 1..6, start: [1, 1, 1, 2]}}"
    state = start(f"pot = roll({things})", engine, head=head).play("go")
    assert state.odds() == {"1": Fraction(3, 4), "2": Fraction(1, 4)}


@on_each_engine
def test_a_deal_has_exact_odds(engine):
    state = start("deal(2, from=deck, to=hand[mover])", engine, head=DECK).play("go")
    assert state.odds() == {"ant": Fraction(3, 4), "bee": Fraction(1, 4)}
    assert state.play("ant").odds() == {"ant": Fraction(2, 3), "bee": Fraction(1, 3)}
    assert state.play("bee").odds() == {"ant": 1}


def test_answers_count_for_the_ply_and_its_limit():
    state = start('while may("More?"): pot += roll(1..2)', head=POT + "ply_limit: 4")
    state = played(state, "go, yes, 2")
    assert state.ply == 3 and not state.over
    state = state.play("yes")
    assert state.cut_short and state.to_move == () and state.moves() == []


@on_each_engine
def test_answers_do_not_count_for_lasts_times_or_played(engine):
    head = NOTES.replace("number}", "number, brief: {lasts: move}, longer: {lasts: turn}}")
    do = """
    brief += 3
    longer += 4
    let n = choose(1..2, "Q", by=bo) + roll(1..2)
    note(brief)
    note(longer)
    """
    rules = """
    counting:
      text: Count.
      after: moves
      do: |
        note(times(go))
        note(1 if may("Q") and played(go) else 0)
        note(times(go))
    """
    state = played(start(do, engine, head=head, rules=rules), "go, 1, 1, yes")
    assert state.scores["ann"] == 34111
    assert played(state, "go, 1, 1, yes").scores["ann"] == 34111_34212


@on_each_engine
def test_answers_are_not_recorded_in_a_history(engine):
    head = "state: {pot: number}\nhistory: {pots: [pot]}\nscore: repeats(pots)"
    paused = start('pot = 1\npot = choose(0..1, "Q") * roll(0..1)', engine, head=head)
    direct = start("pot = 0", engine, head=head)
    for _ in range(3):
        paused, direct = played(paused, "go, 1, 0"), direct.play("go")
        assert paused.scores == direct.scores
    assert direct.scores["ann"] >= 2


@on_each_engine
def test_answers_are_not_restricted_as_moves(engine):
    rules = "poor: {text: Move only while the pot is empty., restrict: moves, require: pot == 0}"
    state = start('pot = 1\npot = choose(0..1, "Q")', engine, rules=rules).play("go")
    assert offered(state) == ["0", "1"]


@on_each_engine
def test_do_then_after_rules_then_follow_ups_then_the_turn(engine):
    rules = """
    replying: {text: Reply., move: reply, do: 'note(choose(5..5, "Reply"))'}
    closing: {text: Close., after: turn_end, do: 'note(choose(6..6, "Close"))'}
    first: {text: First., after: go, do: 'note(choose(2..2, "First", by=cy) + mover.number)'}
    second: {text: Second., after: go, do: 'note(roll(4..4))'}
    """
    do = 'ask(reply, of=bo)\nnote(choose(1..1, "Do", by=bo))\nnote(mover.number + 1)'
    state = start(do, engine, head=NOTES, rules=rules)
    turn = [("ann", "go"), ("bo", "1"), ("cy", "2"), ("chance", "4")]
    for who, move in [*turn, ("bo", "reply"), ("bo", "5"), ("ann", "6")]:
        assert asked(state) == (who, [move]) and not (state.ply and state.turn_ended)
        state = state.play(move)
    assert state.scores["ann"] == 123456
    assert asked(state) == ("bo", ["go"]) and state.turn_ended


@on_each_engine
def test_setup_rules_pause_in_their_order(engine):
    rules = """
    one: {text: One., setup: 'note(choose(1..2, "Q", by=cy))'}
    two: {text: Two., setup: note(3)}
    three: {text: Three., setup: note(roll(4..5))}
    opening: {text: Open., after: turn_start, do: note(6)}
    """
    state = start("note(9)", engine, head=NOTES, rules=rules)
    assert asked(state) == ("cy", ["1", "2"]) and state.scores["ann"] == 0
    state = played(state, "2, 5")
    assert asked(state) == ("ann", ["go"]) and state.scores["ann"] == 2356


@on_each_engine
@pytest.mark.parametrize("clause", ["end: pot == 9", "skip: pot == 9", "invariant: pot != 9"])
def test_endings_skips_and_invariants_wait_until_nothing_is_paused(clause, engine):
    rules = f"""
    later: {{text: Later., after: go, do: 'pot = choose(0..1, "Later")'}}
    watching: {{text: Watch., {clause}}}
    """
    state = start('pot = 9\npot = choose(8..9, "Q")', engine, rules=rules).play("go")
    assert asked(state) == ("ann", ["8", "9"])
    assert asked(state.play("9")) == ("ann", ["0", "1"])
    assert asked(played(state, "9, 0")) == ("bo", ["go"])


@on_each_engine
def test_before_means_before_the_move_that_began_it_all(engine):
    rules = "gentle: {text: The pot grows by 3 at most., invariant: pot - before(pot) <= 3}"
    state = start('for time in 1..2: pot += choose(1..2, "Q")', engine, rules=rules)
    state = played(state, "go, 1, 2, go, 2, 1, go, 2")
    with pytest.raises(rulewright.RulesetError) as fault:
        state.play("2")
    assert [(d.code, d.rule) for d in fault.value.diagnostics] == [("broken-invariant", "gentle")]


@on_each_engine
def test_an_invariant_after_a_move_is_tested_once_its_pauses_are_over(engine):
    rules = "odd: {text: Going leaves an odd pot., after: go, invariant: pot % 2 == 1}"
    state = start('pot = choose(1..2, "Q")', engine, rules=rules).play("go")
    assert state.play("1").to_move == ("bo",)
    with pytest.raises(rulewright.RulesetError, match="odd"):
        state.play("2")


@on_each_engine
def test_the_endings_can_be_tested_in_the_middle_of_an_effect(engine):
    do = """
    for player in players:
      pot += choose(1..2, "Q", by=player)
      test_endings()
    pot = 0
    """
    rules = """
    spoiling: {text: Spoil it., after: go, do: pot = -1}
    ending: {text: Stop., end: pot == 3, winner: mover, do: pot += 10}
    """
    state = played(start(do, engine, head=POT, rules=rules), "go, 2")
    ended = state.play("1")
    assert (ended.ending, ended.winners, ended.scores["ann"]) == ("ending", ("ann",), 13)
    assert ended.to_move == () and ended.prompt("cy") is None
    assert played(state, "2, 1").scores["ann"] == -1


@on_each_engine
def test_testing_the_endings_needs_no_pause(engine):
    rules = "ending: {text: Stop., end: pot == 3}"
    state = start("pot = 3\ntest_endings()\npot = 0", engine, head=POT, rules=rules).play("go")
    assert state.over and state.scores["ann"] == 3


@on_each_engine
def test_with_nothing_to_decide_no_move_is_made(engine):
    do = """
    note(1 if choose(chest, "Q") == none else 0)
    note(0 if may("Q", when=any(chest)) else 2)
    note(3 + count(choose(chest, "Q", count=1..2)))
    note(4 + count(choose(gems, "Q", count=count(chest))))
    note(5 + choose(1..count(chest), "Q", optional=true))
    note(6 if roll(chest) == none else 0)
    menu("Q"):
      "take" if any(chest): note(0)
    """
    head = GEMS + NOTES.replace("number}", "number, chest: set of gem}")
    state = start(do, engine, head=head).play("go")
    assert (state.to_move, state.ply, state.scores["ann"]) == (("bo",), 1, 123456)


@on_each_engine
def test_a_formula_asks_once_for_an_input_that_it_uses_twice(engine):
    head = POT + "define:\n  double(n): n + n"
    state = played(start("pot = double(roll(1..3))", engine, head=head), "go, 3")
    assert (state.to_move, state.scores["ann"]) == (("bo",), 6)


@on_each_engine
def test_a_pile_can_be_chosen(engine):
    head = DECK.replace("deck: {},", "deck: {}, spare: {},") + "score: count(deck)"
    do = 'let pile = choose([deck, spare], "From")\ndeal(1, from=pile, to=hand[mover])'
    state = start(do, engine, head=head).play("go")
    assert offered(state) == ["deck", "spare"]
    assert played(state, "deck, bee").scores["ann"] == 3
    assert state.play("spare").to_move == ("bo",)


ECHO = """
state: {pot: number}
score: pot
tables:
  spells:
    rows:
      echo:
        text: You may cast this again.
        effect(n): |
          if may("Again?"): this.effect(n + 1)
          pot = pot * 10 + n
"""


@on_each_engine
def test_an_effect_that_starts_itself_keeps_each_level_apart(engine):
    state = start("echo.effect(1)", engine, head=ECHO)
    assert played(state, "go, yes, yes, yes, no").scores["ann"] == 4321


@on_each_engine
def test_effects_past_the_limit_stop_the_game_and_name_the_card(engine):
    state = played(start("echo.effect(1)", engine, head=ECHO), ["go"] + ["yes"] * 23)
    with pytest.raises(rulewright.RulesetError) as fault:
        state.play("yes")
    assert [(d.code, d.rule) for d in fault.value.diagnostics] == [("limit-effects", "echo")]


def test_a_ruleset_s_own_names_shadow_the_new_words():
    head = "state: {pot: number, may: number, menu: number}\nscore: pot\ndefine:\n  roll(n): n + 1"
    state = load(text_of("may = 2\nmenu = 1\npot = roll(may + menu)", head)).start().play("go")
    assert state.scores["ann"] == 4


def test_an_answer_is_narrated():
    state = played(start('pot = choose(gems, "Name a gem", by=bo).number', head=POT), "go, ruby")
    assert "ruby" in told(state, "cy") and "Bo" in told(state, "cy")
