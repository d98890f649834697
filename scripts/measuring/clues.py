"""Measures how much a clue helps to foresee the answer, among a theme's likely answers.

Each legal attempt of the table whose word some theme lists is played under one such theme.
"""

import argparse
import math
import random
from functools import cache
from pathlib import Path

from referee.polish.associations import weigh_answers
from referee.polish.theme_tables import loose_themes
from referee.polish.themes import likely_answers
from scripts.training.recordings import read_table


@cache
def _lists(letter: str) -> list[tuple[str, ...]]:
    return [likely_answers(theme.text, letter) for theme in loose_themes()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "attempts", type=Path, nargs="?", default=Path(__file__).with_name("attempts_final.tsv")
    )
    pick, gains = random.Random(1), []
    for row in read_table(parser.parse_args().attempts):
        word = row["word"]
        if row["label"] == "legal" and (lists := [own for own in _lists(row["letter"]) if word in own]):
            answers = pick.choice(lists)
            gains.append(math.log(weigh_answers(answers, row["clue"])[word] / weigh_answers(answers)[word]))
    print(f"{len(gains)} attempts: the answer is {math.exp(sum(gains) / len(gains)):.2f} times as likely")
    print(
        f"raised by a tenth or more: {sum(g > 0.1 for g in gains)}; lowered: {sum(g < -0.1 for g in gains)}"
    )


if __name__ == "__main__":
    main()
