"""`rulewright bench`: measures how fast a game plays."""

from dataclasses import asdict
from typing import Annotated

import typer

from rulewright_cli import common

app = typer.Typer()
_MOST_SECONDS = 86_400


@app.command()
def bench(
    game: common.GameArgument,
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="S", help="How long to play.")
    ] = 2.0,
    engine: common.EngineOption = common.Engine.auto,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
    seed: common.SeedOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Measure how many random games one core plays in a second."""
    from rulewright import simulation

    if not 0 < seconds <= _MOST_SECONDS:
        raise common.WrongCall(f"--seconds takes a number above 0, up to {_MOST_SECONDS:,}.")
    loaded = common.load_game(game, settings, players, engine)
    with common.progress("Playing"):
        found = simulation.bench(loaded, seconds, seed or 0)
    if as_json:
        common.print_json(asdict(found))
        return
    rate = found.playouts_per_second
    print(f"{common.safe(loaded.title)}, on the {found.engine} engine")
    print(f"  {rate:,.{0 if rate >= 100 else 2}f} random games a second, on one core")
    print(f"  {found.plies_per_playout:,.1f} moves a game, over {found.playouts:,} games")
    if found.engine == "native":
        print(f"  {found.compile_seconds:.2f} s to compile")
