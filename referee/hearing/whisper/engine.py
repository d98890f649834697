"""The recogniser, the chorus judge and the speaker identifier that Whisper makes possible."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from referee.hearing.chorus.chances import Chances
from referee.hearing.chorus.evidence import Evidence, gather
from referee.hearing.chorus.evidence import Guess as ChorusGuess
from referee.hearing.chorus.judge import rule_on
from referee.hearing.chorus.network import is_empty
from referee.hearing.engine import Chorus, Heard, Outcome
from referee.hearing.utterance import Utterance
from referee.hearing.voiceprints import Voiceprint, timbre, voiceprint
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.guesses import Guess, as_heard
from referee.hearing.whisper.model import Encoded, WhisperModel
from referee.hearing.whisper.phones import Phones
from referee.hearing.whisper.phrases import BRIEF, PhraseFinder
from referee.hearing.whisper.weighing import Opinions
from referee.hearing.window import LONGEST, Window
from referee.samples import RATE

_NOISE = -0.4
"""Whisper's log odds of speech, below which the detector was fooled by a knock. Set by trial."""


class WhisperRecogniser:
    def __init__(self, model: WhisperModel, phones: bool) -> None:
        """Only whisper-small has `phones`."""
        self._model, self._phones = model, phones
        self._phrases = PhraseFinder(model.search, model.words)

    def hear_word(self, utterance: Utterance, letter: str | None = None, hints: Sequence[str] = ()) -> Heard:
        expectation = self.expect(letter, hints)
        guesses = self.guesses(utterance, expectation)
        return Opinions.of(guesses, expectation).heard() if self._phones else as_heard(guesses)

    def expect(self, letter: str | None, hints: Sequence[str]) -> Expectation:
        return Expectation(self._model.lexicon, letter, hints)

    def guesses(
        self, utterance: Utterance, expectation: Expectation, also: Sequence[str] = ()
    ) -> list[Guess]:
        if (speech := self._speech(utterance)) is None:
            return []
        phones = Phones(speech.estimates.seats) if self._phones else None
        words, searches, letter = self._model.words, speech.searches, expectation.letter
        if letter not in searches:
            searches[letter] = words.search(
                speech.tree, expectation, phones=phones, voiced=speech.window.voiced
            )
        return words.guesses(speech.tree, searches[letter], expectation, phones=phones, also=also)

    def hear_phrase(self, utterance: Utterance, phrases: Sequence[str], letter: str | None = None) -> Heard:
        if not phrases or (speech := self._speech(utterance)) is None:
            return Heard()
        voiced = speech.window.voiced
        phones = Phones(speech.estimates.seats) if self._phones and voiced <= BRIEF else None
        return self._phrases.hear(speech.tree, voiced, phrases, letter, phones)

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
        detected = model.listen(utterance)
        # The detector can miss a word that is nearly all hiss, such as "trzy", and silence loses a turn.
        whole = Window(np.nan_to_num(utterance.samples[: round(LONGEST * RATE)]), voiced=0)
        if is_empty((detected.window if detected else whole).samples):
            return None
        speech = detected or model.encode(whole)
        if not detected and speech.tree.speech_odds() < _NOISE:
            return Evidence(speech.estimates, [])
        found = model.words.quick(speech.tree, Expectation(model.lexicon, letter, hints))
        guesses = [ChorusGuess(g.text, g.sound, g.prior, g.known) for g in found]
        rescore = partial(model.words.rescore, speech.tree)
        return gather(speech.estimates, guesses, Chances(letter, likely), voices, rescore)


class WhisperSpeakerIdentifier:
    """Needs whisper-small."""

    def __init__(self, model: WhisperModel) -> None:
        self._model = model

    def voiceprint(self, utterance: Utterance) -> Voiceprint | None:
        speech = self._model.listen(utterance)
        return voiceprint(timbre(speech.encoding.layers)) if speech else None
