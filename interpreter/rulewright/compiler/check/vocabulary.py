"""Every name that a ruleset's formulas could use, for an editor to offer and explain."""

import re
from collections.abc import Iterator

from rulewright.compiler.check.language.builtin import BUILTINS
from rulewright.compiler.check.language.misspellings import column_kinds
from rulewright.compiler.check.symbols import Symbols, member_symbol
from rulewright.compiler.model import types as t
from rulewright.compiler.source.tree import Map, Text, Tree
from rulewright.compiler.typed.index import Symbol, Term
from rulewright.compiler.typed.nodes import Definition, Place, Scalar, Value
from rulewright.diagnostics.errors import Span

_LINK = re.compile(r"\[([^]]*)\]\([^)]*\)")
_ON_CELLS = ("owner", "kind", "piece")
_LAYERS = {"cell": "cells", "edge": "edges", "vertex": "vertices", "block": "block"}


def vocabulary(symbols: Symbols) -> Iterator[Term]:
    """Nearest first, as names are resolved."""
    sentences = dict(_sentences(symbols.document.sections))
    for rule in symbols.document.rules:
        text = _sentence(rule.clauses)
        yield Term(Symbol(rule.name.value, "rule", rule.name.span), "a rule", text)
        for head in (rule.clauses.get(key) for key in ("move", "chance", "stage")):
            if type(head) is Text:
                sentences[head.span.file, head.span.line, head.span.column] = text

    def said(span: Span | None) -> str:
        return sentences.get((span.file, span.line, span.column), "") if span else ""

    for name, value in symbols.declared.items():
        yield _declared(symbols.named(name), value, said(symbols.places.get(name)))
    for domain in (*symbols.domains, *symbols.choices):
        yield Term(Symbol(domain.name, "type", None), "a kind of thing")
        for name in domain.named:
            symbol, one = member_symbol(domain, name), t.One(domain)
            text = said(symbol.span) or _row(symbols, domain, name)
            yield Term(symbol, t.describe(one), text, type=one)
        yield from _parts(symbols, domain)
    for name, kind in column_kinds(symbols).items():
        yield Term(Symbol(name, "built-in", None), f"every {kind.name}", type=t.Many(kind))
    for name, own in symbols.library.items():
        yield _declared(Symbol(name, "built-in", own.span), own, "")
    for name, each in BUILTINS.items():
        signature, text = each.signature * ("(" in each.signature), _LINK.sub(r"\1", each.text)
        yield Term(Symbol(name, "built-in", None), "built in", text, signature)


def _sentence(entry: Tree) -> str:
    text = entry.get("text") if isinstance(entry, Map) else None
    return " ".join(text.value.split()) if type(text) is Text else ""


def _sentences(tree: Map) -> Iterator[tuple[tuple[str, int, int], str]]:
    """By where its name stands, the `text` of each entry that has one."""
    for key, entry in tree:
        if isinstance(entry, Map):
            yield (key.span.file, key.span.line, key.span.column), _sentence(entry)
            yield from _sentences(entry)


def _declared(symbol: Symbol, value: Value, text: str) -> Term:
    if isinstance(value, Definition):
        inputs = (each.span.text for each in value.parameters)
        signature = f"{symbol.name}({', '.join(inputs)})" if value.parameters else ""
        text = _LINK.sub(r"\1", " ".join(value.text.split())) if value.library else text
        return Term(symbol, "in the library" if value.library else "a definition", text, signature)
    if isinstance(value, Place):
        variable = value.variable
        keys = (key.name if isinstance(key, t.Domain) else "number" for key in variable.keys)
        held = t.describe(variable.type)
        held = f"a list, each item {held}" if variable.length else held
        held = "a pile" if variable.role == "pile" else held
        each = f" for each {' and '.join(keys)}" if variable.keys else ""
        return Term(symbol, held + each, text, type=variable.type)
    if isinstance(value, Scalar):
        return Term(symbol, t.describe(value.type), text, type=value.type)
    return Term(symbol, "declared here", text)


def _row(symbols: Symbols, domain: t.Domain, name: str) -> str:
    """The sentence in its row of a table."""
    column = domain.columns.get("text") or domain.columns.get("note")
    if not (column and isinstance(column.type, t.Words)):
        return ""
    return symbols.texts[column.values[domain.members.index(name)]]


def _parts(symbols: Symbols, domain: t.Domain) -> Iterator[Term]:
    of = f"of {t.article(domain.name)}"
    for name, column in domain.columns.items():
        symbol, meaning = Symbol(name, "column", column.span), f"{t.describe(column.type)}, {of}"
        yield Term(symbol, meaning, type=column.type, part_of=domain.name)
    for code in (code for (kind, _), code in symbols.code.items() if kind is domain):
        symbol = Symbol(code.name, "column", code.span)
        yield Term(symbol, f"steps or a formula {of}", "", f"{code.name}()", part_of=domain.name)
    names = [name for kind, name in (*symbols.parts, *symbols.set_parts) if kind is domain]
    if symbols.board and symbols.is_cells(domain):
        names += {_LAYERS[site.kind] for site in symbols.board.topology.sites}
        names += _ON_CELLS if symbols.placed else ()
    if symbols.placed and domain is symbols.players:
        names += symbols.placed.kinds.members
    for name in sorted({"number", *names} - {*domain.columns}):
        yield Term(Symbol(name, "column", None), f"a part {of}", part_of=domain.name)
