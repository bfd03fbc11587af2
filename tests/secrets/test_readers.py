"""All that is read off a game's observation tells the same states apart as its views do."""

from pathlib import Path

import pytest

from loading import BUNDLED, game
from partitions import assert_hashes_tell_apart_as_views_do, assert_same_partition
from playing import random_states

SECRETIVE = ["battleship", "crazy-eights", "hearts", "kuhn-poker", "leduc-poker", "liars-dice"]
LONG = ["banquet", "court", "duel", "fireworks", "gin-rummy", "harbour", "skirmish"]
# They hide little in their openings, so their early states seldom look alike.
OPEN_AT_FIRST = ["hamlet", "isle", "shire"]
GAMES = [
    *SECRETIVE,
    "goofspiel",
    pytest.param(Path(__file__).with_name("spies.yaml"), id="spies"),
    *(pytest.param(name, marks=pytest.mark.slow) for name in LONG),
]


def sights(name):
    """Whole games, and many openings, so that different states often look alike to a player."""
    states = [s for seed in range(2) for s in random_states(game(name), seed, 150)]
    states += [s for seed in range(2, 14) for s in random_states(game(name), seed, 9)]
    return [(state, player) for state in states for player in game(name).players[:2]]


@pytest.mark.slow
def test_every_game_with_secrets_is_tried():
    assert {name for name in BUNDLED if game(name).has_secrets} <= {
        *SECRETIVE,
        "goofspiel",
        *LONG,
        *OPEN_AT_FIRST,
    }


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_both_forms_of_the_hash_are_equal_just_when_views_are(name):
    assert_hashes_tell_apart_as_views_do(sights(name))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_arrays_and_text_are_equal_just_when_views_are(name):
    from rulewright.adapters._text import view_text
    from rulewright.adapters.arrays import Layout

    layout, seen = Layout(game(name)), sights(name)
    assert_same_partition(seen, [layout.observe(*each).tobytes() for each in seen])
    assert_same_partition(seen, [view_text(s.game, s.view(player)) for s, player in seen])
