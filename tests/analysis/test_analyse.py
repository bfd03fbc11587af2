import csv
import io
import json
import re
from collections import Counter

import pytest

import loading
import rulewright
from analysis.toys import COIN, NIM, RACE, RING, toy
from rulewright.analysis import analyse
from rulewright.simulation import random_games


def quick(game, **settings):
    return analyse(game, **{"workers": 1, "ladder": [], "games": 4000, **settings})


def holds(estimate, truth):
    """Within twice the interval, so that a test of many figures is not at the mercy of one."""
    return abs(estimate.value - truth) <= estimate.high - estimate.low


@pytest.mark.parametrize(
    "name, options, plies, first",
    [
        ("othello", {"blocked": "pass"}, 60.4, 0.475),
        ("ultimate-tic-tac-toe", {"tiebreak": "draw"}, 58.9, 0.524),
        ("connect-four", {}, 21.3, 0.557),
    ],
)
@pytest.mark.slow
def test_random_play_gives_the_figures_published_with_regular_games(name, options, plies, first):
    report = quick(loading.game(name, "native", **options), games=40_000)
    assert report.length.value == pytest.approx(plies, abs=0.15)
    assert report.shares[report.players[0]].value == pytest.approx(first, abs=0.008)


@pytest.mark.slow
def test_random_play_agrees_with_the_programs_that_made_the_traces():
    """Their figures come from about 2,000 games each, so are good to about two points."""
    pacman, life, congkak = (
        quick(loading.game(n, "native"), games=20_000) for n in ("pacman", "life", "congkak")
    )
    assert [r.length.value for r in (pacman, life, congkak)] == pytest.approx(
        [580, 290, 50], rel=0.02
    )
    rates = pacman.wins["ghosts"], life.wins["red"], life.endings["a-million"], congkak.draws
    assert [each.value for each in rates] == pytest.approx([0.74, 0.27, 0.79, 0.04], abs=0.02)
    assert congkak.favoured == []  # the rules are the same for both sides


def test_tic_tac_toe_agrees_with_its_exact_odds():
    report = quick(loading.game("tic-tac-toe", "native"), games=20_000)
    assert holds(report.wins["x"], 737 / 1260)
    assert holds(report.wins["o"], 121 / 420)
    assert holds(report.draws, 8 / 63)
    assert report.favoured == ["x"]
    assert (min(report.lengths), max(report.lengths), report.widest) == (5, 9, 9)
    for table in report.openings, report.sites:
        assert max(table, key=lambda name: table[name].value).endswith("b2")
    assert len(report.arrivals) == 9
    assert sum(report.arrivals.values()) == pytest.approx(report.length.value, abs=0.1)


def test_every_measure_of_a_game_that_can_be_worked_out_by_hand():
    report = quick(toy(RACE))
    assert holds(report.wins["ann"], 3 / 8)
    assert holds(report.openings["ann: run"], 3 / 4)
    assert report.openings["ann: walk"].value == 0
    assert report.choices["run"] == report.openings["ann: run"]
    assert (report.choices["wait"].value, report.choices["wait"].count) == (0.5, 8000)
    assert holds(report.scores["bob"], 2.5)
    assert holds(report.lead_changes, 5 / 8)
    assert holds(report.comebacks, 5 / 8)
    assert holds(report.rules["sprint"], 1 / 4)
    assert (report.rules["waiting"].value, report.endings["finish"].value) == (2, 1)
    assert (report.lengths, report.branching.value) == ({4: 4000}, pytest.approx(4 / 3))
    assert "In 4,000 games, `miracle` never fired." in report.findings
    assert any(f.startswith("The opening matters") and "`run`" in f for f in report.findings)


def test_the_lowest_score_leads_where_it_wins():
    report = quick(toy(RACE.replace("highest", "lowest")))
    assert "The lead is the lowest score" in " ".join(report.text().split())
    assert holds(report.comebacks, 5 / 8)  # Bob leads on nothing, and wins only 3 times in 8


