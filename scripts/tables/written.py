"""Builds dictionaries/written.txt.gz: words that Poles commonly write although Morfeusz lacks them.

Needs `pip install wordfreq`, and dictionaries/vocabulary.txt.gz and translations.txt.gz.
"""

import argparse
from pathlib import Path

import wordfreq
from rapidfuzz.distance import OSA

from referee.bundled import DICTIONARIES
from referee.polish.morphology import readings
from referee.polish.sounds import homophones
from referee.polish.suggestions import suggestions, with_accents
from referee.polish.tables import table_lines, write_table
from referee.polish.text import without_accents
from referee.polish.vocabulary import common_words, zipf

HEADER = """Words in Polish use that the grammatical dictionary lacks. Built by scripts/tables/written.py.
Derived from the sjp.pl spelling list and wordfreq; CC BY-SA 4.0. See NOTICE."""
COMMON = 2.0
# Quotations bring an ordinary foreign word into Polish text far more rarely than into its own language.
QUOTED = 1.2


def is_slip(word: str) -> bool:
    """Common misspellings are common, too: `sie`, `wogule`, `napewno`, `orginalny`."""
    own = wordfreq.zipf_frequency(word, "pl")
    if with_accents(word) or any(zipf(other) > own for other in homophones(word)):
        return True
    if any(zipf(word[:at]) > 5.5 and zipf(word[at:]) > 4 for at in range(1, len(word) - 3)):
        return True
    if wordfreq.zipf_frequency(word, "en") > own - 0.5:
        return False
    return any(
        OSA.distance(word, other.lower()) == 1 and zipf(other) > own + 1 for other in suggestions(word)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spelling_list", type=Path, help="the file `polish` from Debian's wpolish")
    listed = set(parser.parse_args().spelling_list.read_text(encoding="utf-8").lower().split())
    foreign = {word.lstrip("?") for line in table_lines("translations.txt.gz") for word in line.split()[1:]}
    unaccented = {without_accents(word) for word in common_words()}
    words = []
    for word in wordfreq.get_frequency_dict("pl", "large"):
        if (
            not word.isalpha()
            or len(word) < 3
            or word[0] > "ż"
            or any(not r.is_surname for r in readings(word))
        ):
            continue
        own = wordfreq.zipf_frequency(word, "pl")
        if word in unaccented and word not in common_words():
            continue
        if word in listed:
            words.append(word)
        elif own >= COMMON and any(vowel in word for vowel in "aąeęioóuy"):
            abroad = max(wordfreq.zipf_frequency(word, code) for code in ("en", "de", "fr", "es", "it"))
            is_quoted = abroad - own > (QUOTED if word in foreign else 1.5 * QUOTED)
            if not is_quoted and not is_slip(word):
                words.append(word)
    write_table(DICTIONARIES / "written.txt.gz", HEADER, sorted(words))
    print(f"{len(words)} words")


if __name__ == "__main__":
    main()
