"""Whether something is a word: in the dictionary, in use beyond it, merely possible, or none at all."""

import re
from enum import Enum, auto

from referee.polish.endings import guessed_bases
from referee.polish.letters import is_gibberish
from referee.polish.misspellings import hides_misspelling, is_misspelt, may_be_misspelt
from referee.polish.morphology import readings
from referee.polish.suggestions import usual_mistakes
from referee.polish.text import solid
from referee.polish.vocabulary import bare, coined_base, is_in_use, is_new_name, listed_base, zipf

_INITIALS = re.compile(r"[^\W_]{2,5}")
_JOINED_ENDING = re.compile(r"(.+)['-]\w{1,4}")


class Standing(Enum):
    ENTRY = auto()
    IN_USE = auto()
    """Poles commonly write it, although the dictionary lacks it."""
    RARE = auto()
    """A rare name or a dead word, which may as well be a slip."""
    UNKNOWN = auto()
    """Well formed, but in no table."""
    NO_WORD = auto()
    """Gibberish or a misspelling."""


def _of_hyphenated(word: str) -> Standing | None:
    """`Bielsko-Biała` and `biało-czerwony` are words, but a hyphen does not make one of `kot-pies`."""
    if any(not r.is_name for r in readings(solid(word))) or zipf(solid(word)):
        return standing_of(solid(word))
    parts = word.split("-")
    if not all(map(readings, parts)):
        return None
    is_adjective = all(part.endswith("o") for part in parts[:-1]) and any(
        r.part == "adj" for r in readings(parts[-1])
    )
    if is_adjective or all(part[0].isupper() for part in parts):
        return Standing.ENTRY
    are_nouns = all(
        zipf(part) and any(r.part == "subst" and not r.is_name for r in readings(part)) for part in parts
    )
    return Standing.NO_WORD if are_nouns and not _is_form_in_use(word) else None


def _of_entry(word: str) -> Standing:
    """The dictionary has so many surnames, hamlets and dead words that a slip often spells one."""
    found = readings(word)
    if any(not r.is_name and not r.is_obscure for r in found):
        return Standing.ENTRY
    is_surname = all(r.is_surname for r in found)
    if word[0].isupper():
        is_suspect = is_surname and not zipf(word) and not listed_base(word) and hides_misspelling(word)
        return Standing.RARE if is_suspect else Standing.ENTRY
    if not listed_base(word) and hides_misspelling(word):
        return Standing.NO_WORD if is_surname else Standing.RARE
    if any(zipf(r.lemma) or not r.is_name for r in found) or not (is_surname or may_be_misspelt(word)):
        return Standing.ENTRY
    return Standing.IN_USE if _is_form_in_use(word) else Standing.RARE


def _is_form_in_use(word: str) -> bool:
    """The rules of inflection allow much, so a form that only they vouch for must not look like a slip."""
    if is_in_use(word):
        return True
    if listed_base(word):
        return not hides_misspelling(word)
    if base := coined_base(word):
        # In lower case it is hardly a rare name's form: `very` is not of `Vera`.
        return not (word.islower() and is_new_name(base)) and not may_be_misspelt(word)
    # The dictionary has `SMS` and `Disney`, but not each way of writing their endings.
    joined = _JOINED_ENDING.fullmatch(word)
    return joined is not None and bool(readings(joined[1])) and bare(joined[1]) in guessed_bases(bare(word))


def standing_of(word: str) -> Standing:
    """Takes one word, as it was typed or heard."""
    if word.lower() in usual_mistakes():
        return Standing.NO_WORD
    if readings(word):
        return _of_entry(word)
    if "-" in word and (standing := _of_hyphenated(word)):
        return standing
    if _is_form_in_use(word):
        return Standing.IN_USE
    if word.isupper() and _INITIALS.fullmatch(word) and word[0].isalpha() and not hides_misspelling(word):
        return Standing.UNKNOWN
    return Standing.NO_WORD if is_gibberish(word) or is_misspelt(word) else Standing.UNKNOWN
