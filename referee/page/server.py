"""Serves the page on loopback from a thread of its own, and passes messages between it and the game."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado import httpserver, web, websocket

from referee.errors import RefereeError
from referee.host.inputs import Input
from referee.page.messages import read_message

USUAL_PORT = 54321
LONGEST_MESSAGE = 4096
"""In bytes, which is room for the longest line that the host reads."""

_LOOPBACK = "127.0.0.1"
STATIC = Path(__file__).parent / "static"
_GOODBYE_SECONDS = 0.3
# Not `mimetypes`: on Windows it reads the registry, where scripts are often plain text.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def listen(port: int | None) -> socket.socket:
    """Without a port, takes the usual one or else any that is free."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, USUAL_PORT))
    elif not 0 <= port <= 65535:
        raise RefereeError(f"Nie ma portu {port}. Po --port podaj liczbę od 1024 do 65535.")
    try:
        return socket.create_server((_LOOPBACK, port or 0))
    except OSError as error:
        raise RefereeError(
            f"Nie mogę otworzyć strony z grą, bo port {port or USUAL_PORT} jest zajęty albo zastrzeżony. "
            "Podaj inny po --port albo pomiń tę opcję."
        ) from error


class Server:
    """Keeps the latest message of each kind, so that a page opened later shows the same game."""

    def __init__(self, listening: socket.socket, take: Callable[[Input], None]) -> None:
        self.port: int = listening.getsockname()[1]
        self.address = f"http://{_LOOPBACK}:{self.port}/"
        self.take = take
        self.pages: set[_Link] = set()
        self.latest: dict[str, bytes] = {}
        # Windows's default loop cannot watch a socket in the way that Tornado needs.
        self._loop = asyncio.SelectorEventLoop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listening,), name="page", daemon=True)
        # A refused request is nothing for the players' terminal.
        logging.getLogger("tornado").setLevel(logging.ERROR)
        self._thread.start()

    @property
    def watched(self) -> bool:
        return bool(self.pages)

    def publish(self, kind: str, message: bytes) -> None:
        self._loop.call_soon_threadsafe(self._send, kind, message)

    def forget(self) -> None:
        """Drops messages that have gone out of date while no page was open."""
        self._loop.call_soon_threadsafe(self.latest.clear)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(timeout=2)

    def _send(self, kind: str, message: bytes) -> None:
        self.latest[kind] = message
        for page in list(self.pages):
            page.send(message)

    def _run(self, listening: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listening))

    async def _serve(self, listening: socket.socket) -> None:
        routes: list[Any] = [
            (r"/link", _Link),
            (
                r"/((?:[\w-]+/)?[\w-]+\.\w+|)",
                _Asset,
                {"path": str(STATIC), "default_filename": "index.html"},
            ),
        ]
        application = web.Application(
            routes, default_handler_class=_Missing, websocket_max_message_size=LONGEST_MESSAGE, server=self
        )
        http = httpserver.HTTPServer(application, max_body_size=LONGEST_MESSAGE)
        listening.setblocking(False)
        http.add_sockets([listening])
        await self._closing.wait()
        http.stop()
        for page in list(self.pages):
            page.close(1001)
        # A page answers the goodbye once it has read the last view.
        deadline = self._loop.time() + _GOODBYE_SECONDS
        while self.pages and self._loop.time() < deadline:
            await asyncio.sleep(0.01)
        await http.close_all_connections()


class _Guarded(web.RequestHandler):
    """Answers only the referee's own page, so that no web site can read or steer the game."""

    @property
    def server(self) -> Server:
        server: Server = self.settings["server"]
        return server

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cross-Origin-Resource-Policy", "same-origin")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        host = self.request.headers.get("Host", "").lower()
        name, _, port = host.partition(":")
        own_host = name in (_LOOPBACK, "localhost") and (port or "80") == str(self.server.port)
        if not own_host or self.request.headers.get("Origin") not in (None, f"http://{host}"):
            raise web.HTTPError(403)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(f"Tędy nie da się wejść. Gra jest pod adresem {self.server.address}\n")


class _Missing(_Guarded):
    def prepare(self) -> None:
        super().prepare()
        raise web.HTTPError(404)


class _Asset(_Guarded, web.StaticFileHandler):
    def get_content_type(self) -> str:
        return TYPES.get(Path(self.absolute_path or "").suffix, "text/plain; charset=utf-8")


class _Link(_Guarded, websocket.WebSocketHandler):
    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.server.pages.add(self)
        for message in self.server.latest.values():
            self.send(message)

    def on_message(self, message: str | bytes) -> None:
        if given := read_message(message):
            self.server.take(given)

    def on_close(self) -> None:
        self.server.pages.discard(self)

    def send(self, message: bytes) -> None:
        with suppress(websocket.WebSocketClosedError):
            # Reading the outcome keeps asyncio from reporting a page that closed meanwhile.
            self.write_message(message).add_done_callback(lambda sent: sent.cancelled() or sent.exception())
