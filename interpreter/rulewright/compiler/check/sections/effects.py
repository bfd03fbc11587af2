"""The columns of a table that are not data: steps, formulas, and the clauses of a row's rule."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulewright.compiler.check.language.builtin import BUILTINS
from rulewright.compiler.check.language.columns import Cell, Code
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections import calls
from rulewright.compiler.check.sections.definitions import inputs_of
from rulewright.compiler.check.sections.sheets import CLAUSES, GROUP
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.source.document import DECK, RuleSource
from rulewright.compiler.source.rows import as_steps, tree_of
from rulewright.compiler.source.table import Heading, Table, identifier
from rulewright.compiler.source.tree import Map, Text, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.nodes import Definition
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error


@dataclass
class _Sheet:
    title: str
    table: Table
    domain: t.Domain
    clauses: list[int] = field(default_factory=list)
    code: list[int] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    """Each is a list of the places of such columns."""

    def filled(self, place: int) -> list[list[Text]]:
        return [row for row in self.table.rows if not self.table.is_blank(row[place])]

    def member(self, row: list[Text]) -> str | None:
        """None for a card with no copies, or a player who is not in this game."""
        name = row[0].value
        return name if name in self.domain.named else self.domain.aliases.get(identifier(name))


def declare(cx: Context, tables: Sequence[tuple[str, Table, t.Domain]]) -> list[Table]:
    """Declares the code and the rules of each table, and gives what is left of it as data."""
    symbols, sheets = cx.symbols, [_Sheet(*each, _clause_columns(each[1])) for each in tables]
    cells, rules = dict[str, list[Tree]](), [rule.clauses for rule in symbols.document.rules]
    for sheet in sheets:
        rules += [_clauses(sheet, row) for row in sheet.table.rows if sheet.clauses]
        rules += [each.section(n) for each in sheet.table.carried.values() for n in each.entries]
        for place, heading in _others(sheet):
            cells.setdefault(heading.key, []).extend(
                tree_of(row[place]) for row in sheet.filled(place)
            )
    called = calls.called_columns(symbols, cells, rules) if cells else {}
    for sheet in sheets:
        for place, heading in _others(sheet):
            if heading.key in called:
                shared = len(cells[heading.key]) > len(sheet.filled(place))
                _declare_code(symbols, sheet, place, called[heading.key], shared)
            elif sheet.table.form in ("rows", "file"):
                _note_idle(symbols, sheet, place)
        for row in sheet.table.rows:
            with symbols.report.attempt():
                _add_rules(symbols, sheet, row)
        if sheet.title and (sheet.code or sheet.clauses or sheet.table.carried):
            symbols.mention(symbols.places[sheet.title], symbols.named(sheet.title), uses=True)
    return [_data(sheet) for sheet in sheets]


def _clause_columns(table: Table) -> list[int]:
    keys = [heading.key for heading in table.headings]
    given = set(keys[1:])
    if table.is_spreadsheet and (given & {"while_in", "until"} or given >= {"after", "do"}):
        return [place for place, key in enumerate(keys) if place and key in CLAUSES]
    return []


def _others(sheet: _Sheet) -> list[tuple[int, Heading]]:
    return [each for each in enumerate(sheet.table.headings) if each[0] not in (0, *sheet.clauses)]


def _data(sheet: _Sheet) -> Table:
    table = sheet.table
    kept = [p for p in range(len(table.headings)) if p not in (*sheet.clauses, *sheet.code)]
    rows = [row for row in table.rows if sheet.title != DECK or row[0].value in sheet.domain.named]
    headings = [table.headings[place] for place in kept]
    return replace(table, headings=headings, rows=[[row[place] for place in kept] for row in rows])


def _declare_code(symbols: Symbols, sheet: _Sheet, place: int, as_step: bool, shared: bool) -> None:
    heading, domain, rows = sheet.table.headings[place], sheet.domain, sheet.filled(place)
    name = heading.name
    if (domain, heading.key) in symbols.code:
        message = f"{t.article(domain.name).capitalize()} already has `.{name.value}`."
        raise error(name.span, "duplicate-name", message)
    blocks = [calls.parsed(tree_of(row[place])) or () for row in rows]
    is_steps = calls.are_steps(symbols, blocks, as_step)
    # Where two tables have the column, it may be only the other's that is called.
    worked = any(
        isinstance(n, ast.Call | ast.Binary) for each in blocks for n in ast.nodes_in(each)
    )
    doubtful = shared and not (calls.are_steps(symbols, blocks, False) or (worked and all(blocks)))
    code = Code(name.value, name.span, domain, is_steps, doubtful)
    symbols.code[domain, heading.key] = code
    sheet.code += [place] * (not doubtful)
    sheet.steps += [place] * (is_steps and not doubtful)
    with symbols.tentatively() if doubtful else symbols.report.attempt():
        code.inputs = _inputs(heading)
    for row in rows if code.inputs is not None else ():
        cell = row[place]
        this = ast.Parameter(cell.span, ast.Name(cell.span, "this"), None, None)
        inputs = (this, *(code.inputs or ()))
        source = as_steps(cell) if is_steps else tree_of(cell)
        body = Definition(cell.span, f"{row[0].value}.{name.value}", inputs, source)
        is_rule = is_steps and _sentence(sheet.table, row) is not None
        code.cells.append(Cell(sheet.member(row), row[0].value if is_rule else None, body))


def _inputs(heading: Heading) -> tuple[ast.Parameter, ...]:
    if not (heading.stated and "(" in heading.typed.value):
        return ()
    typed = heading.typed
    brackets = typed.stretch(typed.value.index("(") - 1, len(typed.value))
    inputs = inputs_of(parser.signature(replace(brackets, value="_" + brackets.value[1:])))
    for parameter in (each for each in inputs if each.name.name == "this"):
        raise error(parameter.span, "duplicate-name", "`this` is the row itself.")
    return inputs


def _note_idle(symbols: Symbols, sheet: _Sheet, place: int) -> None:
    """Steps that are read as words would quietly do nothing."""
    heading, kind = sheet.table.headings[place], sheet.domain.name
    if heading.key == "effect":
        cells = (calls.parsed(tree_of(row[place])) or () for row in sheet.filled(place))
        if any(_is_code(symbols, node) for block in cells for node in ast.nodes_in(block)):
            message = (
                "Nothing calls `effect`, so its steps are read as words. "
                f"Call it in a rule's `do`, as in `{kind}.effect()`."
            )
            symbols.notes.warn(heading.name.span, "table", message)
    elif sheet.table.form == "rows" and heading.key in ("do", "adjust", "restrict"):
        message = (
            f"`{heading.key}` is read as an ordinary column. To make it part of a rule, say when "
            "that is in force, with `while_in` or `until`."
        )
        symbols.notes.warn(heading.name.span, "table", message)


def _is_code(symbols: Symbols, node: ast.Node) -> bool:
    """`Heal (2)` has the form of a call, but is none."""
    if isinstance(node, ast.Call):
        return node.function.name in (*BUILTINS, *symbols.library, *symbols.declared)
    return isinstance(node, ast.Assign | ast.Let | ast.Method)


def _sentence(table: Table, row: list[Text]) -> Text | None:
    place = table.column("text")
    return row[place] if place and not table.is_blank(row[place]) else None


def _clauses(sheet: _Sheet, row: list[Text]) -> Map:
    clauses = Map(row[0].span)
    for place in (place for place in sheet.clauses if not sheet.table.is_blank(row[place])):
        key = sheet.table.headings[place].key
        clauses.entries[key] = row[place].saying(key), tree_of(row[place])
    return clauses


def _add_rules(symbols: Symbols, sheet: _Sheet, row: list[Text]) -> None:
    table, name, clauses = sheet.table, row[0], _clauses(sheet, row)
    text, found = _sentence(table, row), []
    if clauses.entries:
        if text is None:
            message = f"`{name.value}` carries a rule, so it needs a `text` that says what it does."
            symbols.report.add(error(name.span, "missing-key", message))
            text = name
        clauses = _carried(symbols, sheet, name, clauses)
    if text and (cell := next((row[p] for p in sheet.steps if not table.is_blank(row[p])), None)):
        clauses.entries["effect"] = cell.saying("effect"), cell
    if text and clauses.entries:
        clauses.entries["text"] = text.saying("text"), text
        found.append(RuleSource(name, GROUP, clauses))
    further = table.carried.get(name.value, Map(name.span))
    for key, _ in further:
        carried = _carried(symbols, sheet, name, further.section(key.value))
        found.append(RuleSource(key, "constitutive", carried))
    document = symbols.document
    if sheet.member(row) is None:
        document.dropped += found
        return
    for rule in found:
        if other := next((r.name for r in document.rules if r.name.value == rule.name.value), None):
            message = (
                f"There is already a rule called `{other.value}`, on line {other.span.line}. "
                "A row with a sentence and steps is a rule too, so rename one of them."
            )
            raise error(rule.name.span, "duplicate-name", message)
        document.rules.append(rule)
        if len(document.rules) > limits.RULES:
            raise limits.exceeded(rule.name.span, "rules", "rules", limits.RULES)


def _carried(symbols: Symbols, sheet: _Sheet, name: Text, clauses: Map) -> Map:
    """A rule that only lasts, and lies nowhere, is carried by nothing."""
    if "carried_by" in clauses or ("until" in clauses and "while_in" not in clauses):
        return clauses
    entry = name.saying("carried_by"), name.saying(_formula_for(symbols, sheet, name))
    return replace(clauses, entries=clauses.entries | {"carried_by": entry})


def _formula_for(symbols: Symbols, sheet: _Sheet, name: Text) -> str:
    """A row, in words that cannot be taken for anything else of its name."""
    member, named = sheet.member([name]) or "", sheet.domain.named
    if sheet.domain is symbols.cards:  # which is the kind that `carried_by` expects
        return f"“{member}”"
    listed = getattr(symbols.declared[sheet.title], "value", 0)
    return f"{sheet.title}[{(listed & named.get(member, 1) - 1).bit_count() + 1}]"
