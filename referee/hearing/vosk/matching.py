"""Which phrase a transcript stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from referee.hearing.engine import ANY_REST, ANY_WORD
from referee.polish.sounds import sounds_of

NEAR = 0.7
"""The share of sounds that two texts must have in common to be taken for one another."""

# A near miss is never sure. It is all there is for a name that the model lacks.
_NEAR_WORTH = 0.8


def spoken(text: str) -> str:
    """As Vosk writes: in lower case, without punctuation."""
    return " ".join(re.findall(r"\w+", text.lower()))


def likeness(text: str, others: Iterable[str]) -> float:
    """From 0 to 1, by sound, to the nearest of the others."""
    return max(
        (Levenshtein.normalized_similarity(sounds_of(text), sounds_of(o)) for o in others), default=0.0
    )


class Phrases:
    def __init__(self, phrases: tuple[str, ...]) -> None:
        self._open = [
            phrase for phrase in phrases if phrase.endswith((ANY_WORD, ANY_REST)) and phrase != ANY_REST
        ]
        self._closed: dict[str, list[str]] = defaultdict(list)
        for phrase in dict.fromkeys(phrases):
            if spoken(phrase) and not phrase.endswith((ANY_WORD, ANY_REST)):
                self._closed[sounds_of(phrase)].append(phrase)
        self.grammar = [spoken(phrase) for alike in self._closed.values() for phrase in alike]

    def completions(self, transcript: str) -> list[str]:
        """The open phrases that the transcript may begin with, each with the transcript's ending."""
        return [spoken(text) for _, text, _ in self._fill(transcript, least=0.5)]

    def read(self, transcript: str) -> dict[str, float]:
        """The phrases that it may be, with shares that add up to 1 at most."""
        heard, shares = sounds_of(transcript), {}
        if not heard:
            return {}
        near = process.extract(
            heard, list(self._closed), scorer=Levenshtein.normalized_similarity, score_cutoff=NEAR
        )
        if near:
            best = near[0][1]
            tied = [phrase for sounds, score, _ in near if score == best for phrase in self._closed[sounds]]
            shares = dict.fromkeys(tied, _worth(best) / len(tied))
        # Of the open phrases, the one that accounts for most of the transcript comes first.
        for _, text, score in sorted(self._fill(transcript, NEAR), key=lambda filled: -filled[0]):
            if (left := 1 - sum(shares.values())) > 0.01:
                shares[text] = shares.get(text, 0.0) + left * _worth(score)
        return shares

    def _fill(self, transcript: str, least: float) -> list[tuple[float, str, float]]:
        words, filled = transcript.split(), []
        for phrase in self._open if words else ():
            head, one_word = phrase[:-1].strip(), phrase.endswith(ANY_WORD)
            cuts = [len(words) - 1] if one_word else range(len(words) + 1)
            score, cut = max((likeness(head, [" ".join(words[:cut])]), cut) for cut in cuts)
            if score >= least:
                filled.append((score * len(head) + one_word, " ".join([head, *words[cut:]]).strip(), score))
        return filled


def _worth(score: float) -> float:
    return 1.0 if score == 1 else _NEAR_WORTH * score
