"""Measures how often a spoken translation is raised as a clue, and how often a Polish clue is by mistake.

The table of clips has the columns path, kind and text. A `foreign` clip's text is `en:dog`; its answer
is taken to be the commonest Polish word that the translation table gives for it. A `word` clip is
Polish, and is paired with one of those answers at random.
"""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path

from referee.hearing.engine import Heard
from referee.hearing.utterance import Utterance
from referee.polish.tables import table_lines
from referee.polish.translations import as_translation, translations_of
from referee.polish.validator import Validator, Verdict
from referee.polish.vocabulary import zipf
from referee.provision.whisper import open_whisper
from scripts.training.recordings import read_clip, read_table

LANGUAGES = ("en", "de", "fr", "es", "it", "ru")
WORTH_ASKING = 0.15


def answers_by_translation() -> dict[str, str]:
    ranked: dict[str, tuple[float, str]] = {}
    for head, *columns in (line.split("\t") for line in table_lines("translations.txt.gz")):
        for language, column in zip(LANGUAGES, columns, strict=True):
            for place, foreign in enumerate(column.split()):
                text, rank = f"{language}:{foreign}", (zipf(head) - place, head)
                ranked[text] = max(rank, ranked.get(text, rank))
    return {text: head for text, (_, head) in ranked.items()}


def is_raised(answer: str, heard: Heard, least: float) -> bool:
    """Any finding counts: Whisper often translates, hearing `six` as `sześć`, which is the word itself."""
    readings = [r for at, r in enumerate(heard.readings) if at == 0 or r.probability >= least]
    return any(Validator().check_pair(answer, reading.text) != Verdict() for reading in readings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--under", default="", help="take only the foreign clips whose path starts so")
    parser.add_argument("--foreign", type=int, default=120)
    parser.add_argument("--polish", type=int, default=80)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    clips = read_table(args.clips)
    answers = answers_by_translation()
    # A loanword, such as `taxi`, is no foul however well it is heard.
    foreign = [
        (clip, answers[text], text[:2])
        for clip in clips
        if clip["path"].startswith(str(args.clips.parent / args.under))
        if (text := clip["text"].lower()) in answers and as_translation(answers[text], text[3:])
    ]
    polish = [(clip, rng.choice(foreign)[1], "Polish") for clip in clips if clip["kind"] == "word"]
    recogniser = open_whisper().recogniser
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for clip, answer, language in rng.sample(foreign, args.foreign) + rng.sample(polish, args.polish):
        said = Utterance(read_clip(clip))
        first = recogniser.hear_word(said)
        again = recogniser.hear_word(said, hints=(answer, *translations_of(answer)))
        outcomes = {
            "clips": True,
            "no hints": is_raised(answer, first, 1),
            "best reading": is_raised(answer, again, 1),
            "likely reading": is_raised(answer, again, WORTH_ASKING),
            "hidden by a sure first reading": first.sure
            and not is_raised(answer, first, 1)
            and is_raised(answer, again, WORTH_ASKING),
        }
        for group in {language, "Polish" if language == "Polish" else "foreign"}:
            counts[group].update({outcome: int(holds) for outcome, holds in outcomes.items()})
    for group, count in sorted(counts.items()):
        print(f"{group}: {', '.join(f'{outcome} {number}' for outcome, number in count.items())}")


if __name__ == "__main__":
    main()
