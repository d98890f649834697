"""Finds the answer that follows a countdown, leaving out everyone's "jeden"."""

from collections.abc import Callable

import numpy as np

from referee.hearing.detector import STEP
from referee.hearing.voicing import Run
from referee.samples import Samples

# Seconds from zero. These and the times below were set by trial on simulated tables.
_EARLIEST = -0.48
"""A voice that starts sooner is saying "jeden"."""
_COUNT_OVER = 0.2
"""A "jeden" that lasts longer has run into the answer."""
_LATEST_BORDER = 0.25
"""The last place to cut the two apart."""
_LATEST = 1.5
"""With no voice by then, nobody has answered."""

_LEAD = 0.15
_LATE_VOICE = 1.15
"""From the first voice's start, how long a late one is waited for."""
_SILENCE, _LONGEST_SILENCE = 0.26, 0.54
"""The shortest wait after the voices stop, and the longest that leaves time to rule within a second."""
_LONGEST = 2.6


class AnswerFinder:
    """`levels(start, end)` gives the level in dB of each frame between two times."""

    def __init__(self, zero: float, levels: Callable[[float, float], Samples]) -> None:
        self.zero = zero
        self._levels = levels
        self._runs: list[Run] = []

    def note(self, run: Run) -> None:
        if run.end > self.zero - 1.5 and not (self._runs and self._runs[-1] is run):
            self._runs.append(run)

    def find(self, heard_until: float, may_be_voice: bool, whole: bool) -> tuple[float, Run | None] | None:
        """Once the answer is over: where its samples begin, and its voice, if there was any.

        An answer that is `whole` has everyone's voice in it already, so no late one is waited for.
        """
        if heard_until < self.zero + _LATEST_BORDER:
            return None
        border, voice = self._split()
        if voice is None:
            return (border, None) if heard_until >= self.zero + _LATEST + 0.2 * may_be_voice else None
        if heard_until < voice.start + _LONGEST:
            late = 0 if whole else voice.start + _LATE_VOICE - voice.end
            wait = np.clip(late, _SILENCE, _LONGEST_SILENCE)
            if may_be_voice or heard_until < voice.end + wait:
                return None
        return self.so_far()

    def so_far(self) -> tuple[float, Run] | None:
        """What `find` will give unless a voice sounds again."""
        border, voice = self._split()
        return (max(border, voice.start - _LEAD), voice) if voice else None

    def _split(self) -> tuple[float, Run | None]:
        """The end of the counting, and the voice after it."""
        border = self.zero + _EARLIEST - 0.05
        for index, run in enumerate(self._runs):
            if run.start >= self.zero + _EARLIEST and not self._is_straggler(index):
                return border, Run(run.start, self._runs[-1].end)
            if run.end > self.zero + _COUNT_OVER:
                border = self._valley(run)
                return border, Run(border, self._runs[-1].end)
            border = max(border, run.end + 0.04)
        return border, None

    def _is_straggler(self, index: int) -> bool:
        """The "den" of a slow "jeden", cut off from its "je" by the stop between them."""
        run = self._runs[index]
        if not index or run.end > self.zero + 0.1:
            return False
        before = self._runs[index - 1]
        return run.start - before.end < 0.13 and before.end - before.start < 0.35

    def _valley(self, run: Run) -> float:
        """With no pause after "jeden", the answer starts where the level rises most from a dip."""
        first = self.zero + _EARLIEST
        last = max(first + STEP, min(self.zero + _LATEST_BORDER, run.end - 0.25))
        levels = self._levels(first, last + 0.2)
        count = int(np.clip((last - first) / STEP, 1, len(levels)))
        rises = [levels[i : i + 10].max() - levels[i] for i in range(count)]
        return first + int(np.argmax(rises)) * STEP
