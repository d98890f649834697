"""Rewrites a caption so that a synthesiser reads it as a person would."""

import re

from referee.polish.alphabet import LETTER_NAMES

_LETTER = "[" + "".join(LETTER_NAMES).upper() + "]"
# Left alone, "W jak Wanda" is read with the preposition "w".
_SPELLED = re.compile(rf"\b{_LETTER}(?= jak )|(?:(?<=[Ll]iter[aęyą] )|(?<=\bna )|(?<=\bod )){_LETTER}\b")


def pronounce(text: str) -> str:
    spelled = _SPELLED.sub(lambda match: LETTER_NAMES[match[0].lower()], text)
    return spelled.replace("„", "").replace("”", "")
