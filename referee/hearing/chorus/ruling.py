"""Turns the evidence about an answer into a ruling, or into `unsure`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from referee.hearing.chorus.evidence import Cast, Evidence, Guess, another_ending_fits
from referee.hearing.chorus.network import Voices
from referee.hearing.engine import Chorus, Heard, Outcome, Reading

# The engine's score and the phones' fit count for this much in a word's log probability.
_ENGINE, _PHONES = 0.5, 0.1
_NAMING_PRIOR, _UNHEARD = 0.7, -6.0

# The log odds of the word that make it sure, and of agreement that award and that refuse.
_SURE, _AWARD, _REFUSE = 1.7, 1.4, -2.2
# Whisper follows one voice, so its lead may not outvote phones that hear a second word by this margin.
_SECOND_WORD = -2.0
# One word that stands out this clearly is seldom two, so refusing it takes more.
_CLEAR, _REFUSE_CLEAR = 0.999, -4.2
# By the number of voices expected, the probability of enough voices that an award needs.
_ENOUGH = {2: 0.9, 3: 0.4}
_IN_TIME = 0.25
_PERHAPS_ALONE = 0.2


@dataclass(frozen=True)
class Proof:
    """The probability that each fault needs from one network."""

    silence: float
    late: float
    too_few: dict[int, float]


WITH_ENCODER = Proof(silence=0.9, late=0.85, too_few={2: 0.9, 3: 0.985})
SPECTRUM_ALONE = Proof(silence=0.9, late=0.52, too_few={2: 0.8, 3: 0.985})


def plain_fault(voices: Voices, expected: int, together: float, proof: Proof) -> Outcome | None:
    """What needs no words to be heard."""
    if voices.count[0] > proof.silence:
        return Outcome.SILENCE
    if voices.apart(together) > proof.late and voices.count[2:].sum() > 0.5:
        return Outcome.LATE
    if voices.count[1:expected].sum() > proof.too_few[expected]:
        return Outcome.SOLO
    return None


def readings_of(opinions: Sequence[tuple[Cast, Guess]]) -> tuple[Reading, ...]:
    """The chorus as one word, best first."""
    scores = np.array([_ENGINE * guess.score + _PHONES * cast.fit for cast, guess in opinions])
    shares = np.exp(scores - np.logaddexp.reduce(scores))
    return tuple(Reading(opinions[place][1].text, float(shares[place])) for place in np.argsort(-shares))


class Weights(NamedTuple):
    agreement: float
    """The log odds that everyone said one word."""
    word: float
    """The log odds that such a word is the best reading."""
    margin: float
    """By how much the phones prefer that word in every voice to the best mixed cast."""


def weigh(evidence: Evidence, best: Reading) -> Weights:
    """The odds are logistic fits on table scenes."""
    cast, guess = next(opinion for opinion in evidence.opinions if opinion[1].text == best.text)
    mixed = next((other for other in evidence.casts if not other.agrees), cast)
    margin = float(np.clip(cast.score - mixed.score, -20, 8))
    rivals = [other.score for _, other in evidence.opinions if other is not guess]
    lead = float(np.clip(guess.score - max(rivals, default=-math.inf), -10, 10))
    clarity = math.log((best.probability + 2e-4) / (1 - best.probability + 2e-4))
    agreement = 0.95 + 0.78 * evidence.voices.same + 0.16 * margin + 0.09 * lead
    word = -1.7 + 0.75 * clarity + 0.05 * guess.score + 0.3 * cast.prior + 0.19 * lead + 0.06 * margin
    return Weights(agreement, word if guess.known else -math.inf, margin)


def different_words(evidence: Evidence) -> tuple[str, ...] | None:
    """The likeliest cast that disagrees. The engine often heard one of its words."""
    top = max(guess.score for _, guess in evidence.opinions)
    heard = {guess.text: max(guess.score - top, _UNHEARD) for _, guess in evidence.opinions}

    def worth(cast: Cast) -> float:
        support = sum(heard.get(word, _UNHEARD) for word in set(cast.words))
        return cast.score + _NAMING_PRIOR * cast.prior + _ENGINE * support

    best = max((cast for cast in evidence.casts if not cast.agrees), key=worth, default=None)
    return best.words if best else None


def decide(evidence: Evidence, expected: int, together: float) -> Chorus:
    voices = evidence.voices
    fault = plain_fault(voices, expected, together, WITH_ENCODER)
    if not evidence.opinions or fault is Outcome.SILENCE:
        return Chorus(fault or Outcome.UNSURE)
    readings, speaking = readings_of(evidence.opinions), len(evidence.casts[0].words)
    best, split = readings[0], different_words(evidence)
    agreement, word, margin = weigh(evidence, best)
    if split and agreement < 0:
        refused = agreement < (_REFUSE_CLEAR if best.probability > _CLEAR else _REFUSE)
        refused = refused and speaking == expected and voices.count[1] < _PERHAPS_ALONE
        return Chorus(fault or (Outcome.DIFFERENT if refused else Outcome.UNSURE), Heard(readings), split)
    chorus = voices.count[expected:].sum() >= _ENOUGH[expected] and voices.apart(together) < _IN_TIME
    awarded = chorus and word > _SURE and agreement > _AWARD and margin > _SECOND_WORD
    awarded = awarded and not another_ending_fits(voices.seats, best.text, expected)
    outcome = fault or (Outcome.SAME if awarded else Outcome.UNSURE)
    return Chorus(outcome, Heard(readings, word > _SURE), (best.text,) * speaking)
