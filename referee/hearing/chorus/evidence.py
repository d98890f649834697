"""Tries out "all said this word" and "they said those words" on the phones and on the speech engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from referee.hearing.chorus.chances import Chances
from referee.hearing.chorus.network import Estimates
from referee.hearing.chorus.phones import SILENCE, is_sayable
from referee.hearing.chorus.search import Floats, fit, unexplained
from referee.hearing.chorus.timing import fits_of
from referee.polish.sounds import pronounce

# All of these were set by trial on simulated scenes.
_SKIPPED = 0.7
"""How much a first word is charged for the frames of speech that it leaves to other voices."""
_FROM_PHONES, _FROM_ENGINE = 5, 5
"""Words tried: the phones' best and the engine's best."""
_SEEDS, _PARTNERS = 2, 8
"""For so many of each, so many second words are sought in what the first leaves unexplained."""
_RESCORED = 4
"""The most words that the engine is asked to weigh, beside those that it offered."""


@dataclass(frozen=True)
class Guess:
    """The speech engine's opinion of the chorus as one word."""

    text: str
    sound: float
    """A log probability, up to a constant."""
    prior: float
    """On the scale of the chorus's own list of words."""
    known: bool = True
    """Whether it is made of words that the dictionary or a hint has."""


Rescore = Callable[[Sequence[str]], Sequence[float]]
"""The engine's `sound` for words that it did not offer."""


@dataclass(frozen=True)
class Word:
    text: str
    chance: float
    """Its log probability before anything is heard."""
    sound: float | None
    """The engine's score, if it weighed the word."""
    known: bool
    listed: bool
    """Among the theme's likely answers."""


@dataclass(frozen=True)
class Cast:
    """What the voices may have said."""

    words: tuple[Word, ...]
    """One for each voice."""
    fit: float
    """Of the phones, in nats."""

    @property
    def agrees(self) -> bool:
        return len(set(self.words)) == 1

    @property
    def score(self) -> float:
        """Each different word has to be paid for."""
        return self.fit + sum(word.chance for word in set(self.words))


@dataclass(frozen=True)
class Evidence:
    estimates: Estimates
    casts: list[Cast]
    """Best first."""

    def reweighed(self, changes: Mapping[str, float]) -> "Evidence":
        """With another model's opinion added to the engine's."""

        def heard(word: Word) -> Word:
            change = changes.get(word.text, 0)
            return word if word.sound is None else replace(word, sound=word.sound + change)

        return replace(self, casts=[Cast(tuple(map(heard, cast.words)), cast.fit) for cast in self.casts])


def gather(
    estimates: Estimates, guesses: Sequence[Guess], chances: Chances, expected: int, rescore: Rescore
) -> Evidence:
    offered = {guess.text: guess for guess in guesses}
    ranked = sorted(guesses, key=lambda guess: -guess.sound - chances.of(guess.text, guess.prior))
    fits = try_words(estimates.seats, chances, ranked[:_FROM_ENGINE], expected)
    by_phones = sorted(fits, key=lambda said: -fits[said] - sum(map(chances.of, set(said))))
    agreed = [said[0] for said in by_phones if len(set(said)) == 1]
    # The best cast of all goes first: if its words differ, the engine helps to name them.
    wanted = dict.fromkeys(word for said in [*by_phones[:1], agreed] for word in said)
    new = [word for word in wanted if word not in offered][:_RESCORED]
    sounds = dict(zip(new, rescore(new), strict=True)) if new else {}

    def weighed(text: str) -> Word:
        guess, listed = offered.get(text), chances.is_listed(text)
        if guess is None:
            return Word(text, chances.of(text), sounds.get(text), True, listed)
        return Word(text, chances.of(text, guess.prior), guess.sound, guess.known or listed, listed)

    words = {text: weighed(text) for said in fits for text in said}
    casts = (Cast(tuple(words[text] for text in said), fitted) for said, fitted in fits.items())
    return Evidence(estimates, sorted(casts, key=lambda cast: -cast.score))


class Spellings:
    """Gives words that sound alike the first spelling met, so that they never count as different."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __call__(self, words: Iterable[str]) -> list[str]:
        spelled = (self._first.setdefault(pronounce(word), word) for word in words if is_sayable(word))
        return list(dict.fromkeys(spelled))


def try_words(
    seats: Floats, chances: Chances, guesses: Sequence[Guess], voices: int
) -> dict[tuple[str, ...], float]:
    """The fit of each likely word in every voice, and of likely casts in which one voice differs."""
    third = np.full((1, len(seats)), SILENCE, np.intp) if voices < 3 else None
    anyone, distinct = unexplained(seats, None, third), Spellings()
    heard = distinct(guess.text for guess in guesses)
    found = distinct(chances.best(_leaving_little(anyone[0], seats), _FROM_PHONES))
    words = distinct(guess.text for guess in guesses if guess.known and " " not in guess.text)
    pairs = list(combinations(distinct(found[:3] + words[:2]), 2))
    for word in distinct(found[:_SEEDS] + words[:_SEEDS]):
        rest = unexplained(seats, fit([word], anyone)[1], third)[0]
        partners = distinct(chances.best(rest, _PARTNERS + 1))
        pairs += [(word, other) for other in partners if other != word]
    tried = [(word,) * voices for word in heard + found]
    tried += [(most,) * (voices - 1) + (odd,) for pair in pairs for most, odd in (pair, pair[::-1])]
    tried = list({tuple(sorted(said)): said for said in tried}.values())
    return dict(zip(tried, fits_of(seats, tried), strict=True)) if tried else {}


def _leaving_little(evidence: Floats, seats: Floats) -> Floats:
    """Any voice may be silent beside another, so a short word could skip most of a long one for nothing."""
    charged = evidence.copy()
    charged[:, SILENCE] += _SKIPPED * np.log(seats[:, :, SILENCE].prod(axis=1) + 0.02)
    return charged
