"""Renames, and then tries the result, so that a rename never quietly breaks a ruleset."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from rulewright.compiler.pipeline import Symbol, compile_document, identifier, open_document
from rulewright.diagnostics.errors import Diagnostic, Span
from rulewright.game import Game
from rulewright.lsp.references import Use, spelling, uses
from rulewright.lsp.study import Study, covers, lines_of
from rulewright.validation import validate
from rulewright.validation.mutant import code_of

_NEAR = 20  # lines, within which a local could hide another name
_DRAWN = ("text", "note", "face", "colour", "picture")


class Refused(Exception):
    pass


def renamable(study: Study, symbol: Symbol) -> Symbol:
    """What to rename in its place: in a deck with no suits, a card's rank."""
    if symbol.sort == "card" and not symbol.span:
        ranks = (x.symbol for x in study.terms_called(symbol.name) if x.symbol.sort == "rank")
        symbol = next(ranks, symbol)
    name, span = symbol.name, symbol.span
    extras = (each.span for each in study.stretches if each.keys == ("cards", "extra"))
    if symbol.sort == "card" and not span:
        span = next((each for each in extras if spelling(name).search(each.text)), None)
        if not span:
            raise Refused(f"`{name}` is named after its rank and its suit. Rename one of those.")
    if span and span.file.startswith("<"):
        raise Refused(f"`{name}` is not declared in a file of yours, so it keeps its name.")
    if span and (run := re.match(r"\w+ *\.\. *\w+", span.source[span.column - 1 :])):
        raise Refused(f"`{name}` is part of `{run[0]}`. Write that range out in full first.")
    if not (span and spelling(name, any_case=True).search(span.text)):
        raise Refused(f"`{name}` is a name that Rulewright gives, so it cannot be changed.")
    if symbol.sort == "column" and name in _DRAWN:
        raise Refused(f"The column `{name}` is shown because of its name, so it keeps that name.")
    if not study.sound:
        raise Refused("Mend the faults first, or some uses of this name could be missed.")
    return symbol


def renamed(study: Study, symbol: Symbol, name: str) -> dict[Span, str]:
    """A word that is only spelt like the name may mean something else: a move's notation may say
    `road` of its own accord. So such words are left alone if that is what keeps the game whole."""
    symbol = renamable(study, symbol)
    every, name = uses(study, symbol), name.strip()
    _check_free(study, symbol, every, name)
    written = {use: _as_written(use, name) for use in every}
    if symbol.sort in ("rank", "suit"):
        written = _with_cards(study, written)
    if any(use.span.file.startswith("<") for use in written):
        raise Refused(f"The game that this one extends uses `{symbol.name}`, so it keeps its name.")
    before, caused = Counter(x.code for x in _faults(study, study.sources)), list[str]()
    tried, code = set[frozenset[Span]](), _code(study, study.sources)
    for left in ((), ("played",), ("spelt",), ("played", "spelt")):
        edits = {use.span: text for use, text in written.items() if use.how not in left}
        if frozenset(edits) not in tried:
            tried.add(frozenset(edits))
            after = _faults(study, sources := _edited(study.sources, edits))
            if new := Counter(fault.code for fault in after) - before:
                fault = next(each for each in after if each.code in new)
                caused.append(f"That would put a fault on line {fault.line}: {fault.message}")
            elif _code(study, sources) != code:
                caused.append(f"The game would play differently with `{name}` for `{symbol.name}`.")
            else:
                return edits
    raise Refused(caused[0])


def _with_cards(study: Study, written: Mapping[Use, str]) -> dict[Use, str]:
    """A card such as `QH` or `red skip` takes its name from its rank and its suit."""
    declared = {use.span: text for use, text in written.items() if use.how == "declared"}
    later = Study(study.file, _edited(study.sources, declared))
    old, new = (
        [x.symbol for x in each.terms if x.symbol.sort == "card"] for each in (study, later)
    )
    cards = dict[Use, str]()
    for card, name in ((x, y.name) for x, y in zip(old, new, strict=False) if x.name != y.name):
        for use in uses(study, card):
            needs_quotes = _is_bare(use) and not name.isidentifier()
            cards[use] = f'"{name}"' if needs_quotes else name
    spans = [use.span for use in cards]
    return cards | {
        use: text
        for use, text in written.items()
        if not any(covers(x, use.span.file, use.span.line, use.span.column) for x in spans)
    }


def _check_free(study: Study, symbol: Symbol, every: list[Use], name: str) -> None:
    """A nearer name would silently take over the uses of a further one."""
    if not re.fullmatch(r"\w[\w '-]*", name):
        raise Refused("A name is made of letters and digits.")
    for other in (each for each in study.index.mentions if each.symbol.name == name):
        sorts, at = {symbol.sort, other.symbol.sort}, other.span
        near = any(x.span.file == at.file and abs(x.span.line - at.line) < _NEAR for x in every)
        apart = len(sorts) > 1 and not sorts.isdisjoint(("column", "rule"))
        if not (apart or at.file.startswith("<library>")) and (near or "local" not in sorts):
            raise Refused(f"`{name}` already means something else, on line {at.line}.")


def _as_written(use: Use, name: str) -> str:
    """Formulas write a name of several words with `_`."""
    return identifier(name) if _is_bare(use) and " " in name else name


def _is_bare(use: Use) -> bool:
    """Whether it is a word of a formula, with no quotes round it."""
    span = use.span
    quoted = span.source[: span.column - 1].endswith('"')
    return use.how in ("checked", "spelt") and span.text.isidentifier() and not quoted


def _edited(sources: Mapping[str, str], edits: Mapping[Span, str]) -> dict[str, str]:
    lines = {file: lines_of(text.removeprefix("\ufeff")) for file, text in sources.items()}
    for span in sorted(edits, key=lambda span: -span.column):
        line, start = lines[span.file][span.line - 1], span.column - 1
        if line[start : start + span.length] != span.text:
            raise Refused(f"Line {span.line} has an unseen character in it. Type it again first.")
        lines[span.file][span.line - 1] = line[:start] + edits[span] + line[start + span.length :]
    return {file: "\n".join(each) for file, each in lines.items()}


def _faults(study: Study, sources: Mapping[str, str]) -> Iterable[Diagnostic]:
    return validate(study.file, effort=0, engine="reference", sources=sources).diagnostics


def _code(study: Study, sources: Mapping[str, str]) -> list[Hashable]:
    """Some names matter of themselves, such as `score` and `copies`."""
    compiled = compile_document(open_document(study.file, sources))
    return list(code_of(Game(*compiled, "plain", None)))
