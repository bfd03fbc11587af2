"""The points of meaning that real games strain, as the language reference settles them."""

import pickle
from fractions import Fraction

import pytest

import rulewright
from language.rulesets import fault, load, refusal, start, text
from loading import game, legal, played
from rulewright.simulation import random_games

COUNTER = "state: {n: number}\nscore: n"


def test_the_turn_passes_unless_kept_and_the_last_call_wins():
    state = start(
        """
        plain:
          move: plain
        keeping:
          move: keep
          do: again()
        changing:
          move: change
          do: begin(late)
        naming:
          move: name
          do: [again(), turn_to(c)]
        undoing:
          move: both
          do: [turn_to(c), again()]
        """,
        "players: [a, b, c]\nphases: [early, late]",
    )
    next_up = {move: state.play(move).to_move[0] for move in legal(state)}
    assert next_up == {"plain": "b", "keep": "a", "change": "a", "name": "c", "both": "a"}
    assert state.play("plain").turn_ended and not state.play("keep").turn_ended


def test_the_order_of_the_turn_cycle():
    rules = """
        starting:
          after: turn_start
          when: n > 0
          do: n = n * 10 + 5
        closing:
          after: turn_end
          do: n = n * 10 + 4
        second:
          after: go
          do: n = n * 10 + 2
        going:
          move: go
          do: n = 1
        third:
          after: go
          do: n = n * 10 + 3
        ending:
          end: n > 0
          do: n = n * 10 + 6
        checked:
          invariant: n == 0 or n == 123456
        """
    assert start(rules, COUNTER).play("go").scores["a"] == 123456


def test_who_is_who():
    rules = """
        going:
          move: go
          require: mover == a
          do: ask(roll, of=b)
        rolling:
          chance: roll
          do: roller = mover
        ending:
          end: roller == b and to_move == b and can(a, go) and not can(b, go)
          winner: mover
        """
    assert played(start(rules, "state: {roller: player}"), "go, roll").winners == ("b",)


def test_a_variant_keeps_places_and_adds_last():
    base = text("one:\n  move: go\n  do: n = 1\ntwo:\n  after: go\n  do: n = n * 10 + 2", COUNTER)
    variant = """
format: 1
extends: base
replace:
  two: {text: Seven., after: go, do: n = n * 10 + 7}
rules:
  implicit:
    last: {text: Nine., after: go, do: n = n * 10 + 9}
    early: {text: Five., before: two, after: go, do: n = n * 10 + 5}
"""

    def loaded(source):
        return rulewright.load("v.yaml", sources={"v.yaml": source, "base.yaml": base})

    assert loaded(variant).start().play("go").scores["a"] == 1579
    assert fault(loaded, variant.replace("  two: {", "  too: {")).code == "unknown-rule"
    assert fault(loaded, variant + "drop: three\n").code == "unknown-rule"
    assert fault(loaded, variant.replace("last:", "one:")).code == "duplicate-name"


def test_no_legal_move_is_a_fault_unless_skipped(engine):
    rules = "going:\n  move: go\n  when: mover == a\n"
    found = fault(start(rules, engine=engine).play("go").moves)
    assert (found.code, found.moves) == ("no-move", ["go"])
    skipping = rules + "skipping:\n  skip: not can(to_move)"
    assert start(skipping, engine=engine).play("go").to_move == ("a",)


def test_skipping_everybody_for_ever_is_a_fault():
    assert fault(start, "going:\n  move: go\nskipping:\n  skip: true").code == "no-move"


def test_the_ply_limit_cuts_a_game_short():
    state = played(start("going:\n  move: go", "ply_limit: 3"), "go, go, go")
    assert state.over and state.cut_short and not state.winners and state.ending is None
    assert (state.to_move, state.moves()) == ((), [])
    assert load("going:\n  move: go").ply_limit == 10_000