def test_a_planted_bias_is_reported():
    report = quick(toy(COIN, odds=45))
    assert report.favoured == ["bob"]
    assert "favours bob" in report.findings[0]


@pytest.mark.slow
def test_a_coin_toss_is_fair_and_shows_no_skill():
    report = quick(toy(COIN), ladder=[10, 100], ladder_games=60)
    assert report.favoured == []
    assert [(rung.games, rung.stronger) for rung in report.skill] == [(60, False)] * 3
    assert any(finding.startswith("No skill shows") for finding in report.findings)


@pytest.mark.slow
def test_skill_shows_in_nim_and_so_does_a_bias_that_needs_it():
    report = quick(toy(NIM, heap=12), ladder=[1000], ladder_games=40)
    assert [(r.agent, r.against, r.stronger) for r in report.skill] == [
        ("computer:1000", "random", True)
    ]
    assert report.favoured == []
    assert report.strong_play.wins["bob"].value > 0.9  # a multiple of four is lost for the mover


def test_a_game_for_one_is_judged_against_other_games():
    solo = NIM.replace("[ann, bob]", "[ann]").replace(
        "winner: mover", "winner: mover if last == 3 else nobody"
    )
    solo = solo.replace("do: left -= n", "do: |\n        left -= n\n        last = n")
    report = quick(
        toy(solo.replace("state:", "state:\n  last: number")), ladder=[200], ladder_games=30
    )
    assert report.wins["ann"].high < 0.3
    assert [(rung.share.value, rung.stronger) for rung in report.skill] == [(1, True)]


def test_each_seat_may_have_its_own_agent():
    report = quick(toy(NIM), games=30, agents={"ann": "computer:500"})
    assert report.agents == {"ann": "computer:500", "bob": "random"}
    assert report.wins["ann"].value == 1
    assert "computer:500 as ann, random as bob" in report.text(200)


@pytest.mark.slow
def test_intervals_cover_a_known_truth_at_their_stated_rate():
    reports = [quick(toy(RACE), games=40, seed=seed) for seed in range(100)]
    for measure, truth in (
        (lambda r: r.wins["ann"], 3 / 8),
        (lambda r: r.rules["sprint"], 1 / 4),
        (lambda r: r.openings["ann: run"], 3 / 4),
    ):
        covered = sum(each.low <= truth <= each.high for each in map(measure, reports))
        assert 89 <= covered <= 99


def test_games_cut_short_are_counted_apart_and_are_not_draws():
    report = quick(toy(RING))
    assert holds(report.cut_short_rate, 1 / 2)
    assert (report.draws.value, report.wins["bob"].value) == (0, 1)
    assert report.draws.count == 4000 - report.cut_short
    assert "cut short" in report.findings[0]


@pytest.mark.slow
def test_a_game_that_never_ends_still_gets_a_report():
    report = quick(toy(RING.replace("place == 3", "false")), games=10, ladder=[4])
    assert (report.cut_short, report.wins["ann"].value) == (10, None)
    assert "10 of 10 games were cut short" in report.text()
    assert "10 of 10 games were cut short" in report.html()


@pytest.mark.slow
def test_both_who_commit_have_an_opening():
    report = quick(loading.game("congkak", "native"), games=500)
    assert list(report.openings) == [f"{p}: {n}" for p in ("south", "north") for n in range(1, 8)]
    assert sum(each.count for each in report.openings.values()) == 1000


def test_huge_scores_do_not_overflow():
    report = quick(toy(RACE.replace("3 if gait", "4_000_000_000_000_000_000 if gait")))
    assert holds(report.scores["ann"], 2e18)


def test_both_engines_give_the_same_report():
    reference, native = (quick(toy(RACE, e), games=20, ladder=[8]) for e in ("reference", "native"))
    assert reference.as_dict() == native.as_dict()


