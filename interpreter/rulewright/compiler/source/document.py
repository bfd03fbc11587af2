"""Finds a ruleset's files and joins a variant to what it extends."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from rulewright.compiler.source import bundled
from rulewright.compiler.source.draft import Keys, Kind, kind_at
from rulewright.compiler.source.files import BUNDLED, Files
from rulewright.compiler.source.reader import read
from rulewright.compiler.source.shape import check_shape
from rulewright.compiler.source.tree import Map, Seq, Text, Tree
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, error, usage
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reported, Reporter, nearest, unknown

_SHAPES = ("grid", "map", "layout", "track")
_MERGED = ("options", "board", "pieces", "piles", "state", "tables", "define", "display", "history")
_SET_ASIDE = (
    "rules",
    "replace",
    "state",
    "options",
    "piles",
)  # the checker passes over such entries
_NODE = re.compile(r"\w+|[-+*%|&<>]")
_NOT_INHERITED = ("name", "about", "examples", "replace", "drop")


@dataclass(frozen=True)
class RuleSource:
    name: Text
    group: str
    clauses: Map


@dataclass
class Document:
    file: str
    sections: Map
    rules: list[RuleSource]
    sources: dict[str, str] = field(default_factory=dict)
    report: Reporter = field(default_factory=Reporter)
    """Faults found so far that leave the rest worth checking."""
    notes: Notes = field(default_factory=Notes)
    dropped: list[RuleSource] = field(default_factory=list)
    """Those that a variant dropped or replaced, which the rules that it inherits may mention."""
    partial: bool = False
    """Some rule or clause was lost to a fault, so nothing should be said of what is missing."""


def open_document(target: str, sources: Mapping[str, str] | None = None) -> Document:
    """Opens a bundled name or a path. Given `sources`, no file of the user's is read."""
    files = Files(sources)
    for name in (f"{BUNDLED}{target}.yaml", target, f"{target}.yaml", f"{target}.yml"):
        if (text := files.fetch(name)) is not None:
            report = Reporter()
            with report.attempt():
                document = _open(name, text, files, report, ())
                _fetch_tables(document.sections, files)
                document.sources, document.notes = files.used, files.notes
                return document
            raise RulesetError(report)
    guess = nearest(Path(target).stem, bundled.rulesets()) or bundled.rulesets().get(target)
    hint = f" Did you mean `{guess}`?" if guess else " `rulewright list` shows the bundled games."
    raise usage(target, "no-such-game", f"There is no game or file called `{target}`.{hint}")


def _open(name: str, text: str, files: Files, report: Reporter, chain: tuple[str, ...]) -> Document:
    tree = read(name, text, report, files.notes)
    _check_size(tree)
    repeats = any(found.code == "duplicate-key" for found in report)
    if not (isinstance(tree, Map) and name in files.packaged):
        tree = check_shape(tree, report)
    lost = [path for path, part in _parts(tree) if isinstance(part, Map) and part.partial]
    if not all(map(_is_harmless, lost)):
        raise Reported
    document = Document(name, Map(tree.span), [], report=report, partial=repeats or bool(lost))
    if "extends" in tree:
        parent = _parent(tree.text("extends"), files, report, (*chain, name))
        document.rules, document.dropped = parent.rules, parent.dropped
        document.partial |= parent.partial
        kept = parent.sections.entries.items()
        document.sections.entries = {k: entry for k, entry in kept if k not in _NOT_INHERITED}
    _merge_sections(document.sections, tree)
    known = len(report)
    _merge_rules(document, tree, report)
    document.partial |= len(report) > known
    return document


def _fetch_tables(sections: Map, files: Files) -> None:
    """Puts each spreadsheet's text in place of the `file` that names it."""
    tables = sections.section("tables")
    for holder, name in [(sections, "cards"), *((tables, name) for name in tables.entries)]:
        entry = holder.get(name)
        if isinstance(entry, Map) and "file" in entry:
            if other := next((key for key, _ in entry if key.value != "file"), None):
                message = f"A `file` gives the whole deck, so `{other.value}` cannot go with it."
                raise error(other.span, "misplaced", message)
            holder.entries[name] = holder.key(name), files.spreadsheet(entry.text("file"))
        elif isinstance(entry, Text) and re.fullmatch(r"(?i)[^,|\n]+\.[ct]sv", entry.value):
            message = "To read a table from this file, write `file:` before its name."
            mended = entry.span.replaced(f"{{file: {entry.value}}}")
            if holder is sections:
                raise error(entry.span, "wrong-shape", message, mended)
            files.notes.warn(entry.span, "table", f"This is a list of one name. {message}", mended)


