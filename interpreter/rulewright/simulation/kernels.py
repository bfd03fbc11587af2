"""The kernels behind `perft`, `bench` and `random_games`.

`count_moves` is a depth-first search on a stack of its own, which counts the last level's moves
without making them (bulk counting). `play_games` draws each move from a counter-based generator, so
that a game depends only on its seed and number, however the games are shared out.
"""

from dataclasses import dataclass
from enum import IntEnum

from rulewright.core.luck import game_key, scaled
from rulewright.core.program import Mode
from rulewright.runtime.kernels.arrays import Ints, Longs, index_at
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import RandomGenerator, play_out

START, BEFORE, NOW = range(3)
_POSITIVE = (1 << 63) - 1


@dataclass
class Counting:
    """A depth-first walk. Slot n holds the position n plies down."""

    depth: int
    by_turns: int
    plies_left: int
    counts: Longs
    slots: int
    room: int
    moves: Longs
    """The moves of each level, one list after another."""
    weights: Longs
    next: Longs
    end: Longs
    done: Longs
    """For each level, the plies or turns made on the way to it."""
    level: int = 0
    outgrown: int = 0
    stuck: int = 0


def count_moves(ctx: ExecutionContext, job: Counting) -> None:
    _open(ctx, job, 0, 0)
    while job.level >= 0 and not (ctx.failed() or job.stuck or job.outgrown or ctx.stopped()):
        level = job.level
        if job.next[level] == job.end[level]:
            job.level -= 1
            continue
        move = job.moves[job.next[level]]
        job.next[level] += 1
        ctx.copy(level + 1, level)
        ctx.call(Step.APPLY, level + 1, ctx.actor(level), move)
        done = job.done[level]
        if not job.by_turns:
            done += 1
        elif ctx.turn_ended(level + 1):
            job.counts[done] += 1
            done += 1
        if done < job.depth and not ctx.failed():
            job.level += 1
            job.done[level + 1] = done
            _open(ctx, job, level + 1, job.end[level])


def _open(ctx: ExecutionContext, job: Counting, level: int, start: int) -> None:
    job.next[level] = start
    job.end[level] = start
    if ctx.mode(level) == Mode.OVER or level == job.plies_left:
        return
    if ctx.offer(Step.MOVES, level, ctx.actor(level)) == 0:
        job.stuck = 1
        return
    if not job.by_turns:
        job.counts[level] += ctx.offered()
        if level + 1 == job.depth:
            return
    if level + 1 == job.slots or start + ctx.offered() > job.room:
        job.outgrown = 1
    else:
        job.end[level] += ctx.unpack(job.moves, job.weights, start)


@dataclass
class Timing:
    rng: RandomGenerator
    ply_limit: int
    games: int = 0
    plies: int = 0
    unfinished: int = 0
    """The plies of the game that time cut off."""
    stuck: int = 0


def time_games(ctx: ExecutionContext, job: Timing) -> None:
    while True:
        ctx.copy(NOW, START)
        plies = play_out(ctx, NOW, job.rng, job.ply_limit)
        if ctx.failed() or (ctx.mode(NOW) != Mode.OVER and plies < job.ply_limit):
            job.stuck = ctx.failed() or not ctx.stopped()
            job.unfinished = plies
            return
        job.games += 1
        job.plies += plies
        if ctx.stopped():
            return


class End(IntEnum):
    """How a game of a batch stopped."""

    OVER = 0
    CUT_SHORT = 1
    NO_MOVE = 2
    FAULT = 3


@dataclass
class Games:
    """Columns with one entry a game, or one for each player of each game."""

    ends: Ints
    """Where each game's moves end in the log."""
    how: Ints
    endings: Ints
    winners: Ints
    lead_changes: Ints
    halfway_leaders: Ints
    payoffs: Longs
    scores: Longs


@dataclass
class Playing:
    seed: int
    first: int
    count: int
    players: int
    first_ply: int
    most_plies: int
    apply: int
    audits: int
    scored: int
    """1 if the highest score leads, -1 if the lowest does, 0 if scores are not followed."""
    plain_every: int
    turnless: int
    """Whether no turn ever ends, so that the lead is looked at before each choice."""
    weighted: int
    """Whether a player's move can weigh more than 1."""
    lineups: int
    listings: Longs
    """For each line-up, and in it each seat, the step that lists the moves that it draws from."""
    biased: int
    bias: Longs
    scripted: int
    script: Longs
    script_ends: Longs
    games: Games
    room: int
    log: Ints
    movers: Ints
    leaders: Ints
    moves: Longs
    weights: Longs
    made: Longs
    played: int = 0
    logged: int = 0
    earlier: int = 0
    """How many moves have already been taken out of the log."""
    decisions: int = 0
    choices: int = 0
    widest: int = 0
    cue: int = 0


