import json
from pathlib import Path

import pytest

from analysis.toys import COIN

QUICK = "--games 50 --ladder none --workers 1"


@pytest.fixture(autouse=True)
def _coin(run):
    Path("coin.yaml").write_text(COIN)


def test_rules_prints_the_rules_in_force(run):
    assert "passing:" not in run("rules othello").out
    assert "passing: If you cannot place" in run("rules othello --set blocked=pass").out


def test_rules_writes_files_or_prints_them(run):
    assert run("rules coin.yaml --markdown coin.md --html coin.html") == (0, "", "")
    assert run("rules coin.yaml --markdown -").out == Path("coin.md").read_text("utf-8")
    assert "Whoever is picked wins." in Path("coin.html").read_text("utf-8")


@pytest.mark.slow
def test_analyse_gives_every_form_of_one_run(run):
    status, out, err = run(f"analyse coin.yaml {QUICK} --json --csv a.csv --html a.html --seed 4")
    report = json.loads(out)
    assert (status, err, report["games"], report["seed"]) == (0, "", 50, 4)
    assert len(Path("a.csv").read_text("utf-8-sig").splitlines()) == 51
    assert report["findings"][0] in Path("a.html").read_text("utf-8")
    assert report["findings"][0] in " ".join(run(f"analyse coin.yaml {QUICK} --seed 4").out.split())


@pytest.mark.parametrize(
    "words, sides",
    [
        ("coin.yaml coin.yaml --set odds=10 --set-other odds=90", ["odds=10", "odds=90"]),
        ("coin.yaml --sweep odds=10,89..90", ["odds=10", "odds=89", "odds=90"]),
    ],
)
def test_compare_takes_two_games_or_a_sweep(run, words, sides):
    found = json.loads(run(f"compare {words} {QUICK} --json").out)
    assert found["sides"] == sides and found["measures"][0]["beyond_noise"][-1]


def test_solve_prints_the_value(run):
    assert json.loads(run("solve coin.yaml --set odds=75 --json").out)["exact"] == "1/2"
    assert "ann expects 1/2" in run("solve coin.yaml --set odds=75").out


@pytest.mark.parametrize(
    "line, words",
    [
        ("solve kuhn-poker", "secrets"),
        ("solve coin.yaml --seconds nan", "above zero"),
        ("compare coin.yaml", "second game"),
        ("analyse coin.yaml --ladder strong", "--ladder takes"),
        ("analyse coin.yaml --html coin.yaml", "named like a ruleset"),
        ("analyse coin.yaml --csv nowhere/games.csv", "nowhere"),
        ("analyse coin.yaml --csv - --json", "same place"),
        ("analyse coin.yaml --games 0 --csv kept.csv", "number of games"),
    ],
)
def test_a_wrong_call_is_explained_and_loses_nothing(run, line, words):
    Path("kept.csv").write_text("last week's games")
    status, _, err = run(line)
    assert status == 2 and words in err
    files = {file.name: file.read_text() for file in Path().iterdir() if file.is_file()}
    assert files == {"coin.yaml": COIN, "kept.csv": "last week's games"}


def test_no_output_is_written_over_the_games_own_spreadsheet(run):
    run("new loot --cards")
    cards = Path("loot.csv").read_bytes()
    for line in (f"analyse loot.yaml {QUICK} --csv ./loot.csv", "rules loot.yaml --html loot.csv"):
        status, _, err = run(line)
        assert status == 2 and "part of this game" in err and Path("loot.csv").read_bytes() == cards


def test_tournament_plays_the_agents_named(run):
    status, out, _ = run("tournament coin.yaml random computer:2 --games 4 --workers 1 --json")
    assert status == 0 and set(json.loads(out)["agents"]) == {"random", "computer:2"}


def test_tune_saves_a_variant_and_never_writes_over_one(run):
    Path("drafts").mkdir()
    words = "tune coin.yaml --vary odds=5,95 --goal even<49% --agent random --games 5 --workers 1"
    assert run(f"{words} --variant drafts/fair.yaml --csv tried.csv")[0] == 0
    assert "Coin, tuned" in run("rules drafts/fair.yaml").out
    assert len(Path("tried.csv").read_text("utf-8-sig").splitlines()) == 3
    status, _, err = run(f"{words} --variant coin.yaml")
    assert (status, Path("coin.yaml").read_text()) == (2, COIN) and "not be written over" in err
