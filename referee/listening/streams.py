"""The sound that phones send during an attempt. It stays in memory, and goes when the attempt is over."""

import threading
import time
from collections.abc import Sequence

import numpy as np

from referee.hearing.ear import Answer
from referee.hearing.near.channels import excerpt, find
from referee.samples import RATE, Samples
from referee.sound.shaping import resample

_KEPT = 5.0
"""Seconds: the longest answer, and the worst lag."""
_PATIENCE = 0.6
"""Seconds for which the end of an answer may still be on its way."""
_TAIL = 0.1
"""So much of an answer's margin of silence may be missing."""


class Streams:
    """Phones add to it on their server's thread, and the worker reads it."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._sound: dict[str, tuple[int, int, Samples]] = {}
        """Each player's rate, how many samples have come, and the last of them."""
        self._wanted: frozenset[str] = frozenset()

    def want(self, players: frozenset[str]) -> None:
        """Anyone else's sound is dropped."""
        with self._changed:
            self._wanted = players
            self._sound = {player: kept for player, kept in self._sound.items() if player in players}

    def add(self, player: str, samples: Samples, rate: int, position: int) -> None:
        """After a hole the stream starts afresh, so that nothing is ever judged across one."""
        with self._changed:
            if player in self._wanted:
                was, count, kept = self._sound.get(player, (rate, position, samples[:0]))
                whole = np.concatenate([kept, samples]) if (was, count) == (rate, position) else samples
                self._sound[player] = rate, position + len(samples), whole[-round(_KEPT * rate) :]
                self._changed.notify_all()

    def channels(self, players: Sequence[str], answer: Answer) -> list[Samples] | None:
        """What each phone heard of it, found by the laptop's own sound. None unless all have it whole."""
        deadline, found = time.monotonic() + _PATIENCE, []
        for player in players:
            while (channel := self._channel(player, answer.utterance.samples)) is None:
                with self._changed:
                    if player not in self._sound or not self._changed.wait(deadline - time.monotonic()):
                        return None
                if time.monotonic() > deadline:
                    return None
            found.append(channel)
        return found

    def _channel(self, player: str, answer: Samples) -> Samples | None:
        with self._changed:
            rate, _, kept = self._sound.get(player, (RATE, 0, answer[:0]))
        stream = resample(kept, rate, RATE)
        start = find(answer, stream, -len(answer), len(stream)) if len(stream) else None
        if start is None or start < 0 or start + len(answer) - _TAIL * RATE > len(stream):
            return None
        return excerpt(stream, start, len(answer))
