"""Fits how Parakeet's and Whisper's scores are weighed, and from which probability a word is sure.

The fit meets no speaker and no word of the single-word scenes in REPORTED, so that figures can be reported
on those. It needs `referee setup --second-opinion`. To ship a fit, copy it over models/second_opinion.json.
"""

import argparse
import json
import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from referee.hearing.engine import Heard
from referee.hearing.parakeet.engine import gather, is_doubtful
from referee.hearing.parakeet.model import Parakeet
from referee.hearing.parakeet.weighing import Numbers, Opinions, Weights
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.engine import WhisperRecogniser
from referee.hearing.whisper.guesses import as_heard
from referee.hearing.whisper.model import WhisperModel
from referee.hearing.whisper.phones import Phones
from referee.polish.morphology import readings
from referee.provision.parakeet import parakeet_folder
from referee.provision.whisper import whisper_folder
from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, carry, mix
from scripts.training.recordings import Row, clips_of, from_peak, read_clip, read_table, trimmed
from scripts.training.sounds import at_level, background, pick

Case = tuple[str, Heard, Opinions | None]
"""The word said, Whisper's reading, and both opinions if that was doubtful."""

MOST_SURE_BUT_WRONG = 0.015
"""Under the limit of 2%, although two in three of these scenes have a slap."""
_SCENES, _TAKES = 190, 2
"""In all, and of one word."""
_SHRINKING = 0.5
"""The penalty on squared weights, as there are few scenes."""


def takes_apart_from(rows: Sequence[Row], reported: Sequence[Row]) -> list[Row]:
    single = [scene for scene in reported if scene["kind"] in ("clean", "solo", "clue")]
    words, speakers = ({scene[column] for scene in single} for column in ("words", "speakers"))
    taken, takes = Counter[str](), []
    for place in np.random.default_rng(1).permutation(len(rows)):
        row, word = rows[place], rows[place]["text"].lower()
        if row["kind"] not in ("word", "number") or word in words or row["speaker"] in speakers:
            continue
        if taken[word] < _TAKES and any(
            one.has("nom") or one.part in ("inf", "adv") for one in readings(word)
        ):
            taken[word] += 1
            takes.append(row)
    return takes[:_SCENES]


def scenes(takes: Sequence[Row], slaps: Sequence[Samples]) -> Iterator[tuple[str, str | None, Samples]]:
    """Two clues under a slap for each answer on its letter, in a room, over noise 20 dB down."""
    random = np.random.default_rng(2)
    for number, row in enumerate(takes):
        word, is_clue = row["text"].lower(), number % 3 < 2
        room, voice = Acoustics(random, decay=random.uniform(0.3, 0.5)), trimmed(read_clip(row))
        parts = [
            (random.uniform(0.1, 0.25), at_level(carry(sound, room.seat()), random.uniform(-22, -18)))
            for sound in ([voice, pick(random, slaps)] if is_clue else [voice])
        ]
        scene = mix(len(voice) / RATE + 0.5, *parts)
        yield word, None if is_clue else word[0], scene + background(random, len(scene)) * scene.std() / 10


def listen(rows: Sequence[Row], takes: Sequence[Row]) -> Iterator[Case]:
    whisper, parakeet = WhisperRecogniser(WhisperModel(whisper_folder()), Phones), Parakeet(parakeet_folder())
    slaps = [from_peak(clip, 240)[: RATE * 4 // 10] for clip in clips_of(rows, "slap")]
    for word, letter, samples in scenes(takes, slaps):
        utterance, expectation = Utterance(samples), whisper.expect(letter, ())
        first = as_heard(whisper.guesses(utterance, expectation))
        yield word, first, gather(whisper, parakeet, utterance, expectation) if is_doubtful(first) else None


def likeliest(choices: Sequence[tuple[Numbers, int]]) -> list[float]:
    """The weights under which a softmax over each table's rows best picks its right row. Newton's method."""
    weights = np.zeros(choices[0][0].shape[1])
    for _ in range(60):
        slope, curve = -2 * _SHRINKING * weights, 2 * _SHRINKING * np.eye(len(weights))
        for table, right in choices:
            scores = table @ weights
            shares = np.exp(scores - np.logaddexp.reduce(scores))
            centred = table - shares @ table
            slope, curve = slope + centred[right], curve + centred.T * shares @ centred
        weights += np.linalg.solve(curve, slope) / 2
    return [round(float(weight), 3) for weight in weights]


def fit(cases: Sequence[Case]) -> Weights:
    doubtful = [(word, two, [one.text.lower() for one in two.guesses]) for word, _, two in cases if two]
    ranking = likeliest([(two.marks(), texts.index(word)) for word, two, texts in doubtful if word in texts])
    outcomes = []
    for word, two, texts in doubtful:
        scores = two.marks() @ ranking
        signs = two.signs(scores)
        outcomes.append((np.array([0 * signs, signs]), int(texts[scores.argmax()] == word)))
    weights = Weights(ranking, likeliest(outcomes), sure=1)
    # Under 0.8, one sure word in five would be expected wrong, however few these scenes show.
    bolder = (replace(weights, sure=percent / 100) for percent in range(80, 100))
    return next(
        (one for one in bolder if shares(cases, one)["sure but wrong"] <= MOST_SURE_BUT_WRONG), weights
    )


def shares(cases: Sequence[Case], weights: Weights | None) -> dict[str, float]:
    """Without weights, of Whisper alone."""
    heard = [(word, two.heard(weights) if two and weights else first) for word, first, two in cases]

    def share(holds: Callable[[bool, bool], bool]) -> float:
        return round(
            sum(holds((one.text or "").lower() == word, one.sure) for word, one in heard) / len(heard), 3
        )

    return {
        "right": share(lambda right, _: right),
        "sure": share(lambda _, sure: sure),
        "sure but wrong": share(lambda right, sure: sure and not right),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="a table of recordings")
    parser.add_argument("reported", type=Path, help="the truth.tsv of the scenes to keep apart from")
    parser.add_argument(
        "out", type=Path, help="a folder for the fit, and for the scores, which a rerun reuses"
    )
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    if not (scores := args.out / "scores.pickle").exists():
        rows = read_table(args.clips)
        takes = takes_apart_from(rows, read_table(args.reported))
        print(f"{len(takes)} scenes:", dict(Counter(row["speaker"] for row in takes)), flush=True)
        scores.write_bytes(pickle.dumps(list(listen(rows, takes))))
    cases = pickle.loads(scores.read_bytes())
    weights = fit(cases)
    (args.out / "second_opinion.json").write_text(json.dumps(asdict(weights), indent=2) + "\n")
    print(weights, f"Whisper: {shares(cases, None)}", f"Both: {shares(cases, weights)}", sep="\n")


if __name__ == "__main__":
    main()
