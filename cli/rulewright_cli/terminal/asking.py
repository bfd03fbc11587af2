"""Words what a player is being asked, and what they may answer."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rulewright.table import Table
from rulewright_cli.terminal.drafts import DONE, FEW, Draft, Gathering, Narrowing
from rulewright_cli.terminal.drawing.canvas import BOLD, DIM, PLAIN, Run, span_of, width_of

MOST_LISTED = 150  # characters of answers, above a prompt
BRIEF = 50  # characters of choices with their rows, which can stand on the prompt's own line
MOST_DESCRIBED = 220  # the same, with their rows


def counted(names: Iterable[str]) -> str:
    """`copper ×2, estate`. Numbers are written out, since `4 ×2` would read as a sum."""
    return ", ".join(
        ", ".join([name] * n) if n == 1 or name[-1].isdigit() else f"{name} ×{n}"
        for name, n in Counter(names).items()
    )


def lines(table: Table, player: str, draft: Draft) -> list[list[Run]]:
    """What stands above the prompt; often nothing, for an ordinary move."""
    asked, found = table.question(player), list[list[Run]]()
    if asked and asked.player == player:
        words = asked.prompt + "." * asked.prompt[-1:].isalnum()
        sentence = table.game.rule(asked.rule).text
        found.append([(words, BOLD), (f" [{asked.rule}] {sentence}".rstrip(), DIM)])
    if isinstance(draft, Gathering):
        found.append(_selection(draft))
    elif isinstance(draft, Narrowing) and draft.given and not draft.ready:
        so_far = " ".join(draft.given).strip()
        wanted = draft.asked.replace("_", " ") or "which move"
        wanted = f"{so_far} – {wanted}? " if so_far else f"{wanted.capitalize()}? "
        answers = _rows(table, player, draft) or [(_listed(draft.options), PLAIN)]
        found.append([(wanted, BOLD), *answers])
    elif isinstance(draft, Narrowing) and span_of(rows := _rows(table, player, draft)) > BRIEF:
        found.append(rows)
    return found


def _rows(table: Table, player: str, draft: Narrowing) -> list[Run]:
    """Each choice with its row, such as a salary; nothing if all are to be seen on the table."""
    groups = draft.groups if draft.given else {draft.moves[move]: [move] for move in draft.left}
    if len(groups) > FEW:
        return []
    sources, rows = table.sources(player), dict.fromkeys(groups, "")
    for word, (move, *others) in groups.items():
        piles = sources.get(str(move), ())
        if not (others or move.sites or (piles and None not in piles)):
            rows[word] = table.state.describe(move, player).rstrip(".")
    if not any(rows.values()):
        return []
    runs: list[Run] = []
    for at, (word, row) in enumerate(rows.items(), 1):
        end = "," * (at < len(rows))
        runs += [(word, BOLD), (f" ({row}){end} ", PLAIN)] if row else [(f"{word}{end} ", BOLD)]
    if span_of(runs) > MOST_DESCRIBED:
        return [(f"{', '.join(rows)}.", PLAIN), (" `moves` says what each is.", DIM)]
    return runs


def _selection(draft: Gathering) -> list[Run]:
    asked = draft.asked
    chosen = [*asked.picked, *draft.given]
    size = asked.most if asked.least == asked.most else f"{asked.least} to {asked.most}"
    written = ", ".join(chosen) if asked.ordered else counted(chosen)
    so_far: list[Run] = [(" Chosen: ", DIM), (f"{written}.", BOLD)] if chosen else []
    wanted = f"Choose {size}{', in order' * (asked.ordered and asked.most > 1)}"
    return [(f"{wanted}: ", DIM), (f"{counted(draft.options) or 'nothing'}.", PLAIN), *so_far]


def _listed(answers: Sequence[str]) -> str:
    text = ", ".join(answers)
    if width_of(text) <= MOST_LISTED:
        return text
    return f"{text[: MOST_LISTED - 40].rpartition(', ')[0]}… Tab lists all {len(answers)}."


def tip(table: Table, player: str, draft: Draft, arrows: bool, masked: bool, room: int) -> str:
    """What stands faintly on an empty line: the first of its wordings that there is room for."""
    tips = _gathering(draft) if isinstance(draft, Gathering) else _moving(draft, arrows, masked)
    if isinstance(draft, Narrowing) and not (draft.given or masked):
        rows = _rows(table, player, draft)
        words = "Enter for " * bool(draft.ready) + "".join(text for text, _ in rows).strip()
        tips[:0] = [words] * (0 < span_of(rows) <= BRIEF)
    return next((each for each in tips if width_of(each) <= room), tips[-1])


def _gathering(draft: Gathering) -> list[str]:
    asked, left = draft.asked, Counter(draft.options)
    if draft.given:
        more = "another; " * bool(draft.room and left)
        enough = len(asked.picked) + len(draft.given) >= asked.least
        return [f"{'Enter confirms; ' * enough}{more}-{draft.given[-1]} puts it back"]
    if draft.ready:
        return [f"Enter for {draft.ready}"]
    if asked.most == 1:
        return ["one of these; Tab completes; or help"]
    name, copies = left.most_common(1)[0]
    count = f"; a count, as in 2 {name}" * (copies > 1 and not name.isdigit())
    none = f"; {DONE} for none" * (DONE in draft.moves.values())
    return [f"one or several{count}{none}", f"one or several{none}"]


def _kind(name: str, moves: Sequence[str]) -> str:
    """By its name, if that is how its moves begin, and else by an example."""
    if len(moves) == 1:
        return moves[0]
    return (
        f"{name}…" if moves[0].startswith(f"{name} ") else f"{moves[len(moves) // 2]} or the like"
    )


def _in_brief(moves: Sequence[str]) -> list[str]:
    """With `3 to 40` for a long run of numbers."""
    numbers = [move for move in moves if re.fullmatch("-?[0-9]{1,18}", move)]
    if len(numbers) <= FEW or int(numbers[-1]) - int(numbers[0]) != len(numbers) - 1:
        return list(moves)
    return [f"{numbers[0]} to {numbers[-1]}", *sorted({*moves} - {*numbers})]


def _moving(draft: Draft, arrows: bool, masked: bool) -> list[str]:
    assert isinstance(draft, Narrowing)
    moves = [draft.moves[move] for move in draft.left]
    back = "; Esc goes back" * bool(draft.given)
    if draft.ready and not masked:
        return [f"Enter for {moves[0]}{back}"]
    if draft.given:
        return [f"one of these, or a whole move{back}"]
    parts = draft.is_long and not masked
    lead = "in secret: " if masked else "arrow keys: " if arrows else ""
    firsts = [
        _kind(word, [draft.moves[move] for move in group]) for word, group in draft.groups.items()
    ]
    lists = [_in_brief(moves)] * (len(moves) <= FEW or len(firsts) == len(moves))
    lists += [firsts] * (not (masked or draft.asked))
    endings = ["; Enter asks step by step; or help"] * parts + ["; or help", ""]
    listed = [f"{lead}{', '.join(words)}{ending}" for words in lists for ending in endings]
    example = f"{lead}{len(moves)} moves, such as {moves[len(moves) // 2]}"
    return [*listed, example + (endings[0] if parts else "; Tab completes; or help")]
