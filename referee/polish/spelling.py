"""Rules of themes about spelling, such as `koniec ka; liter 5-7`.

Saved games and players' decks hold these strings, so a rule that once parsed must always parse.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from referee.errors import RefereeError
from referee.polish.inflection import counted
from referee.polish.vocabulary import groups

_VOWELS = "aąeęioóuy"
_ENOUGH_ANSWERS = 5
_EVERYDAY_ZIPF = 2.6
_KNOWN_RULES = (
    "koniec ka, zawiera rz/ż, bez a, liter 5, liter 4-6, liter 9+, sylab 2, podwójna, klamra, "
    "jedna samogłoska"
)


@dataclass(frozen=True)
class _Condition:
    holds: Callable[[str], bool]
    complaint: str
    """What is wrong with a word that fails, to follow the word in a sentence."""


def syllables(word: str) -> int:
    """An `i` before a vowel only softens, and `au` and `eu` are mostly one syllable."""
    word = re.sub(f"i(?=[{_VOWELS}])", "", word.lower())
    word = re.sub("(?<=[ae])u(?!m$|sz)", lambda m: "u" if word[: m.start()] in _PREFIXES else "ł", word)
    return sum(letter in _VOWELS for letter in word)


_PREFIXES = ("na", "za", "ne", "prze", "pra", "nena", "neza", "pona", "poza", "re")


def _any_of(pieces: list[str], joint: str) -> str:
    return f" {joint} ".join(piece.upper() if len(piece) == 1 else f"„{piece}”" for piece in pieces)


def _counting(unit: str, count: Callable[[str], int], low: int, high: int | None) -> _Condition:
    if high is None:
        complaint = f"ma mniej niż {counted(low, unit, 'acc')}"
    elif high == low:
        complaint = f"nie ma dokładnie {counted(low, unit, 'gen')}"
    else:
        complaint = f"nie ma od {low} do {counted(high, unit, 'gen')}"
    return _Condition(lambda word: low <= count(word) <= (high or count(word)), complaint)


def _one_vowel(word: str) -> bool:
    return len({letter for letter in word if letter in _VOWELS}) == 1


def _condition(text: str) -> _Condition | None:
    if text == "podwójna":
        return _Condition(lambda w: bool(re.search(r"(.)\1", w)), "nie ma dwóch takich samych liter z rzędu")
    if text == "klamra":
        return _Condition(lambda w: w[:1] == w[-1:], "nie kończy się tą samą literą, którą się zaczyna")
    if text == "jedna samogłoska":
        return _Condition(_one_vowel, "ma różne samogłoski")
    if match := re.fullmatch(r"(liter|sylab) ([1-9]\d?)(?:(\+)| ?[-–] ?([1-9]\d?))?", text):
        low = int(match[2])
        high = None if match[3] else int(match[4] or low)
        if match[1] == "liter":
            return _counting("litera", len, low, high)
        return _counting("sylaba", syllables, low, high)
    if not (match := re.fullmatch(r"(koniec|zawiera|bez) -?([^\W\d_]+(?:/[^\W\d_]+)*)", text)):
        return None
    pieces = match[2].split("/")
    if match[1] == "koniec":
        return _Condition(lambda w: w.endswith(tuple(pieces)), f"nie kończy się na {_any_of(pieces, 'ani')}")
    if match[1] == "zawiera":
        return _Condition(lambda w: any(p in w for p in pieces), f"nie zawiera {_any_of(pieces, 'ani')}")
    return _Condition(lambda w: not any(p in w for p in pieces), f"zawiera {_any_of(pieces, 'lub')}")


@lru_cache(maxsize=256)
def _conditions(rule: str) -> tuple[_Condition, ...]:
    conditions = []
    for part in filter(str.strip, re.split("[,;]", rule.lower())):
        text = re.sub(" ?/ ?", "/", " ".join(part.split()))
        if (condition := _condition(text)) is None:
            raise RefereeError(f"Nie znam reguły pisowni „{text}”. Reguły wyglądają tak: {_KNOWN_RULES}.")
        conditions.append(condition)
    return tuple(conditions)


def complaint(word: str, rule: str) -> str | None:
    """How the word breaks the rule, such as `nie kończy się na „ka”`; None if it meets it."""
    letters = "".join(filter(str.isalpha, word.lower()))
    return next((c.complaint for c in _conditions(rule) if not c.holds(letters)), None)


@lru_cache(maxsize=256)
def letters_with_answers(rule: str) -> str:
    """The letters that start several everyday words which meet the rule."""
    conditions = _conditions(rule)
    everyday = (word for zipf, group in groups() if zipf >= _EVERYDAY_ZIPF for word in group.lower().split())
    counts = Counter(word[0] for word in everyday if all(c.holds(word) for c in conditions))
    letters = "".join(letter for letter in "abcdefghijklłmnoprsśtuwzż" if counts[letter] >= _ENOUGH_ANSWERS)
    if len(letters) < 3:
        raise RefereeError(f"Regułę „{rule}” spełnia za mało słów, żeby zagrać rundę. Złagodź ją.")
    return letters
