"""Bundles: so many of each kind of thing, or of each number, as one value."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TypeGuard

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.source.table import identifier
from rulewright.compiler.source.tree import Map, Text, as_words, number_in
from rulewright.compiler.typed.nodes import Block, Literal, Local, Scalar, Set, Value, number, use
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import quoted, shown, unknown

KINDS = limits.MEMBERS // limits.BUNDLE
_AMOUNT = re.compile(r"([0-9]{1,18}) +(.+)")
_RUN = re.compile(r"(-?[0-9]{1,18}) *\.\. *(-?[0-9]{1,18})")


def type_for(key: t.Key, span: Span) -> t.Many:
    if isinstance(key, t.Domain) and key.has_copies:
        message = "Cards that have copies are kept in a pile, not in a bundle."
        raise error(span, "type", message)
    if isinstance(key, t.Int) and key.size > KINDS:
        message = (
            f"{quoted(span)} could hold more than {KINDS} different numbers, which is the members "
            "limit for a bundle. Give it a narrower range, such as `1..6`."
        )
        raise error(span, "limit-members", message)
    if key.size > KINDS:
        raise limits.exceeded(span, "members", "kinds of thing in a bundle", KINDS)
    return t.Many(t.bundles_of(key))


def key_of(value: Value | None) -> t.Key | None:
    """What it is a bundle of, if it is one."""
    return t.bundled(value.type) if isinstance(value, Scalar) else None


def is_bundle(value: Value | None) -> TypeGuard[Scalar]:
    return key_of(value) is not None


def common_key(keys: list[t.Key]) -> t.Key:
    """The first, or a range that takes them all in."""
    runs = [key for key in keys if isinstance(key, t.Int)]
    return keys[0] if len(runs) < len(keys) else t.hull(*runs)


def is_counted(symbols: Symbols, domain: t.Domain) -> bool:
    """Whether the ruleset keeps bundles of a kind, so that its things are added up anywhere."""
    columns = (column for each in symbols.domains for column in each.columns.values())
    kinds = (*(each.type for each in symbols.variables), *(each.type for each in columns))
    return any(t.bundled(kind) is domain for kind in kinds)


def is_die(symbols: Symbols, domain: t.Domain) -> bool:
    """Whether its things are rolled, so that a list of them keeps its repeats."""
    return domain.name in symbols.dice and domain.size <= KINDS


def element(cx: Context, member: Scalar) -> Scalar:
    """One item of a bundle as the thing or number that it is; anything else as it is."""
    kind, span = member.type, member.span
    if not isinstance(kind, t.One):
        return member
    key = kind.domain.of
    if isinstance(key, t.Domain):
        return cx.op(span, t.One(key, kind.sure), "bundle kind", member)
    if key:
        member = cx.op(span, t.INT, "bundle kind", places.sure(cx, member, span))
    elif kind.domain.name == "number" and kind.domain not in cx.symbols.domains:
        key = kind.domain.numbers  # a move's input, chosen among the numbers in a bundle
    return cx.op(span, key, "add", member, number(span, key.low)) if key else member


def made(cx: Context, span: Span, kind: t.Type, name: str, *operands: object) -> Scalar:
    found = cx.op(span, kind, f"bundle {name}", *operands)
    known = all(isinstance(each, Literal) for each in operands)
    return cx.symbols.folder.evaluated(found) if known else found


def amount(cx: Context, thing: Scalar, count: Scalar, key: t.Key, span: Span) -> Scalar | None:
    """So many of one member or number. None if it could never be one of the key's."""
    if isinstance(count, Literal) and count.value > limits.BUNDLE:
        raise limits.exceeded(span, "members", "of one kind in a bundle", limits.BUNDLE)
    match key, thing.type:
        case (t.Int(low, high), t.Int() as run) if run.low <= high and low <= run.high:
            thing = places.bounded(cx, thing, t.Int(low, high), "out-of-range", "Each number", span)
            thing = cx.op(span, t.INT, "sub", thing, number(span, low))
        case (_, t.One(domain)) if domain is key:
            pass
        case _:
            return None
    return made(cx, span, type_for(key, span), "of", thing, count)


class Total:
    """Adds bundles up, by steps that the caller places in its loops."""

    def __init__(self, cx: Context, key: t.Key, span: Span) -> None:
        self._cx, self._span, self.type = cx, span, type_for(key, span)
        self._local = Local("total", self.type, mutable=True)
        self.value = use(span, self._local)

    def add(self, part: Scalar) -> Block:
        more = self._cx.op(self._span, self.type, "bundle add", self.value, part)
        return (Set(self._span, self._local, more),)

    def steps(self, adding: Block) -> Block:
        return Set(self._span, self._local, Literal(self._span, self.type, 0)), *adding

    def after(self, adding: Block) -> Scalar:
        return self._cx.symbols.folder.evaluated(self._cx.after(self.steps(adding), self.value))


def kinds_in(cx: Context, bundle: Scalar, span: Span) -> Scalar:
    """The set of the things, or of the numbers, of which it holds any."""
    key = key_of(bundle)
    assert key
    domain = key if isinstance(key, t.Domain) else t.numbers_in(key)
    return made(cx, span, t.Many(domain), "kinds", bundle)


