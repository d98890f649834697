"""The weights and thresholds that decide a point. scripts/training/chorus/fit_ruling.py fits them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from referee.bundled import MODELS
from referee.errors import RefereeError

SHIPPED = MODELS / "chorus_ruling.json"

Logistic = dict[str, float]
"""Log odds: `base`, and a weight for each of some fields of `Signals`."""


@dataclass(frozen=True)
class Thresholds:
    sure: float
    """The log odds from which the word is sure."""
    award: float
    refuse: float
    """The log odds of agreement above which a chorus may be awarded, and below which it may be refused."""
    clear: float
    refuse_clear: float
    """A word whose probability is above `clear` is seldom two words, so refusing it takes lower odds."""
    second_word: float
    """The least margin. Whisper follows one voice, so it may not outvote phones that hear another word."""
    ending: float
    """One voice's ending is easily drowned, so the chorus's form must beat every other by this much."""
    enough_of_two: float
    enough_of_three: float
    """The probability of enough voices that an award needs."""
    in_time: float
    """The probability of a late voice that withholds an award."""
    perhaps_alone: float
    """The probability of a lone voice that withholds a refusal for different words."""


@dataclass(frozen=True)
class FaultThresholds:
    """The probability that a network must give a fault for it to be called."""

    silence: float
    late: float
    too_few_of_two: float
    too_few_of_three: float


@dataclass(frozen=True)
class Weights:
    format: Literal[1]
    origin: str
    agreement: Logistic
    """That everyone said one word."""
    word: Logistic
    """That such a word is the best reading."""
    thresholds: Thresholds
    faults: FaultThresholds
    faults_by_spectrum: FaultThresholds
    """For the network that hears without Whisper."""


@cache
def read_weights(path: Path = SHIPPED) -> Weights:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Weights)
    except (OSError, msgspec.DecodeError):
        raise RefereeError(
            f"Plik {path} jest uszkodzony albo go brakuje. Zainstaluj program ponownie."
        ) from None
