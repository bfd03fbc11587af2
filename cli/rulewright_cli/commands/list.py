"""`rulewright list`."""

import typer

from rulewright_cli.common import JsonOption, print_json

app = typer.Typer()


@app.command("list")
def list_games(as_json: JsonOption = False) -> None:
    """List the bundled games."""
    import rulewright
    from rulewright_cli.terminal.library import print_library
    from rulewright_cli.terminal.screen import Screen

    if as_json:
        games = rulewright.bundled()
        print_json([{"name": g.name, "title": g.title, "path": str(g.path)} for g in games])
    else:
        print_library(Screen())
