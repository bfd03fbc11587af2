"""Documents with other examples than their own, or none, for tools that have questions to put."""

from dataclasses import replace

from rulewright.compiler.source.document import Document, parts_of
from rulewright.compiler.source.reader import plain_file, read
from rulewright.compiler.source.tree import Map, Text, Tree
from rulewright.diagnostics.errors import RulesetError
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reporter

_STRATEGIES = ("strategies", "playouts")
_ASIDE = (*_STRATEGIES, "examples")


def expecting(document: Document, name: str, formula: str) -> Document:
    """The example only expects a formula, any fault in which is placed in a file of that name."""
    file = plain_file(name, formula, Notes())
    text = Text(file.text, file, 0, len(file.text))
    example = Map(text.span, {"expect": (text.saying("expect"), text)})
    return _with(document, text, Map(text.span, {name: (text.saying(name), example)}))


def with_example(document: Document, written: str) -> Document:
    """`written` is as it would be pasted under `examples:`."""
    report = Reporter()
    with report.attempt():
        tree = read("example", f"format: 1\nexamples:\n{written}\n", report, Notes())
        if isinstance(tree, Map) and not report:
            return _with(document, tree.key("examples"), tree["examples"])
    raise RulesetError(report)


def without_strategies(document: Document) -> Document:
    entries = {k: v for k, v in document.sections.entries.items() if k not in _STRATEGIES}
    return replace(document, sections=replace(document.sections, entries=entries))


def words_of(document: Document) -> tuple[object, dict[str, object]]:
    """What its rules say, and each of its examples, wherever in the file they stand."""
    tree = read(document.file, document.sources[document.file], Reporter(), Notes())
    assert isinstance(tree, Map)
    own = [_words(part, key.value) for key, part in tree if key.value not in _ASIDE]
    others = [text for file, text in document.sources.items() if file != document.file]
    return (own, others), {name.value: _words(part) for name, part in tree.section("examples")}


def _words(tree: Tree, *keys: str) -> list[object]:
    texts = ((path, part) for path, part in parts_of(tree, keys) if isinstance(part, Text))
    return [(path, text.value, text.quote) for path, text in texts]


def _with(document: Document, place: Text, examples: Tree) -> Document:
    entries = document.sections.entries | {"examples": (place.saying("examples"), examples)}
    return replace(document, sections=replace(document.sections, entries=entries))
