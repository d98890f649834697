"""Builds dictionaries/vocabulary.txt.gz: the words that the referee listens for, with their frequencies.

Morfeusz cannot list its dictionary, so candidates come from a spelling list (Debian's wpolish) and from
wordfreq, and Morfeusz decides which are words. Needs `pip install wordfreq`.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import wordfreq

from referee.bundled import DICTIONARIES
from referee.polish.morphology import Reading, forms, readings
from referee.polish.tables import write_table

HEADER = """Zipf frequency, then the words that have it. Built by scripts/tables/vocabulary.py.
Derived from SGJP, the sjp.pl spelling list and wordfreq; CC BY-SA 4.0. See NOTICE."""
COMMON_FORM = 2.5
KNOWN_SURNAME = 2.4
SURNAME_PENALTY = 1.0
# Polish text on the web holds about this share of English, which would make `for` a common Polish word.
ENGLISH_SHARE = 0.004
# No lexeme has only such forms, and skipping them makes the build several times faster.
OBLIQUE = ("ami", "ach", "om", "śmy", "ście", "by", "bym", "byś", "ego", "emu", "ych", "ymi", "ej", "ym", "ą")
# Names far better known than the common noun that is spelt like them.
NAMES_FIRST = """Polska Warszawa Kraków Wisła Odra Europa Ameryka Ukraina Kanada Niemcy Włochy Czechy
    Poznań Kuba Tomek Bartek Marek Jacek Maciek Wojtek Kasia Maria Wiktoria Mikołaj Filip Berlin Boston
    Sahara Polak Niemiec Francuz Anglik Szwed Czech Turek Chińczyk Mars Jowisz Neptun Wenus Nowak
    Węgry Tatry"""


class Frequencies:
    def __init__(self) -> None:
        self.polish: dict[str, float] = wordfreq.get_frequency_dict("pl", "large")
        self._english: dict[str, float] = wordfreq.get_frequency_dict("en", "large")

    def zipf(self, word: str) -> float:
        share = self.polish.get(word.lower(), 0.0)
        share = max(share / 10, share - ENGLISH_SHARE * self._english.get(word.lower(), 0.0))
        return max(0.0, math.log10(share) + 9) if share else 0.0


def lexemes_of(candidates: Iterable[str]) -> dict[str, Reading]:
    return {r.lexeme: r for word in candidates for r in readings(word)}


def is_headword(form: Reading) -> bool:
    if form.form == form.lemma:
        return True
    if form.part == "subst":
        return form.has("pl", "nom") and (not form.is_name or "nazwa_pospolita" in form.kinds)
    return False


def collect(spelling_list: Path, frequencies: Frequencies) -> dict[str, float]:
    listed = [w for w in spelling_list.read_text(encoding="utf-8").split() if not w.endswith(OBLIQUE)]
    names_first = set(NAMES_FIRST.split())
    best: dict[str, tuple[int, str, float]] = {}

    def offer(word: str, reading: Reading, rank: int) -> None:
        zipf = frequencies.zipf(word)
        if reading.is_surname:
            if zipf < KNOWN_SURNAME or rank < 3:
                return
            rank, zipf = 0, zipf - SURNAME_PENALTY
        elif word in names_first:
            rank = 9
        elif reading.is_name and "imię" not in reading.kinds and word != reading.lemma:
            rank -= 1
        elif rank == 3 and not reading.is_name and not reading.is_obscure:
            rank = 4
        elif reading.is_name and "imię" not in reading.kinds:
            # A hamlet called Koty must not outrank the plural of `kot`.
            rank = 1 if word.endswith(("y", "i", "e", "a")) else rank
        # Morfeusz lets `nie` negate nearly anything, and lists the halves of compounds such as `biało`.
        if zipf == 0 and (reading.part == "adja" or (word.startswith("nie") and readings(word[3:]))):
            return
        if word.isalpha() and len(word) > 1:
            best[word.lower()] = max(best.get(word.lower(), (-1, "", 0.0)), (rank, word, zipf))

    for lexeme, reading in lexemes_of([*listed, *frequencies.polish]).items():
        offer(reading.lemma, reading, 3)
        if reading.part in ("subst", "depr") and not reading.is_surname:
            for form in filter(is_headword, forms(lexeme)):
                offer(form.form, form, 3 if form.form == form.lemma else 2)
    for word in frequencies.polish:
        zipf = frequencies.zipf(word)
        for r in readings(word):
            # Verbal nouns, participles and an adjective's genders are headwords to a player.
            if zipf >= COMMON_FORM or (r.part in ("ger", "ppas", "pact", "adj") and r.has("nom")):
                offer(word.capitalize() if r.is_name else word, r, 1 if r.is_name else 2)
    return {word: zipf for _, word, zipf in best.values()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spelling_list", type=Path, help="the file `polish` from Debian's wpolish")
    words = collect(parser.parse_args().spelling_list, Frequencies())
    groups: defaultdict[float, list[str]] = defaultdict(list)
    for word, zipf in words.items():
        groups[round(zipf, 1)].append(word)
    lines = (f"{zipf} {' '.join(sorted(groups[zipf]))}" for zipf in sorted(groups, reverse=True))
    write_table(DICTIONARIES / "vocabulary.txt.gz", HEADER, lines)
    print(f"{len(words)} words")


if __name__ == "__main__":
    main()
