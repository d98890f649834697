"""Opens and closes the phones' server as the table chooses, and keeps each phone up with the host."""

import queue
import time
from dataclasses import replace

import msgspec

from referee.app.session import LiveSession, Session
from referee.errors import RefereeError
from referee.events.common import Event, Notice, Question, Refused
from referee.events.word import AnswerHeard, VotesCounted
from referee.host.inputs import Input, Source, Unclear
from referee.host.lobby_plan import Plan
from referee.host.phones import DropPhone, OfferAddress, PhoneChoice, TrustPhones, UsePhones
from referee.page.phones import NO_PHONES, PhonesView, phones_view
from referee.page.screen import pulse_of
from referee.phones.addresses import local_addresses
from referee.phones.controls import Offer
from referee.phones.routes import Shared
from referee.phones.seats import Phone, Seats
from referee.phones.server import PhoneServer
from referee.phones.views import speaking, view_for
from referee.samples import RATE, Samples
from referee.sound.shaping import resample

_LOOK_AGAIN = 5.0
"""Seconds after which the addresses are listed again, as the laptop may have joined a hotspot."""


class Phones:
    """All but `_hear` runs on the session's thread."""

    def __init__(self, session: Session) -> None:
        self.view: PhonesView = NO_PHONES
        self._session = session
        self._shared = Shared(Seats(session.send), self._hear)
        self._server: PhoneServer | None = None
        self._trusted, self._chosen = False, ""
        self._addresses: list[str] = []
        self._looked = 0.0
        self._said: list[str] = []
        self._is_news = self._is_untold = False
        self._drawn: tuple[object, ...] = ()
        self._replies: queue.SimpleQueue[tuple[str, Samples]] = queue.SimpleQueue()
        session.stage.phones = self.choose
        session.stage.watchers.append(self._watch)
        session.on_moment.append(self._keep_up)
        if isinstance(session, LiveSession):
            session.vet = self._vet

    def choose(self, choice: PhoneChoice) -> None:
        match choice:
            case UsePhones(on=True):
                try:
                    self.open()
                    self._session.stage.perform(Notice("Zeskanujcie telefonami kod z ekranu."))
                except RefereeError as error:
                    self._session.stage.perform(Refused(str(error)))
            case UsePhones():
                self.close()
                self._session.stage.perform(Notice("Gramy bez telefonów."))
            case TrustPhones():
                self._trusted = choice.on
            case DropPhone():
                self._shared.seats.drop(choice.player)
            case OfferAddress():
                self._chosen = choice.address
        self._drawn = ()

    def open(self) -> None:
        from referee.phones.certificate import secure_context

        self._addresses, self._looked = local_addresses(), time.monotonic()
        if self._server is None:
            self._shared = Shared(Seats(self._session.send), self._hear)
            self._server = PhoneServer(self._shared, secure_context([*self._addresses, "127.0.0.1"]))
        self._is_untold = True

    def _tell_link(self) -> None:
        """Only once there is a table to join."""
        self._is_untold = False
        remedy = (
            "" if self._addresses else " Laptop nie jest w żadnej sieci: połącz go z Wi-Fi albo z hotspotem."
        )
        self._session.stage.warn(f"Strona dla telefonów: {self._link(self._address or '127.0.0.1')}{remedy}")

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._server, self.view = None, NO_PHONES
        if self._session.ears:
            self._session.ears.streams.want(frozenset())

    @property
    def _address(self) -> str:
        return self._chosen if self._chosen in self._addresses else next(iter(self._addresses), "")

    def _link(self, address: str) -> str:
        assert self._server
        return f"http://{address}:{self._server.port}/{self._shared.seats.secrets[-1]}/"

    def _watch(self, event: Event, caption: str) -> None:
        if isinstance(event, AnswerHeard | VotesCounted) or (event.aloud and not isinstance(event, Question)):
            self._said, self._is_news = [*(self._said if self._is_news else ()), caption], True

    def _keep_up(self) -> None:
        session, seats, now = self._session, self._shared.seats, time.monotonic()
        is_news, self._is_news = self._is_news, False
        if self._server is None:
            return
        if pressed := seats.first_press(now):
            session.take(replace(pressed, at=session.stage.now))
        while session.ears and not self._replies.empty():
            session.ears.take_reply(*self._replies.get())
        if now > self._looked + _LOOK_AGAIN and not seats.phones:
            self._addresses, self._looked = local_addresses(), now
        host, zero = session.host, session.stage.zero
        pulse = pulse_of(host, None if zero is None or not host.aloud else zero - session.stage.now, None)
        with seats.lock:
            present = [phone.present for phone in seats.phones.values()]
        game = (host.state, host.notes, host.paused, host.question and host.question.number)
        if (drawn := (game, seats.changes, self._addresses, present)) != self._drawn or is_news:
            self._drawn = drawn
            self._draw()
            if self._is_untold:
                self._tell_link()
        elif msgspec.json.encode(pulse) == self._shared.pulse:
            return
        self._shared.pulse = msgspec.json.encode(pulse)
        self._server.wake()

    def _draw(self) -> None:
        host, seats, ears = self._session.host, self._shared.seats, self._session.ears
        assert self._server
        if ears:
            ears.streams.want(speaking(host))
        with seats.lock:
            seats.players, seats.in_lobby = host.state.players, isinstance(host.state, Plan)
            seats.rename(host.state.renamed if seats.in_lobby else ())
            for phone in (phone for phone in seats.phones.values() if phone.player in seats.players):
                phone.offer = Offer(phone.player, self._trusted)
                phone.view = view_for(host, phone.offer)
                phone.view.said = " ".join(self._said)
                phone.view.secure_port = (
                    self._server.secure_port if ears and ears.hearing.near_judge else None
                )
            notes = {phone.player: _note(phone) for phone in seats.phones.values()}
        complete = not seats.in_lobby and set(notes) >= set(seats.players)
        link = self._link(self._address) if self._address else ""
        self.view = phones_view(link, notes, complete, self._trusted, self._address, self._addresses)

    def _hear(self, player: str, samples: Samples, rate: int, position: int | None) -> None:
        if position is None:
            self._replies.put((player, resample(samples, rate, RATE)))
        elif self._session.ears:
            self._session.ears.streams.add(player, samples, rate, position)

    def _vet(self, heard: Input) -> Input:
        with self._shared.seats.lock:
            offers = (
                phone.offer for phone in self._shared.seats.phones.values() if phone.player == heard.player
            )
            return next(filter(None, (offer.vet(heard) for offer in offers)), Input(Unclear(), Source.PHONE))


def _note(phone: Phone) -> str:
    return "bez zasięgu" if not phone.present else "przycisk i mikrofon" if phone.microphone else "przycisk"
