"""Kernels to try the kernel compiler on, and a way to run one both in Python and compiled."""

import ast
import ctypes
import inspect
import random
import runpy
import textwrap
import types

from rulewright.core.nodes import HIGHEST, LOWEST
from rulewright.runtime.kernels.arrays import floats, ints, longs
from rulewright.runtime.native.jit import Compiled
from rulewright.runtime.native.records import Shipment
from rulewright.runtime.native.translate import translate

HEAD = """\
from dataclasses import dataclass
from functools import cache
from math import sqrt
from rulewright.runtime.kernels.arrays import Floats, Ints, Longs
from rulewright.runtime.kernels.context import ExecutionContext
LAST, WORD, counter = -1, "5", 0
@dataclass
class Job:
    a: int
    b: int
    x: float
    small: Ints
    big: Longs
    real: Floats
    order: int = 0
    def noted(self, value: int) -> int:
        self.order = (self.order * 31 + (value & 1023) + 1) % 1000003
        self.big[0] += 1
        return value
def doubled(value: int, times: int = 2) -> int:
    return value * times
def triangle(number: int) -> int:
    return number + triangle(number - 1) if number > 0 else 0
def nothing(value: float) -> None:
    return
def kernel(ctx: ExecutionContext, job: Job) -> None:
    a, b, x = job.a, job.b, job.x
"""
TAIL = "    job.a, job.b, job.x = a, b, x\n"
INTS = (0, 1, -1, 2, 3, -3, 7, -8, 63, 64, 70, -100, (1 << 53) + 1, HIGHEST, LOWEST)
FLOATS = (0.0, -0.0, 1.0, -2.5, 0.1, 2.0**53, 1e300, float("inf"), float("nan"))


class Undefined(Exception):
    """The kernel has done what it is its own duty not to."""


def fitting(value):
    if isinstance(value, int) and not LOWEST <= value <= HIGHEST:
        raise Undefined(value)
    return value


def natural(index):
    if index < 0:
        raise Undefined(index)
    return index


def _guarded(guard, node):
    return ast.copy_location(ast.Call(ast.Name(guard, ast.Load()), [node], []), node)


class _Guards(ast.NodeTransformer):
    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.LShift):  # or Python would fill the memory
            node.right = _guarded("_short", node.right)
        return _guarded("_fitting", node)

    def visit_UnaryOp(self, node):
        return _guarded("_fitting", self.generic_visit(node))

    def visit_Call(self, node):
        if getattr(node.func, "id", "") in ("scaled", "game_key"):  # these read only the low bits
            return node
        return _guarded("_fitting", self.generic_visit(node))

    def visit_AugAssign(self, node):
        check = ast.Expr(_guarded("_fitting", ast.parse(ast.unparse(node.target)).body[0].value))
        acts = any(isinstance(each, ast.Call) for each in ast.walk(node.target))
        return [self.generic_visit(node), *[check] * (not acts)]

    def visit_Subscript(self, node):
        self.generic_visit(node).slice = _guarded("_natural", node.slice)
        return node


def guard(function, monkeypatch):
    """Makes Python raise `Undefined` at an integer past 64 bits, or at a negative index."""
    tree = _Guards().visit(ast.parse(textwrap.dedent(inspect.getsource(function))))
    module = compile(ast.fix_missing_locations(ast.parse(ast.unparse(tree))), "guarded", "exec")
    [code] = (
        each
        for each in module.co_consts
        if isinstance(each, types.CodeType) and each.co_name == function.__name__
    )
    guards = {"_fitting": fitting, "_natural": natural, "_short": lambda n: min(n, 200)}
    for name, value in guards.items():
        monkeypatch.setitem(function.__globals__, name, value)
    monkeypatch.setattr(function, "__code__", code)


def written(file, body, more=""):
    file.write_text(HEAD + textwrap.indent(body, "    ") + "\n" + TAIL + more)
    return runpy.run_path(str(file))["kernel"]


def compared(kernel, inputs, monkeypatch):
    """On how many inputs Python gave a result. Compiled, the kernel must give the same."""
    names, code = kernel.__globals__, Compiled(translate(kernel))
    for function in (kernel, names["doubled"]):
        guard(function, monkeypatch)
    done = 0
    for given in inputs:
        expected, found = (names["Job"](*given, ints(4), longs(4), floats(4)) for _ in range(2))
        try:
            kernel(None, expected)
        except (Undefined, ArithmeticError, ValueError):
            continue
        shipment = Shipment()
        ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 2)(code.address)(0, shipment.send(found))
        shipment.receive()
        assert _contents(found) == _contents(expected), given
        done += 1
    return done


