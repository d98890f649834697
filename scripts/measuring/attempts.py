"""Measures the validator on labelled attempts. It prints only totals.

A table has the columns letter, word, clue, used, label (`legal`, or the code of the breach) and kind.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from referee.polish.validator import Validator

CASES = Path(__file__).parent


def rulings(path: Path, validator: Validator) -> dict[str, Counter[str]]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        used = [word for word in (row["used"] or "").split(",") if word]
        verdict = validator.check(letter=row["letter"], word=row["word"], clue=row["clue"], used=used)
        ruling = "foul" if verdict.fouls else "vote" if verdict.doubts else "passed"
        is_legal = row["label"] == "legal"
        for group in (
            ("legal", f"legal: {row['kind']}") if is_legal else ("breach", f"breach: {row['label']}")
        ):
            counts[group][ruling] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", type=Path, default=sorted(CASES.glob("attempts_*.tsv")))
    for path in parser.parse_args().tables:
        print(f"{path.name:36}{'cases':>6}{'foul':>13}{'vote':>13}{'passed':>13}")
        for group, counts in sorted(rulings(path, Validator()).items()):
            cells = (f"{counts[r]:6}{counts[r] / counts.total():7.1%}" for r in ("foul", "vote", "passed"))
            print(f"{group:36}{counts.total():6}{''.join(cells)}")


if __name__ == "__main__":
    main()
