"""Rules of themes about spelling, such as `koniec ka; liter 5-7`.

Saved games and players' decks hold these strings, so a rule that once parsed must always parse.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from referee.errors import RefereeError
from referee.polish.affixes import has_prefix, has_suffix
from referee.polish.everyday import EDGE, Chosen, count_starting, holding, measured
from referee.polish.families import branches
from referee.polish.inflection import counted

_VOWELS = "aąeęioóuy"
_FIRST_LETTERS = "abcdefghijklłmnoprsśtuwzż"
_ENOUGH_ANSWERS = 5
_KNOWN_RULES = (
    "koniec ka, zawiera rz/ż, bez a, liter 5, liter 4-6, liter 9+, sylab 2, podwójna, klamra, "
    "jedna samogłoska, przedrostek, przyrostek, przedrostek/przyrostek"
)


@dataclass(frozen=True)
class _Condition:
    holds: Callable[[str], bool]
    complaint: str
    """What is wrong with a word that fails, to follow the word in a sentence."""
    everyday: Callable[[], Chosen]
    """The everyday words for which it holds."""


def syllables(word: str) -> int:
    """An `i` before a vowel only softens, and `au` and `eu` are mostly one syllable."""
    word = re.sub(f"i(?=[{_VOWELS}])", "", word.lower())
    word = re.sub("(?<=[ae])u(?!m$|sz)", lambda m: "u" if word[: m.start()] in _PREFIXES else "ł", word)
    return sum(letter in _VOWELS for letter in word)


_PREFIXES = ("na", "za", "ne", "prze", "pra", "nena", "neza", "pona", "poza", "re")


def _any_of(pieces: list[str], joint: str) -> str:
    return f" {joint} ".join(piece.upper() if len(piece) == 1 else f"„{piece}”" for piece in pieces)


@lru_cache(maxsize=1024)
def _counting(unit: str, count: Callable[[str], int], low: int, high: int | None) -> _Condition:
    if high is None:
        complaint = f"ma mniej niż {counted(low, unit, 'acc')}"
    elif high == low:
        complaint = f"nie ma dokładnie {counted(low, unit, 'gen')}"
    else:
        complaint = f"nie ma od {low} do {counted(high, unit, 'gen')}"
    most = high or 999
    return _Condition(
        lambda word: low <= count(word) <= most,
        complaint,
        lambda: (low <= measured(count)) & (measured(count) <= most),
    )


def _simple(holds: Callable[[str], bool], complaint: str) -> _Condition:
    return _Condition(holds, complaint, lambda: measured(holds) > 0)


def _having(pieces: list[str], wanted: bool, complaint: str) -> _Condition:
    return _Condition(
        lambda word: any(piece in f"{EDGE}{word}{EDGE}" for piece in pieces) == wanted,
        complaint,
        lambda: holding(pieces) == wanted,
    )


def _one_vowel(word: str) -> bool:
    return len({letter for letter in word if letter in _VOWELS}) == 1


def _affixed(holds: Callable[[str], bool], complaint: str) -> _Condition:
    """Only base forms are counted among the everyday words: finding the bases of the rest takes seconds."""
    listed = _simple(lambda word: word in branches() and holds(word), complaint)
    return _Condition(holds, complaint, listed.everyday)


_SIMPLE = {
    "podwójna": _simple(lambda w: bool(re.search(r"(.)\1", w)), "nie ma dwóch takich samych liter z rzędu"),
    "klamra": _simple(lambda w: w[:1] == w[-1:], "nie kończy się tą samą literą, którą się zaczyna"),
    "jedna samogłoska": _simple(_one_vowel, "ma różne samogłoski"),
    "przedrostek": _affixed(has_prefix, "nie ma przedrostka"),
    "przyrostek": _affixed(has_suffix, "nie ma przyrostka"),
    "przedrostek/przyrostek": _affixed(
        lambda w: has_suffix(w) or has_prefix(w), "nie ma ani przedrostka, ani przyrostka"
    ),
}


def _condition(text: str) -> _Condition | None:
    if text in _SIMPLE:
        return _SIMPLE[text]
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
        return _having(
            [piece + EDGE for piece in pieces], True, f"nie kończy się na {_any_of(pieces, 'ani')}"
        )
    if match[1] == "zawiera":
        return _having(pieces, True, f"nie zawiera {_any_of(pieces, 'ani')}")
    return _having(pieces, False, f"zawiera {_any_of(pieces, 'lub')}")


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
    meeting = holding([EDGE])
    for condition in _conditions(rule):
        meeting &= condition.everyday()
    letters = "".join(
        letter for letter in _FIRST_LETTERS if count_starting(letter, meeting) >= _ENOUGH_ANSWERS
    )
    if len(letters) < 3:
        raise RefereeError(f"Regułę „{rule}” spełnia za mało słów, żeby zagrać rundę. Złagodź ją.")
    return letters
