"""Turns what was found in an answer into a ruling, or into `unsure`."""

import math

from referee.hearing.chorus.findings import Findings
from referee.hearing.chorus.network import Estimates
from referee.hearing.chorus.weights import Event, Weights, chances_of, weighed
from referee.hearing.engine import Chorus, Heard, Outcome

FAULTS = {Event.DIFFERENT: Outcome.DIFFERENT, Event.TOO_FEW: Outcome.SOLO, Event.LATE: Outcome.LATE}
SILENT = 0.9
"""The probability that a network must give to no voice at all, for silence to be called."""
_SURE = 0.9
"""The probability of the best reading, given a true chorus, from which the word is sure."""


def odds_of_forms(findings: Findings, weights: Weights) -> float:
    """That a voice said another form of the word, given that it sounds like a chorus."""
    return sum(math.exp(weighed(weights.form, signals)) for signals in findings.forms.values())


def doubt_in(chance: dict[Event, float]) -> float:
    """Every fault loses the point, so a refusal need not be sure which it was."""
    return sum(chance[fault] for fault in FAULTS)


def decide(estimates: Estimates, findings: Findings | None, expected: int, weights: Weights) -> Chorus:
    if estimates.count[0] > SILENT:
        return Chorus(Outcome.SILENCE)
    if findings is None:
        # A knock can pass for one voice, but with no word and no second voice it is no answer.
        return Chorus(Outcome.SILENCE if estimates.count[:2].sum() > SILENT else Outcome.UNSURE)
    chance, word = chances_of(weights.events, findings.signals), findings.readings[0].text
    chance[Event.FORMS] = chance[Event.CHORUS] * odds_of_forms(findings, weights)
    risk = sum(cost * chance[one] for one, cost in weights.costs.items())
    fault, doubt = max(FAULTS, key=chance.__getitem__), doubt_in(chance)
    if findings.known and chance[Event.CHORUS] > risk:
        return Chorus(Outcome.SAME, Heard(findings.readings, sure=True), (word,) * expected)
    outcome = FAULTS[fault] if doubt >= weights.refuse[expected] else Outcome.UNSURE
    if fault is Event.DIFFERENT and doubt > 0.5:
        return Chorus(outcome, Heard(findings.readings), findings.different)
    sure = findings.known and chance[Event.CHORUS] >= _SURE * (chance[Event.CHORUS] + chance[Event.MISHEARD])
    speaking = 1 + int(estimates.count[1:expected].argmax()) if outcome is Outcome.SOLO else expected
    return Chorus(outcome, Heard(findings.readings, sure), (word,) * speaking)
