"""The server's addresses. All work is done as jobs, so that one game never holds up another."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from rulewright import IllegalMove, RulesetError, UsageError
from rulewright_cli.browser import guards
from rulewright_cli.browser.address import PublicAddress
from rulewright_cli.browser.frame import diagnostics
from rulewright_cli.browser.gallery_routes import GalleryRoutes
from rulewright_cli.browser.jobs import Abandoned, Jobs
from rulewright_cli.browser.limits import Declined
from rulewright_cli.browser.lobby import Lobby
from rulewright_cli.browser.room import Room
from rulewright_cli.browser.table_routes import TableRoutes

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def application(
    lobby: Lobby,
    names: Iterable[str] = (),
    shared_at: str | None = None,
    jobs: Jobs | None = None,
    public: PublicAddress | None = None,
    host_key: str | None = None,
) -> Starlette:
    """`names` are the hosts to answer to besides loopback; `shared_at` begins each invitation.
    With a `host_key`, all that is not reached by a game's link needs it."""
    jobs = jobs or Jobs()
    gallery = GalleryRoutes(lobby, jobs, shared_at, host_key)
    tables = TableRoutes(lobby, jobs, shared_at, anyone_starts=not host_key)
    page = partial(_page, _files(public.prefix if public else ""))
    table, hosts = "/api/tables/{token}", gallery.for_the_host
    return Starlette(
        routes=[
            Route("/", page),
            Route("/table/{token}", page),
            Route("/page/{name}", page),
            Route("/api/games", hosts(gallery.games)),
            Route("/api/games/{key}/picture", hosts(gallery.picture)),
            Route("/api/games/{key}/preview", hosts(gallery.preview), methods=["POST"]),
            Route("/api/games/{key}/start", hosts(gallery.start), methods=["POST"]),
            Route("/api/saved", hosts(gallery.upload), methods=["POST"]),
            Route("/api/kept", hosts(gallery.kept)),
            Route("/api/kept/{name}", hosts(gallery.carry_on), methods=["POST"]),
            Route(table, tables.look),
            Route(f"{table}/news", tables.news),
            Route(f"{table}/steps", tables.steps),
            Route(f"{table}/images/{{digest}}", tables.image),
            Route(f"{table}/saved", tables.download),
            Route(f"{table}/move", tables.move, methods=["POST"]),
            Route(f"{table}/undo", tables.undo, methods=["POST"]),
            Route(f"{table}/answer", tables.answer, methods=["POST"]),
            Route(f"{table}/rematch", tables.rematch, methods=["POST"]),
            Route(f"{table}/why", tables.why, methods=["POST"]),
            Route(f"{table}/foresee", tables.foresee, methods=["POST"]),
            Route(f"{table}/hints", tables.hints, methods=["POST"]),
            Route(f"{table}/recover", tables.recover, methods=["POST"]),
        ],
        middleware=[Middleware(guards.OwnPagesOnly, names=names, public=public)],
        exception_handlers=dict.fromkeys(
            (Declined, IllegalMove, RulesetError, OSError, ClientDisconnect, Abandoned),
            partial(_refusal, bool(shared_at)),
        ),
    )


def _files(prefix: str) -> dict[str, tuple[bytes, str]]:
    """Each of the page's files by its name, with its type."""
    files = {
        file.name: (file.read_bytes(), _TYPES[file.suffix])
        for file in Path(__file__).with_name("page").iterdir()
        if file.suffix in _TYPES
    }
    index, kind = files["index.html"]  # the scripts find the prefix in their own address
    return files | {"index.html": (index.replace(b'="/', f'="{quote(prefix)}/'.encode()), kind)}


async def _page(files: dict[str, tuple[bytes, str]], request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    if name not in files:
        raise Declined(404, "There is no such file.")
    content, kind = files[name]
    return Response(content, media_type=kind)


async def _refusal(shared: bool, request: Request, failure: Exception) -> Response:
    status, more = 400, dict[str, Any]()
    message = str(failure)
    if isinstance(failure, Declined):
        status, more = failure.status, failure.more
    elif isinstance(failure, IllegalMove):
        status, more = 422, {"rule": failure.rule}
    elif isinstance(failure, RulesetError) and not isinstance(failure, UsageError):
        # A game's links go to guests; the gallery is anyone's once the server is shared.
        room: Room | None = getattr(request.state, "room", None)
        private = not (shared or "token" in request.path_params)
        faults = diagnostics(room.discreetly(failure) if room else failure.diagnostics, private)
        status, more = 422, {"faults": faults}
        message = message if private else "\n".join(fault["message"] for fault in faults)
    elif isinstance(failure, OSError):
        status, message = 507, f"The server could not use its disk: {failure.strerror}."
    elif isinstance(failure, Abandoned):
        status, message = 503, "The server gave that up."
    return JSONResponse({"message": message, **more}, status)
