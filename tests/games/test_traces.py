"""Whole games of the five founding rulesets, recorded by separate programs."""

import json
from pathlib import Path

import pytest

from loading import game, legal

TRACES = sorted((Path(__file__).parent / "traces").glob("*.jsonl"))


def records(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_no_trace_has_gone_missing():
    every = [record for path in TRACES for record in records(path)]
    assert (len(every), sum(len(record["steps"]) for record in every)) == (74, 7145)


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_every_step_of_every_trace(path, engine):
    for record in records(path):
        state = game(record["game"], engine, record["players"], **record["options"]).start()
        for step in record["steps"]:
            assert step["by"] in state.to_move
            assert legal(state, step["by"]) == step["legal"]
            state = state.play(step["move"], step["by"])
            assert state.scores == step["scores"]
        assert state.over and not state.cut_short
        assert sorted(state.winners) == sorted(record["winners"])
