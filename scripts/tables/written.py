"""Builds dictionaries/written.txt.gz: words and names that Poles write although Morfeusz lacks them.

They come from the sjp.pl spelling dictionary, from wordfreq's corpora without their misspellings and
quotations, and from CLDR's Polish names of countries, languages and cities. Needs `pip install wordfreq
babel`, and dictionaries/vocabulary.txt.gz and translations.txt.gz.
"""

import argparse
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import babel
import wordfreq

from referee.bundled import DICTIONARIES
from referee.polish.endings import guessed_bases
from referee.polish.letters import is_mashed
from referee.polish.morphology import readings
from referee.polish.suggestions import usual_mistakes
from referee.polish.tables import table_lines, write_table
from referee.polish.text import without_accents
from referee.polish.vocabulary import bare, groups, loanwords, todays_words

HEADER = """Zipf frequency, then the words in Polish use that the grammatical dictionary lacks. Built by
scripts/tables/written.py from sjp.pl's spelling dictionary, wordfreq and CLDR; CC BY-SA 4.0. See NOTICE."""
COMMON = 1.7
# Short strings in a corpus are mostly initials and scraps.
SHORTEST = 4
LONGEST_INITIALS = 4
# Quotations bring an ordinary foreign word into Polish text over two Zipf steps more rarely than into its
# own language. A name or a loanword is closer. The limits are for everyday English, which also fills titles
# and firms' names, for the other words of the translation table, and for the rest.
QUOTED_ENGLISH, QUOTED, QUOTED_NAME = 0.9, 1.2, 1.8
EVERYDAY_ENGLISH = 4.4
# Corpora overrate what is written and never said, so these words are listed as rarer than they are there.
COMMONEST, OVERRATED = 3.5, 1.0
PLACE_ZIPF = 3.5
# Spelling by ear, on a word without diacritics.
BY_EAR = {"rz": "z", "sz": "z", "ch": "h", "u": "o", "j": "i", "om": "a", "on": "a", "em": "e", "en": "e"}


class Corpus:
    def __init__(self, spelling_list: set[str]) -> None:
        self.polish = self._zipfs("pl")
        self._foreign = [self._zipfs(code) for code in ("en", "de", "fr", "es", "it")]
        self._translations = {
            word.lstrip("?") for line in table_lines("translations.txt.gz") for word in line.split()[1:]
        }
        # Each Polish word under every way of blurring it, so that a misspelling finds what it was meant for.
        self._respelt: defaultdict[str, list[str]] = defaultdict(list)
        self._mistyped: defaultdict[str, list[str]] = defaultdict(list)
        for word in self.polish:
            if word in spelling_list or word in todays_words():
                self._respelt[without_accents(word)].append(word)
                for key in self._blurs(word):
                    self._mistyped[key].append(word)

    @staticmethod
    def _zipfs(language: str) -> dict[str, float]:
        shares = wordfreq.get_frequency_dict(language, "large")
        return {word: math.log10(share) + 9 for word, share in shares.items()}

    @staticmethod
    def _blurs(word: str) -> set[str]:
        plain = heard = without_accents(word)
        for spelling, other in BY_EAR.items():
            heard = heard.replace(spelling, other)
        return {plain, f"~{heard}", *(plain[:at] + plain[at + 1 :] for at in range(len(plain)))}

    def abroad(self, word: str) -> float:
        return max(zipfs.get(word, 0.0) for zipfs in self._foreign)

    def is_plain_english(self, word: str) -> bool:
        return self._foreign[0].get(word, 0.0) >= EVERYDAY_ENGLISH

    def is_quoted(self, word: str) -> bool:
        limit = QUOTED if word in self._translations else QUOTED_NAME
        if self.is_plain_english(word):
            limit = QUOTED_ENGLISH
        return self.abroad(word) - self.polish.get(word, 1.0) > limit

    def lacks_accents(self, word: str) -> bool:
        own = self.polish.get(word, 0.0)
        others = self._respelt.get(without_accents(word), ())
        return any(self.polish[other] > own and word not in guessed_bases(other) for other in others)

    def is_slip(self, word: str) -> bool:
        """Common misspellings are common, too: `sie`, `innaczej`, `napewno`, `orginalny`."""
        own = self.polish[word]
        if word in usual_mistakes() or re.search(r"(.)\1\1", word):
            return True
        if any(other != word for other in self._respelt.get(without_accents(word), ())):
            return True
        halves = ((word[:at], word[at:]) for at in range(1, len(word) - 2))
        if self.abroad(word) > own - 0.3:
            return False
        if any(self.polish.get(a, 0) > 5.5 and self.polish.get(b, 0) > own + 1 for a, b in halves):
            return True
        near = (other for key in self._blurs(word) for other in self._mistyped.get(key, ()))
        return any(self.polish[other] > own and other != word for other in near)


