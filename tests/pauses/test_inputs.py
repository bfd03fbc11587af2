"""A pause that stands as an input is put once, and means what it would under a `let` of its own."""

import random
import re
from itertools import count

import pytest

from pauses.tiny import offered, start

HEAD = """
board: {grid: 3x3}
pieces: {stone: {ann: A, bo: B, cy: C}, seeds: {heap: 9}}
cards: {ranks: [1, 2], suits: [clubs, hearts], copies: 2}
piles: {deck: {}, hand: {per: player}, stack: {ordered: true}}
tables: {gems: [jet, opal]}
state:
  pot: number
  grid: {per: [player, 1..3]}
  queue: {list: 6, type: number, start: [3, 1, 2]}
  bag: {type: bundle of gem, start: 9 jet, 9 opal}
  area: region
define:
  price: {1: 5, 2: 7, 3: 9}
"""
# Each capital stands for a pause: a number, player, cell, direction, card, gem, region or truth.
PAUSES = {
    "N": 'choose(1..3, "{}")',
    "P": 'choose(players, "{}")',
    "C": 'choose(cells, "{}")',
    "D": 'choose(orthogonal, "{}")',
    "K": 'choose(deck, "{}")',
    "G": 'choose(gems, "{}")',
    "R": 'choose(cells, "{}", count=2)',
    "T": 'may("{}")',
}
NUMBERS = """N // N; N % N; -N; abs(N - 2); min(N, N); max(N, N); price[N]; queue[N]; grid[P][N]
sum(N..N); sum([N, N]); max([N, N]); count(N * G + G); count(bag - G); bag[G]; count(bag & G)
C.row; C.column; K.rank.number; seat_after(P, N).number; count(row(N)); seeds[R]; pop(queue, N)
position(N, queue); first(clockwise(from=P)).number; count(hand[P] | K); count(deck & K)
count(deck - K); deck[K]; count(one_of_each(K | K)); count(owned(P))"""
TRUTHS = """N < N; N in N..N; N in [N, N]; N in queue; C in R; R in R; K in deck; K == K
T == T; P != P; G in bag; N * G <= bag; has_line(R, 2); connects(R, R, R); rotate(D, N) == D
next(C, D, N) == C; opposite(D) == D; K.rank < K.rank; follows(K, deck, K.suit); C.owner == P"""
REGIONS = """shift(R, D); ray(C, D, R); adjacent(R); flood(C, R); between(C, C)
slides(C, D); border(D); [C, C]; R - R; cut_off(R, R); hops(C, D, R)"""
STEPS = """grid[P][N] += N; queue[N] *= N; queue = [N, queue, N]; push(N, queue)
withdraw(N, queue); bag -= N * G; bag[G] += N; area += C; put(P.stone, R); remove(R)
put(K, hand[P]); put(K, hand[P], from=deck); put_on_top(K, stack); put_beneath(K, hand[P])
swap(hand[P], hand[P]); pass_round(hand, seats=N); reveal(K, to=P); turn_to(P); shuffle(hand[P])
deal(N, from=deck, to=hand[P]); say("Hello", to=P); eliminated += P"""


def listed(text, form):
    return [form.format(each.strip()) for each in re.split("[;\n]", text)]


CASES = [
    *listed(NUMBERS, "pot = {}"),
    *listed(TRUTHS, "if {}: pot = 1"),
    *listed(REGIONS, "area = {}"),
    *listed(STEPS, "{}"),
]


def trail(do, seed):
    """What is asked until the turn is over, and the position then."""
    luck, state, prompts = random.Random(seed), start(do, "plain", head=HEAD).play("go"), []
    while offered(state) != ["go"]:
        prompts.append(state.to_move == ("chance",) or state.prompt("ann"))
        state = state.play(luck.choice(sorted(offered(state))))
    return prompts, state.digest()


def case(number, step):
    return pytest.param(step, marks=[pytest.mark.slow] if number % 10 else [])


@pytest.mark.parametrize("step", [case(*each) for each in enumerate(CASES)])
def test_a_pause_as_an_input(step):
    serial, lets = count(1), []

    def pause(found):
        lets.append(PAUSES[found[0]].format(f"Q{next(serial)}"))
        return lets[-1]

    inline = re.sub(r"\b[A-Z]\b", pause, step)
    apart = "".join(f"let x{n} = {each}\n" for n, each in enumerate(lets))
    apart += re.sub(r"\b[A-Z]\b", lambda _, names=count(): f"x{next(names)}", step)  # noqa: B008
    assert trail(inline, step) == trail(apart, step)


def test_a_value_that_is_set_at_several_keys_is_worked_out_for_each():
    assert trail("grid[ann] = roll(1..6)", 0)[0] == [True] * 3
