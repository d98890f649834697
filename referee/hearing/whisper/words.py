"""Which word was said: the decoder's scores, weighed by what players are likely to say."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from referee.hearing.engine import Heard, Reading
from referee.hearing.whisper.decoder import Branch, Tree
from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.search import Beam, Search, total, words_of
from referee.polish.sounds import sound_key

# Log priors, in nats.
_PER_ZIPF = 0.7
_PER_LETTER = 0.5
_ON_THE_LETTER = 4.0
_NON_WORD = -3.0
_SEVERAL_WORDS = -3.0
_SPLIT = -1.5
_COMMONEST = 4.5
_LONGEST = 14
_HINT_ZIPF = 3.0

_BEAM = Beam(width=12, depth=8.0, tokens=16)
_SURE = 0.8
_SURE_OF_SEVERAL = 0.95
_READINGS = 6


@dataclass(frozen=True)
class Guess:
    text: str
    score: float
    """A log probability, up to a constant."""
    known: bool
    """Whether the dictionary or a hint has each of its words."""


class Expectation:
    """The prior for one utterance."""

    def __init__(self, lexicon: Lexicon, letter: str | None, hints: Sequence[str]) -> None:
        self._lexicon, self.letter = lexicon, letter.lower() if letter else None
        self.hints = {"".join(words_of(hint)): hint for hint in hints if words_of(hint)}
        self._hint_beginnings = {hint[:end] for hint in self.hints for end in range(len(hint) + 1)}

    def _shape(self, letters: str) -> float:
        on_letter = self.letter is not None and letters[:1] in (self.letter, "")
        return _PER_LETTER * min(len(letters), _LONGEST) + _ON_THE_LETTER * on_letter

    def promise(self, text: str) -> float:
        words = _meant(text)
        letters = "".join(words)
        zipf = self._lexicon.commonest(letters)
        if letters in self._hint_beginnings:
            zipf = max(zipf or 0.0, _HINT_ZIPF)
        as_word = _NON_WORD if zipf is None else _PER_ZIPF * min(zipf, _COMMONEST) + _SPLIT * (len(words) > 1)
        return self._shape(letters) + as_word

    def prior(self, text: str) -> float:
        return self.guess(text, 0.0).score

    def _find(self, letters: str) -> tuple[str, float] | None:
        entry = self._lexicon.find(letters)
        if letters in self.hints and (entry is None or entry[1] < _HINT_ZIPF):
            return self.hints[letters], _HINT_ZIPF
        return entry

    def guess(self, text: str, score: float) -> Guess:
        words = _meant(text)
        letters = "".join(words)
        score += self._shape(letters)
        if entry := self._find(letters):
            return Guess(
                entry[0], score + _PER_ZIPF * min(entry[1], _COMMONEST) + _SPLIT * (len(words) > 1), True
            )
        entries = [self._find(word) for word in words]
        spelled = " ".join(entry[0] if entry else word for word, entry in zip(words, entries, strict=True))
        return Guess(spelled, score + (_SEVERAL_WORDS if len(words) > 1 else _NON_WORD), all(entries))


def _meant(text: str) -> list[str]:
    """Without repeats, and without a verb's `się`."""
    words = [word for word, _ in groupby(text.split())]
    return [word for word in words if word != "się"] or words


class WordFinder:
    def __init__(self, search: Search, lexicon: Lexicon) -> None:
        self._search, self.lexicon = search, lexicon

    def guesses(self, tree: Tree, expectation: Expectation, start: Branch = ()) -> list[Guess]:
        """Best first, one for each set of spellings that sound alike."""
        found = self._search.run(tree, expectation, _BEAM, start)
        alike: dict[str, list[Guess]] = {}
        for text, branches in found.items():
            guess = expectation.guess(text, total(branches.values()))
            alike.setdefault(sound_key(guess.text), []).append(guess)
        merged = []
        for group in alike.values():
            best = max(group, key=lambda guess: (guess.known, guess.score))
            merged.append(Guess(best.text, total(guess.score for guess in group), best.known))
        return sorted(merged, key=lambda guess: -guess.score)

    def rescore(self, tree: Tree, expectation: Expectation, words: Sequence[str]) -> list[float]:
        forced = self._search.force(tree, words)
        return [total(forced[word].values()) + expectation.prior(word.lower()) for word in words]


def as_heard(guesses: Sequence[Guess]) -> Heard:
    if not guesses:
        return Heard()
    whole = total(guess.score for guess in guesses)
    readings = tuple(Reading(guess.text, math.exp(guess.score - whole)) for guess in guesses[:_READINGS])
    needed = _SURE_OF_SEVERAL if " " in guesses[0].text else _SURE
    return Heard(readings, guesses[0].known and readings[0].probability >= needed)
