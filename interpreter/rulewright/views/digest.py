"""A fingerprint of a position, for saved games.

It is made of the ruleset's own names and values, so it outlasts any change to how they are kept.
"""

import hashlib
from collections.abc import Iterator, Sequence

from rulewright.compiler.model.pauses import LOOP_PLACES, Machine
from rulewright.compiler.model.types import INT
from rulewright.core.program import Position
from rulewright.diagnostics.limits import TAPE
from rulewright.views import questions
from rulewright.views.lens import Lens
from rulewright.views.sight import REFEREE


def digest(lens: Lens, position: Position, to_move: Sequence[str]) -> str:
    model, lines = lens.model, [f"to move: {', '.join(to_move)}"]
    machine = model.machine
    paused = bool(machine and lens.engine.program.read(position, machine.questions.paused))
    lines += _steps(lens, position, machine, paused) if machine else ()
    for cell, (owner, kind) in lens.sight.pieces(position, REFEREE).items():
        assert model.board and model.placed
        whose = lens.players[owner] if owner >= 0 else ""
        lines.append(
            f"{model.board.cells.members[cell]}: {whose} {model.placed.kinds.members[kind]}"
        )
    for variable in model.variables:
        lasting = variable.lasts != "move" or variable.role == "shown" or paused
        if variable.role != "record" and lasting:
            entries = lens.sight.entries(variable, position, REFEREE).values()
            lists = [entry if isinstance(entry, tuple) else (entry,) for entry in entries]
            words = (
                [lens.wording.value(variable.type, v, True) for v in each if isinstance(v, int)]
                for each in lists
            )
            lines.append(f"{variable.name}: {'; '.join(map(' '.join, words))}")
    return hashlib.sha256("\n".join(sorted(lines)).encode(errors="replace")).hexdigest()[:16]


def _steps(lens: Lens, position: Position, machine: Machine, paused: bool) -> Iterator[str]:
    """What is being asked, and the locals that steps will go on with."""
    program, q = lens.engine.program, machine.questions
    if paused:
        yield f"mover: {lens.players[program.read(position, q.held, 2)]}"
    for seat, player in enumerate(lens.players):
        if rule := questions.asked(lens, position, seat):
            asked = questions.question(lens, position, seat)
            yield f"{player} is asked {rule.base}: {asked and (asked.prompt, asked.picked)}"
        for place in range(program.read(position, q.taped, seat) if q.together else 0):
            answer = program.read(position, q.tape, seat * TAPE + place)
            yield f"{player} answered {place}: {answer}"
    frames = machine.stack.read(lambda var, index: program.read(position, var, index))
    for depth, frame in enumerate(
        filter(
            None,
            ([x for x in f if x[0] in machine.named or x[0].name in LOOP_PLACES] for f in frames),
        )
    ):
        for local, value in frame:
            kind = machine.named.get(local, INT)
            yield f"local {depth} {local.name}: {lens.wording.value(kind, value, True)}"
