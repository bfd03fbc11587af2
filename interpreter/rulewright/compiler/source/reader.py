"""Reads a file's bytes as text, and its text as a tree with positions."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml

from rulewright.compiler.source.draft import Draft
from rulewright.compiler.source.outline import Outline
from rulewright.compiler.source.table import SUFFIXES
from rulewright.compiler.source.tree import File, Map, Seq, Text, Tree
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reported, Reporter, unknown

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")
_PROPERTIES = re.compile(r"(?:[&!]\S+\s+|#.*\s+)+")
_SIGNS = re.compile(
    r"""(?im)(?:^[ \t-]*+|[{,] *+)["']?(?:format|players|rules|extends|board|pieces|define)"""
    r"""["']?(?: *+[:：]| ++[\d\[{]| *+$)"""
)
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "seq", "map")}


def decode(data: bytes) -> str:
    """Whatever cannot be decoded becomes U+FFFD, which `read` names in its place."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data[:4].count(0) == 2:  # UTF-16 with no mark, since a ruleset begins in ASCII
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    text = data.decode("utf-8", errors="replace")
    # Windows-1252 is hardly ever valid UTF-8 by chance, so a file with some of that is damaged.
    if "\ufffd" in text and text.replace("\ufffd", "").isascii():
        # Only old Macs, and Excel's "CSV (Macintosh)", end lines with a return alone.
        old_mac = b"\r" in data and b"\n" not in data
        return data.decode("mac-roman" if old_mac else "cp1252", errors="replace")
    return text


def _cleaned(text: str) -> str:
    """Without the differences that no editor shows."""
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text.rstrip("\x1a"))
    text = re.sub("[\u200b\u2060\ufeff]", "", text)
    text = re.sub("[\v\f\xa0\u2000-\u200a\u202f\u3000]", " ", text)
    # In stretches, since normalising a long run of accents takes quadratic time.
    return re.sub(".{1,4096}", lambda found: unicodedata.normalize("NFC", found[0]), text)


def size_of(text: str) -> int:
    return len(text.removeprefix("\ufeff").replace("\r\n", "\n").encode(errors="replace"))


def plain_file(name: str, text: str, notes: Notes) -> File:
    """Refuses what is too large, or is not plain text."""
    if size_of(text) > limits.SOURCE_BYTES:
        start = File(name, _cleaned(text[:200])).span(0, 1)
        raise limits.exceeded(start, "source", "bytes", limits.SOURCE_BYTES)
    file = File(name, _cleaned(text), notes)
    if file.text.startswith("PK\3\4"):
        message = "This is a workbook or document, not plain text. Export it as CSV or as text."
        raise error(File(name, "").span(0, 1), "encoding", message)
    if stray := _UNREADABLE.search(file.text):
        span = file.span(*stray.span())
        message = (
            "This is not a character of plain text. Type it again, and save the file as UTF-8."
        )
        raise error(span, "encoding", message)
    if file.text.startswith("{\\rtf"):
        message = "This file was saved as rich text. Save it as plain text."
        raise error(file.span(0, 5), "encoding", message)
    return file


def read(name: str, text: str, report: Reporter, notes: Notes) -> Tree:
    """Raises at a fault that leaves no tree. Others go in the report."""
    file = plain_file(name, text, notes)
    _refuse_other_files(file)
    draft = Draft(file, report)
    Outline(draft).read()
    if draft.faulty:
        raise Reported
    try:
        return _Composer(draft, size_of(text)).document()
    except yaml.MarkedYAMLError as fault:
        raise _unforeseen(file, fault) from None


def _refuse_other_files(file: File) -> None:
    """One message serves better than a fault on every line."""
    first = re.search(r"(?m)^[ \t]*+([^#\s].*)", file.text)
    if first is None:
        return
    if first[1].startswith("```"):
        message = (
            "This line is Markdown, not part of the ruleset. Delete it, and its partner below."
        )
        raise error(file.span(*first.span(1)), "yaml", message)
    is_save = first[1].lower().startswith("rulewright saved game")
    if is_save or re.match(r"\[\w", first[1]) or not _SIGNS.search(file.text):
        message = "This is not a ruleset, which is a YAML file that begins `format: 1`."
        if is_save:
            message = "This is not a ruleset but a saved game. `rulewright resume` opens it."
        elif file.name.lower().endswith(SUFFIXES):
            message += " A ruleset can take its cards from here: `cards: {file: cards.csv}`."
        raise error(file.span(*first.span(1)), "not-a-ruleset", message)


def _unforeseen(file: File, fault: yaml.MarkedYAMLError) -> RulesetError:
    """What the outline did not name. The library's words are for programmers."""
    mark = fault.problem_mark
    at = file.offset(mark.line, mark.column) if mark else 0
    if "escape" in f"{fault.problem}":
        at = max(file.text.rfind("\\", 0, at + 1), 0)
        span = file.span(at, at + 1)
        message = "Between double quotes, a backslash is written twice."
        return error(span, "yaml", message, span.replaced("\\\\"))
    if file.text[at : at + 1] == ":":
        return _nameless(file.span(at, at + 1))
    message = (
        "The layout of the file breaks down here. Look on this line and the one before for a "
        "missing colon, comma, quote or bracket, or a wrong indent."
    )
    return error(file.span(at, at + 1), "yaml", message)


