"""Fits the ruling from phones on the chorus's own lots of voices and words, and writes WORK/near_ruling.json.

To ship a fit, copy it to models/.
"""

import argparse
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np
import soundfile
from numpy.random import Generator

from referee.hearing.chorus.weights import Event
from referee.hearing.engine import Chorus, Outcome
from referee.hearing.near.channels import aligned, separate
from referee.hearing.near.ruling import NearWeights, Scores, compare, decide
from referee.hearing.whisper.near import WhisperNearJudge
from referee.provision.hearing import open_hearing
from scripts.training.chorus.fit_ruling import TOGETHER, event_weights
from scripts.training.chorus.scoring import TRUE, WRONG, Ruled, Truth, print_measures
from scripts.training.chorus.stage_answers import Scenes, add_arguments, likely_answers, lots
from scripts.training.phones import on_phones
from scripts.training.recordings import read_table

_EVENTS = (Event.CHORUS, Event.MISHEARD, Event.DIFFERENT)
_TOO_FEW = ("solo", "pair_for_trio")
_MOST_WRONG = {
    "award for different words": 0.02,
    "award for two forms": 0.024,
    "award for a misheard word": 0.02,
    "true chorus refused": 0.0175,
}


@dataclass(frozen=True)
class Case:
    truth: Truth
    held: bool
    contrast: float
    scores: Scores | None


def listen(scenes: Scenes, judge: WhisperNearJudge, chance: Generator) -> Iterator[Case]:
    for number, (kind, said) in enumerate(scenes):
        letter = said[0].text[0] if kind != "other_letter" else "km"[said[0].text[0] != "m"]
        truth = Truth(kind, letter, tuple(take.text for take in said))
        # Whatever is held up is also tried lying on the table, which costs no recognition.
        for held in (True, False):
            sounds = [take.samples for take in said]
            channels = aligned(on_phones(sounds, truth.expected, kind == "late", held, chance))
            voices = channels and separate(channels)
            likely = dict.fromkeys(likely_answers(truth, chance) if number % 2 else (), 1.0)
            scored = voices and held and kind not in _TOO_FEW
            scores = judge.scores(voices, letter, (), likely) if voices and scored else None
            yield Case(truth, held, voices.contrast if voices else 0.0, scores)


def read_scenes(folder: Path, judge: WhisperNearJudge) -> Iterator[Case]:
    """Files with a channel for each held phone."""
    for scene in (scene for scene in read_table(folder / "truth.tsv") if scene["kind"] != "noise"):
        truth, channels = (
            Truth.of(scene),
            aligned(list(soundfile.read(folder / scene["file"], dtype="float32")[0].T)),
        )
        voices = channels and separate(channels)
        scores = judge.scores(voices, truth.letter, (), {}) if voices and truth.kind not in _TOO_FEW else None
        yield Case(truth, True, voices.contrast if voices else 0.0, scores)


def least_contrast(cases: Sequence[Case]) -> dict[int, float]:
    """A tenth above every answer with a silent player, or with the phones on the table."""
    unheld = [case for case in cases if not case.held or case.truth.kind in _TOO_FEW]
    return {
        n: round(1.1 * max(case.contrast for case in unheld if case.truth.expected == n), 2) for n in (2, 3)
    }


def fit(cases: Sequence[Case], contrast: dict[int, float]) -> NearWeights:
    scored = [
        (case.truth, case.scores)
        for case in cases
        if case.scores and case.truth.kind != "late" and case.contrast >= contrast[case.truth.expected]
    ]
    examples = []
    for truth, scores in scored:
        found = compare(scores)
        heard = Event.CHORUS if truth.is_named([found.readings[0].text]) else Event.MISHEARD
        examples.append((found.signals, heard if truth.kind in TRUE else Event.DIFFERENT))
    return NearWeights(2, contrast, event_weights(examples, _EVENTS), award=1, refuse=1)


def rulings(cases: Sequence[Case], weights: NearWeights) -> Ruled:
    def rule(case: Case) -> Chorus:
        if case.scores is None or case.contrast < weights.contrast[case.truth.expected]:
            return Chorus(Outcome.UNSURE)
        return decide(case.scores, TOGETHER, weights)

    return [(case.truth, rule(case)) for case in cases if case.held and case.truth.kind not in _TOO_FEW]


def with_thresholds(weights: NearWeights, cases: Sequence[Case]) -> NearWeights:
    def within_limits(tried: NearWeights) -> bool:
        ruled = rulings(cases, tried)
        counts = {name: WRONG[name].count(ruled) for name in _MOST_WRONG}
        return all(wrong <= _MOST_WRONG[name] * of for name, (wrong, of) in counts.items())

    steps = [step / 100 for step in range(50, 101)]
    award = next(step for step in steps if within_limits(replace(weights, award=step)))
    refuse = next(step for step in steps if within_limits(replace(weights, refuse=step)))
    return replace(weights, award=award, refuse=refuse)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--thresholds", type=Path, metavar="SCENES", help="more scenes to set thresholds on")
    args, chance = parser.parse_args(), np.random.default_rng(1)
    kept = args.work / "near.evidence"
    if not kept.exists():
        judge = open_hearing().near_judge
        assert isinstance(judge, WhisperNearJudge)
        # Every second scene is enough for so few weights, but the limits rest on rare errors.
        heard = {
            name: list(listen(islice(lot, 0, None, 1 if name == "thresholds" else 2), judge, chance))
            for name, lot in lots(args, chance).items()
        }
        heard["thresholds"] += read_scenes(args.thresholds, judge) if args.thresholds else ()
        kept.write_bytes(pickle.dumps(heard))
    cases: dict[str, list[Case]] = pickle.loads(kept.read_bytes())
    checked = [*cases["fit"], *cases["thresholds"]]
    weights = with_thresholds(fit(cases["fit"], least_contrast(checked)), checked)
    (args.work / "near_ruling.json").write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
    print_measures({name: rulings(lot, weights) for name, lot in cases.items()})
    for name, lot in cases.items():
        unheld = [
            case.contrast >= weights.contrast[case.truth.expected]
            for case in lot
            if not case.held or case.truth.kind in _TOO_FEW
        ]
        print(
            f"{name}: {sum(unheld)} of {len(unheld)} lone voices and phones on the table pass for held ones"
        )


if __name__ == "__main__":
    main()
