"""Boils the evidence about an answer down to its likely words and the few numbers that a ruling weighs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.hearing.chorus.evidence import Evidence, Guess, Hypothesis, ending_margin
from referee.hearing.engine import Reading

# These four rank words, and were set by trial on simulated scenes.
_ENGINE, _PHONES = 0.5, 0.1
"""What the engine's score and the phones' fit count for in a word's log probability."""
_NAMING_PRIOR = 0.7
"""A further weight on common words, when naming two that differ."""
_UNHEARD = -6.0
"""The least that the engine's score counts against a word: it may have followed the other voice."""


@dataclass(frozen=True)
class Signals:
    """Some are clipped, so that none can outvote all the others."""

    same: float
    """The network's log odds that all said one word."""
    margin: float
    """By how much the best word in every voice beats the best hypothesis of different words."""
    lead: float
    """By how much the engine prefers that word to any other."""
    clarity: float
    """The log odds of that word among the readings."""
    score: float
    """The engine's score for it."""
    prior: float
    ending: float
    """By how much it beats another form of it in one voice."""


@dataclass(frozen=True)
class Findings:
    readings: tuple[Reading, ...]
    """The chorus as one word, best first."""
    known: bool
    """Whether the dictionary or a hint has the best one."""
    different: tuple[str, ...] | None
    """The likeliest word for each voice, if they differed."""
    speaking: int
    signals: Signals


def examine(evidence: Evidence, expected: int) -> Findings | None:
    """None if no word was made out."""
    if not evidence.opinions:
        return None
    readings = _readings(evidence.opinions)
    best = readings[0]
    agreeing, guess = next(opinion for opinion in evidence.opinions if opinion[1].text == best.text)
    mixed = next((other for other in evidence.hypotheses if not other.agrees), agreeing)
    rival = max((other.score for _, other in evidence.opinions if other is not guess), default=-math.inf)
    signals = Signals(
        same=evidence.estimates.same,
        margin=float(np.clip(agreeing.score - mixed.score, -20, 8)),
        lead=float(np.clip(guess.score - rival, -10, 10)),
        clarity=math.log((best.probability + 2e-4) / (1 - best.probability + 2e-4)),
        score=guess.score,
        prior=agreeing.prior,
        ending=ending_margin(evidence.estimates.seats, best.text, expected),
    )
    return Findings(readings, guess.known, _different_words(evidence), len(agreeing.words), signals)


def _readings(opinions: Sequence[tuple[Hypothesis, Guess]]) -> tuple[Reading, ...]:
    scores = np.array([_ENGINE * guess.score + _PHONES * agreeing.fit for agreeing, guess in opinions])
    shares = np.exp(scores - np.logaddexp.reduce(scores))
    return tuple(Reading(opinions[place][1].text, float(shares[place])) for place in np.argsort(-shares))


def _different_words(evidence: Evidence) -> tuple[str, ...] | None:
    """The engine often heard one of them."""
    top = max(guess.score for _, guess in evidence.opinions)
    heard = {guess.text: max(guess.score - top, _UNHEARD) for _, guess in evidence.opinions}

    def worth(mixed: Hypothesis) -> float:
        support = sum(heard.get(word, _UNHEARD) for word in set(mixed.words))
        return mixed.score + _NAMING_PRIOR * mixed.prior + _ENGINE * support

    best = max((one for one in evidence.hypotheses if not one.agrees), key=worth, default=None)
    return best.words if best else None