def _nameless(span: Span) -> RulesetError:
    return error(span, "yaml", "A name is needed here, before the colon.")


class _Composer:
    """Builds the tree from the library's events, which come lazily, so limits stop it early."""

    def __init__(self, draft: Draft, size: int) -> None:
        self._draft, self._file = draft, draft.file
        self._events: Iterator[Any] = yaml.parse(draft.for_library(), _LOADER)
        self._anchors: dict[str, tuple[Tree, int, int]] = {}
        """Each with its size and depth, aliases expanded."""
        self._size, self._deepest, self._end = size, 0, 0

    def document(self) -> Tree:
        found = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                tree = self._node(event, 1)
                if isinstance(tree, Text) and not tree.value:
                    continue
                if found is not None:
                    message = "A file holds one game, and `---` began a second. Delete that line."
                    raise error(tree.span, "yaml", message)
                found = tree
        if found is None:
            message = "This file is empty. `rulewright new NAME` writes a game to start from."
            raise error(self._file.span(0, 1), "missing-key", message)
        return found

    def _node(self, event: Any, depth: int) -> Tree:
        file = self._file
        start = file.offset(event.start_mark.line, event.start_mark.column)
        self._end = file.offset(event.end_mark.line, event.end_mark.column)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), start, depth)
        if event.tag and event.tag not in _TAGS:
            message = "A ruleset has no use for tags that begin with `!`. Delete this one."
            raise error(file.span(start, start + 2), "yaml", message)
        size, outer, self._deepest = self._size, self._deepest, depth - 1
        tree: Tree
        if isinstance(event, yaml.ScalarEvent):
            tree = self._text(event, start)
        else:
            self._reach(depth, start)
            read = self._sequence if isinstance(event, yaml.SequenceStartEvent) else self._mapping
            tree = read(start, depth)
        if event.anchor:
            size = self._size - size + len(file.text[start : self._end].encode())
            self._anchors[event.anchor] = tree, size, self._deepest - depth + 1
        self._deepest = max(self._deepest, outer)
        return tree

    def _reach(self, depth: int, at: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise limits.too_deep(self._file.span(at, at + 1))

    def _alias(self, name: str, start: int, depth: int) -> Tree:
        span = self._file.span(start + 1, self._end)
        if name not in self._anchors:
            raise unknown(span, "unknown-name", "anchor above this", name, self._anchors)
        tree, size, height = self._anchors[name]
        self._size += size
        if self._size > limits.SOURCE_BYTES:
            raise limits.exceeded(span, "source", "bytes, aliases expanded", limits.SOURCE_BYTES)
        self._reach(depth + height - 1, start)
        return tree

    def _text(self, event: Any, start: int) -> Text:
        raw, end = self._draft.text, self._end
        if (event.anchor or event.tag) and (lead := _PROPERTIES.match(raw, start, end)):
            start = lead.end()
        if kept := self._draft.kept.get(start) if event.value == "x" else None:
            self._end = kept.end
            return kept
        if event.style in ("|", ">"):
            return Text(event.value, self._file, raw.find("\n", start, end) + 1 or start, end)
        if not event.style:
            return Text(event.value, self._file, start, end)
        if _UNREADABLE.search(event.value):
            message = "An escape here stands for something that is not a character of plain text."
            raise error(self._file.span(start, end), "encoding", message)
        return Text(event.value, self._file, start + 1, end - 1, event.style)

    def _children(self, depth: int) -> Iterator[Tree]:
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                mark: Any = event.end_mark
                self._end = self._file.offset(mark.line, mark.column)
                return
            yield self._node(event, depth + 1)

    def _sequence(self, start: int, depth: int) -> Seq:
        items = list(self._children(depth))
        return Seq(items, self._file.span(start, self._end))

    def _mapping(self, start: int, depth: int) -> Map:
        children, own = self._children(depth), dict[str, Text]()
        entries: dict[str, tuple[Text, Tree]] = {}
        for key, value in zip(children, children, strict=True):
            if not isinstance(key, Text) or not key.value.strip():
                raise _nameless(key.span)
            if key.value == "<<":
                entries |= {k: v for k, v in _merged(value).items() if k not in entries}
            elif own.setdefault(key.value, key) is key:
                entries[key.value] = key, value
            else:
                message = (
                    f"`{key.value}` is given twice; the first is on line "
                    f"{own[key.value].span.line}. Join the two, or rename one."
                )
                self._draft.report.add(error(key.span, "duplicate-key", message))
                first = entries[key.value][1]
                if (
                    isinstance(first, Map) and isinstance(value, Map) and depth <= 2
                ):  # lest its names be missed
                    both = Map(first.span, value.entries | first.entries)
                    entries[key.value] = own[key.value], both
        return Map(self._file.span(start, self._end), entries)


def _merged(value: Tree) -> dict[str, tuple[Text, Tree]]:
    entries: dict[str, tuple[Text, Tree]] = {}
    for part in value.items if isinstance(value, Seq) else [value]:
        if not isinstance(part, Map):
            message = "`<<` copies the entries of an anchor, so it needs one that has entries."
            raise error(part.span, "wrong-shape", message)
        entries |= {key: entry for key, entry in part.entries.items() if key not in entries}
    return entries
