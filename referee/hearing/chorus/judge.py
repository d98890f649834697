"""Listens to an answer with the network that suits the engine, and rules on it."""

from collections.abc import Sequence

from referee.hearing.chorus.evidence import Evidence
from referee.hearing.chorus.findings import examine
from referee.hearing.chorus.network import is_empty, shipped_network
from referee.hearing.chorus.ruling import decide, plain_fault
from referee.hearing.chorus.weights import read_weights
from referee.hearing.engine import Chorus, Heard, Outcome, Recogniser
from referee.hearing.utterance import Utterance
from referee.hearing.window import speech_window
from referee.samples import Samples


def rule_on(evidence: Evidence, voices: int, together: float) -> Chorus:
    return decide(evidence.estimates, examine(evidence, voices), voices, together, read_weights())


class SpectrumChorusJudge:
    """For any recogniser: silence, too few voices and a late voice. Whether the words agree stays unsure."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    def judge(
        self, utterance: Utterance, letter: str, voices: int, together: float = 0.4, hints: Sequence[str] = ()
    ) -> Chorus:
        if (window := speech_window(utterance)) is None:
            return Chorus(Outcome.SILENCE)
        heard = self._recogniser.hear_word(utterance, letter, hints)
        return rule_on_spectrum(window.samples, heard, voices, together)


def rule_on_spectrum(samples: Samples, heard: Heard, voices: int, together: float) -> Chorus:
    if is_empty(samples):
        return Chorus(Outcome.SILENCE)
    estimates = shipped_network("chorus_spectrum").listen(samples)
    fault = plain_fault(estimates, voices, together, read_weights().faults_by_spectrum)
    if fault is Outcome.SILENCE and not heard.sure:
        return Chorus(fault)
    outcome = Outcome.UNSURE if fault is None or fault is Outcome.SILENCE else fault
    return Chorus(outcome, heard, (heard.text,) if heard.text else ())
