"""Phones for a live rehearsal. They do over the network what the phone's page does, each with its own lag."""

import http.client
import json
import ssl
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, carry
from referee.sound.track import Track
from scripts.training.phones import seats

_PIECE = RATE // 20
_HISS = 0.002


class PhoneClient:
    def __init__(self, link: str, source: str = "127.0.0.1") -> None:
        """It goes to the link's port on this machine, from the loopback address `source`."""
        parts = urlsplit(link)
        self.port, self.path, self._source = parts.port, parts.path, (source, 0)
        self.cookie, self.view = "", dict[str, Any]()
        self._secure_port: int | None = None
        self._own = threading.local()

    def connect(self) -> http.client.HTTPConnection:
        if self._secure_port is None:
            return http.client.HTTPConnection("127.0.0.1", self.port, 30, self._source)
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        return http.client.HTTPSConnection("127.0.0.1", self._secure_port, timeout=30, context=trusting)

    def post(self, action: str, body: object) -> tuple[int, str]:
        """Each thread keeps a connection, until the referee would have closed it as idle."""
        if time.monotonic() > getattr(self._own, "until", 0):
            self._own.connection = self.connect()
        self._own.until, connection = time.monotonic() + 3, self._own.connection
        sent = body if isinstance(body, bytes) else json.dumps(body).encode()
        connection.request("POST", self.path + action, sent, {"Cookie": self.cookie})
        response = connection.getresponse()
        self.cookie = response.getheader("Set-Cookie", self.cookie).split(";")[0]
        return response.status, response.read().decode()

    def join(self, name: str) -> "PhoneClient":
        """It follows the game from then on."""
        if (refused := self.post("join", {"name": name}))[0] != 200:
            raise ConnectionError(refused)
        threading.Thread(target=self._follow, daemon=True).start()
        return self

    def tick(self) -> None:
        for count in range(4):
            self.post("tick", {"time": time.time(), "first": not count, "microphone": True})

    def press(self) -> None:
        self.post("press", {"time": time.time()})

    def flood(self) -> None:
        with suppress(OSError, http.client.HTTPException):
            while True:
                self.tick()

    def stream(self, track: Track, began: float, chance: np.random.Generator) -> None:
        """Reads the track at the pace of the wall clock, until the referee has gone."""
        lag, gain = chance.uniform(0, 0.1), chance.uniform(0.5, 2)
        with suppress(OSError, http.client.HTTPException):
            while True:
                time.sleep(_PIECE / RATE + chance.exponential(0.01))
                at, count = track.position, round((time.monotonic() - lag - began) * RATE) - track.position
                sound = (track.read(max(0, count)) + chance.normal(0, _HISS, max(0, count))) * gain
                if at // (4 * RATE) < track.position // (4 * RATE):
                    self.tick()
                if self.view.get("listens"):
                    self._secure_port = self.view["securePort"]
                    self.post(f"sound/{RATE}/{at}", (sound.clip(-1, 1) * 32767).astype("<i2").tobytes())

    def _follow(self) -> None:
        with suppress(OSError, http.client.HTTPException):
            connection = self.connect()
            connection.request("GET", f"{self.path}events", headers={"Cookie": self.cookie})
            lines = iter(connection.getresponse())
            for line in lines:
                if line == b"event: view\n":
                    self.view = json.loads(next(lines).removeprefix(b"data: "))


class HeldPhones:
    """Each is held up by its player, and hears the others too."""

    def __init__(self, link: str, players: Sequence[str], seed: int) -> None:
        chance = np.random.default_rng(seed)
        mouths, places = seats(chance, len(players))
        self._mouths, self._room = (
            dict(zip(players, mouths, strict=True)),
            Acoustics(chance, microphones=places),
        )
        self._began, self._tracks = time.monotonic(), [Track() for _ in players]
        self._phones = {player: PhoneClient(link).join(player) for player in players}
        for phone, track in zip(self._phones.values(), self._tracks, strict=True):
            threading.Thread(
                target=phone.stream, args=(track, self._began, *chance.spawn(1)), daemon=True
            ).start()

    def press(self, player: str) -> None:
        self._phones[player].press()

    def hear(self, player: str, dry: Samples, at: float) -> None:
        heard = carry(dry * np.float32(0.25 / np.abs(dry).max()), self._room.response(self._mouths[player]))
        for track, channel in zip(self._tracks, heard, strict=True):
            track.add(channel, round((at - self._began) * RATE))
