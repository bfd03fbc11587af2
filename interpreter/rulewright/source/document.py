"""Finds a ruleset's files and joins a variant to what it extends."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error, usage
from rulewright.diagnostics.report import Report, nearest, unknown
from rulewright.source import bundled
from rulewright.source.reader import decode, read
from rulewright.source.shape import check_shape
from rulewright.source.tree import Map, Text

_BUNDLED = "<bundled>/"
_SHAPES = ("grid", "map", "layout", "track")
_MERGED = ("options", "board", "pieces", "piles", "state", "tables", "define", "display", "history")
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


def open_document(target: str, sources: Mapping[str, str] | None = None) -> Document:
    """Opens a bundled name or a path. Given `sources`, nothing is read from disk."""
    files = _Files(sources)
    for name in (f"{_BUNDLED}{target}.yaml", target, f"{target}.yaml", f"{target}.yml"):
        if (text := files.fetch(name)) is not None:
            report = Report()
            with report.attempt():
                document = _open(name, text, files, report, ())
                document.sources = files.used
            report.stop_if_faulty()
            return document
    guess = nearest(Path(target).stem, bundled.rulesets()) or bundled.rulesets().get(target)
    hint = f" Did you mean `{guess}`?" if guess else " `rulewright list` shows the bundled games."
    raise usage(target, "no-such-game", f"There is no game or file called `{target}`.{hint}")


class _Files:
    def __init__(self, sources: Mapping[str, str] | None) -> None:
        self._sources = sources
        self.used: dict[str, str] = {}

    def fetch(self, name: str) -> str | None:
        text = self._from_disk(name) if self._sources is None else self._sources.get(name)
        if text is not None:
            self.used[name] = text
        return text

    @staticmethod
    def _from_disk(name: str) -> str | None:
        path: Path | None = Path(name)
        if name.startswith(_BUNDLED):
            path = bundled.rulesets().get(name.removeprefix(_BUNDLED).removesuffix(".yaml"))
        if path is None or not os.path.isfile(path):
            return None
        try:
            with path.open("rb") as stream:
                # Enough to pass the limit in any encoding, without reading a huge file whole.
                return decode(stream.read(2 * limits.SOURCE_BYTES + 4))
        except OSError as fault:
            raise usage(name, "unreadable", f"`{name}` cannot be read: {fault.strerror}.") from None


def _open(name: str, text: str, files: _Files, report: Report, chain: tuple[str, ...]) -> Document:
    tree = check_shape(read(name, text, report), report)
    report.stop_if_faulty()
    assert isinstance(tree, Map)
    document = Document(name, Map(tree.span), [])
    if "extends" in tree:
        parent = _parent(tree.text("extends"), files, report, (*chain, name))
        document.rules = parent.rules
        kept = parent.sections.entries.items()
        document.sections.entries = {k: entry for k, entry in kept if k not in _NOT_INHERITED}
    _merge_sections(document.sections, tree)
    _merge_rules(document.rules, tree, report)
    return document


def _parent(link: Text, files: _Files, report: Report, chain: tuple[str, ...]) -> Document:
    if len(chain) > limits.EXTENDS:
        raise limits.exceeded(link.span, "extends", "files extended in a row", limits.EXTENDS)
    beside = PurePosixPath(chain[-1].replace("\\", "/")).parent / link.value.replace("\\", "/")
    # A file beside this one comes first, so that a newly bundled game cannot take its place.
    names = [f"{beside}{suffix}" for suffix in ("", ".yaml", ".yml")]
    seen = {os.path.normpath(name) for name in chain}
    for name in (*names, f"{_BUNDLED}{link.value}.yaml"):
        if os.path.normpath(name) not in seen and (text := files.fetch(name)) is not None:
            return _open(name, text, files, report, chain)
    if seen.intersection(map(os.path.normpath, names)):
        raise error(link.span, "extends-cycle", "These files extend each other in a circle.")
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


def _merge_rules(rules: list[RuleSource], tree: Map, report: Report) -> None:
    def place(name: Text) -> int:
        names = [rule.name.value for rule in rules]
        if name.value not in names:
            raise unknown(name.span, "unknown-rule", "rule", name.value, names)
        return names.index(name.value)

    for name, clauses in tree.section("replace"):
        with report.attempt():
            assert isinstance(clauses, Map)
            index = place(name)
            rules[index] = RuleSource(name, rules[index].group, clauses)
    for name in tree.words("drop"):
        with report.attempt():
            del rules[place(name)]
    taken = {rule.name.value: rule.name for rule in rules}
    for group, _ in tree.section("rules"):
        for name, clauses in tree.section("rules").section(group.value):
            with report.attempt():
                assert isinstance(clauses, Map)
                if (other := taken.setdefault(name.value, name)) is not name:
                    inherited = other.file is not name.file
                    advice = "Move it under `replace:`" if inherited else "Rename one of them"
                    message = f"There is already a rule called `{name.value}`. {advice}."
                    raise error(name.span, "duplicate-rule", message)
                index = place(clauses.text("before")) if "before" in clauses else len(rules)
                rules.insert(index, RuleSource(name, group.value, clauses))
