"""Follows the host on the session's thread, and sends the open pages whatever has changed."""

import math
import time
from collections.abc import Callable
from typing import Literal

import msgspec

from referee.events.common import About, Event, NotUnderstood, Question, Refused, Understood
from referee.host.host import AnyHost
from referee.page.controls import View
from referee.page.server import Server

_PULSE_SECONDS = 0.08
_METER_BARS = 10


class Caption(View):
    kind: Literal["heard", "refused", "said"]
    text: str


class Shown(View):
    view: View
    live: bool
    captions: list[Caption]


class Pulse(View):
    """What changes between inputs."""

    level: float | None
    seconds_left: int | None
    zero_in: float | None


class Screen:
    def __init__(self, server: Server, view_of: Callable[[AnyHost], View]) -> None:
        self._server, self._view_of = server, view_of
        self._captions: list[Caption] = []
        self._told = False
        """Whether there has been an event since the last `show`."""
        self._drawn: tuple[object, ...] = ()
        self._sent: dict[str, bytes] = {}
        self._pulse_due = 0.0

    def watch(self, event: Event, caption: str) -> None:
        if not self._told:
            self._captions, self._told = [], True
        if isinstance(event, Understood):
            self._captions.append(Caption("heard", caption))
        elif event.aloud and not (isinstance(event, Question) and event.about is not About.AGAIN):
            self._captions.append(
                Caption("refused" if isinstance(event, Refused | NotUnderstood) else "said", caption)
            )

    def show(self, host: AnyHost, zero_in: float | None, level: float | None) -> None:
        """`level` is the microphone's, from 0 to 1. With no page open, nothing is built."""
        drawn = (host.state, host.notes, host.paused, host.question and host.question.number)
        stale, self._told = self._told or drawn != self._drawn, False
        if not self._server.watched:
            if self._sent:
                self._server.forget()
            self._sent, self._drawn = {}, ()
            return
        if stale or time.monotonic() >= self._pulse_due:
            self._pulse_due, left = time.monotonic() + _PULSE_SECONDS, host.seconds_left
            pulse = Pulse(
                None if level is None else round(level * _METER_BARS) / _METER_BARS,
                None if left is None else math.ceil(left - 1e-6),
                None if zero_in is None else round(zero_in, 1),
            )
            self._publish("pulse", pulse)
        if stale:
            self._drawn = drawn
            self._publish("shown", Shown(self._view_of(host), host.aloud, self._captions))

    def _publish(self, kind: str, content: View) -> None:
        message = msgspec.json.encode({kind: content})
        if message != self._sent.get(kind):
            self._sent[kind] = message
            self._server.publish(kind, message)
