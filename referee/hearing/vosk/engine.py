"""The Vosk engine.

A grammar forces a choice, and reports it with full confidence. So it only proposes: its choices then
compete with the free transcripts in a second, small grammar, and must also sound like one of them.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from referee.hearing.chorus.judge import SpectrumChorusJudge
from referee.hearing.engine import Heard, Hearing, Reading
from referee.hearing.utterance import Utterance
from referee.hearing.vosk.matching import Phrases, likeness, spoken
from referee.hearing.vosk.model import Transcripts, VoskModel, normalised
from referee.hearing.window import speech_window
from referee.polish.sounds import sounds_of
from referee.polish.vocabulary import vocabulary
from referee.samples import Samples

# These are reasoned guesses: none was tried with the Polish model.
_WORDS_ON_A_LETTER = 5_000
_FINALISTS, _READINGS = 5, 6
_ON_THE_LETTER = 4.0
_SURE, _LEAST_SHARE = 0.9, 0.2
# How like a free transcript a choice must sound to be sure, and to be a reading at all.
_BACKED, _PLAUSIBLE = 0.7, 0.35
_UNBACKED_WORTH = 0.6


@dataclass(frozen=True)
class _Speech:
    window: Samples
    free: Transcripts

    def backing(self, text: str) -> float:
        return likeness(text, islice(self.free, _FINALISTS))


def vosk_hearing(folder: Path) -> Hearing:
    recogniser = VoskRecogniser(folder)
    return Hearing(recogniser, SpectrumChorusJudge(recogniser), None)


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        self._model = VoskModel(folder)
        self._spellings = {word.lower(): word for word, _ in reversed(vocabulary())}
        self._phrases = functools.lru_cache(maxsize=16)(Phrases)
        self._words_on = functools.cache(self._find_words_on)

    def hear_word(self, utterance: Utterance, letter: str | None = None, hints: Sequence[str] = ()) -> Heard:
        speech = utterance.encoded(self._transcribe)
        if not speech:
            return Heard()
        letter = letter.lower() if letter else None
        hinted = {spoken(hint): hint for hint in hints}
        proposed = self._propose(speech, self._words_on(letter)) if letter else []
        shares: dict[str, Transcripts] = defaultdict(dict)
        for text, share in self._contest(speech, [*proposed, *hinted]).items():
            # Forms that sound alike are one answer, and so is a word that two voices said one after another.
            text = " ".join(dict.fromkeys(text.split()))
            alike = shares[sounds_of(text)]
            alike[text] = alike.get(text, 0.0) + share
        weights: Transcripts = {}
        for sounds, alike in shares.items():
            spellings = [*(hint for hint in hinted if sounds and sounds_of(hint) == sounds), *alike]
            text = max(spellings, key=lambda text: (" " not in text, text[:1] == letter))
            weights[text] = sum(alike.values()) * (_ON_THE_LETTER if text[:1] == letter else 1)
        names = [
            Reading(hinted.get(text) or self._spell(text), share * _worth(speech.backing(text)))
            for text, share in normalised(weights).items()
            if text
        ]
        heard = _heard(names, least=0.0)
        known = all(word in self._spellings or word in hinted for word in spoken(heard.text or "").split())
        # The model cannot write a word that it lacks, so several words may well be one.
        return Heard(heard.readings, heard.sure and known and " " not in (heard.text or ""))

    def hear_phrase(self, utterance: Utterance, phrases: Sequence[str], letter: str | None = None) -> Heard:
        speech = utterance.encoded(self._transcribe) if phrases else None
        if not speech:
            return Heard()
        book = self._phrases(tuple(phrases))
        proposed = self._propose(speech, book.grammar)
        proposed += [text for free in islice(speech.free, _FINALISTS) for text in book.completions(free)]
        shares: dict[str, float] = defaultdict(float)
        for text, share in self._contest(speech, proposed).items():
            for phrase, part in book.read(text).items():
                shares[phrase] += share * part * _worth(speech.backing(text))
        return _heard([Reading(*pair) for pair in shares.items()], _LEAST_SHARE)

    def _transcribe(self, utterance: Utterance) -> _Speech | None:
        window = speech_window(utterance)
        return _Speech(window.samples, self._model.transcribe(window.samples)) if window else None

    def _propose(self, speech: _Speech, texts: Sequence[str]) -> list[str]:
        allowed = set(texts)
        return [text for text in self._model.choose(speech.window, texts) if text in allowed][:_FINALISTS]

    def _contest(self, speech: _Speech, proposed: Iterable[str]) -> Transcripts:
        rivals = list(islice(speech.free, _FINALISTS))
        proposed = [text for text in proposed if speech.backing(text) >= _PLAUSIBLE]
        final = self._model.choose(speech.window, [*rivals, *proposed]) if proposed else {}
        return final or speech.free

    def _find_words_on(self, letter: str) -> list[str]:
        words = (word for word in reversed(self._spellings) if word.startswith(letter))
        return list(islice(filter(self._model.knows, words), _WORDS_ON_A_LETTER))

    def _spell(self, text: str) -> str:
        return " ".join(self._spellings.get(word, word) for word in text.split())


def _worth(backing: float) -> float:
    return 1.0 if backing >= _BACKED else _UNBACKED_WORTH


def _heard(readings: list[Reading], least: float) -> Heard:
    if sum(reading.probability for reading in readings) <= least:
        return Heard()
    best = sorted(readings, key=lambda reading: -reading.probability)[:_READINGS]
    return Heard(tuple(best), best[0].probability >= _SURE)