def test_follow_ups_come_newest_first_and_before_the_turn_passes():
    rules = """
        going:
          move: go
          do: |
            ask(one, of=players)
            ask([two, three], times=2)
        one:
          move: one
          do: |
            if mover == a:
              ask(luck)
        two:
          move: two
        three:
          move: three
        luck:
          chance: luck
        """
    state, offered = start(rules), []
    for _ in range(7):
        offered.append((*state.to_move, *legal(state)))
        state = state.play(state.moves()[0])
    assert offered == [
        ("a", "go"),
        ("a", "one"),
        ("chance", "luck"),
        ("b", "one"),
        ("a", "three", "two"),
        ("a", "three", "two"),
        ("b", "go"),
    ]


def test_a_deck_is_a_bag_and_copies_are_one_choice(engine):
    head = """
        cards: |
          card | copies
          ace  | 1
          pip  | 3
        piles: {deck: {}, drawn: {}}
        """
    rules = "drawing:\n  chance: draw(card in deck)\n  do: put(card, drawn)"
    state = start(rules, head, engine=engine)
    assert state.odds() == {"draw ace": Fraction(1, 4), "draw pip": Fraction(3, 4)}
    assert played(state, "draw pip, draw pip").odds()["draw pip"] == Fraction(1, 2)
    assert legal(played(state, "draw pip, draw pip, draw pip")) == ["draw ace"]


def test_commits_are_judged_before_any_and_made_together(engine):
    rules = """
        grabbing:
          move: grab(k in 1..pot)
          together: true
          do: took[mover] = k
        sharing:
          after: grab
          do: |
            pot -= min(sum(took), pot - 1)
            turn_to(b)
        """
    head = "state: {pot: {type: 1..3, start: 3}, took: {per: player}}\nscore: took[player]"
    state = start(rules, head, engine=engine)
    one, other = state.play("grab 3", "b"), state.play("grab 1", "b")
    assert (state.to_move, one.to_move) == (("a", "b"), ("a",))
    assert legal(one) == legal(state) and one.scores == state.scores
    assert one.information("a") == other.information("a") and one.view("b") != other.view("b")
    assert refusal(one, "grab 1", "b") == "grabbing"
    both = one.play("grab 2")
    assert both == state.play("grab 2").play("grab 3") and both.scores == {"a": 2, "b": 3}
    assert legal(both) == ["grab 1"]


def test_look_ahead_changes_nothing(engine):
    rules = """
        adding:
          move: add(k in 1..3)
          do: n += k
        doubling:
          after: add
          do: n *= 2
        modest:
          restrict: add
          require: afterwards(n) != 4 and supposing(bump(k), n) != 3
        """
    state = start(rules, COUNTER + "\ndefine: {bump(k): n += k}", engine=engine)
    assert legal(state) == ["add 1"] and state.scores["a"] == 0


def test_ranking_looks_to_the_end_of_the_turn_and_stops_at_chance():
    rules = """
        stepping:
          move: step(k in 1..3)
          require: n + k <= 5
          do: |
            n += k
            if k == 1:
              ask(roll)
            if k < 3:
              again()
        rolling:
          chance: roll
        greedy:
          restrict: step
          prefer: k
          depth: 2
        """
    state = start(rules, COUNTER)
    assert legal(state) == ["step 2"] and refusal(state, "step 3") == "greedy"


def test_any_other_circle_through_look_ahead_is_refused():
    found = fault(load, "passing:\n  move: pass\n  require: not can(mover)")
    assert (found.code, found.rule) == ("look-ahead-cycle", "passing")


def test_equality_takes_in_histories_but_not_the_trail():
    rules = "setting:\n  move: set(k in 0..2)\n  do: n = k"
    one, other = (
        played(start(rules, COUNTER), moves) for moves in ("set 1, set 0", "set 2, set 0")
    )
    assert one == other and hash(one) == hash(other)
    assert one.information("a") != other.information("a")
    assert [str(move) for _, move in pickle.loads(pickle.dumps(one)).history] == ["set 1", "set 0"]
    kept = start(rules, COUNTER + "\nhistory: {seen: [n]}")
    assert played(kept, "set 1, set 0") != played(kept, "set 2, set 0")


def test_a_position_does_not_repeat_itself():
    rules = "setting:\n  move: set(k in 0..2)\n  do: n = k"
    state = start(rules, "state: {n: number}\nhistory: {seen: [n]}\nscore: repeats(seen)")
    counts = [played(state, ["set 1", "set 0", "set 0"][:made]).scores["a"] for made in range(4)]
    assert counts == [0, 0, 1, 2]


