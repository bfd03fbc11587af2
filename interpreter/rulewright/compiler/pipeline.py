"""The compiler from end to end, and the only way into it."""

from collections.abc import Mapping

from rulewright.compiler.check.ruleset import check
from rulewright.compiler.lowering import assemble, lower
from rulewright.compiler.model import Model
from rulewright.compiler.slips import Slip, slips
from rulewright.compiler.source.amending import (
    expecting,
    with_example,
    without_strategies,
    words_of,
)
from rulewright.compiler.source.bundled import folder, rulesets, schema
from rulewright.compiler.source.document import Document, open_document
from rulewright.compiler.source.reader import decode
from rulewright.compiler.source.stretches import Stretch, stretches
from rulewright.compiler.source.table import identifier
from rulewright.compiler.syntax.grammar import KEYWORDS
from rulewright.compiler.typed.index import Index, Mention, Symbol, Term
from rulewright.core.program import Program
from rulewright.diagnostics.errors import RulesetError

__all__ = [
    "KEYWORDS",
    "Document",
    "Index",
    "Mention",
    "Slip",
    "Stretch",
    "Symbol",
    "Term",
    "check",
    "compile_document",
    "decode",
    "expecting",
    "folder",
    "identifier",
    "open_document",
    "rulesets",
    "schema",
    "slips",
    "stretches",
    "with_example",
    "without_strategies",
    "words_of",
]


def compile_document(
    document: Document,
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    example: str | None = None,
) -> tuple[Model, Program]:
    """Raises `RulesetError` with every fault that checking finds."""
    checked = check(document, options, players, example)
    if checked.faults or checked.ruleset is None:
        raise RulesetError(checked.faults)
    model = assemble(checked.ruleset)
    return model, lower(model)
