"""Measures the theme check and the likely answers on labelled cases, and times them.

A file has the columns theme, word and label: `fits`, `inventive` (arguable, so it should pass) or `wrong`.
It prints only totals, unless asked for the misses.
"""

import argparse
import csv
import statistics
import time
from collections import Counter
from pathlib import Path

from referee.polish.inflection import counted
from referee.polish.lexemes import lemmas
from referee.polish.themes import likely_answers
from referee.polish.validator import Validator

CASES = Path(__file__).with_name("themes_final.tsv")


def is_listed(word: str, theme: str) -> bool:
    """In any of its forms."""
    bases = lemmas(word).possible | {word.lower()}
    return any(bases & (lemmas(a).likely | {a.lower()}) for a in likely_answers(theme, word[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="?", default=CASES)
    parser.add_argument("--misses", action="store_true", help="name each case that went wrong")
    args = parser.parse_args()
    lines = [line for line in args.cases.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    validator = Validator()
    validator.check(letter="k", word="kotq", clue="kotkowatość")
    counted(2, "litera")
    start = time.process_time()
    validator.load()
    print(f"loading, after the other word tables: {time.process_time() - start:.3f} s of CPU time")
    cases, raised, listed, milliseconds = Counter[str](), Counter[str](), Counter[str](), []
    for row in csv.DictReader(lines, delimiter="\t"):
        theme, word, label = row["theme"], row["word"], row["label"]
        start = time.process_time()
        is_raised = bool(validator.check_fit(word, theme).doubts)
        milliseconds.append(1000 * (time.process_time() - start))
        on_list = is_listed(word, theme)
        for group in [label] if label == "wrong" else [label, "fits or inventive"]:
            cases[group] += 1
            raised[group] += is_raised
            listed[group] += on_list
        if args.misses and is_raised != (label == "wrong"):
            print(f"{'raised' if is_raised else 'passed'}\t{theme}\t{word}")
        elif args.misses and label == "fits" and not on_list:
            print(f"unlisted\t{theme}\t{word}")
    print(f"{'':20}{'cases':>6}{'raised':>8}{'listed':>8}")
    for group, count in sorted(cases.items()):
        print(f"{group:20}{count:6}{raised[group] / count:8.1%}{listed[group] / count:8.1%}")
    median, worst = statistics.median(milliseconds), max(milliseconds)
    print(f"a check, in ms of CPU time: median {median:.1f}, slowest {worst:.1f}")


if __name__ == "__main__":
    main()
