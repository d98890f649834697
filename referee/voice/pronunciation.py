"""Rewrites a caption so that a synthesiser reads it as a person would."""

import re

from referee.polish.alphabet import LETTER_NAMES
from referee.polish.morphology import readings
from referee.polish.numerals import LARGEST, in_genitive, in_words

_LETTER = "[" + "".join(LETTER_NAMES).upper() + "]"
# Left alone, "W jak Wanda" is read with the preposition "w".
_SPELLED = re.compile(rf"\b{_LETTER}(?= jak )|(?:(?<=[Ll]iter[aęyą] )|(?<=\bna )|(?<=\bod )){_LETTER}\b")
_NUMBER = re.compile(
    r"(?:\b(?P<before>od|do|z|ze|bez|mimo|dla|około|powyżej|poniżej) )?"
    r"(?<![\w,:])(?P<minus>[-−])?(?P<whole>\d{1,4})(?:,(?P<tenths>\d))?(?!\w|[:,]\d)(?=(?: (?P<noun>\w+))?)",
    re.IGNORECASE,
)


def pronounce(text: str) -> str:
    spelled = _SPELLED.sub(lambda match: LETTER_NAMES[match[0].lower()], text)
    return _NUMBER.sub(_said, spelled).replace("„", "").replace("”", "")


def _said(found: re.Match[str]) -> str:
    """Synthesisers read every number as a masculine nominative, and drop its sign."""
    number, tenths, before = int(found["whole"]), found["tenths"], found["before"]
    nouns = [one for one in readings(found["noun"] or "") if one.part == "subst" and not one.is_name]
    feminine = bool(nouns) and all(one.has("f") for one in nouns)
    if number > LARGEST:
        return found[0]
    if tenths:
        words = _with_tenths(number, int(tenths), genitive=bool(before))
    elif before:
        words = "tysiąca" if number == 1000 else in_genitive(number) if number < 1000 else in_words(number)
        words = "jednej" if number == 1 and feminine else words
    elif feminine and number == 1:
        words = "jedną" if all(one.has("acc") for one in nouns) else "jedna"
    else:
        words = re.sub(r"\bdwa$", "dwie", in_words(number)) if feminine else in_words(number)
    return " ".join(filter(None, (before, found["minus"] and "minus", words)))


def _with_tenths(whole: int, tenths: int, genitive: bool) -> str:
    if whole or not tenths:
        return in_words(whole) + (f" przecinek {in_words(tenths)}" if tenths else "")
    if genitive:
        return "jednej dziesiątej" if tenths == 1 else f"{in_genitive(tenths)} dziesiątych"
    few = {1: "jedna dziesiąta", 2: "dwie dziesiąte", 3: "trzy dziesiąte", 4: "cztery dziesiąte", 5: "pół"}
    return few.get(tenths) or f"{in_words(tenths)} dziesiątych"
