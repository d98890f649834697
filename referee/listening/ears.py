"""An ear for each source of sound, and the one worker on which all that they hear is recognised."""

import queue
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TypeGuard

from referee.hearing.ear import Answer, Ear, Speech
from referee.hearing.engine import Hearing
from referee.hearing.utterance import MICROPHONE, PHONE, Utterance
from referee.hearing.voicebook import VoiceBook
from referee.host.host import AnyHost
from referee.host.inputs import Input
from referee.listening.listener import Listener, Sound
from referee.listening.streams import Streams
from referee.samples import Samples

_STALE_TALK = 6.0
"""Seconds. A laptop that falls this far behind skips talk, so that a clue does not wait for it."""


@dataclass(frozen=True)
class _Job:
    sound: Sound
    host: AnyHost
    work: Future[None]
    made_out: queue.SimpleQueue[Input]


class Ears:
    """All but the listeners' hearing runs on the clock's thread.

    The worker gets one sound at a time, with the host as the sounds before it have left it. A host never
    changes, and the worker's one write to an ear (`Ear.whole`) is one assignment, so nothing needs a lock.
    """

    def __init__(self, hearing: Hearing, patient: bool = False) -> None:
        """`patient` ears hold the clock up while they recognise, as a simulated room needs."""
        self.hearing = hearing
        self.voices = VoiceBook()
        self.streams = Streams()
        self.patient = patient
        self._ears: dict[str, Ear] = {}
        self._kind: type[Listener] = Listener
        self._listeners: dict[str, Listener] = {}
        self._zero: float | None = None
        self._sounds: deque[tuple[str, Sound]] = deque()
        self._worker = ThreadPoolExecutor(1, "recognition")
        self._job: _Job | None = None
        self._ahead: _Job | None = None
        """The last that was begun on a sound which an ear only foresaw."""

    @property
    def level(self) -> float:
        return max((ear.level for ear in self._ears.values()), default=0.0)

    @property
    def sound(self) -> Sound | None:
        """The one whose inputs are being given."""
        return self._job.sound if self._job else None

    def attend(self, kind: type[Listener]) -> None:
        """To another game. What was heard for the last one is dropped."""
        wait([job.work for job in (self._job, self._ahead) if job])
        self._kind, self._listeners, self._job, self._ahead = kind, {}, None, None
        self._sounds.clear()

    def feed(self, source: str, samples: Samples, own_voice: bool, zero: float | None) -> None:
        """`zero` is when an answer is due, while the referee counts down."""
        if source not in self._ears:
            self._ears[source] = Ear(source)
        if source not in self._listeners:
            self._listeners[source] = self._kind(self._ears[source], self.hearing, self.voices)
            self._listeners[source].streams = self.streams
        if zero != self._zero:
            self._zero = zero
            for ear in self._ears.values():
                ear.cancel_answer()
                if zero is not None:
                    ear.await_answer(zero)
        self._sounds += ((source, sound) for sound in self._ears[source].feed(samples, own_voice))

    def take_reply(self, player: str, samples: Samples) -> None:
        """One that was spoken into a phone. It waits its turn among the microphone's sounds."""
        if ear := self._ears.get(MICROPHONE):
            self._sounds.append(
                (MICROPHONE, Speech(ear.now, ear.now, Utterance(samples, f"{PHONE}{player}"), False, False))
            )

    def hold_timer(self, host: AnyHost) -> bool:
        """Whether something that may have come in time is still being said, or made out."""
        sounds = [sound for _, sound in self._sounds] + ([self._job.sound] if self._job else [])
        if any(host.question or not _is_talk(sound) for sound in sounds):
            return True
        return any(listener.holds_timer(host) for listener in self._listeners.values())

    def inputs(self, host: Callable[[], AnyHost]) -> Iterator[Input]:
        """Those made out by now. Each must be given to the host before the next is asked for."""
        while self._job or self._sounds:
            if (job := self._job) is None:
                self._job = self._take_up(*self._sounds.popleft(), host())
                continue
            done = self._is_done(job)
            while not job.made_out.empty():
                yield job.made_out.get()
            if not done:
                return
            self._job = None
            job.work.result()  # An error on the worker is raised here.
        if self._ahead and not self._is_done(self._ahead):
            return
        for listener in self._listeners.values():
            yield from listener.wait(host())
        self._look_ahead(host())

    def in_turn(self, work: Callable[[], None]) -> Future[None]:
        """Has the worker do it between two sounds."""
        return self._worker.submit(work)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _take_up(self, source: str, sound: Sound, host: AnyHost) -> _Job | None:
        ahead = self._ahead
        if isinstance(sound, Speech) and sound.utterance.source != source:
            return self._begin(sound, host, self._listeners[source].hear_from_phone(host, sound))
        if isinstance(sound, Answer) and ahead and ahead.sound is sound and ahead.host.record is host.record:
            return ahead
        if _is_talk(sound) and self._ears[source].now >= sound.end + _STALE_TALK:
            return None
        return self._begin(sound, host, self._listeners[source].hear(host, sound))

    def _look_ahead(self, host: AnyHost) -> None:
        """Spends a pause on what came before it. Nothing comes of that until the ear is certain."""
        for source, listener in self._listeners.items():
            sound = self._ears[source].foreseen
            if sound is None or (self._ahead and self._ahead.sound is sound):
                continue
            if isinstance(sound, Answer):
                self._ahead = self._begin(sound, host, listener.hear(host, sound))
            elif host.question:  # Other talk is mostly not for the referee, and would hold a clue up.
                self._ahead = self._begin(sound, host, listener.prepare(host, sound))
            return

    def _begin(self, sound: Sound, host: AnyHost, hearing: Iterator[Input]) -> _Job:
        made_out: queue.SimpleQueue[Input] = queue.SimpleQueue()

        def recognise() -> None:
            for given in hearing:
                made_out.put(given)

        return _Job(sound, host, self._worker.submit(recognise), made_out)

    def _is_done(self, job: _Job) -> bool:
        return bool(wait([job.work], None if self.patient else 0).done)


def _is_talk(sound: Sound) -> TypeGuard[Speech]:
    return isinstance(sound, Speech) and not sound.slapped
