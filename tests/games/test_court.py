"""Court's secrets and rounds. Its examples state what each card does."""

import pytest

from loading import game, legal, played
from playing import random_states


def dealt(cards):
    """The card set aside, then Rose's, Ivy's and Fern's, and then Rose's draw."""
    return played(game("court").start(), cards)


def who_can_tell(one, other):
    return [p for p in (*one.game.players, None) if one.information(p) != other.information(p)]


def test_there_are_sixteen_cards():
    odds = game("court").start().odds()
    assert {name: 16 * share for name, share in odds.items()} == {
        "informer": 5,
        **dict.fromkeys(["valet", "fencer", "abbess", "steward"], 2),
        **dict.fromkeys(["envoy", "dowager", "heir"], 1),
    }


@pytest.mark.parametrize("card", ["valet", "fencer", "envoy"])
@pytest.mark.slow
def test_ivys_card_is_shown_to_rose_alone(card):
    def after(ivys):
        return played(dealt(f"steward, informer, {ivys}, abbess, {card}"), f"play {card}, ivy")

    assert who_can_tell(after("heir"), after("dowager")) == ["rose", "ivy"]


def test_a_guess_is_heard_by_all():
    asked = played(dealt("steward, valet, heir, abbess, informer"), "play informer, ivy")
    assert "informer" not in legal(asked)
    assert who_can_tell(asked.play("envoy"), asked.play("fencer")) == ["rose", "ivy", "fern", None]


def test_a_lie_looks_like_the_truth_until_it_is_challenged():
    claimed = dealt("steward, valet, heir, fencer, abbess").play("claim abbess")
    truth, lie = claimed.play("abbess"), claimed.play("valet")
    assert truth.to_move == ("ivy",) and truth.play("done").to_move == ("fern",)
    assert who_can_tell(played(truth, "done, done"), played(lie, "done, done")) == ["rose"]
    assert len(who_can_tell(truth.play("challenge"), lie.play("challenge"))) == 4


def test_a_round_won_brings_everyone_back_and_its_winner_begins():
    state = played(dealt("steward, valet, heir, abbess, fencer"), "play fencer, ivy")
    state = played(state, "informer, play informer, fern, abbess")
    assert state.scores == {"rose": 0, "ivy": 1, "fern": 0}
    state = played(state, "heir, valet, valet, fencer, informer, play informer")
    assert state.to_move == ("ivy",) and legal(state) == ["fern", "rose"]


def test_a_card_with_no_rival_to_choose_does_nothing():
    two = game("court", players=2).start()
    state = played(two, "steward, valet, heir, informer, informer, informer, abbess, play abbess")
    state = played(state, "fencer, play fencer, steward, play steward")
    assert state.to_move == ("rose",) and legal(state) == ["ivy", "rose"]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_random_games_end_at_the_target(players):
    for seed in range(5):
        last = random_states(game("court", players=players), seed)[-1]
        assert max(last.scores.values()) == 3 and last.ending == "ending"
        assert all(last.scores[player] == 3 for player in last.winners)
