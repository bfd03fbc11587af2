"""`known_to`: who knows what some piles hold in all."""

from __future__ import annotations

from rulewright.compiler.check.language.clauses import question
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections.state import Declared
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.typed.nodes import Local, Value, use
from rulewright.compiler.typed.ruleset import Formula


def read_knowers(cx: Context, declared: list[Declared]) -> dict[Variable, Formula]:
    found = {}
    for pile, entry in declared:
        if "known_to" in entry:
            keys, names = [Local("key", t.key_type(key)) for key in pile.keys], dict[str, Value]()
            for key, local in zip(pile.keys, keys, strict=True):
                name = key.name if isinstance(key, t.Domain) else "number"
                names.setdefault(name, use(pile.span, local))
            if "player" in names:
                names["owner"] = names["player"]
            players = question(cx.binding(names), entry["known_to"], t.Many(cx.symbols.players))
            found[pile] = Formula(tuple(keys), players)
    return found
