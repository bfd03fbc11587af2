"""`rulewright new`."""

from typing import Annotated

import typer

from rulewright_cli import common

app = typer.Typer()


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game's name, and its file's.")],
    parent: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="GAME",
            help="Write a variant of this game.",
            autocompletion=common.complete_game,
        ),
    ] = None,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
) -> None:
    """Write NAME.yaml: a small working game to edit, or a variant of another."""
    from rulewright_cli import starting

    if parent is None and (settings or players is not None):
        raise common.WrongCall("--set and --players set a variant's defaults, so they need --from.")
    file = starting.file_for(name)
    if parent is None:
        text = starting.game(file)
    else:
        text = starting.variant(file, common.load_game(parent, settings, players))
    try:
        with file.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        raise common.WrongCall(f"There is already a `{file}`. Choose another name.") from None
    typed = f"./{file}" if str(file).startswith("-") else str(file)
    print(common.safe(f"Wrote {file}. Edit it, and then:"))
    for command in ("validate", "play"):
        print(common.safe(f"  {starting.command(command, typed)}"))
