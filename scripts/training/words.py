"""Fits how the scores of a word are weighed, with Parakeet's and without, and when the word is sure.

The weights come from the speaker whom the phone network never met. Half of the measuring voices and words
help to set the thresholds, and the other half is only reported on. It needs `referee setup --second-opinion`.
To ship a fit, copy it over models/word_weights.json.
"""

import argparse
import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

import msgspec
import numpy as np

from referee.hearing.engine import Heard
from referee.hearing.parakeet.engine import gather, is_doubtful
from referee.hearing.parakeet.model import Parakeet
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.engine import WhisperRecogniser
from referee.hearing.whisper.expectation import NON_WORD, ON_THE_LETTER
from referee.hearing.whisper.model import WhisperModel
from referee.hearing.whisper.weighing import WEIGHTS, Fits, Opinions, Weights
from referee.provision.parakeet import parakeet_folder
from referee.provision.whisper import whisper_folder
from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, carry, mix
from scripts.training.choices import choice_weights
from scripts.training.chorus.answers import Takes, dictated, playable, split
from scripts.training.chorus.takes import ASIDE, Take
from scripts.training.recordings import Row, clips_of, from_peak, read_clip, read_table, trimmed
from scripts.training.sounds import at_level, background, pick

MOST_SURE_BUT_WRONG = 0.015
"""Under the limit of 2%, although more than half of these scenes have a slap."""
_KINDS = ("clue", "answer", "clue", "answer", "clue", "foul", "clue")
_RARE = 10
"""The recordings are of common words, so one in so many is given the prior of a rare or unknown one."""
_PULL = 1.0


@dataclass(frozen=True)
class Case:
    said: str
    alone: Opinions
    both: Opinions | None

    def heard(self, alone: Weights, both: Weights | None) -> Heard:
        first = self.alone.heard(alone)
        return self.both.heard(both) if both and self.both and is_doubtful(first) else first


def dealt(takes: Takes, count: int) -> list[Take]:
    """Words in turn, each from its next speaker."""
    return [next(own) for own in islice(cycle([cycle(by.values()) for by in takes.values()]), count)]


def lots(rows: Sequence[Row]) -> dict[str, list[Take]]:
    own = [row for row in rows if row["speaker"] == ASIDE]
    pairs = [row for row in own if len(row["text"].split()) == 2][:20]
    held_out, for_thresholds = split(dictated(row for row in rows if row["use"] == "measure"))
    return {
        "fit": dealt(playable(dictated(own)), 400)
        + [Take(row["text"], ASIDE, "polish", trimmed(read_clip(row))) for row in pairs],
        "thresholds": dealt(for_thresholds, 280),
        "held-out": dealt(held_out, 210),
    }


def scenes(takes: Iterable[Take], slaps: Sequence[Samples]) -> Iterator[tuple[str, str | None, Samples]]:
    """Clues under a slap, and answers on their letter or another, in a room, over noise 20 dB down."""
    random = np.random.default_rng(2)
    for take, kind in zip(takes, cycle(_KINDS)):
        room = Acoustics(random, decay=random.uniform(0.3, 0.5))
        parts = [
            (random.uniform(0.1, 0.25), at_level(carry(sound, room.seat()), random.uniform(-22, -18)))
            for sound in ([take.samples, pick(random, slaps)] if kind == "clue" else [take.samples])
        ]
        scene = mix(len(take.samples) / RATE + 0.5, *parts)
        letter = {"clue": None, "answer": take.text[0], "foul": "km"[take.text[0] != "m"]}[kind]
        yield take.text, letter, scene + background(random, len(scene)) * scene.std() / 10


def listen(rows: Sequence[Row]) -> dict[str, list[Case]]:
    whisper = WhisperRecogniser(WhisperModel(whisper_folder()), phones=True)
    parakeet = Parakeet(parakeet_folder())
    slaps = [from_peak(clip, 240)[: RATE * 4 // 10] for clip in clips_of(rows, "slap")]

    def case(said: str, letter: str | None, samples: Samples) -> Case:
        utterance, expectation = Utterance(samples), whisper.expect(letter, ())
        alone = Opinions.of(whisper.guesses(utterance, expectation), expectation)
        return Case(said, alone, gather(whisper, parakeet, utterance, expectation) if alone.guesses else None)

    return {name: [case(*scene) for scene in scenes(takes, slaps)] for name, takes in lots(rows).items()}


def fit(examples: Sequence[tuple[str, Opinions]]) -> Weights:
    random, choices = np.random.default_rng(3), []
    for said, opinions in examples:
        if said in (texts := [guess.text.lower() for guess in opinions.guesses]):
            right, priors = texts.index(said), list(opinions.priors)
            if " " not in said and not random.integers(_RARE):
                priors[right] = random.uniform(NON_WORD, 2) + ON_THE_LETTER * (said[0] == opinions.letter)
            choices.append((replace(opinions, priors=priors).marks().tolist(), right))
    ranking, outcomes = choice_weights(choices, _PULL), []
    for said, opinions in examples:
        scores = opinions.marks() @ ranking
        signs, best = opinions.signs(scores), opinions.guesses[int(scores.argmax())]
        outcomes.append(([(0 * signs).tolist(), signs.tolist()], int(best.text.lower() == said)))
    return Weights(ranking, choice_weights(outcomes, _PULL), sure=1)


def shares(cases: Sequence[Case], alone: Weights, both: Weights | None = None) -> dict[str, float]:
    heard = [case.heard(alone, both) for case in cases]
    right = np.array([(one.text or "").lower() == case.said for one, case in zip(heard, cases, strict=True)])
    sure = np.array([one.sure for one in heard])
    found = {"right": right, "sure": sure, "sure but wrong": sure & ~right}
    return {name: round(float(holds.mean()), 3) for name, holds in found.items()}


def with_threshold(weights: Weights, cases: Sequence[Case], alone: Weights | None = None) -> Weights:
    """Under 0.8, one sure word in five would be expected wrong, however few these scenes show."""
    for percent in range(80, 100):
        bolder = replace(weights, sure=percent / 100)
        found = shares(cases, alone, bolder) if alone else shares(cases, bolder)
        if found["sure but wrong"] <= MOST_SURE_BUT_WRONG:
            return bolder
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="a table of recordings")
    parser.add_argument("out", type=Path, help="a folder for the fit, and for scores that a rerun reuses")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    if not (scores := args.out / "scores.pickle").exists():
        scores.write_bytes(pickle.dumps(listen(read_table(args.clips))))
    cases: dict[str, list[Case]] = pickle.loads(scores.read_bytes())
    fitted, checked = cases["fit"], [*cases["fit"], *cases["thresholds"]]
    alone = with_threshold(fit([(one.said, one.alone) for one in fitted if one.alone.guesses]), checked)
    both = with_threshold(fit([(one.said, one.both) for one in fitted if one.both]), checked, alone)
    (args.out / WEIGHTS.name).write_bytes(msgspec.json.format(msgspec.json.encode(Fits(alone, both))) + b"\n")
    for name, lot in cases.items():
        print(name, f"Whisper: {shares(lot, alone)}", f"Both: {shares(lot, alone, both)}", sep="\n  ")


if __name__ == "__main__":
    main()
