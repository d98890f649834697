"""Cuts one source's stream into slaps, utterances and answers. Times count the samples fed."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

import numpy as np

from referee.hearing.answer import AnswerFinder
from referee.hearing.detector import FRAME, STEP, VOICE_LAG, Detector
from referee.hearing.slaps import SlapPicker
from referee.hearing.utterance import MICROPHONE, Utterance
from referee.hearing.voicing import Run, VoiceTracker
from referee.samples import RATE, Samples

# Seconds, unless said otherwise. All were set by trial on simulated tables.
_MEMORY = 8.0
_LEAD, _TAIL = 0.16, 0.2
"""The margins of an utterance, for soft consonants that the detector misses."""
_LONGEST = 4.0
"""Talk that goes on is cut into pieces of this length."""
_SLAP_BEFORE, _SLAP_AFTER = 0.75, 0.4
"""A slap belongs to a voice that starts this long after it, or before it."""
_SECOND_SLAP = 1.2
"""A volunteer's or a rival's slap this soon after the first must not cut the clue in two."""
_SLAP_UNDER_VOICE = 15.0
"""Decibels."""
_AFTER_CLUE, _AFTER_PHRASE, _AFTER_WORD = 0.22, 0.3, 0.5
"""The silence that ends an utterance. A lone word may be "Sędzio," with a command still to come."""
_WORD = (0.3, 0.95)
"""What sounds like one word, before anything is recognised."""
_LAST_COUNT = 1.5
"""Before zero. From then on, voices are the table's counting or its answer."""
_EARLY = 0.15
"""Before zero. A slow "jeden" lasts this long."""


@dataclass(frozen=True)
class Slap:
    at: float


@dataclass(frozen=True, eq=False)
class Speech:
    """`start` and `end` are the voice's. The utterance has margins, and holds the slap if there was one."""

    start: float
    end: float
    utterance: Utterance
    slapped: bool
    over_referee: bool
    amid_talk: bool = False
    """A voice was already going on when this began, so it may be only the end of a sentence."""


@dataclass(frozen=True, eq=False)
class Answer:
    """What followed a countdown. If nobody spoke, it is not `voiced` and holds the silence."""

    start: float
    end: float
    utterance: Utterance
    voiced: bool = True
    early: bool = False
    """Its first sound may be the end of a slow "jeden"."""


@dataclass
class _Talk:
    """Speech that is still going on."""

    start: float
    end: float
    slap: float | None
    amid_talk: bool
    over_referee: bool = False


