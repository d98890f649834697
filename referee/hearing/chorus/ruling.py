"""Turns what was found in an answer into a ruling, or into `unsure`."""

from referee.hearing.chorus.findings import Findings, Signals
from referee.hearing.chorus.network import Estimates
from referee.hearing.chorus.weights import FaultThresholds, Logistic, Weights
from referee.hearing.engine import Chorus, Heard, Outcome


def plain_fault(
    estimates: Estimates, expected: int, together: float, needed: FaultThresholds
) -> Outcome | None:
    """What needs no words to be heard."""
    count = estimates.count
    if count[0] > needed.silence:
        return Outcome.SILENCE
    if estimates.apart(together) > needed.late and count[2:].sum() > 0.5:
        return Outcome.LATE
    if count[1:expected].sum() > (needed.too_few_of_two if expected == 2 else needed.too_few_of_three):
        return Outcome.SOLO
    return None


def log_odds(fit: Logistic, signals: Signals) -> float:
    return sum(weight * (1.0 if name == "base" else getattr(signals, name)) for name, weight in fit.items())


def decide(
    estimates: Estimates, findings: Findings | None, expected: int, together: float, weights: Weights
) -> Chorus:
    fault = plain_fault(estimates, expected, together, weights.faults)
    if findings is None or fault is Outcome.SILENCE:
        return Chorus(fault or Outcome.UNSURE)
    limit, signals, best = weights.thresholds, findings.signals, findings.readings[0]
    agreement = log_odds(weights.agreement, signals)
    if findings.different and agreement < 0:
        refused = (
            agreement < (limit.refuse_clear if best.probability > limit.clear else limit.refuse)
            and findings.speaking == expected
            and estimates.count[1] < limit.perhaps_alone
        )
        outcome = Outcome.DIFFERENT if refused else Outcome.UNSURE
        return Chorus(fault or outcome, Heard(findings.readings), findings.different)
    sure = findings.known and log_odds(weights.word, signals) > limit.sure
    enough = limit.enough_of_two if expected == 2 else limit.enough_of_three
    awarded = (
        sure
        and agreement > limit.award
        and signals.margin > limit.second_word
        and signals.ending >= limit.ending
        and estimates.count[expected:].sum() >= enough
        and estimates.apart(together) < limit.in_time
    )
    outcome = Outcome.SAME if awarded else Outcome.UNSURE
    return Chorus(fault or outcome, Heard(findings.readings, sure), (best.text,) * findings.speaking)
