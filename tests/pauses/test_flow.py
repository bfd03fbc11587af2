"""The flow, and the order of turns."""

import pytest

import rulewright
from loading import played
from pauses.tiny import asked, load, on_each_engine, start, text_of

HEAD = """
state: {log: number, pot: number}
score: log
define:
  note(n): log = log * 10 + n
"""
END = "ending: {text: Stop., end: flow_ended}\n"


def flowing(*lines):
    return HEAD + "flow: |\n" + "".join(f"  {line}\n" for line in lines)


def movers(state, moves):
    """Who makes each of the moves, and who is to move after them."""
    state = played(state, moves)
    return " ".join([*(by for by, _ in state.history), *state.to_move])


@on_each_engine
def test_a_flow_needs_no_move_and_starts_after_the_set_up(engine):
    head = flowing(
        "note(mover.number)", 'for player in players: note(choose(4..5, "Q", by=player))'
    )
    state = start(
        "", engine, head=head, rules=END + "first: {text: First., setup: note(roll(9..9))}"
    )
    assert movers(state, "9, 4, 5, 4") == "chance ann bo cy"
    state = played(state, "9, 4, 5, 4")
    assert (state.scores["ann"], state.ending) == (91454, "ending")


@on_each_engine
def test_a_turn_of_the_flow_is_an_ordinary_turn(engine):
    head = flowing("take_turn(cy)", "note(mover.number)", "take_turn(cy)", "take_turn(bo)")
    rules = """
    opening: {text: Open., after: turn_start, do: note(7)}
    closing: {text: Close., after: turn_end, do: note(9)}
    ending: {text: Stop., end: flow_ended}
    """
    state = start("note(8)", engine, head=head, rules=rules)
    assert movers(state, "go, go, go") == "cy cy bo"
    assert played(state, "go, go, go").scores["ann"] == 789_3_789_789


@on_each_engine
def test_again_and_turn_to_put_off_the_flow(engine):
    rules = """
    staying: {text: Stay., move: stay, do: again()}
    giving: {text: Give., move: give, do: turn_to(cy)}
    """
    state = start("pot += 1", engine, head=flowing("take_turn(bo)", "take_turn(ann)"), rules=rules)
    assert movers(state, "stay, give, go") == "bo bo cy ann"


@on_each_engine
def test_after_the_flow_turns_go_round_as_usual(engine):
    state = start("note(1 if flow_ended else 2)", engine, head=flowing("take_turn(bo)"))
    assert movers(state, "go, go, go") == "bo cy ann bo"
    assert played(state, "go, go, go").scores["ann"] == 211


@on_each_engine
def test_a_skipped_turn_returns_to_the_flow(engine):
    head = flowing("for player in [cy, bo, bo, ann]: take_turn(player)")
    rules = "missing: {text: Bo misses., skip: mover == bo}\n" + END
    state = start("pot += 1", engine, head=head, rules=rules)
    assert movers(state, "go, go") == "cy ann"


@on_each_engine
def test_in_the_flow_endings_and_invariants_are_tested_at_every_pause(engine):
    head = flowing('pot = choose(1..3, "Q")', 'pot = choose(0..0, "Q")', "take_turn(bo)", "pot = 0")
    rules = """
    ending: {text: Stop., end: pot == 2}
    bounded: {text: Never 3., invariant: pot != 3}
    """
    state = start('pot = 2\npot = choose(1..2, "Q")', engine, head=head, rules=rules)
    assert state.play("2").ending == "ending"
    with pytest.raises(rulewright.RulesetError, match="bounded"):
        state.play("3")
    state = played(state, "1, 0, go")
    assert not state.over and state.play("2").ending == "ending"


STAGES = """
opening: {text: Open., setup: "pot = 5\\npot = roll(1..2)"}
early: {text: Early., stage: early, do: 'note(choose(1..2, "Early"))'}
late: {text: Late., stage: late, do: 'note(choose(3..4, "Late", by=bo))'}
"""


@on_each_engine
def test_an_example_starts_at_the_first_call_of_its_stage(engine):
    head = flowing("note(9)", "for round in 1..2:", "  early", "  late", "  note(round)")
    examples = "examples:\n  late on: {stage: late, set: log = 7}\n"
    state = load(text_of("", head, STAGES + END) + examples, engine, example="late on").start()
    assert asked(state) == ("bo", ["3", "4"]) and state.scores["ann"] == 7
    state = played(state, "3, 2, 4")
    assert state.over and state.scores["ann"] == 731242


def test_in_an_example_with_a_position_each_set_up_runs_to_its_first_pause():
    rules = STAGES.split("\n")[1] + "\nmore: {text: More., setup: note(pot)}"
    text = text_of("pot += 1", HEAD, rules) + "examples:\n  begun: {to_move: bo}\n"
    state = load(text, example="begun").start()
    assert asked(state) == ("bo", ["go"]) and state.scores["ann"] == 5


