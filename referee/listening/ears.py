"""An ear for each source of sound, and the one worker on which all that they hear is recognised."""

import queue
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeGuard

from referee.hearing.ear import Ear, Speech
from referee.hearing.engine import Hearing
from referee.hearing.voicebook import VoiceBook
from referee.host.host import AnyHost
from referee.host.inputs import Input
from referee.listening.listener import Listener, Sound
from referee.samples import Samples

_STALE_TALK = 6.0
"""Seconds. A laptop that falls this far behind skips talk, so that a clue does not wait for it."""


class Ears:
    """All but the worker's `_recognise` runs on the clock's thread.

    The worker gets one sound at a time, with the host as the sounds before it have left it. A host never
    changes, so there is nothing to lock.
    """

    def __init__(self, hearing: Hearing, patient: bool = False) -> None:
        """`patient` ears hold the clock up while they recognise, as a simulated room needs."""
        self.hearing = hearing
        self.voices = VoiceBook()
        self._patient = patient
        self._ears: dict[str, Ear] = {}
        self._kind: type[Listener] = Listener
        self._listeners: dict[str, Listener] = {}
        self._zero: float | None = None
        self._sounds: deque[tuple[str, Sound]] = deque()
        self._worker = ThreadPoolExecutor(1, "recognition")
        self._job: tuple[Sound, Future[None]] | None = None
        self._made_out: queue.SimpleQueue[Input] = queue.SimpleQueue()

    @property
    def level(self) -> float:
        return max((ear.level for ear in self._ears.values()), default=0.0)

    @property
    def sound(self) -> Sound | None:
        """The one whose inputs are being given."""
        return self._job[0] if self._job else None

    def attend(self, kind: type[Listener]) -> None:
        """To another game. What was heard for the last one is dropped."""
        if self._job:
            wait([self._job[1]])
        self._kind, self._listeners, self._job, self._made_out = kind, {}, None, queue.SimpleQueue()
        self._sounds.clear()

    def feed(self, source: str, samples: Samples, own_voice: bool, zero: float | None) -> None:
        """`zero` is when an answer is due, while the referee counts down."""
        if source not in self._ears:
            self._ears[source] = Ear(source)
        if source not in self._listeners:
            self._listeners[source] = self._kind(self._ears[source], self.hearing, self.voices)
        if zero != self._zero:
            self._zero = zero
            for ear in self._ears.values():
                ear.cancel_answer()
                if zero is not None:
                    ear.await_answer(zero)
        self._sounds += ((source, sound) for sound in self._ears[source].feed(samples, own_voice))

    def hold_timer(self, host: AnyHost) -> bool:
        """Whether something that may have come in time is still being said, or made out."""
        sounds = [sound for _, sound in self._sounds] + ([self._job[0]] if self._job else [])
        if any(host.question or not _is_talk(sound) for sound in sounds):
            return True
        return any(listener.holds_timer(host) for listener in self._listeners.values())

    def inputs(self, host: Callable[[], AnyHost]) -> Iterator[Input]:
        """Those made out by now. Each must be given to the host before the next is asked for."""
        while self._job or self._sounds:
            if self._job is None:
                source, sound = self._sounds.popleft()
                if not _is_talk(sound) or self._ears[source].now < sound.end + _STALE_TALK:
                    hearing = self._listeners[source].hear(host(), sound)
                    self._job = sound, self._worker.submit(self._recognise, hearing)
                continue
            job = self._job[1]
            done = bool(wait([job], None if self._patient else 0).done)
            while not self._made_out.empty():
                yield self._made_out.get()
            if not done:
                return
            self._job = None
            job.result()  # An error on the worker is raised here.
        for listener in self._listeners.values():
            yield from listener.wait(host())

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _recognise(self, hearing: Iterator[Input]) -> None:
        for given in hearing:
            self._made_out.put(given)


def _is_talk(sound: Sound) -> TypeGuard[Speech]:
    return isinstance(sound, Speech) and not sound.slapped
