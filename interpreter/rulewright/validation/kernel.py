"""The kernel that explores a game's positions, for `validate`, `find` and `diff`.

It begins breadth first. A hash only says where to look for an equal position: the two are then
compared word by word, so that visiting them all is a proof.

Where there are too many, it turns to width-based search (iterated width, over the bytes of a
position). It keeps a position only if some byte has a new value, or has one sooner than before,
and tries every move from those that it keeps. So twelve exact choices cost twelve expansions, if
each leaves a mark. Each later epoch forgets what was seen, and counts values afresh for each value
of one byte drawn by luck, which finds what needs two bytes at once. Half of the moves go to dives:
random games from the positions kept, and variations on the best game found so far.
"""

from dataclasses import dataclass
from enum import IntEnum

from rulewright.core.luck import scaled
from rulewright.core.nodes import HIGHEST
from rulewright.core.program import Mode
from rulewright.runtime.kernels.arrays import Ints, Longs
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import RandomGenerator

BEFORE, NOW, KEPT = range(3)
"""Slots. Those from `KEPT` on hold the positions that are kept, the first position first."""
FEATURES, SPREADS, RANKS = 1 << 18, 1 << 13, 256
_DEEPEST = 1 << 20  # more than any ply limit
_LONGEST_DIVE = 300


class Halt(IntEnum):
    """Why the kernel returned. It can go on after any but the last two."""

    NONE = 0
    FAULT = 1
    NO_MOVE = 2
    GOAL = 3
    UNLABELLED = 4
    """A move in one of the twins' lists has no label yet."""
    FULL = 5
    COMPLETE = 6


@dataclass
class Trail:
    """The moves made, as a tree. Entry 0 stands for the start."""

    parents: Ints
    moves: Ints
    reached: Ints
    """Breadth first, the position that each led to."""
    size: int = 1


@dataclass
class Positions:
    room: int
    entries: Ints
    """For each, the entry of the trail that first reached it."""
    depths: Ints
    endings: Ints
    """The rule that has ended the game, or -1."""
    hashes: Longs
    buckets: int
    table: Ints
    size: int = 0
    opened: int = 0


@dataclass
class Packing:
    """Positions as words, less what does not tell them apart."""

    fixed: int
    """How many words come before the histories."""
    masks: Longs
    """Three rows of `fixed`: what counts, what counts while paused, and what marks a pause."""
    now: Longs
    other: Longs


@dataclass
class Novelty:
    seen: Longs
    """By the hash of a feature: the last epoch that saw it, and how soon."""
    spreads: Ints
    """By the hash of a byte and its context, how many values it has had in this epoch."""
    varied: Ints
    """By byte, the same in the first epoch."""
    queues: Ints
    """By the spread of the byte that was new, the last position waiting, plus 1."""
    links: Ints
    span: int
    """Moves in an epoch."""
    epoch: int = 0
    until: int = 0
    context: int = -1
    dived: int = 0


@dataclass
class Twins:
    """For two games joined as one. Moves with the same notation have the same label."""

    ids: int
    """How many move ids the first game has; 0 if there is only one game."""
    labels: Ints
    """By id, for the first game and then for the second; 0 if not yet known."""
    moves: Longs
    weights: Longs
    places: Ints
    """By label, where it last stood in the second game's list."""
    count: int = 0


@dataclass
class Exploring:
    rng: RandomGenerator
    trail: Trail
    kept: Positions
    packing: Packing
    novelty: Novelty
    twins: Twins
    moves: Longs
    weights: Longs
    times: Longs
    """By move id, how often each was made."""
    script: Longs
    """The best game so far, of `scripted` moves."""
    listing: int
    apply: int
    has_goal: int
    """Whether `Step.EVALUATION` says that a position is the one wanted."""
    ply_limit: int
    longest: int
    """Longer games are of no more interest."""
    budget: int = 0
    made: int = 0
    wide: int = 1
    halt: int = 0
    found: int = 0
    """The entry of the trail at which it halted."""
    entry: int = 0
    depth: int = 0
    """Those of the position in `BEFORE`."""
    unlisted: int = 0
    next: int = 0
    end: int = 0
    diving: int = 0
    scripted: int = 0
    cue: int = 0
    gap: int = 0


def explore(ctx: ExecutionContext, job: Exploring) -> None:
    job.halt = Halt.NONE
    if job.kept.size == 0:
        ctx.copy(NOW, KEPT)
        _visit(ctx, job, 0, 0)
    while job.halt == Halt.NONE and job.made < job.budget and not ctx.stopped():
        if job.unlisted:
            _list(ctx, job)
        elif job.next < job.end:
            _move(ctx, job)
        elif not job.wide:
            _choose(ctx, job)
        elif job.kept.opened == job.kept.size:
            job.halt = Halt.COMPLETE
        else:
            _open(ctx, job, job.kept.opened)
            job.kept.opened += 1


