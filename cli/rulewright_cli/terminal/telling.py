"""Sets narration in type, each line with the rule behind it."""

from collections.abc import Iterable, Iterator
from itertools import chain

from rulewright.table import Told
from rulewright_cli.terminal.drawing.canvas import (
    BOLD,
    DIM,
    PLAIN,
    Canvas,
    Run,
    paragraph,
    span_of,
    stack,
)


def runs_of(told: Told, stale: bool = False) -> list[Run]:
    ink = DIM if stale else BOLD if told.kind in ("end", "notice") else PLAIN
    cited = told.rule is None or f"Rule {told.rule}:" in told.text
    return [(told.text, ink), *([] if cited else [(f" [{told.rule}]", DIM)])]


def line_by_line(lines: Iterable[Told], width: int, stale: bool = False) -> Canvas:
    return stack(paragraph(runs_of(told, stale), width, indent=2) for told in lines)


def fitted(old: list[Told], new: list[Told], width: int, height: int) -> Canvas:
    """The new lines in `height` rows: after some old ones if there is room, run together if not."""
    canvas = line_by_line(new[-height - 1 :], width)
    if canvas.height <= height:
        for told in reversed(old):
            longer = stack([line_by_line([told], width, stale=True), canvas])
            if longer.height > height:
                break
            canvas = longer
        return canvas
    opening, *others = _by_mover(new)
    goes = opening, *others[-height:]
    canvas = stack(paragraph(chain(*go), width, indent=2) for go in goes)
    # The news begins with the viewer's own go, which matters to them most.
    own = list(chain(*opening)) if others and span_of(chain(*opening)) < height * width // 2 else []
    pieces = list(chain(*(others if own else (opening, *others))))
    for skipped in range(max(0, len(pieces) - 6 * height), len(pieces)):
        if canvas.height <= height:
            break
        gap = [("… (`log` tells the rest) …", DIM)] if skipped else []
        canvas = paragraph([*own, *gap, *chain(*pieces[skipped:])], width)
    return canvas.last_rows(height)  # or the top of the board would scroll away


def _by_mover(lines: list[Told]) -> list[list[list[Run]]]:
    """The lines of each player's go."""
    paragraphs, mover = list[list[list[Run]]](), None
    for told, runs in zip(lines, _run_together(lines), strict=True):
        if not paragraphs or told.by not in (None, "chance", mover):
            paragraphs.append([])
            mover = told.by
        paragraphs[-1].append(runs)
    return paragraphs


def _run_together(lines: list[Told]) -> Iterator[list[Run]]:
    """A move's rule is named only where it differs from that of the move before."""
    rule = None
    for told in lines:
        yield runs_of(told)[: 1 if told.kind == "move" and told.rule == rule else 2]
        rule = told.rule if told.kind == "move" else rule
