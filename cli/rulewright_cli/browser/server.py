"""Runs the site: the socket, uvicorn, and the watch on an author's files."""

import ipaddress
import os
import secrets
import socket
import threading
from pathlib import Path

import uvicorn
import watchfiles

from rulewright_cli.browser.address import PublicAddress
from rulewright_cli.browser.jobs import Jobs
from rulewright_cli.browser.lobby import Lobby
from rulewright_cli.browser.routes import application
from rulewright_cli.kept import stamps

FIRST_PORT = 8642
_PORTS_TRIED = 20


def listen(host: str, port: int | None) -> socket.socket:
    """With no port, the first that is free from the usual one: old links work after a restart."""
    *others, last = range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in others:
        try:
            return _listener(host, candidate)
        except OSError:
            continue
    return _listener(host, last)


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # asyncio does this only for a socket that names its protocol. Without it, the body of each
    # answer waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(
        self,
        lobby: Lobby,
        listener: socket.socket,
        host: str = "127.0.0.1",
        public: PublicAddress | None = None,
    ) -> None:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        name = socket.gethostname() if address.is_unspecified else host
        loopback = "::1" if address.version == 6 else "127.0.0.1"
        self.url = _url(loopback if address.is_unspecified else host, port)
        """Where a browser on this computer finds the page."""
        self.shared_at = None if address.is_loopback else _url(name, port)
        if public:
            self.shared_at = public.url
        self.host_key = secrets.token_urlsafe(18) if public else None
        """What shows the host, on a server that the world can reach. It lasts for one run."""
        self._lobby = lobby
        self._listener = listener
        self._jobs = Jobs()
        self._stopping = threading.Event()
        names = [name, f"{name}.local"] if address.is_unspecified else [name]
        config = uvicorn.Config(
            application(lobby, names, self.shared_at, self._jobs, public, self.host_key),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,  # addresses are the keys to seats
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def run_until_stopped(self) -> None:
        watcher = threading.Thread(target=self._watch, daemon=True)
        watcher.start()
        try:
            self.run([self._listener])
        finally:
            self._stopping.set()
            watcher.join()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._jobs.stop()  # or every request would hold the server up
        self._lobby.close()
        await super().shutdown(sockets)

    def _watch(self) -> None:
        """Watches folders, not files, because editors save by renaming a new file over the old."""
        catalogue = self._lobby.catalogue
        seen = stamps(catalogue.files)
        while catalogue.files and not self._stopping.is_set():
            folders = _folders(catalogue.files)
            if not folders:
                self._stopping.wait(0.5)
                continue
            # A timeout is looked into as well: a network drive or a container may report nothing.
            for _ in watchfiles.watch(
                *folders,
                watch_filter=None,
                debounce=200,
                step=30,
                rust_timeout=400,
                yield_on_timeout=True,
                recursive=False,
                stop_event=self._stopping,
            ):
                if (now := stamps(catalogue.files | catalogue.folders)) != seen:
                    seen = now
                    catalogue.edited()
                    self._lobby.wake()
                if folders != _folders(catalogue.files):
                    break


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _folders(files: set[Path]) -> set[Path]:
    return {file.parent for file in files if os.path.isdir(file.parent)}
