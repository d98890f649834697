"""Real speakers, in groups that share nobody: for the projection, for the thresholds and for the report."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.samples import RATE, Samples
from scripts.training.recordings import Row, read_clip, read_table, trimmed

_WORD = round(0.6 * RATE)
_FADE = RATE // 50
_MOST_TAKES = 21


@dataclass(frozen=True)
class Speaker:
    name: str
    rows: list[Row]

    def takes(self) -> dict[str, Samples]:
        """By text. Sentences are cut into pieces as long as a word."""
        found: dict[str, Samples] = {}
        for row in self.rows[:_MOST_TAKES]:
            clip = trimmed(read_clip(row))
            if "sentence" not in row["kind"]:
                found[row["text"]] = clip
                continue
            for at in range(0, len(clip) - _WORD, _WORD):
                if (piece := clip[at : at + _WORD]).std() > 0.6 * clip.std():
                    found[f"{row['path']} {at}"] = faded(piece)
        return found


def faded(piece: Samples) -> Samples:
    ramp = np.minimum(np.arange(len(piece)) / _FADE, 1)
    return np.asarray(piece * ramp * ramp[::-1], np.float32)


def groups(clips: Path) -> dict[str, list[Speaker]]:
    """The speakers of `speechocean` are dealt out, and so are those of the Polish sets named `agh-`."""
    said: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in read_table(clips):
        if row["kind"] in ("word", "number", "foreign", "foreign-sentence") or row["set"] == "commonvoice":
            said[row["speaker"]].setdefault(row["text"], row)
    everyone = [Speaker(name, list(rows.values())) for name, rows in sorted(said.items())]
    polish = [one for one in everyone if one.name.startswith("agh-")]
    # These codes end in M1 for a man, K1 for a woman, and C1 or D1 for a child.
    polish.sort(key=lambda one: one.name[-2:])
    ocean = [one for one in everyone if one.rows[0]["set"] == "speechocean"]
    return {
        "projection": [
            one
            for one in everyone
            if all(row["use"] == "train" for row in one.rows)
            and one not in ocean[3::5] + ocean[4::5]
            and (len(one.rows) >= 4 or "sentence" in one.rows[0]["kind"])
        ],
        "thresholds, Polish": polish[::2],
        "thresholds, English": ocean[3::5],
        "Polish": polish[1::2],
        "Polish men": [one for one in polish[1::2] if one.name.endswith("M1")],
        "children": [one for one in ocean[4::5] if one.name.endswith("child")],
    }


def with_other_words(speakers: list[Speaker]) -> list[Speaker]:
    """The same voices again, ten words at a time. They show the projection what a word alone changes."""
    return [
        Speaker(f"{one.name}+{at}", one.rows[at : at + 10])
        for one in speakers
        if len(one.rows) > 60
        for at in range(_MOST_TAKES, min(len(one.rows) - 4, 100), 10)
    ]
