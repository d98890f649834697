"""The one thread that keeps the clock and the host. Each input is saved, and then announced."""

import queue
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from referee.app.stage import Stage
from referee.errors import MicrophoneLostError, RefereeError
from referee.events.common import GameOver, Paused, Refused
from referee.hearing.utterance import MICROPHONE
from referee.host.effects import StopCounting
from referee.host.host import AnyHost, Begin
from referee.host.inputs import Elapsed, Input, Intent, Line, MicrophoneBack, MicrophoneLost, Source, Unclear
from referee.host.step import step
from referee.listening.ears import Ears
from referee.samples import RATE
from referee.sound.room import Block

Save = Callable[[AnyHost], None]


class Microphone(Protocol):
    def listen(self) -> Block:
        """Raises `MicrophoneLostError`."""

    def reopen(self) -> bool: ...


class Session:
    """Typed: the game's time passes only when a line such as `+10` says so."""

    ears: Ears | None = None
    host: AnyHost
    """Set by `begin`."""

    def __init__(self, stage: Stage, linger: float = 0.0) -> None:
        """`linger` is how long a finished game waits, so that its last ruling can still be put right."""
        self.stage = stage
        self.on_moment: list[Callable[[], None]] = []
        """Called on the session's thread, many times a second."""
        self.on_input: list[Callable[[AnyHost], None]] = []
        """Given the host after each input, once its effects have been carried out."""
        self.watched: Callable[[], bool] = lambda: False
        """Whether someone has the table's screen open."""
        self.ended = False
        self._inbox: queue.SimpleQueue[Input | None] = queue.SimpleQueue()
        self.linger = linger
        self._asked = 0
        self._save: Save | None = None

    def send(self, given: Input) -> None:
        """From any thread."""
        self._inbox.put(replace(given, at=self.stage.now))

    def type(self, line: str | None) -> None:
        """From any thread. None is the end of typed input."""
        self._inbox.put(None if line is None else Input(Line(line), Source.KEYBOARD, self.stage.now))

    def begin(self, host: AnyHost, begin: Begin, save: Save | None = None) -> None:
        self.host = replace(host, aloud=self.ears is not None, now=self.stage.now, asked=self._asked)
        self._save = save
        self.take(Input(begin, Source.CLOCK))

    def run(self) -> AnyHost:
        idle = 0.0
        while not (self.host.ending or self.ended or idle > self.linger):
            seconds = self._pass_moment()
            for follower in self.on_moment:
                follower()
            done = self.host.state.over and not (self.host.question or self.stage.speaking or self.watched())
            idle = idle + seconds if done else 0.0
        # Programs rely on a finished game's last event being its end.
        if self.host.state.over and not isinstance(self.stage.last_event, GameOver):
            for event in self.host.situation:
                self.stage.show(event)
        if self.stage.zero is not None:
            self.stage.perform(StopCounting())
        return self.host

    def take(self, given: Input) -> None:
        host, effects = step(self.host, given)
        try:
            if self._save:
                self._save(host)
        except RefereeError as error:
            host, effects = self.host, (Refused(str(error)),)
            if given.source is Source.CLOCK and host.aloud:  # Or the timer would run out again at once.
                host, effects = replace(host, paused=True), (*effects, Paused())
        self.host, self._asked = host, host.asked
        for effect in effects:
            self.stage.perform(effect)
        for follower in self.on_input:
            follower(host)

    def _pass_moment(self) -> float:
        """Deals with what came in it, and returns its seconds."""
        began = time.monotonic()
        try:
            given = self._inbox.get(timeout=0.1)
        except queue.Empty:
            return time.monotonic() - began
        if given is None:
            self.ended = True
        else:
            self.take(given)
        return 0.0


class LiveSession(Session):
    """Its clock counts the microphone's samples, and does not wait for recognition."""

    ears: Ears

    def __init__(self, stage: Stage, linger: float, microphone: Microphone, ears: Ears) -> None:
        super().__init__(stage, linger)
        self.ears = ears
        self.vet: Callable[[Input], Input] = lambda given: Input(Unclear(), Source.PHONE)
        """Holds what was said into a phone to what its buttons could have done."""
        self._microphone = microphone
        self._samples = 0
        self._on_return: MicrophoneBack | None = None
        """Set while the microphone is lost."""

    def _pass_moment(self) -> float:
        while not (self._inbox.empty() or self.host.ending):
            # The keyboard is optional here, so its end is not the game's.
            if given := self._inbox.get():
                self.take(given)
        if self._on_return:
            if self._microphone.reopen():
                back, self._on_return = self._on_return, None
                self._tick(back)
            return 0.0
        try:
            block = self._microphone.listen()
        except MicrophoneLostError as error:
            self._on_return = MicrophoneBack(go_on=not self.host.paused)
            self._tick(MicrophoneLost(str(error)))
            return 0.0
        return self._hear(block)

    def _hear(self, block: Block) -> float:
        self.ears.feed(MICROPHONE, block.samples, block.own_voice, self.stage.zero)
        self._samples += len(block.samples)
        seconds, self.stage.now = self._samples / RATE - self.stage.now, self._samples / RATE
        self._tick(Elapsed(seconds, counts=not (self.stage.speaking or self.ears.hold_timer(self.host))))
        for given in self.ears.inputs(lambda: self.host):
            self.take(self.vet(given) if given.source is Source.PHONE else given)
        return seconds

    def _tick(self, intent: Intent) -> None:
        self.take(Input(intent, Source.CLOCK, self.stage.now))
