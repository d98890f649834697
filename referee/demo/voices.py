"""Synthetic voices for actors."""

import itertools
from collections.abc import Sequence

from referee.samples import RATE, Samples
from referee.sound.shaping import resample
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
