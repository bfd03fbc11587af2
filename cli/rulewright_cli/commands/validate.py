"""`rulewright validate`."""

from typing import Annotated

import typer

from rulewright_cli import common

app = typer.Typer()


@app.command()
def validate(
    files: Annotated[list[str], typer.Argument(metavar="FILE...")],
    static: Annotated[bool, typer.Option("--static", help="Play no games.")] = False,
    games: Annotated[int | None, typer.Option("--games", metavar="N", min=0)] = None,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Find the holes in a game's rules."""
    from rulewright import validation

    options = common.pairs("--set", settings)
    reports = [validation.validate(file, options, players, static=static) for file in files]
    found = [each for report in reports for each in report.diagnostics]
    if as_json:
        common.print_json(common.diagnostics_json(found))
    else:
        common.print_diagnostics(found, stderr=False)
        for report in reports:
            print(common.safe(f"{report.file}: {'ok' if report.ok else 'faulty'}"))
    raise typer.Exit(0 if all(report.ok for report in reports) else common.FAULT)
