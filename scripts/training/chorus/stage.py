"""Writes scenes to measure on: voices and words that training never met, under one hardship at a time."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from referee.polish.sounds import pronounce
from referee.samples import RATE
from scripts.training.chorus.mixing import Casting, Mixture, Table
from scripts.training.chorus.takes import Take
from scripts.training.recordings import Row, read_clip, read_table, trimmed
from scripts.training.sounds import Surroundings

CONDITIONS = ["plain", "shouting", "clipping", "laughter", "weak", "children", "countdown", "alike"]
EACH = {"same": 5, "different": 5, "solo": 2}
"""The scenes of one round, in every condition."""
PLAIN_ONLY = {"near": 10, "pair_for_trio": 5, "late": 3}


def write_scenes(folder: Path, scenes: Iterable[tuple[str, str, Mixture]]) -> None:
    """Each comes with its kind and its condition."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = ["file\tkind\tletter\twords\tcondition"]
    for kind, condition, mixture in scenes:
        name = f"{len(lines):04}.flac"
        soundfile.write(folder / name, mixture.samples, RATE)
        lines.append("\t".join([name, kind, mixture.words[0][0], " ".join(mixture.words), condition]))
    (folder / "truth.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


def one_voice(by_word: dict[str, list[Take]], chance: np.random.Generator) -> list[Take]:
    """One speaker's repeated takes, under as many names. No relatives sound more alike than that."""
    repeated = sorted(
        {
            speaker
            for group in by_word.values()
            for speaker, takes in Counter(take.speaker for take in group).items()
            if takes > 1
        }
    )
    speaker = chance.choice(repeated)
    own = ([take for take in group if take.speaker == speaker] for group in by_word.values())
    return [replace(take, speaker=str(at)) for group in own for at, take in enumerate(group)]


def hardships(
    rows: list[Row], rounds: int, chance: np.random.Generator
) -> Iterator[tuple[str, str, Mixture]]:
    said = [row for row in rows if row["kind"] in ("word", "number")]
    takes = [
        Take(row["text"], row["speaker"], "polish", trimmed(read_clip(row)), phones=pronounce(row["text"]))
        for row in said
    ]
    by_word: dict[str, list[Take]] = {}
    for take in (take for take in takes if len(take.samples) < 2 * RATE):
        by_word.setdefault(take.text, []).append(take)
    around = Surroundings(rows)
    for condition in CONDITIONS:
        for kind, count in (EACH | PLAIN_ONLY if condition == "plain" else EACH).items():
            for _ in range(count * rounds):
                # Three takes of each word, so that the words with many speakers don't dominate.
                few = [
                    group[int(i)] for group in by_word.values() for i in chance.permutation(len(group))[:3]
                ]
                casting = Casting(one_voice(by_word, chance) if condition == "alike" else few, chance)
                cast = casting.cast("same" if kind == "pair_for_trio" else kind)
                table = Table(around, casting.anyone, by_word["jeden"], chance)
                mixture = table.mix(cast, kind == "late", {condition}, variety=0)
                if kind != "late" or mixture.gap >= 0.55:
                    yield kind, condition, mixture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rows = [row for row in read_table(args.clips) if row["use"] == "measure"]
    write_scenes(args.out, hardships(rows, args.rounds, np.random.default_rng(args.seed)))


if __name__ == "__main__":
    main()
