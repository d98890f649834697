"""Which word was said: a beam search, then a second look at words that it may have dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import process
from rapidfuzz.distance import Indel

from referee.hearing.pace import longest_saying
from referee.hearing.whisper.decoder import Branch, Tree
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.guesses import Guess, as_heard, merge
from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.phones import MOST_MISFIT, Phones
from referee.hearing.whisper.search import Beam, Found, Search, total

# All of these were set by trial on simulated table scenes.
_BEAM = Beam(width=8, depth=6.0, tokens=14, tried=6)
_WIDE = Beam(width=16, depth=9.0, tokens=10)
_WHOLE = Beam(width=6, depth=9.0, tokens=18, past_stops=True)
_SLOW = 0.88
"""The share of its longest saying from which a word may hide another. 2% of single words reach it."""

# Whisper favours words that are common enough to be one token. This bonus undoes that about as well as
# subtracting its score on noise does, and costs no second pass.
_PER_TOKEN = 1.2

_FAINT_HINT = -5.0
"""The log probability of its first token, from which a hint is worth scoring."""
_BEYOND_DOUBT = 0.97
"""The probability from which the wide beam is spared."""
_SEEDS, _NEIGHBOURS, _NEIGHBOURHOOD = 4, 12, 40_000
"""For so many of the best guesses, so many words like them are sought among so many common ones."""


@dataclass(frozen=True)
class Searched:
    found: Found
    several: bool = False
    """Several words were said. Any one of them would outscore the whole, so no more are weighed."""


class WordFinder:
    def __init__(self, search: Search, lexicon: Lexicon) -> None:
        self._search, self.lexicon = search, lexicon
        self._common = [word.lower() for word, _ in lexicon.most_common("", _NEIGHBOURHOOD)]

    def quick(self, tree: Tree, expectation: Expectation) -> list[Guess]:
        """From the narrow beam alone, for those who have their own way to find what it dropped."""
        found = self._search.run(tree, expectation, _BEAM, per_token=_PER_TOKEN)
        return self.guesses(tree, Searched(found), expectation)

    def search(
        self,
        tree: Tree,
        expectation: Expectation,
        start: Branch = (),
        phones: Phones | None = None,
        voiced: float = 0.0,
    ) -> Searched:
        """What may follow the tokens of `start`. `voiced` is the seconds of voice to be explained."""
        found = self._search.run(tree, expectation, _BEAM, start, _PER_TOKEN)
        if not (guesses := _weigh(found, expectation, phones)):
            return Searched({})
        if voiced > _SLOW * longest_saying(guesses[0].spoken):
            # After a pause Whisper writes a full stop, and only then the next word.
            whole = self._search.run(tree, expectation, _WHOLE, start, _PER_TOKEN)
            longer = _weigh(whole, expectation, phones)
            if longer and longer[0].spoken != guesses[0].spoken and " " in longer[0].spoken:
                return Searched(whole, several=True)
        if guesses[0].known and as_heard(guesses).readings[0].probability >= _BEYOND_DOUBT:
            return Searched(found)
        found |= self._search.run(tree, expectation, _WIDE, start, _PER_TOKEN)
        missed = self._neighbours(_weigh(found, expectation, phones), found, expectation, phones)
        missed += phones.likeliest(expectation.letter) if phones else ()
        return Searched(self._with(tree, found, missed, start))

    def guesses(
        self,
        tree: Tree,
        searched: Searched,
        expectation: Expectation,
        start: Branch = (),
        phones: Phones | None = None,
        also: Sequence[str] = (),
    ) -> list[Guess]:
        """Best first. Likely hints, and the texts in `also`, are weighed even if the search missed them."""
        found = searched.found
        if found and not searched.several:
            found = self._with(tree, found, [*_likely_hints(tree, expectation, start), *also], start)
        return _weigh(found, expectation, phones)

    def _with(self, tree: Tree, found: Found, words: Sequence[str], start: Branch) -> Found:
        return found | self._search.force(tree, [w for w in words if w not in found], start, _PER_TOKEN)

    def _neighbours(
        self, guesses: list[Guess], found: Found, expectation: Expectation, phones: Phones | None
    ) -> list[str]:
        """Words like those found. A beam drops a word whose start was drowned, however clear its end."""
        likeness: dict[str, float] = {}
        for guess in guesses[:_SEEDS]:
            seed = guess.text.lower().replace(" ", "")
            for word, alike, _ in process.extract(
                seed, self._common, scorer=Indel.normalized_similarity, limit=25, score_cutoff=0.55
            ):
                if word not in found:
                    likeness[word] = max(alike, likeness.get(word, 0))
        fits = phones.scores(list(likeness)) if phones else [10 * alike for alike in likeness.values()]
        worth = {
            w: expectation.prior(w) + 10 * likeness[w] + fit for w, fit in zip(likeness, fits, strict=True)
        }
        return sorted(worth, key=lambda word: -worth[word])[:_NEIGHBOURS]

    def rescore(self, tree: Tree, words: Sequence[str]) -> list[float]:
        """The `sound` that each would have as a guess."""
        lower = [word.lower() for word in words]
        forced = self._search.force(tree, lower, (), _PER_TOKEN)
        return [total(forced[word].values()) for word in lower]


def _likely_hints(tree: Tree, expectation: Expectation, start: Branch) -> list[str]:
    """A foreign word may be spelt in tokens that the beam never tries."""
    encode = tree.decoder.tokens.encode
    first = {
        hint: max(tree.next_score(start, encode(f" {way}")[0]) for way in (hint, hint.capitalize()))
        for hint in expectation.hints
    }
    return [hint for hint in sorted(first, key=lambda hint: -first[hint])[:3] if first[hint] > _FAINT_HINT]


def _weigh(found: Found, expectation: Expectation, phones: Phones | None) -> list[Guess]:
    guesses = merge(found, expectation)
    if not phones or not guesses:
        return guesses
    fits = phones.scores([guess.spoken for guess in guesses])
    weighed = [
        replace(guess, score=guess.score + max(fit - max(fits), MOST_MISFIT), misfit=fit)
        for guess, fit in zip(guesses, fits, strict=True)
    ]
    return sorted(weighed, key=lambda guess: -guess.score)
