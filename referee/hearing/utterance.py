"""A stretch of sound from one source, and what models have made of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from referee.samples import Samples

T = TypeVar("T")

MICROPHONE = "microphone"
PHONE = "phone of "
"""Before a player's name."""


@dataclass(frozen=True, eq=False)
class Utterance:
    """Equal only to itself. Whisper's encoding of it takes megabytes, so keep few of them."""

    samples: Samples
    source: str = MICROPHONE
    faint: bool = False
    """From a file so quiet that sounds may be missing: nothing heard in it is sure."""
    _encodings: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def encoded(self, encode: Callable[["Utterance"], T]) -> T:
        """What `encode` makes of it, made once: it may be tried as a command, a word and a voice."""
        if encode not in self._encodings:
            self._encodings[encode] = encode(self)
        encoding: T = self._encodings[encode]
        return encoding

    def followed_by(self, rest: "Utterance") -> "Utterance":
        return Utterance(np.concatenate([self.samples, rest.samples]), self.source)
