"""A whole selection, typed in any order, as the picks that the engine takes one at a time."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from rulewright.diagnostics.errors import IllegalMove
from rulewright.diagnostics.report import folded, listing, shown, unjoined
from rulewright.game import internal
from rulewright.game.internal import compiled
from rulewright.game.moves import Move
from rulewright.scene.model import Question
from rulewright.views import questions

if TYPE_CHECKING:
    from rulewright.game.state import State

_DONE = "done"
_LONGEST_NAME = 12  # in words
_JOINTS = ("and", _DONE, "none", "nothing")


def open_to(state: State, player: str) -> Question | None:
    """The selection that a player is making, if any."""
    found = _question(state, player)
    return found if found and found.several else None


def _question(state: State, player: str) -> Question | None:
    pausing = compiled(state.game).model.machine
    if not pausing or player not in state.to_move or player == internal.CHANCE:
        return None
    lens, seat = compiled(state.game).lens, internal.seat(state, player)
    return questions.question(lens, internal.position(state), seat)


def moves_for(state: State, text: str, player: str) -> list[Move]:
    """One legal move if the text is one, and else the picks of the selection that it spells."""
    asked = open_to(state, player)
    names = _names_in(text, asked.options) if asked else None
    if not (asked and names and names[1:]):  # or `1 2` might be taken for `12`
        try:
            return [state.find(text, player)]
        except IllegalMove:
            if asked is None and (answer := _answer_in(state, text, player)):
                return [state.find(answer, player)]
            if asked is None or names is None:
                raise
    return _picks(state, asked, names)


def _answer_in(state: State, text: str, player: str) -> str | None:
    """What is meant by `pass`, or by `bid 7` when the prompt begins with `Bid`."""
    if not (asked := _question(state, player)):
        return None
    words, (verb, _, rest) = re.findall(r"\w+", asked.prompt.lower()), text.strip().partition(" ")
    if folded(text) == "no" or (folded(text) == "pass" and "pass" not in words):
        return next((word for word in (_DONE, "no") if word in map(str, state.moves(player))), None)
    return rest if [verb.lower()] == words[:1] else None


def whole(state: State, names: Sequence[str], player: str) -> list[Move]:
    """The moves that finish the player's open selection with just these."""
    asked = open_to(state, player)
    assert asked
    return _picks(state, asked, list(names))


def _names_in(text: str, options: Sequence[str]) -> list[str] | None:
    """Names stand between commas, `+` or spaces. `2 timber` is two, and `all` is every one."""
    words, names = list(re.finditer(r"[^\s,+、]+", text)), list[str]()
    said = [folded(word[0]) for word in words]
    known = {folded(name) for name in options}
    if "all" not in known and [word for word in said if word != _DONE] == ["all"]:
        return list(options)
    times, at = 1, 0
    while at < len(words):
        ends = range(min(len(words), at + _LONGEST_NAME), at, -1)
        spellings = {text[words[at].start() : words[end - 1].end()]: end for end in ends}
        end, name = _longest(spellings, options) or (at + 1, "")
        if name:
            names, times = names + [name] * times, 1
        elif re.fullmatch("[0-9]{1,3}", said[at]) and said[at + 1 :] and not _are_numbers(options):
            times = int(said[at])
        elif said[at] not in _JOINTS:
            return None
        at = end
    return names if text.strip() else None


def _longest(spellings: dict[str, int], options: Sequence[str]) -> tuple[int, str] | None:
    """A name that is spaced as it was typed comes before one that is not."""
    for key in (lambda words: " ".join(map(folded, words.split()))), folded:
        known = {key(name): name for name in options}
        # The log writes `big_wasp` as `big wasp`.
        known = {key(name.replace("_", " ")): name for name in options} | known
        for spelling, end in spellings.items():
            if key(spelling) in known:
                return end, known[key(spelling)]
    return None


def _are_numbers(options: Sequence[str]) -> bool:
    return any(name.isdigit() for name in options)


def _picks(state: State, asked: Question, names: list[str]) -> list[Move]:
    player, rule, size = asked.player, state.game.rule(asked.rule), len(asked.picked) + len(names)

    def refusal(why: str) -> IllegalMove:
        return IllegalMove(f"{why} Rule {rule.name}: {rule.text}", rule.name)

    if short := Counter(names) - Counter(asked.options):
        raise refusal(f"There are not enough of {listing(map(shown, short))} to choose from.")
    if size > asked.most or 0 < size < asked.least:
        wanted = asked.most if asked.least == asked.most else f"{asked.least} to {asked.most}"
        raise refusal(f"Choose {wanted}, not {size}.")
    moves: list[Move] = []
    for name in names if asked.ordered else sorted(names, key=asked.options.index):
        move = next((each for each in state.moves(player) if str(each) == name), None)
        if move is None or (moves and not goes_on(state, player)):
            raise refusal(f"{listing([*asked.picked, *names], most=16)} is not allowed.")
        moves.append(move)
        state = internal.after(state, move, player)
    if not moves or goes_on(state, player):
        stop = state.moves(player)[-1]
        if internal.values(stop):
            raise refusal(
                f"{listing([*asked.picked, *names], most=16) or 'Nothing'} is not enough."
            )
        moves.append(stop)
    return moves


def goes_on(state: State, player: str) -> bool:
    """Whether the last pick left its selection open."""
    asked = open_to(state, player)
    return bool(asked and asked.picked)


def played(state: State, words: Sequence[str]) -> Iterator[tuple[int, State]]:
    """Makes a list of moves, giving each state with the number of words used so far. The picks of
    a selection may stand in any order, with or without their `done`."""
    used = 0
    while used < len(words):
        asked = open_to(state, state.to_move[0]) if state.to_move else None
        if asked and not _as_listed(state, asked.player, words[used:]):
            left, names = Counter(map(unjoined, asked.options)), list[str]()
            for word in words[used:][: asked.most - len(asked.picked)]:
                if not left[unjoined(word)]:
                    break
                left[unjoined(word)] -= 1
                names += _names_in(word, asked.options) or ()
            if names:
                for move in _picks(state, asked, names):
                    state = state.play(move, asked.player)
                used += len(names)
                if [*map(folded, words[used : used + 1])] == [_DONE]:
                    used += str(move) == _DONE or not _takes(state, _DONE)
                yield used, state
                continue
        state, used = state.play(words[used]), used + 1
        yield used, state


def _takes(state: State, word: str, player: str | None = None) -> bool:
    with suppress(IllegalMove):
        return bool(state.moves_for(word, player))
    return False


def _as_listed(state: State, player: str, words: Sequence[str]) -> bool:
    """Whether the picks can be made just as they stand, and the move after them too."""
    for place, word in enumerate(words):
        if not _takes(state, word):
            return False
        if place and not goes_on(state, player):
            break
        state = state.play(word)
    return True
