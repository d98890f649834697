"""Which of many phrases was said, if any.

The speech is transcribed freely, the phrases that sound most like the transcript are scored by the decoder,
and they compete with the transcript itself, which stands for "none of these". In brief speech Whisper has no
context to go by, so the phones help to find phrases and to weigh them.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.hearing.engine import ANY_REST, ANY_WORD, Heard, Reading
from referee.hearing.pace import longest_saying
from referee.hearing.whisper.decoder import Branch, Tree
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.guesses import as_heard
from referee.hearing.whisper.phones import Phones
from referee.hearing.whisper.phrasebook import Opening, PhraseBook, sounds_of
from referee.hearing.whisper.search import Search, total, words_of
from referee.hearing.whisper.transcripts import Transcripts, as_written, transcribe
from referee.hearing.whisper.words import WordFinder
from referee.polish.text import capital

# All of these, and the weights below, were set by trial on recorded replies and synthesised commands.
_SHORTLIST = 8
_SHORT = 7
"""Sounds. One wrong sound can leave nothing of so short a word's likeness."""
_SHORTEST = 3
"""Sounds. A number this short, such as "trzy", may look nothing like its transcript."""
BRIEF = 1.2
"""Seconds of voice. The phones are learnt from single words, and 99% of those are shorter."""
_BY_PHONES = 2
"""So many phrases of one word are scored because the phones fit them, whatever was written."""
_MOST_FIT = 4.0
"""Nats. A name may not be said as it is spelt, so the phones have no veto."""

_OPEN_END = {ANY_WORD: -1.5, ANY_REST: -2.5}
"""Log odds, by which a phrase that fits whole beats one with an open end."""

_SURE = 0.85
_UNSURE = 0.7
"""The most that a doubtful phrase can have."""
_DISTRUST = 1.875
"""A phrase stops being sure once the voice is 8% too long for it."""
_LEAST_SHARE = 0.2
"""With less for all phrases together, the speech was none of them."""
_READINGS = 8


@dataclass(frozen=True)
class Weights:
    """Log odds against the transcript."""

    base: float
    per_nat: float
    per_sound: float
    per_slip: float
    per_doubt: float


_USUAL = Weights(3.5, 0.55, 0.9, -1.4, -0.3)
# Among short numbers a transcript's spelling misleads ("cześć" for "trzy"), so the decoder has more say.
_AMONG_NUMBERS = Weights(3.5, 0.75, 0.65, -0.65, 0.0)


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
    clear: bool = True
    """False for an unclear call, or an open word that the dictionary lacks. Neither can be sure."""
    weights: Weights = _USUAL
    fit: float = 0.0
    """The phones' score, less that of the transcript."""

    @property
    def odds(self) -> float:
        by = self.weights
        odds = by.base + by.per_nat * self.gap + by.per_sound * self.sounds + math.log(self.share)
        odds += min(max(self.fit, -_MOST_FIT), _MOST_FIT)
        if self.slips:
            odds += by.per_slip * self.slips + by.per_doubt * max(self.doubt, -15)
        return odds + (_OPEN_END[self.opening.marker] if self.opening else 0)

    def trust(self, voiced: float) -> float:
        """Below 1 if the voice went on too long for the phrase: Whisper leaves out a mumbled word."""
        most = 1.0 if self.clear else _UNSURE
        if self.opening and self.opening.marker == ANY_REST:
            return most
        excess = voiced / longest_saying(self.text) - 1
        return min(most, max(_UNSURE, 1 - _DISTRUST * excess))