def _contents(job):
    """As text, which tells -0.0 from 0.0 and 1 from 1.0."""
    return repr([+job.a, +job.b, job.x, job.order, *job.small, *job.big, *job.real])


FORMS = {
    "i": (
        *(f"({{i}} {op} {{i}})" for op in ("+", "-", "*", "//", "%", "&", "|", "^", "and", "or")),
        *(f"({{i}} {op} {{i}})" for op in ("<", "<=", "==", "!=", ">", ">=")),
        *(f"({{f}} {op} {{f}})" for op in ("<", "<=", "==", "!=", ">", ">=")),
        "({i} << ({i} & 7))", "({i} >> ({i} & 127))", "(-{i})", "(not {i})", "(not {f})",
        "({i} if {i} else {i})", "({i} if {f} or {i} else {i})", "min({i}, {i})", "max({i}, {i})",
        "abs({i})", "int({i})", "int({f})", "({i}).bit_count()", "({i}).bit_length()",
        "job.noted({i})", "job.noted({i})", "job.big[{n}]", "job.small[{n}]", "doubled({i}, {i})",
        "triangle({n})",
    ),
    "f": (
        *(f"({{f}} {op} {{{other}}})" for op in "+-*/" for other in "fi"),
        "({i} - {f})", "({i} / {f})", "({f} or {f})", "({f} and {f})", "(-{f})", "abs({f})",
        "min({f}, {f})", "max({f}, {f})", "float({i})", "sqrt(abs({f}))", "job.real[{n}]",
        "({f} if {i} else {f})",
    ),
    "n": ("job.noted(a) & 3", "b % 4", "abs(a % 7 - 3)"),
}  # fmt: skip
LEAVES = {
    "i": ("a", "a", "b", "b", "job.order", "job.big[0]", "1", "2", "5", "(-3)", "True"),
    "f": ("x", "x", "0.5", "2.0", "(-0.0)", "job.x"),
    "n": ("0", "1", "3"),
}
STEPS = (
    "a = {i}", "b = {i}", "x = {f}", "a, b = b, {i}", "b += {i}", "a //= {i} | 1", "x -= {i}",
    "job.big[{n}] ^= {i}", "job.big[{n}], a = {i}, {i}", "job.small[{n}] = {i} % 99 - 50",
    "job.real[{n}] = {f}", "job.order += {i} & 1", "k = {i}",
)  # fmt: skip
HEADS = ("if {i}:", "if {f}:", "for k in range({n}):", "for a in range({i} % 3 - 1, {n}):")


class Writer:
    """Now and then it takes a float for an int or the reverse, or reads `k`, which may be unset."""

    def __init__(self, seed):
        self.luck = random.Random(seed)

    def filled(self, form, depth):
        first, *holes = form.split("{")
        return first + "".join(self.value(hole[0], depth) + hole[2:] for hole in holes)

    def value(self, kind, depth):
        luck = self.luck
        if kind != "n" and luck.random() < 0.004:
            return luck.choice(("k", "k", "x", "a"))
        leaf = depth <= 0 or luck.random() < 0.2
        return self.filled(luck.choice((LEAVES if leaf else FORMS)[kind]), depth - 1)

    def block(self, depth, looping=False):
        luck, lines = self.luck, []
        for _ in range(depth + 1):
            if depth and luck.random() < 0.4:
                head = luck.choice((*HEADS, "while job.noted(job.big[0]) % 5 and job.order % 3:"))
                lines += [self.filled(head, 1), self.inner(depth, looping or head[0] != "i")]
                if head[0] == "i" and luck.random() < 0.5:
                    lines += ["else:", self.inner(depth, looping)]
            elif luck.random() < 0.15:
                jump = luck.choice(("break", "continue")) if looping else "return"
                lines.append(self.filled(f"if {{i}} % 5 == 1: {jump}", 1))
            else:
                lines.append(self.filled(luck.choice(STEPS), 3))
        return "\n".join(lines)

    def inner(self, depth, looping):
        return textwrap.indent(self.block(depth - 1, looping), "    ")

    def inputs(self):
        luck = self.luck
        for count in range(30):
            pool = INTS if count % 2 else range(-9, 10)
            yield luck.choice(pool), luck.choice(pool), luck.choice(FLOATS[: 5 + count % 5])
