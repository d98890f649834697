"""From how each phone scores the likely words to a ruling. scripts/training/chorus/fit_near.py fits it."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from referee.bundled import MODELS
from referee.hearing.chorus.endings import other_forms
from referee.hearing.chorus.search import Floats
from referee.hearing.chorus.weights import Event, Signals, chances_of, read_fit
from referee.hearing.engine import Chorus, Heard, Outcome, Reading
from referee.polish.sounds import pronounce

_READINGS = 6
_NEARLY = 0.06
"""Seconds. Onsets are found about this exactly, so a gap this near the table's limit is asked about."""


@dataclass(frozen=True)
class NearWeights:
    format: Literal[2]
    contrast: dict[int, float]
    """For two phones and for three, the least at which each is held up to a voice of its own."""
    events: dict[Event, Signals]
    award: float
    refuse: float


@cache
def near_weights() -> NearWeights:
    return read_fit(MODELS / "near_ruling.json", NearWeights)


@dataclass(frozen=True)
class Scores:
    words: list[str]
    known: list[bool]
    chance: Floats
    """Each word's log probability before anything is heard."""
    sound: Floats
    fit: Floats
    """[phone, word]: by Whisper, and by the chorus network's phones."""
    gap: float

    @property
    def heard(self) -> Floats:
        """The two listened to one sound, so each counts half."""
        return (self.sound + self.fit) / 2

    def own_words(self) -> list[str]:
        return [self.words[at] for at in (self.heard + self.chance).argmax(axis=1)]


@dataclass(frozen=True)
class Compared:
    readings: tuple[Reading, ...]
    """As one word, best first."""
    known: bool
    different: tuple[str, ...]
    """Each phone's word, if they are not all the same."""
    signals: Signals


def compare(scores: Scores) -> Compared:
    heard, chance = scores.heard, scores.chance
    alone, together = heard + chance, heard.sum(axis=0) + chance
    order = np.argsort(-together)
    best, whole = int(order[0]), np.logaddexp.reduce(together)
    # The cheapest way to differ: one phone gives up the word that all of them would take.
    others = np.where(np.arange(len(chance)) == best, -1e3, alone)
    preference = heard[:, best] - others.max(axis=1)
    own = alone.argmax(axis=1)
    if len(set(own)) == 1:
        own[preference.argmin()] = others[preference.argmin()].argmax()
    sounds = {pronounce(form) for form in other_forms(scores.words[best])}
    forms = heard[:, [pronounce(word) in sounds for word in scores.words]]
    signals = {
        "base": 1.0,
        "trio": float(len(heard) == 3),
        "margin": np.clip(preference.min(), -12, 12),
        "lead": np.clip((alone[:, best] - others.max(axis=1)).min(), -8, 8),
        "clarity": np.clip(together[best] - np.logaddexp.reduce([-1e3, *together[order[1:]]]), -3, 10),
        "sound": np.clip(scores.sound[:, best].min(), -15, 6),
        "best_sound": np.clip(scores.sound[:, best].max(), -15, 6),
        "ending": np.clip((heard[:, best] - forms.max(axis=1, initial=-1e3)).min(), -3, 6),
        "agree": len(set(scores.own_words())) == 1,
        "length": math.log(len(pronounce(scores.words[best]))),
        "fit": np.clip(scores.fit[:, best].min(), -12, 0),
        "chance": np.clip(scores.chance[best], -14, 0),
    }
    return Compared(
        tuple(Reading(scores.words[at], math.exp(together[at] - whole)) for at in order[:_READINGS]),
        scores.known[best],
        tuple(scores.words[at] for at in own),
        {name: float(value) for name, value in signals.items()},
    )


def decide(scores: Scores, together: float, weights: NearWeights) -> Chorus:
    found = compare(scores)
    chance = chances_of(weights.events, found.signals)
    agreed, differ = (found.readings[0].text,) * len(scores.sound), chance[Event.DIFFERENT]
    sure = found.known and chance[Event.CHORUS] >= weights.award
    if scores.gap > together + _NEARLY:
        return Chorus(Outcome.LATE, Heard(found.readings, sure), found.different if differ > 0.5 else agreed)
    if sure:
        in_time = scores.gap <= max(together - _NEARLY, together * 0.8)
        return Chorus(Outcome.SAME if in_time else Outcome.UNSURE, Heard(found.readings, sure), agreed)
    outcome = Outcome.DIFFERENT if differ >= weights.refuse else Outcome.UNSURE
    return Chorus(outcome, Heard(found.readings), found.different if differ > 0.5 else agreed)
