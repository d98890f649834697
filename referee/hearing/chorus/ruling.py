"""Turns the evidence about an answer into a ruling, or into `unsure`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.hearing.chorus.evidence import Cast, Evidence, Guess, another_ending_fits
from referee.hearing.chorus.network import Voices
from referee.hearing.engine import Chorus, Heard, Outcome, Reading

# The engine's score and the phones' fit count for this much in a word's log probability.
_ENGINE, _PHONES = 0.5, 0.1
_SURE = 0.9

_NAMING_PRIOR, _UNHEARD = 0.7, -6.0
_MARGIN = 0.3
# By the number of voices expected: the agreement that awards and that refuses, then the probability of
# enough voices that an award needs.
_AWARD = {2: 1.35, 3: 1.35}
_REFUSE = {2: -6.0, 3: -5.2}
_ENOUGH = {2: 0.85, 3: 0.65}
_IN_TIME = 0.5
_PERHAPS_ALONE = 0.2


@dataclass(frozen=True)
class Proof:
    """The probability that each fault needs from one network."""

    silence: float
    late: float
    too_few: dict[int, float]


WITH_ENCODER = Proof(silence=0.9, late=0.85, too_few={2: 0.92, 3: 0.985})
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


def one_word(opinions: Sequence[tuple[Cast, Guess]]) -> Heard:
    if not opinions:
        return Heard()
    scores = np.array([_ENGINE * guess.score + _PHONES * cast.fit for cast, guess in opinions])
    shares = np.exp(scores - np.logaddexp.reduce(scores))
    order = np.argsort(-shares)
    readings = tuple(Reading(opinions[place][1].text, float(shares[place])) for place in order)
    return Heard(readings, opinions[order[0]][1].known and readings[0].probability >= _SURE)


def agreement(evidence: Evidence, word: str) -> float:
    """Roughly the log odds that everyone said this word, against their saying different ones."""
    together = next(cast.score for cast in evidence.casts if cast.agrees and cast.words[0] == word)
    apart = next((cast.score for cast in evidence.casts if not cast.agrees), together)
    return evidence.voices.same + _MARGIN * (together - apart)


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
    voices, heard = evidence.voices, one_word(evidence.opinions)
    fault = plain_fault(voices, expected, together, WITH_ENCODER)
    if heard.text is None or fault is Outcome.SILENCE:
        return Chorus(fault or Outcome.UNSURE)
    odds, speaking = agreement(evidence, heard.text), len(evidence.casts[0].words)
    split = different_words(evidence)
    if split and odds < 0:
        refused = odds < _REFUSE[expected] and speaking == expected and voices.count[1] < _PERHAPS_ALONE
        return Chorus(
            fault or (Outcome.DIFFERENT if refused else Outcome.UNSURE), Heard(heard.readings), split
        )
    chorus = voices.count[expected:].sum() >= _ENOUGH[expected] and voices.apart(together) < _IN_TIME
    awarded = chorus and heard.sure and odds > _AWARD[expected]
    awarded = awarded and not another_ending_fits(voices.seats, heard.text, expected)
    return Chorus(fault or (Outcome.SAME if awarded else Outcome.UNSURE), heard, (heard.text,) * speaking)
