"""A preview is the real thing where nothing is hidden, and never rests on what is."""

import random

import pytest

import rulewright

HIDING = """
format: 1
players: [a, b]
board: {grid: 3x1}
pieces:
  flag: {a: F, b: f}
  mine: {a: M, b: m, seen_by: owner, others_see: nothing}
cards: |
  card
  ace
  two
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
state:
  spot: {type: cell, seen_by: b}
rules:
  constitutive:
    hiding:
      text: Hide things.
      setup: |
        SETUP
    probing:
      text: Plant a flag, and another for each secret that holds.
      move: probe
      do: |
        put(a.flag, a1)
        if spot == b1 or ace in hand[b] or any(b.mine & c1):
          put(a.flag, b1)
    drawing:
      text: Remember a secret, and act on it after a pause.
      move: wait
      do: |
        let known = spot == b1
        if may("Go on?") and known:
          put(a.flag, b1)
    ending: {text: Stop., end: any(flag)}
"""
SECRETS = ["spot = b1", "put(ace, hand[b])", "put(b.mine, c1)"]


def start(setup, engine):
    sources = {"hiding.yaml": HIDING.replace("SETUP", setup)}
    return rulewright.load("hiding.yaml", sources=sources, engine=engine).start()


def held(board):
    return {site.name: (site.pieces, site.tile) for site in board.sites if site.pieces or site.tile}


@pytest.mark.parametrize("engine", ["plain", "reference"])
@pytest.mark.parametrize("secret", SECRETS)
def test_a_preview_does_not_tell_what_the_move_would(secret, engine):
    state = start(secret, engine)
    assert set(held(state.play("probe").scene("a").board)) == {"a1", "b1"}
    assert set(held(state.preview("probe"))) == {"a1"}


def test_a_secret_that_paused_steps_hold_is_not_told():
    paused = start("spot = b1", "reference").play("wait")
    assert held(paused.play("yes").scene("a").board)
    assert not held(paused.preview("yes"))


def test_an_illegal_move_is_refused_and_a_game_with_no_board_has_no_preview():
    with pytest.raises(rulewright.IllegalMove):
        start("spot = b1", "plain").preview("yes")
    state = rulewright.load("pig", engine="plain").start()
    assert state.preview(state.moves()[0]) is None


@pytest.mark.parametrize("name", ["othello", pytest.param("tak", marks=pytest.mark.slow)])
def test_with_no_secrets_it_is_what_the_move_does(name):
    state, dice = rulewright.load(name, engine="reference").start(), random.Random(1)
    for _ in range(16):
        move = dice.choice(state.moves())
        foreseen, state = state.preview(move), state.play(move)
        assert held(foreseen) == held(state.scene(None).board)


@pytest.mark.slow
def test_a_tile_is_seen_as_it_would_lie_though_the_bag_is_hidden():
    state, dice, laid = rulewright.load("shire", engine="reference").start(), random.Random(1), 0
    while laid < 12:
        move = dice.choice(state.moves())
        before, state = state, state.play(move)
        if move.name == "lay":
            laid += 1
            assert held(before.preview(move)) == held(state.scene(None).board)
