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
    cards: Annotated[
        bool, typer.Option("--cards", help="Write a card game, with its cards in NAME.csv.")
    ] = False,
    settings: common.SetOption = None,
    players: common.PlayersOption = None,
) -> None:
    """Write NAME.yaml: a small working game to edit, or a variant of another."""
    from rulewright_cli import starting

    if parent is None and (settings or players is not None):
        raise common.WrongCall("--set and --players set a variant's defaults, so they need --from.")
    if cards and parent is not None:
        raise common.WrongCall("--cards starts a game afresh, so it cannot go with --from.")
    file = starting.file_for(name)
    if parent is not None:
        texts = {file: starting.variant(file, common.load_game(parent, settings, players))}
    else:
        texts = starting.card_game(file) if cards else {file: starting.game(file)}
    starting.write(texts)
    typed = f"./{file}" if str(file).startswith("-") else str(file)
    written = " and ".join(map(str, texts))
    print(common.safe(f"Wrote {written}. Edit {'them' if cards else 'it'}, and then:"))
    for command in ("validate", "play"):
        print(common.safe(f"  {common.command_line(command, typed)}"))
