"""`tables`: constant rows, written as they would be printed."""

import re
from dataclasses import replace
from pathlib import PurePath

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.values import members
from rulewright.compiler.check.world import World, check_name
from rulewright.compiler.source.numerals import cell_number, is_doubtful, is_plain_number
from rulewright.compiler.source.table import NAMING, Table, identifier, is_table, read_table
from rulewright.compiler.source.tree import TRUTHS, Map, Text, as_names, as_words, number_in
from rulewright.diagnostics.errors import RulesetError, error
from rulewright.diagnostics.report import Reported, shown, unknown

_PLURALS = (("(?<=..)ies$", "y"), ("(x|ch|sh|ss)es$", r"\1"), ("^dice$", "die"))


def read(cx: Context, sections: Map, deck: Table | None) -> None:
    world = cx.world
    tables = [(deck, world.cards)] if deck and world.cards else []
    for name, source in sections.section("tables"):
        singular, *others = _singulars(name.value)
        if isinstance(source, Map):
            message = f"`{name.value}` should be a list, a table, or a spreadsheet's `file`."
            raise Reported if source.partial else error(name.span, "missing-key", message)
        if not (isinstance(source, Text) and is_table(source)):
            rows = distinct(as_names(source), "row", source)
            world.domains.append(t.Domain(singular, rows, also=tuple(others)))
            world.declare(name, members(world.domains[-1]))
            continue
        table = read_table(source, singular.casefold(), [each.name for each in world.domains])
        domain = _kind_of_rows(world, table, singular, source)
        if domain is world.players:
            table.rows = [row for row in table.rows if row[0].value not in world.absent]
        listed = 0
        for row in table.rows:
            with world.report.attempt():
                if listed & (bits := _named(domain, row[0])):
                    raise error(row[0].span, "duplicate-name", f"`{row[0].value}` has two rows.")
                listed |= bits
        world.declare(name, members(domain, listed))
        tables.append((table, domain))
    for table, domain in tables:
        for index in range(1, len(table.headings)):
            _add_column(world, table, domain, index)


def _kind_of_rows(world: World, table: Table, singular: str, source: Text) -> t.Domain:
    """A kind that exists, to which the table adds columns, or else a new one."""
    heading, names = table.headings[0].name, [row[0] for row in table.rows]
    if table.is_spreadsheet and heading.value in NAMING:
        heading = replace(heading, value=singular)
    if domain := world.domain(heading.value):
        return domain
    domain = world.domain_in_any_case(heading.value)
    if domain and all(name.value in (*domain.named, *world.absent) for name in names[:20]):
        return domain
    check_name(heading)
    world.domains.append(
        t.Domain(heading.value, distinct(names, "row", source), loose=table.is_spreadsheet)
    )
    return world.domains[-1]


def _singulars(plural: str) -> list[str]:
    """The likeliest first: `boxes` are of the kind `box`, but `axes` may be of the kind `axe`."""
    likely = [re.sub(end, new, plural) for end, new in _PLURALS if re.search(end, plural)]
    return [*likely, plural.removesuffix("s")]


def _named(domain: t.Domain, word: Text) -> int:
    name = word.value if word.value in domain.named else domain.aliases.get(identifier(word.value))
    if name is None:
        raise unknown(word.span, "unknown-name", domain.name, word.value, domain.named)
    return domain.named[name]


def _add_column(world: World, table: Table, domain: t.Domain, index: int) -> None:
    heading = table.headings[index]
    name = heading.name
    if not (table.is_spreadsheet and name.value):  # a column that no formula can name does no harm
        check_name(name)
    if name.value in domain.columns:
        message = f"{t.article(domain.name).capitalize()} already has `.{name.value}`."
        raise error(name.span, "duplicate-name", message)
    given = [(row[0], row[index]) for row in table.rows if not table.is_blank(row[index])]
    words = [word for _, word in given]
    kind = _stated(world, heading.stated, words, table.is_spreadsheet) if heading.stated else None
    kind = kind or _guessed(world, name, words, table.is_spreadsheet)
    values = [t.blank(kind)] * domain.size
    for row, word in given:
        with world.report.attempt():
            value, bits = _value(world, kind, word, name), _named(domain, row)
            # Copies of a card are neighbours.
            first = (bits & -bits).bit_length() - 1
            values[first : bits.bit_length()] = [value] * bits.bit_count()
    domain.columns[name.value] = t.Column(kind, tuple(values))


