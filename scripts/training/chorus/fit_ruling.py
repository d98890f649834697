"""Fits the chorus's ruling on some folders, sets its thresholds on more, and reports on a third lot.

A folder may be simulated, or saved by a real table. A scene with likely answers counts twice: with them and
without. To ship a fit, write it to models/chorus_ruling.json.
"""

import argparse
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np

from referee.hearing.chorus.evidence import Cast, Evidence
from referee.hearing.chorus.findings import Findings, as_one_word, as_two_words, examine
from referee.hearing.chorus.ruling import decide
from referee.hearing.chorus.weights import Event, Signals, Weights, chances_of, read_weights
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.engine import WhisperChorusJudge
from referee.hearing.whisper.model import WhisperModel
from referee.provision.whisper import whisper_folder
from scripts.training.chorus.scoring import (
    KINDS,
    TRUE,
    WRONG,
    Ruled,
    Truth,
    likely_answers_of,
    print_measures,
)
from scripts.training.recordings import read_clip, read_table

TOGETHER = 0.4
EVENTS = {
    "different": Event.DIFFERENT, "trio_different": Event.DIFFERENT,
    "solo": Event.TOO_FEW, "pair_for_trio": Event.TOO_FEW, "trio_solo": Event.TOO_FEW,
    "late": Event.LATE, "trio_late": Event.LATE,
}  # fmt: skip
MOST_WRONG = {
    "award for different words": (0.018, Event.DIFFERENT),
    "award for one voice or none": (0.01, Event.TOO_FEW),
    "award for a late voice": (0.018, Event.LATE),
    "pair awarded as a trio": (0.15, Event.TOO_FEW),
    "award for a misheard word": (0.014, Event.MISHEARD),
}
"""Each with the event whose cost holds it down. They are below the targets, as new voices fare worse.

The network can hardly tell two voices from three, so a lower limit there would award no trio at all.
"""
MOST_REFUSED = {Event.DIFFERENT: 0.018, Event.TOO_FEW: 0.006, Event.LATE: 0.002}
"""The share of true choruses that each fault may refuse, of pairs and of trios alike."""
MOST_FORMS = 0.028
_OF_FORM = ("base", "ending", "same")
_LEAST_DOUBT = 0.6
"""No answer is refused on a probability below this."""
_LEAST_COST, _COST_STEP = 1.0, 1.15


@dataclass(frozen=True)
class Case:
    truth: Truth
    themed: bool
    evidence: Evidence


Found = Sequence[tuple[Case, Findings | None]]


def listen(folder: Path, work: Path) -> list[Case]:
    kept = work / f"{folder.name}.evidence"
    if not kept.exists():
        judge, cases = WhisperChorusJudge(WhisperModel(whisper_folder())), []
        for scene in (scene for scene in read_table(folder / "truth.tsv") if scene["kind"] in KINDS):
            truth, said = Truth.of(scene), Utterance(read_clip(scene))
            listed = likely_answers_of(scene)
            for likely in [{}, listed] if listed else [listed]:
                if evidence := judge.evidence(said, truth.letter, truth.expected, (), likely):
                    cases.append(Case(truth, bool(likely), evidence))
        kept.write_bytes(pickle.dumps(cases))
    loaded: list[Case] = pickle.loads(kept.read_bytes())
    return loaded


def choice_weights(
    examples: Sequence[tuple[Sequence[Sequence[float]], int]], pull: float = 3.0
) -> list[float]:
    """Each example is the signals of its choices, and the right one's place.

    By Newton's method. The pull to zero keeps the weights finite where the examples separate.
    """
    signals = np.array([row for choices, _ in examples for row in choices])
    sizes = [len(choices) for choices, _ in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    right, weights = (
        signals[starts + [place for _, place in examples]].sum(axis=0),
        np.zeros(signals.shape[1]),
    )
    for step in range(40):
        scores = signals @ weights
        chances = np.exp(scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes))
        weighed = signals * chances[:, None]
        means = np.add.reduceat(weighed, starts)
        curvature = weighed.T @ signals - means.T @ means + pull * np.eye(len(weights))
        # Whole steps overshoot while the fit is far off.
        size = 0.5 if step < 25 else 1.0
        weights += size * np.linalg.solve(curvature, right - means.sum(axis=0) - pull * weights)
    return [round(float(weight), 3) for weight in weights]


def ranking(cases: Sequence[Case], readings: Callable[[Evidence], dict[Cast, Signals]]) -> Signals:
    """From the scenes in which the search found what was said."""
    examples, names = [], list[str]()
    for case in cases:
        casts = readings(case.evidence)
        named = [case.truth.is_named(word.text for word in cast.words) for cast in casts]
        if any(named) and EVENTS.get(case.truth.kind) not in (Event.TOO_FEW, Event.LATE):
            examples.append(([list(signals.values()) for signals in casts.values()], named.index(True)))
            names = list(next(iter(casts.values())))
    return dict(zip(names, choice_weights(examples), strict=True))


def event_of(truth: Truth, findings: Findings) -> Event:
    if truth.kind not in TRUE:
        return EVENTS[truth.kind]
    return Event.CHORUS if truth.is_named([findings.readings[0].text]) else Event.MISHEARD


def _is_heard_pair(truth: Truth, findings: Findings) -> bool:
    return truth.kind in ("same", "same_form") and event_of(truth, findings) is Event.CHORUS


