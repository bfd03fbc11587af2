"""`rulewright tune`: what the numbers should be."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright_cli import common
from rulewright_cli.reports import output, studies

if TYPE_CHECKING:
    from rulewright.analysis import Tuning

app = typer.Typer()


@app.command()
@studies.grouped
def tune(
    game: common.GameArgument,
    vary: Annotated[
        list[str],
        typer.Option(
            "--vary",
            metavar="NAME[=VALUES]",
            help="An option or a cell to search: komi, komi=0..9 or axe.cost=2,4; repeatable.",
        ),
    ],
    goals: Annotated[
        list[str],
        typer.Option(
            "--goal",
            metavar="GOAL",
            help="even, length=40..60, 'draws<5%', level, or worth:CARD[=1..3]; repeatable.",
        ),
    ],
    variant: Annotated[
        Path | None,
        typer.Option("--variant", metavar="FILE", help="Save the pick as a new ruleset."),
    ] = None,
    tries: Annotated[
        int, typer.Option("--tries", metavar="N", help="The most settings to try.")
    ] = 30,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
    agent: studies.AgentOption = None,
    seats: studies.SeatOption = None,
    *,
    study: studies.Study,
) -> None:
    """Search options and table cells for values that meet your goals."""
    from rulewright import analysis

    def save(found: Tuning) -> None:
        if variant and not found.interrupted:
            with variant.open("x", encoding="utf-8") as file:
                file.write(found.variant_at(variant))
            common.warn(f"The variant is saved as {variant}.")

    if variant:
        output.to_terminal(study.csv, study.html, variant, as_json=study.as_json)
        if variant.suffix.lower() not in (".yaml", ".yml"):
            raise common.WrongCall(f"A ruleset's name ends in .yaml, unlike `{variant}`.")
        if os.path.lexists(variant):
            raise common.WrongCall(f"`{variant}` is there already, so it will not be written over.")
        if not os.access(variant.parent, os.W_OK):
            raise common.WrongCall(f"`{variant.parent}` is not a folder that can be written in.")
    loaded = common.load_game(game, settings, players, study.engine)
    parts = [each.partition("=") for each in vary]
    axes = {
        name.strip(): studies.values(values) if given else None for name, given, values in parts
    }
    if len(axes) < len(parts):
        raise common.WrongCall("Give --vary each name once, with all its values: axe.cost=2,4..6.")
    agents = studies.agents(agent, seats, loaded.players)
    study.run(partial(analysis.tune, loaded, axes, goals, tries=tries, agents=agents), save)
