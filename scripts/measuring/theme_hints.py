"""Measures what a theme's likely answers do to hearing, when they hold the word and when they don't.

The folder has `truth.tsv`, with the columns file, kind (`solo`, `same` or `different`), letter and words.
"""

import argparse
import csv
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from referee.hearing.engine import Hearing, Outcome
from referee.hearing.utterance import Utterance
from referee.polish.sounds import sound_key
from referee.polish.theme_tables import loose_themes
from referee.polish.themes import likely_answers
from referee.provision.hearing import open_hearing
from referee.sound.files import levelled, read_audio

KINDS = ("solo", "same", "different")


def ruling(hearing: Hearing, utterance: Utterance, scene: dict[str, str], hints: tuple[str, ...]) -> str:
    said = sound_key(scene["words"].lower().split(",")[0])
    if scene["kind"] == "solo":
        heard = hearing.recogniser.hear_word(utterance, scene["letter"], hints=hints)
        is_right = sound_key((heard.text or "").lower()) == said
        return f"{'sure' if heard.sure else 'unsure'} and {'right' if is_right else 'wrong'}"
    chorus = hearing.chorus_judge.judge(utterance, scene["letter"], 2, hints=hints)
    if chorus.outcome is Outcome.SAME:
        return "awarded" if sound_key((chorus.heard.text or "").lower()) == said else "awarded, misheard"
    return "asked" if chorus.outcome is Outcome.UNSURE else "refused"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path)
    parser.add_argument("--each", type=int, default=40, help="the most scenes of a kind")
    args = parser.parse_args()
    rows = (args.scenes / "truth.tsv").read_text(encoding="utf-8").splitlines()
    hearing, rng, taken = open_hearing(), random.Random(1), Counter[str]()
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for scene in csv.DictReader(rows, delimiter="\t"):
        if scene["kind"] not in KINDS or taken[scene["kind"]] == args.each:
            continue
        scene["words"] = re.sub("[ |]", ",", scene["words"])
        word = scene["words"].lower().split(",")[0]
        lists = [likely_answers(theme.text, scene["letter"]) for theme in loose_themes()]
        having = [answers for answers in lists if word in map(str.lower, answers)]
        lacking = [answers for answers in lists if answers and answers not in having]
        if not having:
            continue
        taken[scene["kind"]] += 1
        utterance = Utterance(levelled(read_audio(str(args.scenes / scene["file"]))))
        for name, hints in (
            ("no theme", ()),
            ("listed", rng.choice(having)),
            ("unlisted", rng.choice(lacking)),
        ):
            counts[scene["kind"], name][ruling(hearing, utterance, scene, hints)] += 1
    for (kind, name), rulings in sorted(counts.items()):
        print(f"{kind:10}{name:10}", ", ".join(f"{count} {text}" for text, count in sorted(rulings.items())))


if __name__ == "__main__":
    main()
