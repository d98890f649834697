"""Fits the chorus's ruling on some folders, sets its thresholds on more, and reports on a third lot.

A folder may be simulated, or saved by a real table. A scene with likely answers counts twice: with them and
without. To ship a fit, write it to models/chorus_ruling.json.
"""

import argparse
import math
import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product, starmap
from pathlib import Path

import msgspec
import numpy as np

from referee.hearing.chorus.evidence import Cast, Evidence
from referee.hearing.chorus.findings import Findings, as_one_word, as_two_words, examine
from referee.hearing.chorus.ruling import decide, doubt_in
from referee.hearing.chorus.weights import Event, Signals, Weights, chances_of, shares
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.engine import WhisperChorusJudge
from referee.hearing.whisper.model import WhisperModel
from referee.polish.sounds import pronounce
from referee.provision.whisper import whisper_folder
from scripts.training.choices import choice_weights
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
    "award for different words": (0.028, Event.DIFFERENT),
    "award for two forms": (0.026, Event.FORMS),
    "award for one voice or none": (0.018, Event.TOO_FEW),
    "award for a late voice": (0.018, Event.LATE),
    "pair awarded as a trio": (0.15, Event.TOO_FEW),
    "award for a misheard word": (0.017, Event.MISHEARD),
}
"""Each with the event whose cost holds it down. They are just below the targets, and hold on
answers that are harder than most: many words are cut from sentences, and some rivals share a stem.

The network can hardly tell two voices from three, so a lower limit there would award no trio at all.
"""
MOST_REFUSED = {2: 0.022, 3: 0.012}
"""The share of true pairs and of true trios that may be refused. The target for both together is 3%."""
_FEWER_PLURALS = 8
"""A third of the fit's choruses are on a plural. At a table that is taken to be so many times rarer."""
_LEAST_DOUBT = {2: 0.6, 3: 0.99}
"""No answer is refused on a lower probability. The fit is too sure of trios: at 0.96 it refused 3 of
about 50 true ones in rehearsals."""
_LEAST_COSTS: dict[Event, float] = {
    event: 6.0 if event is Event.DIFFERENT else 3.0 for event in Event if event is not Event.CHORUS
}
"""The lots have few lone voices, and few words as alike as "dziewięć" and "drzwi", for their limits."""
_COST_STEP = 1.1
_PLAIN = tuple(event for event in Event if event is not Event.FORMS)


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


def choices_in(
    cases: Sequence[Case], readings: Callable[[Evidence], dict[Cast, Signals]]
) -> Iterator[tuple[list[Signals], int]]:
    """From the scenes in which the search found what was said, with its place."""
    for case in cases:
        casts = readings(case.evidence)
        named = [case.truth.is_named(word.text for word in cast.words) for cast in casts]
        if any(named) and EVENTS.get(case.truth.kind) not in (Event.TOO_FEW, Event.LATE):
            yield list(casts.values()), named.index(True)


def ranking(cases: Sequence[Case], readings: Callable[[Evidence], dict[Cast, Signals]]) -> Signals:
    choices = list(choices_in(cases, readings))
    examples = [([list(signals.values()) for signals in casts], right) for casts, right in choices]
    return dict(zip(choices[0][0][0], choice_weights(examples), strict=True))


def for_strangers(weights: Signals, choices: Sequence[tuple[list[Signals], int]]) -> Signals:
    """The network has met most voices of the fit, so on others it deserves less trust and Whisper more."""

    def trusting(whisper: float, network: float) -> Signals:
        scales = {"sound": whisper, "fit": network, "phones": network}
        return {name: round(weight * scales.get(name, 1), 3) for name, weight in weights.items()}

    def surprise(tried: Signals) -> float:
        return -sum(math.log(shares([(tried, one) for one in casts])[right]) for casts, right in choices)

    return min(starmap(trusting, product((1, 2, 3, 4, 6, 8), (1, 0.7, 0.5, 0.35))), key=surprise)


def event_of(truth: Truth, findings: Findings) -> Event:
    if truth.kind not in TRUE:
        return EVENTS[truth.kind]
    return Event.CHORUS if truth.is_named([findings.readings[0].text]) else Event.MISHEARD


def _is_heard_pair(truth: Truth, findings: Findings) -> bool:
    return truth.kind in ("same", "same_form") and event_of(truth, findings) is Event.CHORUS


def event_weights(
    examples: Sequence[tuple[Signals, Event]], events: Sequence[Event] = _PLAIN
) -> dict[Event, Signals]:
    names = list(examples[0][0])
    choices = [
        (np.kron(np.eye(len(events)), list(own.values())).tolist(), events.index(e)) for own, e in examples
    ]
    rows = np.reshape(choice_weights(choices), (len(events), -1)).tolist()
    return {event: dict(zip(names, row, strict=True)) for event, row in zip(events, rows, strict=True)}


