"""Names that mean nothing, and what each was probably meant to be."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.table import BUILTINS
from rulewright.compiler.check.language.context import Binding, Context, quoted
from rulewright.compiler.check.values import Definition
from rulewright.compiler.source.table import identifier
from rulewright.compiler.syntax import ast
from rulewright.diagnostics.errors import RulesetError, error
from rulewright.diagnostics.report import nearest, unknown

_ELSEWHERE = {
    "null": "none", "nil": "none", "yes": "true", "on": "true", "no": "false", "off": "false",
    "len": "count", "length": "count", "size": "count", "print": "say", "append": "push",
    "me": "mover", "self": "mover", "current_player": "mover", "enemy": "opponent",
}  # fmt: skip
_LUCK = ("random", "randint", "rand", "roll", "shuffle")


def unknown_name(cx: Context, node: ast.Name, expected: t.Type | None = None) -> RulesetError:
    world, name = cx.world, node.name
    around = replace(node.span, column=node.span.column - 1, length=len(name) + 2)
    if quoted(around) == f'`"{name}"`' and not isinstance(
        expected, t.One | t.Many | t.Int | t.Truth
    ):
        message = f"There is no name called `{name}`. To be text, it needs two pairs of quotes."
        return error(node.span, "unknown-name", message, around.replaced(f"'\"{name}\"'"))
    if name in ("player", "cell", "owner") and not nearest(name, cx.locals):
        advice = "`mover` is whoever makes the move" if name != "cell" else "a move may choose one"
        message = f"No particular `{name}` is at hand here; {advice}."
        return error(node.span, "unknown-name", message)
    if world.board and re.fullmatch("[a-z][0-9]{1,4}", name) and not nearest(name, world.declared):
        cells = [site for site in world.board.geometry.sites if site.kind == "cell"]
        row = min(cells, key=lambda site: abs(site.row - int(name[1:]))).row
        first, *_, last = [site.name for site in cells if site.row == row] * 2
        message = f"There is no cell `{name}`. Row {row} runs from `{first}` to `{last}`."
        return error(node.span, "unknown-name", message)
    for member in (each for domain in world.domains for each in domain.named):
        if not member.isidentifier() and '"' not in member and identifier(member) == name.lower():
            message = f"`{member}` is not one plain word, so a formula puts it between quotes."
            return error(node.span, "unknown-name", message, node.span.replaced(f'"{member}"'))
    for heading, column in (each for domain in world.domains for each in domain.columns.items()):
        texts = map(world.texts.__getitem__, column.values if column.type == t.WORDS else ())
        if any(name in map(str.strip, text.split(",")) for text in texts):
            message = (
                f"`{name}` is no name, since the column `{heading}` is {t.describe(column.type)}. "
                f"To make names of its words, list them under `tables`, as `{heading}s: [{name}]`."
            )
            return error(node.span, "unknown-name", message)
    own = [each for domain in world.domains for each in domain.named if each.isidentifier()]
    known = [*BUILTINS, *world.library, *own, *world.declared, *cx.locals]
    if isinstance(expected, t.One | t.Many):
        fitting = [*expected.domain.named]
        if expected.domain in world.choices or nearest(name, [*fitting, *cx.locals]) in fitting:
            return unknown(node.span, "unknown-name", expected.domain.name, name, fitting)
    return _unknown(node, "name", known)


def unknown_call(cx: Context, call: ast.Call) -> RulesetError:
    world, node = cx.world, call.function
    if node.name == "range":
        ends = [quoted(end.span)[1:-1] for _, end in call.arguments]
        plain = len(ends) == 1 and "…" not in ends[0]
        mended = call.span.replaced(f"1..{ends[0]}") if plain else None
        message = "A range is written `1..n`, and includes both ends."
        return error(node.span, "unknown-name", message, mended)
    if node.name in world.moves.named:
        message = f"`{node.name}` is a move. To have it made, write `ask({node.name})`."
        return error(node.span, "unknown-name", message)
    if node.name in _LUCK:
        message = "Luck is a move of its own. Write a rule with `chance: roll(face in 1..6)`."
        return error(node.span, "unknown-name", message)
    own = [name for name, value in world.declared.items() if isinstance(value, Definition)]
    return _unknown(node, "definition or built-in", [*BUILTINS, *world.library, *own])


def _unknown(node: ast.Name, what: str, known: Iterable[str]) -> RulesetError:
    if meant := _ELSEWHERE.get(node.name.lower()):
        message = f"`{node.name}` is written `{meant}` here."
        return error(node.span, "unknown-name", message, node.span.replaced(meant))
    return unknown(node.span, "unknown-name", what, node.name, known)


def proofread(cx: Context, root: ast.Node | ast.Block, inputs: Iterable[str] = ()) -> None:
    """Reports every name that could mean nothing, whatever the types.

    This reaches where checking cannot: past a formula's first fault, and into a definition that
    nothing calls.
    """
    world, nodes = cx.world, list(ast.nodes_in(root))
    bound, called, labels = set(inputs), dict[ast.Name, ast.Call](), set[ast.Name | None]()
    for node in nodes:
        if isinstance(node, ast.Let | ast.For | ast.Clause):
            bound.add(node.name.name)
        elif isinstance(node, ast.Attribute):
            labels.add(node.name)
        elif isinstance(node, ast.Call):
            called[node.function] = node
            labels.update(keyword for keyword, _ in node.arguments)
    kinds = [{*each.named, *each.aliases} for each in (*world.domains, *world.choices)]
    known = bound, cx.locals, world.declared, world.broken, world.library, BUILTINS, world.absent
    for node in nodes:
        if not isinstance(node, ast.Name) or node in labels:
            continue
        if not any(node.name in names for names in (*known, *kinds)):
            inner = replace(cx, locals=cx.locals | dict.fromkeys(bound, Binding(None)))
            call = called.get(node)
            world.report.add(unknown_call(inner, call) if call else unknown_name(inner, node))
