"""From the typed tree to the model, and from the model to a core program."""

from rulewright.compiler.lowering.assembly import assemble
from rulewright.compiler.lowering.program import lower

__all__ = ["assemble", "lower"]
