"""Random play, against known rates and against itself.

The rates for Othello, Ultimate Tic-Tac-Toe and Connect Four are published with the Regular Games
compiler. The others come from about 2,000 games of separate programs, and are good to two points.
"""

from collections import Counter
from dataclasses import dataclass

import pytest

import rulewright
from errors.small_game import altered
from games.chess_positions import chess_at
from loading import game
from rulewright.core.luck import pick
from rulewright.game import internal
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.arrays import Longs, longs
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.simulation import bench, random_games
from rulewright.simulation.playouts import RandomGenerator, drawing_steps, random_move


def sample(name, count, **options):
    games = random_games(game(name, "native", **options).start(), 7, 0, count)
    assert not any(games.how)
    return games, Counter(games.winners), games.ends[-1] / count


@pytest.mark.parametrize(
    ("name", "options", "plies", "share"),
    [
        ("othello", {"blocked": "pass"}, 60.4, 0.475),
        ("ultimate-tic-tac-toe", {"tiebreak": "draw"}, 58.9, 0.524),
        ("connect-four", {}, 21.3, 0.557),
    ],
)
@pytest.mark.slow
def test_published_rates(name, options, plies, share):
    games, winners, length = sample(name, 100_000, **options)
    assert length == pytest.approx(plies, abs=0.15)
    assert (winners[1] + winners[0] / 2) / len(games) == pytest.approx(share, abs=0.006)
    timed = bench(game(name, "native", **options), 0.1)
    assert timed.plies_per_playout == pytest.approx(plies, rel=0.05)


def test_congkak_rates():
    games, winners, length = sample("congkak", 20_000)
    assert length == pytest.approx(50, rel=0.03)
    shares = [winners[seats] / len(games) for seats in (1, 2, 0)]
    # The other program's 51% and 45% differ by chance: the rules treat both seats alike.
    assert shares == pytest.approx([0.48, 0.48, 0.04], abs=0.012)


def test_pacman_rates():
    games, winners, length = sample("pacman", 5000)
    assert length == pytest.approx(580, rel=0.04)
    assert winners[2] / len(games) == pytest.approx(0.74, abs=0.03)


def test_life_rates():
    games, winners, length = sample("life", 10_000)
    million = [rule.name for rule in game("life", "native").rules].index("a-million")
    assert length == pytest.approx(290, rel=0.03)
    assert winners[1] / len(games) == pytest.approx(0.27, abs=0.025)
    assert Counter(games.endings)[million] / len(games) == pytest.approx(0.79, abs=0.025)


@pytest.mark.parametrize("name", ["congkak", "pacman"])
def test_a_batch_makes_the_moves_that_luck_picks(name, engine):
    start = game(name, engine).start()
    for played in random_games(start, -5, 3, 2, tallied=True, most_plies=60):
        state = start
        for number in played.moves:
            picked = state.moves()[pick(-5, played.number, state.ply, state.weights())]
            assert picked.id == number
            state = state.play(picked)
        assert (played.cut_short, played.scores) == (not state.over, (*state.scores.values(),))


@pytest.mark.parametrize("best", [max, min])
def test_changes_of_lead(best, engine):
    start = game("othello", engine).start()
    games = random_games(start, 1, 0, 2, tallied=True, lowest_leads=best is min)
    for played, counted in zip(games, games.lead_changes, strict=True):
        state, leaders = start, []
        for number in played.moves:
            state = state.play(start.game.move(number))
            if len(set(state.scores.values())) > 1:
                leaders.append(best(state.scores, key=state.scores.get))
        assert counted == sum(map(str.__ne__, leaders, leaders[1:])) > 0


@dataclass
class Drawing:
    rng: RandomGenerator
    draws: int
    drawn: Longs


def draw_moves(ctx: ExecutionContext, job: Drawing) -> None:
    for _ in range(job.draws):
        job.drawn[random_move(ctx, 0, ctx.actor(0), job.rng)] += 1


@pytest.mark.slow
def test_a_move_drawn_among_candidates_is_legal_and_uniform():
    state = chess_at("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", "native")
    loaded, legal = state.game, {move.id for move in state.moves()}
    job = Drawing(RandomGenerator(1), 60_000, longs(loaded.action_count))
    runner = compiled(loaded).engine.runner([draw_moves], drawing_steps(compiled(loaded).program))
    runner.run(draw_moves, [(runner.context(internal.position(state), 1), job)])
    drawn = {number: times for number, times in enumerate(job.drawn) if times}
    assert len(legal) == 6  # it is in check, so most candidates are turned down
    assert drawn == pytest.approx(dict.fromkeys(legal, 10_000), abs=400)


def test_a_fault_is_told_with_the_moves_that_led_to_it(engine):
    text = altered("state: {pot: 0..2}", do="pot += 1")
    start = rulewright.load("it.yaml", engine=engine, sources={"it.yaml": text}).start()
    [found] = random_games(start, 0, 0, 1)[0].error.diagnostics
    assert (found.code, found.rule, len(found.moves)) == ("out-of-range", "marking", 3)
    with pytest.raises(rulewright.RulesetError, match="would be 3"):
        bench(start.game, 0.1)


def test_bench_counts_processor_time_and_not_the_clock(monkeypatch):
    """A processor that ticks once between readings, however long the wait."""
    ticks = iter(range(0, 1000, 50))
    monkeypatch.setattr("time.process_time", lambda: next(ticks))
    timed = bench(game("tic-tac-toe", "native"), 0.05)
    assert (timed.seconds, timed.compile_seconds) == (50, 50)
    assert timed.playouts_per_second == pytest.approx(timed.playouts / 50, rel=0.01)
