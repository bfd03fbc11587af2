"""`rulewright perft`: counts move sequences."""

from typing import Annotated

import typer

from rulewright_cli import common

app = typer.Typer()


@app.command()
def perft(
    game: common.GameArgument,
    depth: Annotated[
        int, typer.Argument(metavar="DEPTH", min=1, max=100_000, help="The longest to count.")
    ],
    turns: Annotated[bool, typer.Option("--turns", help="Count whole turns, not moves.")] = False,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
    example: common.ExampleOption = None,
    engine: common.EngineOption = common.Engine.auto,
    as_json: common.JsonOption = False,
) -> None:
    """Count the move sequences of each length, to compare with known figures."""
    from rulewright import simulation

    start = common.load_game(game, settings, players, engine, example).start()
    with common.progress("Counting"):
        counts = simulation.perft(start, depth, turns)
    if as_json:
        common.print_json({"counts": counts})
        return
    width = max(len(f"{max(counts):,}"), len("Sequences"))
    print(f"{'Turns' if turns else 'Moves'}  {'Sequences':>{width}}")
    for length, count in enumerate(counts, 1):
        print(f"{length:5}  {count:{width},}")
