"""Writes the folders of answers that the ruling is fitted, thresholded and reported on.

`fit` has only openly licensed voices, on words that were set aside from training. `thresholds` and `held-out`
share the measuring voices and their words between them. The recordings have no singular beside its plural,
so RHVoice says those, in voices that training met.
"""

import argparse
import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator

from referee.hearing.chorus.search import lexicon_for
from referee.polish.kinds import listed_words
from referee.polish.morphology import nominatives
from referee.polish.sounds import pronounce
from referee.samples import RATE
from referee.voice.rhvoice import RHVOICE, RHVoice
from scripts.training.chorus.align import aligned_words, in_another_voice
from scripts.training.chorus.answers import Takes, at_table, casts, dictated, playable, split
from scripts.training.chorus.scoring import Truth
from scripts.training.chorus.takes import PAIRS, Take, all_takes, set_aside
from scripts.training.laptop import through_laptop
from scripts.training.recordings import read_clip, read_table, trimmed

Scenes = Iterable[tuple[str, list[Take]]]

PER_HUNDRED = {
    "same": 30, "other_letter": 4, "different": 24, "solo": 11, "late": 5,
    "trio_same": 13, "trio_different": 10, "pair_for_trio": 3,
}  # fmt: skip
LISTED = 0.8
"""The share of the words said that are among a scene's likely answers."""


def likely_answers(truth: Truth, chance: Generator) -> list[str]:
    common = lexicon_for(truth.letter).words[:1500]
    others = chance.permutation(common)[: chance.choice([10, 40, 40, 40, 80])].tolist()
    said = [
        word for word in dict.fromkeys(truth.words) if word[0] == truth.letter and chance.random() < LISTED
    ]
    return sorted({*said, *(word for word in others if word not in truth.words)})


def write_folder(folder: Path, scenes: Scenes, chance: Generator) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lines = ["file\tkind\tletter\twords\tspeakers\tcondition\tlikely"]
    for kind, said in scenes:
        truth, samples = at_table(kind, said, chance, noise=chance.uniform(16, 32))
        condition = "laptop" if chance.random() < 0.15 else "plain"
        if condition == "laptop":
            samples = through_laptop(np.r_[np.resize(samples[: RATE // 10], RATE), samples])[RATE:]
        name, speakers = f"{len(lines):04}.flac", " ".join(take.speaker for take in said)
        soundfile.write(folder / name, samples / np.abs(samples).max() / 2, RATE)
        likely = " ".join(likely_answers(truth, chance))
        lines.append(
            "\t".join([name, kind, truth.letter, " ".join(truth.words), speakers, condition, likely])
        )
    (folder / "truth.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


def forms(
    rhvoice: RHVoice, pairs: Iterable[list[str]], chance: Generator
) -> Iterator[tuple[str, list[Take]]]:
    """Each pair as a near miss, and one of its forms as a true chorus."""

    def say(word: str, voice: str) -> Take:
        return Take(word, voice, "synthetic", trimmed(rhvoice.say(word, voice, chance.uniform(0.7, 1), 1)))

    for pair in pairs:
        first, second = chance.permutation(RHVOICE)[:2]
        lead = int(chance.random() < 0.3)
        take = say(pair[lead], first)
        yield "forms", [take, say(pair[1 - lead], second)]
        yield "same_form", [take, say(pair[lead], second)]


def with_altered_voices(said: list[Take]) -> Takes:
    """Each word has only one real voice, so an altered copy of it counts as another speaker."""
    whole = [take for take in said if take.phones == pronounce(take.text)]
    real, pick = playable(take for take in whole if take.source == "polish"), random.Random(1)
    copies = (in_another_voice(take, pick) for by in real.values() for take in by.values())
    return playable([*whole, *(replace(take, speaker=f"{take.speaker}-altered") for take in copies)])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("clips", type=Path)
    parser.add_argument("work", type=Path, help="the folder of the training")
    parser.add_argument("--rhvoice", type=Path, default=Path("/usr/share/RHVoice"), help="its data folder")


def lots(args: argparse.Namespace, chance: Generator) -> dict[str, Scenes]:
    rhvoice = RHVoice(args.rhvoice)
    rows = [row for row in read_table(args.clips) if row["use"] == "measure"]
    held_out, for_thresholds = split(dictated(rows))
    taken = {*held_out, *" ".join(PAIRS).split()}
    sentences = (
        Take(r["text"], r["speaker"], "polish", trimmed(read_clip(r)))
        for r in rows
        if r["kind"] == "sentence"
    )
    acted = playable(
        w for take in sentences for w in aligned_words(take) if w.text not in taken and len(w.phones) > 4
    )
    trained, aside = set_aside(all_takes(args.work))
    taken |= {take.text for take in trained}
    nouns = (
        nominatives(word) for word in chance.permutation(list(listed_words())).tolist() if word.islower()
    )
    pairs = [two for two in nouns if len(two) == 2 and taken.isdisjoint(two) and two[0][0] == two[1][0]][:440]

    def hundreds(takes: Takes, count: int) -> Scenes:
        return casts(takes, {kind: count * share for kind, share in PER_HUNDRED.items()}, chance)

    return {
        "fit": chain(hundreds(with_altered_voices(aside), 8), forms(rhvoice, pairs[:200], chance)),
        "thresholds": chain(
            hundreds(for_thresholds, 3),
            hundreds(acted, 2),
            (scene for scene in forms(rhvoice, pairs[200:], chance) if scene[0] == "forms"),
        ),
        "held-out": chain(
            hundreds(held_out, 4), forms(rhvoice, [pair.split() for pair in PAIRS * 3], chance)
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    args, chance = parser.parse_args(), np.random.default_rng(1)
    for name, scenes in lots(args, chance).items():
        write_folder(args.work / name, scenes, chance)


if __name__ == "__main__":
    main()
