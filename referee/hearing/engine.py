"""What a speech engine offers: a recogniser, a chorus judge and perhaps a speaker identifier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from referee.hearing.utterance import Utterance
from referee.hearing.voiceprints import Voiceprint
from referee.samples import Samples

ANY_WORD = "*"
"""At the end of a phrase, stands for any one word of the dictionary."""

ANY_REST = "…"
"""At the end of a phrase, stands for any rest, even nothing. It loses to a phrase that fits whole.

By itself it is no phrase, but asks for `Heard.transcripts` of any short speech."""


@dataclass(frozen=True)
class Reading:
    text: str
    probability: float


@dataclass(frozen=True)
class Heard:
    """Readings, best first. There are none for noise, or for speech that is nothing listened for."""

    readings: tuple[Reading, ...] = ()
    sure: bool = False
    transcripts: tuple[str, ...] = ()
    """Of a phrase, with punctuation, where the engine has any. The first is not bent towards any phrase."""

    @property
    def text(self) -> str | None:
        return self.readings[0].text if self.readings else None


class Outcome(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    SOLO = "solo"
    LATE = "late"
    SILENCE = "silence"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Chorus:
    """`SAME` is given only when the word is sure too."""

    outcome: Outcome
    heard: Heard = Heard()
    """The chorus read as one word."""
    words: tuple[str, ...] = ()
    """The best guess for each voice."""


class Recogniser(Protocol):
    def hear_word(self, utterance: Utterance, letter: str | None = None, hints: Sequence[str] = ()) -> Heard:
        """One word, perhaps under a slap. The letter is a prior, never a wall.

        Hints are further words to weigh, which the dictionary may lack. Several words said in a row
        come back as one reading with spaces.
        """

    def hear_phrase(self, utterance: Utterance, phrases: Sequence[str], letter: str | None = None) -> Heard:
        """Which of the phrases was said, if any.

        A reading is the phrase as given, with `ANY_WORD` or `ANY_REST` filled in. What the probabilities
        lack of 1 is the chance that none of them was said.
        """


class ChorusJudge(Protocol):
    def judge(
        self,
        utterance: Utterance,
        letter: str,
        voices: int,
        together: float = 0.4,
        hints: Sequence[str] = (),
        likely: Mapping[str, float] = {},
    ) -> Chorus:
        """Whether `voices` people said one word with onsets at most `together` seconds apart.

        `likely` weighs the answers that the theme and the clue suggest. They are a prior, never a wall.
        """


class NearJudge(Protocol):
    def judge(
        self,
        channels: Sequence[Samples],
        letter: str,
        together: float = 0.4,
        hints: Sequence[str] = (),
        likely: Mapping[str, float] = {},
    ) -> Chorus | None:
        """The same from each voice's own phone, with the words in the channels' order.

        None if the phones hear several voices alike, as when they lie on the table.
        """


class SpeakerIdentifier(Protocol):
    def voiceprint(self, utterance: Utterance) -> Voiceprint | None:
        """None without speech."""


@dataclass(frozen=True)
class Hearing:
    """They may share a model, so call them from one thread at a time. They share nothing with an ear."""

    recogniser: Recogniser
    chorus_judge: ChorusJudge
    speaker_identifier: SpeakerIdentifier | None
    """None where the model cannot tell voices apart."""
    slow_recogniser: Recogniser | None = None
    """One that errs less on words, if it has been set up. It is for clues, which have the countdown."""
    near_judge: NearJudge | None = None
    """None where the model cannot compare words."""
