"""Pentominoes against shapes that are grown here, square by square."""

import random
from itertools import product

import pytest

import rulewright
from loading import legal


def placements():
    """Every joined set of five squares of the board."""
    board = set(product(range(8), repeat=2))
    found = {frozenset([square]) for square in board}
    for _ in range(4):
        found = {
            shape | {near}
            for shape in found
            for x, y in shape
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
            if near in board and near not in shape
        }
    return found


def sort_of(shape):
    """The same for a shape however it lies."""
    ways = [[(i * x, j * y) for x, y in shape] for i, j in product((1, -1), repeat=2)]
    ways = [sorted(way) for way in (*ways, *([p[::-1] for p in way] for way in ways))]
    return min(tuple((x - way[0][0], y - way[0][1]) for x, y in way) for way in ways)


def covered(state):
    return {(int(s.x), int(s.y)) for s in state.scene(None).board.sites if s.pieces}


def test_there_are_2308_first_moves():
    assert len(rulewright.load("pentominoes", engine="reference").start().moves()) == 2308
    assert len(placements()) == 2308


def test_the_scene_has_each_shape_whole():
    scene = (
        rulewright.load("pentominoes", engine="reference").start().play("X b8 turn 0").scene(None)
    )
    (piece,) = next(site for site in scene.board.sites if site.name == "b7").pieces
    assert (piece.name, set(piece.joined)) == ("X", {"b8", "a7", "c7", "b6"})
    cells = {card.name: card.cells for card in scene.piles[0].cards}
    assert "X" not in cells and cells["U"] == ((0, 0), (2, 0), (0, 1), (1, 1), (2, 1))


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["plain", "reference", "native"])
def test_each_placement_is_one_move_throughout_a_game(engine):
    luck, state = random.Random(engine), rulewright.load("pentominoes", engine=engine).start()
    left = {shape: sort_of(shape) for shape in placements()}
    while not state.over:
        moves, taken = legal(state), covered(state)
        assert len(moves) == len(left)
        if len(moves) < 400:
            assert {frozenset(covered(state.play(move)) - taken) for move in moves} == set(left)
        mover, state = state.to_move, state.play(luck.choice(sorted(moves)))
        laid = frozenset(covered(state) - taken)
        left = {each: sort for each, sort in left.items() if sort != left[laid] and not each & laid}
    assert not left and state.winners == mover
