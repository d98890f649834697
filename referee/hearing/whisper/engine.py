"""The recogniser, the chorus judge and the speaker identifier that Whisper makes possible."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from referee.hearing.chorus.chances import Chances
from referee.hearing.chorus.evidence import Evidence, gather
from referee.hearing.chorus.evidence import Guess as ChorusGuess
from referee.hearing.chorus.judge import rule_on
from referee.hearing.chorus.network import is_empty, shipped_network
from referee.hearing.engine import Chorus, Heard, Outcome
from referee.hearing.utterance import Utterance
from referee.hearing.voiceprints import Voiceprint, timbre, voiceprint
from referee.hearing.whisper.checkpoint import Floats
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.guesses import Guess, as_heard
from referee.hearing.whisper.model import Encoded, WhisperModel
from referee.hearing.whisper.phones import Phones
from referee.hearing.whisper.phrases import PhraseFinder
from referee.hearing.window import LONGEST
from referee.samples import RATE, Samples

_NOISE = -0.4
"""Whisper's log odds of speech, below which the detector was fooled by a knock. Set by trial."""

SecondOpinion = Callable[[Samples, Sequence[Floats]], Phones]
"""Given the speech and the encoder's layers."""


class WhisperRecogniser:
    def __init__(self, model: WhisperModel, second_opinion: SecondOpinion | None = None) -> None:
        self._model, self._second_opinion = model, second_opinion
        self._phrases = PhraseFinder(model.search, model.words)

    def hear_word(self, utterance: Utterance, letter: str | None = None, hints: Sequence[str] = ()) -> Heard:
        return as_heard(self.guesses(utterance, self.expect(letter, hints)))

    def expect(self, letter: str | None, hints: Sequence[str]) -> Expectation:
        return Expectation(self._model.lexicon, letter, hints)

    def guesses(
        self, utterance: Utterance, expectation: Expectation, also: Sequence[str] = ()
    ) -> list[Guess]:
        if (speech := self._speech(utterance)) is None:
            return []
        window, opinion = speech.window, self._second_opinion
        phones = opinion(window.samples, speech.encoding.layers) if opinion else None
        return self._model.words.guesses(
            speech.tree, expectation, phones=phones, voiced=window.voiced, also=also
        )

    def hear_phrase(self, utterance: Utterance, phrases: Sequence[str], letter: str | None = None) -> Heard:
        if not phrases or (speech := self._speech(utterance)) is None:
            return Heard()
        return self._phrases.hear(speech.tree, speech.window.voiced, phrases, letter)

    def _speech(self, utterance: Utterance) -> Encoded | None:
        speech = self._model.listen(utterance)
        return speech if speech and speech.tree.speech_odds() >= _NOISE else None


class WhisperChorusJudge:
    """Needs whisper-small."""

    def __init__(self, model: WhisperModel) -> None:
        self._model = model

    def judge(
        self,
        utterance: Utterance,
        letter: str,
        voices: int,
        together: float = 0.4,
        hints: Sequence[str] = (),
        likely: Mapping[str, float] = {},
    ) -> Chorus:
        evidence = self.evidence(utterance, letter, voices, hints, likely)
        return rule_on(evidence, voices, together) if evidence else Chorus(Outcome.SILENCE)

    def evidence(
        self,
        utterance: Utterance,
        letter: str,
        voices: int,
        hints: Sequence[str],
        likely: Mapping[str, float],
    ) -> Evidence | None:
        """None if there is no sound to speak of."""
        model = self._model
        speech = model.listen(utterance)
        # The detector can miss a word that is nearly all hiss, such as "trzy", and silence loses a turn.
        samples = (
            speech.window.samples if speech else np.nan_to_num(utterance.samples[: round(LONGEST * RATE)])
        )
        if is_empty(samples):
            return None
        encoding = speech.encoding if speech else model.encoder.encode(samples)
        estimates = shipped_network("chorus").listen(samples, encoding.layers)
        if speech is None:
            return Evidence(estimates, [])
        # The chorus has its own, cheaper way to find the words that the beam dropped.
        found = model.words.guesses(speech.tree, Expectation(model.lexicon, letter, hints), widen=False)
        guesses = [ChorusGuess(g.text, g.sound, g.prior, g.known) for g in found]
        rescore = partial(model.words.rescore, speech.tree)
        return gather(estimates, guesses, Chances(letter, likely), voices, rescore)


class WhisperSpeakerIdentifier:
    """Needs whisper-small."""

    def __init__(self, model: WhisperModel) -> None:
        self._model = model

    def voiceprint(self, utterance: Utterance) -> Voiceprint | None:
        speech = self._model.listen(utterance)
        return voiceprint(timbre(speech.encoding.layers)) if speech else None
