"""Adds tests to a game's program, so that they run at every move of every game played."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rulewright.compiler.model import Model
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Mode, Program
from rulewright.core.walk import rewriter, walk_deep
from rulewright.diagnostics.errors import Span


def probed(model: Model, program: Program) -> Program:
    """A pass from core to core. The program that it is given stays as it is."""
    inspect = program.inspect
    shown = (*inspect.body, *_shown(model, inspect.params[0]))
    program = replace(program, inspect=replace(inspect, body=shown))
    if not model.set_forms:
        return program

    def compare(original: n.Func, copy: n.Func) -> None:
        if original in model.set_forms:
            _compare_with_set_form(copy, model.set_forms[original])

    copied = rewriter(compare)
    entries: dict[str, Any] = {
        k: copied(v) for k, v in vars(program).items() if isinstance(v, n.Func)
    }
    examples = {name: copied(setup) for name, setup in program.examples.items()}
    return replace(program, examples=examples, **entries)


def scored(model: Model, test: n.Func) -> n.Func:
    """A test of each move that also works out every player's score."""
    if not model.score:
        return test
    seat, inputs = n.Local("seat"), (n.Local("player"), n.Local("move"))
    last, each = n.Const(model.players.size - 1), (n.Eval(b.call(model.score, seat)),)
    body = n.Eval(b.call(test, *inputs)), n.Count(seat, b.ZERO, last, each)
    return n.Func(test.name, inputs, 0, body)


def _compare_with_set_form(func: n.Func, span: Span) -> None:
    """Each call works out both forms. The `wherever` form no longer stands in for the other."""
    assert func.set_form
    plain = n.Func(func.name, func.params, func.width, func.body)
    params = tuple(n.Local(param.name, param.width) for param in func.params)
    result, whole = n.Local("result", func.width), b.call(func.set_form, *params[1:])
    gives = b.some(result) if func.width else b.op("ne", result, b.ZERO)

    def disagrees(how: str) -> n.Block:
        message = f"This `wherever` disagrees with the rest of `{func.name}`: it {how}."
        return (n.Fail(n.Fault("wrong-wherever", message, span)),)

    missing = disagrees("leaves out an input for which `is` gives something")
    extra = disagrees("takes in an input for which `is` gives nothing")
    test = b.when(b.op("has", whole, params[0]), b.when(gives, (), extra), b.when(gives, missing))
    real = b.when(b.op("le", b.ZERO, params[0]), test)
    func.params, func.set_form = params, None
    func.body = (n.Set(result, b.call(plain, *params)), *real, n.Return(result))


def _shown(model: Model, mover: n.Local) -> Iterator[n.Stmt]:
    """Works out what a table would show, and what the computer would ask."""
    display, seat, site = model.display, n.Local("seat"), n.Local("site")

    def run(func: n.Func | None, *args: n.Expr) -> n.Block:
        return (n.Eval(b.call(func, *args)),) if func else ()

    painted = (where for _, where in (*display.tints, *display.halos))
    for func in (display.highlight, display.dotted, *painted):
        yield from run(func)
    for _, fact in display.panel:
        yield from run(_strict(fact.func))
    each = sum((run(_strict(fact.func), seat) for _, fact in display.each_player), ())
    if each := (*run(model.score, seat), *each):
        yield n.Count(seat, b.ZERO, n.Const(model.players.size - 1), each)
    for words in filter(None, (display.label, display.note)):
        changes = any(isinstance(node, n.Load) for node in walk_deep(*words.func.body))
        if changes and model.board and (each := run(_strict(words.func), site)):
            yield n.Count(site, b.ZERO, n.Const(model.board.cells.size - 1), each)
    if model.evaluation:
        goes_on = b.op("ne", b.load(model.turn.status.mode), n.Const(int(Mode.OVER)))
        yield from b.when(goes_on, run(model.evaluation, mover))


def _strict(func: n.Func) -> n.Func | None:
    """A fact that meets `none` is left out, which is no fault; `showing` looks at those."""
    faults = (getattr(node, "fault", None) for node in walk_deep(*func.body))
    return None if any(fault and fault.code == "none-used" for fault in faults) else func