@pytest.mark.parametrize(("low", "high"), [(0, 127), (-128, 127), (0, 300), (-300, 300)])
def test_a_history_tells_apart_positions_that_differ_in_one_small_number(low, high):
    head = f"state: {{n: {{per: 1..9, type: {low}..{high}, start: 0}}}}\nhistory: {{seen: [n]}}"
    rules = f"setting:\n  move: set(k in 1..9, to in [{low or 2}, 0, 1, {high}])\n  do: n[k] = to"
    state = start(f"{rules}\nagain:\n  end: repeats(seen) > 0", head)
    for place in range(1, 10):
        for value in (high, low or 2, 1):
            assert not state.over
            state = state.play(f"set {place} {value}")
    assert not state.over and state.play(f"set 9 {high}").over


def test_a_secret_governs_notation_narration_and_panels():
    rules = "hiding:\n  move: hide(k in 41..42)\n  seen_by: mover\n  do: held[mover] = k"
    head = "state: {held: {per: player, seen_by: owner}}\nscore: held[player]"
    one, other = (start(rules, head).play(move) for move in ("hide 41", "hide 42"))
    for look in ("view", "information", "scene", "seen", "story"):
        assert getattr(one, look)("b") == getattr(other, look)("b")
        assert getattr(one, look)("a") != getattr(other, look)("a")
    assert one.seen("b") == "hide ?" and one.scene("b").seats[0].score is None


def test_a_secret_move_that_could_be_another_has_no_name():
    rules = "x:\n  move: bluff\n  seen_by: mover\ny:\n  move: mean_it\n  seen_by: mover"
    one, other = (start(rules).play(move) for move in ("bluff", "mean it"))
    assert one.seen("b") == "?" and one.story("b") == other.story("b")


def test_move_ids_are_fixed_and_moves_come_in_their_order():
    loaded = load("x:\n  move: x(i in 1..2, j in [7, 5])\ny:\n  move: y")
    assert [(move.id, str(move)) for move in loaded.start().moves()] == [
        (0, "x 1 5"),
        (2, "x 1 7"),
        (3, "x 2 5"),
        (5, "x 2 7"),
        (6, "y"),
    ]
    assert loaded.action_count == 7
    with pytest.raises(rulewright.IllegalMove):
        loaded.move(7)


def test_luck_is_the_documented_generator(engine):
    def stir(key, word):
        z = (key + 0x9E3779B97F4A7C15) % 2**64 ^ word
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    state = start("rolling:\n  chance: roll(k in 0..9)", "ply_limit: 20", engine=engine)
    rolls = [stir(stir(stir(0, 77), 5), ply) * 10 >> 64 for ply in range(20)]
    assert list(random_games(state, seed=77, first=5, count=1)[0].moves) == rolls


def test_a_diagram_zeroes_the_counters_and_skips_their_invariants():
    rules = """
        placing:
          move: place(cell in empty)
          do: put(mover.stone, cell)
        counted:
          invariant: count(occupied) == times(place)
        """
    head = """
        board: {grid: 3x1}
        pieces: {stone: {a: A, b: B}}
        score: times(place)
        examples:
          unstated: {position: A B .}
          stated: {position: A B ., times: {place: 1}}
        """
    assert start(rules, head, example="unstated").play("place c1").scores["a"] == 1
    assert fault(start, rules, head, example="stated").code == "broken-invariant"


def test_notation_is_matched_loosely_and_legal_moves_first():
    assert str(game("life").start().play("career").find("  JOBchef ")) == "job chef"
    north = played(game("oware").start(), "a")
    assert north.last[1].sites == ("A",) and north.find("A").sites == ("a",)
    rules = 'going:\n  move: go\n  notation: "{mover}"'
    assert fault(load, rules).code == "not-constant"


