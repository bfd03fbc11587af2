"""A pasted record of a game: numbered, with the tags and comments of PGN, or run together."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from rulewright.core.program import Mode
from rulewright.diagnostics.errors import IllegalMove
from rulewright.diagnostics.report import folded, shown
from rulewright.game import internal, runs, selections, spellings
from rulewright.game.moves import Move

if TYPE_CHECKING:
    from rulewright.game.state import State

_LONGEST = 200_000  # characters
_LONGEST_MOVE = 8  # words
_LONGEST_JOINED = 12  # characters of a move that is run together with others
_TAG = r'\[\s*(?P<tag>\w+)\s+"(?P<value>(?:\\.|[^"\\\n])*)"\s*\]'
_NUMBER = re.compile(r"(?:[0-9]*+[.…])++")
_NUMBERED = re.compile(rf"(?<!\S)[0-9]+(?:\.|…)|{_TAG}")
_PLAIN = re.compile(r"(?P<aside>\{[^{}]*\})|(?P<word>[^\s,;]+)")
_PGN = re.compile(
    rf"(?m){_TAG}|(?P<aside>\{{[^}}{{]*\}}|;.*|^%.*|\$[0-9]+)"
    r"|(?P<word>(?:\([0-9]+\)|[^\s,;(){$])+|[{$])|[()]"
)
_VERDICT = re.compile(r"[-+=/±∓⩲⩱∞!?]+")
_RESULTS = ("1-0", "0-1", "2-0", "0-2", "1-1", "1/2-1/2", "½-½", "*")


class Step(NamedTuple):
    player: str
    move: Move
    state: State
    """After the move."""


def steps(state: State, text: str, movers: Collection[str] | None = None) -> Iterator[Step]:
    """Each move in turn, until one raises `IllegalMove`. Only `movers` may move, if given."""
    if len(text) > _LONGEST:
        raise IllegalMove(f"A record may have at most {_LONGEST:,} characters.")
    text = text.removeprefix("\ufeff")
    words, first, at = _words(text), state.ply, 0
    while at < len(words):
        (start, end), actor = words[at], next(iter(state.to_move), None)
        word, allowed = text[start:end], actor and (movers is None or actor in movers)
        idle = _NUMBER.fullmatch(word) or _VERDICT.fullmatch(word)  # so it begins no longer move
        windows = _windows(text, words[at : at + (1 if idle else _LONGEST_MOVE)])
        try:
            found = _reading(state, windows) if allowed else None
            if not found and (number := _NUMBER.match(word)):
                words[at] = start + number.end(), end
                at += number.end() == len(word)
                continue
            if not found and _says_nothing(word, actor, last=at == len(words) - 1):
                at += 1
                continue
            if actor and not allowed:
                raise IllegalMove(_not_yours(actor))
            used, made = found or (1, _joined(state, windows, movers))
        except IllegalMove as refusal:
            if word == text.strip():
                raise
            if allowed and not at and windows[-1] == text.strip() and _opens_a_move(state, word):
                state.moves_for(windows[-1])  # it was meant as one move, so it is refused as one
            line, count = text.count("\n", 0, start) + 1, state.ply - first
            place = shown(word) + f" on line {line}" * ("\n" in text.strip())
            done = f"after {count:,} move{'s' * (count != 1)}" if count else "before any move"
            message = f"The record stops at {place}, {done}. {refusal}"
            raise IllegalMove(message, refusal.rule) from None
        yield from made
        state, at = made[-1].state, at + used


def _words(text: str) -> list[tuple[int, int]]:
    """Where each stands. In a numbered record, brackets hold lines that were not played."""
    found, depth = list[tuple[int, int]](), 0
    for token in (_PGN if _NUMBERED.search(text) else _PLAIN).finditer(text):
        if token.groupdict().get("tag", "") in ("FEN", "Position"):
            message = f"This record starts from a position of its own, in its `{token['tag']}` tag."
            raise IllegalMove(f"{message} Only its moves can be read, so none was made.")
        if token["word"]:
            found += [token.span()] * (not depth)
        elif (depth := depth + (token[0] == "(") - (token[0] == ")")) < 0:
            break
    if depth:
        raise IllegalMove("A bracket in this record has no partner, so no move was made.")
    return found


def _opens_a_move(state: State, word: str) -> bool:
    moves = internal.compiled(state.game).model.moves
    return any(move.parameters and move.name.split("_")[0] == folded(word) for move in moves)


def _says_nothing(word: str, actor: str | None, last: bool) -> bool:
    result = last and word.replace("–", "-") in _RESULTS
    return bool(result or _VERDICT.fullmatch(word) or folded(word) == folded(f"{actor}:"))


def _not_yours(actor: str) -> str:
    if actor == internal.CHANCE:
        return "Luck makes its own moves."
    return f"That move is for {actor} to make."


def _windows(text: str, words: list[tuple[int, int]]) -> list[str]:
    """The first word, the first two and so on, as far as they stand together on a line."""
    start, end = words[0]
    found = [text[start:end]]
    for following in words[1:]:
        if text[end : following[0]].strip(" \t\xa0,"):
            break
        found.append(text[start : (end := following[1])])
    return found


def _made(state: State, moves: list[Move]) -> list[Step]:
    actor = state.to_move[0]
    return [Step(actor, move, state := internal.after(state, move, actor)) for move in moves]


def _legal(state: State, text: str) -> list[Move] | None:
    """As `moves_for`, without the cost of explaining a refusal."""
    actor = state.to_move[0]
    with suppress(IllegalMove):
        if selections.open_to(state, actor):
            return state.moves_for(text)
        move = spellings.meant(state, text, actor)
        return [state.find(move)] if move else runs.meant(state, text, actor)
    return None


def _reading(state: State, windows: list[str]) -> tuple[int, list[Step]] | None:
    """The most words that make a move. But `1 2` is two moves before it is `12`, and the words of
    a move that is not allowed are not taken for a shorter one."""
    glued, notation = None, internal.notation(state.game)
    for used, window in reversed(list(enumerate(windows, 1))):
        if moves := _legal(state, window):
            written = str(moves[0])
            if folded(written) != folded(window) or len(written.split()) >= len(window.split()):
                return used, _made(state, moves)
            glued = glued or (used, _made(state, moves))
        elif " " in window and any(
            list(map(folded, str(move).split())) == list(map(folded, window.split()))
            for move in notation.matching(window)
        ):
            return used, _made(state, state.moves_for(window))  # which raises
    return glued


def _joined(state: State, windows: list[str], movers: Collection[str] | None) -> list[Step]:
    """A word that is no legal move: wholly moves run together, or else refused."""
    try:
        return _made(state, state.moves_for(windows[0]))
    except IllegalMove as refusal:
        # Whether a later move is legal could tell a secret, if the first were not then made.
        may_split = refusal.rule is None and not state.game.has_secrets
        found = _split(state, windows[0], movers) if may_split else None
        if not found or (windows[0].isdigit() and len(found) < 3):  # `12` is a slip, not `1`, `2`
            raise
        return found


def _split(state: State, word: str, movers: Collection[str] | None) -> list[Step] | None:
    found, rest, notation = list[Step](), word, internal.notation(state.game)
    while rest and state.to_move and internal.mode(state) != Mode.TOGETHER:
        if movers is not None and state.to_move[0] not in movers:
            return None
        for end in range(min(len(rest), _LONGEST_JOINED), 0, -1):
            if moves := _legal(state, rest[:end]):
                break
            if rest[:end][-2:].isdigit() and end > 1 and notation.matching(rest[:end]):
                break  # `a12` is not `a1` and then `2`
        if not moves:
            break
        found += _made(state, moves)
        state, rest = found[-1].state, rest[end:]
    if rest and len(found) > 2:
        why = spellings.refusal(state, _next_in(state, rest), next(iter(state.to_move), "chance"))
        message = f"Move {len(found) + 1} of these cannot be made, so none was. {why}"
        raise IllegalMove(message, why.rule)
    return None if rest else found


def _next_in(state: State, rest: str) -> str:
    starts = (rest[:end] for end in range(min(len(rest), _LONGEST_JOINED), 0, -1))
    return next(filter(internal.notation(state.game).matching, starts), rest)
