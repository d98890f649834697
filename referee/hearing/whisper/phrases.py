"""Which of many phrases was said, if any.

The speech is transcribed freely, the phrases that sound most like the transcript are scored by the decoder,
and they compete with the transcript itself, which stands for "none of these".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from referee.hearing.engine import ANY_REST, ANY_WORD, Heard, Reading
from referee.hearing.whisper.decoder import Tree
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.search import Beam, Search, total, words_of
from referee.hearing.whisper.words import WordFinder, as_heard
from referee.polish.sounds import sound_key

_BEAM = Beam(width=3, depth=3.0, tokens=40)
_SHORTLIST = 6
_LEAST_LIKENESS = 0.4

# Log odds against the transcript.
_PER_NAT = 0.5
_PER_SOUND = 0.55
_PER_SLIP = -1.2
_BASE = 2.0
_OPEN_END = -3.0

_SURE = 0.85
_LEAST_SHARE = 0.2
_READINGS = 8


@lru_cache(maxsize=20_000)
def sounds_of(text: str) -> str:
    return "".join(map(sound_key, words_of(text)))


class PhraseBook:
    def __init__(self, phrases: tuple[str, ...]) -> None:
        self.closed: dict[str, list[str]] = {}
        """The phrases without a marker, by their sounds."""
        self.open = [phrase for phrase in phrases if phrase.endswith((ANY_WORD, ANY_REST))]
        for phrase in dict.fromkeys(phrases):
            if not phrase.endswith((ANY_WORD, ANY_REST)) and words_of(phrase):
                self.closed.setdefault(sounds_of(phrase), []).append(phrase)
        self.sounds = list(self.closed)
        self._beginnings: dict[int, list[str]] = {}

    def rules_out(self, beginning: str) -> bool:
        """Whether speech that begins so can be none of the phrases."""
        heard = sounds_of(beginning)
        if len(heard) < 10:
            return False
        if any(_split(beginning, phrase) for phrase in self.open):
            return False
        if len(heard) not in self._beginnings:
            self._beginnings[len(heard)] = list({sounds[: len(heard)] for sounds in self.sounds})
        return not _nearest(heard, self._beginnings[len(heard)], 1)


def _nearest(heard: str, choices: list[str], limit: int) -> list[str]:
    matches = process.extract(
        heard, choices, scorer=Levenshtein.normalized_similarity, limit=limit, score_cutoff=_LEAST_LIKENESS
    )
    return [match[0] for match in matches]


def _split(transcript: str, phrase: str) -> tuple[int, list[str]] | None:
    """How many sounds the transcript's beginning is off an open phrase's, and the words after it."""
    words, wanted = transcript.split(), sounds_of(phrase)
    slips, cut = min(
        (Levenshtein.distance(sounds_of(" ".join(words[:cut])), wanted), cut) for cut in range(len(words) + 1)
    )
    return (slips, words[cut:]) if slips <= (1 - _LEAST_LIKENESS) * len(wanted) else None


class _Free:
    def promise(self, text: str) -> float:
        return 0.2 * min(len(text), 30)

    prior = promise


@dataclass(frozen=True)
class Match:
    text: str
    gap: float
    """The decoder's score, less that of the transcript."""
    sounds: int
    slips: int
    is_open: bool = False
    share: float = 1.0

    @property
    def odds(self) -> float:
        odds = _BASE + _PER_NAT * self.gap + _PER_SOUND * self.sounds + _PER_SLIP * self.slips
        return odds + _OPEN_END * self.is_open + math.log(self.share)


class PhraseFinder:
    def __init__(self, search: Search, words: WordFinder) -> None:
        self._search, self._words = search, words
        self._book = lru_cache(maxsize=16)(PhraseBook)

    def hear(self, tree: Tree, phrases: Sequence[str], letter: str | None) -> Heard:
        matches = sorted(self.matches(tree, phrases, letter), key=lambda match: -match.odds)
        whole = total([0.0, *(match.odds for match in matches)])
        shares: dict[str, float] = {}
        for match in matches:
            shares[match.text] = shares.get(match.text, 0.0) + math.exp(match.odds - whole)
        if sum(shares.values()) < _LEAST_SHARE:
            return Heard()
        readings = tuple(Reading(*pair) for pair in sorted(shares.items(), key=lambda pair: -pair[1]))
        return Heard(readings[:_READINGS], readings[0].probability >= _SURE)

    def matches(self, tree: Tree, phrases: Sequence[str], letter: str | None) -> list[Match]:
        book = self._book(tuple(phrases))
        found = self._search.run(tree, _Free(), _BEAM, hopeless=book.rules_out)
        if not found:
            return []
        scores = {text: total(branches.values()) for text, branches in found.items()}
        transcript = max(scores, key=lambda text: scores[text] + _Free().prior(text))
        heard = sounds_of(transcript)
        shortlist = _nearest(heard, book.sounds, _SHORTLIST)
        forced = self._search.force(tree, [book.closed[sounds][0] for sounds in shortlist])
        matches = []
        for sounds in shortlist:
            alike = book.closed[sounds]
            score = max(
                [total(forced[alike[0]].values()), *(scores[t] for t in scores if sounds_of(t) == sounds)]
            )
            slips = Levenshtein.distance(heard, sounds)
            matches += [
                Match(p, score - scores[transcript], len(sounds), slips, share=1 / len(alike)) for p in alike
            ]
        for phrase in book.open:
            if not (split := _split(transcript, phrase)):
                continue
            slips, rest = split
            head, sounds = phrase[:-1].strip(), len(sounds_of(phrase))
            text = " ".join([head, *rest]).strip()
            gap = (
                total(self._search.force(tree, [text])[text].values()) - scores[transcript] if slips else 0.0
            )
            if phrase.endswith(ANY_REST):
                matches.append(Match(text, gap, sounds, slips, True))
            elif 1 <= len(rest) <= 2:
                start = tree.decoder.tokens.encode(f" {head}") if head else ()
                guesses = self._words.guesses(tree, Expectation(self._words.lexicon, letter, ()), start)
                matches += [
                    Match(f"{head} {r.text}".strip(), gap, sounds + 2, slips, True, r.probability)
                    for r in as_heard(guesses).readings
                    if " " not in r.text and r.probability > 0
                ]
        return matches