def test_which_rule_a_refusal_cites():
    rules = """
        taking:
          move: take(k in 1..4 - n)
          phase: early
          do: [n = 1, begin(early)]
        later:
          move: rest
          phase: late
        odd:
          restrict: take
          require: k != 2
        small:
          restrict: take
          require: k != 2 and k != 4
        large:
          restrict: take
          prefer: k
        """
    state = start(rules, "state: {n: 0..1}\nphases: [early, late]")
    cited = {move: refusal(state, move) for move in ("rest", "take 1", "take 2", "take 4", "nap")}
    assert cited == {
        "rest": "later",
        "take 1": "large",
        "take 2": "odd",
        "take 4": "small",
        "nap": None,
    }
    assert refusal(state, "take 3", "b") == refusal(state.play("take 3"), "take 4") == "taking"


def test_names():
    rules = (
        "going:\n  move: pass(from in 1..2)\n  do: |\n    let local = from\n    mine = local + a1"
    )
    head = "board: {grid: 2x2}\nstate: {mine: number}\ndefine: {a1: 40}\nscore: mine"
    assert start(rules, head).play("pass 2").scores["a"] == 42
    assert fault(load, rules.replace("let ", ""), head).code == "unknown-name"


FAULTS = {
    "n = 9_223_372_036_854_775_807 + k": "overflow",
    "n = 1 // (k - 1)": "zero-divisor",
    "n = few[k]": "bad-index",
    "push([k, k, k], few)": "full-list",
    "n = nobody_yet.number": "none-used",
    "small = k + 1": "out-of-range",
}


def test_faults_are_alike_on_both_engines(engine):
    rules = "".join(
        f"r{i}:\n  move: m{i}(k in 1..2)\n  do: {step}\n" for i, step in enumerate(FAULTS)
    )
    rules += "dividing:\n  move: divide(k in 1..2)\n  do: n = (-7 // (k + 1)) * 10 + -7 % (k + 1)"
    head = "state: {n: number, few: {list: 2}, nobody_yet: player, small: 0..1}\nscore: n"
    state = start(rules, head, engine=engine)
    for index, code in enumerate(FAULTS.values()):
        found = fault(state.play, f"m{index} 1")
        assert (found.code, found.rule, found.moves) == (code, f"r{index}", [f"m{index} 1"])
    assert state.play("divide 1").scores["a"] == (-7 // 2) * 10 + -7 % 2


def test_an_ending_that_overrides_is_tested_first():
    rules = """
        going:
          move: go
          do: n = 1
        drawn:
          end: n == 1
        lost:
          end: n == 1
          loser: mover
          overrides: drawn
        """
    state = start(rules, "players: [a, b, c]\n" + COUNTER).play("go")
    assert (state.ending, state.winners) == ("lost", ("b", "c"))
    assert state.payoffs == {"a": -1, "b": 1, "c": 1}


def test_teams_share_a_win():
    head = """
        players: [n, e, s, w]
        tables:
          teams: |
            player | team
            n      | us
            e      | them
            s      | us
            w      | them
        """
    rules = "going:\n  move: go\nending:\n  end: times(go) == 2\n  winner: mover.team"
    assert played(start(rules, head), "go, go").winners == ("e", "w")


def test_payoffs_keep_to_their_range_and_sum():
    rules = """
        going:
          move: go(k in 1..3)
          do: n = k
        ending:
          end: n > 0
          payoff: n if player == b else -1
        """
    state = start(rules, COUNTER + "\npayoffs: {range: -2..2, sum: 0}")
    assert (state.play("go 1").payoffs, state.play("go 1").winners) == ({"a": -1, "b": 1}, ("b",))
    assert [fault(state.play, move).code for move in ("go 2", "go 3")] == [
        "payoff-sum",
        "payoff-range",
    ]


def test_a_cell_or_move_keeps_its_name_when_a_built_in_is_added():
    text = """
format: 1
players: [a, b]
board: {layout: active resting}
pieces: {stone: x}
rules:
  constitutive:
    placing:
      text: Place.
      move: eliminated
      do: |
        let target = active
        put(stone, target)
    ending: {text: End., end: active in stone and times(eliminated) == 1}
"""
    state = rulewright.load("g.yaml", sources={"g.yaml": text}).start()
    assert not state.over and state.play("eliminated").over
