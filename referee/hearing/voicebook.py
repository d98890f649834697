"""Whose voices those were: what is known of each player's voice, and how well it is known."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from referee.hearing.voiceprints import Voiceprint, Weights, shipped_weights

Cast = tuple[str, ...]
"""Those who answer in an attempt, the clue giver first."""

_TALK, _CLUE, _CHORUS = range(3)
# These were set by trial on the speakers that the thresholds are fitted on.
_LEAD = 0.5
"""The share of a chorus that its loudest voice may take before the rest is split evenly."""
_STRAIN_RATE = 0.2
_CAUTION, _FORGIVING = 3.0, 0.85
"""A wrong guess calls for this many times its log odds, which then shrink by this much with each attempt."""


@dataclass(frozen=True, eq=False)
class Prints:
    """Of one attempt. None for what was not heard."""

    clue: Voiceprint | None = None
    chorus: Voiceprint | None = None
    reply: Voiceprint | None = None
    """Said by one of those who tried."""


class Basis(IntEnum):
    """What a guess rests on. Each has its own threshold."""

    TEAM = 0
    GIVER = 1
    """Mostly or only the clue."""
    GUESSER = 2
    REPLY = 3


@dataclass(frozen=True)
class Guess:
    named: Cast
    """A team by its first member, a clue giver, or a giver and a guesser."""
    odds: float
    """Logarithmic."""
    basis: Basis


@dataclass(frozen=True)
class Settled:
    prints: Prints
    cast: Cast
    giver_known: bool
    """A ruling names a team, and not which of its members gave the clue."""
    guesses: Sequence[Guess] = ()
    """As they were before it was settled."""

    def bears_out(self, named: Cast) -> bool:
        return named == self.cast[: len(named)] if self.giver_known else named[0] in self.cast


@dataclass
class VoiceBook:
    """All that an evening has taught. It stays in memory."""

    words: dict[str, list[Voiceprint]] = field(default_factory=dict)
    """Each player's introduction, and the words of a lesson."""
    games: list[list[Settled]] = field(default_factory=list)

    def voices(self, sides: Sequence[Cast], weights: Weights | None = None) -> "Voices":
        attempts = [attempt for game in self.games for attempt in game]
        casts = (*sides, *(attempt.cast for attempt in attempts))
        voices = Voices.unheard((player for cast in casts for player in cast), weights or shipped_weights())
        for player in voices.players:
            for word in self.words.get(player, ()):
                voices, _ = voices.after_talk(player, word)
        for attempt in attempts:
            voices = voices.taught(attempt, sides)
        return voices


def casts_of(sides: Sequence[Cast]) -> list[Cast]:
    """Every way in which the table can make an attempt."""
    if len(sides[0]) > 1:
        return [cast for side in sides for cast in _orders(side, giver_known=False)]
    return [(*giver, *guesser) for giver in sides for guesser in sides if guesser != giver]


