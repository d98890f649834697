"""Listens to an answer with the network that suits the engine, and rules on it."""

from collections.abc import Sequence
from functools import cache

from referee.bundled import MODELS
from referee.hearing.chorus.evidence import Guess, Rescore, gather
from referee.hearing.chorus.network import Network
from referee.hearing.chorus.ruling import SPECTRUM_ALONE, decide, plain_fault
from referee.hearing.chorus.search import Floats
from referee.hearing.chorus.spectrum import FRAME
from referee.hearing.engine import Chorus, Heard, Outcome, Recogniser
from referee.hearing.utterance import Utterance
from referee.hearing.window import speech_window
from referee.samples import Samples

_SHORTEST = 6 * FRAME


@cache
def _network(name: str) -> Network:
    return Network(MODELS / f"{name}.onnx")


def _is_empty(window: Samples) -> bool:
    return len(window) < _SHORTEST or not window.any()


class SpectrumChorusJudge:
    """For any recogniser. It never rules on whether the words agree."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    def judge(
        self, utterance: Utterance, letter: str, voices: int, together: float = 0.4, hints: Sequence[str] = ()
    ) -> Chorus:
        if (window := speech_window(utterance)) is None:
            return Chorus(Outcome.SILENCE)
        heard = self._recogniser.hear_word(utterance, letter, hints)
        return rule_without_encoder(window.samples, heard, voices, together)


def rule_without_encoder(window: Samples, heard: Heard, voices: int, together: float) -> Chorus:
    """For any engine: silence, too few voices and a late voice. Whether the words agree stays `unsure`."""
    if _is_empty(window):
        return Chorus(Outcome.SILENCE)
    found = _network("chorus_spectrum").listen(window)
    fault = plain_fault(found, voices, together, SPECTRUM_ALONE)
    if fault is Outcome.SILENCE and not heard.sure:
        return Chorus(fault)
    outcome = Outcome.UNSURE if fault is None or fault is Outcome.SILENCE else fault
    return Chorus(outcome, heard, (heard.text,) if heard.text else ())


def rule_with_encoder(
    window: Samples,
    layers: Sequence[Floats],
    guesses: Sequence[Guess],
    letter: str,
    voices: int,
    together: float,
    rescore: Rescore | None = None,
) -> Chorus:
    """`layers` are whisper-small's states for the window. `guesses` come best first."""
    if _is_empty(window):
        return Chorus(Outcome.SILENCE)
    found = _network("chorus").listen(window, layers)
    return decide(gather(found, guesses, letter, voices, rescore), voices, together)
