"""Turns the evidence about an answer into a ruling, or into `unsure`."""

from collections.abc import Sequence

import numpy as np

from referee.hearing.chorus.evidence import Cast, Evidence, Guess
from referee.hearing.chorus.network import Voices
from referee.hearing.engine import Chorus, Heard, Outcome, Reading

# A word's score, from the engine's and the phones'.
_ENGINE, _PHONES = 0.7, 0.1
_SURE = 0.9

_MARGIN = 0.4
# By the number of voices expected.
_AWARD = {2: 2.0, 3: 2.0}
_REFUSE = {2: -3.5, 3: -4.5}
_TOO_FEW = {2: 0.85, 3: 0.97}
_ENOUGH = {2: 0.7, 3: 0.4}

_SILENCE, _LATE, _IN_TIME = 0.9, 0.9, 0.5


def plain_fault(voices: Voices, expected: int, together: float, caution: float = 0.0) -> Outcome | None:
    """What needs no words to be heard. `caution` takes that share off the doubt allowed."""

    def beyond(probability: float, threshold: float) -> bool:
        return 1 - probability < (1 - threshold) * (1 - caution)

    if beyond(voices.count[0], _SILENCE):
        return Outcome.SILENCE
    if beyond(voices.apart(together), _LATE) and voices.count[2:].sum() > 0.5:
        return Outcome.LATE
    if beyond(voices.count[1:expected].sum(), _TOO_FEW[expected]):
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


def decide(evidence: Evidence, expected: int, together: float) -> Chorus:
    voices, heard = evidence.voices, one_word(evidence.opinions)
    fault = plain_fault(voices, expected, together)
    if heard.text is None or fault is Outcome.SILENCE:
        return Chorus(fault or Outcome.UNSURE)
    odds, speaking = agreement(evidence, heard.text), len(evidence.casts[0].words)
    split = next((cast.words for cast in evidence.casts if not cast.agrees), None)
    if split and odds < 0:
        refused = odds < _REFUSE[expected] and speaking == expected
        return Chorus(
            fault or (Outcome.DIFFERENT if refused else Outcome.UNSURE), Heard(heard.readings), split
        )
    chorus = voices.count[expected:].sum() >= _ENOUGH[expected] and voices.apart(together) < _IN_TIME
    awarded = chorus and heard.sure and odds > _AWARD[expected]
    return Chorus(fault or (Outcome.SAME if awarded else Outcome.UNSURE), heard, (heard.text,) * speaking)
