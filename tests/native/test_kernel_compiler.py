"""The kernel compiler does what Python does, or refuses and says where."""

from collections import Counter
from itertools import product

import pytest

import rulewright
from native.kernels import FLOATS, HEAD, INTS, Undefined, Writer, compared, guard, written
from rulewright import simulation, validation
from rulewright.agents import methods, observe, preparing, thinking
from rulewright.agents.computer import Computer, Strength
from rulewright.agents.learning import practice
from rulewright.runtime.native import translate
from rulewright.simulation import kernels
from rulewright.table import Table
from rulewright.validation.kernel import explore
from thorough import some

MATCHED = (
    "a, b = a // b, a % b",
    "a >>= b",
    "a = a << b",
    "a, b = a and b, a or b",
    "x = x and 3.0 or -x",
    "a, b = a.bit_count(), b.bit_length()",
    "a, b, x = int(a), int(x), abs(x)",
    "x = min(x, 0.0) * max(-0.0, x)",
    "x = -x",
    "a, b = (a < b) + (not x) - True, -(a == b) & 6",
    "x = float(a) / b + a * x",
    "for a in range(b % 4): job.noted(a)",
    "for k in range(a % 4, b % 4):\n    k += 5\n    b += k % 2",
    "job.big[job.noted(1)] += job.noted(2)",
    "job.big[0] += job.noted(a & 1)",
    "job.big[job.noted(1)], job.small[job.noted(2)] = job.noted(3), job.noted(-4)",
    "a = doubled(job.noted(1), job.noted(2)) + triangle(b % 5)",
    "if a:\n    k = 1\nelif b:\n    return\nelse:\n    k = 2\na = k",
    "while True:\n    k = job.noted(a)\n    if job.big[0] > 2: break\nb = k",
)
REFUSED = {
    "a = a < b < 3": "a < b < 3",
    "a = a is b": "Is",
    "a = a ** 2": "Pow",
    "a = ~a": "~a",
    "x = x // 2.0": "FloorDiv",
    "x = x % 2.0": "Mod",
    "x = a / b": "Div to an int and an int",
    "a = a < x": "an int in the place of a float",
    "x = min(x, 1)": "an int in the place of a float",
    "x = 1": "an int in the place of a float",
    "job.x = a": "an int in the place of a float",
    "nothing(a)": "an int in the place of a float",
    "a += 0.5": "a float in the place of an int",
    "a = a or x": "a float in the place of an int",
    "x = x if a else 0": "an int in the place of a float",
    "a = job.big[x]": "a float in the place of an int",
    "for k in range(x): a = 1": "a float in the place of an int",
    "a = nothing(x)": "None in the place of an int",
    "return 1": "an int in the place of None",
    "if job.big: a = 1": "an array of i64",
    "a = job == job": "a Job",
    "a = job.big[-1]": "from the end",
    "a = job.big[-b]": "from the end",
    "job.big[LAST] = 1": "from the end",
    "a = job.big[1:]": "1:",
    "job.big = job.big": "holds an array",
    "a = job.missing": "job.missing",
    "a = 1 << 64 or 18446744073709551616": "18446744073709551616",
    "a = WORD": "'5'",
    "a = None": "None",
    "a = counter": "not named as a constant",
    "a = LAST; LAST = 2": "may not have been set",
    "k += 1": "may not have been set",
    "if a: k = 1\na = k": "may not have been set",
    "for k in range(a): b = 1\na = k": "may not have been set",
    "while a: k = a\na = k": "may not have been set",
    "while True:\n    if a: break\n    k = 1\n    break\na = k": "may not have been set",
    "for k in range(3, 0, -1): a = k": "range(3, 0, -1)",
    "for k in job.big: a = k": "job.big",
    "range = 1\nfor k in range(2): a = k": "range(2)",
    "a = doubled(a)": "each parameter",
    "a = doubled(a, times=3)": "times=3",
    "a = doubled(*job.big)": "*job.big",
    "a = min(a, b, 1)": "`min` with 3",
    "a = round(x)": "round",
    "a = b = 1": "a = b = 1",
    "a, b = job.big": "(a, b)",
    "a = (b := 1)": "b := 1",
    "global counter": "global",
    "assert a": "assert",
    "yield": "yield",
}
HELPERS = {
    "def helper(a: int) -> int:\n    if a: return 1": "without its result",
    "def helper(a: int) -> int:\n    return": "None in the place of an int",
    "def helper(a: int) -> int:\n    for k in range(a): break\n    else: return 1": "for k",
    "def helper(a: int) -> int:\n    while a: break\n    else: return 1": "while a",
    "def helper(a) -> int: return 1": "take `a`",
    "def helper(a: str) -> int: return 1": "take `a: str`",
    "def helper(*a: int) -> int: return 1": "take `*a: int`",
    "def helper(a: int): return 1": "the type of a result",
    "helper = lambda a: 1": "take `a`",
    "@cache\ndef helper(a: int) -> int: return 1": "call `helper`",
    "@(lambda f: f)\ndef helper(a: int) -> int: return 1": "plain `def`",
    "def outer(LAST):\n    def inner(a: int) -> int: return LAST\n    return inner\n"
    "helper = outer(1)": "the function around it",
}