def event_weights(
    examples: Sequence[tuple[Signals, Event]], events: Sequence[Event] = tuple(Event)
) -> dict[Event, Signals]:
    names = list(examples[0][0])
    choices = [
        (np.kron(np.eye(len(events)), list(own.values())).tolist(), events.index(e)) for own, e in examples
    ]
    rows = np.reshape(choice_weights(choices), (len(events), -1)).tolist()
    return {event: dict(zip(names, row, strict=True)) for event, row in zip(events, rows, strict=True)}


def rulings(found: Found, weights: Weights) -> Ruled:
    return [(c.truth, decide(c.evidence.estimates, own, c.truth.expected, weights)) for c, own in found]


def fit(cases: Sequence[Case]) -> Weights:
    weights = Weights(3, ranking(cases, as_one_word), ranking(cases, as_two_words), {}, {}, {}, 0, {})
    found = [(case.truth, own) for case in cases if (own := examine(case.evidence, TOGETHER, weights))]
    # Two forms sound so like a chorus that they would blur the fit. A second one keeps them out.
    plain = [(own.signals, event_of(t, own)) for t, own in found if t.kind not in ("noise", "forms")]
    forms = [
        ([[own.signals[name] for name in _OF_FORM], [0.0] * len(_OF_FORM)], int(truth.kind == "forms"))
        for truth, own in found
        if own.inflects and (truth.kind == "forms" or _is_heard_pair(truth, own))
    ]
    form = dict(zip(_OF_FORM, choice_weights(forms), strict=True))
    return replace(weights, events=event_weights(plain), form=form)


def refusals(weights: Weights, found: Found, voices: int) -> dict[Event, float]:
    true = [
        chances_of(weights.events, own.signals)
        for case, own in found
        if own and case.truth.kind in TRUE and case.truth.expected == voices
    ]
    return {
        fault: round(max(_LEAST_DOUBT, float(np.quantile([one[fault] for one in true], 1 - most))), 3)
        for fault, most in MOST_REFUSED.items()
    }


def wrong_shares(found: Found, weights: Weights) -> dict[str, float]:
    """The worse of those with a theme's list and those without."""
    lots = [rulings([one for one in found if one[0].themed is themed], weights) for themed in (False, True)]
    counts = {name: [measure.count(lot) for lot in lots] for name, measure in WRONG.items()}
    return {name: max(wrong / max(of, 1) for wrong, of in both) for name, both in counts.items()}


def with_gate(weights: Weights, found: Found) -> Weights:
    forms = [one for one in found if one[0].truth.kind == "forms"]
    gates = (replace(weights, one_form=step / 10) for step in range(200))
    return next(one for one in gates if wrong_shares(forms, one)["award for two forms"] <= MOST_FORMS)


def with_costs(weights: Weights, found: Found) -> Weights:
    def too_cheap(costs: dict[Event, float]) -> set[Event]:
        shares = wrong_shares(found, replace(weights, costs=costs))
        return {event for name, (most, event) in MOST_WRONG.items() if shares[name] > most}

    costs = dict(weights.costs)
    while excess := too_cheap(costs):
        costs |= {event: round(costs[event] * _COST_STEP, 2) for event in excess}
    # One cost also holds other errors down, so an earlier rise may no longer be needed.
    for event in costs:
        while (lower := round(costs[event] / _COST_STEP, 2)) >= _LEAST_COST:
            if too_cheap(costs | {event: lower}):
                break
            costs[event] = lower
    return replace(weights, costs=costs)


def with_thresholds(weights: Weights, cases: Sequence[Case]) -> Weights:
    """The boldest that keep every limit."""
    found = [(case, examine(case.evidence, TOGETHER, weights)) for case in cases]
    weights = replace(
        weights,
        costs={event: _LEAST_COST for event in Event if event is not Event.CHORUS},
        refuse={voices: refusals(weights, found, voices) for voices in (2, 3)},
    )
    # The costs keep some forms out too, so the gate is set again once they are known.
    for _ in range(2):
        weights = with_costs(with_gate(weights, found), found)
    return max(weights, with_gate(weights, found), key=lambda one: one.one_form)


def report(title: str, cases: Sequence[Case], compared: dict[str, Weights]) -> None:
    print(f"\n{title}: {len({word for case in cases for word in case.truth.words})} words")
    columns = {}
    for name, weights in compared.items():
        for themed in sorted({case.themed for case in cases}):
            found = [(c, examine(c.evidence, TOGETHER, weights)) for c in cases if c.themed is themed]
            columns[name + ", themed" * themed] = rulings(found, weights)
    print_measures(columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the fit, and for evidence that is used again")
    parser.add_argument("--fit", type=Path, nargs="+", required=True, metavar="SCENES")
    parser.add_argument("--thresholds", type=Path, nargs="+", required=True, metavar="SCENES")
    parser.add_argument("--report", type=Path, nargs="*", default=[], metavar="SCENES")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    fitted = fit([case for folder in args.fit for case in listen(folder, args.work)])
    checked = [case for folder in [*args.thresholds, *args.fit] for case in listen(folder, args.work)]
    fitted = with_thresholds(fitted, checked)
    (args.work / "chorus_ruling.json").write_bytes(msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")
    for folder in [*args.fit, *args.thresholds, *args.report]:
        report(folder.name, listen(folder, args.work), {"shipped": read_weights(), "fitted": fitted})


if __name__ == "__main__":
    main()
