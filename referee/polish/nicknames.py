"""What else a person may be called."""

from functools import cache

from referee.polish.tables import table_lines
from referee.polish.text import without_accents


@cache
def _groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for line in table_lines("nicknames.txt"):
        for name in line.split():
            groups.setdefault(without_accents(name), []).extend(line.split())
    return groups


def nicknames(name: str) -> tuple[str, ...]:
    """`Kaśka` and `Katarzyna` for `Kasia`, and each word by itself for `babcia Zosia`."""
    words = name.split()
    found = (other for word in words for other in (word, *_groups().get(without_accents(word), ())))
    return tuple(other for other in dict.fromkeys(found) if other.lower() != name.lower() and len(other) > 2)


def is_nickname(word: str) -> bool:
    """Or a name that has some."""
    return without_accents(word) in _groups()
