"""The requests that need no game's link: for the games on offer, a new one, and the kept ones."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from rulewright_cli.browser import guards, limits
from rulewright_cli.browser.catalogue import Choice
from rulewright_cli.browser.guards import Form
from rulewright_cli.browser.jobs import Jobs, TooSlow
from rulewright_cli.browser.limits import Declined
from rulewright_cli.browser.lobby import Lobby

Handler = Callable[[Request], Awaitable[Response]]


class GalleryRoutes:
    def __init__(
        self, lobby: Lobby, jobs: Jobs, shared_at: str | None, host_key: str | None
    ) -> None:
        self._lobby, self._catalogue, self._jobs = lobby, lobby.catalogue, jobs
        self._shared_at, self._host_key = shared_at, host_key
        self._loads = asyncio.Semaphore(limits.LOADS_AT_ONCE)
        self._uploads = asyncio.Semaphore(limits.UPLOADS_AT_ONCE)
        self._listings = asyncio.Semaphore(1)

    def for_the_host(self, handler: Handler) -> Handler:
        """A proxy's requests all come from this computer, so only a secret shows the host."""

        async def guarded(request: Request) -> Response:
            given = request.headers.get("x-host-key", "").encode()
            if self._host_key and not secrets.compare_digest(given, self._host_key.encode()):
                raise Declined(403, "Only the host may start or list games here.", guest=True)
            return await handler(request)

        return guarded

    async def games(self, request: Request) -> Response:
        return JSONResponse(self._catalogue.listing())

    async def picture(self, request: Request) -> Response:
        key = request.path_params["key"]
        picture = await self._jobs.run(request, self._loads, lambda: self._catalogue.picture(key))
        return JSONResponse({"picture": picture})

    async def preview(self, request: Request) -> Response:
        key, choice = request.path_params["key"], _choice(await Form.of(request))
        return JSONResponse(
            await self._jobs.run(request, self._loads, lambda: self._catalogue.preview(key, choice))
        )

    async def start(self, request: Request) -> Response:
        key, form = request.path_params["key"], await Form.of(request)
        choice, seats = _choice(form), form.pairs("seats")
        token = await self._jobs.run(
            request, self._loads, lambda: self._lobby.start(key, choice, seats)
        )
        return JSONResponse({"token": token}, 201)

    async def upload(self, request: Request) -> Response:
        saved = await guards.body(request, limits.UPLOAD_BYTES)
        try:
            token = await self._jobs.run(request, self._uploads, lambda: self._lobby.upload(saved))
        except TooSlow:
            raise Declined(
                413,
                f"This game was not replayed within the limit of {limits.WORK_SECONDS:g} seconds. "
                "`rulewright resume` opens it in a terminal, with no limit.",
            ) from None
        return JSONResponse({"token": token}, 201)

    # The list of kept games

    def _check_owner(self, request: Request) -> None:
        """The list leads to every host's link, so only the host, or this computer, may see it."""
        reached = self._shared_at or {"forwarded", "x-forwarded-for"} & set(request.headers)
        if reached and not self._host_key:
            raise Declined(403, "A server that others can reach does not list its games.")

    async def kept(self, request: Request) -> Response:
        self._check_owner(request)
        games = await self._jobs.run(request, self._listings, self._lobby.listing)
        return JSONResponse({"games": games})

    async def carry_on(self, request: Request) -> Response:
        self._check_owner(request)
        name = request.path_params["name"]
        token = await self._jobs.run(
            request, self._uploads, lambda: self._lobby.carry_on(name), shared_as=name
        )
        return JSONResponse({"token": token})


def _choice(form: Form) -> Choice:
    return Choice(
        form.pairs("options"), form.optional("players", int), form.optional("example", str)
    )
