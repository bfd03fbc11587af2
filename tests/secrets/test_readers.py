"""All that is read off a game's observation tells the same states apart as its views do."""

from pathlib import Path

import pytest

from loading import BUNDLED, game
from playing import random_states
from rulewright.agents.sampling import hashes
from rulewright.agents.sampling.observation import EXACT, ROUGH, observing_program
from rulewright.core.program import Position
from rulewright.game import internal
from rulewright.runtime.reference.engine import ReferenceEngine

SECRETIVE = ["battleship", "crazy-eights", "hearts", "kuhn-poker", "leduc-poker", "liars-dice"]
LONG = ["banquet", "court", "duel", "fireworks", "gin-rummy", "harbour", "skirmish"]
# For hundreds of moves they hide only a deck, so no two of their early states look alike.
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


def assert_same_partition(seen, shown):
    views = [(player, state.view(player)) for state, player in seen]
    shown = [(player, each) for (_, player), each in zip(seen, shown, strict=True)]
    assert len(set(views)) < len({(player, internal.position(state)) for state, player in seen})
    assert len(set(views)) == len(set(shown)) == len(set(zip(views, shown, strict=True)))


@pytest.mark.slow
def test_every_game_with_secrets_is_tried():
    assert {name for name in BUNDLED if game(name).has_secrets} <= {
        *SECRETIVE,
        "goofspiel",
        *LONG,
        *OPEN_AT_FIRST,
    }


@pytest.mark.parametrize("name", GAMES)
def test_both_forms_of_the_hash_are_equal_just_when_views_are(name):
    program, seen = observing_program(game(name)), sights(name)
    engine, in_core = ReferenceEngine(program), []
    for state, player in seen:
        slots, histories = internal.position(state)
        nothing_heard = Position(slots + program.blank.slots[len(slots) :], histories)
        seat = state.game.players.index(player)
        in_core.append(
            tuple(engine.value(program.leader, nothing_heard, (seat, h)) for h in (EXACT, ROUGH))
        )
    features = (hashes.of_view(state.game, state.view(player)) for state, player in seen)
    copies = bool(internal.compiled(game(name)).model.machine)
    assert in_core == [hashes.hashes((terms for *_, terms in each), copies) for each in features]
    assert_same_partition(seen, [exact for exact, _ in in_core])


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_arrays_and_text_are_equal_just_when_views_are(name):
    from rulewright.adapters._text import view_text
    from rulewright.adapters.arrays import Layout

    layout, seen = Layout(game(name)), sights(name)
    assert_same_partition(seen, [layout.observe(*each).tobytes() for each in seen])
    assert_same_partition(seen, [view_text(s.game, s.view(player)) for s, player in seen])
