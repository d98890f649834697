"""Plays recorded games to the voice book, which learns who really tried after each attempt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.games.word.state import form_sides
from referee.hearing.voicebook import Cast, Guess, Prints, Settled, Voices
from referee.hearing.voiceprints import Weights
from scripts.training.voices.studio import Game, Timbre


@dataclass(frozen=True)
class Trial:
    sides: Sequence[Cast]
    voices: Voices
    """As they were known before the attempt."""
    settled: Settled
    by_clue: Sequence[Guess]
    replies: Mapping[str, Timbre]

    def by_reply(self, known: Cast = ()) -> Sequence[Guess]:
        """After a "my" or "ja" from the last of those who tried."""
        prints = replace(self.settled.prints, reply=self.replies[self.settled.cast[-1]])
        return self.voices.guesses(self.sides, prints, known, slice(len(known), None))


def trials(game: Game, weights: Weights, introduced: bool) -> Iterator[Trial]:
    sides = form_sides(tuple(game.introductions))
    voices = Voices.unheard(game.introductions, weights)
    for player, said in game.introductions.items() if introduced else ():
        voices, _ = voices.after_talk(player, said)
    for attempt in game.attempts:
        cast, prints = attempt.players, Prints(attempt.clue, attempt.chorus)
        settled = Settled(prints, cast, len(sides[0]) == 1, voices.guesses(sides, prints))
        by_clue = voices.guesses(sides, Prints(attempt.clue))[:1]
        yield Trial(sides, voices, settled, by_clue, game.replies)
        voices = voices.taught(settled, sides)
