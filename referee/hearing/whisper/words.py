"""Which word was said: the decoder's scores, weighed by what players are likely to say."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Indel

from referee.hearing.engine import Heard, Reading
from referee.hearing.whisper.decoder import Branch, Tree
from referee.hearing.whisper.expectation import Expectation, meant
from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.search import Beam, Found, Search, total
from referee.polish.sounds import homophones, sound_key

_BEAM = Beam(width=8, depth=6.0, tokens=14)

# Whisper favours words that are common enough to be one token. This bonus undoes that about as well as
# subtracting its score on noise does, and costs no second pass.
_PER_TOKEN = 1.2

_RESPELT = 4
_UNWRITTEN = -3.0
"""How a spelling that the search never met scores against one that sounds the same."""

_FAINT_HINT = -5.0
_CLEAR = -1.0
_SEEDS = 4
_NEIGHBOURS = 12
_NEIGHBOURHOOD = 40_000

_TEMPERATURE = 1.0
_SURE = 0.8
_SURE_OF_SEVERAL = 0.95
_READINGS = 6

_sound_key = lru_cache(maxsize=20_000)(sound_key)
_homophones = lru_cache(maxsize=2_000)(homophones)


@dataclass(frozen=True)
class Guess:
    text: str
    score: float
    """A log probability, up to a constant."""
    sound: float
    """The decoder's part of the score."""
    known: bool
    """Whether the dictionary or a hint has each of its words."""


class WordFinder:
    def __init__(self, search: Search, lexicon: Lexicon) -> None:
        self._search, self.lexicon = search, lexicon
        self._common = [word.lower() for word, _ in lexicon.most_common("", _NEIGHBOURHOOD)]

    def guesses(
        self, tree: Tree, expectation: Expectation, start: Branch = (), widen: bool = True
    ) -> list[Guess]:
        """Best first, one for each set of spellings that sound alike."""
        found = self._search.run(tree, expectation, _BEAM, start, _PER_TOKEN)
        guesses = _merge(found, expectation)
        if not guesses:
            return []
        seeds = [guess.text.lower().replace(" ", "") for guess in guesses[:_SEEDS]]
        missed = _likely_hints(tree, expectation, start)
        if widen and (guesses[0].sound < _CLEAR or not as_heard(guesses).sure):
            missed += self._neighbours(seeds, found, expectation)
        if missed := [word for word in missed if word not in found]:
            guesses = _merge(found | self._search.force(tree, missed, start, _PER_TOKEN), expectation)
        return guesses

    def _neighbours(self, seeds: list[str], found: Found, expectation: Expectation) -> list[str]:
        """Words like those found. A beam drops a word whose first sounds were drowned, however clear its end."""
        worth: dict[str, float] = {}
        for rank, seed in enumerate(seeds):
            for word, likeness, _ in process.extract(
                seed, self._common, scorer=Indel.normalized_similarity, limit=25, score_cutoff=0.55
            ):
                if word not in found:
                    value = expectation.prior(word) + 20 * likeness - 0.5 * rank
                    worth[word] = max(value, worth.get(word, value))
        return sorted(worth, key=lambda word: -worth[word])[:_NEIGHBOURS]

    def rescore(self, tree: Tree, expectation: Expectation, words: Sequence[str]) -> list[float]:
        """The scores that `guesses` would give."""
        lower = [word.lower() for word in words]
        forced = self._search.force(tree, lower, (), _PER_TOKEN)
        return [total(forced[word].values()) + expectation.prior(word) for word in lower]


def _likely_hints(tree: Tree, expectation: Expectation, start: Branch) -> list[str]:
    """A foreign word may be spelt in tokens that the beam never tries."""
    encode = tree.decoder.tokens.encode
    first = {
        hint: max(tree.next_score(start, encode(f" {way}")[0]) for way in (hint, hint.capitalize()))
        for hint in expectation.hints
    }
    return [hint for hint in sorted(first, key=lambda hint: -first[hint])[:3] if first[hint] > _FAINT_HINT]


def _merge(found: Found, expectation: Expectation) -> list[Guess]:
    alike: dict[str, dict[str, float]] = {}
    for text, branches in found.items():
        alike.setdefault(_sound_key("".join(meant(text))), {})[text] = total(branches.values())
    # Whisper spells by ear what it doesn't know, such as `bubr` for `bóbr`.
    for spellings in sorted(alike.values(), key=lambda group: -max(group.values()))[:_RESPELT]:
        written = max(spellings, key=spellings.__getitem__)
        for other in _homophones("".join(meant(written))[:30]):
            spellings[other.lower()] = max(
                spellings.get(other.lower(), -math.inf), spellings[written] + _UNWRITTEN
            )
    return sorted((_guess(group, expectation) for group in alike.values()), key=lambda guess: -guess.score)


def _guess(spellings: dict[str, float], expectation: Expectation) -> Guess:
    """One answer, read in the players' favour: as one known word, on the letter if it can be."""
    weighed = [(*expectation.weigh(text), sound) for text, sound in spellings.items()]
    text, _, known, _ = max(
        weighed,
        key=lambda w: (w[2], " " not in w[0], w[0][0].lower() == expectation.letter, w[1] + w[3] / 2),
    )
    sound = total(spellings.values())
    return Guess(text, sound + max(prior for _, prior, _, _ in weighed), sound, known)


def as_heard(guesses: Sequence[Guess]) -> Heard:
    if not guesses:
        return Heard()
    whole = total(guess.score / _TEMPERATURE for guess in guesses)
    readings = tuple(Reading(g.text, math.exp(g.score / _TEMPERATURE - whole)) for g in guesses[:_READINGS])
    needed = _SURE_OF_SEVERAL if " " in guesses[0].text else _SURE
    return Heard(readings, guesses[0].known and readings[0].probability >= needed)
