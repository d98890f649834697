"""What a typed word that the dictionary lacks was probably meant to be."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.polish.morphology import readings
from referee.polish.sounds import homophones
from referee.polish.tables import table_words
from referee.polish.text import without_accents
from referee.polish.vocabulary import groups, todays_words, zipf

_MOST = 3
_RAREST = 1.5
_WITH_ACCENTS = {"a": "aą", "c": "cć", "e": "eę", "l": "lł", "n": "nń", "o": "oó", "s": "sś", "z": "zżź"}
_MOST_RESPELLINGS = 128
# Each costs a call to Morfeusz, and a ruling has only milliseconds.
_QUICK_RESPELLINGS = 24
_LETTERS = "abcćdefghijklłmnoprsśtuwzźż"
_PLAIN = list(zip("ąćęłńóśźż", "acelnoszz", strict=True))


@cache
def usual_mistakes() -> dict[str, str]:
    return dict(entry.replace("_", " ").split(":") for entry in table_words("misspelt.txt"))


@cache
def _by_initial() -> dict[str, tuple[list[str], list[str]]]:
    """Words as spelt and without accents, commonest first. Searching them all would take too long."""
    text = "".join(group for frequency, group in groups() if frequency >= _RAREST)
    text += " ".join(todays_words().values())
    plain = text.lower()
    for accented, bare in _PLAIN:
        plain = plain.replace(accented, bare)
    found: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for word, bare in zip(text.split(), plain.split(), strict=True):
        spelt, unaccented = found[bare[0]]
        spelt.append(word)
        unaccented.append(bare)
    return dict(found)


def with_accents(word: str, most: int = _MOST_RESPELLINGS) -> list[str]:
    """The words that differ from this one only by Polish diacritics, among its `most` plainest spellings."""
    spellings = map("".join, product(*(_WITH_ACCENTS.get(letter, letter) for letter in word.lower())))
    plainest = sorted(islice(spellings, 1, _MOST_RESPELLINGS), key=lambda spelling: len(spelling.encode()))
    return [s for s in plainest[:most] if any(not r.is_name for r in readings(s))]


@lru_cache(maxsize=256)
def near_words(word: str) -> dict[str, float]:
    """The words that are a slip away, nearest first: missing accents, a spelling mistake, a wrong key."""
    plain = without_accents(word)
    slips = 1 if len(plain) < 6 else 2
    # A slip in the first letter is a wrong key, a lost one, an extra one, or two swapped.
    restarts = [letter + word[at:] for letter in _LETTERS for at in (0, 1)]
    cost = {other: 1.3 for other in (*restarts, word[1:], word[1::-1] + word[2:]) if zipf(other)}
    spelt, unaccented = _by_initial().get(plain[:1], ([], []))
    for _, distance, at in process.extract(
        plain, unaccented, scorer=OSA.distance, score_cutoff=slips, limit=20
    ):
        cost.pop(spelt[at].lower(), None)
        cost[spelt[at]] = distance
    if len(word) <= 25 and word.isalpha():
        known = {other.lower(): other for other in cost}
        cost |= {known.get(other.lower(), other): 0.1 for other in homophones(word)}
        if 0 not in cost.values():
            cost |= {known.get(other, other): 0.0 for other in with_accents(word, _QUICK_RESPELLINGS)}
    if word in usual_mistakes():
        cost[usual_mistakes()[word]] = -1.0
    cost = {other: value - zipf(other) / 10 for other, value in cost.items() if other.lower() != word}
    return dict(sorted(cost.items(), key=lambda entry: entry[1]))


def suggestions(word: str) -> tuple[str, ...]:
    """Up to three of the nearest words."""
    cost = near_words(word.lower())
    ranked = list(cost)
    return tuple(other for other in ranked[:_MOST] if cost[other] < cost[ranked[0]] + 0.6)
