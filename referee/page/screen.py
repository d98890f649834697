"""Follows the host on the session's thread, and sends the open pages whatever has changed."""

import math
import time
from collections.abc import Callable
from typing import Literal

import msgspec

from referee.events.common import About, Event, GameOver, NotUnderstood, Question, Refused, Understood
from referee.events.word import AnswerHeard, Buzzed, TurnStarted, VotesCounted
from referee.host.host import AnyHost, Ending
from referee.page.controls import View
from referee.page.phones import NO_PHONES, PhonesView
from referee.page.server import Server

_PULSE_SECONDS = 0.08
_METER_BARS = 10


class Caption(View):
    kind: Literal["heard", "refused", "said", "bygone"]
    """What is `bygone` was about a letter that has gone, so the page shows it only for a moment."""
    text: str


class Shown(View):
    view: View
    live: bool
    captions: list[Caption]
    phones: PhonesView


class _Between(View, tag="waiting", tag_field="screen"):
    """The next game takes a moment to open, and a click on the last screen would land in it."""


class Pulse(View):
    """What changes between inputs."""

    level: float | None
    seconds_left: int | None
    zero_in: float | None


def pulse_of(host: AnyHost, zero_in: float | None, level: float | None) -> Pulse:
    return Pulse(
        None if level is None else round(level * _METER_BARS) / _METER_BARS,
        None if host.seconds_left is None else math.ceil(host.seconds_left - 1e-6),
        None if zero_in is None else round(zero_in, 1),
    )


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
        if isinstance(event, TurnStarted | GameOver):
            self._captions = [Caption("bygone", caption.text) for caption in self._captions]
        if isinstance(event, Understood | Buzzed | VotesCounted) or (
            isinstance(event, AnswerHeard) and event.said_by
        ):
            self._captions.append(Caption("heard", caption))
        elif isinstance(event, GameOver):
            self._captions.append(Caption("said", event.afterword))  # The podium shows the rest.
        elif event.aloud and not (isinstance(event, Question) and event.about is not About.AGAIN):
            self._captions.append(
                Caption("refused" if isinstance(event, Refused | NotUnderstood) else "said", caption)
            )

    def show(
        self, host: AnyHost, zero_in: float | None, level: float | None, phones: PhonesView = NO_PHONES
    ) -> None:
        """`level` is the microphone's, from 0 to 1. With no page open, nothing is built."""
        drawn = (
            host.state,
            host.notes,
            host.paused,
            host.ending,
            host.question and host.question.number,
            phones,
        )
        stale, self._told = self._told or drawn != self._drawn, False
        if not self._server.watched:
            if self._sent:
                self._server.forget()
            self._sent, self._drawn = {}, ()
            return
        if stale or time.monotonic() >= self._pulse_due:
            self._pulse_due = time.monotonic() + _PULSE_SECONDS
            self._publish("pulse", pulse_of(host, zero_in, level))
        if stale:
            self._drawn = drawn
            view = self._view_of(host) if host.ending in (None, Ending.LEAVE) else _Between()
            self._publish("shown", Shown(view, host.aloud, self._captions, phones))

    def _publish(self, kind: str, content: View) -> None:
        message = msgspec.json.encode({kind: content})
        if message != self._sent.get(kind):
            self._sent[kind] = message
            self._server.publish(kind, message)
