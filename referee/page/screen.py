"""Follows a session on the game's thread, and sends the open pages whatever has changed."""

import math
import time
from collections.abc import Callable
from typing import Protocol

import msgspec

from referee.events.common import Event, NotUnderstood, Question, Refused, Understood
from referee.host.dialogue import Dialogue
from referee.host.lobby import Lobby
from referee.host.session import Session
from referee.host.word.host import WordHost
from referee.page.controls import View
from referee.page.lobby import LobbyView
from referee.page.server import Server
from referee.page.word.view import WordView

_PULSE_SECONDS = 0.08
_METER_BARS = 10


class Viewer(Protocol):
    def note(self, event: Event) -> None: ...

    def build(self) -> View: ...


def viewer_of(dialogue: Dialogue) -> Viewer:
    if isinstance(dialogue, Lobby):
        return LobbyView(dialogue)
    if isinstance(dialogue, WordHost):
        return WordView(dialogue)
    # Imported late, so that the word game starts without Tysiąc's host.
    from referee.host.tysiac.host import TysiacHost
    from referee.page.tysiac.view import TysiacView

    assert isinstance(dialogue, TysiacHost)
    return TysiacView(dialogue)


class Screen:
    """A view is built after each event. A pulse carries what changes between events: timers and the meter."""

    def __init__(self, session: Session, server: Server, level: Callable[[], float] | None) -> None:
        """`level` is the microphone's, from 0 to 1. A typed game has none."""
        self._server = server
        self._stage = session.stage
        self._level = level
        self._shown: tuple[Dialogue, Viewer] | None = None
        self._captions: list[View] = []
        self._step_ended = True
        self._stale = True
        self._sent: dict[str, bytes] = {}
        self._pulse_due = 0.0
        session.stage.watchers.append(self._watch)
        session.on_step.append(self._step)
        session.watched = lambda: server.watched

    def _watch(self, event: Event, caption: str) -> None:
        if self._step_ended:
            self._captions, self._step_ended = [], False
        if isinstance(event, Understood):
            self._captions.append({"kind": "heard", "text": caption})
        elif event.aloud and not (isinstance(event, Question) and event.about != "again"):
            kind = "refused" if isinstance(event, Refused | NotUnderstood) else "said"
            self._captions.append({"kind": kind, "text": caption})
        self._stale = True
        if self._shown and not self._shown[0].finished:
            self._shown[1].note(event)
            # Recognition or speech may hold this step up, and the countdown must show at once.
            if self._level:
                self._send(*self._shown)

    def _step(self, dialogue: Dialogue) -> None:
        if self._shown is None or self._shown[0] is not dialogue:
            self._shown, self._stale = (dialogue, viewer_of(dialogue)), True
        self._step_ended = True
        if self._stale or time.monotonic() >= self._pulse_due:
            self._stale = not self._send(*self._shown)

    def _send(self, dialogue: Dialogue, viewer: Viewer) -> bool:
        """Says whether there was a page to send to. With none, nothing is built."""
        if not self._server.watched:
            if self._sent:
                self._sent.clear()
                self._server.forget()
            return False
        self._pulse_due = time.monotonic() + _PULSE_SECONDS
        self._publish("pulse", self._pulse(dialogue))
        if self._stale:
            self._publish("view", viewer.build() | {"live": bool(self._level), "captions": self._captions})
        return True

    def _pulse(self, dialogue: Dialogue) -> View:
        zero = dialogue.zero if isinstance(dialogue, WordHost) else None
        left = dialogue.seconds_left
        return {
            "level": round(self._level() * _METER_BARS) / _METER_BARS if self._level else None,
            "secondsLeft": None if left is None else math.ceil(left - 1e-6),
            "zeroIn": None if zero is None else round(zero - self._stage.now, 1),
        }

    def _publish(self, kind: str, content: View) -> None:
        message = msgspec.json.encode({kind: content})
        if message != self._sent.get(kind):
            self._sent[kind] = message
            self._server.publish(kind, message)
