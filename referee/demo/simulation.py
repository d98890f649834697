"""A referee in a simulated room, with players who play along on that room's clock."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from referee.app.evening import Evening
from referee.app.games import AnyRecord, Box
from referee.app.session import LiveSession
from referee.app.stage import Stage
from referee.demo.actors import Told
from referee.events.common import Event
from referee.hearing.engine import Hearing
from referee.listening.ears import Ears
from referee.samples import Samples
from referee.sound.simulated import SimulatedRoom
from referee.voice.speaker import Speaker
from referee.voice.synthesis import Synthesiser


class Simulation:
    """Recognition takes no time on this clock."""

    def __init__(
        self, game: AnyRecord, room: SimulatedRoom, hearing: Hearing, synthesiser: Synthesiser | None
    ) -> None:
        """Without a synthesiser the referee is mute."""
        self._game, self._room = game, room
        stage = Stage(voice=Speaker(room, synthesiser) if synthesiser else None)
        self.session = LiveSession(stage, math.inf, room, Ears(hearing, patient=True))
        self.evening = Evening(self.session, Box())

    @property
    def now(self) -> float:
        return self._room.now

    @property
    def referee_speaks(self) -> bool:
        return self._room.referee_speaks

    def sound(self, samples: Samples, at: float) -> float:
        return self._room.add(samples, at)

    def type(self, line: str) -> None:
        self.session.type(line)

    def run(self, steps: Iterator[None], watch: Callable[[Told], None]) -> None:
        """Plays its game, which is not saved, until the steps end."""
        with self.seating(steps, watch):
            self.evening.open_game(self._game)
            self.session.run()

    @contextmanager
    def seating(self, steps: Iterator[None], watch: Callable[[Told], None]) -> Iterator[None]:
        """Has players play along with the session, which ends when they are done."""
        session = self.session

        def step() -> None:
            session.ended = bool(next(steps, "done"))

        def watcher(event: Event, caption: str) -> None:
            watch(event.as_record() | {"text": caption})

        session.stage.watchers.append(watcher)
        session.on_moment.append(step)
        yield
        session.stage.watchers.remove(watcher)
        session.on_moment.remove(step)
        session.ended = False
