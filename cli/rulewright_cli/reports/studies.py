"""The options that `analyse`, `compare`, `tournament` and `tune` share, and how each is run."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, get_type_hints

import typer

from rulewright_cli import common
from rulewright_cli.reports import output

if TYPE_CHECKING:
    from rulewright.analysis import Comparison, Report, Tournament, Tuning

Found = TypeVar("Found", bound="Report | Comparison | Tournament | Tuning")

AgentOption = Annotated[
    str | None,
    typer.Option(
        "--agent",
        metavar="AGENT",
        help="Who plays: random, a strategy, computer:practised or computer:PLAYOUTS.",
    ),
]
SeatOption = Annotated[
    list[str] | None,
    typer.Option("--seat", metavar="PLAYER=AGENT", help="Who plays one seat; repeatable."),
]
ChartOption = Annotated[
    list[str] | None,
    typer.Option(
        "--chart", metavar="FORMULA", help="Follow score, a variable or a formula; repeatable."
    ),
]


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass, whose fields Typer then sees as options of its own."""
    hints = get_type_hints(command, include_extras=True)
    groups: dict[str, Any] = {name: hint for name, hint in hints.items() if is_dataclass(hint)}

    @wraps(command)
    def flat(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{each.name: given.pop(each.name) for each in fields(group)})
        command(**given)

    options = [
        each.replace(kind=each.KEYWORD_ONLY)
        for own in signature(command, eval_str=True).parameters.values()
        for each in (
            signature(groups[own.name], eval_str=True).parameters.values()
            if own.name in groups
            else [own]
        )
    ]
    vars(flat)["__signature__"] = Signature(options)
    return flat


@dataclass(frozen=True)
class Contents:
    """What goes into a report, or into each side of a comparison."""

    components: Annotated[
        bool,
        typer.Option("--components", help="Rank each card, row, unit and kind of move by worth."),
    ] = False
    charts: ChartOption = None
    agent: AgentOption = None
    seats: SeatOption = None
    ladder: Annotated[
        str | None,
        typer.Option(
            "--ladder", metavar="N,N", help="The strengths that test skill, in playouts; or none."
        ),
    ] = None
    ladder_games: Annotated[
        int | None, typer.Option("--ladder-games", metavar="N", help="How many games a rung.")
    ] = None
    trained: common.TrainedOption = False

    def keywords(self, players: tuple[str, ...]) -> dict[str, Any]:
        return {
            "agents": agents(self.agent, self.seats, players),
            "components": self.components,
            "charts": self.charts or (),
            "ladder": _rungs(self.ladder),
            "ladder_games": self.ladder_games,
            "trained": self.trained,
        }


@dataclass(frozen=True)
class Study:
    """How the games are played, and where the result goes."""

    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            help="How many for each side, pairing or setting. By default, up to 20,000.",
        ),
    ] = None
    seed: common.SeedOption = None
    engine: common.EngineOption = common.Engine.auto
    workers: Annotated[
        int | None,
        typer.Option("--workers", metavar="N", help="Processes. By default, one a core."),
    ] = None
    scheduler: Annotated[
        str | None,
        typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead."),
    ] = None
    as_json: common.JsonOption = False
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write a spreadsheet; - prints it.")
    ] = None
    html: output.HtmlOption = None

    def run(
        self, question: Callable[..., Found], then: Callable[[Found], object] | None = None
    ) -> None:
        free = output.to_terminal(self.csv, self.html, as_json=self.as_json)
        with output.writing(self.html) as page:
            with (
                output.writing(self.csv, "utf-8-sig") as rows,  # Excel needs the byte order mark
                common.progress("Playing (Ctrl-C reports on the games so far)", 1) as done,
            ):
                found = question(
                    games=self.games,
                    seed=self.seed or 0,
                    workers=self.workers,
                    scheduler=self.scheduler,
                    csv=rows,
                    progress=done,
                )
            if self.as_json:
                common.print_json(found.as_dict())
            elif free:
                output.show(found.text(output.width()))
            if page:
                page.write(found.html())
        if then:
            then(found)
        if any(report.interrupted for report in getattr(found, "reports", [found])):
            raise typer.Exit(common.INTERRUPTED)


def agents(
    agent: str | None, seats: list[str] | None, players: tuple[str, ...]
) -> str | dict[str, str] | None:
    given = common.pairs("--seat", seats, "PLAYER=AGENT")
    return dict.fromkeys(players, agent or "random") | given if given else agent


def values(text: str) -> Iterator[object]:
    """From `5,7`, `5..9` or `9..5`."""
    for word in filter(None, map(str.strip, text.split(","))):
        if ends := re.fullmatch(r"(-?[0-9]{1,18}) *\.\. *(-?[0-9]{1,18})", word):
            first, last = map(int, ends.groups())
            yield from range(first, last + 1) if first <= last else range(first, last - 1, -1)
        else:
            yield word


def _rungs(ladder: str | None) -> list[int] | None:
    if ladder is None:
        return None
    words = ladder.lower().replace("computer:", "").replace(",", " ").split()
    if words == ["none"]:
        return []
    if not words or not all(word.isdecimal() and len(word) < 20 for word in words):
        raise common.WrongCall(
            f"--ladder takes playouts such as 10,100,1000, or none; not `{ladder}`."
        )
    return list(map(int, words))
