"""Listens to an answer with the network that suits the engine, and rules on it."""

from collections.abc import Mapping, Sequence

from referee.hearing.chorus.evidence import Evidence
from referee.hearing.chorus.findings import examine
from referee.hearing.chorus.network import Estimates, is_empty, shipped_network
from referee.hearing.chorus.ruling import SILENT, decide
from referee.hearing.chorus.weights import read_weights
from referee.hearing.engine import Chorus, Heard, Outcome, Recogniser
from referee.hearing.utterance import Utterance
from referee.hearing.window import speech_window
from referee.samples import Samples

# The probabilities from which the spectrogram network's faults are called, set by trial on simulated scenes.
_LATE = 0.52
_TOO_FEW = {2: 0.8, 3: 0.985}


def rule_on(evidence: Evidence, voices: int, together: float) -> Chorus:
    weights = read_weights()
    return decide(evidence.estimates, examine(evidence, together, weights), voices, weights)


class SpectrumChorusJudge:
    """For any recogniser: silence, too few voices and a late voice. Whether the words agree stays unsure."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    def judge(
        self,
        utterance: Utterance,
        letter: str,
        voices: int,
        together: float = 0.4,
        hints: Sequence[str] = (),
        likely: Mapping[str, float] = {},
    ) -> Chorus:
        if (window := speech_window(utterance)) is None:
            return Chorus(Outcome.SILENCE)
        heard = self._recogniser.hear_word(utterance, letter, (*hints, *likely))
        return rule_on_spectrum(window.samples, heard, voices, together)


def rule_on_spectrum(samples: Samples, heard: Heard, voices: int, together: float) -> Chorus:
    if is_empty(samples):
        return Chorus(Outcome.SILENCE)
    estimates = shipped_network("chorus_spectrum").listen(samples)
    fault = _plain_fault(estimates, voices, together)
    if fault is Outcome.SILENCE and not heard.sure:
        return Chorus(fault)
    outcome = Outcome.UNSURE if fault is None or fault is Outcome.SILENCE else fault
    return Chorus(outcome, heard, (heard.text,) if heard.text else ())


def _plain_fault(estimates: Estimates, expected: int, together: float) -> Outcome | None:
    """What needs no words to be heard."""
    count = estimates.count
    if count[0] > SILENT:
        return Outcome.SILENCE
    if estimates.apart(together) > _LATE and count[2:].sum() > 0.5:
        return Outcome.LATE
    return Outcome.SOLO if count[1:expected].sum() > _TOO_FEW[expected] else None
