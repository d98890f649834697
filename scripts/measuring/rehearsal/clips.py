"""Recorded voices, seated in a room."""

import csv
import random
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from referee.demo.stagehands import LOUDNESS, SyntheticVoices
from referee.errors import RefereeError
from referee.samples import RATE, Samples
from referee.sound.files import read_audio

_COLUMNS = {"path", "speaker", "kind", "text"}
_RING_SECONDS = 0.4


class Clips:
    def __init__(self, table: Path) -> None:
        self.takes: dict[str, dict[str, Path]] = defaultdict(dict)
        """From a text to its recording by each speaker."""
        self.sentences: list[str] = []
        self.slaps: list[Path] = []
        try:
            with table.open(encoding="utf-8-sig", newline="") as file:
                rows = list(csv.DictReader(file, delimiter="\t", restval=""))
        except (OSError, UnicodeError) as error:
            raise RefereeError(f"Cannot read {table}: {error}") from error
        if not rows or not set(rows[0]) >= _COLUMNS:
            raise RefereeError(
                f"{table} needs rows under the tab-separated columns {', '.join(sorted(_COLUMNS))}."
            )
        for row in rows:
            path, text = table.parent / row["path"], row["text"].strip().lower()
            if row["kind"] == "slap":
                self.slaps.append(path)
            elif row["kind"] in ("word", "number", "sentence") and text:
                self.takes[text].setdefault(row["speaker"], path)
                if row["kind"] == "sentence" and len(text.split()) > 2:
                    self.sentences.append(text)

    def words(self, speakers: int = 1) -> list[str]:
        return sorted(text for text, takes in self.takes.items() if text.isalpha() and len(takes) >= speakers)


def trimmed(samples: Samples) -> Samples:
    level = np.convolve(np.abs(samples), np.ones(160), "same")
    loud = np.flatnonzero(level >= 0.04 * level.max())
    return samples[max(0, loud[0] - 480) : loud[-1] + 1600]


class Seat:
    """An arm's length from the laptop in a living room: the walls give back half of the direct energy."""

    def __init__(self, chance: np.random.Generator) -> None:
        length = int(_RING_SECONDS * RATE)
        self._response = chance.standard_normal(length) * np.logspace(0, -3, length)
        self._response[:60] = 0
        self._response *= 0.7 / np.linalg.norm(self._response)
        self._response[0] = 1

    def carry(self, samples: Samples) -> Samples:
        """The sound as the microphone hears it."""
        size = len(samples) + len(self._response)
        heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(self._response, size), size)
        return np.asarray(heard / np.abs(heard).max() * LOUDNESS, np.float32)


class RecordedVoices:
    """Each player has a seat, but borrows the voice of whoever recorded the word."""

    def __init__(self, clips: Clips, players: tuple[str, ...], fallback: SyntheticVoices, seed: int) -> None:
        self._clips, self._fallback = clips, fallback
        self._pick = random.Random(seed)
        chance = np.random.default_rng(seed)
        self._seats = {player: Seat(chance) for player in (*players, "")}
        self._queues: dict[str, list[Path]] = defaultdict(list)

    def say(self, player: str, text: str) -> Samples:
        if takes := self._clips.takes.get(text.lower()):
            return self._from_seat(player, self._next_take(text.lower(), list(takes.values())))
        pieces: list[Samples] = []
        for piece in re.split(r", | (?=i )|(?<= i) ", text):
            takes = self._clips.takes.get(piece.lower())
            said = (
                self._next_take(piece.lower(), list(takes.values()))
                if takes
                else self._fallback.say(player, piece)
            )
            pieces += [said / np.abs(said).max(), np.zeros(RATE // 12, dtype=np.float32)]
        return self._from_seat(player, np.concatenate(pieces))

    def slap(self) -> Samples:
        slaps = self._clips.slaps
        return self._from_seat(
            "", self._next_take("", slaps)[: int(0.4 * RATE)] if slaps else self._fallback.slap()
        )

    def _next_take(self, text: str, paths: list[Path]) -> Samples:
        """Takes are dealt in turn, so that a chorus never doubles one recording."""
        queue = self._queues[text]
        if not queue:
            queue += self._pick.sample(paths, len(paths))
        queue.append(queue.pop(0))
        return trimmed(read_audio(queue[-1]))

    def _from_seat(self, player: str, samples: Samples) -> Samples:
        return self._seats[player].carry(samples) * np.float32(self._pick.uniform(0.6, 1))
