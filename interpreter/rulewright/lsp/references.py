"""Where a name is used.

The symbol index knows the uses in every clause that was checked. But moves in examples are only
text, and clauses for other options are not checked. There a name is found by its spelling, unless
the index or the schema gives the word another meaning.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from rulewright.compiler.pipeline import Stretch, Symbol
from rulewright.diagnostics.errors import Span
from rulewright.lsp.outline import PROSE, is_worded, shape_at
from rulewright.lsp.study import Study, covers

_MOVES = ("play", "legal", "allow", "moves")
_NAMING = ("rules", "examples", "strategies", "state", "define", "piles", "options")
"""Sections whose entries have names of the author's choosing."""
_HEADED = ("panel", "each_player", "each_card")
_ABOUT_RULES = ("see", "before", "overrides", "ending", "drop", "replace", "refuse")
_NO_NAMES = (*PROSE, "position", "file", "extends", "look", "letter")


class Use(NamedTuple):
    span: Span
    how: Literal["declared", "checked", "spelt", "played"]


def spelling(name: str, any_case: bool = False) -> re.Pattern[str]:
    """A name of several words may be written with `_`, and in any case."""
    words = "[ _]".join(map(re.escape, re.split("[ _]", name)))
    return re.compile(rf"(?<!\w){words}(?!\w)", re.IGNORECASE * (any_case or " " in name))


def _narrowed(span: Span, found: re.Match[str]) -> Span:
    return replace(span, column=span.column + found.start(), length=len(found[0]))


def uses(study: Study, symbol: Symbol) -> list[Use]:
    """Its declaration first. Each span holds just the name."""
    pattern, found = spelling(symbol.name, any_case=True), dict[Span, Use]()
    if symbol.span and (named := pattern.search(symbol.span.text)):
        at = _narrowed(symbol.span, named)
        found[at] = Use(at, "declared")
    for span in study.index.uses(symbol):
        if (named := pattern.search(span.text)) and len(named[0]) + 2 >= span.length:
            found.setdefault(at := _narrowed(span, named), Use(at, "checked"))
    spans = (*(x.span for x in study.index.mentions), *(x.span for x in study.symbols if x.span))
    taken = {(x.file, x.line, x.column) for x in spans if pattern.fullmatch(x.text)}
    for stretch in (each for each in study.stretches if pattern.search(each.span.text)):
        for use in _spelt(stretch, symbol):
            if (use.span.file, use.span.line, use.span.column) not in taken:
                found.setdefault(use.span, use)
    return list(found.values())


def _spelt(stretch: Stretch, symbol: Symbol) -> Iterator[Use]:
    span, keys, is_key = stretch
    words, scripted = span.text, keys[:1] in (("examples",), ("strategies",))
    played = scripted and (keys[-1] == "refuse" if is_key else keys[-1] in _MOVES)
    if symbol.sort == "rule":
        names = {each.strip() for each in words.split(",")}
        meant = symbol.name in names and not played and not {*keys[-2:]}.isdisjoint(_ABOUT_RULES)
    elif symbol.sort == "local":
        meant = not is_key and _is_near(stretch, symbol) and keys[-1] not in _NO_NAMES
    elif is_key:
        meant = played or _may_name(keys, words, symbol)
    else:
        meant = bool(keys) and keys[-1] not in _NO_NAMES and "enum" not in shape_at(keys)
    text = words if played or is_key else _formulas(words, symbol, keys)
    meant &= played or not symbol.name.isdigit()  # in a formula, that is most likely a number
    for named in spelling(symbol.name, played).finditer(text) if meant else ():
        in_move = played and not re.search(r" (if|by) ", words[: named.start()])
        yield Use(_narrowed(span, named), "played" if in_move else "spelt")


def _is_near(stretch: Stretch, local: Symbol) -> bool:
    """A move's inputs are known to other rules and to its wording, which may be unchecked."""
    is_input = bool(local.span and re.search(r"\b(move|chance):", local.span.source))
    return is_input and stretch.keys[:1] in (("rules",), ("spellings",), ("display",))


def _may_name(keys: tuple[str, ...], key: str, symbol: Symbol) -> bool:
    """Whether a key could stand for something that is declared elsewhere."""
    if not keys or keys[-1] in _HEADED:
        return False
    if keys[0] in _NAMING and len(keys) <= 1 + (keys[0] == "rules"):
        return False
    in_row = len(keys) > 1 and (keys[-2] == "rows" or keys[0] == "replace")
    if symbol.sort == "column":
        return in_row
    return not in_row and key not in shape_at(keys).get("properties", ())


def _formulas(words: str, symbol: Symbol, keys: tuple[str, ...]) -> str:
    """With comments, sentences and the labels of inputs blanked out."""

    def blanked(found: re.Match[str]) -> str:
        if spelling(symbol.name).fullmatch(found[0].strip('"')) and not symbol.name.isidentifier():
            return found[0]
        return re.sub(r"(\{[^}]*\})|.", lambda part: part[1] or " ", found[0])

    if keys[:1] == ("tables",):  # a spreadsheet doubles the quotes within a cell
        words = words.replace('""', '" ')
    words = re.sub(r'"[^"]*"|(?<!\S)# .*|(?<=[(,]) *\w+=(?!=)', blanked, words)
    is_template = is_worded(keys) or re.search(r"\w[^{}]*\{\w|\}[^{}]*\w", words)
    return re.sub(".+", blanked, words) if is_template else words


def symbol_at(study: Study, file: str, line: int, column: int) -> tuple[Symbol, Span] | None:
    """With the stretch that names it there."""
    for mention in study.mentions_at(file, line, column):
        if named := spelling(mention.symbol.name, True).fullmatch(mention.span.text.strip('"')):
            shift = mention.span.text.startswith('"')
            at = replace(mention.span, column=mention.span.column + shift, length=len(named[0]))
            return mention.symbol, at
    here = (each.span.text for each in study.stretches if covers(each.span, file, line, column))
    typed = " ".join(here).lower().replace("_", " ")

    def rank(symbol: Symbol) -> tuple[bool, bool]:
        declared = bool(symbol.span and covers(symbol.span, file, line, column))
        return not declared, symbol.sort == "local"

    likely = (x for x in study.symbols if x.name.lower().replace("_", " ") in typed)
    for symbol in sorted((each for each in likely if each.sort != "type"), key=rank):
        for use in uses(study, symbol):
            if covers(use.span, file, line, column):
                return symbol, use.span
    return None
