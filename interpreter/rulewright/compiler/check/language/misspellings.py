"""Names that mean nothing, and what each was probably meant to be."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rulewright.compiler.check.language.builtin import BUILTINS
from rulewright.compiler.check.language.context import Binding, Context
from rulewright.compiler.check.language.headings import plural
from rulewright.compiler.check.symbols import Symbols, member_symbol
from rulewright.compiler.model import types as t
from rulewright.compiler.source.table import identifier
from rulewright.compiler.source.tree import Map, Text
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import Definition
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import nearest, quoted, unknown

_ELSEWHERE = {
    "null": "none", "nil": "none", "yes": "true", "on": "true", "no": "false", "off": "false",
    "len": "count", "length": "count", "size": "count", "print": "say", "append": "push",
    "me": "mover", "self": "mover", "current_player": "mover", "enemy": "opponent",
}  # fmt: skip
_ANSWER = r"\b((?i:yes|no|on|off))\b"
_LUCK = ("random", "randint", "rand")
_COSTED = ("distance", "reach", "longest_trail")


def column_kinds(symbols: Symbols) -> dict[str, t.Domain]:
    """The kinds that columns hold, by the plural of their heading: `makers` for `maker`."""
    found = {}
    for heading, column in (each for domain in symbols.domains for each in domain.columns.items()):
        if isinstance(column.type, t.One | t.Many) and column.type.domain.name == heading:
            found[plural(heading)] = column.type.domain
    return found


def unknown_name(cx: Context, node: ast.Name, expected: t.Type | None = None) -> RulesetError:
    symbols, name = cx.symbols, node.name
    around = replace(node.span, column=node.span.column - 1, length=len(name) + 2)
    if quoted(around) == f'`"{name}"`' and not isinstance(
        expected, t.One | t.Many | t.Int | t.Truth
    ):
        message = f"There is no name called `{name}`. To be text, it needs two pairs of quotes."
        return error(node.span, "unknown-name", message, around.replaced(f"'\"{name}\"'"))
    if any(name == code.name for code in symbols.code.values()):
        message = f"`{name}` is a column. Say whose, as in `this.{name}()`."
        return error(node.span, "unknown-name", message)
    if place := {"chooser": "within a `menu`", "selection": "in a `where=`"}.get(name):
        return error(node.span, "unknown-name", f"`{name}` is known only {place}.")
    flow = symbols.document.sections.get("flow")
    flow = flow.get("do") if isinstance(flow, Map) else flow
    named = isinstance(flow, Text) and re.search(rf"\b(for|let) {name}\b", flow.value)
    if named and name != "player":
        message = (
            f"`{name}` is known only in the lines of the `flow` that name it. Hand it to a stage "
            "as an input, or keep it in a variable under `state`."
        )
        return error(node.span, "unknown-name", message)
    if name in ("player", "cell", "owner") and not nearest(name, cx.locals):
        advice = "`mover` is whoever makes the move" if name != "cell" else "a move may choose one"
        message = f"No particular `{name}` is at hand here; {advice}."
        if name == "player":
            message += " To ask about each, add `for player in players`."
        return error(node.span, "unknown-name", message)
    if (
        symbols.board
        and re.fullmatch("[a-z][0-9]{1,4}", name)
        and not nearest(name, symbols.declared)
    ):
        cells = [site for site in symbols.board.topology.sites if site.kind == "cell"]
        if copy := next((site.name for site in cells if site.spot == name), None):
            message = (
                f'Each player has a cell `{name}`. One of them is `"{copy}"`, and '
                f'`cell.spot == "{name}"` holds of them all.'
            )
            return error(node.span, "unknown-name", message)
        row = min(cells, key=lambda site: abs(site.row - int(name[1:]))).row
        first, *_, last = [site.name for site in cells if site.row == row] * 2
        message = f"There is no cell `{name}`. Row {row} runs from `{first}` to `{last}`."
        return error(node.span, "unknown-name", message)
    for member in (each for domain in symbols.domains for each in domain.named):
        if not member.isidentifier() and '"' not in member and identifier(member) == name.lower():
            message = f"`{member}` is not one plain word, so a formula puts it between quotes."
            return error(node.span, "unknown-name", message, node.span.replaced(f'"{member}"'))
    for heading, column in (each for domain in symbols.domains for each in domain.columns.items()):
        texts = map(symbols.texts.__getitem__, column.values if column.type == t.WORDS else ())
        if any(name.lower() in map(identifier, text.split(",")) for text in texts):
            message = (
                f"`{name}` is no name, since the column `{heading}` is {t.describe(column.type)}. "
                f"To make names of its words, list them under `tables`, as `{heading}s: [{name}]`."
            )
            return error(node.span, "unknown-name", message)
    own = [each for domain in symbols.domains for each in domain.named if each.isidentifier()]
    known = [*BUILTINS, *symbols.library, *own, *symbols.declared, *cx.locals]
    known += column_kinds(symbols)
    if isinstance(expected, t.One | t.Many):
        fitting = [*expected.domain.named]
        if expected.domain in symbols.choices or nearest(name, [*fitting, *cx.locals]) in fitting:
            return unknown(node.span, "unknown-name", expected.domain.name, name, fitting, _spelt)
    return _unknown(node, "name", known)


def _spelt(name: str) -> str:
    return name if name.isidentifier() else f'"{name}"'


def unknown_call(cx: Context, call: ast.Call) -> RulesetError:
    symbols, node = cx.symbols, call.function
    if node.name == "range":
        ends = [quoted(end.span)[1:-1] for _, end in call.arguments]
        plain = len(ends) == 1 and "…" not in ends[0]
        mended = call.span.replaced(f"1..{ends[0]}") if plain else None
        message = "A range is written `1..n`, and includes both ends."
        return error(node.span, "unknown-name", message, mended)
    if node.name in symbols.moves.named:
        message = (
            f"`{node.name}` is a move. To have it made, write `ask({node.name})`; it is then "
            "offered only when asked for, unless it has `unasked: true`. To share its steps, put "
            "them in a `stage`."
        )
        return error(node.span, "unknown-name", message)
    if node.name in _LUCK:
        message = "Luck picks with `roll`, as in `let face = roll(1..6)` under `do`."
        return error(node.span, "unknown-name", message)
    own = [name for name, value in symbols.declared.items() if isinstance(value, Definition)]
    return _unknown(node, "definition or built-in", [*BUILTINS, *symbols.library, *own])


def _unknown(node: ast.Name, what: str, known: Iterable[str]) -> RulesetError:
    if meant := _ELSEWHERE.get(node.name.lower()):
        message = f"`{node.name}` is written `{meant}` here."
        return error(node.span, "unknown-name", message, _both_ways(node.span, meant))
    return unknown(node.span, "unknown-name", what, node.name, known)


def _both_ways(at: Span, meant: str) -> str:
    """`[yes, no]` is mended whole, as `[true, false]`."""
    before, after = at.source[: at.column - 1], at.source[at.column - 1 + at.length :]
    if meant in ("true", "false"):
        before = re.sub(rf"{_ANSWER}(?=(?:, *| if .* else )$)", _truth, before)
        after = re.sub(rf"^(?:, *| if .*? else ){_ANSWER}", _truth, after)
    return before + meant + after


def _truth(found: re.Match[str]) -> str:
    return found[0].removesuffix(found[1]) + _ELSEWHERE[found[1].lower()]


def proofread(cx: Context, root: ast.Node | ast.Block, inputs: Iterable[str] = ()) -> None:
    """Reports every name that could mean nothing, whatever the types.

    This reaches where checking cannot: past a formula's first fault, and into a definition that
    nothing calls. The names that it knows go into the index.
    """
    symbols, nodes = cx.symbols, list(ast.nodes_in(root))
    bound, called, labels = set(inputs), dict[ast.Name, ast.Call](), set[ast.Name | None]()
    columns = symbols.board.cells.columns if symbols.board else {}
    for node in nodes:
        if isinstance(node, ast.Let | ast.For | ast.Clause):
            bound.add(node.name.name)
        elif isinstance(node, ast.Menu):
            bound.add("chooser")
        elif isinstance(node, ast.Attribute):
            labels.add(node.name)
        elif isinstance(node, ast.Method):
            labels.add(node.call.function)
        elif isinstance(node, ast.Call):
            called[node.function] = node
            bound.update(["selection"] * (node.function.name == "choose"))
            labels.update(keyword for keyword, _ in node.arguments)
            if node.function.name in _COSTED:  # its `cost` may name a column of the board
                words = (word.name for _, word in node.arguments if isinstance(word, ast.Name))
                bound.update(word for word in words if word in columns)
    kinds = [{*each.named, *each.aliases} for each in (*symbols.domains, *symbols.choices)]
    known = (
        bound,
        cx.locals,
        symbols.declared,
        symbols.broken,
        symbols.library,
        BUILTINS,
        symbols.absent,
        symbols.card_words,
        column_kinds(symbols),
    )
    for node in nodes:
        if not isinstance(node, ast.Name) or node in labels:
            continue
        settled = node.name in bound or node.name in cx.locals or node.span in symbols.mentions
        if not settled and (symbol := _nearest_symbol(cx, node.name)):
            symbols.mention(node.span, symbol)
        if not any(node.name in names for names in (*known, *kinds)):
            inner = replace(cx, locals=cx.locals | dict.fromkeys(bound, Binding(None)))
            call = called.get(node)
            symbols.report.add(unknown_call(inner, call) if call else unknown_name(inner, node))


def _nearest_symbol(cx: Context, name: str) -> Symbol | None:
    symbols = cx.symbols
    if name in symbols.declared:
        return symbols.named(name)
    if domain := next((domain for domain in symbols.domains if name in domain.named), None):
        return member_symbol(domain, name)
    own = symbols.library.get(name)
    return Symbol(name, "built-in", own.span if own else None) if own or name in BUILTINS else None
