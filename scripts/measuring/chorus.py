"""Judges folders of scenes and prints the outcomes for each kind of scene and condition.

A folder has `truth.tsv` with the columns `file`, `kind`, `letter`, `words` and perhaps `condition`, and
`theme` or `likely`.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from referee.hearing.engine import Chorus, Outcome
from referee.hearing.utterance import Utterance
from referee.provision.whisper import open_whisper
from scripts.training.chorus.scoring import KINDS, Truth, likely_answers_of
from scripts.training.recordings import Row, read_clip, read_table


def print_outcomes(rulings: Iterable[tuple[Row, Chorus]]) -> None:
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for scene, chorus in rulings:
        tally, said = tallies[scene["kind"], scene.get("condition", "")], set(scene["words"].split())
        misheard = (
            chorus.outcome is Outcome.SAME and len(said) == 1 and str(chorus.heard.text).lower() not in said
        )
        tally.update(["scenes", "misheard" if misheard else chorus.outcome.value])
        tally["named"] += {word.lower() for word in chorus.words} == said
    columns = [*(outcome.value for outcome in Outcome), "misheard", "named"]
    print(f"{'% of':32}", *(f"{column:>9}" for column in columns))
    for names, tally in sorted(tallies.items()):
        shares = (f"{100 * tally[column] / tally['scenes']:9.1f}" for column in columns)
        print(f"{tally['scenes']:4} {' '.join(names):27}", *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, nargs="+", help="folders")
    parser.add_argument("--model", help="another Whisper checkpoint")
    args = parser.parse_args()
    judge = open_whisper(args.model).chorus_judge.judge
    print_outcomes(
        (
            scene,
            judge(
                Utterance(read_clip(scene)),
                scene["letter"],
                Truth.of(scene).expected,
                likely=likely_answers_of(scene),
            ),
        )
        for folder in args.scenes
        for scene in read_table(folder / "truth.tsv")
        if scene["kind"] in KINDS
    )


if __name__ == "__main__":
    main()
