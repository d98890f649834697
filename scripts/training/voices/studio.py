"""Seats speakers at simulated tables, and keeps the timbre of all that they say."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import numpy as np
import onnx.utils

from referee.games.word.state import form_sides
from referee.hearing.utterance import Utterance
from referee.hearing.voiceprints import LAYERS, Voiceprint, timbre
from referee.hearing.whisper.encoder import Encoder
from referee.hearing.whisper.runtime import Session
from referee.hearing.window import speech_window
from referee.provision.whisper import whisper_folder
from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, carry, mix
from scripts.training.recordings import clips_of, read_table, trimmed
from scripts.training.sounds import pick
from scripts.training.voices.speakers import Speaker, faded

T = TypeVar("T")
Timbre = Voiceprint | None
"""None where no speech was found."""

_MOST_ATTEMPTS = 16
_TAKES = 10
_REPLY = round(0.4 * RATE)


@dataclass(frozen=True)
class Tried:
    players: tuple[str, ...]
    """All who answered, the clue giver first."""
    clue: Timbre
    chorus: Timbre


@dataclass(frozen=True)
class Game:
    introductions: dict[str, Timbre]
    replies: dict[str, Timbre]
    """A syllable or two from each player."""
    attempts: list[Tried]


class Studio:
    def __init__(self, cache: Path, clips: Path, use: str) -> None:
        """Its slaps are the clips with that `use`."""
        cache.mkdir(parents=True, exist_ok=True)
        slaps = clips_of([row for row in read_table(clips) if row["use"] == use], "slap")
        self._cache, self._slaps = cache, [trimmed(slap)[: RATE // 3] for slap in slaps]
        self._encoder = Encoder(whisper_folder(), 1)
        # The encoder cut off after the layers that a voiceprint reads is four times as fast.
        self._outputs = [f"hidden{layer}" for layer in range(LAYERS)]
        self._inputs = ["features", "positions"]
        self._inputs += [f"{a}{n}" for a in ("past_keys", "past_values", "bias") for n in range(LAYERS - 1)]
        if not (cut := cache / "encoder.onnx").exists():
            whole = whisper_folder() / "encoder.onnx"
            onnx.utils.extract_model(whole, cut, self._inputs, self._outputs, check_model=False)
        self._session = Session(cut, 1)
        self._positions = np.load(whisper_folder() / "frame_positions.npy")
        self._chance = np.random.default_rng(0)

    def alone(self, speaker: Speaker) -> list[Timbre]:
        """In a new room each time, so that the room cannot stand in for the voice. Half are slapped."""

        def record() -> list[Timbre]:
            takes = list(speaker.takes().values())[:_TAKES]
            return [self._hear(self._room(1), [take], at % 2 == 1) for at, take in enumerate(takes)]

        return self._kept(speaker.name, record)

    def game(self, name: str, speakers: Sequence[Speaker], players: int) -> Game:
        """No recording is used twice, so the game ends when the speakers run out of words."""
        return self._kept(name, lambda: self._play(speakers, players))

    def _play(self, speakers: Sequence[Speaker], count: int) -> Game:
        chance = self._chance
        seated = [speakers[at] for at in chance.choice(len(speakers), count, replace=False)]
        left: dict[str, dict[str, Samples]] = {one.name: one.takes() for one in seated}
        room, places, noise = self._room(count)
        seats, sides = dict(zip(left, places, strict=True)), form_sides(tuple(left))

        def one_of(choices: Sequence[T]) -> T:
            return choices[int(chance.integers(len(choices)))]

        def take(player: str, text: str | None = None) -> Samples:
            return left[player].pop(text or one_of(list(left[player])))

        def hear(players: Sequence[str], takes: list[Samples], slapped: bool = False) -> Timbre:
            return self._hear((room, [seats[player] for player in players], noise), takes, slapped)

        introductions = {one: hear([one], [np.concatenate([take(one), take(one)])]) for one in left}
        replies = {one: hear([one], [faded(take(one)[:_REPLY])]) for one in left}
        lineups = [(one, *(other for other in side if other != one)) for side in sides for one in side]
        if len(sides[0]) == 1:
            lineups = [(one, other) for one in left for other in left if other != one]
        attempts: list[Tried] = []
        while len(attempts) < _MOST_ATTEMPTS and (
            lineups := [lineup for lineup in lineups if _has_words(lineup, left)]
        ):
            lineup = one_of(lineups)
            clue = hear(lineup[:1], [take(lineup[0])], slapped=True)
            common = [text for text in left[lineup[0]] if all(text in left[one] for one in lineup)]
            word = one_of(common) if common else None
            attempts.append(Tried(lineup, clue, hear(lineup, [take(one, word) for one in lineup])))
        return Game(introductions, replies, attempts)

    def _room(self, seats: int) -> tuple[Acoustics, list[Samples], float]:
        chance = self._chance
        room = Acoustics(chance, chance.uniform(0.3, 0.5))
        return room, [room.seat() for _ in range(seats)], 10 ** chance.uniform(-2, -1)

    def _hear(
        self, venue: tuple[Acoustics, list[Samples], float], takes: list[Samples], slapped: bool = False
    ) -> Timbre:
        (room, seats, noise), chance = venue, self._chance
        parts = []
        for take, seat in zip(takes, seats, strict=True):
            # Nobody sits still, so half of the echo is new each time.
            response = (seat + room.seat()) / np.sqrt(np.float32(2))
            response[0] = 1
            parts.append(carry(take, response))
        if slapped:
            parts.append(carry(pick(chance, self._slaps), room.seat()))
        levelled = [part / np.abs(part).max() * 10 ** chance.uniform(-0.15, 0.15) for part in parts]
        seconds = max(map(len, takes)) / RATE + 0.45
        said = mix(seconds, *((chance.uniform(0.1, 0.25), part) for part in levelled))
        said += chance.standard_normal(len(said), np.float32) * noise * said.std()
        window = speech_window(Utterance(said / np.abs(said).max() * chance.uniform(0.2, 0.6)))
        return self._timbre(window.samples) if window else None

    def _timbre(self, samples: Samples) -> Voiceprint:
        features, padding = self._encoder.features(samples), self._encoder.padding
        frames = features.shape[1] // 2
        given = {"features": features[None], "positions": self._positions[:frames]} | padding.as_past()
        given |= {f"bias{layer}": bias for layer, bias in enumerate(padding.bias_with(frames))}
        return timbre(self._session.run(self._outputs, {name: given[name] for name in self._inputs}))

    def _kept(self, name: str, record: Callable[[], T]) -> T:
        """The name is the seed."""
        path = self._cache / f"{name}.pickle"
        if not path.exists():
            self._chance = np.random.default_rng(crc32(name.encode()))
            path.write_bytes(pickle.dumps(record()))
        kept: T = pickle.loads(path.read_bytes())
        return kept


def _has_words(lineup: Sequence[str], left: dict[str, dict[str, Samples]]) -> bool:
    return len(left[lineup[0]]) > 1 and all(left[one] for one in lineup)
