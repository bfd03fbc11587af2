"""The section `units`: its rows are read, and changed by variants, as one of the `tables`."""

from dataclasses import replace
from itertools import product
from math import prod

from rulewright.compiler.source.tree import Map, Text, Tree, as_names
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error

TABLE, KIND = "unit_kinds", "unit_kind"
_SETTINGS = ("per", "seen_by", "attributes")


def file_units(inherited: Map, tree: Map) -> None:
    """Leaves in the section only what holds for all units."""
    tables = tree.section("tables")
    for name in ("units", TABLE):
        if name in tables and ("units" in tree or "units" in inherited):
            message = f"This game has a `units` section, so no table can be called `{name}`."
            raise error(tables.key(name).span, "duplicate-name", message)
    if "units" not in tree:
        return
    key, source = tree.entries["units"]
    own = {k: entry for k, entry in tree.section("units").entries.items() if k in _SETTINGS}
    tree.entries["units"] = key, Map(source.span, inherited.section("units").entries | own)
    if table := _table(source) if isinstance(source, Map) else source:
        entries = {TABLE: (key.saying(TABLE), table)} | tables.entries
        heading = tree.key("tables") if "tables" in tree else key.saying("tables")
        tree.entries["tables"] = heading, replace(tables, entries=entries)
    elif "units" not in inherited:
        message = "`units` needs `rows`, a `table`, a spreadsheet's `file`, or `attributes`."
        raise error(key.span, "missing-key", message)


def _table(source: Map) -> Tree | None:
    given = [key for key in ("attributes", "table", "file", "rows") if key in source.whole()]
    if given[1:] and given != ["attributes", "rows"]:
        message = f"The units are given by `{given[0]}`, so `{given[1]}` cannot go here too."
        raise error(source.key(given[1]).span, "misplaced", message)
    if "attributes" in source:
        key = source.key("attributes").saying("rows")
        return Map(source.span, {"rows": (key, _product(source))})
    if "table" in source:
        return source["table"]
    return Map(source.span, {given[0]: source.entries[given[0]]}) if given else None


def _product(source: Map) -> Map:
    """A row for each combination, named by its words. `rows` may give some of them more cells."""
    attributes, extra = source.section("attributes").whole(), source.section("rows")
    lists: list[list[Text]] = [as_names(words) for _, words in attributes]
    if not (lists and all(lists)):
        message = "Give each attribute its values, as in `height: [tall, short]`."
        raise error(attributes.span, "wrong-value", message)
    if prod(map(len, lists)) > limits.MEMBERS:
        raise limits.exceeded(attributes.span, "members", "combinations", limits.MEMBERS)
    rows = Map(attributes.span)
    for words in product(*lists):
        name = words[0].saying(" ".join(word.value for word in words))
        if name.value in rows:
            raise error(attributes.span, "duplicate-name", f"This makes `{name.value}` twice.")
        cells: dict[str, tuple[Text, Tree]]
        cells = {key.value: (key, word) for (key, _), word in zip(attributes, words, strict=True)}
        rows.entries[name.value] = name, Map(name.span, cells | extra.section(name.value).entries)
    for name in (name for name, _ in extra if name.value not in rows):
        message = (
            f"The attributes make no `{name.value}`. The first is `{next(iter(rows.entries))}`."
        )
        raise error(name.span, "unknown-name", message)
    return rows