ORDER = """
state: {cash: {per: player, start: [3, 1, 4, 1]}, rounds: number}
score: rounds * 10 + count(active)
"""


def ordering(step, engine, rules="", head=ORDER):
    rules = f"acting: {{text: Act., move: act, do: '{step}'}}\n{rules}"
    return start("cash[mover] += 0", engine, head=head, rules=rules, players="ann, bo, cy, di")


@on_each_engine
@pytest.mark.parametrize(
    ("step", "moves", "expected"),
    [
        ("reverse(turn_order)", "go, act, go, go, act", "ann bo ann di cy di"),
        ("eliminated += cy", "act, go, go, go, go", "ann bo di ann bo di"),
        ("eliminated += mover", "go, act, go, go, go", "ann bo cy di ann cy"),
        ("sitting_out += mover", "act, go, act, go, go", "ann bo cy di bo di"),
        ("turn_order = clockwise(from=mover)", "go, go, act, go, go", "ann bo cy di ann bo"),
        ("turn_order = [ann, di, bo, cy]", "act, go, go, go", "ann di bo cy ann"),
    ],
)
def test_the_turn_goes_round_the_order(step, moves, expected, engine):
    assert movers(ordering(step, engine), moves) == expected


@on_each_engine
def test_those_who_sat_out_come_back(engine):
    rules = "back: {text: Back., after: turn_end, when: not any(active), do: sitting_out = nobody}"
    state = played(ordering("sitting_out += mover", engine, rules), "act, go, act, act")
    assert (state.to_move, state.scores["ann"]) == (("bo",), 1)
    assert (state.play("go").to_move, state.play("act").scores["ann"]) == (("bo",), 4)


@on_each_engine
def test_the_poorest_go_first_in_the_next_round(engine):
    rules = (
        "poor: {text: Sort., after: turn_end, when: round_over, do: 'sort(turn_order, by=cash)'}"
    )
    state = ordering("cash[mover] += 9", engine, rules)
    expected = "ann bo cy di bo di ann cy di ann"
    assert movers(state, "go, go, go, go, act, go, go, go, go") == expected


@on_each_engine
def test_an_ending_can_wait_for_the_round_to_finish(engine):
    rules = """
ending: {text: Stop., end: round_over and max(cash) >= 9}
leaving: {text: Di leaves., move: oust, do: eliminated += di}
"""
    state = ordering("cash[mover] += 9", engine, rules)
    assert movers(state, "go, act, go, go") == "ann bo cy di"
    assert movers(state, "oust, act, go") == "ann bo cy"
    assert movers(state, "go, go, go, go, act, go") == "ann bo cy di ann bo cy"


@on_each_engine
def test_a_round_is_over_once_for_each_time_round(engine):
    rules = "counting: {text: Count., after: turn_end, when: round_over, do: rounds += 1}"
    state = ordering("eliminated += mover", engine, rules)
    assert played(state, "go, go, go, act").scores["ann"] == 13
    assert played(state, "go, go, go, act, go, go").scores["ann"] == 13
    assert played(state, "go, go, go, act, go, go, go").scores["ann"] == 23


@on_each_engine
def test_turn_to_and_take_turn_give_a_turn_to_whomever_they_name(engine):
    rules = "giving: {text: Give., move: give, do: turn_to(ann)}"
    assert (
        movers(ordering("eliminated += mover", engine, rules), "act, give, go") == "ann bo ann bo"
    )
    head = ORDER + "flow: |\n  eliminated += cy\n  take_turn(cy)\n"
    assert movers(ordering("rounds += 1", engine, head=head), "go") == "cy di"


@on_each_engine
def test_a_loop_goes_clockwise(engine):
    step = 'for player in clockwise(others): cash[player] = choose(1..1, "Q", by=player)'
    assert movers(ordering(step, engine), "go, go, act, 1, 1, 1") == "ann bo cy di ann bo di"


def test_a_turn_for_nobody_in_particular_goes_to_whoever_is_next():
    lines = ["take_turn()", "take_turn()", "turn_to(bo)", "pot = roll(1..2)"]
    head = flowing(*lines, "while pot < 4: take_turn()")
    state = start("pot += 1", head=head, rules=END)
    assert movers(state, "go, go, 1, go, go, go") == "ann bo chance bo cy ann"
    with pytest.raises(rulewright.RulesetError) as raised:
        start("pot += 1", head=flowing("take_turn(to_move)"), rules=END)
    assert raised.value.diagnostics[0].mended == "  take_turn()"
