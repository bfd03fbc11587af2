"""`rulewright tournament`: which way of playing is best."""

from functools import partial
from typing import Annotated

import typer

from rulewright_cli import common
from rulewright_cli.reports import studies

app = typer.Typer()


@app.command()
@studies.grouped
def tournament(
    game: common.GameArgument,
    agents: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[AGENT]...",
            help="Strategies, random, computer:practised or computer:PLAYOUTS. "
            "By default, the ruleset's strategies.",
        ),
    ] = None,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
    example: common.ExampleOption = None,
    charts: studies.ChartOption = None,
    trained: common.TrainedOption = False,
    *,
    study: studies.Study,
) -> None:
    """Play strategies and computers against each other."""
    from rulewright import analysis

    loaded = common.load_game(game, settings, players, study.engine, example)
    study.run(partial(analysis.tournament, loaded, agents, charts=charts or (), trained=trained))
