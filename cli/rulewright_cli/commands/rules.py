"""`rulewright rules`: a game's rulebook."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli import common
from rulewright_cli.reports import output

app = typer.Typer()


@app.command()
def rules(
    game: common.GameArgument,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
    markdown: Annotated[
        Path | None,
        typer.Option("--markdown", metavar="FILE", help="Write it as Markdown; - prints it."),
    ] = None,
    html: output.HtmlOption = None,
) -> None:
    """Show a game's rules, or write its illustrated rulebook."""
    from rulewright import rulebook

    output.to_terminal(markdown, html)
    loaded = common.load_game(game, settings, players)
    for file, render in (markdown, rulebook.markdown), (html, rulebook.html):
        with output.writing(file) as stream:
            if stream:
                stream.write(render(loaded))
    if not (markdown or html):
        output.show(rulebook.text(loaded, output.width()))
