"""A referee in a simulated room, with players who play along on that room's clock."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from referee.demo.actors import Told
from referee.events.common import Event
from referee.games.record import Record
from referee.games.word.rules import WORD_GAME
from referee.hearing.engine import Hearing
from referee.host.host import Host
from referee.host.live import LiveSession
from referee.host.session import Session
from referee.host.stage import Stage
from referee.host.tysiac.host import TysiacHost
from referee.host.word.host import Redeal, WordHost
from referee.host.word.own_words import OwnWords
from referee.samples import Samples
from referee.sound.simulated import SimulatedRoom
from referee.voice.narration import narrate
from referee.voice.speaker import Speaker
from referee.voice.synthesis import Synthesiser


class Simulation:
    """Recognition takes no time on this clock. `game` may be replaced between runs."""

    def __init__(
        self, game: Record[Any, Any], room: SimulatedRoom, hearing: Hearing, synthesiser: Synthesiser
    ) -> None:
        self.game, self._room = game, room
        self.session = LiveSession(Stage(narrate, [], Speaker(room, synthesiser)), math.inf, room, hearing)

    @property
    def now(self) -> float:
        return self._room.now

    @property
    def referee_speaks(self) -> bool:
        return self._room.referee_speaks

    def sound(self, samples: Samples, at: float) -> float:
        return self._room.add(samples, at)

    def type(self, line: str) -> None:
        self.session.lines.put(line)

    def run(self, steps: Iterator[None], watch: Callable[[Told], None], redeal: Redeal | None = None) -> None:
        """Ends with the steps."""
        leave = seat(steps, watch, self.session)
        self.session.run(host_of(self.game, self.session.stage, redeal))
        leave()


def host_of(game: Record[Any, Any], stage: Stage, redeal: Redeal | None = None) -> Host[Any, Any]:
    """Without a way to redeal, a swapped theme stays as it was."""
    if game.game is WORD_GAME:
        return WordHost(game, stage, OwnWords(), redeal or (lambda state: state.round))
    return TysiacHost(game, stage)


def seat(steps: Iterator[None], watch: Callable[[Told], None], session: Session) -> Callable[[], None]:
    """Has players play along with the session, which ends when they are done. Returns how they leave it."""

    def step(_dialogue: object) -> None:
        if next(steps, "done"):
            session.ended = True

    def watcher(event: Event, caption: str) -> None:
        watch(event.as_record() | {"text": caption})

    def leave() -> None:
        session.stage.watchers.remove(watcher)
        session.on_step.remove(step)
        session.ended = False

    session.stage.watchers.append(watcher)
    session.on_step.append(step)
    return leave
