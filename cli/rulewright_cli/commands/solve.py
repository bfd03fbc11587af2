"""`rulewright solve`: the exact value of a small game."""

from typing import Annotated

import typer

from rulewright_cli import common
from rulewright_cli.reports import output

app = typer.Typer()


@app.command()
def solve(
    game: common.GameArgument,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
    example: common.ExampleOption = None,
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="S", help="The most time to spend.")
    ] = 60,
    megabytes: Annotated[
        float, typer.Option("--megabytes", metavar="MB", help="The most memory for positions.")
    ] = 1000,
    engine: common.EngineOption = common.Engine.auto,
    as_json: common.JsonOption = False,
) -> None:
    """Find who wins a small two-player game with best play, and how."""
    from rulewright import analysis

    loaded = common.load_game(game, settings, players, engine, example)
    with common.progress("Solving (Ctrl-C tells what is proved so far)"):
        found = analysis.solve(loaded, seconds=seconds, megabytes=megabytes)
    if as_json:
        common.print_json(found.as_dict())
    else:
        output.show(found.text(output.width()))
    if found.stopped == "interrupted":
        raise typer.Exit(common.INTERRUPTED)
