"""Plays recorded games to the voice book, which learns who really tried after each attempt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.games.word.state import form_sides
from referee.hearing.voicebook import Guess, KnownVoices, Lineup, Prints, Settled
from referee.hearing.voiceprints import Weights
from scripts.training.voices.studio import Game, Timbre


@dataclass(frozen=True)
class Trial:
    sides: Sequence[Lineup]
    voices: KnownVoices
    """As they were known before the attempt."""
    settled: Settled
    by_clue: Sequence[Guess]
    replies: Mapping[str, Timbre]

    def by_reply(self, known: Lineup = ()) -> Sequence[Guess]:
        """After a "my" or "ja" from the last of those who tried."""
        prints = replace(self.settled.prints, reply=self.replies[self.settled.lineup[-1]])
        return self.voices.guesses(self.sides, prints, known, slice(len(known), None))


def trials(game: Game, weights: Weights, introduced: bool) -> Iterator[Trial]:
    sides = form_sides(tuple(game.introductions))
    voices = KnownVoices.unheard(game.introductions, weights)
    for player, said in game.introductions.items() if introduced else ():
        voices, _ = voices.after_talk(player, said)
    for attempt in game.attempts:
        lineup, prints = attempt.players, Prints(attempt.clue, attempt.chorus)
        settled = Settled(prints, lineup, len(sides[0]) == 1, voices.guesses(sides, prints))
        by_clue = voices.guesses(sides, Prints(attempt.clue))[:1]
        yield Trial(sides, voices, settled, by_clue, game.replies)
        voices = voices.taught(settled, sides)
