"""A die's repeated faces, which a set would merge.

A list is as a rule a set once it is kept as one value. Each place where that may lose a repeat is
noted. If the game turns out to roll rows of that table, it is checked again with such lists as
bundles. What is merged even so is warned of. Release 1.0 had no `roll`, so it is left as it was.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_

from rulewright.compiler.check.language.repeats import within
from rulewright.compiler.check.symbols import LIBRARY, Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Ask, Items, Literal, Numbers, Place, Scalar, Use, Value
from rulewright.diagnostics.errors import Span
from rulewright.diagnostics.report import quoted

_COPIES = ("copies", "count", "qty", "quantity")
_MERGED = "This makes a set, which holds each thing once, so a `roll` of it would ignore repeats."


def _written(span: Span) -> str:
    return quoted(span)[1:-1]


def _leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, Items):
        for item in value.items:
            yield from _leaves(item)
    else:
        yield value


def _repeats(value: Value) -> bool:
    known = [(x.type, x.value) for x in _leaves(value) if isinstance(x, Literal)]
    known = [each for each in known if each[0] != t.NOTHING]
    return len(set(known)) < len(known)


def _overlaps(value: Items, domain: t.Domain) -> bool:
    """As `[miss, faces]` does."""
    known = (x for x in _leaves(value) if isinstance(x, Literal) and t.domain_of(x.type) is domain)
    sets = [x.value if isinstance(x.type, t.Many) else 1 << x.value for x in known if x.value >= 0]
    return sum(sets) != reduce(or_, sets, 0)


def _set_of(value: Value) -> t.Domain | None:
    kind = value.type if isinstance(value, Scalar) else None
    return kind.domain if isinstance(kind, t.Many) and not kind.domain.of else None


def _is_rows(symbols: Symbols, domain: t.Domain) -> bool:
    components = symbols.cards, symbols.units and symbols.units.domain
    return (domain.loose or domain in symbols.guessed) and domain not in components


def note_list(symbols: Symbols, value: Value, made: Value) -> None:
    """Some value, which may be a list, has been made into what may be a set."""
    domain = _set_of(made)
    if not isinstance(value, Items) or not (domain or isinstance(made, Numbers)):
        return
    if _repeats(value) or (domain and _is_rows(symbols, domain) and _overlaps(value, domain)):
        text = _written(value.span)
        listed = text if text.startswith("[") else "[...]"
        advice = f"To keep them, write `bundle({listed})`."
        if domain and domain.has_copies:
            advice = "Roll a position instead, as in `[a, a, b][roll(1..3)]`."
        symbols.merged[value.span] = domain, advice


def note_kept(symbols: Symbols, value: Value, made: Scalar) -> None:
    """As `note_list`, where a second check would make it a bundle."""
    note_list(symbols, value, made)
    if isinstance(value, Items) and (domain := _set_of(made)):
        ones = [x for x in value.items if t.domain_of(getattr(x, "type", None)) is domain]
        known = all(isinstance(each, Literal) for each in ones)
        known = known and not any(isinstance(each, Place) for each in value.items)
        if _repeats(value) or (value.items[1:] and not known):
            symbols.listed.add(domain)


def note_sum(symbols: Symbols, one: Scalar, other: Scalar, span: Span) -> None:
    """`miss + miss + hit`, where `+` joins sets."""
    domain = _set_of(one)
    shared = isinstance(one, Literal) and isinstance(other, Literal) and one.value & other.value
    if domain and shared and _is_rows(symbols, domain):
        name = domain.members[shared.bit_length() - 1]
        advice = f"To count them, give a number, as in `1 {name}`. To join sets, write `|`."
        symbols.merged[span] = domain, advice


def note_stored(symbols: Symbols, value: Value, old: Scalar, span: Span) -> None:
    """`old` reads a variable or a `let`, which is being given the value."""
    if not (domain := _set_of(old)):
        return
    advice = f"To keep them, make the variable a `bundle of {domain.name}`."
    if isinstance(old, Use):
        advice = "To keep them, put `bundle(...)` round the first value of the `let`."
    is_bundle = isinstance(value, Scalar) and t.bundled(value.type)
    if _repeats(value) or (is_bundle and domain.name in symbols.dice):
        symbols.merged[span] = domain, advice
    elif is_bundle:
        symbols.flattened[span] = _holders(old), advice


def _holders(node: Value) -> set[object]:
    nodes = within([node]) if isinstance(node, Scalar) else []
    variables = {each.variable for each in nodes if isinstance(each, Place)}
    return {*variables, *(x.local for x in nodes if isinstance(x, Use) and x.local.mutable)}


def note_roll(symbols: Symbols, node: ast.Expr, things: Value, ask: Ask) -> None:
    """Warns of a roll that gives even odds to things which seem to have numbers of their own."""
    at, text, domain = node.span, _written(node.span), _set_of(ask.things)
    if not isinstance(ask.kind, t.One | t.Int) or at.file.startswith(LIBRARY):
        return
    if not (domain and isinstance(ask.kind, t.One) and domain is ask.kind.domain):
        if isinstance(things, Numbers) and _is_worked_out(node):
            _warn_of_set(symbols, at)
        return
    note_list(symbols, things, ask.things)
    row = domain.name
    if isinstance(things, Place) and things.keys and things.variable.role != "pile":
        counts = isinstance(things.variable.type, t.Int)
        if counts or isinstance(things.variable.type, t.One):
            each = f"bundle({text})" if counts else f"bundle(each for each in {text})"
            once = f"[{row} for {row} in {row}s if {text}[{row}] > 0]" if counts else f"[{text}]"
            message = (
                f"Each {row} that `{text}` holds is as likely as the others, however often it is "
                f"there. To count them all, roll `{each}`. If even odds are meant, roll `{once}`."
            )
            symbols.uneven[at] = message, None
    elif _is_worked_out(node):
        _warn_of_set(symbols, at)
    for name, column in domain.columns.items() if _is_rows(symbols, domain) else ():
        if name.casefold() in _COPIES and column.type == t.INT and len(set(column.values)) > 1:
            mend = f"bundle({row} for {row} in {text} for n in 1..{row}.{name})"
            message = (
                f"`roll` does not read the column `{name}`, so each {row} is as likely as the "
                f"others. To count it, roll `{mend}`. If even odds are meant, roll "
                f"`bundle({text})`."
            )
            symbols.uneven[at] = message, None if "…" in text else at.replaced(mend)


def _is_worked_out(node: ast.Expr) -> bool:
    """As in `[x.face for x in ...]`, where two things may give the same."""
    if not isinstance(node, ast.Generator):
        return False
    last = node.clauses[-1].name.name
    return not (isinstance(node.element, ast.Name) and node.element.name == last)


def _warn_of_set(symbols: Symbols, span: Span) -> None:
    advice = "To keep them, write `bundle(... for ...)`. If not, name the set first, with `let`."
    symbols.uneven[span] = f"{_MERGED} {advice}", None


def _rolls(symbols: Symbols) -> list[Ask]:
    return [ask for ask in symbols.pauses if ask.name == "roll"]


def dice(symbols: Symbols) -> frozenset[str]:
    """The names of the kinds whose lists must keep their repeats."""
    rolled = symbols.listed & {t.domain_of(ask.kind) for ask in _rolls(symbols)}
    return frozenset(each.name for each in rolled if _is_rows(symbols, each))


def warn(symbols: Symbols) -> None:
    """Once every step is checked, and only in the last check, since warnings outlast one."""
    if dice(symbols) - symbols.dice:
        return
    for span, (message, mended) in symbols.uneven.items():
        symbols.notes.warn(span, "odds", message, mended)
    rolls = _rolls(symbols)
    kinds = {t.domain_of(ask.kind) for ask in rolls if isinstance(ask.things, Scalar)}
    found = {span: advice for span, (kind, advice) in symbols.merged.items() if kind in kinds}
    if symbols.flattened:
        read = {each for ask in rolls for each in _holders(ask.things)}
        found |= {span: x for span, (held, x) in symbols.flattened.items() if held & read}
    for span, advice in found.items():
        if not span.file.startswith(LIBRARY):
            symbols.notes.warn(span, "odds", f"{_MERGED} {advice}")