def _stated(world: World, name: Text, words: list[Text], is_spreadsheet: bool) -> t.Type | None:
    """In a spreadsheet the brackets may only hold a remark, as in `Cost (gold)`."""
    if name.value.lower() in t.PLAIN:
        return t.PLAIN[name.value.lower()]
    if domain := world.domain_in_any_case(name.value):
        return _one_or_many(domain, words)
    if is_spreadsheet:
        return None
    known = [*t.PLAIN, *(domain.name for domain in world.domains)]
    raise unknown(name.span, "unknown-name", "kind of thing", name.value, known)


def _one_or_many(domain: t.Domain, words: list[Text]) -> t.Type:
    return t.Many(domain) if any("," in word.value for word in words) else t.One(domain)


def _guessed(world: World, heading: Text, words: list[Text], is_spreadsheet: bool) -> t.Type:
    """Numbers, flags, things of a known kind, a new kind named by the heading, or else text."""
    names = [part.strip() for word in words for part in word.value.split(",")]
    domain = world.domain(heading.value)
    if domain and 2 * sum(name in domain.named for name in names) >= len(names):
        return _one_or_many(domain, words)
    # A majority decides, so that one mistyped entry is named instead of changing the column.
    others = [word for word in words if not _is_number(word.value, is_spreadsheet)]
    if 2 * len(others) < len(words) or not words:
        return t.INT
    if all(word.value.lower() in TRUTHS for word in words):
        return t.TRUTH
    for domain in world.domains:
        if all(name in domain.named or name in world.absent for name in names):
            return _one_or_many(domain, words)
    # Words between commas are a set only where they recur: `Slow, heavy` may be a remark.
    sets = (
        is_spreadsheet
        and len(set(map(identifier, names))) < len(names)
        and all(map(str.isidentifier, names))
    )
    if not (sets or all(word.value.isidentifier() for word in words)):
        numeric = any(re.search(r"\d", word.value) for word in words)
        odd = others[0] if numeric else next(w for w in words if not w.value.isidentifier())
        return t.Words(
            f"{shown(odd.value)} on line {odd.span.line} of {PurePath(odd.file.name).name}"
        )
    if is_spreadsheet:
        first = {identifier(name): name for name in reversed(names)}
        names = [first[identifier(name)] for name in names]
    else:
        _note_spellings(world, words)
    world.domains.append(t.Domain(heading.value, list(dict.fromkeys(names)), loose=is_spreadsheet))
    return _one_or_many(world.domains[-1], words)


def _is_number(word: str, is_spreadsheet: bool) -> bool:
    """In a table with bars, a column of `$5` is text, to be shown as it is typed."""
    if is_spreadsheet:
        return cell_number(word) is not None or is_doubtful(word)
    return number_in(word) is not None or is_plain_number(word)


def _note_spellings(world: World, words: list[Text]) -> None:
    first: dict[str, str] = {}
    for word in (part for cell in words for part in as_words(cell) if part.value[1:]):
        if (other := first.setdefault(word.value.casefold(), word.value)) != word.value:
            message = f"`{word.value}` and `{other}` are read as two different things."
            world.notes.warn(word.span, "ambiguous-name", message, word.span.replaced(other))


def not_whole(word: Text, what: str) -> RulesetError:
    cause = "should be a whole number"
    if is_doubtful(word.value):
        cause = "could be a fraction or a number of thousands. Write it with no point"
    return error(word.span, "wrong-value", f"{shown(word.value)}, under `{what}`, {cause}.")


def _value(world: World, kind: t.Type, word: Text, heading: Text) -> int:
    if isinstance(kind, t.One | t.Many):
        parts = [part for part in as_words(word) if part.value not in world.absent]
        bits = sum({_named(kind.domain, part) for part in parts})
        return bits if isinstance(kind, t.Many) else (bits & -bits).bit_length() - 1
    if isinstance(kind, t.Words):
        return world.text(re.sub(r"\s*\n\s*", " ", word.value))
    if isinstance(kind, t.Truth):
        return int(word.truth())
    number = number_in(word.value)
    number = cell_number(word.value) if number is None else number
    if number is None or abs(number) >= 1 << 63:
        raise not_whole(word, heading.value)
    return number
