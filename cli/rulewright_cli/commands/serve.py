"""`rulewright serve`: the browser table."""

import threading
import webbrowser
from typing import Annotated

import typer

from rulewright_cli import kept
from rulewright_cli.common import (
    GAME,
    Engine,
    EngineOption,
    ExampleOption,
    PlayersOption,
    SeedOption,
    SetOption,
    WrongCall,
    pairs,
    safe,
    warn,
)

app = typer.Typer()

Port = Annotated[
    int | None,
    typer.Option("--port", metavar="N", min=0, max=65535, help="The port; 0 takes any free one."),
]
Host = Annotated[
    str,
    typer.Option(
        "--host",
        metavar="ADDRESS",
        help="Listen here instead of on this computer alone; 0.0.0.0 is every network it is on.",
    ),
]
Open = Annotated[bool, typer.Option("--open/--no-open", help="Open the page in a browser.")]


@app.command()
def serve(
    game: Annotated[str | None, GAME] = None,
    settings: SetOption = None,
    players: PlayersOption = None,
    example: ExampleOption = None,
    seed: SeedOption = None,
    engine: EngineOption = Engine.auto,
    port: Port = None,
    host: Host = "127.0.0.1",
    open_page: Open = True,
) -> None:
    """Play in a browser. GAME is offered first, and reloads whenever its file is saved."""
    from rulewright_cli.browser.catalogue import Catalogue, Choice
    from rulewright_cli.browser.lobby import Lobby
    from rulewright_cli.browser.server import Server, listen

    choice = Choice(pairs("--set", settings), players, example)
    if game is None and choice != Choice():
        raise WrongCall("--set, --players and --example need a GAME.")
    if not host.strip():
        raise WrongCall("--host needs an address.")
    lobby = Lobby(Catalogue(game, choice, engine.value), kept.folder() / "browser", seed)
    try:
        listener = listen(host, port)
    except (OSError, TypeError, ValueError) as failure:
        place = host if port is None else f"{host}, port {port}"
        reason = str(getattr(failure, "strerror", None) or failure).partition(" (")[0]
        raise WrongCall(f"Cannot listen on {place}: {reason}.") from None
    server = Server(lobby, listener, host)
    print(safe(f"The table is at {server.url}/ (Ctrl-C stops it; games are kept)."), flush=True)
    if server.shared_at:
        warn(f"Anyone who can reach {server.shared_at}/ can start games. Nothing is encrypted.")
    if open_page:
        threading.Thread(target=webbrowser.open, args=[f"{server.url}/"], daemon=True).start()
    server.run_until_stopped()
