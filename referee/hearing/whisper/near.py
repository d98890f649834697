"""Hears each phone's own voice, and has every phone score the words that any of them heard."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from referee.hearing.chorus.chances import Chances
from referee.hearing.chorus.evidence import Spellings
from referee.hearing.chorus.network import is_empty
from referee.hearing.engine import Chorus, Outcome
from referee.hearing.near.channels import Voices, aligned, separate
from referee.hearing.near.ruling import Scores, decide, near_weights
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.engine import WhisperRecogniser
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.guesses import Guess
from referee.hearing.whisper.model import Encoded, WhisperModel
from referee.hearing.whisper.phones import Phones
from referee.polish.morphology import nominatives
from referee.polish.sounds import pronounce
from referee.samples import Samples

_FROM_WHISPER, _FROM_PHONES = 3, 2
"""Words that each phone puts forward."""
_ALIKE = 0.7
"""Of the contrast that proves a voice for each phone. A lone voice stays below it, and a true trio above."""
_ONE_VOICE = 0.3
"""The chorus network's probability of one voice, from which alike channels are a lone player's."""


@dataclass(frozen=True)
class _Opinion:
    speech: Encoded
    phones: Phones
    guesses: list[Guess]


class WhisperNearJudge:
    """Needs whisper-small."""

    def __init__(self, model: WhisperModel, recogniser: WhisperRecogniser) -> None:
        self._model, self._recogniser = model, recogniser

    def judge(
        self,
        channels: Sequence[Samples],
        letter: str,
        together: float = 0.4,
        hints: Sequence[str] = (),
        likely: Mapping[str, float] = {},
    ) -> Chorus | None:
        weights, lined_up = near_weights(), aligned(channels)
        voices = separate(lined_up) if lined_up else None
        distinct = voices.contrast / weights.contrast[len(channels)] if voices else 0
        if voices and distinct >= 1:
            if scores := self.scores(voices, letter, hints, likely):
                return decide(scores, together, weights)
            return self._lone(channels, letter, hints, proven=True)
        return self._lone(channels, letter, hints, proven=False) if distinct < _ALIKE else None

    def scores(
        self, voices: Voices, letter: str, hints: Sequence[str], likely: Mapping[str, float]
    ) -> Scores | None:
        """None unless every phone has a word."""
        expectation, chances = Expectation(self._model.lexicon, letter, hints), Chances(letter, likely)
        # Side by side, since much of the search is Python, which leaves a core idle.
        with ThreadPoolExecutor(len(voices.channels)) as pool:
            heard = list(pool.map(lambda channel: self._opinion(channel, expectation), voices.channels))
            opinions = [opinion for opinion in heard if opinion]
            if len(opinions) < len(heard):
                return None
            if not (words := _candidates(opinions, chances)):
                return None
            sound = list(pool.map(lambda opinion: self._sounds(opinion, words), opinions))
        guesses = {guess.text: guess for opinion in opinions for guess in opinion.guesses}
        priors = {text: guess.prior for text, guess in guesses.items()}
        alone = Scores(
            words,
            [word not in guesses or guesses[word].known or chances.is_listed(word) for word in words],
            np.array([chances.of(word, priors.get(word)) for word in words], np.float32),
            np.array(sound, np.float32),
            np.array([opinion.phones.scores(words) for opinion in opinions], np.float32),
            voices.gap,
        )
        # What is left of a partner's voice would otherwise be taken for part of the player's own word.
        own = alone.own_words()
        beside = [
            opinion.phones.scores_beside(words, own[at], {*own[:at], *own[at + 1 :]})
            for at, opinion in enumerate(opinions)
        ]
        return replace(alone, fit=np.array(beside, np.float32))

    def _opinion(self, channel: Samples, expectation: Expectation) -> _Opinion | None:
        speech = self._model.listen(Utterance(channel))
        if speech is None or is_empty(speech.window.samples):
            return None
        guesses = self._model.words.quick(speech.tree, expectation)
        phones = Phones(speech.estimates.seats)
        return _Opinion(speech, phones, guesses) if guesses else None

    def _sounds(self, opinion: _Opinion, words: Sequence[str]) -> list[float]:
        sounds = {pronounce(guess.text): guess.sound for guess in reversed(opinion.guesses)}
        new = [word for word in words if pronounce(word) not in sounds]
        sounds |= zip(map(pronounce, new), self._model.words.rescore(opinion.speech.tree, new), strict=True)
        return [sounds[pronounce(word)] for word in words]

    def _lone(
        self, channels: Sequence[Samples], letter: str, hints: Sequence[str], proven: bool
    ) -> Chorus | None:
        """Some phone has no voice of its own. Unless that is `proven`, it may just be lying on the table."""
        by_level = (
            Utterance(channel) for channel in sorted(channels, key=lambda channel: -float(channel.std()))
        )
        for said in by_level:
            speech, heard = self._model.listen(said), self._recogniser.hear_word(said, letter, hints)
            if speech and heard.text and not is_empty(speech.window.samples):
                lone = proven or speech.estimates.count[: len(channels)].sum() > _ONE_VOICE
                return Chorus(Outcome.SOLO, heard, (heard.text,)) if lone else None
        return Chorus(Outcome.SILENCE)


def _candidates(opinions: Sequence[_Opinion], chances: Chances) -> list[str]:
    """One spelling for each sound. The best word's other forms are there, so that "kot" must beat "koty"."""
    words = [guess.text for opinion in opinions for guess in opinion.guesses[:_FROM_WHISPER]]
    words += [word for opinion in opinions for word in opinion.phones.best(chances, _FROM_PHONES)]
    words += [form for opinion in opinions for form in nominatives(opinion.guesses[0].text)]
    return Spellings()(words)
