"""Fits the weights and thresholds of the chorus's ruling, and compares them with the shipped ones.

Every second speaker whom the networks never met is held out, with their words on every second letter. The
fit meets neither those speakers nor those words, and the report is made on them alone.

To ship a fit, copy it over models/chorus_ruling.json.
"""

import argparse
import pickle
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from referee.hearing.chorus.findings import Findings, examine
from referee.hearing.chorus.network import Estimates
from referee.hearing.chorus.ruling import decide
from referee.hearing.chorus.weights import Logistic, Weights, read_weights
from referee.hearing.engine import Chorus
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.engine import WhisperChorusJudge
from referee.hearing.whisper.model import WhisperModel
from referee.provision.whisper import whisper_folder
from scripts.training.chorus.answers import DIFFERENT, RIGHT, TRUE, WRONG, Takes, Truth, answers, takes_of
from scripts.training.recordings import Row, read_table

Case = tuple[Truth, Estimates, Findings | None]

PER_HUNDRED = {
    "same": 26, "other_letter": 4, "different": 30, "solo": 12, "late": 6,
    "trio_same": 9, "trio_different": 9, "pair_for_trio": 4,
}  # fmt: skip
MOST_WRONG = {
    "award for different words": 0.015, "award without a chorus": 0.01, "pair awarded as a trio": 0.05,
    "award for a misheard word": 0.01, "true chorus refused": 0.015,
}  # fmt: skip
"""Half of what the referee may get wrong, as thresholds do worse on other voices than on their own.

The network can hardly tell two voices from three, so a lower limit there would award no trio at all.
"""

_CHANCES = (0.3, 0.4, 0.5, 0.65, 0.8, 0.9, 0.95, 0.985, 0.995)
# The rest are kept: these answers have no silence, no differing endings and no spectrum network.
CHOICES: dict[tuple[str, str], Sequence[float]] = {
    ("thresholds", "award"): [step / 5 for step in range(21)],
    ("thresholds", "sure"): [step / 5 for step in range(21)],
    ("thresholds", "refuse"): [-step / 5 for step in range(26)],
    ("thresholds", "refuse_clear"): [-step / 2 for step in range(17)],
    ("thresholds", "enough_of_two"): _CHANCES,
    ("thresholds", "enough_of_three"): _CHANCES,
    ("thresholds", "in_time"): (0.05, 0.1, 0.25, 0.4, 0.5),
    ("thresholds", "perhaps_alone"): (0.05, 0.1, 0.2, 0.35, 0.5),
    ("faults", "late"): _CHANCES[2:],
    ("faults", "too_few_of_two"): _CHANCES[2:],
    ("faults", "too_few_of_three"): _CHANCES[2:],
}


def split(rows: list[Row]) -> tuple[Takes, Takes]:
    """What to fit on, and what to report on. They share no speaker and no word."""
    unmet = takes_of(row for row in rows if row["use"] == "measure")
    speakers = set(sorted({speaker for by in unmet.values() for speaker in by})[::2])
    by_letter = Counter(word[0] for word, by in unmet.items() if len(by) > 1)
    letters = [letter for letter, _ in by_letter.most_common()][::2]
    words = {word for word in unmet if word[0] in letters}
    return (
        takes_of(row for row in rows if row["speaker"] not in speakers and row["text"] not in words),
        takes_of(row for row in rows if row["speaker"] in speakers and row["text"] in words),
    )


def listen(takes: Takes, hundreds: int, seed: int, kept: Path) -> list[Case]:
    if not kept.exists():
        judge, cases = WhisperChorusJudge(WhisperModel(whisper_folder())), []
        for truth, samples in answers(takes, {kind: n * hundreds for kind, n in PER_HUNDRED.items()}, seed):
            if evidence := judge.evidence(Utterance(samples), truth.letter, truth.expected):
                cases.append((truth, evidence.estimates, examine(evidence, truth.expected)))
        kept.write_bytes(pickle.dumps(cases))
    loaded: list[Case] = pickle.loads(kept.read_bytes())
    return loaded


