"""`rulewright compare`: what a change of rules did."""

from functools import partial
from typing import Annotated

import typer

from rulewright_cli import common
from rulewright_cli.reports import studies

app = typer.Typer()


@app.command()
@studies.grouped
def compare(
    game: common.GameArgument,
    other: Annotated[
        str | None,
        typer.Argument(
            metavar="[OTHER]",
            help="The game to compare it with.",
            autocompletion=common.complete_game,
        ),
    ] = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            "--sweep",
            metavar="NAME[=VALUES]",
            help="Vary an option, a cell or players: size, size=5,7 or axe.cost=2..5.",
        ),
    ] = None,
    settings: common.SetOption = None,
    changes: common.SetOtherOption = None,
    players: common.PlayersOption = None,
    *,
    contents: studies.Contents,
    study: studies.Study,
) -> None:
    """Compare two games, or one game under each value of an option."""
    from rulewright import analysis

    if (sweep is None) == (other is None and not changes):
        raise common.WrongCall("Name a second game to compare with, or --sweep an option.")
    first = common.load_game(game, settings, players, study.engine)
    if sweep is None:
        changed = [*(settings or ()), *(changes or ())]
        second = common.load_game(other or game, changed, players, study.engine)
        question = partial(analysis.compare, first, second)
    else:
        name, given, values = sweep.partition("=")
        question = partial(
            analysis.sweep, first, name.strip(), studies.values(values) if given else None
        )
    study.run(partial(question, **contents.keywords(first.players)))
