"""Which dictionary words a form may belong to, and which of them a player would mean."""

from dataclasses import dataclass
from functools import lru_cache

from referee.polish.morphology import Reading, readings
from referee.polish.vocabulary import guessed_bases, todays_words, zipf

# A lexeme this much rarer than the form's commonest one, in Zipf units, is not what was meant.
_FAR_RARER = 1.5
_RARER = 0.7


@dataclass(frozen=True)
class Lemmas:
    """Base forms in lower case."""

    likely: frozenset[str]
    possible: frozenset[str]
    """The likely ones, and those that the table might also argue for."""


def _commonness(reading: Reading) -> float:
    """A rare lexeme's base form is often a common one's inflection, so its frequency is not its own."""
    lemma = reading.lemma.lower()
    rivals = [zipf(r.lemma) for r in readings(lemma) if r.lemma.lower() != lemma and not r.is_name]
    borrowed = 0.4 if rivals and max(rivals) >= zipf(lemma) - 0.5 else 0.0
    # Players mostly name things, so a plural noun beats a verb that is spelt like it.
    named = 0.4 * (reading.part == "subst" and reading.has("nom"))
    return zipf(lemma) + named - borrowed - 1.5 * reading.is_obscure - 0.5 * reading.is_name


@lru_cache(maxsize=4096)
def lemmas(word: str) -> Lemmas:
    """`mamy` is as likely `mama` as `mieć`; `wina` is likely itself, and possibly the plural of `wino`."""
    word = word.lower()
    every = readings(word)
    found = [r for r in every if not r.is_surname] or every
    if all(r.is_surname for r in found):
        base = next((base for base in (word, *guessed_bases(word)) if base in todays_words()), None)
        if base or not found:
            return Lemmas(frozenset({base or word}), frozenset({base or word}))
    score = {r: _commonness(r) for r in found}
    found = [r for r in found if score[r] >= max(score.values()) - _FAR_RARER or r.lemma.lower() == word]
    own = [r for r in found if r.lemma.lower() == word and not r.is_obscure]
    if own and max(score[r] for r in own) >= max(score.values()) - 0.35:
        arguable = [
            r for r in found if r.has("nom") or r.part in ("ger", "ppas", "pact", "fin", "praet", "adv")
        ]
        return Lemmas(frozenset({word}), frozenset({word, *(r.lemma.lower() for r in arguable)}))
    likely = (r for r in found if score[r] >= max(score.values()) - _RARER)
    return Lemmas(frozenset(r.lemma.lower() for r in likely), frozenset(r.lemma.lower() for r in found))


def same_lexeme(a: str, b: str) -> bool | None:
    """Whether two single words are forms of one word; None when that depends on how one is read."""
    first, second = lemmas(a), lemmas(b)
    if a.lower() == b.lower():
        return True
    if shared := first.likely & second.likely:
        # The grammar files `pisanie` under `pisać`, but to a player a verbal noun is a word of its own.
        nouns = [
            all(r.part == "ger" for r in readings(w) if r.lemma in shared) for w in (a.lower(), b.lower())
        ]
        return True if nouns[0] == nouns[1] else None
    return None if first.possible & second.possible else False
