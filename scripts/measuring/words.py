"""Measures the validator on tables of word pairs, and times it. It prints only totals.

Stem pairs have the columns a, b, same_stem (1 or 0) and optionally kind; translation pairs have polish,
foreign and language. stem_pairs.tsv, beside this script, is model-written and only for measuring: correct no
table from it.
"""

import argparse
import csv
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

from referee.polish.validator import Code, Validator

STEM_CODES = {Code.CLUE_SAME_STEM, Code.CLUE_IS_WORD}


class Tally:
    def __init__(self, validator: Validator) -> None:
        self.validator = validator
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.milliseconds: list[float] = []

    def add(self, word: str, clue: str, codes: set[Code], *groups: str) -> None:
        start = time.process_time()
        verdict = self.validator.check(letter=word[0], word=word, clue=clue, used=("kot", "woda", "Londyn"))
        self.milliseconds.append(1000 * (time.process_time() - start))
        is_foul = any(finding.code in codes for finding in verdict.fouls)
        is_doubt = any(finding.code in codes for finding in verdict.doubts)
        for group in groups:
            self.counts[group]["foul" if is_foul else "doubt" if is_doubt else "passed"] += 1

    def report(self) -> None:
        print(f"{'':36}{'pairs':>6}{'foul':>8}{'doubt':>8}{'passed':>8}")
        for group, counts in sorted(self.counts.items()):
            shares = "".join(
                f"{counts[ruling] / counts.total():8.1%}" for ruling in ("foul", "doubt", "passed")
            )
            print(f"{group:36}{counts.total():6}{shares}")
        if len(self.milliseconds) > 1:
            slow = statistics.quantiles(self.milliseconds, n=100)[98]
            median, worst = statistics.median(self.milliseconds), max(self.milliseconds)
            print(
                f"a check, in ms of CPU time: median {median:.1f}, 99% under {slow:.1f}, slowest {worst:.1f}"
            )


def rows(path: Path | None) -> list[dict[str, str]]:
    if path is None:
        return []
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stems", type=Path)
    parser.add_argument("--translations", type=Path)
    args = parser.parse_args()
    start = time.process_time()
    validator = Validator()
    validator.load()
    print(f"loading: {time.process_time() - start:.2f} s of CPU time")
    tally = Tally(validator)
    for row in rows(args.stems):
        group = "stems, shared" if row["same_stem"] == "1" else "stems, not shared"
        kinds = [f"{group}: {row['kind']}"] if row.get("kind") else []
        tally.add(row["a"], row["b"], STEM_CODES, "stems", group, *kinds)
    for row in rows(args.translations):
        groups = ("translations", f"translations: {row['language']}")
        tally.add(row["polish"], row["foreign"], {Code.CLUE_IS_TRANSLATION}, *groups)
    tally.report()


if __name__ == "__main__":
    main()
