"""Whether a clue is the word in another language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from referee.polish.cyrillic import blurred, in_polish_letters, is_cyrillic
from referee.polish.lexemes import lemmas
from referee.polish.morphology import readings
from referee.polish.tables import table_lines
from referee.polish.text import without_accents, words_in
from referee.polish.vocabulary import todays_words, zipf
from referee.polish.vulgar import is_vulgar

__all__ = ["Translation", "as_translation", "is_vulgar", "translations_of"]

# In the table's order, as they follow "po": how many of each are hints, and how each makes its plurals.
_LANGUAGES = {
    "angielsku": (3, ("s", "es", "ing")),
    "niemiecku": (2, ("e", "n", "en", "er", "s")),
    "francusku": (2, ("s", "x", "e")),
    "hiszpańsku": (2, ("s", "es")),
    "włosku": (2, ()),
    "rosyjsku": (2, ()),
}
_EVERYDAY_ZIPF = 2.7


@dataclass(frozen=True)
class Translation:
    language: str
    """As it follows `po`: `angielsku`."""
    sure: bool
    also_polish: bool = False


@cache
def _table() -> dict[str, str]:
    return {
        head: rest for head, _, rest in (line.partition("\t") for line in table_lines("translations.txt.gz"))
    }


def _columns(lemma: str) -> Iterator[tuple[str, list[str]]]:
    """Each language with the lemma's translations; a guess starts with a question mark."""
    return zip(_LANGUAGES, map(str.split, _table().get(lemma, "").split("\t")), strict=False)


def _headwords(word: str) -> list[str]:
    """The form itself and its base forms, likeliest first."""
    found = lemmas(word)
    return sorted(found.possible | {word}, key=lambda lemma: (lemma not in found.likely, -zipf(lemma), lemma))


def _is_spelt(clue: str, foreign: str, language: str) -> bool:
    """Allowing for accents, plurals and, in Russian, Latin letters."""
    if is_cyrillic(foreign):
        if is_cyrillic(clue):
            return clue.replace("ё", "е") == foreign.replace("ё", "е")
        return clue == in_polish_letters(foreign) or (len(clue) > 3 and blurred(clue) == blurred(foreign))
    plain = without_accents(foreign)
    spellings = {
        plain,
        plain.replace("-", ""),
        foreign.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue"),
    }
    if len(plain) > 2:
        spellings.update(plain + ending for ending in _LANGUAGES[language][1])
        if language == "angielsku":
            spellings.update((f"{plain.removesuffix('y')}ies", f"{plain.removesuffix('e')}ing"))
        if language in ("włosku", "hiszpańsku") and plain[-1] in "aeo":
            spellings.add(
                plain[:-1] + {"a": "e", "e": "i", "o": "i" if language == "włosku" else "a"}[plain[-1]]
            )
    return without_accents(clue) in spellings


def _is_polish(clue: str) -> bool:
    """A surname or a brand does not count."""
    if any(not r.is_surname and not {"marka", "nazwa_firmy"} & set(r.kinds) for r in readings(clue)):
        return True
    return todays_words().get(clue, "").islower()


def _is_loanword(clue: str, word: str) -> bool:
    """Whether the clue is everyday Polish for the same thing, as `auto` is for `samochód`."""
    if zipf(clue) < _EVERYDAY_ZIPF:
        return False
    own, other = (
        {
            (language, found)
            for head in _headwords(w)
            for language, column in _columns(head)
            for found in column
        }
        for w in (clue, word)
    )
    # Look-alikes prove nothing: Polish `bar` is `bar` in English, and so is `sztabka`.
    return any(without_accents(found) != clue and found[0] != "?" for _, found in own & other)


def as_translation(word: str, clue: str) -> Translation | None:
    """How one single word translates another, if it does. An everyday loanword is no translation."""
    word, clue = word.lower(), clue.lower()
    is_polish = _is_polish(clue)
    found = []
    for head in _headwords(word):
        for language, column in _columns(head):
            for place, entry in enumerate(column):
                foreign = entry.lstrip("?")
                if not is_polish and _is_spelt(clue, foreign, language):
                    sure = entry == foreign and head in lemmas(word).likely | {word}
                    found.append(Translation(language, sure))
                elif clue == entry or (place < 2 and is_cyrillic(entry) and clue == in_polish_letters(entry)):
                    found.append(Translation(language, sure=False, also_polish=True))
    if not found or (is_polish and _is_loanword(clue, word)):
        return None
    return max(found, key=lambda translation: translation.sure)


def translations_of(word: str) -> tuple[str, ...]:
    """The word's best-known translations that would be raised as a clue, for the ear to listen for.

    A Russian one comes in Cyrillic and in Polish letters.
    """
    words = words_in(word.lower())
    if len(words) != 1:
        return ()
    hints = []
    for head in [head for head in _headwords(words[0]) if head in _table()][:2]:
        for language, column in _columns(head):
            for entry in column[: _LANGUAGES[language][0]]:
                foreign = entry.lstrip("?")
                hints += [foreign, in_polish_letters(foreign)] if is_cyrillic(foreign) else [foreign]
    return tuple(
        hint
        for hint in dict.fromkeys(hints)
        if hint not in lemmas(words[0]).possible | {words[0]} and as_translation(words[0], hint)
    )
