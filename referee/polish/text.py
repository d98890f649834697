"""From what was typed or heard to the words in it, and small helps for writing them."""

import re
import unicodedata
from collections.abc import Sequence

_WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*")
_HESITATION = re.compile(r"y+[hm]*|e+h?m+|e+h*|a{2,}[hm]*|u{2,}|u+h+m*|u+m{2,}|h+m+|m{2,}|m+h+m+|yy+e+|ee+y+")
_MARKS = str.maketrans({"’": "'", "‐": "-", "‑": "-", "\u00ad": "", "\u200b": "", "\ufeff": ""})
_UNACCENTED = str.maketrans({"ł": "l", "ß": "ss", "œ": "oe", "æ": "ae", "ø": "o"})


def words_in(text: str) -> list[str]:
    """The words that count: no punctuation, no hesitation sounds, and no `się` beside another word."""
    composed = unicodedata.normalize("NFC", text.translate(_MARKS))
    words = _WORD.findall(re.sub("[\u0300-\u036f]", "", composed))
    # EM and MM are abbreviations, not hesitations.
    words = [w for w in words if not _HESITATION.fullmatch(w.lower()) or (len(w) == 2 and w.isupper())]
    return [word for word in words if word.lower() != "się"] or words


def capital(text: str) -> str:
    """Unlike `str.capitalize`, leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def solid(word: str) -> str:
    """In lower case and without hyphens, which nobody hears: `Wi-Fi` is `wifi`."""
    return word.lower().replace("-", "")


def without_accents(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.lower().translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def listed(names: Sequence[str], last_join: str = " i ") -> str:
    return last_join.join(filter(None, (", ".join(names[:-1]), *names[-1:])))
