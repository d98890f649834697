"""Answers at a simulated table from real recordings of single words, and how rulings on them are counted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from referee.hearing.engine import Chorus, Outcome
from referee.polish.morphology import readings
from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, carry, mix
from scripts.training.recordings import Row, read_clip, trimmed
from scripts.training.sounds import at_level, background, gain

Takes = dict[str, dict[str, Row]]
"""By word, then by speaker."""

_SPEAKING = {"solo": 1, "trio_same": 3, "trio_different": 3}


@dataclass(frozen=True)
class Truth:
    kind: str
    """same, different, solo, late, trio_same, trio_different, pair_for_trio or other_letter"""
    words: tuple[str, ...]

    @property
    def letter(self) -> str:
        first = self.words[0][0]
        return first if self.kind != "other_letter" else "k" if first == "m" else "m"

    @property
    def expected(self) -> int:
        return 3 if "trio" in self.kind else 2


def takes_of(rows: Iterable[Row]) -> Takes:
    """Only the forms that players answer with."""
    takes: Takes = defaultdict(dict)
    for row in rows:
        found = readings(row["text"]) if row["kind"] in ("word", "number") else ()
        if any((one.has("nom") or one.part in ("inf", "adv")) and not one.is_surname for one in found):
            takes[row["text"]].setdefault(row["speaker"], row)
    return dict(sorted(takes.items()))


def answers(takes: Takes, counts: Mapping[str, int], seed: int) -> Iterator[tuple[Truth, Samples]]:
    chance = np.random.default_rng(seed)
    for kind, count in counts.items():
        voices, differ = _SPEAKING.get(kind, 2), kind.endswith("different")
        words = [w for w, by in takes.items() if len(by) >= voices and (not differ or _rivals(takes, w))]
        # Dealt in turn, so that no word dominates.
        for word in np.resize(chance.permutation(words), count).tolist():
            said = [takes[word][speaker] for speaker in chance.permutation(list(takes[word]))[:voices]]
            if differ:
                said[-1] = _dissenter(takes, said, chance)
            sounds = [trimmed(read_clip(row)) for row in said]
            yield Truth(kind, tuple(row["text"] for row in said)), _at_table(sounds, kind == "late", chance)


def _rivals(takes: Takes, word: str) -> list[Row]:
    return [row for other in takes if other != word and other[0] == word[0] for row in takes[other].values()]


def _dissenter(takes: Takes, said: list[Row], chance: np.random.Generator) -> Row:
    """If possible the very speaker who would have agreed, so that the pair of voices gives nothing away."""
    rivals, speakers = _rivals(takes, said[0]["text"]), [row["speaker"] for row in said]
    pool = [row for row in rivals if row["speaker"] == speakers[-1]]
    pool = pool or [row for row in rivals if row["speaker"] not in speakers] or rivals
    return pool[chance.integers(len(pool))]


def _at_table(sounds: list[Samples], late: bool, chance: np.random.Generator) -> Samples:
    """Half a metre to a metre away, within 0.15 s and 4 dB of one another, over noise 25 dB down."""
    room = Acoustics(chance, decay=chance.uniform(0.3, 0.5))
    starts = chance.uniform(0.1, 0.25, len(sounds))
    starts[-1] += late * chance.uniform(0.7, 1.1)
    parts = [
        (start, at_level(carry(sound, room.seat(chance.uniform(0.5, 1))), chance.uniform(-27, -23)))
        for start, sound in zip(starts, sounds, strict=True)
    ]
    scene = mix(max(starts + [len(sound) / RATE for sound in sounds]) + 0.25, *parts)
    return scene + background(chance, len(scene)) * np.float32(gain(-50))


@dataclass(frozen=True)
class Measure:
    kinds: tuple[str, ...]
    holds: Callable[[Truth, Chorus], bool]

    def count(self, rulings: Iterable[tuple[Truth, Chorus]]) -> tuple[int, int]:
        """In how many of how many answers."""
        held = [self.holds(truth, chorus) for truth, chorus in rulings if truth.kind in self.kinds]
        return sum(held), len(held)


def _ruled(*outcomes: Outcome) -> Callable[[Truth, Chorus], bool]:
    return lambda _, chorus: chorus.outcome in outcomes


def _awarded(as_said: bool) -> Callable[[Truth, Chorus], bool]:
    return lambda truth, chorus: (
        chorus.outcome is Outcome.SAME and (str(chorus.heard.text).lower() == truth.words[0]) is as_said
    )


TRUE = ("same", "trio_same", "other_letter")
DIFFERENT = ("different", "trio_different")
RIGHT = {
    "true pair awarded": Measure(("same",), _awarded(as_said=True)),
    "true trio awarded": Measure(("trio_same",), _awarded(as_said=True)),
    "different words refused": Measure(DIFFERENT, _ruled(Outcome.DIFFERENT)),
    "lone voice caught": Measure(("solo",), _ruled(Outcome.SOLO)),
    "late voice caught": Measure(("late",), _ruled(Outcome.LATE)),
}
WRONG = {
    "award for different words": Measure(DIFFERENT, _ruled(Outcome.SAME)),
    "award without a chorus": Measure(("solo", "late"), _ruled(Outcome.SAME)),
    "pair awarded as a trio": Measure(("pair_for_trio",), _ruled(Outcome.SAME)),
    "award for a misheard word": Measure(TRUE, _awarded(as_said=False)),
    "true chorus refused": Measure(
        TRUE, _ruled(Outcome.DIFFERENT, Outcome.SOLO, Outcome.LATE, Outcome.SILENCE)
    ),
}