def play_games(ctx: ExecutionContext, job: Playing) -> None:
    """Returns early when the log may fill, and after a game that fails."""
    while job.played < job.count and job.logged + job.most_plies <= job.room:
        game, start = job.played, job.logged
        how = _play_game(ctx, job)
        if ctx.stopped():
            return
        if how <= End.CUT_SHORT:
            _record(ctx, job, job.logged - start)
        job.games.how[game] = End.FAULT if ctx.failed() else how
        job.games.ends[game] = job.earlier + job.logged
        job.played += 1
        if job.games.how[game] >= End.NO_MOVE:
            return


def _play_game(ctx: ExecutionContext, job: Playing) -> int:
    ctx.copy(NOW, START)
    if job.scripted:
        job.cue = job.script_ends[job.played]
    key, leader, changes = game_key(job.seed, job.first + job.played), -1, 0
    guided = job.scripted or job.biased
    seats = (job.first + job.played & _POSITIVE) % max(job.lineups, 1) * job.players
    # Staggered by game, so that every ply is sampled in some game.
    plain = (job.first + job.played & _POSITIVE) % job.plain_every if job.plain_every else -1
    for ply in range(job.most_plies):
        if ctx.mode(NOW) == Mode.OVER or ctx.stopped():
            break
        player, chance, listing = ctx.actor(NOW), ctx.mode(NOW) == Mode.CHANCE, int(Step.MOVES)
        if ply == plain:
            listing, plain = Step.COUNTED_MOVES, plain + job.plain_every
        total = ctx.offer(listing, NOW, player)
        if total == 0:
            return End.FAULT if ctx.failed() else End.NO_MOVE
        choices = ctx.offered() if job.weighted else total
        if job.lineups and choices > 1 and not chance:
            if job.listings[seats + player] != Step.MOVES:
                total = ctx.offer(job.listings[seats + player], NOW, player)
            if total == 0:
                return End.FAULT
        if guided:
            move = _choose(ctx, job, key, job.first_ply + ply, total)
        else:
            move = ctx.take(scaled(key, job.first_ply + ply, total))
        if job.audits:
            ctx.copy(BEFORE, NOW)
        ctx.call(job.apply, NOW, player, move)
        _log(job, -1 - player if chance else player, move, choices)
        if job.audits and not ctx.failed():
            ctx.call(Step.INSPECT, NOW, player, move)
        if job.scored and not ctx.failed():
            rests = ctx.turn_ended(NOW) or (job.turnless and ctx.mode(NOW) != Mode.CHANCE)
            ahead = ctx.call(Step.LEADER, NOW, job.scored, 0) if rests else -1
            changes += (ahead | leader >= 0) & (ahead != leader)
            leader = ahead if ahead >= 0 else leader
            job.leaders[ply] = leader
        if ctx.failed():
            return End.FAULT
    job.games.lead_changes[job.played] = changes
    return End.OVER if ctx.mode(NOW) == Mode.OVER else End.CUT_SHORT


def _log(job: Playing, mover: int, move: int, choices: int) -> None:
    if mover >= 0:
        job.decisions += 1
        job.choices += choices
        job.widest = max(job.widest, choices)
    at = job.logged
    job.log[at], job.movers[at], job.logged = move, mover, at + 1
    job.made[move] += 1


def _choose(ctx: ExecutionContext, job: Playing, key: int, ply: int, total: int) -> int:
    """The next move of the script that is legal, or else one drawn with the bias."""
    count = ctx.unpack(job.moves, job.weights, 0)
    while job.scripted and job.cue < job.script_ends[job.played + 1]:
        job.cue += 1
        for index in range(count):
            if job.moves[index] == job.script[job.cue - 1]:
                return job.moves[index]
    if job.biased:
        total = 0
        for index in range(count):
            job.weights[index] *= job.bias[job.moves[index]]
            total += job.weights[index]
    return job.moves[index_at(job.weights, scaled(key, ply, total))]


def _record(ctx: ExecutionContext, job: Playing, plies: int) -> None:
    games, game = job.games, job.played
    over = ctx.mode(NOW) == Mode.OVER
    games.endings[game] = ctx.ending(NOW) if over else -1
    games.winners[game] = ctx.winners(NOW) if over else 0
    games.halfway_leaders[game] = job.leaders[plies // 2] if job.scored and plies else -1
    for player in range(job.players):
        if over:
            games.payoffs[game * job.players + player] = ctx.payoff(NOW, player)
        if job.scored:
            games.scores[game * job.players + player] = ctx.call(Step.SCORE, NOW, player, 0)