class PhraseFinder:
    def __init__(self, search: Search, words: WordFinder) -> None:
        self._search, self._words = search, words
        self._book = lru_cache(maxsize=16)(PhraseBook)

    def hear(
        self, tree: Tree, voiced: float, phrases: Sequence[str], letter: str | None, phones: Phones | None
    ) -> Heard:
        book = self._book(tuple(phrases))
        transcripts = transcribe(self._search, tree, book, voiced)
        if transcripts is None:
            return Heard()
        matches = self._matches(tree, book, transcripts, _best_fitting(book, phones) if phones else {})
        if phones:
            matches = _with_fits(matches, book, transcripts.free.text, phones)
        whole = total([0.0, *(match.odds for match in matches)])
        # Searching the dictionary is dear, so an open word is sought only where it might matter.
        matches = [filled for m in matches for filled in self._filled(tree, m, letter, m.odds > whole - 4)]
        whole = total([0.0, *(match.odds for match in matches)])
        shares: dict[str, float] = {}
        for match in matches:
            shares[match.text] = shares.get(match.text, 0) + math.exp(match.odds - whole) * match.trust(
                voiced
            )
        written = tuple(as_written(tree, each) for each in transcripts.each)
        if sum(shares.values()) < _LEAST_SHARE:
            return Heard(transcripts=written if book.wants_transcript else ())
        readings = [Reading(*pair) for pair in sorted(shares.items(), key=lambda pair: -pair[1])]
        likely = tuple(reading for reading in readings[:_READINGS] if reading.probability > 1e-3)
        return Heard(likely, likely[0].probability >= _SURE, written)

    def _matches(
        self, tree: Tree, book: PhraseBook, transcripts: Transcripts, also: dict[str, list[str]]
    ) -> list[Match]:
        heard, doubt = transcripts.free.sounds, tree.score(transcripts.free.branch)
        closed, completed = _shortlist(tree, book, transcripts)
        closed |= also
        by_sound: dict[str, dict[Branch, float]] = defaultdict(dict)
        for each in transcripts.each:
            ending = self._search.ending(tree, each.branch)
            by_sound[each.sounds][each.branch] = tree.score(each.branch) + ending
        unscored = [text for text, _ in completed if sounds_of(text) not in by_sound]
        texts = [*(alike[0] for alike in closed.values()), *unscored]
        for text, branches in self._search.force(tree, map(capital, texts)).items():
            by_sound[sounds_of(text)].update(branches)

        def match(text: str, sounds: int, slipped: float) -> Match:
            gap = total(by_sound[sounds_of(text)].values()) - total(by_sound[heard].values())
            return Match(
                text, gap, sounds, slipped, doubt, clear=transcripts.call_is_clear or not book.calls(text)
            )

        by = _AMONG_NUMBERS if book.has_numbers and len(heard) <= _SHORT else _USUAL
        return [
            replace(match(phrase, len(sounds), transcripts.slips(sounds)), share=1 / len(alike), weights=by)
            for sounds, alike in closed.items()
            for phrase in alike
        ] + [replace(match(text, o.sounds, o.slips), opening=o) for text, o in completed]

    def _filled(self, tree: Tree, match: Match, letter: str | None, matters: bool) -> list[Match]:
        if match.opening is None or match.opening.marker == ANY_REST:
            return [match]
        if not matters:
            return []
        head = match.opening.head
        expectation, start = Expectation(self._words.lexicon, letter), tree.decoder.tokens.opening(head)
        guesses = self._words.guesses(tree, self._words.search(tree, expectation, start), expectation, start)
        return [
            replace(
                match,
                text=f"{head} {guess.text}".strip(),
                share=reading.probability,
                clear=match.clear and guess.known,
            )
            for guess, reading in zip(guesses, as_heard(guesses).readings, strict=False)
            if " " not in guess.text and reading.probability > 1e-3
        ]


def _shortlist(
    tree: Tree, book: PhraseBook, transcripts: Transcripts
) -> tuple[dict[str, list[str]], list[tuple[str, Opening]]]:
    """Closed phrases by their sounds, and open ones completed with the words of a transcript."""
    closed: dict[str, list[str]] = {}
    found: list[Opening] = []
    for each in transcripts.each:
        closed |= book.nearest(each.text, _SHORTLIST)
        found += [replace(o, slips=o.slips + each.handicap) for o in book.openings(each.text)]
    if len(transcripts.free.sounds) <= _SHORT:
        first = {sounds: _first_token_score(tree, alike[0]) for sounds, alike in book.words.items()}
        closed |= {s: book.words[s] for s in sorted(first, key=lambda s: -first[s])[:3]}
        if book.has_numbers:
            closed |= {sounds: alike for sounds, alike in book.words.items() if len(sounds) <= _SHORTEST}
    # Of two transcripts that fit one opening, the closer is kept.
    openings = {(o.head, o.marker): o for o in sorted(found, key=lambda o: -o.slips)}.values()

    def is_possible(phrase: str) -> bool:
        return transcripts.call_is_possible or not book.calls(phrase)

    return (
        {sounds: alike for sounds, alike in closed.items() if is_possible(alike[0])},
        [(" ".join([o.head, *o.rest]).strip(), o) for o in openings if is_possible(o.head)],
    )


def _fits(texts: Sequence[str], phones: Phones) -> list[float]:
    return phones.scores([" ".join(words_of(text)) for text in texts])


def _best_fitting(book: PhraseBook, phones: Phones) -> dict[str, list[str]]:
    """A transcript can lose all likeness to its word: "Jason" for "dziesięć"."""
    words = {sounds: alike for sounds, alike in book.words.items() if not book.calls(alike[0])}
    fits = dict(zip(words, _fits([alike[0] for alike in words.values()], phones), strict=True))
    return {sounds: words[sounds] for sounds in sorted(fits, key=lambda sounds: -fits[sounds])[:_BY_PHONES]}


def _with_fits(matches: list[Match], book: PhraseBook, transcript: str, phones: Phones) -> list[Match]:
    """The call is weighed by itself, and an open end is the transcript's own."""
    written, *fits = _fits([transcript, *(match.text for match in matches)], phones)
    return [
        match if match.opening or book.calls(match.text) else replace(match, fit=fit - written)
        for match, fit in zip(matches, fits, strict=True)
    ]


def _first_token_score(tree: Tree, word: str) -> float:
    encode = tree.decoder.tokens.encode
    return max(tree.next_score((), encode(f" {way}")[0]) for way in (word, capital(word)))
