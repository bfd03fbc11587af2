"""Code that the native engine treats in a way of its own gives what the reference engine gives."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from lockstep import agreed, ration_fuel
from native.generated import EDGES, Generator
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.runtime import select
from rulewright.runtime.native import fans, jit, lanes, memos


def spy(monkeypatch, module, name):
    """The results of a function that were not None."""
    real, found = getattr(module, name), []

    def watched(*args):
        if result := real(*args):
            found.append(result)
        return result

    monkeypatch.setattr(module, name, watched)
    return found


def comparer(generator, steps, *more):
    """Applies the steps on both engines, with no optimiser, to variables that are given values."""
    program = generator.program()
    apply = n.Func("apply", (n.Local("player"), n.Local("move")), 0, steps)
    program = replace(program, vars=(*more, *program.vars), apply=apply, optimise=lambda f: f)
    plain, native = select(program, "plain"), select(program, "native")

    def compare(values):
        slots = list(program.blank.slots)
        for var, each in values.items():
            slots[program.offsets[var] : program.offsets[var] + len(each)] = each
        position = program.blank._replace(slots=tuple(slots))
        return agreed(plain, [select(program, "reference"), native], "apply", position, 0, 0)[0]

    return compare


@pytest.mark.parametrize(("width", "high"), [(2, 127), (12, 32767), (30, 127), (64, 127)])
def test_sums_and_comparisons_in_lanes(width, high, monkeypatch):
    ration_fuel(monkeypatch, 38 * width)
    used, luck, generator = (
        spy(monkeypatch, lanes, "vectorised"),
        random.Random(0),
        Generator(0, [width]),
    )
    numbers = n.Var("numbers", size=width, low=-high - 1, high=high)
    (_, one, *_), (chosen, results) = generator.ints, generator.sets
    member, total, bound, found = (
        n.Local("i"),
        n.Local("total"),
        n.Local("bound"),
        n.Local("s", width),
    )
    number, steps = b.load(numbers, member), [n.Set(bound, b.load(one)), n.Set(total, b.ONE)]
    tests = [b.op(name, number, bound) for name in ("eq", "ne", "lt", "le")]
    for place, test in enumerate([*tests, b.negate(b.op("le", number, b.ZERO))]):
        gather = n.If(test, (n.Set(found, b.op("or", found, b.bit(member, width))),))
        steps += n.Set(found, n.Const(1, width)), n.Each(member, b.load(chosen), (gather,))
        steps.append(b.store(results, found, n.Const(place)))
    steps.append(n.Each(member, b.load(chosen), (n.Set(total, b.op("add", total, number)),)))
    compare, seen = (
        comparer(generator, (n.Scope(1, (*steps, b.store(one, total))),), numbers),
        Counter(),
    )
    for edge in EDGES * 3:
        values = luck.choice(([high], [-high - 1], [0, 1, -1, 2, 7, high, -high - 1]))
        members = luck.getrandbits(width) | luck.choice((0, 0, (1 << width) - 1))
        seen[compare({numbers: luck.choices(values, k=width), one: [edge], chosen: [members]})] += 1
    assert len(used) == 6 and min(seen["done"], seen["out-of-fuel"]) > 5


@pytest.mark.parametrize("width", [64, 121, 361])
def test_a_memo_is_never_stale(width, monkeypatch):
    used, luck, generator = (
        spy(monkeypatch, memos, "reserve"),
        random.Random(0),
        Generator(1, [width]),
    )
    (start, sets), scatter = generator.sets, generator.links[4]
    near = n.Link(tuple(row | 1 << i >> 1 for i, row in enumerate(generator.line(3).targets)))
    found = [b.fill([link], b.ZERO, b.load(start), b.load(sets)) for link in (near, scatter)]
    found.append(b.shift([generator.fan(30, width)], b.ZERO, b.load(sets)))
    steps = tuple(b.store(sets, each, n.Const(place)) for place, each in enumerate(found, 1))
    compare, inputs = comparer(generator, steps), [0, 0]
    for _ in range(150):
        which, change = luck.random() < 0.8, luck.getrandbits(width) & luck.getrandbits(width)
        change = change if which else 1 << luck.randrange(width)
        inputs[which] = inputs[which] | change if luck.random() < 0.8 else change
        assert compare({start: inputs[:1], sets: inputs[1:]}) == "done"
    assert len(used) >= 2 + (width > 64)


@pytest.mark.parametrize(("columns", "rows"), [(3, 2), (8, 8), (10, 10), (16, 8), (2, 40)])
def test_four_lines_at_once(columns, rows, monkeypatch):
    width, luck = columns * rows, random.Random(0)
    used, generator = spy(monkeypatch, fans._Fan, "merged"), Generator(1, [width])
    (_, one, *_), (chosen, sets) = generator.ints, generator.sets

    def line(across, up):
        ends = ((cell % columns + across, cell // columns + up) for cell in range(width))
        on = ((0 <= x < columns and 0 <= y < rows, max(x + y * columns, 0)) for x, y in ends)
        return [n.Link(tuple(inside << cell for inside, cell in on))]

    ways = [line(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    member, start, through = n.Local("i"), n.Local("start", width), n.Local("through", width)
    steps = [n.Set(member, b.load(one)), n.Set(start, b.load(chosen)), n.Set(through, b.load(sets))]
    for place, source in enumerate((start, b.bit(member, width)), 1):
        runs = [b.fill(way, b.ZERO, source, through) for way in ways]
        steps.append(b.store(sets, b.union(runs[place:], width), n.Const(place)))
        steps.append(n.Set(found := n.Local("found", width), n.Const(0, width)))
        for way, run in zip(ways, runs, strict=True):
            slid = b.shift(way, b.ZERO, b.op("or", source, run))
            steps.append(n.Set(found, b.op("or", found, slid)))
        steps.append(b.store(sets, found, n.Const(place + 2)))
    compare = comparer(generator, tuple(steps))
    for cell in range(-1, width):
        free = luck.getrandbits(width) | luck.choice((luck.getrandbits(width), (1 << width) - 1))
        few = luck.getrandbits(width) & luck.getrandbits(width) & luck.getrandbits(width)
        assert compare({one: [cell], chosen: [few], sets: [free]}) == "done"
    assert len(used) == 4 * jit.HAS_LANE_SHIFTS


def test_dividing_by_a_constant_and_hashing_a_small_variable():
    generator, divisors = Generator(0), (1, 2, 3, 7, 64, 100, 1 << 62, n.HIGHEST)
    (wide, one, *_), small = generator.ints, n.Var("small", low=-128, high=127)
    found = [b.op(name, b.load(one), n.Const(by)) for name in ("div", "mod") for by in divisors]
    found.append(b.op("mix", b.load(one), b.load(small)))
    steps = tuple(b.store(wide, each, n.Const(place)) for place, each in enumerate(found))
    compare = comparer(generator, steps, small)
    assert {compare({one: [edge], small: [edge % 256 - 128]}) for edge in EDGES} == {"done"}
