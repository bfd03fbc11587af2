"""Which move a text means.

A move's notation comes first, whatever its capitals; then a spelling just as it is written, and
then one with other capitals. A text that still has two meanings is refused.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rulewright.diagnostics.errors import IllegalMove
from rulewright.diagnostics.report import folded, listing, unjoined
from rulewright.game import internal, namesakes, refusals
from rulewright.game.internal import compiled
from rulewright.game.moves import Move
from rulewright.game.speller import Reading, Speller

if TYPE_CHECKING:
    from rulewright.game.state import State

_LONGEST_SHOWN = 60
_LONGEST_SPELLING = 200


def speller(state: State, actor: str, text: str = "") -> Speller | None:
    """None if the game has no spellings, or the text is too long to be one."""
    usable = len(text) <= _LONGEST_SPELLING and compiled(state.game).model.spellings
    return internal.speller(state, actor) if usable else None


def shown(state: State, move: Move, actor: str) -> str:
    """How a move is shown, in the position in which it is made."""
    if not any(spelling.shown for spelling in internal.move_rule(move).spellings):
        return str(move)
    known = internal.spelled(state)
    if (actor, move.id) not in known:
        known[actor, move.id] = internal.speller(state, actor).shown(move)
    return known[actor, move.id]


def meant(state: State, text: str, actor: str) -> Move | None:
    """The one legal move, if any. Raises `IllegalMove` only if there could be two."""
    if noted := namesakes.typed(text, state.moves(actor)):
        return noted
    reader = speller(state, actor, text)
    return (reader and _spelled(reader, text)) or _as_spoken(state, text, actor)


def _spelled(reader: Speller, text: str) -> Move | None:
    true = [reading for reading in reader.readings(text) if reading.true]
    if cased := [reading for reading in true if reading.cased]:
        return _only(reader, text, [r for r in cased if r.spelling is None] or cased)
    if not true or _has_a_meaning_as_typed(reader, text):
        return None
    return _only(reader, text, true)


def _as_spoken(state: State, text: str, actor: str) -> Move | None:
    """Players may type a name as the log writes it, `big wasp` for `big_wasp`. They may also leave
    their own name off a thing of theirs: `flag` for `red flag`."""

    def shortened(move: Move) -> str:
        written = str(move)
        for name in move.arguments.values():
            if isinstance(name, str) and name.startswith(f"{actor} "):
                written = written.replace(name, name.removeprefix(actor))
        return folded(written)

    wanted, bare, legal = folded(text), unjoined(text), state.moves(actor)
    found = [m for m in legal if actor in str(m) and shortened(m) == wanted]
    found = found or [m for m in legal if bare and "_" in str(m) and unjoined(str(m)) == bare]
    if not found or internal.notation(state.game).matching(text):
        return None
    if found[1:]:
        raise doubt(text, map(str, found), found[0])
    return found[0]


def _has_a_meaning_as_typed(reader: Speller, text: str) -> bool:
    """`bxc3` by a pawn that may not move is a mistake, and not the move of a bishop."""
    return any(
        reading.spelling is None or refusals.is_offered(reader.state, reading.move, reader.actor)
        for reading in reader.readings(text, legal=False)
        if reading.cased
    )


def _only(reader: Speller, text: str, readings: Sequence[Reading]) -> Move:
    first, *others = moves = list(dict.fromkeys(reading.move for reading in readings))
    if others:
        raise doubt(text, (shown(reader.state, move, reader.actor) for move in moves), first)
    return first


def doubt(text: str, choices: Iterable[str], move: Move) -> IllegalMove:
    either = listing((f"`{each}`" for each in choices), "or", most=12)
    return IllegalMove(f"`{text.strip()}` could be {either}. Say which.", move.rule)


def refusal(state: State, text: str, actor: str) -> IllegalMove:
    """For a text that means no legal move."""
    notation, written = internal.notation(state.game), dict[Move, str]()
    moves = notation.matching(text) or notation.matching(text, unjoined)
    legal, hint = set(internal.legal(state, actor)[0]), ""
    if reader := speller(state, actor, text):
        readings, near = reader.readings(text, legal=False), reader.readings(text)
        if cased := [reading for reading in readings if reading.cased]:
            offered = any(refusals.is_offered(state, r.move, actor) for r in cased)
            readings = cased if offered or not near else readings
        if wrong := next((r.move for r in near if r in readings and not r.true), None):
            right = shown(state, wrong, actor)
            message = f"`{text.strip()}` says something that is not so. Did you mean `{right}`?"
            return IllegalMove(message, wrong.rule)
        written = {r.move: text.strip() for r in readings if r.spelling and r.move not in moves}
        moves = list(dict.fromkeys([*moves, *(reading.move for reading in readings)]))
        if other := next((reading.move for reading in near if not reading.cased), None):
            hint = f" Did you mean `{shown(state, other, actor)}`?"
        if (words := text.split())[1:] and any(r.true for r in reader.readings(words[0])):
            moves = [move for move in moves if " " in str(move)]  # `e4 e5` is two, and not `e4e5`
    if not (moves := [move for move in moves if move.id not in legal]):
        cut = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
        return IllegalMove(f"`{cut}` is not a move in this game.{hint}")
    with internal.faults(state):
        found = refusals.refusal(state, moves, actor, written)
    return IllegalMove(f"{found}{hint}", found.rule)
