"""What a typed word that the dictionary lacks was probably meant to be."""

from collections import defaultdict
from functools import cache
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.polish.morphology import readings
from referee.polish.sounds import homophones
from referee.polish.text import without_accents
from referee.polish.vocabulary import groups, todays_words, zipf

_MOST = 3
_RAREST = 1.5
_WITH_ACCENTS = {"a": "aą", "c": "cć", "e": "eę", "l": "lł", "n": "nń", "o": "oó", "s": "sś", "z": "zżź"}
_MOST_RESPELLINGS = 128
_PLAIN = list(zip("ąćęłńóśźż", "acelnoszz", strict=True))


@cache
def _by_length() -> dict[int, tuple[list[str], list[str]]]:
    """Words as spelt and without accents, commonest first."""
    text = "".join(group for frequency, group in groups() if frequency >= _RAREST)
    text += " ".join(todays_words().values())
    plain = text.lower()
    for accented, bare in _PLAIN:
        plain = plain.replace(accented, bare)
    found: defaultdict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for word, bare in zip(text.split(), plain.split(), strict=True):
        spelt, unaccented = found[len(word)]
        spelt.append(word)
        unaccented.append(bare)
    return dict(found)


def with_accents(word: str) -> list[str]:
    """The words that differ from this one only by Polish diacritics, commonest first."""
    spellings = map("".join, product(*(_WITH_ACCENTS.get(letter, letter) for letter in word.lower())))
    found = [s for s in islice(spellings, 1, _MOST_RESPELLINGS) if any(not r.is_name for r in readings(s))]
    return sorted(found, key=lambda other: -zipf(other))


def suggestions(word: str) -> tuple[str, ...]:
    """Up to three words that are a slip away: missing accents, a spelling mistake, a wrong key."""
    word = word.lower()
    plain = without_accents(word)
    slips = 1 if len(plain) < 6 else 2
    cost: dict[str, float] = {}
    for length in range(len(plain) - slips, len(plain) + slips + 1):
        spelt, unaccented = _by_length().get(length, ([], []))
        for _, distance, at in process.extract(
            plain, unaccented, scorer=OSA.distance, score_cutoff=slips, limit=20
        ):
            cost[spelt[at]] = distance + 0.3 * (spelt[at][0].lower() != word[0] and distance > 0)
    if len(word) <= 25:
        known = {other.lower(): other for other in cost}
        cost |= {known.get(other.lower(), other): 0.1 for other in homophones(word)}
        if 0 not in cost.values():
            cost |= {known.get(other, other): 0.0 for other in with_accents(word)}
    cost = {other: value - zipf(other) / 10 for other, value in cost.items() if other.lower() != word}
    ranked = sorted(cost, key=cost.__getitem__)
    return tuple(other for other in ranked[:_MOST] if cost[other] < cost[ranked[0]] + 0.6)