def logistic(names: Sequence[str], examples: Sequence[tuple[Findings, bool]]) -> Logistic:
    """By Newton's method. A slight pull to zero keeps the weights finite where the examples separate."""
    signals = np.array([[getattr(found.signals, name, 1.0) for name in names] for found, _ in examples])
    truths, weights = np.array([truth for _, truth in examples]), np.zeros(len(names))
    for _ in range(30):
        chances = 1 / (1 + np.exp(-signals @ weights))
        curvature = (signals.T * chances * (1 - chances)) @ signals + np.eye(len(names))
        weights += np.linalg.solve(curvature, signals.T @ (truths - chances) - weights)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def rulings(cases: Sequence[Case], weights: Weights) -> list[tuple[Truth, Chorus]]:
    return [(truth, decide(heard, found, truth.expected, 0.4, weights)) for truth, heard, found in cases]


def worth(cases: Sequence[Case], weights: Weights) -> float:
    """Right rulings. A wrong one costs five of them, and ten more beyond its limit."""
    ruled = rulings(cases, weights)
    wrong = {name: measure.count(ruled) for name, measure in WRONG.items()}
    excess = sum(max(0.0, count - MOST_WRONG[name] * of) for name, (count, of) in wrong.items())
    right = sum(measure.count(ruled)[0] for measure in RIGHT.values())
    return right - 5 * sum(count for count, _ in wrong.values()) - 10 * excess


def fit(cases: Sequence[Case], kept: Weights) -> Weights:
    """`kept` names the signals, and gives the thresholds that are not among `CHOICES`."""
    heard = [(truth, found) for truth, _, found in cases if found]
    agreed = [(found, truth.kind in TRUE) for truth, found in heard if truth.kind in TRUE + DIFFERENT]
    named = [(found, found.readings[0].text.lower() == t.words[0]) for t, found in heard if t.kind in TRUE]
    weights = replace(
        kept,
        origin=f"Fitted by scripts/training/chorus/fit_ruling.py on {len(cases)} simulated answers.",
        agreement=logistic(list(kept.agreement), agreed),
        word=logistic(list(kept.word), named),
    )

    def changed(group: str, name: str, value: float) -> Weights:
        return replace(weights, **{group: replace(getattr(weights, group), **{name: value})})

    # One threshold at a time, from the middle of each range, and of equal choices the nearest to it.
    ordered = {key: sorted(c, key=lambda value: abs(value - c[len(c) // 2])) for key, c in CHOICES.items()}
    for key, choices in ordered.items():
        weights = changed(*key, choices[0])
    for _ in range(3):
        for key, choices in ordered.items():
            weights = max((changed(*key, value) for value in choices), key=lambda one: worth(cases, one))
    return weights


def report(title: str, takes: Takes, cases: Sequence[Case], compared: dict[str, Weights]) -> None:
    speakers = {speaker for by in takes.values() for speaker in by}
    words = {word for truth, _, _ in cases for word in truth.words}
    print(f"\n{title}: {len(cases)} answers, {len(words)} words, {len(speakers)} speakers")
    print(" " * 28, *(f"{name:>18}" for name in compared))
    ruled = [rulings(cases, weights) for weights in compared.values()]
    for name, measure in (RIGHT | WRONG).items():
        print(f"{name:28}", *(f"{f'{n}/{of}':>11} {n / of:6.1%}" for n, of in map(measure.count, ruled)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="columns: path, speaker, kind, text, use")
    parser.add_argument("work", type=Path, help="a folder for the fit, and for evidence that is used again")
    parser.add_argument("--hundreds", type=int, default=10, help="of answers to fit on; half as many report")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    fitting, held_out = split(read_table(args.clips))
    met = listen(fitting, args.hundreds, 1, args.work / f"fitting-{args.hundreds}.pickle")
    unmet = listen(held_out, -(-args.hundreds // 2), 2, args.work / f"held-out-{args.hundreds}.pickle")
    compared = {"shipped": read_weights(), "fitted": fit(met, read_weights())}
    written = msgspec.json.format(msgspec.json.encode(compared["fitted"]))
    (args.work / "chorus_ruling.json").write_bytes(written + b"\n")
    report("Fitted on", fitting, met, compared)
    report("Held out", held_out, unmet, compared)


if __name__ == "__main__":
    main()
