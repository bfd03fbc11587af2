"""The drivers behind `perft`, `bench` and `random_games`. See `engines.rig` for what one is."""

from dataclasses import dataclass
from enum import IntEnum

from rulewright.core.luck import game_key, scaled
from rulewright.core.program import Mode
from rulewright.runtime.kernels.arrays import Ints, Longs
from rulewright.runtime.kernels.rig import Rig
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import Dice, play_out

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


def count_moves(rig: Rig, job: Counting) -> None:
    _open(rig, job, 0, 0)
    while job.level >= 0 and not (rig.failed() or job.stuck or job.outgrown or rig.stopped()):
        level = job.level
        if job.next[level] == job.end[level]:
            job.level -= 1
            continue
        move = job.moves[job.next[level]]
        job.next[level] += 1
        rig.copy(level + 1, level)
        rig.call(Step.APPLY, level + 1, rig.actor(level), move)
        done = job.done[level]
        if not job.by_turns:
            done += 1
        elif rig.turn_ended(level + 1):
            job.counts[done] += 1
            done += 1
        if done < job.depth and not rig.failed():
            job.level += 1
            job.done[level + 1] = done
            _open(rig, job, level + 1, job.end[level])


def _open(rig: Rig, job: Counting, level: int, start: int) -> None:
    job.next[level] = start
    job.end[level] = start
    if rig.mode(level) == Mode.OVER or level == job.plies_left:
        return
    if rig.offer(Step.MOVES, level, rig.actor(level)) == 0:
        job.stuck = 1
        return
    if not job.by_turns:
        job.counts[level] += rig.offered()
        if level + 1 == job.depth:
            return
    if level + 1 == job.slots or start + rig.offered() > job.room:
        job.outgrown = 1
    else:
        job.end[level] += rig.unpack(job.moves, job.weights, start)


@dataclass
class Timing:
    dice: Dice
    ply_limit: int
    games: int = 0
    plies: int = 0
    unfinished: int = 0
    """The plies of the game that time cut off."""
    stuck: int = 0


def time_games(rig: Rig, job: Timing) -> None:
    while True:
        rig.copy(NOW, START)
        plies = play_out(rig, NOW, job.dice, job.ply_limit)
        if rig.failed() or (rig.mode(NOW) != Mode.OVER and plies < job.ply_limit):
            job.stuck = rig.failed() or not rig.stopped()
            job.unfinished = plies
            return
        job.games += 1
        job.plies += plies
        if rig.stopped():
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


def play_games(rig: Rig, job: Playing) -> None:
    """Returns early when the log may fill, and after a game that fails."""
    while job.played < job.count and job.logged + job.most_plies <= job.room:
        game, start = job.played, job.logged
        how = _play_game(rig, job)
        if rig.stopped():
            return
        if how <= End.CUT_SHORT:
            _record(rig, job, job.logged - start)
        job.games.how[game] = End.FAULT if rig.failed() else how
        job.games.ends[game] = job.earlier + job.logged
        job.played += 1
        if job.games.how[game] >= End.NO_MOVE:
            return


def _play_game(rig: Rig, job: Playing) -> int:
    rig.copy(NOW, START)
    if job.scripted:
        job.cue = job.script_ends[job.played]
    key, leader, changes = game_key(job.seed, job.first + job.played), -1, 0
    guided = job.scripted or job.biased
    # Staggered by game, so that every ply is sampled in some game.
    plain = (job.first + job.played & _POSITIVE) % job.plain_every if job.plain_every else -1
    for ply in range(job.most_plies):
        if rig.mode(NOW) == Mode.OVER or rig.stopped():
            break
        player, chance, listing = rig.actor(NOW), rig.mode(NOW) == Mode.CHANCE, int(Step.MOVES)
        if ply == plain:
            listing, plain = Step.COUNTED_MOVES, plain + job.plain_every
        total = rig.offer(listing, NOW, player)
        if total == 0:
            return End.FAULT if rig.failed() else End.NO_MOVE
        if guided:
            move = _choose(rig, job, key, job.first_ply + ply, total)
        else:
            move = rig.take(scaled(key, job.first_ply + ply, total))
        if job.audits:
            rig.copy(BEFORE, NOW)
        rig.call(job.apply, NOW, player, move)
        _log(job, -1 - player if chance else player, move, total)
        if job.audits and not rig.failed():
            rig.call(Step.INSPECT, NOW, player, move)
        if job.scored and not rig.failed():
            ahead = rig.call(Step.LEADER, NOW, job.scored, 0) if rig.turn_ended(NOW) else -1
            changes += (ahead | leader >= 0) & (ahead != leader)
            leader = ahead if ahead >= 0 else leader
            job.leaders[ply] = leader
        if rig.failed():
            return End.FAULT
    job.games.lead_changes[job.played] = changes
    return End.OVER if rig.mode(NOW) == Mode.OVER else End.CUT_SHORT


def _log(job: Playing, mover: int, move: int, choices: int) -> None:
    if mover >= 0:
        job.decisions += 1
        job.choices += choices
        job.widest = max(job.widest, choices)
    at = job.logged
    job.log[at], job.movers[at], job.logged = move, mover, at + 1
    job.made[move] += 1


def _choose(rig: Rig, job: Playing, key: int, ply: int, total: int) -> int:
    """The next move of the script that is legal, or else one drawn with the bias."""
    count = rig.unpack(job.moves, job.weights, 0)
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
    ticket, index = scaled(key, ply, total), 0
    while ticket >= job.weights[index]:
        ticket -= job.weights[index]
        index += 1
    return job.moves[index]


def _record(rig: Rig, job: Playing, plies: int) -> None:
    games, game = job.games, job.played
    over = rig.mode(NOW) == Mode.OVER
    games.endings[game] = rig.ending(NOW) if over else -1
    games.winners[game] = rig.winners(NOW) if over else 0
    games.halfway_leaders[game] = job.leaders[plies // 2] if job.scored and plies else -1
    for player in range(job.players):
        if over:
            games.payoffs[game * job.players + player] = rig.payoff(NOW, player)
        if job.scored:
            games.scores[game * job.players + player] = rig.call(Step.SCORE, NOW, player, 0)
