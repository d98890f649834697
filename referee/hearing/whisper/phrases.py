"""Which of many phrases was said, if any.

The speech is transcribed freely, the phrases that sound most like the transcript are scored by the decoder,
and they compete with the transcript itself, which stands for "none of these".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.hearing.engine import ANY_REST, Heard, Reading
from referee.hearing.whisper.decoder import Tree
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.phrasebook import Opening, PhraseBook, slips, sounds_of
from referee.hearing.whisper.search import Search, total
from referee.hearing.whisper.words import WordFinder, as_heard

_MOST_TOKENS = 40
_SHORTLIST = 8
_OPENINGS = 4
_SHORT = 7

# Log odds against the transcript.
_PER_NAT = 0.45
_PER_SOUND = 1.0
_PER_SLIP = -1.7
_BASE = 3.0
_OPEN_END = -1.0

_SURE = 0.85
_LEAST_SHARE = 0.2
_READINGS = 8


@dataclass(frozen=True)
class Match:
    text: str
    gap: float
    """The decoder's score, less that of the transcript."""
    sounds: int
    """How many sounds the phrase fixes."""
    slips: float
    """How many of them the transcript has otherwise."""
    doubt: float
    """The decoder's log probability of the transcript. The lower, the less it says against a phrase."""
    opening: Opening | None = None
    share: float = 1.0

    @property
    def odds(self) -> float:
        odds = _BASE + _PER_NAT * self.gap + _PER_SOUND * self.sounds + _PER_SLIP * self.slips
        return odds + _OPEN_END * (self.opening is not None) + math.log(self.share)


class PhraseFinder:
    def __init__(self, search: Search, words: WordFinder) -> None:
        self._search, self._words = search, words
        self._book = lru_cache(maxsize=16)(PhraseBook)

    def hear(self, tree: Tree, phrases: Sequence[str], letter: str | None) -> Heard:
        matches = self.matches(tree, self._book(tuple(phrases)))
        whole = total([0.0, *(match.odds for match in matches)])
        # Searching the dictionary is dear, so an open word is sought only where it might matter.
        likely = [match for match in matches if match.odds > whole - 4]
        matches = [filled for match in likely for filled in self._filled(tree, match, letter)]
        whole = total([0.0, *(match.odds for match in matches)])
        shares: dict[str, float] = {}
        for match in matches:
            shares[match.text] = shares.get(match.text, 0.0) + math.exp(match.odds - whole)
        if sum(shares.values()) < _LEAST_SHARE:
            return Heard()
        readings = tuple(Reading(*pair) for pair in sorted(shares.items(), key=lambda pair: -pair[1]))
        return Heard(readings[:_READINGS], readings[0].probability >= _SURE)

    def matches(self, tree: Tree, book: PhraseBook) -> list[Match]:
        transcript, branch = self._search.transcribe(tree, _MOST_TOKENS, book.rules_out)
        if not transcript:
            return []
        doubt = tree.score(branch)
        found = {transcript: {branch: doubt + self._search.ending(tree, branch)}}
        heard = sounds_of(transcript)
        closed = book.nearest(transcript, _SHORTLIST)
        if len(heard) <= _SHORT:
            # One wrong sound can leave nothing of a short word's likeness, so ask the decoder instead.
            encode = tree.decoder.tokens.encode
            first = {s: tree.next_score((), encode(f" {_capital(p[0])}")[0]) for s, p in book.words.items()}
            closed |= {s: book.words[s] for s in sorted(first, key=lambda s: -first[s])[:3]}
        openings = [o for o in book.openings(transcript) if o.marker == ANY_REST or 1 <= len(o.rest) <= 2]
        openings = sorted(openings, key=lambda o: (o.marker != ANY_REST, 2 * o.slips - o.sounds))
        completed = {o: " ".join([o.head, *o.rest]).strip() for o in openings[:_OPENINGS]}

        texts = [
            *(alike[0] for alike in closed.values()),
            *(text for o, text in completed.items() if o.slips),
        ]
        forced = self._search.force(tree, map(_capital, texts))
        by_sound: dict[str, dict[tuple[int, ...], float]] = {}
        for text, branches in (*found.items(), *forced.items()):
            by_sound.setdefault(sounds_of(text), {}).update(branches)
        best = total(by_sound[heard].values())

        def gap(sounds: str) -> float:
            return total(by_sound[sounds].values()) - best if sounds in by_sound else 0.0

        return [
            Match(phrase, gap(sounds), len(sounds), slips(heard, sounds), doubt, share=1 / len(alike))
            for sounds, alike in closed.items()
            for phrase in alike
        ] + [Match(text, gap(sounds_of(text)), o.sounds, o.slips, doubt, o) for o, text in completed.items()]

    def _filled(self, tree: Tree, match: Match, letter: str | None) -> list[Match]:
        if match.opening is None or match.opening.marker == ANY_REST:
            return [match]
        head = match.opening.head
        start = tree.decoder.tokens.encode(f" {_capital(head)}") if head else ()
        guesses = self._words.guesses(tree, Expectation(self._words.lexicon, letter), start)
        return [
            replace(match, text=f"{head} {reading.text}".strip(), share=reading.probability)
            for reading in as_heard(guesses).readings
            if " " not in reading.text and reading.probability > 1e-3
        ]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