def rulings(found: Found, weights: Weights) -> Ruled:
    return [(c.truth, decide(c.evidence.estimates, own, c.truth.expected, weights)) for c, own in found]


def form_weights(found: Sequence[tuple[Truth, Findings]]) -> Signals:
    examples, names = [], list[str]()
    for truth, own in found:
        said = [pronounce(form) in map(pronounce, truth.words) for form in own.forms]
        if any(said) if truth.kind == "forms" else said and _is_heard_pair(truth, own):
            names = list(next(iter(own.forms.values())))
            choices = [[0.0] * len(names), *(list(signals.values()) for signals in own.forms.values())]
            examples.append((choices, [not any(said), *said].index(True)))
    weights = dict(zip(names, choice_weights(examples, pull=1), strict=True))
    return weights | {"inflected": round(weights["inflected"] + math.log(_FEWER_PLURALS), 3)}


def examined(cases: Sequence[Case], weights: Weights) -> Found:
    return [(case, examine(case.evidence, TOGETHER, weights)) for case in cases]


def fit(weights: Weights, found: Found) -> Weights:
    heard = [(case.truth, own) for case, own in found if own]
    plain = [(own.signals, event_of(t, own)) for t, own in heard if t.kind not in ("noise", "forms")]
    return replace(weights, events=event_weights(plain), form=form_weights(heard))


def refusal(weights: Weights, found: Found, voices: int) -> float:
    doubts = [
        doubt_in(chances_of(weights.events, own.signals))
        for case, own in found
        if own and case.truth.kind in TRUE and case.truth.expected == voices
    ]
    return round(max(_LEAST_DOUBT[voices], float(np.quantile(doubts, 1 - MOST_REFUSED[voices]))), 3)


def wrong_shares(found: Found, weights: Weights) -> dict[str, float]:
    """The worse of those with a theme's list and those without."""
    lots = [rulings([one for one in found if one[0].themed is themed], weights) for themed in (False, True)]
    counts = {name: [measure.count(lot) for lot in lots] for name, measure in WRONG.items()}
    return {name: max(wrong / max(of, 1) for wrong, of in both) for name, both in counts.items()}


def with_thresholds(weights: Weights, found: Found) -> Weights:
    """The boldest that keep every limit."""
    weights = replace(weights, refuse={voices: refusal(weights, found, voices) for voices in MOST_REFUSED})

    def too_cheap(costs: dict[Event, float]) -> set[Event]:
        wrong = wrong_shares(found, replace(weights, costs=costs))
        return {event for name, (most, event) in MOST_WRONG.items() if wrong[name] > most}

    costs = dict(_LEAST_COSTS)
    while excess := too_cheap(costs):
        costs |= {event: round(costs[event] * _COST_STEP, 2) for event in excess}
    # One cost also holds other errors down, so an earlier rise may no longer be needed.
    for event in costs:
        while (lower := round(costs[event] / _COST_STEP, 2)) >= _LEAST_COSTS[event]:
            if too_cheap(costs | {event: lower}):
                break
            costs[event] = lower
    return replace(weights, costs=costs)


def report(title: str, found: Found, weights: Weights) -> None:
    print(f"\n{title}: {len({word for case, _ in found for word in case.truth.words})} words")
    lots = {
        "themed" if themed else "no theme": [one for one in found if one[0].themed is themed]
        for themed in sorted({case.themed for case, _ in found})
    }
    print_measures({name: rulings(lot, weights) for name, lot in lots.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the fit, and for evidence that is used again")
    parser.add_argument("--fit", type=Path, nargs="+", required=True, metavar="SCENES")
    parser.add_argument("--thresholds", type=Path, nargs="+", required=True, metavar="SCENES")
    parser.add_argument("--report", type=Path, nargs="*", default=[], metavar="SCENES")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    folders = [*args.fit, *args.thresholds, *args.report]
    heard = {folder: listen(folder, args.work) for folder in folders}
    cases, strangers = (
        [one for folder in lot for one in heard[folder]] for lot in (args.fit, args.thresholds)
    )
    word, pair = (
        for_strangers(ranking(cases, readings), list(choices_in(strangers, readings)))
        for readings in (as_one_word, as_two_words)
    )
    fitted = Weights(5, word, pair, {}, {}, {}, {})
    found = {folder: examined(heard[folder], fitted) for folder in folders}
    fitted = fit(fitted, [one for folder in args.fit for one in found[folder]])
    fitted = with_thresholds(fitted, [one for lot in [*args.fit, *args.thresholds] for one in found[lot]])
    (args.work / "chorus_ruling.json").write_bytes(msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")
    for folder in folders:
        report(folder.name, found[folder], fitted)


if __name__ == "__main__":
    main()
