"""Pauses."""

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.typed.nodes import Scalar
from rulewright.diagnostics.errors import Span


def luck(cx: Context, span: Span, name: str, things: Scalar, audience: Scalar) -> Scalar:
    """A chance move called `name`, which gives one of a set that is not empty."""
    raise NotImplementedError
