"""What can be said or done in the word game."""

from typing import Literal

from referee.games.word.moves import Said
from referee.host.inputs import Happening, Harmless, Inquiry, Intent, Loose, Verdict

# The attempt.


class Slap(Happening, frozen=True):
    """Without a word. Beside a microphone, a typed or clicked one is a buzzer, and its clue is spoken."""

    player: str | None = None


class Clue(Happening, frozen=True):
    text: str
    giver: str | None = None
    sure: bool = True
    others: tuple[str, ...] = ()
    volunteer: Slap | None = None
    """A slap that came with the clue."""


class TwoClues(Happening, frozen=True):
    givers: tuple[str | None, ...]


class ClueComing(Happening, frozen=True):
    """A slap with speech that is still to be recognised. The table is already counting."""


class NoClue(Happening, frozen=True):
    """What came with a slap, or after a buzzer, was talk."""


class Answers(Happening, frozen=True):
    """Typed: each player with their word."""

    words: tuple[tuple[str, str], ...]


class Chorus(Happening, frozen=True):
    outcome: str
    words: tuple[Said, ...]
    readings: tuple[str, ...] = ()
    clue: Said | None = None
    """Set if the clue, heard again beside the answer, may have been something else."""
    players: tuple[str, ...] | None = None
    """Who tried, as far as the voices show it. None leaves them as they were."""
    said_by: tuple[tuple[str, str], ...] = ()
    """Each player with their word, where phones told them apart."""


class Ballot(Happening, frozen=True):
    """One player's vote."""

    player: str
    verdict: Verdict


# Corrections.


class StrikeOut(Intent, frozen=True):
    no_clue: bool = False


class CallUsed(Intent, frozen=True): ...


class Misheard(Harmless, frozen=True): ...


class CorrectWord(Intent, frozen=True):
    word: str


class ItWas(Intent, frozen=True):
    """The right word, or only an opinion: "to było super"."""

    word: str


class CorrectClue(Intent, frozen=True):
    clue: str


class CorrectPlayers(Intent, frozen=True):
    players: tuple[str, ...]
    guesser_only: bool = False


class CallMiss(Intent, frozen=True): ...


class CallHit(Loose, frozen=True): ...


class Object(Harmless, frozen=True): ...


class Appeal(Loose, frozen=True):
    """Against a failure of any kind."""


class Claim(Intent, frozen=True):
    """The last attempt's point should have been theirs."""

    players: tuple[str, ...]


# The table's business.


class GivePoints(Intent, frozen=True):
    players: tuple[str, ...]
    points: Literal[-1, 1, 2] = 1


class SwapTheme(Loose, frozen=True): ...


class SetTheme(Intent, frozen=True):
    theme: str


class SetLetter(Intent, frozen=True):
    letter: str


class SkipLetter(Loose, frozen=True): ...


class Leave(Intent, frozen=True):
    players: tuple[str, ...]


class Join(Intent, frozen=True):
    names: tuple[str, ...]


class Substitute(Intent, frozen=True):
    leaver: str
    newcomer: str


class Decide(Loose, frozen=True):
    """One more letter, to break a tie."""


class Remind(Inquiry, frozen=True): ...


class Tell(Inquiry, frozen=True):
    about: Literal["round", "time", "sides", "used"]


class MoreTime(Harmless, frozen=True):
    seconds: float = 15.0


class LearnVoices(Loose, frozen=True): ...


class Forget(Intent, frozen=True):
    word: str
