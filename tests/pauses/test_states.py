"""States in the middle of an effect are values: equal, hashed, pickled and saved."""

import pickle

import pytest

import rulewright
from loading import played
from pauses.tiny import GEMS, asked, load, on_each_engine, shown, start, text_of
from playing import random_states
from rulewright.table import Table

HEAD = GEMS + "state: {pot: number, brief: {lasts: move}}\nscore: pot\n"
LAST = 'pot += choose(0..1, "Last", by=cy)'


def alike(one, other):
    assert (one.digest() == other.digest()) == (one == other)
    assert one != other or hash(one) == hash(other)
    return one == other


@on_each_engine
@pytest.mark.parametrize(
    ("do", "moves", "others", "equal"),
    [
        (f'let n = choose(1..2, "Q")\n{LAST} * n', "1", "2", False),
        (f'let n = choose(1..2, "Q")\npot = n // 5\n{LAST}', "1", "2", True),
        (f'let n = choose(1..2, "Q")\n{LAST}\nn = 4\npot += n // 5', "1", "2", True),
        (f'brief = choose(1..2, "Q")\n{LAST} * brief', "1", "2", False),
        (f'if may("Q"): {LAST}\nelse: {LAST} * 2', "yes", "no", False),
        (f"for n in 1..3: {LAST}", "0", "0, 0", False),
        ('pot = sum(choose(1..4, "Q", count=3)) // 99', "1, 3", "2, 3", False),
        ('pot = sum(choose(1..4, "Q", count=2))\npot += roll(1..2)', "1, 4", "2, 3", True),
        (
            'let all = choose(gems, "Q", count=2, ordered=true)\npot = roll(1..2) * all[1].number',
            "jet, opal",
            "opal, jet",
            False,
        ),
    ],
)
def test_paused_states_are_equal_when_they_would_go_on_alike(do, moves, others, equal, engine):
    state = start(do, engine, head=HEAD).play("go")
    assert alike(played(state, moves), played(state, others)) == equal


@on_each_engine
def test_the_mover_is_part_of_a_paused_state(engine):
    rules = """
    passing: {text: Pass., move: pass}
    """
    state = start(f"{LAST} * mover.number", engine, head=HEAD, rules=rules)
    assert not alike(state.play("go"), played(state, "pass, go"))
    assert alike(state.play("go"), played(state, "pass, pass, pass, go"))


@on_each_engine
def test_an_input_of_the_move_is_part_of_a_paused_state_while_a_rule_needs_it(engine):
    rules = f"""
    naming: {{text: Name., move: name(n in 1..2), do: '{LAST}'}}
    paying: {{text: Pay., after: name, do: pot += n // 5}}
    """
    one, other = (start("", engine, head=HEAD, rules=rules).play(f"name {n}") for n in "12")
    assert not alike(one, other) and alike(one.play("0"), other.play("0"))


BUSY = """
cards: {ranks: [1..4], copies: 2}
piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
state: {pot: number, brief: {lasts: move}}
tables:
  spells:
    rows:
      echo:
        text: Echo.
        effect(n): |
          if n < 3 and may("Again?"): this.effect(n + 1)
          brief += n
"""
STEPS = """
deal(3, from=deck, to=hand[mover])
let kept = choose(hand[mover], "Keep", count=0..2, ordered=true)
echo.effect(1)
for player in together(others):
  pot += choose(1..2, "Bid")
menu("Well?", by=clockwise(others)):
  "object": pot += roll(1..3) + count(kept) + brief
put(hand[mover], deck)
pot = 0
"""


@on_each_engine
def test_finished_steps_leave_nothing_behind(engine):
    first = start(STEPS, engine, head=BUSY)
    for seed in range(3):
        states = random_states(first.game, seed, 60)
        rested = [s for s in states if s.to_move == ("ann",) and str(s.moves()[0]) == "go"]
        assert len(rested) > 1
        assert all(alike(state, first) and state.view("bo") == first.view("bo") for state in rested)


@pytest.mark.slow
def test_every_engine_gives_one_digest():
    games = [load(text_of(STEPS, BUSY), engine) for engine in ("plain", "reference", "native")]
    trails = {tuple(state.digest() for state in random_states(game, 1, 30)) for game in games}
    assert len(trails) == 1


def test_a_state_in_mid_effect_pickles():
    states = random_states(load(text_of(STEPS, BUSY)), 2, 16)
    for state, copy, after in zip(
        states, pickle.loads(pickle.dumps(states)), states[1:], strict=False
    ):
        assert alike(copy, state) and shown(copy, "bo") == shown(state, "bo")
        by, move = after.last
        assert copy.play(str(move), by).digest() == after.digest()


@pytest.mark.slow
def test_a_game_is_saved_in_mid_effect(tmp_path):
    (tmp_path / "busy.yaml").write_text(text_of(STEPS, BUSY))
    game = rulewright.load(tmp_path / "busy.yaml", engine="reference")
    for state in random_states(game, 2, 16)[2::4]:
        path = tmp_path / f"{state.ply}.game"
        Table.at(state, dict.fromkeys(game.players, "human"), seed=0).save(path)
        opened = Table.open(path).state
        assert opened.digest() == state.digest() and asked(opened) == asked(state)