# Cells of tables


def read_cell(
    symbols: Symbols, words: list[Text], stated: Text | None
) -> tuple[t.Type, Callable[[Text], int]] | None:
    """If a column holds bundles, its type and what reads a cell. `words` are the cells that are
    not blank, and `stated` is what the heading has in brackets."""
    said = re.fullmatch(r"bundle(?: +of +(.+))?", stated.value.strip().lower()) if stated else None
    if stated and not (said and (said[1] or not symbols.domain("bundle"))):
        return None
    if stated and said and (run := _RUN.fullmatch(said[1] or "")):
        numbers = t.Int(*sorted(map(int, run.groups())))
        return type_for(numbers, stated.span), lambda word: _numbers(numbers, word)
    cells = [_parts(word) for word in words]
    counted = any(count is not None for cell in cells for count, _ in cell)
    repeats = any(len({name.value for _, name in cell}) < len(cell) for cell in cells)
    if stated and said and said[1]:
        domain = _kind_named(symbols, said[1])
        if domain is None:
            known = [each.name for each in symbols.domains]
            raise unknown(stated.span, "unknown-name", "kind of thing", said[1], known)
    else:
        # Unasked, only a kind that `state` has bundles of.
        among = symbols.domains if said else list(_declared(symbols))
        domain = _commonest(among, [name for cell in cells for _, name in cell])
        if domain is None or not (said or counted or repeats):
            return None
    kind, key = type_for(domain, (stated or words[0]).span), domain
    return kind, lambda word: _cell(symbols, key, word)


def read_faces(
    symbols: Symbols, domain: t.Domain, words: list[Text]
) -> tuple[t.Type, Callable[[Text], int]] | None:
    """The same for a column of sets, if a cell repeats a thing of a kind that is rolled."""
    for word in words:
        names = [_name(domain, part) or part.value for part in as_words(word)]
        if len(set(names)) < len(names):
            if is_die(symbols, domain):
                return type_for(domain, word.span), lambda cell: _cell(symbols, domain, cell)
            symbols.listed.add(domain)
            advice = f"To keep them, put `(bundle of {domain.name})` after the column's heading."
            symbols.merged[word.span] = domain, advice
    return None


def _commonest(domains: list[t.Domain], names: list[Text]) -> t.Domain | None:
    """A majority decides, so that one mistyped entry is named instead of changing the column."""
    votes = {each: sum(_name(each, name) is not None for name in names) for each in domains}
    best = max(votes, key=votes.__getitem__, default=None)
    return best if best and 2 * votes[best] >= max(len(names), 1) else None


def _types(symbols: Symbols) -> str:
    """The types of the variables, as written: tables are read before they are declared."""
    entries = (entry for _, entry in symbols.document.sections.section("state"))
    types = (entry.get("type") if isinstance(entry, Map) else entry for entry in entries)
    return "\n".join(each.value for each in types if isinstance(each, Text))


def _declared(symbols: Symbols) -> Iterator[t.Domain]:
    for name in re.findall(r"(?m)^bundle of +(\w+)", _types(symbols)):
        if domain := _kind_named(symbols, name):
            yield domain


def _kind_named(symbols: Symbols, name: str) -> t.Domain | None:
    table = getattr(symbols.declared.get(name), "type", None)
    found = symbols.domain_in_any_case(name) or symbols.domain_in_any_case(name.removesuffix("s"))
    return found or (table.domain if isinstance(table, t.Many) else None)


def _parts(word: Text) -> list[tuple[int | None, Text]]:
    found: list[tuple[int | None, Text]] = []
    for part in (p for each in as_words(word) for p in each.find_all(r"[^+\s](?:[^+]*[^+\s])?")):
        if match := _AMOUNT.fullmatch(part.value):
            found.append((int(match[1]), part.part(*match.span(2))))
        elif part.value != "0":
            found.append((None, part))
    return found


def _name(domain: t.Domain, word: Text) -> str | None:
    if word.value in domain.named:
        return word.value
    plain = identifier(word.value)
    return plain if plain in domain.named else domain.aliases.get(plain)


def _cell(symbols: Symbols, domain: t.Domain, word: Text) -> int:
    counts = [0] * domain.size
    for count, part in _parts(word):
        if (name := _name(domain, part)) is None:
            raise unknown(part.span, "unknown-name", domain.name, part.value, domain.named)
        symbols.mention_member(part, domain, name)
        counts[domain.members.index(name)] += 1 if count is None else count
    return _packed(counts, word)


def _numbers(run: t.Int, word: Text) -> int:
    counts = [0] * run.size
    for part in as_words(word):
        if (value := number_in(part.value)) is None or not run.low <= value <= run.high:
            message = f"{shown(part.value)} should be a whole number from {run.low} to {run.high}."
            raise error(part.span, "wrong-value", message)
        counts[value - run.low] += 1
    return _packed(counts, word)


def _packed(counts: list[int], word: Text) -> int:
    if max(counts) > limits.BUNDLE:
        raise limits.exceeded(word.span, "members", "of one kind in a bundle", limits.BUNDLE)
    return sum((1 << count) - 1 << at * limits.BUNDLE for at, count in enumerate(counts))
