"""The loops that feed a dialogue: typed lines alone, or the microphone with the keyboard beside it."""

import queue
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from referee.host.dialogue import Dialogue
from referee.host.stage import Stage

_TIME_PASSES = re.compile(r"\+\s*(\d{1,6}(?:[.,]\d+)?)\s*s?")


class Session(ABC):
    def __init__(self, stage: Stage, linger: float) -> None:
        self.stage = stage
        self.lines: queue.Queue[str | None] = queue.Queue()
        """Typed or clicked, from any thread. None is the end of typed input."""
        self.on_step: list[Callable[[Dialogue], None]] = []
        """Called on the session's thread, many times a second."""
        self.watched: Callable[[], bool] = lambda: False
        """Whether someone has the table's screen open."""
        self.ended = False
        self._linger = linger

    def run(self, dialogue: Dialogue) -> None:
        """Goes on for a while after a game's end, in which its last ruling can still be put right."""
        dialogue.open()
        idle = 0.0
        while not (dialogue.finished or self.ended or idle > self._linger):
            seconds = self.step(dialogue)
            for follower in self.on_step:
                follower(dialogue)
            done = dialogue.over and not (dialogue.asking or self.stage.speaking or self.watched())
            idle = idle + seconds if done else 0.0
        dialogue.close()

    @abstractmethod
    def step(self, dialogue: Dialogue) -> float:
        """Handles what came in a moment, and returns the seconds that it took."""


class TypedSession(Session):
    """Game time passes only when a line such as `+10` says so."""

    def step(self, dialogue: Dialogue) -> float:
        began = time.monotonic()
        with suppress(queue.Empty):
            line = self.lines.get(timeout=0.1)
            if line is None:
                self.ended = True
            elif passes := _TIME_PASSES.fullmatch(line.strip()):
                seconds = float(passes[1].replace(",", "."))
                self.stage.now += seconds
                dialogue.pass_time(seconds)
            else:
                dialogue.read(line)
            return 0.0
        return time.monotonic() - began
