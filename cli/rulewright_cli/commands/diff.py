"""`rulewright diff`."""

from typing import Annotated

import typer

from rulewright_cli import common

app = typer.Typer()


@app.command()
def diff(
    game: common.GameArgument,
    other: Annotated[
        str,
        typer.Argument(
            metavar="OTHER",
            help="The ruleset to set beside it.",
            autocompletion=common.complete_game,
        ),
    ],
    effort: Annotated[float, typer.Option(metavar="N", min=0, help="Search N times as far.")] = 1,
    settings: common.SetOption = None,
    other_settings: common.SetOtherOption = None,
    players: common.PlayersOption = None,
    seed: common.SeedOption = None,
    engine: common.EngineOption = common.Engine.auto,
    as_json: common.JsonOption = False,
) -> None:
    """Find the shortest game in which two rulesets differ."""
    from rulewright import validation
    from rulewright_cli import exploring

    with common.progress("Comparing", total=1) as advance:
        found = validation.diff(
            game, other, common.pairs("--set", settings), players,
            other_options=common.pairs("--set-other", other_settings), effort=effort,
            seed=seed or 0, engine=engine.value, progress=advance,
        )  # fmt: skip
    if as_json:
        difference = found.difference
        more = {
            "difference": difference and str(difference),
            "rules": difference and [side.rules for side in difference.sides],
            "uncompared": found.uncompared,
        }
        common.print_json({key: getattr(found, key) for key in ("same", "proved", "moves")} | more)
    else:
        exploring.tell_diff(game, " ".join([other, *(other_settings or ())]), found)
    raise typer.Exit(0 if found.same else 1)
