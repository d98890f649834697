"""Builds dictionaries/letters.txt.gz: how surprising each letter is after the two before it, and
which runs of consonants start and end words.

It counts the words of vocabulary.txt.gz and written.txt.gz, so that foreign names have their share.
"""

import argparse
import math
from collections import Counter, defaultdict

from referee.bundled import DICTIONARIES
from referee.polish.letters import CLUSTERS, UNSEEN, outer_clusters, triples
from referee.polish.tables import table_lines, write_table
from referee.polish.vocabulary import bare

HEADER = """Minus log10 of a letter's chance after two others, then such triples; last, the outer clusters.
Built by scripts/tables/letters.py from vocabulary.txt.gz and written.txt.gz; CC BY-SA 4.0. See NOTICE."""
# A word that the tables lack is like the newcomers more often than like the dictionary's words.
WEIGHTS = {"vocabulary.txt.gz": 1, "written.txt.gz": 3}
# As if each pair of letters had been seen this many more times, so that a rare pair promises little.
CAUTION = 20


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    counts: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    clusters: set[str] = set()
    for table, weight in WEIGHTS.items():
        for word in (word for line in table_lines(table) for word in line.split()[1:]):
            clusters.update(outer_clusters(bare(word)) if not word.isupper() else ())
            for triple in triples(bare(word)):
                counts[triple] += weight
                pairs[triple[:2]] += weight
    groups = defaultdict(list)
    for triple, count in sorted(counts.items()):
        groups[round(math.log10((pairs[triple[:2]] + CAUTION) / count), 1)].append(triple)
    lines = [f"{surprise} {' '.join(groups[surprise])}" for surprise in sorted(groups) if surprise < UNSEEN]
    write_table(DICTIONARIES / "letters.txt.gz", HEADER, [*lines, " ".join([CLUSTERS, *sorted(clusters)])])
    print(f"{len(counts)} triples")


if __name__ == "__main__":
    main()
