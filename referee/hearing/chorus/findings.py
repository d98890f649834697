"""Boils the evidence about an answer down to its likely words and the numbers that a ruling weighs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.hearing.chorus.endings import forms_against
from referee.hearing.chorus.evidence import Cast, Evidence
from referee.hearing.chorus.timing import fits_of
from referee.hearing.chorus.weights import Signals, Weights, shares
from referee.hearing.engine import Reading
from referee.polish.sounds import pronounce

_UNHEARD = -8.0
"""The least that the engine's score counts against one of two words: it may have followed the other voice."""


@dataclass(frozen=True)
class Findings:
    readings: tuple[Reading, ...]
    """The chorus as one word, best first."""
    known: bool
    """Whether the dictionary, a hint or the theme has the best one."""
    different: tuple[str, ...]
    """The likeliest word for each voice, if they differed."""
    forms: dict[str, Signals]
    """The best one's other forms, with the signs that a voice said each."""
    signals: Signals


def as_one_word(evidence: Evidence) -> dict[Cast, Signals]:
    """The casts that agree on a word which the engine weighed, with what ranks them."""
    return {
        cast: {
            "sound": sound,
            "fit": cast.fit / len(cast.words),
            "chance": cast.words[0].chance,
            "phones": len(pronounce(cast.words[0].text)),
        }
        for cast in evidence.casts
        if cast.agrees and (sound := cast.words[0].sound) is not None
    }


def as_two_words(evidence: Evidence) -> dict[Cast, Signals]:
    """The casts that differ, with what ranks them."""
    sounds = {word: word.sound for cast in evidence.casts for word in cast.words if word.sound is not None}
    top = max(sounds.values(), default=0)
    heard = {word: max(sound - top, _UNHEARD) for word, sound in sounds.items()}
    return {
        cast: {
            "sound": sum(heard.get(word, _UNHEARD) for word in set(cast.words)),
            "fit": cast.fit,
            "chance": sum(word.chance for word in set(cast.words)),
            "phones": sum(len(pronounce(word.text)) for word in set(cast.words)),
        }
        for cast in evidence.casts
        if not cast.agrees
    }


def examine(evidence: Evidence, together: float, weights: Weights) -> Findings | None:
    """None if no word was made out."""
    if not (words := _ranked(as_one_word(evidence), weights.word)):
        return None
    pairs = _ranked(as_two_words(evidence), weights.pair)
    heard = tuple(Reading(cast.words[0].text, share) for cast, share in words)
    different = tuple(word.text for word in pairs[0][0].words) if pairs else ()
    best = words[0][0]
    forms = forms_against(evidence.estimates.seats, best.words[0].text, len(best.words))
    signals = _of_voices(evidence, best, together) | _of_words(evidence, best, words[0][1])
    return Findings(heard, best.words[0].known, different, forms, signals)


def _ranked(casts: dict[Cast, Signals], weights: Signals) -> list[tuple[Cast, float]]:
    chances = shares([(weights, signals) for signals in casts.values()])
    return sorted(zip(casts, chances, strict=True), key=lambda ranked: -ranked[1])


def _within(value: float, low: float, high: float) -> float:
    """Signals are bounded, so that none can outvote all the others."""
    return float(min(max(value, low), high))


def _odds(chance: float) -> float:
    return math.log((chance + 3e-4) / (1 - chance + 3e-4))


def _of_voices(evidence: Evidence, best: Cast, together: float) -> Signals:
    heard, voices = evidence.estimates, len(best.words)
    [fewer] = fits_of(heard.seats, [[best.words[0].text] * (voices - 1) + [""]])
    too_few, apart = _odds(float(heard.count[:voices].sum())), _odds(heard.apart(together))
    return {
        "base": 1.0,
        "trio": float(voices == 3),
        "same": _within(heard.same, -8, 8),
        "too_few": too_few,
        "too_few_of_three": too_few * (voices == 3),
        "fit_of_fewer": _within((fewer - best.fit) / 3, -8, 8),
        "apart": apart,
        "far_apart": max(apart, 0),
    }


def _total(casts: Sequence[Cast]) -> float:
    return float(np.logaddexp.reduce([cast.score for cast in casts], initial=-1e9))


def _of_words(evidence: Evidence, best: Cast, share: float) -> Signals:
    word, voices = best.words[0], len(best.words)
    mixed = [cast for cast in evidence.casts if not cast.agrees]
    rivals = [c.words[0].sound for c in evidence.casts if c.agrees and c is not best]
    sound, length = word.sound or 0.0, len(pronounce(word.text))
    return {
        "margin": _within(best.score - _total(mixed), -12, 12),
        "listed": float(word.listed),
        "misfit": _within(best.fit / voices / (length + 2), -4, 3),
        "clarity": _odds(share),
        "sound": _within(sound, -15, 6),
        "lead": _within(sound - max((r for r in rivals if r is not None), default=-math.inf), -8, 8),
        "chance": _within(word.chance, -14, 0),
        "length": math.log(length),
    }