def test_an_interrupted_run_reports_on_the_games_so_far():
    def interrupt(done):
        if done > 0.3:
            raise KeyboardInterrupt

    rows = io.StringIO()
    report = quick(toy(RACE), progress=interrupt, csv=rows)
    assert report.interrupted and report.findings[0].startswith("Stopped early")
    assert 0 < report.games == len(rows.getvalue().splitlines()) - 1 < 4000
    assert report.wins == quick(toy(RACE), games=report.games).wins


def test_a_row_a_game_tells_the_games_of_the_seed():
    game, stream = toy(RACE), io.StringIO()
    report = quick(game, games=200, seed=5, csv=stream)
    rows = list(csv.DictReader(io.StringIO(stream.getvalue())))
    played = random_games(game.start(), 5, 0, 200)
    assert [row["opening"] for row in rows] == [str(game.move(g.moves[0])) for g in played]
    assert Counter(row["winners"] for row in rows)["ann"] == round(report.wins["ann"].value * 200)


@pytest.mark.parametrize("notation", ["=1+1", "@SUM(A1)", "-2", "1/2", "007", "TRUE", "mar1"])
def test_an_authors_text_stays_text_in_a_spreadsheet(notation):
    stream = io.StringIO()
    text = RING.replace("move: step", f"move: step\n      notation: '{notation}'")
    quick(toy(text, "reference"), games=1, csv=stream)
    assert next(csv.DictReader(io.StringIO(stream.getvalue())))["opening"] == f"'{notation}"


@pytest.mark.slow
def test_the_page_stands_alone_and_an_authors_text_stays_text():
    source = loading.game("tic-tac-toe").sources.copy().popitem()[1]
    source = re.sub("(?m)^name: .*", r'name: "<script>x</script>"', source)
    report = quick(toy(source.replace('"{cell}"', '"<b>$^{cell}$"')), games=500)
    page = report.html()
    assert "<script" not in page and "<b>" not in page and "&lt;b&gt;$^b2$" in page
    assert not re.search(r"""(src|href)=["'](?!#)|@import|url\((?!#)""", page)
    assert page.count('class="heat"') == 18
    assert json.loads(json.dumps(report.as_dict()))["wins"]["x"].keys() >= {"value", "low", "high"}


def test_a_fault_names_its_rule_and_the_moves():
    with pytest.raises(rulewright.RulesetError) as raised:
        quick(toy(NIM.replace("left -= n", "left -= n * n // (n - 2)")))
    (found,) = raised.value.diagnostics
    assert (found.rule, found.moves[-1]) == ("taking", "2")


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"games": 0}, "number of games"),
        ({"ladder": [0]}, "strength"),
        ({"agents": "computer:2s"}, "playouts"),
        ({"agents": {"zed": "random"}}, "no player `zed`"),
        ({"workers": 0}, "workers"),
    ],
)
def test_a_wrong_call_is_explained(settings, words):
    with pytest.raises(rulewright.UsageError, match=words):
        quick(toy(COIN), **settings)


@pytest.mark.slow
def test_a_ladder_of_unexpectedly_long_games_is_cut_to_its_budget():
    # Whoever steps off loses, so random play soon ends, and the computer's never does.
    game = toy(
        RING.replace("ply_limit: 6", "ply_limit: 300").replace("place == 3", "true"), exit="loses"
    )
    report = quick(game, games=20, ladder=[50])
    assert not report.interrupted and report.skill[0].games == 20
    assert report.strong_play.cut_short == report.strong_play.games < 10


def test_a_game_with_margins_is_judged_by_its_payoffs():
    # At random, a bet takes 1 when folded to and breaks even when called; a check loses 1 when
    # it is bet into and folds, which is one time in four.
    report = quick(loading.game("kuhn-poker", "native"), games=20_000)
    assert holds(report.payoffs["north"], 1 / 8) and report.favoured == ["north"]
    assert holds(report.openings["north: bet"], 1 / 2)
    assert holds(report.openings["north: check"], -1 / 4)
