"""Lengths of time as people say them."""

import re
from collections.abc import Sequence

from referee.polish.numerals import read_number
from referee.polish.text import without_accents

_UNITS = {"s|sek|sekund(?:|a|y|e|ach|ek|ki)": 1, "m|min|minut(?:|a|y|e|ach|ek|ki)": 60}
_PARTS = {"pol": 0.5, "poltorej": 1.5}
_ALONE = {"minuta": 60, "minute": 60, "minuty": 60, "minutka": 60, "minutke": 60, "kwadrans": 900}


def read_duration(said: Sequence[str]) -> tuple[float, int] | None:
    """The seconds that the words begin with, and how many of them that takes. It needs a unit."""
    words = [without_accents(word) for word in said]
    if words and (glued := re.fullmatch(r"(\d{1,4})([a-z]+)", words[0])) and (unit := _unit(glued[2])):
        return int(glued[1]) * unit, 1
    amount, taken = _amount(words)
    if taken and (unit := _unit("".join(words[taken : taken + 1]))):
        seconds, taken = amount * unit, taken + 1
    elif words and words[0] in _ALONE:
        seconds, unit, taken = _ALONE[words[0]], 60, 1
    else:
        return None
    rest = words[taken + (words[taken : taken + 1] == ["i"]) :]
    if unit == 60 and rest[:1] == ["pol"]:
        return seconds + 30, len(words) - len(rest) + 1
    if unit == 60 and (more := read_number(rest)) and 5 <= more[0] < 60:  # "Minuta trzydzieści".
        named = _unit("".join(rest[more[1] : more[1] + 1])) == 1
        return seconds + more[0], len(words) - len(rest) + more[1] + named
    return seconds, taken


def _unit(word: str) -> int | None:
    return next((seconds for pattern, seconds in _UNITS.items() if re.fullmatch(pattern, word)), None)


def _amount(words: list[str]) -> tuple[float, int]:
    if words and words[0] in _PARTS:
        return _PARTS[words[0]], 1
    whole, taken = read_number(words) or (0, 0)
    after = words[taken:]
    if taken and after[:2] == ["i", "pol"]:
        return whole + 0.5, taken + 2
    if taken and after[:1] in (["dziesiata"], ["dziesiate"], ["dziesiatych"]):
        return whole / 10, taken + 1
    if taken and words[0].isdigit() and after and re.fullmatch("[0-9]{1,2}", after[0]):  # The comma is gone.
        return float(f"{whole}.{after[0]}"), 2
    return whole, taken
