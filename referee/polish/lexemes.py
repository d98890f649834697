"""Which dictionary words a form may belong to, and which of them a player would mean."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from referee.polish.families import Branch, branches
from referee.polish.morphology import Reading, readings
from referee.polish.text import solid
from referee.polish.vocabulary import coined_base, listed_base, zipf

# In Zipf units below the form's commonest lexeme: not what was meant, and not likely to be.
_FAR_RARER = 1.5
_RARER = 0.7
# Once in a million words. A rarer word is not the first reading of a form that it shares.
_EVERYDAY = 3.0


class _Use(IntEnum):
    """How readily a form is said on its own."""

    IN_A_SENTENCE = 0
    """`liście` of `list`, `bez` of `beza`."""
    SELDOM = 1
    """`damy` and `dała` of `dać`."""
    ALONE = 2
    """`liście` of `liść`, `pływa` of `pływać`, `złota` of `złoty`."""


@dataclass(frozen=True)
class Lemmas:
    """Base forms in lower case. Each set includes the one before."""

    likely: frozenset[str]
    arguable: frozenset[str]
    """Those that a player might mean by this form alone."""
    possible: frozenset[str]


def _use(reading: Reading) -> _Use:
    if reading.form.lower() == reading.lemma.lower() or reading.has("fin", "sg", "ter", "imperf"):
        return _Use.ALONE
    if reading.lemma.endswith("um") and reading.has("subst", "nom"):
        return _Use.SELDOM  # A Latin plural: `sera` is of `ser` before it is of `serum`.
    if reading.has("subst", "nom") or reading.has("adj", "nom", "f") or reading.has("adj", "nom", "n"):
        return _Use.ALONE
    if reading.part in ("fin", "praet", "adv") or (reading.has("nom") and reading.part != "depr"):
        return _Use.SELDOM
    return _Use.IN_A_SENTENCE


def _is_overshadowed(reading: Reading) -> bool:
    """A rare lexeme may owe its frequency to a common one: `kota` is a word, but mostly a form of `kot`."""
    lemma = reading.lemma.lower()
    return lemma not in branches() and any(
        r.lemma.lower() in branches() for r in readings(lemma.capitalize())
    )


def _commonness(reading: Reading) -> float:
    # A verb is commoner than its infinitive.
    score = zipf(reading.lemma) + 0.5 * (reading.part == "fin")
    return score - 2 * _is_overshadowed(reading) - 1.5 * reading.is_obscure - 0.5 * reading.is_name


def _scores(found: list[Reading]) -> dict[Reading, float]:
    score = {r: _commonness(r) for r in found}
    # A verbal noun or a participle with an entry of its own is that word first, and a verb's form second.
    for derived, part, ending in (("ger", "subst", "ie"), ("pact", "adj", "cy"), ("ppas", "adj", "y")):
        if own := [value for r, value in score.items() if r.part == part and r.lemma.endswith(ending)]:
            score |= {r: max(own) - 1 for r in found if r.part == derived}
    return score


def _is_listed_noun(reading: Reading) -> bool:
    """However rare, it may be what is named: `bazie` are catkins before they are a case of `baza`."""
    return reading.has("subst", "nom") and reading.lemma in branches() and not reading.is_obscure


def _bases(found: Iterable[Reading]) -> frozenset[str]:
    return frozenset(r.lemma.lower() for r in found)


def _branches_of(found: Iterable[Reading]) -> set[Branch]:
    return {branch for base in _bases(found) for branch in branches().get(base, ())}


def _likeliest(score: dict[Reading, float]) -> frozenset[str]:
    """An everyday word in a form that is said alone beats a commoner word in a form that is not."""
    rivals = [r for r in score if _use(r) is _Use.ALONE and score[r] >= _EVERYDAY and not _is_overshadowed(r)]
    if all(r.is_name for r in rivals):
        # A case that nobody gives on its own yields to any commoner reading: `pił` is hardly of `piła`.
        to_beat = max((score[r] for r in score if _use(r) > _Use.IN_A_SENTENCE), default=-math.inf)
        rivals = [r for r in score if _use(r) > _Use.IN_A_SENTENCE or score[r] >= to_beat]
    least = max(score[r] for r in rivals) - _RARER
    winners = [r for r in rivals if score[r] >= least]
    # Within a family there is little to choose: `żółwia` is of `żółwi`, and as well of `żółw`.
    kin = [r for r in score if score[r] >= least and _branches_of([r]) & _branches_of(winners)]
    return _bases(winners + kin)


@lru_cache(maxsize=4096)
def lemmas(word: str) -> Lemmas:
    """`liście` is likely `liść`, and possibly `list`; `wina` is likely itself, and arguably `wino`."""
    is_capitalised, word = word.istitle(), word.lower()
    found = [r for r in readings(word.capitalize()) if not r.is_surname]
    if not found:
        if "-" in word and zipf(solid(word)):
            return lemmas(solid(word))
        base = listed_base(word) if readings(word) else coined_base(word)
        bases = frozenset([base] if base else _bases(readings(word)) or [word])
        return Lemmas(bases, bases, bases)
    score = _scores(found)
    best = max(score.values())
    plausible = [r for r in found if score[r] >= min(best - _FAR_RARER, _EVERYDAY) or _is_listed_noun(r)]
    own = [r for r in found if r.lemma.lower() == word]
    # With its capital, `Pola` is a girl before it is the plural of `pole`.
    is_first_name = is_capitalised and any("imię" in r.kinds for r in own)
    if is_first_name or any(word in branches() or score[r] == best for r in own):
        likely = frozenset({word})
        plausible = [r for r in plausible if _use(r) > _Use.IN_A_SENTENCE]
    else:
        likely = _likeliest(score)
    arguable = _bases(r for r in plausible if _use(r) is _Use.ALONE and not r.is_name)
    return Lemmas(likely, likely | arguable, likely | _bases(plausible))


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
    # Two unlikely readings at once are too far-fetched to stop play for.
    return None if first.likely & second.possible or first.possible & second.likely else False
