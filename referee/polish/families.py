"""The table of word families, which is also the list of everyday base forms."""

from dataclasses import dataclass
from functools import cache

from referee.polish.tables import table_lines


@dataclass(frozen=True, eq=False)
class Branch:
    family: int
    is_main: bool
    words: tuple[str, ...]


@cache
def branches() -> dict[str, tuple[Branch, ...]]:
    """Each listed word's branches: one, or two for a compound."""
    found: dict[str, tuple[Branch, ...]] = {}
    for family, line in enumerate(table_lines("families.txt")):
        for place, text in enumerate(line.split("|")):
            words = tuple(text.split())
            # Shared, as a list for each word would lengthen the garbage collector's pauses.
            own = (Branch(family, place == 0, words),)
            for word in words:
                found[word] = found.get(word, ()) + own
    return found
