"""From the texts that a search found to ranked answers, and from those to probabilities."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from referee.hearing.engine import Heard, Reading
from referee.hearing.whisper.expectation import ON_THE_LETTER, Expectation, meant
from referee.hearing.whisper.search import Found, total
from referee.polish.sounds import homophones, sound_key

# Set by trial, as far as nothing else is said.
_RESPELT = 4
"""How many of the best guesses get their other spellings looked up."""
_LONGEST_RESPELT = 18
_UNWRITTEN = -3.0
"""How a spelling that the search never met scores against one that sounds the same."""

_SURE = 0.86
"""Chosen to keep sure but wrong words under 2%, on voices that the phone network never met."""
_SURE_OF_SEVERAL = 0.9
_READINGS = 6

_homophones = lru_cache(maxsize=2_000)(homophones)


@dataclass(frozen=True)
class Guess:
    text: str
    spoken: str
    """As the decoder wrote it, with any repeat or `się`."""
    known: bool
    """Whether the dictionary or a hint has each of its words."""
    score: float
    """A log probability, up to a constant."""
    sound: float
    """The decoder's part of the score."""
    misfit: float = 0.0
    """How far the phones heard are from the word's, in nats; nearer 0 is better."""

    @property
    def prior(self) -> float:
        """The rest of a score without phones, on the scale of the chorus's own list of words."""
        return self.score - self.sound - ON_THE_LETTER


def merge(found: Found, expectation: Expectation) -> list[Guess]:
    """Best first, one for each set of spellings that sound alike."""
    alike: dict[str, dict[str, float]] = {}
    for text, branches in found.items():
        alike.setdefault(sound_key("".join(meant(text))), {})[text] = total(branches.values())
    # Whisper spells by ear what it doesn't know, such as `bubr` for `bóbr`.
    for spellings in sorted(alike.values(), key=lambda group: -max(group.values()))[:_RESPELT]:
        written = max(spellings, key=spellings.__getitem__)
        least = spellings[written] + _UNWRITTEN
        letters = "".join(meant(written))
        for other in map(str.lower, _homophones(letters) if len(letters) <= _LONGEST_RESPELT else ()):
            spellings[other] = max(spellings.get(other, least), least)
    return sorted((_guess(group, expectation) for group in alike.values()), key=lambda guess: -guess.score)


def _guess(spellings: dict[str, float], expectation: Expectation) -> Guess:
    """Read in the players' favour: as one known word, and on the letter if it can be."""
    weighed = {spoken: expectation.weigh(spoken) for spoken in spellings}

    def favour(spoken: str) -> tuple[bool, bool, bool, float]:
        text, prior, known = weighed[spoken]
        return known, " " not in text, text[0].lower() == expectation.letter, prior + spellings[spoken] / 2

    text, _, known = weighed[max(spellings, key=favour)]
    sound = total(spellings.values())
    score = sound + max(prior for _, prior, _ in weighed.values())
    return Guess(text, max(spellings, key=spellings.__getitem__), known, score, sound)


def as_heard(guesses: Sequence[Guess]) -> Heard:
    """A rough estimate."""
    if not guesses:
        return Heard()
    best = guesses[0]
    # A logistic fit on table scenes, which no script repeats.
    # A lead alone is not enough: the best of bad guesses can have one.
    odds = (
        -0.1 + 0.55 * (best.score - _rest(guesses)) + 0.27 * min(best.sound, 4) + 0.45 * max(best.misfit, -9)
    )
    return heard_as(guesses, odds, _SURE, softened=0.7)


def heard_as(guesses: Sequence[Guess], odds: float, sure: float, softened: float = 1.0) -> Heard:
    """`odds` are the first one's. What the probabilities lack of 1 is the chance of a missed word."""
    best, rest, chance = guesses[0], _rest(guesses), 1 / (1 + math.exp(min(-odds, 50)))
    readings = [Reading(best.text, chance)]
    for guess in guesses[1:_READINGS]:
        by_lead = chance * math.exp(softened * (guess.score - best.score))
        readings.append(Reading(guess.text, min(by_lead, (1 - chance) * math.exp(guess.score - rest))))
    least = max(sure, _SURE_OF_SEVERAL) if " " in best.text else sure
    return Heard(tuple(readings), best.known and chance >= least)


def _rest(guesses: Sequence[Guess]) -> float:
    return total([guesses[0].score - 8, *(guess.score for guess in guesses[1:])])
