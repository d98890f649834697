"""A recogniser that asks Parakeet too, wherever Whisper leaves a doubt about a word."""

from collections.abc import Callable, Sequence

from referee.hearing.engine import Heard
from referee.hearing.parakeet.model import Parakeet
from referee.hearing.parakeet.weighing import Opinions, shipped_weights
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.engine import WhisperRecogniser
from referee.hearing.whisper.expectation import Expectation, meant
from referee.hearing.whisper.guesses import as_heard, merge
from referee.hearing.whisper.search import total
from referee.hearing.window import speech_window
from referee.polish.sounds import sound_key

BEYOND_DOUBT = 0.95
"""The probability from which Whisper's word stands as it is."""

_PROPOSED, _WEIGHED = 5, 10
"""So many of Parakeet's best guesses compete with so many of Whisper's."""
_UNSPELT = -50.0


class TwoOpinions:
    def __init__(self, whisper: WhisperRecogniser, parakeet: Callable[[], Parakeet | None]) -> None:
        """`parakeet` gives None for as long as the model is not loaded."""
        self._whisper, self._parakeet = whisper, parakeet
        self.hear_phrase = whisper.hear_phrase

    def hear_word(self, utterance: Utterance, letter: str | None = None, hints: Sequence[str] = ()) -> Heard:
        expectation = self._whisper.expect(letter, hints)
        first = as_heard(self._whisper.guesses(utterance, expectation))
        if not is_doubtful(first) or (parakeet := self._parakeet()) is None:
            return first
        opinions = gather(self._whisper, parakeet, utterance, expectation)
        return opinions.heard(shipped_weights()) if opinions else first


def is_doubtful(heard: Heard) -> bool:
    """Several clear words are left to Whisper, as the weights were fitted on single ones."""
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
    priors = [expectation.prior(guess.text.lower()) for guess in guesses]
    return Opinions(guesses, seconds, priors, expectation.letter) if guesses else None


def _sound(text: str) -> str:
    return sound_key("".join(meant(text)))
