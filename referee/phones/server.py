"""The phones' own server, on a thread of its own. It is the only thing that listens beyond the loopback."""

import asyncio
import logging
import secrets
import socket
import ssl
import threading
from contextlib import suppress
from typing import Any

from tornado import httpserver, web

from referee.errors import RefereeError
from referee.phones import limits
from referee.phones.limits import Limits
from referee.phones.routes import ROUTES, Guarded, Shared

_USUAL_PORTS = (54322, 54323)
"""For HTTP and for HTTPS, so that a firewall's rule holds from one evening to the next."""


class _Gate(httpserver.HTTPServer):
    """Turns a connection away before it costs a handshake."""

    limits: Limits

    def _handle_connection(self, connection: socket.socket, address: Any) -> None:
        if self.limits.admit(address[0]):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            super()._handle_connection(connection, address)
        else:
            connection.close()

    def on_close(self, server_conn: Any) -> None:
        self.limits.release(server_conn.context.address[0])
        super().on_close(server_conn)


class PhoneServer:
    def __init__(self, shared: Shared, secure: ssl.SSLContext) -> None:
        self._shared, sockets = shared, [_listen(port) for port in _USUAL_PORTS]
        self.port, self.secure_port = (one.getsockname()[1] for one in sockets)
        self._loop, self._closing = asyncio.SelectorEventLoop(), asyncio.Event()
        # Every phone breaks off its first handshake, to warn of the certificate.
        logging.getLogger("tornado").setLevel(logging.CRITICAL)
        self._thread = threading.Thread(target=self._run, args=(sockets, secure), name="phones", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        """Has each open page sent whatever is new."""
        self._loop.call_soon_threadsafe(self._wake)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(timeout=2)

    def _wake(self) -> None:
        for link in self._shared.links:
            link.set()

    def _run(self, sockets: list[socket.socket], secure: ssl.SSLContext) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(sockets, secure))

    async def _serve(self, sockets: list[socket.socket], secure: ssl.SSLContext) -> None:
        application = web.Application(
            ROUTES, default_handler_class=Guarded, shared=self._shared, launch=secrets.token_hex(3)
        )
        gates = []
        for listening, context in zip(sockets, (None, secure), strict=True):
            gate = _Gate(
                application,
                ssl_options=context,
                max_body_size=limits.LONGEST_SOUND,
                max_buffer_size=2 * limits.LONGEST_SOUND,
                max_header_size=limits.LONGEST_HEADERS,
                idle_connection_timeout=limits.PATIENCE,
                body_timeout=limits.PATIENCE,
            )
            gate.limits = self._shared.limits
            listening.setblocking(False)
            gate.add_sockets([listening])
            gates.append(gate)
        await self._closing.wait()
        for gate in gates:
            gate.stop()
            await gate.close_all_connections()
        await asyncio.sleep(0.05)  # Each page's handler sees that its connection has gone.


def _listen(usual: int) -> socket.socket:
    for port in (usual, 0):
        with suppress(OSError):
            return socket.create_server(("", port))
    raise RefereeError(
        "Nie mogę wpuścić telefonów, bo system nie pozwala otworzyć portu. Sprawdź zaporę sieciową."
    )
