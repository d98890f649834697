"""Whose voices those were: what is known of each player's voice, and how well it is known."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from referee.hearing.voiceprints import Voiceprint, Weights, shipped_weights

Lineup = tuple[str, ...]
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
    named: Lineup
    """A team by its first member, a clue giver, or a giver and a guesser."""
    odds: float
    """Logarithmic."""
    basis: Basis


@dataclass(frozen=True)
class Settled:
    prints: Prints
    lineup: Lineup
    giver_known: bool
    """A ruling names a team, and not which of its members gave the clue."""
    guesses: Sequence[Guess] = ()
    """As they were before it was settled."""

    def bears_out(self, named: Lineup) -> bool:
        return named == self.lineup[: len(named)] if self.giver_known else named[0] in self.lineup


@dataclass
class VoiceBook:
    """All that an evening has taught. It stays in memory, unless the table asks to keep its portraits."""

    words: dict[str, list[Voiceprint]] = field(default_factory=dict)
    """Each player's introduction, and the words of a lesson."""
    games: list[list[Settled]] = field(default_factory=list)

    def voices(self, sides: Sequence[Lineup], weights: Weights | None = None) -> "KnownVoices":
        attempts = [attempt for game in self.games for attempt in game]
        lineups = (*sides, *(attempt.lineup for attempt in attempts))
        voices = KnownVoices.unheard(
            (player for lineup in lineups for player in lineup), weights or shipped_weights()
        )
        for player in voices.players:
            for word in self.words.get(player, ()):
                voices, _ = voices.after_talk(player, word)
        for attempt in attempts:
            voices = voices.taught(attempt, sides)
        return voices

    def portraits(self) -> dict[str, Voiceprint]:
        """One print of talk that sums each player up. Partners who were only heard together get none."""
        givers = (one.lineup[0] for game in self.games for one in game if one.giver_known)
        alone = dict.fromkeys([*(player for player, said in self.words.copy().items() if said), *givers])
        voices = self.voices([(player,) for player in alone])
        talk = voices.mean[:, len(voices.players) + _TALK]
        return {one: (voices.mean[:, voices.players.index(one)] + talk).astype(np.float32) for one in alone}


def lineups_of(sides: Sequence[Lineup]) -> list[Lineup]:
    """Every way in which the table can make an attempt."""
    if len(sides[0]) > 1:
        return [lineup for side in sides for lineup in _orders(side, giver_known=False)]
    return [(*giver, *guesser) for giver in sides for guesser in sides if guesser != giver]


@dataclass(frozen=True, eq=False)
class KnownVoices:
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
    def unheard(players: Iterable[str], weights: Weights) -> "KnownVoices":
        names = tuple(dict.fromkeys(players))
        prior = np.diag([1.0] * len(names) + [weights.kind] * 3)
        prior[-3:, -3:] += weights.room
        covariance = np.multiply.outer(weights.spread, prior)
        return KnownVoices(names, weights, np.zeros(covariance.shape[:2]), covariance)

    def _after(
        self, speakers: Lineup, kind: int, voice: Voiceprint | None, lead: str | None = None
    ) -> tuple["KnownVoices", float]:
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

    def after_talk(self, player: str, voice: Voiceprint | None) -> tuple["KnownVoices", float]:
        return self._after((player,), _TALK, voice)

    def taught(self, attempt: Settled, sides: Sequence[Lineup]) -> "KnownVoices":
        lineup, prints = attempt.lineup, attempt.prints
        if not attempt.giver_known and set(lineup) not in map(set, sides):
            # A guess at the giver could swap two partners, which matters once they are rivals.
            prints = replace(prints, clue=None)
        tried = (self.after_attempt(one, prints) for one in _orders(lineup, attempt.giver_known))
        voices, _ = max(tried, key=lambda found: found[1])
        # Infinite odds mean that the table named that player, and the voice had no say.
        guessed = (guess for guess in attempt.guesses if guess.odds < math.inf)
        wrong = [guess.odds * _CAUTION for guess in guessed if not attempt.bears_out(guess.named)]
        return replace(voices, wary=max([self.wary * _FORGIVING, *wrong]))

    def after_attempt(self, lineup: Lineup, prints: Prints) -> tuple["KnownVoices", float]:
        voices, of_clue = self._after(lineup[:1], _CLUE, prints.clue)
        balances = (voices._after(lineup, _CHORUS, prints.chorus, lead) for lead in (None, *lineup))
        voices, of_chorus = max(balances, key=lambda found: found[1])
        return voices, of_clue + of_chorus

    def _likelihoods(self, lineups: Sequence[Lineup], prints: Prints, repliers: slice) -> dict[Lineup, float]:
        found = {}
        for lineup in lineups:
            voices, fit = self.after_attempt(lineup, prints)
            fit += max(voices.after_talk(one, prints.reply)[1] for one in lineup[repliers])
            found[lineup] = fit, voices.strain
        # When even the likeliest lineup fits badly, its lead over the others means little.
        doubt = max(1.0, max(found.values())[1]) ** 2
        return {lineup: fit / doubt for lineup, (fit, _) in found.items()}

    def guesses(
        self, sides: Sequence[Lineup], prints: Prints, known: Lineup = (), repliers: slice = slice(None)
    ) -> list[Guess]:
        """The team, or the giver and then both. A reply came from one of the lineup's `repliers`."""
        in_teams = len(sides[0]) > 1
        lineups = [lineup for lineup in lineups_of(sides) if lineup[: len(known)] == known]
        found = self._likelihoods(lineups, prints, repliers)
        firsts = {player: side[:1] for side in sides for player in side}
        if in_teams:
            basis = Basis.GIVER if prints.chorus is None else Basis.TEAM
            guesses = [_best(basis, ((firsts[lineup[0]], fit) for lineup, fit in found.items()))]
        else:
            givers = ((lineup[:1], fit) for lineup, fit in found.items())
            guesses = [_best(Basis.GIVER, givers), _best(Basis.GUESSER, found.items())]
        return guesses if prints.reply is None else [replace(one, basis=Basis.REPLY) for one in guesses]

    def who(self, sides: Sequence[Lineup], guesses: Sequence[Guess]) -> Lineup:
        """As much of who tried as is sure. No guesser is named without the giver."""
        least = np.maximum(self.weights.sure[:, int(not self.knows(sides))], self.wary)
        sure = takewhile(lambda guess: guess.odds > least[guess.basis], guesses)
        return max((guess.named for guess in sure), key=len, default=())

    def knows(self, sides: Sequence[Lineup]) -> bool:
        return all(self.heard.issuperset(side) for side in sides)


def _orders(lineup: Lineup, giver_known: bool) -> list[Lineup]:
    return [(*lineup[at:], *lineup[:at]) for at in range(1 if giver_known else len(lineup))]


def _best(basis: Basis, fits: Iterable[tuple[Lineup, float]]) -> Guess:
    summed: dict[Lineup, float] = {}
    for named, fit in fits:
        summed[named] = float(np.logaddexp(summed.get(named, -math.inf), fit))
    best = max(summed, key=lambda named: summed[named])
    return Guess(best, summed.pop(best) - float(np.logaddexp.reduce([-math.inf, *summed.values()])), basis)
