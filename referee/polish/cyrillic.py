"""Russian words in Latin letters."""

import re
from functools import lru_cache

_LETTERS = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_POLISH = "a b w g d Je Jo ż z i j k ł m n o p r s t u f ch c cz sz szcz - y ' e Ju Ja"
_ENGLISH = "a b v g d e yo zh z i y k l m n o p r s t u f kh ts ch sh shch - y - e yu ya"
_TO_POLISH = str.maketrans(dict(zip(_LETTERS, _POLISH.split(), strict=True)))
_TO_ENGLISH = str.maketrans(dict(zip(_LETTERS, _ENGLISH.split(), strict=True)))
# J stands for the softness of е, ё, ю and я, which Polish spells by what comes before it.
_POLISH_SPELLING = (
    ("łJ", "l"), ("łi", "li"), ("ł'i", "lji"), ("ł'J", "lj"), ("ł'", "l"), ("(?<=ż|c)J|(?<=[cs]z)J", ""),
    ("(?<=ż|c)i|(?<=sz)i", "y"), ("(?<![^aeiouy'-])J", "j"), ("J", "i"), ("t'", "ć"), ("d'", "dź"),
    ("s'", "ś"), ("n'", "ń"), ("(?<![cs])z'", "ź"), ("['-]", ""),
)  # fmt: skip
# What people vary when they write Russian by ear, or by another language's habits.
_BLURRED = (
    ("shch|szcz|sch", "S"), ("sh|sz", "S"), ("zh|ż|rz", "Z"), ("tsya$|tsja$|tsia$|ćsia$", "ca"), ("ts", "c"),
    ("kh|cz|ch|x", "h"), ("w", "v"), ("ł", "l"), ("ć", "t"), ("dź", "d"), ("ś", "s"), ("ń", "n"), ("ź", "z"),
    ("['-]", ""), ("[jy]", "i"), ("i+(?=[aeou])", ""), ("o", "a"), (r"(.)\1", r"\1"),
)  # fmt: skip


def is_cyrillic(word: str) -> bool:
    return "а" <= word[-1:] <= "ё"


def _rewritten(text: str, rules: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def in_polish_letters(word: str) -> str:
    """`любовь` gives `lubow`."""
    return _rewritten(word.translate(_TO_POLISH), _POLISH_SPELLING)


@lru_cache(maxsize=256)
def blurred(word: str) -> str:
    """Equal for `собака`, `sobaka` and `sabaka`, and for `кошка`, `koszka` and `koshka`."""
    return _rewritten(word.translate(_TO_ENGLISH), _BLURRED)
