"""How much a string of letters looks like a word, Polish or foreign."""

import re
from collections.abc import Iterator
from functools import cache
from string import digits

from referee.polish.tables import table_lines
from referee.polish.vocabulary import bare

UNSEEN = 4.5
"""The surprise of three letters that no word has together."""
CLUSTERS = "clusters"
# For each letter. Under 1% of today's words lie above these, and most random strings do.
_MOST_SURPRISE, _MOST_IN_A_NAME = 2.0, 2.3
_VOWELS = "aąeęioóuy"
_OUTER_CLUSTER = re.compile(f"_[^{_VOWELS}]{{3,}}|[^{_VOWELS}]{{4,}}_")
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
_KEYS = {key: (row, at) for row, keys in enumerate(_KEY_ROWS.split()) for at, key in enumerate(keys)}
_STUTTER = re.compile(r"(\D)\1{3}|^(..+)\2{2,}$")


def triples(word: str) -> Iterator[str]:
    padded = f"__{word}_"
    return (padded[at : at + 3] for at in range(len(word) + 1))


def outer_clusters(word: str) -> list[str]:
    """The long runs of consonants that start and end it, with an underscore for its edge."""
    return _OUTER_CLUSTER.findall(f"_{word}_")


@cache
def _table() -> tuple[dict[str, float], frozenset[str]]:
    rows = {head: rest for head, *rest in map(str.split, table_lines("letters.txt.gz"))}
    clusters = frozenset(rows.pop(CLUSTERS))
    return {triple: float(surprise) for surprise, found in rows.items() for triple in found}, clusters


def surprise(word: str) -> float:
    """Minus the decimal logarithm of the chance that a word is spelt so. Takes it in lower case."""
    surprises, _ = _table()
    return sum(surprises.get(triple, UNSEEN) for triple in triples(word))


def are_neighbours(a: str, b: str) -> bool:
    """Whether two letters' keys touch."""
    if a not in _KEYS or b not in _KEYS:
        return False
    (upper_row, upper), (lower_row, lower) = sorted((_KEYS[a], _KEYS[b]))
    return (lower_row - upper_row, lower - upper) in ((0, 1), (1, 0), (1, -1))


def is_mashed(word: str) -> bool:
    """Whether it has no vowel, stutters or runs along the keyboard. Takes it in lower case."""
    runs = (word[at : at + 4] for at in range(len(word) - 3))
    along = [run for run in runs if run in _KEY_ROWS or run[::-1] in _KEY_ROWS]
    # Words have `wert` and `erty`, so a single run counts only without such a vowel.
    is_along = len(along) > 1 or any(not re.search("[eiou]", run) for run in along)
    return is_along or not re.search(f"[{_VOWELS}]", word) or bool(_STUTTER.search(word))


def is_gibberish(word: str) -> bool:
    """Whether no language would have it. A name may be stranger than a word."""
    is_name, letters = word[0].isupper(), bare(word).strip(digits)
    if is_mashed(letters) or not (is_name or _table()[1].issuperset(outer_clusters(letters))):
        return True
    return surprise(letters) / (len(letters) + 1) > (_MOST_IN_A_NAME if is_name else _MOST_SURPRISE)
