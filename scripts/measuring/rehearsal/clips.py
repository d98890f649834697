"""A table of recordings, and how they sound from a seat."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from referee.demo.voices import LOUDNESS
from referee.errors import RefereeError
from referee.samples import RATE, Samples
from referee.sound.room import carry
from scripts.training.recordings import read_table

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

    def words(self) -> list[str]:
        return sorted(text for text in self.takes if text.isalpha())


def from_seat(samples: Samples, seat: Samples) -> Samples:
    heard = carry(samples, seat)
    return np.asarray(heard / np.abs(heard).max() * LOUDNESS, np.float32)


def spliced(pieces: list[Samples]) -> Samples:
    """At one level, with a short pause after each."""
    return np.concatenate([np.pad(piece / np.abs(piece).max(), (0, RATE // 12)) for piece in pieces])
