"""How the players sound. Each keeps one voice and one seat."""

import itertools
import random
import re
from pathlib import Path

import numpy as np

from referee.demo.actors import PlayerSounds
from referee.demo.voices import LOUDNESS
from referee.samples import RATE, Samples
from referee.sound.files import read_audio
from referee.sound.room import Acoustics
from referee.sound.shaping import resample
from referee.voice.effects import slap
from referee.voice.rhvoice import RHVOICE, RHVoice
from scripts.measuring.rehearsal.clips import Clips, from_seat, spliced
from scripts.measuring.rehearsal.words import Speakers
from scripts.training.recordings import trimmed

_BUILDS = (1.0, 1.12, 0.9)
"""Playing a voice faster gives it a smaller body. That makes twelve speakers of RHVoice's four."""


class RHVoices:
    def __init__(self, data: Path, players: tuple[str, ...], seed: int) -> None:
        self._engine, self._rng = RHVoice(data), random.Random(seed)
        voices = list(itertools.product(_BUILDS, RHVOICE))[: len(players)]
        self._voices = dict(zip(players, self._rng.sample(voices, len(voices)), strict=True))

    def say(self, player: str, text: str) -> Samples:
        """Never twice at one pace or pitch."""
        build, voice = self._voices[player]
        pace, pitch = self._rng.uniform(0.85, 1.15), self._rng.uniform(0.9, 1.15)
        return trimmed(
            resample(self._engine.say(text, voice, pace / build, pitch), round(RATE * build), RATE)
        )

    def slap(self) -> Samples:
        return slap(self._rng.randrange(100)) * LOUDNESS


class SeatedVoices:
    """A player's stand-in says whatever their speaker never recorded. Anyone's sentence will do for talk."""

    def __init__(
        self, clips: Clips, players: tuple[str, ...], speakers: Speakers, stand_ins: PlayerSounds, seed: int
    ) -> None:
        self.players = players
        self.last_said = "", np.zeros(0, np.float32)
        """As it left the mouth."""
        self._clips, self._speakers, self._stand_ins = clips, speakers, stand_ins
        self._rng = random.Random(seed)
        self._room = Acoustics(np.random.default_rng(seed))
        self._seats = {player: self._room.seat() for player in (*players, "")}

    def say(self, player: str, text: str) -> Samples:
        takes = self._clips.takes
        if text in self._clips.sentences:
            return self._from_seat(player, trimmed(read_audio(self._rng.choice(list(takes[text].values())))))
        pieces = re.split(r", | (?=i )|(?<= i) ", text.lower())
        paths = [takes.get(piece, {}).get(self._speakers.get(player, "")) for piece in pieces]
        if all(paths):
            return self._from_seat(player, spliced([trimmed(read_audio(path)) for path in paths if path]))
        return self._from_seat(player, self._stand_ins.say(player, text))

    def slap(self) -> Samples:
        if not self._clips.slaps:
            return self._from_seat("", self._stand_ins.slap())
        return self._from_seat(
            "", trimmed(read_audio(self._rng.choice(self._clips.slaps)))[: int(0.4 * RATE)]
        )

    def _from_seat(self, player: str, samples: Samples) -> Samples:
        # Nobody sits still, so half of the echo is new each time.
        response = (self._seats[player] + self._room.seat()) / np.sqrt(np.float32(2))
        response[0] = 1
        self.last_said = player, samples
        return from_seat(samples, response) * np.float32(self._rng.uniform(0.6, 1))
