"""Plays a game on the plain engine, and checks each step of the others against it."""

import random
from collections import Counter

from rulewright.core.program import Failure, Mode
from rulewright.diagnostics import limits
from rulewright.runtime import select
from rulewright.runtime.reference.machine import Machine


def outcome(step, *args):
    try:
        return "done", step(*args)
    except Failure as failure:
        return failure.fault.code, failure.fault, failure.value, failure.rule


def ration_fuel(monkeypatch, fuel):
    """So that endless loops end soon."""
    defaults = Machine.__init__.__defaults__
    monkeypatch.setattr(limits, "FUEL", fuel)
    monkeypatch.setattr(Machine.__init__, "__defaults__", (*defaults[:-1], fuel))


def screened(engine, position, player):
    """The moves that a playout can draw."""
    program, machine = engine.program, Machine(list(position.slots), position.histories)
    engine.reference.run(program.optimise(program.candidates), machine, [player])
    allowed = program.optimise(program.allowed)
    return [move for move in machine.ids if engine.value(allowed, position, (player, move))]


def agreed(plain, engines, step, *args):
    """A step's outcome. The optimiser may change where fuel runs out, but an engine may not."""
    expected = outcome(getattr(plain, step), *args)
    found = [outcome(getattr(engine, step), *args) for engine in engines]
    assert found == [found[0]] * len(found), step
    assert found[0] == expected or "out-of-fuel" in (expected[0], found[0][0]), step
    return found[0]


def play(program, names, plies, seed=0):
    """Counts how the steps came out. A game that ends or fails is followed by another."""
    plain, engines = select(program, "plain"), [select(program, name) for name in names]
    status, luck, seen = program.status, random.Random(seed), Counter()
    position = start = plain.start()
    for _ in range(plies):
        waiting = program.read(position, status.waiting)
        player = program.read(position, status.actor)
        if program.read(position, status.mode) == Mode.TOGETHER:
            player = waiting.bit_length() - 1
        how, listed, *_ = agreed(plain, engines, "moves", position, player)
        after = start
        if how == "done" and listed[0]:
            assert not program.allowed or screened(engines[0], position, player) == listed[0]
            move = luck.choices(*listed)[0]
            how, made, *_ = agreed(plain, engines, "apply", position, player, move)
            if how == "done":
                traces = [], []
                engines[0].apply(position, player, move, traces[1])
                told = outcome(plain.apply, position, player, move, traces[0])[0]
                assert told == "out-of-fuel" or traces[0] == traces[1]
                seen[agreed(plain, engines, "audit", position, made, player, move)[0]] += 1
                after = start if program.read(made, status.mode) == Mode.OVER else made
        seen[how] += 1
        if how == "out-of-fuel":
            break
        position = after
    return seen