def cldr_names() -> Iterator[str]:
    polish = babel.Locale("pl")
    yield from (*polish.territories.values(), *polish.languages.values())
    yield from (zone["city"] for zone in polish.time_zones.values() if "city" in zone)


def headwords(dictionary: Path) -> Iterator[str]:
    """An entry with no flags of inflection is often a loose form, or a piece of a foreign phrase."""
    lines = dictionary.read_text(encoding="iso8859-2").splitlines()
    return (line.partition("/")[0] for line in lines if "/" in line and line[0].islower())


def collect(spelling_list: Path, dictionary: Path) -> dict[str, float]:
    listed = set(spelling_list.read_text(encoding="utf-8").split())
    capitalised = {word.lower(): word for word in sorted(listed) if not word.islower()}
    corpus = Corpus(listed | capitalised.keys())
    found = {word: corpus.polish.get(word, 0.0) for word in headwords(dictionary)}
    names = {name: PLACE_ZIPF for name in cldr_names() if " " not in name}
    for word, zipf in corpus.polish.items():
        if word in listed and len(word) >= SHORTEST:
            found[word] = zipf
        if name := capitalised.get(word):
            found.setdefault(name, zipf)
            # A name that Poles decline is no quotation, whatever it means abroad: `Granada`.
            is_declined = not listed.isdisjoint((f"{name}owi", f"{name.removesuffix('a')}ę"))
            if is_declined and not corpus.is_plain_english(word):
                names.setdefault(name, zipf)
        elif word not in listed and zipf >= COMMON and len(word) >= SHORTEST and not corpus.is_slip(word):
            # The corpus is in lower case. What is as much at home abroad is mostly a name.
            found[word.capitalize() if corpus.abroad(word) > zipf - 1 else word] = zipf
    found = {word: zipf for word, zipf in found.items() if not corpus.is_quoted(word.lower())} | names
    return {word: zipf for word, zipf in found.items() if not corpus.lacks_accents(word.lower())}


def is_new(word: str) -> bool:
    """Whether it is a word, and Morfeusz has it as a surname at most."""
    low = word.lower()
    if len(word) < 3 or not word.isalpha() or low in usual_mistakes():
        return False
    if is_mashed(low) and not (word.isupper() and len(word) <= LONGEST_INITIALS):
        return False
    is_negation = word.startswith("nie") and bool(readings(word[3:]))
    return not is_negation and all(reading.is_surname for reading in readings(word))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spelling_list", type=Path, help="the file `polish` from Debian's wpolish")
    parser.add_argument("dictionary", type=Path, help="the file `pl_PL.dic` from Debian's hunspell-pl")
    args = parser.parse_args()
    taken = {word for _, group in groups() for word in group.lower().split()}
    bases = {*todays_words(), *map(bare, loanwords())}
    by_zipf = defaultdict(list)
    for word, zipf in sorted(
        collect(args.spelling_list, args.dictionary).items(), key=lambda e: (-e[1], e[0])
    ):
        low = bare(word)
        if low != word.lower():
            # The corpus writes foreign accents, and scripts that nobody at the table would type.
            word = low.capitalize() if low.isascii() and len(low) == len(word) else ""
        if low not in taken and is_new(word):
            # Players give base forms, so the ear hardly expects a case of a commoner word.
            is_case = any(base in bases and len(base) < len(low) for base in guessed_bases(low))
            expected = 0.0 if is_case else max(0.0, min(zipf, COMMONEST) - OVERRATED)
            by_zipf[round(expected, 1)].append(word)
            taken.add(low)
            bases.add(low)
    lines = (f"{zipf} {' '.join(sorted(by_zipf[zipf]))}" for zipf in sorted(by_zipf, reverse=True))
    write_table(DICTIONARIES / "written.txt.gz", HEADER, lines)
    print(f"{sum(map(len, by_zipf.values()))} words")


if __name__ == "__main__":
    main()