def _open(ctx: ExecutionContext, job: Exploring, position: int) -> None:
    ctx.copy(BEFORE, KEPT + position)
    job.entry, job.depth = job.kept.entries[position], job.kept.depths[position]
    job.unlisted = 1


def _list(ctx: ExecutionContext, job: Exploring) -> None:
    job.unlisted, job.next, job.end, job.found = 0, 0, 0, job.entry
    job.made += not job.wide  # or positions with no moves could keep it going for ever
    if ctx.mode(BEFORE) == Mode.OVER or job.depth >= job.ply_limit or job.depth > job.longest:
        return
    total = ctx.offer(job.listing, BEFORE, ctx.actor(BEFORE))
    if total == 0:
        job.halt = Halt.FAULT if ctx.failed() else Halt.NO_MOVE
        return
    count = ctx.unpack(job.moves, job.weights, 0)
    if job.twins.ids:
        job.halt = _match(ctx, job, count)
        job.unlisted = job.halt == Halt.UNLABELLED
    if job.halt == Halt.UNLABELLED:
        job.end = count
    elif job.halt == Halt.NONE and job.depth < job.longest:
        job.next = _pick(job, count) if job.diving else 0
        job.end = job.next + 1 if job.diving else count


def _move(ctx: ExecutionContext, job: Exploring) -> None:
    trail, twins, player = job.trail, job.twins, ctx.actor(BEFORE)
    entry, move = trail.size, job.moves[job.next]
    trail.parents[entry], trail.moves[entry], trail.size = job.entry, move, entry + 1
    job.made, job.next, job.found = job.made + 1, job.next + 1, entry
    job.times[move] += 1
    if twins.ids:
        move += twins.ids * twins.moves[twins.places[twins.labels[move]]]
    ctx.copy(NOW, BEFORE)
    ctx.call(job.apply, NOW, player, move)
    if not ctx.failed():
        ctx.call(Step.INSPECT, NOW, player, move)
    if ctx.failed():
        job.halt = Halt.FAULT
        return
    if job.has_goal:
        met = ctx.call(Step.EVALUATION, NOW, player, 0)
        if ctx.failed():  # then a formula is not true, and two games are not known to be alike
            ctx.recover()
            met = twins.ids
        if met:
            job.halt = Halt.GOAL
            return
    is_kept = _visit(ctx, job, entry, job.depth + 1)
    if job.diving:
        ctx.copy(BEFORE, NOW)
        job.entry, job.depth, job.diving = entry, job.depth + 1, job.diving - 1
        job.unlisted = job.diving > 0
        job.novelty.dived += 2
    elif not (is_kept or job.wide):
        trail.size = entry


def _visit(ctx: ExecutionContext, job: Exploring, entry: int, depth: int) -> bool:
    """Keeps the position in `NOW`, if it is new."""
    kept, size = job.kept, _packed(ctx, job.packing, NOW, job.packing.now)
    new = kept.size
    if job.wide:
        job.trail.reached[entry] = _look_up(ctx, job, size)
        if job.trail.reached[entry] < new:
            return False
        if new == kept.room:
            job.halt = Halt.FULL
            return False
    else:
        rank = RANKS if ctx.mode(NOW) == Mode.OVER else _rank(ctx, job, depth)
        if rank == RANKS or new == kept.room:
            return False
        job.novelty.links[new], job.novelty.queues[rank] = job.novelty.queues[rank], new + 1
    ctx.copy(KEPT + new, NOW)
    kept.entries[new], kept.depths[new], kept.size = entry, depth, new + 1
    kept.endings[new] = ctx.ending(NOW) if ctx.mode(NOW) == Mode.OVER else -1
    return True


def _packed(ctx: ExecutionContext, packing: Packing, slot: int, words: Longs) -> int:
    size, fixed, paused = ctx.pack(slot, words), packing.fixed, 0
    for index in range(fixed):
        paused |= words[index] & packing.masks[2 * fixed + index]
    row = fixed if paused else 0
    for index in range(fixed):
        words[index] &= packing.masks[row + index]
    return size


def _look_up(ctx: ExecutionContext, job: Exploring, size: int) -> int:
    """The number of the equal position; or else the next number, which it enters in the table."""
    kept, now, other, key = job.kept, job.packing.now, job.packing.other, 0
    for index in range(size):
        key = scaled(key, now[index], HIGHEST)
    at = key % kept.buckets
    while kept.table[at]:
        known = kept.table[at] - 1
        if kept.hashes[known] == key and _packed(ctx, job.packing, KEPT + known, other) == size:
            alike = 0
            while alike < size and now[alike] == other[alike]:
                alike += 1
            if alike == size:
                return known
        at = (at + 1) % kept.buckets
    kept.table[at], kept.hashes[kept.size] = kept.size + 1, key
    return kept.size


