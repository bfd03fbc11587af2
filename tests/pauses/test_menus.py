"""Menus, pauses that are `required`, and what `can` and `prefer` make of steps that pause."""

import pytest

from loading import played
from pauses.tiny import GEMS, asked, offered, on_each_engine, refusal, start

HEAD = GEMS + "state: {pot: number, chest: set of gem}\nscore: pot\n"


@on_each_engine
def test_a_menu_offers_the_alternatives_whose_conditions_hold(engine):
    do = """
    menu("Choose", by=bo):
      "add one": pot += 1
      "double" if pot > 0:
        pot *= 2
        pot += choose(0..1, "And?")
    pot += 10
    """
    state = start(do, engine, head=HEAD).play("go")
    assert asked(state) == ("bo", ["add one"]) and state.prompt("bo") == "Choose"
    assert refusal(state, "double").rule == "going"
    state = played(state, "add one, go")
    assert offered(state) == ["add one", "double"]
    assert played(state, "double, 1").scores["ann"] == 33


@on_each_engine
def test_an_optional_menu_may_be_declined(engine):
    do = 'menu("Q", optional=true):\n  "one": pot = 1\n  else: pot = 2'
    state = start(do, engine, head=HEAD).play("go")
    assert {move: state.play(move).scores["ann"] for move in offered(state)} == {
        "one": 1,
        "done": 2,
    }


ROUND = """
menu("Challenge?", by=clockwise(others)):
  "challenge" if chooser != cy: pot = 10 * chooser.number + mover.number
  else: pot = 99
"""


@on_each_engine
def test_a_menu_goes_round_until_one_accepts_or_all_pass(engine):
    state = played(start(ROUND, engine, head=HEAD, players="ann, bo, cy, di"), "go")
    assert asked(state) == ("bo", ["challenge", "done"])
    assert (state.play("challenge").scores["ann"], offered(state.play("challenge"))) == (21, ["go"])
    assert asked(state.play("done")) == ("di", ["challenge", "done"])
    assert played(state, "done, challenge").scores["ann"] == 41
    state = played(state, "done, done")
    assert state.scores["ann"] == 99
    assert [played(state, moves).to_move for moves in ("go", "go, done")] == [("di",), ("ann",)]


def test_a_menu_that_goes_round_nobody_runs_its_else():
    do = 'menu("Q", by=[p for p in players if pot > 0]):\n  "up": pot = 1\n  else: pot = 2'
    assert start(do, head=HEAD).play("go").scores["ann"] == 2


STOCK = "stocking: {text: Stock a gem., move: stock(gem in gems - chest), do: chest += gem}\n"
TAKE = 'chest -= choose(chest, "Take", required=true)\n'


def gems_needed(do, engine, head=HEAD):
    """How many gems the chest must hold before `go` is legal."""
    state = start(do, engine, head=head, rules=STOCK)
    for held in range(4):
        if "go" in offered(state):
            return held
        assert refusal(state, "go").rule == "going"
        state = state.play(state.moves()[0])


@on_each_engine
@pytest.mark.parametrize(
    ("do", "needed"),
    [
        (TAKE, 1),
        (TAKE * 2, 2),
        ("for time in 1..3: " + TAKE, 3),
        ("chest += topaz\n" + TAKE * 2, 1),
        ("if pot > 0: " + TAKE, 0),
        ("pot = roll(1..2)\n" + TAKE, 0),
        ('pot = choose(1..2, "Q")\n' + TAKE, 0),
        (TAKE + "pot = roll(1..2)\n" + TAKE, 1),
        ('menu("Q", required=true):\n  "take" if count(chest) > 1: pot = 1', 2),
        ('chest -= choose(chest, "Q", count=2, required=true)', 2),
        ('chest -= choose(chest, "Q", count=1..3, where=ruby in selection, required=true)', 3),
        ('chest -= choose(chest, "Q", by=cy, required=true)', 1),
    ],
)
def test_a_move_is_legal_only_if_its_required_pauses_can_be_answered(do, needed, engine):
    assert gems_needed(do, engine) == needed


@on_each_engine
def test_a_required_pause_offers_only_answers_that_lead_through_the_next(engine):
    do = 'let n = choose(1..4, "Low", required=true)\npot = choose(n + 2..5, "High", required=true)'
    state = start(do, engine, head=HEAD).play("go")
    assert offered(state) == ["1", "2", "3"]
    assert state.scores["ann"] == 0


@on_each_engine
def test_a_spell_with_no_target_is_refused_by_its_own_name(engine):
    head = """
    state: {pot: number}
    tables:
      spells:
        rows:
          gift: {text: Add one., effect: pot += 1}
          theft: {text: Take some., effect: 'pot -= choose(1..min(pot, 3), "Q", required=true)'}
    """
    rules = "casting: {text: Cast., move: cast(spell in spells), do: spell.effect()}"
    state = start("", engine, head=head, rules=rules)
    assert offered(state) == ["cast gift"]
    assert refusal(state, "cast theft").rule == "theft"
    assert offered(state.play("cast gift")) == ["cast gift", "cast theft"]


@on_each_engine
def test_can_asks_about_the_move_that_begins_the_steps(engine):
    head = HEAD.replace("score: pot", "score: 1 if can(player, go) else 0")
    state = start(TAKE, engine, head=head, rules=STOCK)
    assert state.scores["ann"] == 0
    assert state.play("stock jet").scores["bo"] == 1


@on_each_engine
def test_prefer_ranks_the_move_and_not_its_answers(engine):
    rules = STOCK + "eager: {text: Go if you can., restrict: go, prefer: true}"
    state = start(TAKE + 'pot = choose(1..2, "Q")', engine, head=HEAD, rules=rules)
    state = state.play("stock jet")
    assert offered(state) == ["go"] and refusal(state, "stock opal").rule == "eager"
    assert offered(played(state, "go, jet")) == ["1", "2"]


STEPS = """
stepping:
  text: Step up to 5 in all.
  move: step(size in 1..3)
  require: pot + size <= 5
  do: |
    pot += size
    if size == 1: PAUSE
    if pot < 5: again()
most: {text: Take the most steps., restrict: step, prefer: 1, depth: 3}
"""


@on_each_engine
@pytest.mark.parametrize("pause", ["chest += roll(gems)", 'chest += choose(gems, "Q", by=bo)'])
def test_a_deep_preference_stops_at_luck_and_at_another_player_s_answer(pause, engine):
    # 1 stops at once; 2, 2, 1 is three steps; 3 leaves room for only one more that counts.
    state = start("", engine, head=HEAD, rules=STEPS.replace("PAUSE", pause))
    assert offered(state) == ["step 2"]
    assert offered(played(state, "step 2, step 2, step 1")) == ["jet", "opal", "ruby", "topaz"]


@on_each_engine
def test_a_deep_preference_never_counts_an_answer_as_a_move(engine):
    rules = STEPS.replace("PAUSE", 'chest += choose(gems, "Q")')
    state = start("", engine, head=HEAD, rules=rules)
    assert offered(state) == ["step 2"]
    assert offered(played(state, "step 2, step 2, step 1")) == ["jet", "opal", "ruby", "topaz"]
