"""Puts actors in a simulated room, and gives them synthetic voices."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from referee.demo.actors import Record
from referee.host.session import Session
from referee.host.stage import Stage
from referee.samples import RATE, Samples
from referee.sound.shaping import resample
from referee.sound.simulated import SimulatedRoom
from referee.voice.effects import slap
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser

LOUDNESS = 0.4
"""Leaves room for three voices at once."""


class SyntheticVoices:
    def __init__(self, synthesiser: Synthesiser, players: Sequence[str]) -> None:
        self._synthesiser = synthesiser
        self._voices = dict(zip(players, PLAYER_VOICES, strict=False))
        self._slaps = itertools.count()

    def say(self, player: str, text: str) -> Samples:
        samples, rate = self._synthesiser.render(text, voice=self._voices[player])
        return resample(samples * LOUDNESS, rate, RATE)

    def slap(self) -> Samples:
        return slap(next(self._slaps)) * LOUDNESS


class SimulatedTable:
    def __init__(self, room: SimulatedRoom, stage: Stage) -> None:
        self._room = room
        self._stage = stage

    @property
    def now(self) -> float:
        return self._room.now

    @property
    def referee_speaks(self) -> bool:
        return self._stage.speaking

    def sound(self, samples: Samples, at: float) -> float:
        return self._room.add(samples, at)


def seat(steps: Iterator[None], watch: Callable[[Record], None], session: Session) -> None:
    """Has players play along with the session, which ends when they are done."""

    def step(_dialogue: object) -> None:
        if next(steps, "done") and not session.stage.speaking:
            session.ended = True

    session.stage.watchers.append(lambda event, caption: watch(event.as_record() | {"text": caption}))
    session.on_step.append(step)