@dataclass(frozen=True, eq=False)
class Voices:
    """A Kalman filter for each direction of a voiceprint.

    A print is the mean of its speakers' voices, plus the room, plus what a slap or a chorus adds, plus noise.
    The unknowns are the players' voices, and then the room as it sounds in talk, clues and choruses.
    """

    players: tuple[str, ...]
    weights: Weights
    mean: NDArray[np.float64]
    """[direction, unknown]"""
    covariance: NDArray[np.float64]
    heard: frozenset[str] = frozenset()
    strain: float = 1.0
    """How far off the last few prints were, over what was expected. Shouting or swapped seats raise it."""
    wary: float = 0.0
    """The log odds that recent wrong guesses call for."""

    @staticmethod
    def unheard(players: Iterable[str], weights: Weights) -> "Voices":
        names = tuple(dict.fromkeys(players))
        prior = np.diag([1.0] * len(names) + [weights.kind] * 3)
        prior[-3:, -3:] += weights.room
        covariance = np.multiply.outer(weights.spread, prior)
        return Voices(names, weights, np.zeros(covariance.shape[:2]), covariance)

    def _after(
        self, speakers: Cast, kind: int, voice: Voiceprint | None, lead: str | None = None
    ) -> tuple["Voices", float]:
        """What is known once they have said that, and the log likelihood that they did."""
        if voice is None:
            return self, 0.0
        shares = np.array([(player in speakers) / len(speakers) for player in self.players] + [0, 0, 0])
        if lead:
            shares *= 1 - _LEAD
            shares[self.players.index(lead)] += _LEAD
        shares[len(self.players) + kind] = 1
        noise = self.weights.noise[kind] + self.weights.drift * self.weights.spread
        link = self.covariance @ shares
        variance, surprise = link @ shares + noise, voice - self.mean @ shares
        gain = link / variance[:, None]
        misfit = surprise**2 / variance
        known = replace(
            self,
            mean=self.mean + gain * surprise[:, None],
            covariance=self.covariance - gain[:, :, None] * link[:, None, :],
            heard=self.heard.union(speakers),
            strain=self.strain + _STRAIN_RATE * (float(misfit.mean()) - self.strain),
        )
        return known, float(-0.5 * np.sum(misfit + np.log(variance)))

    def after_talk(self, player: str, voice: Voiceprint | None) -> tuple["Voices", float]:
        return self._after((player,), _TALK, voice)

    def taught(self, attempt: Settled, sides: Sequence[Cast]) -> "Voices":
        cast, prints = attempt.cast, attempt.prints
        if not attempt.giver_known and set(cast) not in map(set, sides):
            # A guess at the giver could swap two partners, which matters once they are rivals.
            prints = replace(prints, clue=None)
        tried = (self.after_attempt(one, prints) for one in _orders(cast, attempt.giver_known))
        voices, _ = max(tried, key=lambda found: found[1])
        # Infinite odds mean that the table named that player, and the voice had no say.
        guessed = (guess for guess in attempt.guesses if guess.odds < math.inf)
        wrong = [guess.odds * _CAUTION for guess in guessed if not attempt.bears_out(guess.named)]
        return replace(voices, wary=max([self.wary * _FORGIVING, *wrong]))

    def after_attempt(self, cast: Cast, prints: Prints) -> tuple["Voices", float]:
        voices, of_clue = self._after(cast[:1], _CLUE, prints.clue)
        balances = (voices._after(cast, _CHORUS, prints.chorus, lead) for lead in (None, *cast))
        voices, of_chorus = max(balances, key=lambda found: found[1])
        return voices, of_clue + of_chorus

    def _likelihoods(self, casts: Sequence[Cast], prints: Prints, repliers: slice) -> dict[Cast, float]:
        found = {}
        for cast in casts:
            voices, fit = self.after_attempt(cast, prints)
            fit += max(voices.after_talk(one, prints.reply)[1] for one in cast[repliers])
            found[cast] = fit, voices.strain
        # When even the likeliest cast fits badly, its lead over the others means little.
        doubt = max(1.0, max(found.values())[1]) ** 2
        return {cast: fit / doubt for cast, (fit, _) in found.items()}

    def guesses(
        self, sides: Sequence[Cast], prints: Prints, known: Cast = (), repliers: slice = slice(None)
    ) -> list[Guess]:
        """The team, or the giver and then both. A reply came from one of the cast's `repliers`."""
        in_teams = len(sides[0]) > 1
        casts = [cast for cast in casts_of(sides) if cast[: len(known)] == known]
        found = self._likelihoods(casts, prints, repliers)
        firsts = {player: side[:1] for side in sides for player in side}
        if in_teams:
            basis = Basis.GIVER if prints.chorus is None else Basis.TEAM
            guesses = [_best(basis, ((firsts[cast[0]], fit) for cast, fit in found.items()))]
        else:
            givers = ((cast[:1], fit) for cast, fit in found.items())
            guesses = [_best(Basis.GIVER, givers), _best(Basis.GUESSER, found.items())]
        return guesses if prints.reply is None else [replace(one, basis=Basis.REPLY) for one in guesses]

    def who(self, sides: Sequence[Cast], guesses: Sequence[Guess]) -> Cast:
        """As much of who tried as is sure. No guesser is named without the giver."""
        least = np.maximum(self.weights.sure[:, int(not self.knows(sides))], self.wary)
        sure = takewhile(lambda guess: guess.odds > least[guess.basis], guesses)
        return max((guess.named for guess in sure), key=len, default=())

    def knows(self, sides: Sequence[Cast]) -> bool:
        return all(self.heard.issuperset(side) for side in sides)


def _orders(cast: Cast, giver_known: bool) -> list[Cast]:
    return [(*cast[at:], *cast[:at]) for at in range(1 if giver_known else len(cast))]


def _best(basis: Basis, fits: Iterable[tuple[Cast, float]]) -> Guess:
    summed: dict[Cast, float] = {}
    for named, fit in fits:
        summed[named] = float(np.logaddexp(summed.get(named, -math.inf), fit))
    best = max(summed, key=lambda named: summed[named])
    return Guess(best, summed.pop(best) - float(np.logaddexp.reduce([-math.inf, *summed.values()])), basis)