@pytest.mark.parametrize("body", MATCHED)
def test_it_matches_python(body, tmp_path, monkeypatch):
    inputs = product(INTS, INTS, FLOATS)
    assert compared(written(tmp_path / "it.py", body), inputs, monkeypatch) > 500


@pytest.mark.parametrize("body", REFUSED)
def test_it_refuses_with_the_file_and_line(body, tmp_path):
    with pytest.raises(SyntaxError) as raised:
        translate.translate(written(tmp_path / "it.py", body))
    line = HEAD.count("\n") + body.count("\n") + 1
    assert str(raised.value).endswith(f"(it.py, line {line})")
    assert REFUSED[body] in raised.value.msg


@pytest.mark.parametrize("helper", HELPERS)
def test_it_refuses_such_a_function(helper, tmp_path):
    with pytest.raises(SyntaxError) as raised:
        translate.translate(written(tmp_path / "it.py", "a = helper(a)", helper))
    assert HELPERS[helper] in raised.value.msg
    assert raised.value.lineno > HEAD.count("\n")


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(some(range(100, 500)), marks=pytest.mark.slow)]
)
def test_generated_kernels(seeds, tmp_path, monkeypatch):
    seen = Counter()
    for seed in seeds:
        writer = Writer(seed)
        kernel = written(tmp_path / f"seed_{seed}.py", writer.block(3))
        try:
            seen["runs"] += compared(kernel, writer.inputs(), monkeypatch)
        except SyntaxError:
            seen["refused"] += 1
    assert seen["runs"] > 8 * len(seeds) and 0 < seen["refused"] < len(seeds) / 3


@pytest.mark.slow
def test_the_librarys_kernels_keep_to_64_bits_and_count_from_the_start(monkeypatch):
    functions, compiled = set(), translate._function

    def noting(module, function, owner=None):
        functions.add(function)
        return compiled(module, function, owner)

    monkeypatch.setattr(translate, "_function", noting)
    for kernel in (
        *(kernels.count_moves, kernels.time_games, kernels.play_games, preparing.survey),
        *(thinking.calibrate, thinking.inherit, thinking.fit, thinking.settle),
        *(preparing.search, preparing.ismcts, preparing.deepen),
        *(practice.self_play, practice.td.initialise, practice.td.learn_values),
        explore,
    ):
        translate.translate(kernel)
    for function in functions:
        if not function.__module__.startswith("rulewright.core"):  # luck reads only low bits
            guard(function, monkeypatch)
    for name, plies in {
        "tic-tac-toe": 9,
        "hex": 1,
        "pig": 4,
        "leduc-poker": 8,
        "congkak": 3,
    }.items():
        game = rulewright.load(name, engine="reference")
        table = Table(game, dict.fromkeys(game.players, "computer:25"), seed=1)
        while table.automatic and table.ply < plies:
            table.accept(table.thinker()())
        simulation.perft(game.start(), 1)
        simulation.bench(game, 0.001)
        simulation.random_games(game.start(), -1, 0, 2, True, tallied=True, most_plies=20)
    validation.validate("pig", effort=0.02, engine="reference")
    game = rulewright.load("tic-tac-toe", engine="reference")
    *_, policy = practice.learn_policy(game, practice.Budget(None, 8), -1)
    *_, network = practice.learn_values(game, practice.Budget(None, 1), -1)
    for method in methods.METHODS:
        skill = methods.Skill(method, policy.weights, network.weights)
        Computer(Strength(None, 3), -1, 0, 1, skill).rank(observe(game.start(), "x"))
    with pytest.raises(Undefined):
        thinking.new_tree(4, 2).learn(-1, 0.5)
