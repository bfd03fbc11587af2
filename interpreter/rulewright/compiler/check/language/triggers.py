"""Sets off the rules that follow a definition, or a card's entering or leaving a pile."""

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.typed.nodes import Block, Scalar


def moving(cx: Context, cards: Scalar, steps: Block) -> Block:
    """Steps that move a set of cards, already worked out, and then the rules that follow that."""
    return steps
