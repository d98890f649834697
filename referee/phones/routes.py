"""What a phone may ask for. All of it lies under the secret in the QR code.

They are plain requests and server-sent events, since iOS refuses a WebSocket to a self-signed certificate.
"""

import asyncio
import hmac
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from tornado import iostream, web

from referee.errors import RefereeError
from referee.page.server import POLICY, STATIC, TYPES
from referee.phones.limits import LONGEST_MESSAGE, MOST_LINKS, PATIENCE, Limits
from referee.phones.seats import Phone, Seats
from referee.samples import Samples

Message = TypeVar("Message")
_Time = Annotated[float, msgspec.Meta(ge=0, le=1e11)]

_OWN = Path(__file__).parent / "static"
_FILES = {path.name: path for path in _OWN.iterdir()} | {
    path.name: path
    for name in ("js/render.js", "js/template.js", "icon.svg", "font/*.woff2")
    for path in STATIC.glob(name)
}
_HEARTBEAT = 3.0
_RATES = range(8_000, 96_001)
_TARPIT = 0.05
"""Seconds before a refusal, so that a flood cannot spin."""


@dataclass
class Shared:
    seats: Seats
    hear: Callable[[str, Samples, int, int | None], None]
    """Given a player, samples, their rate, and their place in the stream, which a reply has none of."""
    limits: Limits = field(default_factory=Limits)
    pulse: bytes = b"{}"
    links: set[asyncio.Event] = field(default_factory=set)


class _Join(msgspec.Struct):
    name: str


class _Tick(msgspec.Struct):
    time: _Time
    first: bool = False
    microphone: bool = False


class _Use(msgspec.Struct):
    key: str
    text: str = ""


class Guarded(web.RequestHandler):
    @property
    def shared(self) -> Shared:
        shared: Shared = self.settings["shared"]
        return shared

    @property
    def cookie_name(self) -> str:
        return f"seat-{self.settings['launch']}"

    @property
    def token(self) -> str | None:
        return self.get_cookie(self.cookie_name)

    @property
    def asker(self) -> str | None:
        return self.token if self.token in self.shared.seats.phones else self.request.remote_ip

    @property
    def phone(self) -> Phone:
        if (phone := self.shared.seats.phones.get(self.token or "")) is None:
            raise web.HTTPError(403)
        return phone

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")

    async def prepare(self) -> None:
        seats, given = self.shared.seats, "".join(self.path_args[:1]).encode()
        if not self.shared.limits.requests.allows(self.asker):
            await asyncio.sleep(_TARPIT)
            raise web.HTTPError(429)
        if not any(hmac.compare_digest(given, secret.encode()) for secret in seats.secrets):
            raise web.HTTPError(404)
        if self.request.headers.get("Origin") not in (
            None,
            "null",
            f"{self.request.protocol}://{self.request.host}",
        ):
            raise web.HTTPError(403)

    def read(self, kind: type[Message]) -> Message:
        if len(self.request.body) > LONGEST_MESSAGE:
            raise web.HTTPError(413)
        try:
            return msgspec.json.decode(self.request.body, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise web.HTTPError(400) from None

    def refuse(self, reason: str, status: int = 409) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(reason)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        slower = status_code == 429
        self.refuse(
            "Za szybko. Spróbuj za chwilę." if slower else "Zeskanuj kod z ekranu laptopa.", status_code
        )


class _File(Guarded):
    def get(self, secret: str, name: str) -> None:
        if (path := _FILES.get(name or "phone.html")) is None:
            raise web.HTTPError(404)
        self.set_header("Content-Type", TYPES[path.suffix])
        self.finish(path.read_bytes())


class _Events(Guarded):
    """Sends the latest view and never a backlog, so a slow phone holds up only itself."""

    def initialize(self) -> None:
        self._gone, self._changed = False, asyncio.Event()

    async def get(self, secret: str) -> None:
        self.set_header("Content-Type", "text/event-stream")
        self.shared.links.add(self._changed)
        try:
            with suppress(iostream.StreamClosedError, TimeoutError):
                await self._follow(self.shared.seats.phones.get(self.token or ""))
        finally:
            self.shared.links.discard(self._changed)

    async def _follow(self, phone: Phone | None) -> None:
        sent, number = b"", 0
        if phone:
            phone.links = number = phone.links + 1
        while not (self._gone or (phone and phone.links >= number + MOST_LINKS)):
            self._changed.clear()
            if (view := self.shared.seats.shown_to(self.token)) != sent:
                self.write(b"event: view\ndata: %b\n\n" % (sent := view))
            self.write(b"event: pulse\ndata: %b\n\n" % self.shared.pulse)
            await asyncio.wait_for(self.flush(), PATIENCE)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _HEARTBEAT)

    def on_connection_close(self) -> None:
        self._gone = True
        self._changed.set()


class _Action(Guarded):
    def post(self, secret: str, action: str) -> None:
        seats, now = self.shared.seats, time.monotonic()
        if action in ("join", "use") and not self.shared.limits.moves.allows(self.asker):
            raise web.HTTPError(429)
        try:
            if action == "join":
                token = seats.join(self.token, secret, self.read(_Join).name)
                # A cookie is shared by the plain page and the secure one.
                self.set_cookie(self.cookie_name, token, expires_days=1, httponly=True, samesite="Lax")
            elif action == "use":
                use = self.read(_Use)
                seats.use(self.phone, use.key, use.text)
            elif action == "press":
                seats.press(self.phone, self.read(_Tick).time, now)
            else:
                self._tick(self.phone, self.read(_Tick), now)
        except RefereeError as error:
            self.refuse(str(error))

    def _tick(self, phone: Phone, tick: _Tick, now: float) -> None:
        with self.shared.seats.lock:
            phone.clock.tick(tick.time, tick.first, now)
            self.shared.seats.changes += phone.microphone != tick.microphone
            phone.microphone, phone.ticked = tick.microphone, now


class _Sound(Guarded):
    def post(self, secret: str, rate: str, position: str) -> None:
        phone, body = self.phone, self.request.body
        if int(rate) not in _RATES or len(body) % 2:
            raise web.HTTPError(400)
        is_reply = position == "reply"
        if not (phone.view.may_speak if is_reply else phone.view.listens):
            return self.refuse("Teraz nie słucham.")
        if is_reply and not self.shared.limits.replies.allows(self.token):
            raise web.HTTPError(429)
        samples = np.frombuffer(body, "<i2") / np.float32(32768)
        return self.shared.hear(phone.player, samples, int(rate), None if is_reply else int(position))


_SECRET = r"/([\w-]{1,64})/"
ROUTES: list[Any] = [
    (f"{_SECRET}events", _Events),
    (f"{_SECRET}(join|use|press|tick)", _Action),
    (f"{_SECRET}sound/([0-9]{{1,6}})/([0-9]{{1,12}}|reply)", _Sound),
    (f"{_SECRET}([\\w.-]*)", _File),
]
