"""Answers at a simulated table, from recordings of single words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from referee.polish.morphology import readings
from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, carry, mix
from scripts.training.chorus.scoring import Truth
from scripts.training.chorus.takes import Take
from scripts.training.recordings import Row, read_clip, trimmed
from scripts.training.sounds import at_level, background, gain

Takes = dict[str, dict[str, Take]]
"""By word, then by speaker."""

_SPEAKING = {"solo": 1, "trio_same": 3, "trio_different": 3}


def dictated(rows: Iterable[Row]) -> list[Take]:
    said = (row for row in rows if row["kind"] in ("word", "number"))
    return [Take(row["text"], row["speaker"], "polish", trimmed(read_clip(row))) for row in said]


def playable(said: Iterable[Take]) -> Takes:
    """Only the forms that players answer with."""
    takes: Takes = defaultdict(dict)
    for take in said:
        if any((r.has("nom") or r.part in ("inf", "adv")) and not r.is_surname for r in readings(take.text)):
            takes[take.text].setdefault(take.speaker, take)
    return dict(sorted(takes.items()))


def split(said: list[Take]) -> tuple[Takes, Takes]:
    """Every second speaker, with the words on every second letter; and what shares neither with those."""
    takes = playable(said)
    speakers = set(sorted({speaker for by in takes.values() for speaker in by})[::2])
    by_letter = Counter(word[0] for word, by in takes.items() if len(by) > 1)
    letters = [letter for letter, _ in by_letter.most_common()][::2]
    return (
        playable(take for take in said if take.speaker in speakers and take.text[0] in letters),
        playable(take for take in said if take.speaker not in speakers and take.text[0] not in letters),
    )


def casts(
    takes: Takes, counts: Mapping[str, int], chance: np.random.Generator
) -> Iterator[tuple[str, list[Take]]]:
    """So many of each kind of scene, with who says what."""
    for kind, count in counts.items():
        voices, differ = _SPEAKING.get(kind, 2), kind.endswith("different")
        words = [w for w, by in takes.items() if len(by) >= voices and (not differ or _rivals(takes, w))]
        # Dealt in turn, so that no word dominates.
        for word in np.resize(chance.permutation(words), count).tolist():
            said = [takes[word][speaker] for speaker in chance.permutation(list(takes[word]))[:voices]]
            if differ:
                said[-1] = _dissenter(takes, said, chance)
            yield kind, said


def _rivals(takes: Takes, word: str) -> list[Take]:
    return [
        take for other in takes if other != word and other[0] == word[0] for take in takes[other].values()
    ]


def _dissenter(takes: Takes, said: list[Take], chance: np.random.Generator) -> Take:
    """If possible the very speaker who would have agreed, so that the pair of voices gives nothing away."""
    rivals, speakers = _rivals(takes, said[0].text), [take.speaker for take in said]
    pool = [take for take in rivals if take.speaker == speakers[-1]]
    pool = pool or [take for take in rivals if take.speaker not in speakers] or rivals
    return pool[chance.integers(len(pool))]


def at_table(
    kind: str, said: list[Take], chance: np.random.Generator, noise: float = 25
) -> tuple[Truth, Samples]:
    """Half a metre to a metre away, within 0.15 s and 4 dB of one another, over noise so many dB down."""
    sounds = [take.samples for take in said]
    room = Acoustics(chance, decay=chance.uniform(0.3, 0.5))
    starts = chance.uniform(0.1, 0.25, len(sounds))
    starts[-1] += (kind == "late") * chance.uniform(0.7, 1.1)
    parts = [
        (start, at_level(carry(sound, room.seat(chance.uniform(0.5, 1))), chance.uniform(-27, -23)))
        for start, sound in zip(starts, sounds, strict=True)
    ]
    scene = mix(max(starts + [len(sound) / RATE for sound in sounds]) + 0.25, *parts)
    first = said[0].text[0]
    letter = first if kind != "other_letter" else "k" if first == "m" else "m"
    truth = Truth(kind, letter, tuple(take.text for take in said))
    return truth, scene + background(chance, len(scene)) * np.float32(gain(-25 - noise))
