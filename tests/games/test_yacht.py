"""Yacht against a scorer that was written from the rules of the game, with nothing shared."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

from loading import game, legal, played

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
THROWS = list(combinations_with_replacement(range(1, 7), 5))


def worth(dice, sheet):
    """What a throw would score in each box of the sheet."""
    (commonest, most), *rest = Counter(dice).most_common()
    house = most == 3 and len(rest) == 1
    marks = "".join("x" if face in dice else " " for face in range(1, 7))
    boxes = {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)}
    boxes |= {"choice": sum(dice), "yacht": 50 * (most == 5)}
    if sheet == "classic":
        return boxes | {
            "four of a kind": 4 * commonest * (most >= 4),
            "full house": sum(dice) * house,
            "little straight": 30 * (marks == "xxxxx "),
            "big straight": 30 * (marks == " xxxxx"),
        }
    return boxes | {
        "three of a kind": sum(dice) * (most >= 3),
        "four of a kind": sum(dice) * (most >= 4),
        "full house": 25 * house,
        "little straight": 30 * ("xxxx" in marks),
        "big straight": 40 * ("xxxxx" in marks),
    }


def total(written, sheet):
    bonus = sheet == "long" and sum(written.get(box, 0) for box in UPPER) >= 63
    return sum(written.values()) + 35 * bonus


@pytest.mark.parametrize("sheet", ["classic", "long"])
@pytest.mark.parametrize("engine", ["plain", "reference", "native"])
@pytest.mark.slow
def test_every_box_for_every_throw(sheet, engine):
    start = game("yacht", engine, 1, sheet=sheet).start()
    assert len(THROWS) == 252
    for dice in THROWS:
        state = played(start, map(str, dice))
        boxes = [move for move in state.moves() if move.name == "fill"]
        assert {str(box): state.play(box).scores["red"] for box in boxes} == worth(dice, sheet)


def thrown(state, kept, luck):
    dice = list(kept)
    while len(dice) < 5:
        assert {face: odds * 6 for face, odds in state.odds().items()} == dict.fromkeys("123456", 1)
        dice.append(luck.randint(1, 6))
        state = state.play(str(dice[-1]))
    return state, dice


@pytest.mark.parametrize(
    ("engine", "players", "sheet"),
    [
        ("plain", 3, "classic"),
        ("reference", 1, "classic"),
        ("reference", 4, "long"),
        ("native", 2, "long"),
    ],
)
@pytest.mark.slow
def test_whole_games(engine, players, sheet):
    loaded, luck, bonuses = game("yacht", engine, players, sheet=sheet), random.Random(players), 0
    for _ in range(3):
        state, sheets = loaded.start(), {player: {} for player in loaded.players}
        for player in loaded.players * (12 if sheet == "classic" else 13):
            written = sheets[player]
            state, dice = thrown(state, [], luck)
            for throws_left in (2, 1, 0):
                empty = {box: n for box, n in worth(dice, sheet).items() if box not in written}
                assert state.to_move == (player,)
                assert legal(state) == sorted([*empty, *["throw"][:throws_left]])
                # Collecting one number, as people do, brings the bonus within reach.
                wanted = [face for face in dice if UPPER[face - 1] in empty]
                kept = [face for face in dice if wanted and face == max(wanted, key=dice.count)]
                if not throws_left or len(kept) == 5 or luck.random() < 0.05:
                    break
                kept = kept or luck.sample(dice, luck.randint(0, 4))
                state = played(state, ["throw", *map(str, sorted(kept))])
                state = state.play("done") if state.to_move == (player,) else state
                state, dice = thrown(state, kept, luck)
            box = UPPER[kept[0] - 1] if len(kept) >= 3 and wanted else luck.choice(sorted(empty))
            state, written[box] = state.play(box), empty[box]
            assert state.scores == {each: total(sheets[each], sheet) for each in sheets}
        best = max(state.scores.values())
        assert state.over and state.payoffs == state.scores
        assert set(state.winners) <= {each for each in sheets if state.scores[each] == best}
        bonuses += sum(total(each, sheet) > sum(each.values()) for each in sheets.values())
    assert (bonuses > 0) == (sheet == "long")


def test_each_set_of_dice_can_be_kept_in_just_one_way():
    def selections(state, picked):
        if state.to_move == ("chance",):
            return [tuple(sorted(picked))]
        after = ((state.play(m), [] if str(m) == "done" else [int(str(m))]) for m in state.moves())
        return [each for then, pick in after for each in selections(then, picked + pick)]

    dice = (2, 2, 3, 6, 6)
    state = played(game("yacht").start(), [*map(str, dice), "throw"])
    subsets = {each for size in range(5) for each in combinations(dice, size)}
    assert sorted(selections(state, [])) == sorted(subsets)
