"""No ruleset can hang the process, and nothing needs the compiler."""

import gc
import json
import os
import signal
import subprocess
import sys
import time
import weakref

import pytest

import rulewright
from errors.small_game import altered
from lockstep import ration_fuel
from rulewright.game.internal import compiled
from rulewright.simulation import bench

DOUBLING = "define:\n  d40(k): pot + k\n" + "".join(
    f"  d{n}(k): |\n    let both = d{n + 1}(k) + d{n + 1}(k)\n    return both\n" for n in range(40)
)
ENDLESS = {
    "a loop": ("", "repeat:\n          pot = 1"),
    "a long count": ("", "for n in 1..1_000_000_000_000:\n          pot = n % 2"),
    "calls within calls": (DOUBLING, "pot = d0(pot)"),
    "look-ahead over a large state": (
        "define: {bump: 'wide[pot + 1] = 1'}",
        "repeat:\n          pot = supposing(bump, wide[1])",
    ),
}
WITHOUT_LLVM = """
import sys
sys.modules["llvmlite"] = None
import rulewright
from rulewright.simulation import bench, perft
game = rulewright.load("tic-tac-toe", engine="native")
print([bench(game, 0.05).engine, perft(game.start(), 3), perft(rulewright.load("hex").start(), 2)])
"""


@pytest.mark.parametrize("way", ENDLESS)
def test_endless_work_runs_out_of_fuel(way, engine, monkeypatch):
    ration_fuel(monkeypatch, 200_000)
    sections, steps = ENDLESS[way]
    state = "state: {pot: 0..9, wide: {per: 1..5000, type: 0..9}}"
    text = altered(f"{sections}\n{state}", do=f"|\n        {steps}")
    start = rulewright.load("it.yaml", engine=engine, sources={"it.yaml": text}).start()
    with pytest.raises(rulewright.RulesetError) as raised:
        start.play(start.moves()[0])
    assert [(d.code, d.rule) for d in raised.value.diagnostics] == [("out-of-fuel", "marking")]


def test_look_ahead_over_a_large_state_is_taken_back(engine):
    sections = "state: {pot: 0..9, wide: {per: 1..5000, type: 0..9}}\ndefine: {bump: 'wide[7] = 4'}"
    text = altered(f"{sections}\nscore: pot * 10 + wide[7]", do="pot = supposing(bump, wide[7])")
    start = rulewright.load("it.yaml", engine=engine, sources={"it.yaml": text}).start()
    assert start.play(start.moves()[0]).scores["x"] == 40


@pytest.mark.parametrize("name", ["plain", "reference", "native"])
def test_the_longest_look_ahead_with_the_most_inputs_fits_the_stack(name):
    inputs = ", ".join(f"k{each} in 1..1" for each in range(16))
    text = f"""
format: 1
players: [solo]
state: {{steps: number, goal: number}}
rules:
  constitutive:
    choosing:
      text: Choose.
      move: choose(far in 30..31)
      when: goal == 0
      do: "goal = far\\nagain()"
    going:
      text: Go on.
      move: go({inputs})
      when: steps < goal
      do: "steps += 1\\nif steps < goal:\\n  again()"
    most: {{text: Go as far as you can., restrict: [choose, go], prefer: true, depth: 32}}
"""
    start = rulewright.load("it.yaml", engine=name, sources={"it.yaml": text}).start()
    assert [str(move) for move in start.moves()] == ["choose 31"]


def test_without_llvm_all_works_with_one_notice():
    ran = subprocess.run([sys.executable, "-c", WITHOUT_LLVM], capture_output=True, text=True)
    assert json.loads(ran.stdout.replace("'", '"')) == ["reference", [9, 72, 504], [121, 14520]]
    [notice] = ran.stderr.splitlines()
    assert "reference engine is used" in notice


@pytest.mark.slow
def test_machine_code_is_freed_with_its_game():
    game = rulewright.load("tic-tac-toe", engine="native")
    bench(game, 0.01)
    code = [weakref.ref(each) for each in compiled(game).engine._native._library._entries.values()]
    del game
    gc.collect()
    assert [each() for each in code] == [None, None]


@pytest.mark.skipif(os.name == "nt", reason="a signal cannot be sent to one process there")
@pytest.mark.parametrize("work", ["bench(game, 1000)", "perft(game.start(), 40)"])
@pytest.mark.slow
def test_ctrl_c_stops_native_code(work):
    script = (
        "import rulewright; from rulewright.simulation import bench, perft\n"
        "game = rulewright.load('connect-four', engine='native')\n"
        f"bench(game, 0.01); perft(game.start(), 2); print(flush=True); {work}"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=30)[1]
        finally:
            child.kill()
