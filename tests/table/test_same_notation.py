"""Two legal moves with one notation are a fault, so that no save reopens somewhere else."""

import pickle

import pytest

import rulewright
from rulewright.table import DamagedSave, Table

ADDING = """\
format: 1
players: [a]
state: {n: number}
rules:
  constitutive:
    rest: {text: Rest., move: rest}
    add: {text: Add., move: add(k in 1..2), notation: add, when: times(rest) > 0, do: n += k}
"""
FORCED = ADDING.replace("move: rest", "move: rest, when: times(rest) == 0")
# What release 1.0 saved after each of the two moves that are written `add`.
SAVED = (
    "Rulewright saved game, format 1\ngame: it.yaml\nseat: a = human\nseed: 1\n\nruleset: it.yaml\n"
    + "".join(f"| {line}\n" for line in ADDING.splitlines())
    + "\nmoves:\n1. a: rest\n2. a: add\n3. a: rest\ndigest: "
)
FIRST, SECOND = "18671b1a92810c52\n", "28485f4ef56c8eca\n"


def loaded(text, engine="reference"):
    return rulewright.load("it.yaml", engine=engine, sources={"it.yaml": text})


def written(*notations):
    moves = "".join(
        f"    r{n}: {{text: Go., move: m{n}, notation: '{each}', do: n = {n}}}\n"
        for n, each in enumerate(notations)
    )
    return loaded(ADDING.partition("    rest:")[0] + moves)


def fault(action):
    with pytest.raises(rulewright.RulesetError) as raised:
        action()
    [found] = raised.value.diagnostics
    return found.code, found.rule, found.moves


@pytest.mark.parametrize("move", ["add", " ADD ", 1, 2])
def test_making_either_is_a_fault_and_the_other_moves_go_on(move, engine):
    state = loaded(ADDING, engine).start().play("rest")
    move = state.game.move(move) if isinstance(move, int) else move
    assert fault(lambda: state.play(move)) == ("same-notation", "add", ["rest"])
    assert state.play("rest").ply == 2


@pytest.mark.parametrize("seat", ["random", "computer:5", "luck"])
def test_whoever_makes_it_the_save_stops_short_and_reopens(seat, tmp_path):
    text = FORCED.replace("move: add", "chance: add") if seat == "luck" else FORCED
    table = Table(loaded(text), {"a": seat.replace("luck", "random")}, seed=1)
    table.save(tmp_path / "it.game")
    assert fault(table.run) == ("same-notation", "add", ["rest"])
    assert Table.open(tmp_path / "it.game").state == table.state


def test_the_odds_do_not_drop_one_of_the_two():
    state = loaded(FORCED.replace("move: add", "chance: add")).start().play("rest")
    assert fault(state.odds)[0] == "same-notation"


def test_moves_of_two_rules_that_differ_only_in_runs_of_spaces_are_written_alike():
    assert fault(lambda: written("go on", "go   on").start().play("go on")) == (
        "same-notation", "r1", [],
    )  # fmt: skip


def test_one_notation_serves_moves_that_are_never_legal_together():
    text = ADDING.replace("when: times(rest) > 0", "require: k == 1 + n % 2")
    table = Table(loaded(text))
    for _ in range(3):
        table.play("add")
    assert [move.arguments["k"] for _, move in table.state.history] == [1, 2, 2]
    assert Table.from_text(table.text()).state == table.state


def test_case_and_spacing_tell_moves_apart_where_they_must():
    game = written("Bc4", "bc4", "1 11", "11 1")
    for typed, meant in {"Bc4": 0, "bc4": 1, " B c4": 0, "1   11": 2, "11\t1 ": 3}.items():
        table = Table(game)
        table.play(typed)
        assert Table.from_text(table.text()).state.last[1].id == meant
    for typed, choices in {"BC4": "`Bc4` or `bc4`", "111": "`1 11` or `11 1`"}.items():
        with pytest.raises(rulewright.IllegalMove, match=choices):
            game.start().play(typed)


def test_copies_of_a_card_are_one_move_but_two_cards_of_a_rank_are_two():
    text = """\
format: 1
players: [a]
cards: {ranks: [J, Q], suits: [hearts], copies: 3}
piles: {deck: {}, table: {}}
rules:
  constitutive:
    laying: {text: Lay., move: lay(card in deck), notation: "{card.rank}", do: "put(card, table)"}
    ending: {text: Stop., end: not any(deck)}
"""
    table = Table(loaded(text), {"a": "random"}, seed=1)
    table.run()
    assert table.ply == 6 and Table.from_text(table.text()).state == table.state
    start = loaded(text.replace("[hearts]", "[hearts, spades]")).start()
    assert fault(lambda: start.play("J"))[0] == "same-notation"


def test_a_released_save_opens_whole_if_its_digest_bears_out_the_first_reading():
    state = Table.from_text(SAVED + FIRST).state
    assert [move.id for _, move in state.history] == [0, 1, 0]
    assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize("digest", [SECOND, "0\n"])
def test_otherwise_it_opens_as_far_as_the_doubtful_move(digest):
    with pytest.raises(DamagedSave, match="both written `add`") as raised:
        Table.from_text(SAVED + digest)
    [found] = raised.value.diagnostics
    assert (found.code, found.source, raised.value.table.ply) == ("corrected-save", "2. a: add", 1)
