"""Goes over a game again on the reference engine, to explain what was found in it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rulewright.compiler.model import Model
from rulewright.core.nodes import Func
from rulewright.core.program import NO_MOVE, OUT_OF_FUEL, Failure
from rulewright.diagnostics import report
from rulewright.diagnostics.errors import Diagnostic, RulesetError
from rulewright.game import Game, State, internal
from rulewright.game.internal import compiled
from rulewright.game.state import first_state
from rulewright.runtime.reference.machine import Fired, Machine, Said
from rulewright.table import Table
from rulewright.validation.report import Finding


def advanced(state: State, move: int) -> State:
    """After a move that is known to be legal. No invariant is tested."""
    game, actor = state.game, state.to_move[0]
    with internal.faults(state, game.move(move)):
        position = compiled(game).engine.reference.apply(
            internal.position(state), internal.seat(state, actor), move
        )
    return State(game, position, state, (actor, game.move(move)))


def tested(test: Func, before: State, after: State, seat: int, move: int) -> None:
    """Runs an `audit` or an `inspect`, which raises `Failure`."""
    slots, histories = internal.position(after)
    machine = Machine(list(slots), histories, internal.position(before).slots)
    compiled(after.game).engine.reference.run(test, machine, (seat, move))


def reached(game: Game, moves: Sequence[int]) -> State:
    state = game.start()
    for move in moves:
        state = advanced(state, move)
    return state


def notations(state: State) -> list[str]:
    return [str(move) for _, move in state.history]


def differences(state: State, twin: State) -> str:
    """The moves that a game of the same length has instead."""
    pairs = zip(notations(state), notations(twin), strict=True)
    return report.listing([f"`{two}` for `{one}`" for one, two in pairs if one != two], most=4)


def listing(state: State) -> list[int]:
    """Each rule that turns a move down, or adjusts a formula, in listing those of whoever acts."""
    seat = internal.seat(state, state.to_move[0])
    return asking(state, compiled(state.game).program.plain_moves, seat)


def asking(state: State, question: Func, *arguments: int) -> list[int]:
    """The rules that are noted in working something out."""
    (slots, histories), trace = internal.position(state), list[Fired | Said]()
    with suppress(Failure):
        machine = Machine(list(slots), histories, trace=trace)
        compiled(state.game).engine.reference.run(question, machine, arguments)
    return [each.rule for each in trace if isinstance(each, Fired) and not each.ends]


def adjusting(model: Model) -> set[int]:
    return {at for at, rule in enumerate(model.rules) if "adjust" in model.written[rule.name].keys}


def finding(found: Diagnostic, state: State, sound: State | None = None) -> Finding:
    """A fault that shows in `state`. The game is saved as far as `sound`, by default the same."""
    shown, seats = Finding(found), dict.fromkeys(state.game.players, "human")
    try:
        shown = replace(shown, scene=state.scene(_concerned(state)))
    except RulesetError:  # the fault is in what is shown, so the position before must do
        if state.previous and state.ply == len(found.moves or ()):
            return finding(found, state.previous)
    if state.ply and state.ply == len(found.moves or ()):
        with suppress(RulesetError):
            shown = replace(shown, story=state.story(_concerned(state)))
    if internal.setup(state) is None:
        with suppress(RulesetError):
            shown = replace(shown, saved_game=Table.at(sound or state, seats, 0).text())
    return shown


def at_the_start(found: Diagnostic, game: Game, example: str | None = None) -> Finding:
    """With the first position, if it can be set up and the fault is that it breaks an invariant."""
    if found.code == "broken-invariant" and not found.moves:
        with suppress(RulesetError):
            state = first_state(game, compiled(game).program.examples.get(example or ""), False)
            return Finding(found, state.scene(_concerned(state)))
    return Finding(found)


def _concerned(state: State) -> str | None:
    if not state.game.has_secrets:
        return None
    return state.game.players[internal.read(state, compiled(state.game).program.status.actor)]


def explained(game: Game, failure: Failure, moves: Sequence[int]) -> Finding:
    """`failure` came in making the last of `moves`, or in the position that it left."""
    state = sound = reached(game, moves[:-1])
    written = [str(game.move(move)) for move in moves]
    with suppress(RulesetError, Failure):
        if moves and failure.fault != OUT_OF_FUEL:  # which would take seconds to play in full
            before, state = state, advanced(state, moves[-1])
            failure.position = internal.position(state)
            seat = internal.seat(before, before.to_move[0])
            compiled(game).engine.reference.audit(
                internal.position(before), internal.position(state), seat, moves[-1]
            )
            sound = state
        elif moves:
            seat, position = internal.seat(state, state.to_move[0]), internal.position(state)
            compiled(game).engine.reference.blame(failure, position, seat, moves[-1])
    found = compiled(game).error(failure, written).diagnostics[0]
    if failure.fault == NO_MOVE and failure.rule is None:
        found = _stuck(state, written)
    elif failure.fault == NO_MOVE:
        message = "This rule skips every player for ever, and no ending stops the game."
        found = replace(found, message=message)
    return finding(found, state, sound)


def _stuck(state: State, written: list[str]) -> Diagnostic:
    """Cites the rule that turned down the last move, or else the move that came nearest."""
    game, actor = state.game, state.to_move[0]
    program, seat = compiled(game).program, internal.seat(state, actor)

    def verdict(move: int) -> int:
        with suppress(Failure):
            return internal.value(state, program.refusal, seat, move)
        return -1

    model = compiled(game).model
    if not (declared := [move for move in model.moves if not move.answer]):
        message = (
            f"The game is not over, but the flow has given {actor} a turn or run out, and no rule "
            "has a `move`. To end the game with the flow, add a rule with `end: flow_ended`."
        )
        at = model.sections.get("flow", model.sections["rules"])
        return Diagnostic.at(at, NO_MOVE.code, message, moves=written)
    nearest = max(declared, key=lambda move: verdict(move.base) // program.rules)
    passive = adjusting(model)
    rule = [nearest.rule, *(each for each in listing(state) if each not in passive)][-1]
    who = "luck" if actor == "chance" else actor
    message = (
        f"The game is not over, but {who} has no legal move: this rule allows none. "
        "Add an ending for such a position, or a rule with `skip`."
    )
    at, name = model.span_of(rule), game.rules[rule].name
    return Diagnostic.at(at, NO_MOVE.code, message, rule=name, moves=written)
