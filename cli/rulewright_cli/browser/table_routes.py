"""The requests that a game's link allows."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from rulewright import IllegalMove
from rulewright_cli.browser import clicks, company, limits, previews
from rulewright_cli.browser.frame import artist, frame
from rulewright_cli.browser.guards import Form
from rulewright_cli.browser.jobs import Jobs, TooSlow
from rulewright_cli.browser.limits import Declined
from rulewright_cli.browser.lobby import Damaged, Lobby
from rulewright_cli.browser.pictures import album
from rulewright_cli.browser.records import Link, Record
from rulewright_cli.browser.room import Room
from rulewright_cli.browser.steps import batch

T = TypeVar("T")

_LONGEST_WAIT = 25  # seconds; the page then asks again
_GLANCE = 0.2  # seconds between looks at a game's file, in which a terminal may be playing


class TableRoutes:
    def __init__(
        self, lobby: Lobby, jobs: Jobs, shared_at: str | None, anyone_starts: bool
    ) -> None:
        self._lobby, self._jobs = lobby, jobs
        self._shared_at, self._anyone_starts = shared_at, anyone_starts
        self._hints = asyncio.Semaphore(limits.HINTS_AT_ONCE)
        self._games: dict[Record, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(limits.JOBS_IN_A_GAME)
        )

    async def _visit(self, request: Request, recover: bool = False) -> tuple[Room, Link]:
        record, link = self._lobby.find(request.path_params["token"])
        if recover and not link.host:
            raise Declined(403, "Only whoever started the game can recover it.")
        try:
            room = await self._jobs.run(
                request,
                self._games[record],
                lambda: self._lobby.visit(record, recover),
                shared_as=(record, recover),
            )
        except TooSlow:
            raise Declined(503, "The game's moves are still being replayed.") from None
        except Damaged as damage:
            raise _damaged(damage, record, link) from None
        request.state.room = room
        return room, link

    async def _in(
        self, room: Room, request: Request, work: Callable[[], T], shared_as: Hashable = None
    ) -> T:
        return await self._jobs.run(request, self._games[room.record], work, shared_as)

    async def look(self, request: Request) -> Response:
        query, ply = request.query_params, _number(request, "ply")
        room, link = await self._visit(request)
        flipped, behind = (query.get(flag) == "true" for flag in ("flipped", "behind"))
        asked = room, link, query.get("seat"), ply, flipped, behind

        def whole() -> dict[str, Any]:
            with room.lock:
                shown = frame(*asked)
                return shown | company.shown(room, link, shown["viewer"])

        seen = await self._in(room, request, whole, shared_as=asked)
        return JSONResponse(
            {**seen, "shared_at": self._shared_at, "may_start": link.host or self._anyone_starts}
        )

    async def steps(self, request: Request) -> Response:
        seat, flipped = map(request.query_params.get, ("seat", "flipped"))
        ply, done = (_number(request, name) or 0 for name in ("ply", "done"))
        room, link = await self._visit(request)

        def answer() -> dict[str, Any]:
            with room.lock:
                if seat is not None:
                    room.check_seat(link, seat)
                return batch(room.table, seat, ply, done, artist(room, link, flipped == "true"))

        return JSONResponse(await self._in(room, request, answer))

    async def image(self, request: Request) -> Response:
        room, _ = await self._visit(request)
        if not (image := album(room.table).images.get(request.path_params["digest"])):
            raise Declined(404, "There is no such image.")
        return JSONResponse({"image": image})

    async def news(self, request: Request) -> Response:
        """Answers when the game is no longer at the revision `after`, or may not be."""
        room, _ = await self._visit(request)
        if len(room.listeners) >= limits.LISTENERS:
            raise Declined(429, "Too many pages are watching this game.")
        loop, stirred = asyncio.get_running_loop(), asyncio.Event()

        def stir() -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(stirred.set)

        room.listeners.add(stir)
        waiting = asyncio.create_task(stirred.wait())
        try:
            if room.revision == request.query_params.get("after"):
                clocks = (room.table.time_left(player) for player in room.table.to_move)
                wait = min([_LONGEST_WAIT, *(left for left in clocks if left and left > 0)])
                end = time.monotonic() + wait
                while not (waiting.done() or room.stale) and (left := end - time.monotonic()) > 0:
                    await self._jobs.wait(request, waiting, min(left, _GLANCE))
                room_now, _ = await self._visit(request)
                return JSONResponse({"revision": room_now.revision})
        except ClientDisconnect:
            room.left()
            raise
        finally:
            room.listeners.discard(stir)
            waiting.cancel()
        return JSONResponse({"revision": room.revision})

    async def download(self, request: Request) -> Response:
        room, _ = await self._visit(request)

        def text() -> bytes:
            with room.lock:
                if not room.table.over:
                    message = "A saved game holds every secret: wait until the game ends."
                    raise Declined(403, message)
                return room.table.text().encode(errors="replace")

        name = room.record.file.name.encode("ascii", "ignore").decode()
        attachment = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(await self._in(room, request, text), 200, attachment, "text/plain")

    async def _asked(self, request: Request) -> tuple[Room, Link, Form]:
        form = await Form.of(request)
        return *await self._visit(request), form

    async def move(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        seat, turn, move = map(form.text, ("seat", "turn", "move"))
        await self._in(room, request, lambda: room.play(link, seat, turn, move))
        return JSONResponse({})

    async def undo(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        seat, revision = map(form.text, ("seat", "revision"))
        await self._in(room, request, lambda: company.undo(room, link, seat, revision))
        return JSONResponse({})

    async def answer(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        stamp, agreed = form.text("stamp"), bool(form.optional("agreed", bool))
        await self._in(room, request, lambda: company.answer(room, link, stamp, agreed))
        return JSONResponse({})

    async def rematch(self, request: Request) -> Response:
        room, link, _ = await self._asked(request)
        await self._in(room, request, lambda: self._lobby.rematch(room, link))
        return JSONResponse({})

    async def why(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        seat, picks = form.text("seat"), form.texts("picks")

        def answer() -> IllegalMove:
            with room.lock:
                room.check_seat(link, seat)
                return clicks.objection(room.table, seat, picks)

        reason = await self._in(room, request, answer)
        return JSONResponse({"message": str(reason), "rule": reason.rule})

    async def foresee(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        seat, move = map(form.text, ("seat", "move"))
        drawing = artist(room, link, bool(form.optional("flipped", bool)))

        def answer() -> str | None:
            with room.lock:
                room.check_seat(link, seat)
                return previews.picture(room.table, seat, move, drawing)

        return JSONResponse({"picture": await self._in(room, request, answer)})

    async def hints(self, request: Request) -> Response:
        room, link, form = await self._asked(request)
        seat = form.text("seat")
        heading, hints = await self._jobs.run(request, self._hints, lambda: room.hints(link, seat))
        return JSONResponse({"heading": heading, "hints": hints})

    async def recover(self, request: Request) -> Response:
        await self._visit(request, recover=True)
        return JSONResponse({})


def _number(request: Request, name: str) -> int | None:
    given = request.query_params.get(name)
    if given is not None and not (given.isascii() and given.isdigit() and len(given) < 10):
        raise Declined(400, f"`{name}` should be a number of moves.")
    return int(given) if given else None


def _damaged(damage: Damaged, record: Record, link: Link) -> Declined:
    if not link.host:
        message = "This game's file is damaged. Whoever started the game can recover it."
        return Declined(422, message, damaged=True)
    message = f"This game's file, {record.file.name}, is damaged at line {damage.line}."
    if damage.plies is None:
        message += (
            " No game can be made of it until that line is mended; `rulewright resume` shows it."
        )
    return Declined(422, message, damaged=True, recoverable=damage.plies)