def _parts(tree: Tree, path: Keys = ()) -> Iterator[tuple[Keys, Tree]]:
    yield path, tree
    if isinstance(tree, Map):
        for key, value in tree:
            yield from _parts(value, (*path, key.value))
    elif isinstance(tree, Seq):
        for item in tree.items:
            yield from _parts(item, path)


def _check_size(tree: Tree) -> None:
    """Refuses at once what would take long to find too large."""
    nodes = rules = 0
    for path, part in _parts(tree):
        rules += len(path) == 3 and path[0] == "rules" and isinstance(part, Map)
        if rules > limits.RULES:
            raise limits.exceeded(part.span, "rules", "rules", limits.RULES)
        if isinstance(part, Text) and kind_at(path) not in (Kind.SENTENCE, Kind.PICTURE):
            nodes += len(_NODE.findall(part.value))
            if nodes > limits.CORE_NODES:
                raise limits.too_large(part.span)


def _is_harmless(path: Keys) -> bool:
    """Whether names mean the same though the mapping here has lost an entry."""
    if path[:1] in (("examples",), ("display",), ("payoffs",)):
        return True
    return len(path) >= (3 if path[:1] == ("rules",) else 2) and path[0] in _SET_ASIDE


def _parent(link: Text, files: Files, report: Reporter, chain: tuple[str, ...]) -> Document:
    if len(chain) > limits.EXTENDS:
        raise limits.exceeded(link.span, "extends", "files extended in a row", limits.EXTENDS)
    beside = PurePosixPath(chain[-1].replace("\\", "/")).parent / link.value.replace("\\", "/")
    # A file beside this one comes first, so that a newly bundled game cannot take its place.
    # Only a ruleset is ever opened, since a message would quote the lines of any other file.
    whole = beside.suffix.lower() in (".yaml", ".yml")
    names = [f"{beside}{suffix}" for suffix in (("",) if whole else (".yaml", ".yml"))]
    seen = {os.path.normpath(name) for name in chain}
    for name in (*names, f"{BUNDLED}{link.value}.yaml"):
        if os.path.normpath(name) not in seen and (text := files.fetch(name)) is not None:
            return _open(name, text, files, report, chain)
    packaged = f"{BUNDLED}{link.value}.yaml"
    if os.path.normpath(packaged) not in seen and (text := files.from_package(packaged)):
        return _open(packaged, text, files, report, chain)
    if seen.intersection(map(os.path.normpath, names)):
        raise error(link.span, "cycle", "These files extend each other in a circle.")
    raise unknown(link.span, "no-such-game", "game or file", link.value, bundled.rulesets())


def _merge_sections(sections: Map, tree: Map) -> None:
    for key, value in tree:
        old = sections.get(key.value)
        if key.value in _MERGED and isinstance(old, Map) and isinstance(value, Map):
            replaced = {_stem(name.value) for name, _ in value}
            if key.value == "board" and replaced.intersection(_SHAPES):
                replaced.update(_SHAPES)
            kept = {
                name: entry
                for name, entry in old.entries.items()
                if name in value or _stem(name) not in replaced
            }
            value = Map(value.span, kept | value.entries)
        sections.entries[key.value] = (key, value)


def _stem(name: str) -> str:
    return name.partition("(")[0].strip()


def _merge_rules(document: Document, tree: Map, report: Reporter) -> None:
    rules = document.rules

    def place(name: Text) -> int:
        names = [rule.name.value for rule in rules]
        if name.value not in names:
            raise unknown(name.span, "unknown-rule", "rule", name.value, names)
        return names.index(name.value)

    for name, clauses in tree.section("replace"):
        with report.attempt():
            assert isinstance(clauses, Map)
            index = place(name)
            document.dropped.append(rules[index])
            rules[index] = RuleSource(name, rules[index].group, clauses)
    with report.attempt():
        for name in tree.words("drop"):
            with report.attempt():
                document.dropped.append(rules.pop(place(name)))
    taken = {rule.name.value: rule.name for rule in rules}
    for group, _ in tree.section("rules"):
        for name, clauses in tree.section("rules").section(group.value):
            with report.attempt():
                assert isinstance(clauses, Map)
                if (other := taken.setdefault(name.value, name)) is not name:
                    inherited = other.file is not name.file
                    advice = "Move it under `replace:`" if inherited else "Rename one of them"
                    message = f"There is already a rule called `{name.value}`. {advice}."
                    raise error(name.span, "duplicate-name", message)
                index = place(clauses.text("before")) if "before" in clauses else len(rules)
                rules.insert(index, RuleSource(name, group.value, clauses))
                if len(rules) > limits.RULES:
                    raise limits.exceeded(name.span, "rules", "rules", limits.RULES)
