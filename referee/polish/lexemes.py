"""Which dictionary words a form may belong to, and which of them a player would mean."""

import math
from dataclasses import dataclass
from functools import lru_cache

from referee.polish.families import branches
from referee.polish.morphology import Reading, readings
from referee.polish.text import solid
from referee.polish.vocabulary import coined_base, zipf

# In Zipf units below the form's commonest lexeme: not what was meant, and not likely to be.
_FAR_RARER = 1.5
_RARER = 0.7


@dataclass(frozen=True)
class Lemmas:
    """Base forms in lower case."""

    likely: frozenset[str]
    possible: frozenset[str]
    """The likely ones, and those that the table might also argue for."""


def _commonness(reading: Reading) -> float:
    lemma = reading.lemma.lower()
    # Players mostly name things, so a plural noun beats a verb that is spelt like it.
    score = zipf(lemma) + 0.4 * (reading.part == "subst" and reading.has("nom"))
    # A rare lexeme often owes its frequency to a common one: `kota` is a word, but mostly a form of `kot`.
    if lemma not in branches() and any(r.lemma.lower() in branches() for r in readings(lemma.capitalize())):
        score -= 2
    return score - 1.5 * reading.is_obscure - 0.5 * reading.is_name


def _is_arguable(reading: Reading) -> bool:
    """Whether a player might give this form on its own; nobody says `bez` for the genitive of `bezy`."""
    return reading.has("nom") or reading.part in ("fin", "praet", "adv")


@lru_cache(maxsize=4096)
def lemmas(word: str) -> Lemmas:
    """`mamy` is as likely `mama` as `mieć`; `wina` is likely itself, and possibly the plural of `wino`."""
    is_capitalised, word = word.istitle(), word.lower()
    found = [r for r in readings(word.capitalize()) if not r.is_surname]
    if not found:
        if "-" in word and zipf(solid(word)):
            return lemmas(solid(word))
        base = coined_base(word)
        bases = frozenset([base] if base else [r.lemma.lower() for r in readings(word)] or [word])
        return Lemmas(bases, bases)
    score = {r: _commonness(r) for r in found}
    # A verbal noun or a participle with an entry of its own is that word first, and a verb's form second.
    for derived, part, ending in (("ger", "subst", "ie"), ("pact", "adj", "cy"), ("ppas", "adj", "y")):
        if own := [value for r, value in score.items() if r.part == part and r.lemma.endswith(ending)]:
            score |= {r: max(own) - 1 for r in found if r.part == derived}
    best = max(score.values())
    plausible = [r for r in found if score[r] >= best - _FAR_RARER]
    if any(r.lemma.lower() == word and (word in branches() or score[r] == best) for r in found):
        others = (r.lemma.lower() for r in plausible if _is_arguable(r))
        return Lemmas(frozenset({word}), frozenset({word, *others}))
    possible = frozenset(r.lemma.lower() for r in plausible)
    # With its capital, `Pola` is a girl before it is the plural of `pole`.
    if is_capitalised and any("imię" in r.kinds and r.lemma.lower() == word for r in found):
        return Lemmas(frozenset({word}), possible | {word})
    # A case that nobody gives on its own yields to a commoner reading: `mam` is of `mieć`, hardly of `mama`.
    to_beat = max((score[r] for r in found if _is_arguable(r)), default=-math.inf)
    close = (r for r in found if score[r] >= best - _RARER and (_is_arguable(r) or score[r] >= to_beat))
    return Lemmas(frozenset(r.lemma.lower() for r in close), possible)


def same_lexeme(a: str, b: str) -> bool | None:
    """Whether two single words are forms of one word; None when that depends on how one is read."""
    first, second = lemmas(a), lemmas(b)
    if solid(a) == solid(b):
        return True
    if shared := first.likely & second.likely:
        # The grammar files `pisanie` under `pisać`, but to a player a verbal noun is a word of its own.
        nouns = [
            all(r.part == "ger" for r in readings(w) if r.lemma in shared) for w in (a.lower(), b.lower())
        ]
        return True if nouns[0] == nouns[1] else None
    return None if first.possible & second.possible else False
