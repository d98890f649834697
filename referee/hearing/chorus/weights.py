"""The weights that decide a point. scripts/training/chorus/fit_ruling.py fits them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
import numpy as np

from referee.bundled import MODELS
from referee.errors import RefereeError

SHIPPED = MODELS / "chorus_ruling.json"

Fit = TypeVar("Fit")
Signals = dict[str, float]
"""Numbers by name, or a weight for each."""


class Event(StrEnum):
    """What may have happened at the table."""

    CHORUS = "chorus"
    MISHEARD = "misheard"
    """A true chorus, but not on the best reading."""
    FORMS = "forms"
    """One word in two forms: "koty" beside "kot"."""
    DIFFERENT = "different"
    TOO_FEW = "too_few"
    LATE = "late"


@dataclass(frozen=True)
class Weights:
    format: Literal[5]
    word: Signals
    pair: Signals
    """They rank the readings as one word, and as two."""
    events: dict[Event, Signals]
    """All but `FORMS`, which sounds so like a chorus that it would blur their fit."""
    form: Signals
    """They give the log odds that a voice said another form of the word."""
    costs: dict[Event, float]
    """A true chorus is awarded when it is likelier than all the other events, each counted so many times."""
    refuse: dict[int, float]
    """The probability of any fault from which the answer is refused, for a pair and for a trio."""


def weighed(weights: Signals, signals: Signals) -> float:
    return sum(weight * signals[name] for name, weight in weights.items())


def shares(choices: Sequence[tuple[Signals, Signals]]) -> list[float]:
    """The probability of each choice, given its weights and its signals."""
    scores = np.array([weighed(*choice) for choice in choices])
    return [float(share) for share in np.exp(scores - np.logaddexp.reduce(scores))]


def chances_of(events: dict[Event, Signals], signals: Signals) -> dict[Event, float]:
    return dict(zip(events, shares([(weights, signals) for weights in events.values()]), strict=True))


@cache
def read_weights(path: Path = SHIPPED) -> Weights:
    return read_fit(path, Weights)


def read_fit(path: Path, kind: type[Fit]) -> Fit:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError):
        raise RefereeError(
            f"Plik {path} jest uszkodzony albo go brakuje. Zainstaluj program ponownie."
        ) from None
