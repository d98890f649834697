"""Which phone is whose. The server's thread and the session's meet here, under one lock."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import msgspec

from referee.errors import RefereeError
from referee.host.inputs import Input, Source
from referee.host.lobby_intents import Introduce
from referee.host.names import check_names, find_player
from referee.host.word.intents import Slap
from referee.phones.clock import PhoneClock, Presses
from referee.phones.controls import Offer, PhoneView

MOST_PHONES = 12
_SILENT = 10.0
"""Seconds. A phone ticks every four."""


@dataclass(eq=False)
class Phone:
    player: str
    offer: Offer
    view: PhoneView
    clock: PhoneClock = field(default_factory=PhoneClock)
    links: int = 0
    """How many pages it has opened."""
    microphone: bool = False
    ticked: float = field(default_factory=time.monotonic)

    @property
    def present(self) -> bool:
        return time.monotonic() < self.ticked + _SILENT


class Seats:
    def __init__(self, send: Callable[[Input], None]) -> None:
        self.lock = threading.RLock()
        self.phones: dict[str, Phone] = {}
        """By their tokens."""
        self.secrets = [secrets.token_urlsafe(16)]
        """Any of them opens the page, and only the last one a new seat."""
        self.players: tuple[str, ...] = ()
        self.in_lobby = False
        self.changes = 0
        self._send, self._presses = send, Presses()

    def join(self, token: str | None, secret: str, name: str) -> str:
        """Returns the phone's token. A phone whose player has left the table may take another name."""
        with self.lock:
            own = self.phones.get(token or "")
            if own and own.player in self.players:
                raise RefereeError(f"Ten telefon ma już miejsce: {own.player}.")
            if not own and secret != self.secrets[-1]:
                raise RefereeError("Ten kod jest nieaktualny. Zeskanuj nowy z ekranu laptopa.")
            name = " ".join(name.split())
            player = find_player(name, self.players) or name
            check_names([player])
            if find_player(player, [phone.player for phone in self.phones.values() if phone is not own]):
                raise RefereeError(f"{player} ma już telefon. Jeśli to ty, usuń go na ekranie laptopa.")
            if player not in self.players and not self.in_lobby:
                raise RefereeError(f"{player} nie gra w tej grze. Dopiszcie tę osobę na laptopie.")
            if not own and len(self.phones) >= MOST_PHONES:
                raise RefereeError("Przy stole jest już komplet telefonów. Usuńcie zbędne na laptopie.")
            token = token if own and token else secrets.token_urlsafe(16)
            self.phones[token] = Phone(player, Offer(player, trusted=False), PhoneView(player=player))
            self.changes += 1
            if player not in self.players:
                self._send(Input(Introduce(player), Source.PHONE, player=player))
            return token

    def drop(self, player: str) -> None:
        """The code changes too, or the phone could come straight back."""
        with self.lock:
            self.phones = {token: phone for token, phone in self.phones.items() if phone.player != player}
            self.secrets.append(secrets.token_urlsafe(16))
            self.changes += 1

    def rename(self, pairs: Iterable[tuple[str, str]]) -> None:
        with self.lock:
            for old, new in pairs:
                for phone in self.phones.values():
                    phone.player = new if phone.player == old and old not in self.players else phone.player

    def press(self, phone: Phone, its_time: float, now: float) -> None:
        with self.lock:
            if phone.view.buzzer:
                self._presses.add(phone.player, phone.clock.when(its_time, now))

    def use(self, phone: Phone, key: str, text: str) -> None:
        with self.lock:
            self._send(phone.offer.use(key, text))

    def first_press(self, now: float) -> Input | None:
        with self.lock:
            rivals = (
                phone.clock.delay for phone in self.phones.values() if phone.present and phone.view.buzzer
            )
            pressed = self._presses.due(now, max(rivals, default=0.0))
        return Input(Slap(pressed[0]), Source.PHONE, player=pressed[0]) if pressed else None

    def shown_to(self, token: str | None) -> bytes:
        with self.lock:
            phone = self.phones.get(token or "")
            if phone and phone.player in self.players:
                return msgspec.json.encode(phone.view)
            taken = {phone.player for phone in self.phones.values()}
            free = [player for player in self.players if player not in taken]
            return msgspec.json.encode(PhoneView(free=free, may_type_name=self.in_lobby))
