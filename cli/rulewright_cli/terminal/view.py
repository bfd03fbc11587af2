"""Shows a table to one viewer: as frames on a terminal, or as a transcript anywhere else."""

from __future__ import annotations

from collections import defaultdict

from rulewright import Move
from rulewright.table import Table, Told
from rulewright_cli.terminal import telling
from rulewright_cli.terminal.drawing.canvas import Canvas, stack
from rulewright_cli.terminal.drawing.layout import draw
from rulewright_cli.terminal.screen import Screen

BELOW = 4  # rows kept under the board for narration and the prompt
RECENT = 6  # rows of narration, where older lines are shown only because there is room
MOST_NEWS = 300  # moves in one frame, which has room to tell far fewer


class View:
    def __init__(self, table: Table, screen: Screen) -> None:
        self._table, self._screen = table, screen
        self._news: dict[str | None, int] = defaultdict(int)
        self._transcribed = 0
        # They were printed on loading, but the first frame covers that.
        self._warnings = [Told(0, f"Warning: {w}", None, "notice") for w in table.game.warnings]

    def caught_up(self, viewer: str | None, ply: int) -> None:
        """From now on, the viewer's news begins with move `ply`."""
        self._news[viewer], self._warnings = ply, []

    def news_of(self, viewer: str | None) -> int:
        return self._news[viewer]

    def skip_to(self, ply: int) -> None:
        """Nothing before move `ply` is news to anyone."""
        self._news = defaultdict(lambda: ply)
        self._transcribed = ply

    def picture(self, viewer: str | None, ply: int | None = None, marked: bool = False) -> Canvas:
        """With `marked`, it shows where the viewer may move."""
        table, screen = self._table, self._screen
        moves = table.moves(viewer) if viewer and marked else []
        return draw(
            table.scene(viewer, ply),
            screen.palette,
            screen.width,
            screen.height - BELOW,
            targets={move.sites[-1]: _shorthand(move) for move in moves if move.sites},
            playable={card for move in moves for card in move.cards},
            agents={player: seat for player, seat in table.seats.items() if seat != "human"},
        )

    def frame(self, viewer: str | None, reply: Canvas | None = None, marked: bool = False) -> None:
        """Redraws the screen, with `reply` in place of as much narration as it needs."""
        screen, table = self._screen, self._table
        picture = self.picture(viewer, marked=marked)
        reply = reply or Canvas()
        room = max(BELOW, screen.height - picture.height) - 1 - reply.height
        gap = int(room > BELOW)
        first = max(min(self._news[viewer], table.ply), table.ply - MOST_NEWS)
        earlier = table.narration(viewer, self._run_start(first), first - 1) if first else []
        new = table.narration(viewer, first) + self._warnings
        old = earlier[len(earlier) - min(len(earlier), max(0, RECENT - len(new))) :]
        news = telling.fitted(old, new, screen.width, room - gap) if room > 0 else Canvas()
        screen.redraw(stack([picture, stack([news, reply])], gap=gap))

    def transcribe(self, viewer: str | None, last: int | None = None) -> None:
        """Prints what has happened since the last call."""
        last = self._table.ply if last is None else last
        if self._transcribed <= last:
            self.tell(self._table.narration(viewer, self._transcribed, last))
            self._transcribed = last + 1

    def tell(self, lines: list[Told]) -> None:
        for told in lines:
            self._screen.write(telling.runs_of(told), indent=2)

    def _run_start(self, ply: int) -> int:
        """A little before `ply`, and not in the middle of a deal."""
        start, state = self._table.ply, self._table.state
        while state.previous and state.last and start > max(0, ply - MOST_NEWS):
            if start <= ply - RECENT and state.last[0] != "chance":
                break
            start, state = start - 1, state.previous
        return start


def _shorthand(move: Move) -> str:
    """What is typed for a site, if that is brief and not its name: a column's number, say."""
    return str(move) if len(str(move)) <= 2 and str(move) != move.sites[-1] else ""
