"""A recogniser and a chorus judge that ask Parakeet too, wherever Whisper leaves a doubt about a word."""

from collections.abc import Callable, Mapping, Sequence

from referee.hearing.chorus.judge import rule_on
from referee.hearing.engine import Chorus, Heard, Outcome
from referee.hearing.parakeet.model import Parakeet
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.engine import WhisperChorusJudge, WhisperRecogniser
from referee.hearing.whisper.expectation import Expectation, meant
from referee.hearing.whisper.guesses import merge
from referee.hearing.whisper.search import total
from referee.hearing.whisper.weighing import FAINTEST, Opinions
from referee.hearing.window import speech_window
from referee.polish.sounds import sound_key

BEYOND_DOUBT = 0.95
"""The probability from which Whisper's word stands as it is."""

_PROPOSED, _WEIGHED = 5, 14
"""So many of Parakeet's best guesses compete with so many of Whisper's."""
_UNSPELT = -50.0


class TwoOpinions:
    def __init__(self, whisper: WhisperRecogniser, parakeet: Callable[[], Parakeet | None]) -> None:
        """`parakeet` gives None for as long as the model is not loaded."""
        self._whisper, self._parakeet = whisper, parakeet
        self.hear_phrase = whisper.hear_phrase

    def hear_word(self, utterance: Utterance, letter: str | None = None, hints: Sequence[str] = ()) -> Heard:
        first = self._whisper.hear_word(utterance, letter, hints)
        if not is_doubtful(first) or (parakeet := self._parakeet()) is None:
            return first
        opinions = gather(self._whisper, parakeet, utterance, self._whisper.expect(letter, hints))
        return opinions.heard() if opinions else first


class TwoJudges:
    def __init__(self, whisper: WhisperChorusJudge, parakeet: Callable[[], Parakeet | None]) -> None:
        self._whisper, self._parakeet = whisper, parakeet

    def judge(
        self,
        utterance: Utterance,
        letter: str,
        voices: int,
        together: float = 0.4,
        hints: Sequence[str] = (),
        likely: Mapping[str, float] = {},
    ) -> Chorus:
        """Parakeet cannot tell same from different, so it is asked only which word the voices agree on."""
        if (evidence := self._whisper.evidence(utterance, letter, voices, hints, likely)) is None:
            return Chorus(Outcome.SILENCE)
        first, window = rule_on(evidence, voices, together), speech_window(utterance)
        agree = first.outcome is Outcome.UNSURE and len(set(first.words)) == 1
        if first.heard.sure or not (agree and window and (parakeet := self._parakeet())):
            return first
        words = [reading.text for reading in first.heard.readings]
        found = parakeet.force(parakeet.listen(window.samples), map(str.lower, words))
        scores = {word: total([_UNSPELT, *found.get(word.lower(), {}).values()]) for word in words}
        behind = {word: max(score - max(scores.values()), FAINTEST) for word, score in scores.items()}
        return rule_on(evidence.reweighed(behind), voices, together)


def is_doubtful(heard: Heard) -> bool:
    """Several clear words are left to Whisper, as Parakeet's search is for single ones."""
    if heard.text is None:
        return False
    return not heard.sure or (" " not in heard.text and heard.readings[0].probability < BEYOND_DOUBT)


def gather(
    whisper: WhisperRecogniser, parakeet: Parakeet, utterance: Utterance, expectation: Expectation
) -> Opinions | None:
    """Each model scores its own best guesses and the other's."""
    if (window := speech_window(utterance)) is None:
        return None
    lattice = parakeet.listen(window.samples)
    found = parakeet.search(lattice, expectation)
    proposed = [guess.text.lower() for guess in merge(found, expectation)[:_PROPOSED]]
    wanted = set(map(_sound, proposed))
    guesses = [
        guess
        for place, guess in enumerate(whisper.guesses(utterance, expectation, also=proposed))
        if place < _WEIGHED or _sound(guess.spoken) in wanted
    ]
    spellings = sorted({way for guess in guesses for way in (guess.spoken, guess.text.lower())})
    for text, branches in parakeet.force(lattice, spellings).items():
        found.setdefault(text, {}).update(branches)
    scores: dict[str, list[float]] = {}
    for text, branches in found.items():
        scores.setdefault(_sound(text), []).extend(branches.values())
    seconds = [total(scores.get(_sound(guess.spoken), [_UNSPELT])) for guess in guesses]
    return Opinions.of(guesses, expectation, seconds) if guesses else None


def _sound(text: str) -> str:
    return sound_key("".join(meant(text)))
