"""Weighs a theme's likely answers by their rank, and by the company that they keep with the clue."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from referee.polish.kinds import kinds
from referee.polish.lexemes import lemmas
from referee.polish.text import words_in
from referee.polish.theme_tables import loose_themes

_FLAT = 12
"""The rank at which an answer is half as likely as the first. The ranks are rough."""
_BY_CLUE = 0.25
"""The most of the whole chance that the clue may hand out. Chosen on scripts/measuring/attempts_dev.tsv."""


@cache
def _company() -> dict[str, list[frozenset[str]]]:
    """For each word, the kinds and the themes that name it."""
    themes = ([*words_in(theme.text.lower()), *theme.entries("+")] for theme in loose_themes())
    groups = defaultdict(list)
    for words in (*kinds().values(), *themes):
        group = frozenset(map(str.lower, words))
        for word in group:
            groups[word].append(group)
    return groups


def weigh_answers(answers: Sequence[str], clue: str = "", examples: Sequence[str] = ()) -> dict[str, float]:
    """Chances that add up to 1. `answers` are best first, but a deck's `examples` are in no order."""
    ranks = {word: 0 if word in examples else place for place, word in enumerate(answers)}
    usual = {word: 1 / (_FLAT + rank) for word, rank in ranks.items()}
    bases = {base for word in words_in(clue.lower()) for base in (word, *lemmas(word).likely)}
    groups = {group for base in bases for group in _company().get(base, ())}
    # A small group says more than a large one.
    near = {word: sum(1 / len(group) for group in groups if word.lower() in group) for word in answers}
    total, together = sum(usual.values()), sum(near.values())
    share = _BY_CLUE if together else 0
    return {
        word: (1 - share) * usual[word] / total + share * near[word] / (together or 1) for word in answers
    }
