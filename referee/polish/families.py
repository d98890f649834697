"""The table of word families, which is also the list of everyday base forms."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from referee.polish.tables import table_lines


@dataclass(frozen=True, eq=False)
class Branch:
    family: int
    is_main: bool
    words: tuple[str, ...]


@cache
def branches() -> dict[str, list[Branch]]:
    """Each listed word's branches: one, or two for a compound."""
    found = defaultdict(list)
    for family, line in enumerate(table_lines("families.txt")):
        for place, text in enumerate(line.split("|")):
            branch = Branch(family, place == 0, tuple(text.split()))
            for word in branch.words:
                found[word].append(branch)
    return dict(found)
