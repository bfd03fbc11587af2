"""`rulewright analyse`: a report on a game's balance."""

from functools import partial

import typer

from rulewright_cli import common
from rulewright_cli.reports import studies

app = typer.Typer()


@app.command()
@studies.grouped
def analyse(
    game: common.GameArgument,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
    example: common.ExampleOption = None,
    *,
    contents: studies.Contents,
    study: studies.Study,
) -> None:
    """Find out whether a game is fair, and what its cards are worth."""
    from rulewright import analysis

    loaded = common.load_game(game, settings, players, study.engine, example)
    study.run(partial(analysis.analyse, loaded, **contents.keywords(loaded.players)))
