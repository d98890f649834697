"""Whether two words share a word-formation stem."""

from dataclasses import dataclass
from os.path import commonprefix

from referee.polish.lexemes import lemmas


@dataclass(frozen=True)
class SharedStem:
    stem: str
    sure: bool


def shared_stem(a: str, b: str) -> SharedStem | None:
    for first in sorted(lemmas(a).likely):
        for second in sorted(lemmas(b).likely):
            stem = commonprefix([first, second])
            if len(stem) >= max(4, min(len(first), len(second)) - 2):
                return SharedStem(stem, sure=False)
    return None
