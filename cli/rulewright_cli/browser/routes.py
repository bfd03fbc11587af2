"""The server's addresses. Slow work runs in threads, so that one game never holds up another."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from rulewright import IllegalMove, RulesetError, UsageError
from rulewright_cli.browser import clicks, guards, limits
from rulewright_cli.browser.catalogue import Choice
from rulewright_cli.browser.frame import diagnostics, frame
from rulewright_cli.browser.guards import Form
from rulewright_cli.browser.limits import Declined
from rulewright_cli.browser.lobby import Lobby
from rulewright_cli.browser.room import Link, Room

_LONGEST_WAIT = 25  # seconds; the page then asks again
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def application(lobby: Lobby, names: Iterable[str] = (), shared_at: str | None = None) -> Starlette:
    """`names` are the hosts to answer to besides loopback; `shared_at` begins each invitation."""
    site = _Site(lobby, shared_at)
    table = "/api/tables/{token}"
    return Starlette(
        routes=[
            Route("/", site.page),
            Route("/table/{token}", site.page),
            Route("/page/{name}", site.page),
            Route("/api/games", site.games),
            Route("/api/games/{key}/picture", site.picture),
            Route("/api/games/{key}/preview", site.preview, methods=["POST"]),
            Route("/api/games/{key}/start", site.start, methods=["POST"]),
            Route("/api/saved", site.upload, methods=["POST"]),
            Route(table, site.look),
            Route(f"{table}/news", site.news),
            Route(f"{table}/saved", site.download),
            Route(f"{table}/move", site.move, methods=["POST"]),
            Route(f"{table}/undo", site.undo, methods=["POST"]),
            Route(f"{table}/why", site.why, methods=["POST"]),
            Route(f"{table}/hints", site.hints, methods=["POST"]),
        ],
        middleware=[Middleware(guards.OwnPagesOnly, names=names)],
        exception_handlers=dict.fromkeys(
            (Declined, IllegalMove, RulesetError, OSError, ClientDisconnect), _refusal
        ),
    )


class _Site:
    def __init__(self, lobby: Lobby, shared_at: str | None) -> None:
        self._lobby = lobby
        self._catalogue = lobby.catalogue
        self._shared_at = shared_at
        self._files = {
            file.name: (file.read_bytes(), _TYPES[file.suffix])
            for file in Path(__file__).with_name("page").iterdir()
            if file.suffix in _TYPES
        }

    async def page(self, request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in self._files:
            raise Declined(404, "There is no such file.")
        content, kind = self._files[name]
        return Response(content, media_type=kind)

    async def games(self, request: Request) -> Response:
        return JSONResponse(self._catalogue.listing())

    def picture(self, request: Request) -> Response:
        return JSONResponse({"picture": self._catalogue.picture(request.path_params["key"])})

    async def preview(self, request: Request) -> Response:
        key, choice = request.path_params["key"], _choice(await Form.of(request))
        return JSONResponse(await run_in_threadpool(self._catalogue.preview, key, choice))

    async def start(self, request: Request) -> Response:
        key, form = request.path_params["key"], await Form.of(request)
        token = await run_in_threadpool(self._lobby.start, key, _choice(form), form.pairs("seats"))
        return JSONResponse({"token": token}, 201)

    async def upload(self, request: Request) -> Response:
        saved = await guards.body(request, limits.UPLOAD_BYTES)
        return JSONResponse({"token": await run_in_threadpool(self._lobby.upload, saved)}, 201)

    def _visit(self, request: Request) -> tuple[Room, Link]:
        room, link = self._lobby.find(request.path_params["token"])
        room.visit()
        return room, link

    def look(self, request: Request) -> Response:
        ply = request.query_params.get("ply")
        if ply is not None and not (ply.isascii() and ply.isdigit() and len(ply) < 10):
            raise Declined(400, "`ply` should be a number of moves.")
        room, link = self._visit(request)
        seen = frame(room, link, request.query_params.get("seat"), int(ply) if ply else None)
        return JSONResponse({**seen, "shared_at": self._shared_at})

    async def news(self, request: Request) -> Response:
        """Answers when the game is no longer at the revision `after`, or may not be."""
        room, _ = await run_in_threadpool(self._lobby.find, request.path_params["token"])
        if len(room.listeners) >= limits.LISTENERS:
            raise Declined(429, "Too many pages are watching this game.")
        loop, stirred = asyncio.get_running_loop(), asyncio.Event()

        def stir() -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(stirred.set)

        async def notice_leaving() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            stirred.set()

        room.listeners.add(stir)
        leaving = asyncio.create_task(notice_leaving())
        try:
            await run_in_threadpool(room.visit)
            if room.revision == request.query_params.get("after") and not self._lobby.closing:
                clocks = (room.table.time_left(player) for player in room.table.to_move)
                wait = min([_LONGEST_WAIT, *(left for left in clocks if left and left > 0)])
                with suppress(TimeoutError):
                    await asyncio.wait_for(stirred.wait(), wait)
                await run_in_threadpool(room.visit)
        finally:
            room.listeners.discard(stir)
            leaving.cancel()
        return JSONResponse({"revision": room.revision})

    def download(self, request: Request) -> Response:
        room, _ = self._visit(request)
        with room.lock:
            if not room.table.over:
                raise Declined(403, "A saved game holds every secret: wait until the game ends.")
            text = room.table.text()
        name = room.record.file.name.encode("ascii", "ignore").decode()
        attachment = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(text.encode(errors="replace"), headers=attachment, media_type="text/plain")

    async def _asked(self, request: Request) -> tuple[Room, Link, Form]:
        form = await Form.of(request)
        room, link = await run_in_threadpool(self._visit, request)
        return room, link, form

    async def move(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        await run_in_threadpool(room.play, link, *map(form.text, ("seat", "turn", "move")))
        return JSONResponse({})

    async def undo(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        await run_in_threadpool(room.undo, link, form.text("seat"), form.text("revision"))
        return JSONResponse({})

    async def why(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        seat, picks = form.text("seat"), form.texts("picks")

        def answer() -> IllegalMove:
            with room.lock:
                room.check_seat(link, seat)
                return clicks.objection(room.table, seat, picks)

        reason = await run_in_threadpool(answer)
        return JSONResponse({"message": str(reason), "rule": reason.rule})

    async def hints(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        heading, hints = await run_in_threadpool(room.hints, link, form.text("seat"))
        return JSONResponse({"heading": heading, "hints": hints})


def _choice(form: Form) -> Choice:
    return Choice(
        form.pairs("options"), form.optional("players", int), form.optional("example", str)
    )


def _refusal(request: Request, failure: Exception) -> Response:
    status, more = 400, dict[str, Any]()
    message = str(failure)
    if isinstance(failure, Declined):
        status, more = failure.status, failure.more
    elif isinstance(failure, IllegalMove):
        status, more = 422, {"rule": failure.rule}
    elif isinstance(failure, RulesetError) and not isinstance(failure, UsageError):
        status, more = 422, {"faults": diagnostics(failure.diagnostics)}
    elif isinstance(failure, OSError):
        status, message = 507, f"The server could not use its disk: {failure.strerror}."
    return JSONResponse({"message": message, **more}, status)
