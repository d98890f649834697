"""Recorded voices, seated in a room."""

import random
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from referee.demo.voices import LOUDNESS, SyntheticVoices
from referee.errors import RefereeError
from referee.samples import RATE, Samples
from referee.sound.files import read_audio
from referee.sound.room import Acoustics, carry
from scripts.training.recordings import read_table, trimmed

_COLUMNS = {"path", "speaker", "kind", "text"}


class Clips:
    def __init__(self, table: Path) -> None:
        self.takes: dict[str, dict[str, Path]] = defaultdict(dict)
        """From a text to its recording by each speaker."""
        self.sentences: list[str] = []
        self.slaps: list[Path] = []
        try:
            rows = read_table(table)
        except (OSError, UnicodeError) as error:
            raise RefereeError(f"Cannot read {table}: {error}") from error
        if not rows or not set(rows[0]) >= _COLUMNS:
            raise RefereeError(
                f"{table} needs rows under the tab-separated columns {', '.join(sorted(_COLUMNS))}."
            )
        for row in rows:
            path, text = Path(row["path"]), row["text"].strip().lower()
            if row["kind"] == "slap":
                self.slaps.append(path)
            elif row["kind"] in ("word", "number", "sentence") and text:
                self.takes[text].setdefault(row["speaker"], path)
                if row["kind"] == "sentence" and len(text.split()) > 2:
                    self.sentences.append(text)

    def words(self, speakers: int = 1) -> list[str]:
        return sorted(text for text, takes in self.takes.items() if text.isalpha() and len(takes) >= speakers)


def from_seat(samples: Samples, seat: Samples) -> Samples:
    heard = carry(samples, seat)
    return np.asarray(heard / np.abs(heard).max() * LOUDNESS, np.float32)


def spliced(pieces: list[Samples]) -> Samples:
    """At one level, with a short pause after each."""
    return np.concatenate([np.pad(piece / np.abs(piece).max(), (0, RATE // 12)) for piece in pieces])


class RecordedVoices:
    """Each player has a seat, but borrows the voice of whoever recorded the word."""

    def __init__(self, clips: Clips, players: tuple[str, ...], fallback: SyntheticVoices, seed: int) -> None:
        self._clips, self._fallback = clips, fallback
        self._pick = random.Random(seed)
        room = Acoustics(np.random.default_rng(seed))
        self._seats = {player: room.seat() for player in (*players, "")}
        self._queues: dict[str, list[Path]] = defaultdict(list)

    def say(self, player: str, text: str) -> Samples:
        pieces = [text] if text.lower() in self._clips.takes else re.split(r", | (?=i )|(?<= i) ", text)
        return self._from_seat(player, spliced([self._piece(player, piece) for piece in pieces]))

    def slap(self) -> Samples:
        slaps = self._clips.slaps
        return self._from_seat(
            "", self._next_take("", slaps)[: int(0.4 * RATE)] if slaps else self._fallback.slap()
        )

    def _piece(self, player: str, text: str) -> Samples:
        takes = self._clips.takes.get(text.lower())
        return (
            self._next_take(text.lower(), list(takes.values())) if takes else self._fallback.say(player, text)
        )

    def _next_take(self, text: str, paths: list[Path]) -> Samples:
        """Takes are dealt in turn, so that a chorus never doubles one recording."""
        queue = self._queues[text]
        if not queue:
            queue += self._pick.sample(paths, len(paths))
        queue.append(queue.pop(0))
        return trimmed(read_audio(queue[-1]))

    def _from_seat(self, player: str, samples: Samples) -> Samples:
        return from_seat(samples, self._seats[player]) * np.float32(self._pick.uniform(0.6, 1))