class Ear:
    def __init__(self, source: str = MICROPHONE) -> None:
        self.source = source
        self._detector = Detector()
        self._slaps = SlapPicker()
        self._tracker = VoiceTracker()
        self._fed = self._count = 0
        self._pending: Samples = np.zeros(0, dtype=np.float32)
        self._frames: deque[Samples] = deque(maxlen=round(_MEMORY / STEP))
        self._levels: deque[float] = deque(maxlen=round(_MEMORY / STEP))
        self._talk: _Talk | None = None
        self._loose_slap: float | None = None
        self._taken_until = 0.0
        self._finder: AnswerFinder | None = None
        self.foreseen: Speech | Answer | None = None
        """What will come unless a voice sounds again. It is then this very object, so the pause can be spent
        on recognising it."""
        self.whole: Answer | None = None
        """A foreseen answer in which every voice was found. The worker sets it, as soon as it knows."""
        self.level = 0.0
        """From 0 to 1, for a meter."""

    @property
    def now(self) -> float:
        return self._fed / RATE

    @property
    def voice_since(self) -> float | None:
        """The start of the `Speech` that is still to come, if someone is speaking."""
        return self._talk.start if self._talk else None

    def await_answer(self, zero: float) -> None:
        """One `Answer` will come. From just before "jeden" until then, no `Speech` does."""
        self._finder = AnswerFinder(zero, self._levels_between)

    def cancel_answer(self) -> None:
        self._finder = self.foreseen = None

    def feed(self, samples: Samples, own_voice: bool = False) -> list[Slap | Speech | Answer]:
        self._fed += len(samples)
        self._pending = np.concatenate([self._pending, np.nan_to_num(samples).clip(-1, 1)], dtype=np.float32)
        events: list[Slap | Speech | Answer] = []
        while len(self._pending) >= FRAME:
            frame, self._pending = self._pending[:FRAME], self._pending[FRAME:]
            events += self._step(frame, own_voice)
        return events

    def _step(self, samples: Samples, own_voice: bool) -> list[Slap | Speech | Answer]:
        (frame,) = self._detector.detect(samples, own_voice)
        self._count += 1
        self._frames.append(samples)
        self._levels.append(frame.level)
        self.level = max(self.level - 0.03, min(1.0, (frame.level + 65) / 55), 0.0)
        now = self._count * STEP
        heard_until = now - VOICE_LAG * STEP
        run = self._tracker.track(frame, now)
        slap = self._slaps.pick(frame, now)
        if run:
            self.foreseen = None
        events: list[Slap | Speech | Answer] = []
        if self._finder and now >= self._finder.zero - _LAST_COUNT:
            if self._talk and self._talk.slap is not None:
                events += self._close()
            if self._talk:
                self._talk = self.foreseen = None
            events += self._follow_answer(self._finder, run, heard_until)
        else:
            if slap is not None:
                events += self._take_slap(slap)
            events += self._follow_speech(run, heard_until, own_voice)
        return events if slap is None else [*events, Slap(slap)]

    def _take_slap(self, at: float) -> list[Speech]:
        talk, self.foreseen = self._talk, None
        if talk and talk.slap is not None and at - talk.slap < _SECOND_SLAP:
            return []
        if talk and talk.slap is None and at - talk.start <= _SLAP_AFTER:
            talk.slap = at
            return []
        self._loose_slap = at
        if not talk:
            return []
        talk.end = max(talk.start, min(talk.end, at - _LEAD))
        return self._close()

    def _follow_speech(self, run: Run | None, heard_until: float, own_voice: bool) -> list[Speech]:
        if run and not self._talk:
            start, slap = max(run.start, self._taken_until), self._loose_slap
            slapped = slap is not None and start - slap <= _SLAP_BEFORE
            self._talk = _Talk(start, run.end, slap if slapped else None, start > run.start)
            self._loose_slap = None
        talk = self._talk
        if not talk:
            return []
        if run:
            talk.end = run.end
            talk.over_referee |= own_voice
        over = not self._tracker.may_be_voice and heard_until - talk.end >= self._patience(talk)
        if over or heard_until - talk.start >= _LONGEST:
            return self._close()
        if talk.slap is None and not self.foreseen and self._has_paused(talk.end + _TAIL):
            self.foreseen = self._speech(talk)
        return []

    def _has_paused(self, until: float) -> bool:
        return not self._tracker.may_be_voice and self._count >= round(until / STEP)

    @staticmethod
    def _patience(talk: _Talk) -> float:
        length = talk.end - talk.start
        if talk.slap is not None and length >= _WORD[0]:
            return _AFTER_CLUE
        return _AFTER_WORD if _WORD[0] <= length <= _WORD[1] else _AFTER_PHRASE

    def _close(self) -> list[Speech]:
        talk, self._talk = self._talk, None
        foreseen, self.foreseen = self.foreseen, None
        assert talk
        self._taken_until = talk.end
        if talk.slap is not None and self._is_faint(talk.slap, talk):
            talk.slap = None
        if talk.amid_talk and talk.end - (talk.slap or talk.start) < _WORD[0]:
            # The last syllable of the talk. A slap that fell on it may yet get its clue.
            self._loose_slap = self._loose_slap or talk.slap
            return []
        return [foreseen if isinstance(foreseen, Speech) else self._speech(talk)]

    def _speech(self, talk: _Talk) -> Speech:
        slapped = talk.slap is not None
        first = talk.start if talk.slap is None else min(talk.start, talk.slap)
        utterance = self._between(first - _LEAD, talk.end + _TAIL)
        return Speech(talk.start, talk.end, utterance, slapped, talk.over_referee, talk.amid_talk)

    def _is_faint(self, slap: float, talk: _Talk) -> bool:
        """Only the whole word shows that what began it was a smack of the lips or a plosive."""
        voice = self._levels_between(talk.start, talk.end).max()
        return bool(self._levels_between(slap - 0.06, slap + 0.1).max() < voice - _SLAP_UNDER_VOICE)

    def _follow_answer(self, finder: AnswerFinder, run: Run | None, heard_until: float) -> list[Answer]:
        if run:
            finder.note(run)
        whole = self.whole is not None and self.whole is self.foreseen
        found = finder.find(heard_until, self._tracker.may_be_voice, whole)
        if not found:
            so_far = None if self.foreseen or self._tracker.may_be_voice else finder.so_far()
            if so_far and self._has_paused(so_far[1].end + _TAIL):
                self.foreseen = self._answer(*so_far, finder.zero)
            return []
        foreseen, self.foreseen = self.foreseen, None
        self._finder, self._loose_slap, self._taken_until = None, None, heard_until
        first, voice = found
        if not voice:
            return [
                Answer(finder.zero, heard_until, self._between(max(first, finder.zero), heard_until), False)
            ]
        return [foreseen if isinstance(foreseen, Answer) else self._answer(first, voice, finder.zero)]

    def _answer(self, first: float, voice: Run, zero: float) -> Answer:
        utterance = self._between(first, voice.end + _TAIL)
        return Answer(voice.start, voice.end, utterance, early=voice.start < zero - _EARLY)

    def _span(self, start: float, end: float) -> tuple[int, int]:
        """Indices of the remembered frames between two times: at least one."""
        size = len(self._frames)
        first = min(max(0, round(start / STEP) - self._count + size), size - 1)
        return first, max(first + 1, round(end / STEP) - self._count + size)

    def _between(self, start: float, end: float) -> Utterance:
        return Utterance(np.concatenate(list(islice(self._frames, *self._span(start, end)))), self.source)

    def _levels_between(self, start: float, end: float) -> Samples:
        return np.fromiter(islice(self._levels, *self._span(start, end)), dtype=np.float32)