def _rank(ctx: ExecutionContext, job: Exploring, depth: int) -> int:
    """A new value counts most in a byte that has had few. `RANKS` if nothing is new."""
    novelty, now, before, rank = job.novelty, job.packing.now, job.packing.other, RANKS
    _packed(ctx, job.packing, BEFORE, before)
    stamp, context = novelty.epoch * _DEEPEST - depth, 0
    if novelty.context >= 0:
        context = now[novelty.context >> 3] >> 8 * (novelty.context & 7) & 255
    for word in range(job.packing.fixed):
        changed = now[word] ^ before[word]
        for part in range(8 if changed else 0):
            if changed >> 8 * part & 255:
                byte = 8 * word + part
                feature = scaled(byte, context << 8 | now[word] >> 8 * part & 255, FEATURES)
                if novelty.seen[feature] < stamp:
                    spread = scaled(byte, context, SPREADS)
                    if novelty.seen[feature] <= (novelty.epoch - 1) * _DEEPEST:
                        novelty.spreads[spread] += 1
                        novelty.varied[byte] += novelty.epoch == 1
                    novelty.seen[feature] = stamp
                    rank = min(rank, min(novelty.spreads[spread], RANKS - 1))
    return rank


def _choose(ctx: ExecutionContext, job: Exploring) -> None:
    """Opens the most novel position that is waiting, or begins a dive."""
    novelty, rank = job.novelty, 0
    while rank < RANKS and not novelty.queues[rank]:
        rank += 1
    job.diving, job.cue = _LONGEST_DIVE, job.scripted
    if job.made >= novelty.until or (rank == RANKS and job.rng.below(8) == 0):
        _begin_epoch(job)
        job.diving = _LONGEST_DIVE if novelty.epoch > 2 else 0
        _open(ctx, job, 0)
    elif rank < RANKS and 2 * novelty.dived >= job.made + novelty.span - novelty.until:
        position = novelty.queues[rank] - 1
        novelty.queues[rank], job.diving = novelty.links[position], 0
        _open(ctx, job, position)
    elif job.scripted and job.rng.below(2):
        job.diving, job.cue, job.gap = job.scripted, 0, job.rng.below(job.scripted)
        _open(ctx, job, 0)
    else:
        _open(ctx, job, job.rng.below(job.kept.size))


def _begin_epoch(job: Exploring) -> None:
    novelty, total = job.novelty, 0
    novelty.epoch, novelty.dived, job.kept.size = novelty.epoch + 1, 0, 1
    novelty.until, novelty.context = job.made + novelty.span, -1
    for index in range(SPREADS):
        novelty.spreads[index] = 0
    for index in range(RANKS):
        novelty.queues[index] = 0
    for byte in range(8 * job.packing.fixed):  # one with few values, such as a flag, is likeliest
        if novelty.varied[byte]:
            weight = _DEEPEST // (novelty.varied[byte] * novelty.varied[byte])
            total += weight
            if job.rng.below(total) < weight:
                novelty.context = byte
    if novelty.context >= 0:  # so that the others have their turn
        novelty.varied[novelty.context] = min(3 * novelty.varied[novelty.context], RANKS)


def _pick(job: Exploring, count: int) -> int:
    """The script's next move that is legal, less a run of them at the gap; or else any."""
    if job.cue < job.scripted and job.cue >= job.gap:
        job.cue += 1 + job.rng.below(1 + job.rng.below(1 + job.rng.below(job.scripted)))
        job.gap = job.scripted
    while job.cue < job.scripted:
        job.cue += 1
        for index in range(count):
            if job.moves[index] == job.script[job.cue - 1]:
                return index
    return job.rng.below(count)


def _match(ctx: ExecutionContext, job: Exploring, count: int) -> int:
    """Pairs the moves of the two games. It is the goal if they, or their odds, are not alike."""
    twins = job.twins
    if ctx.offer(Step.CANDIDATES, BEFORE, ctx.actor(BEFORE)) == 0:
        return Halt.FAULT if ctx.failed() else Halt.NO_MOVE
    twins.count = ctx.unpack(twins.moves, twins.weights, 0)
    if twins.count != count:
        return Halt.GOAL
    for index in range(count):
        label = twins.labels[twins.ids + twins.moves[index]]
        if not (label and twins.labels[job.moves[index]]):
            return Halt.UNLABELLED
        twins.places[label] = index
    by_luck = ctx.mode(BEFORE) == Mode.CHANCE
    mine, theirs = _divisor(job.weights, count), _divisor(twins.weights, count)
    for index in range(count):
        label = twins.labels[job.moves[index]]
        place = twins.places[label]
        if place >= count or twins.labels[twins.ids + twins.moves[place]] != label:
            return Halt.GOAL
        if twins.weights[place] < 0:  # two moves that are written alike cannot share a twin
            return Halt.GOAL
        if by_luck and job.weights[index] // mine != twins.weights[place] // theirs:
            return Halt.GOAL
        twins.weights[place] = -1
    return Halt.NONE


def _divisor(weights: Longs, count: int) -> int:
    """The greatest that they have in common."""
    common = 0
    for index in range(count):
        rest = weights[index]
        while rest and common != 1:
            common, rest = rest, common % rest
    return common
