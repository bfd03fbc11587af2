"""Adds tests to a game's program, so that they run at every move of every game played."""

from collections.abc import Iterator

from rulewright.compiler.check.model import Ruleset
from rulewright.compiler.check.values import Definition
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Mode
from rulewright.core.walk import walk_deep
from rulewright.game import Game


def probed(ruleset: Ruleset, engine: str) -> Game:
    for key, instance in ruleset.world.memo.items():
        definition = key[0] if isinstance(key, tuple) else None
        func: n.Func | None = getattr(instance, "func", None)
        if isinstance(definition, Definition) and not definition.library and func and func.set_form:
            _compare_with_set_form(definition, func)
    game = Game(ruleset, engine, None)
    inspect = game._program.inspect
    inspect.body += tuple(_shown(ruleset, inspect.params[0]))
    return game


def _compare_with_set_form(definition: Definition, func: n.Func) -> None:
    """Each call works out both forms. The `wherever` form no longer stands in for the other."""
    assert definition.set_form and func.set_form
    plain = n.Func(func.name, func.params, func.width, func.body)
    params = tuple(n.Local(param.name, param.width) for param in func.params)
    result, whole = n.Local("result", func.width), b.call(func.set_form, *params[1:])
    gives = b.some(result) if func.width else b.op("ne", result, b.ZERO)

    def disagrees(how: str) -> n.Block:
        message = f"This `wherever` disagrees with the rest of `{definition.name}`: it {how}."
        assert definition.set_form
        return (n.Fail(n.Fault("wrong-wherever", message, definition.set_form.source.span)),)

    missing = disagrees("leaves out an input for which `is` gives something")
    extra = disagrees("takes in an input for which `is` gives nothing")
    test = b.when(b.op("has", whole, params[0]), b.when(gives, (), extra), b.when(gives, missing))
    real = b.when(b.op("le", b.ZERO, params[0]), test)
    func.params, func.set_form = params, None
    func.body = (n.Set(result, b.call(plain, *params)), *real, n.Return(result))


def _shown(ruleset: Ruleset, mover: n.Local) -> Iterator[n.Stmt]:
    """Works out what a table would show, and what the computer would ask."""
    display, seat, site = ruleset.display, n.Local("seat"), n.Local("site")

    def run(func: n.Func | None, *args: n.Expr) -> n.Block:
        return (n.Eval(b.call(func, *args)),) if func else ()

    for func in (display.highlight, *(where for _, where in display.tints)):
        yield from run(func)
    for _, fact in display.panel:
        yield from run(_strict(fact.func))
    each = sum((run(_strict(fact.func), seat) for _, fact in display.each_player), ())
    if each := (*run(ruleset.score, seat), *each):
        yield n.Count(seat, b.ZERO, n.Const(ruleset.world.players.size - 1), each)
    for words in filter(None, (display.label, display.note)):
        changes = any(isinstance(node, n.Load) for node in walk_deep(*words.func.body))
        if changes and ruleset.world.board and (each := run(_strict(words.func), site)):
            yield n.Count(site, b.ZERO, n.Const(ruleset.world.board.cells.size - 1), each)
    if ruleset.evaluation:
        goes_on = b.op("ne", b.load(ruleset.world.turn.status.mode), n.Const(int(Mode.OVER)))
        yield from b.when(goes_on, run(ruleset.evaluation, mover))


def _strict(func: n.Func) -> n.Func | None:
    """A fact that meets `none` is left out, which is no fault; `showing` looks at those."""
    faults = (getattr(node, "fault", None) for node in walk_deep(*func.body))
    return None if any(fault and fault.code == "none-used" for fault in faults) else func
