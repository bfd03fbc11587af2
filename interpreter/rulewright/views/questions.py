"""What a pause asks, as a viewer is shown it."""

from rulewright.compiler.model import types as t
from rulewright.compiler.model.rules import MoveRule
from rulewright.core.nodes import Var
from rulewright.core.operations import members_of
from rulewright.core.program import Position
from rulewright.scene.model import Question
from rulewright.views.lens import Lens
from rulewright.views.sight import first_copies

_UNTOLD = "…"


def asked(lens: Lens, position: Position, player: int) -> MoveRule | None:
    """The rule of the picks that answer what a player, or luck on their behalf, is being asked."""
    if not (machine := lens.model.machine):
        return None
    q, read = machine.questions, lens.engine.program.read
    if not q.together and read(position, q.whom) != player:
        return None
    index = read(position, q.asked, player * q.together)
    return lens.model.moves[index] if index >= 0 else None


def question(lens: Lens, position: Position, player: int, own: bool = True) -> Question | None:
    """Unless it is the viewer's `own`, it holds only what everyone knows."""
    rule = asked(lens, position, player)
    if not (rule and rule.answer and lens.model.machine) or rule.answer.pause.luck:
        return None
    pause, q = rule.answer.pause, lens.model.machine.questions
    kinds = pause.prompt.kinds

    def read(var: Var) -> int:
        return lens.engine.program.read(position, var, player * q.together)

    if own or not pause.secret_prompt:
        stored = zip(kinds, q.prompt_vars(pause.prompt), strict=True)
        values = [first_copies(kind, (read(var),))[0] for kind, var in stored]
        prompt = lens.wording.message(pause.prompt, values, spoken=True)
    else:
        prompt = "".join(each if isinstance(each, str) else _UNTOLD for each in pause.prompt.parts)
    found = Question(lens.players[player], prompt, lens.model.rules[rule.rule].name)
    if not (own and pause.pool):
        return found
    digits = {first: digit for digit, first in enumerate(dict.fromkeys(pause.pool.originals))}

    def names(members: int) -> tuple[str, ...]:
        assert pause.pool
        things = (pause.values[digits[pause.pool.originals[each]]] for each in members_of(members))
        return tuple(lens.wording.value(t.widened(pause.type), each, typed=True) for each in things)

    pool, picks = map(read, q.selections[pause.pool])
    counts = read(q.least), read(q.most)
    return Question(
        found.player, prompt, found.rule, names(pool), names(picks), *counts, pause.ordered, True
    )
