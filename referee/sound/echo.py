"""Takes the referee's own voice out of the microphone's signal, and measures how late it comes back."""

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.echo_gate import FADE, EchoGate
from referee.sound.echo_path import HISTORY, LONGEST_LAG, EchoPath, best_match
from referee.sound.room import BLOCK, Block
from referee.sound.track import Track

# Lengths count samples.
_SHORTEST_TAIL, _LONGEST_TAIL = int(0.14 * RATE), int(0.6 * RATE)
_ASLEEP_AFTER = LONGEST_LAG + _LONGEST_TAIL + 2 * BLOCK
_LAG_WINDOW, _LAG_EVERY = int(0.2 * RATE), 5 * BLOCK
# Each stage must be shown a sound shortly before its echo.
_PATH_NOTICE, _WEBRTC_NOTICE = int(0.006 * RATE), int(0.06 * RATE)

_ECHO_LIKENESS = 0.28


class _WebRtc:
    _FRAME = RATE // 100

    def __init__(self) -> None:
        from livekit import rtc

        self._frame = rtc.AudioFrame
        self._module = rtc.AudioProcessingModule(echo_cancellation=True)

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        pieces = []
        both = (np.clip([heard, played], -1, 1) * 32767).astype(np.int16)
        for start in range(0, len(heard), self._FRAME):
            near, far = (
                self._frame(bytearray(row[start : start + self._FRAME]), RATE, 1, self._FRAME) for row in both
            )
            self._module.process_reverse_stream(far)
            self._module.process_stream(near)
            pieces.append(np.frombuffer(near.data, np.int16))
        return np.asarray(np.concatenate(pieces) / 32767, dtype=np.float32)


def _push(history: Samples, block: Samples) -> None:
    history[: -len(block)] = history[len(block) :]
    history[-len(block) :] = block


class EchoCanceller:
    """`lag` is a first guess at the seconds from handing a sound over to hearing it."""

    def __init__(self, lag: float) -> None:
        self._webrtc = _WebRtc()
        self._path: EchoPath | None = None
        self._gate = EchoGate()
        self._track = Track()
        self._played: Samples = np.zeros(HISTORY, dtype=np.float32)
        self._heard: Samples = np.zeros(_LAG_WINDOW, dtype=np.float32)
        self._predicted = self._heard.copy()
        self._left = self._heard.copy()
        self._lag = self._suspected_lag = min(round(lag * RATE), LONGEST_LAG)
        self._quiet = _ASLEEP_AFTER
        self._cancelling = False

    @property
    def lag(self) -> float:
        return self._lag / RATE

    @property
    def echo_found(self) -> bool:
        """The microphone has heard the loudspeaker, so the lag is a measured one."""
        return self._path is not None

    def expect(self, samples: Samples, at: float) -> float:
        """Notes a sound that is handed to the loudspeaker at `at`, and returns when it will be heard."""
        self._track.add(samples, round(at * RATE))
        return at + self.lag

    def cut(self, at: float) -> None:
        self._track.cut(round(at * RATE))

    def clean(self, heard: Samples) -> Block:
        """Takes each block of the microphone in turn."""
        played = self._track.read(BLOCK)
        self._quiet = 0 if played.any() else self._quiet + BLOCK
        if self._quiet > _ASLEEP_AFTER:
            return Block(heard, False)
        _push(self._played, played)
        _push(self._heard, heard)
        if self._quiet < LONGEST_LAG and self._track.position % _LAG_EVERY == 0 and not self._fits():
            self._follow_lag()
        left = self._webrtc.cancel(self._subtract(heard), self._ahead(_WEBRTC_NOTICE)[-BLOCK:])
        _push(self._left, left)
        was_cancelling, self._cancelling = self._cancelling, self._may_echo()
        if not (self._cancelling or was_cancelling):
            self._gate.rest()
            return Block(heard, False)
        left = self._gate.apply(self._heard, self._predicted, self._left, self._played)
        # A sudden change from one signal to the other would click like a slap.
        if not was_cancelling:
            left = heard + FADE * (left - heard)
        elif not self._cancelling:
            left = left + FADE * (heard - left)
        return Block(left, True)

    def _ahead(self, notice: int) -> Samples:
        """What was played, up to the sound whose echo will come `notice` samples from now."""
        return self._played[: HISTORY - max(0, self._lag - notice)]

    def _subtract(self, heard: Samples) -> Samples:
        if not self._path:
            return heard
        predicted = self._path.predict(self._ahead(_PATH_NOTICE))
        _push(self._predicted, predicted)
        self._path.learn(heard - predicted)
        return heard - predicted

    def _fits(self) -> bool:
        """Whether the predicted echo is really there, so that the lag needs no checking."""
        energy = float(self._predicted @ self._predicted)
        return energy > 0 and 0.7 < float(self._heard @ self._predicted) / energy < 1.4

    def _follow_lag(self) -> None:
        lag, likeness = best_match(self._heard, self._played)
        if likeness < _ECHO_LIKENESS:
            return
        if abs(lag - self._suspected_lag) <= 2:
            self._lag = lag
            if not self._path:
                source = self._ahead(0)[-_LAG_WINDOW:]
                self._path = EchoPath(min(10.0, float(self._heard.std() / (source.std() + 1e-4))))
        self._suspected_lag = lag

    def _may_echo(self) -> bool:
        tail = self._quiet - (self._lag if self.echo_found else max(self._lag, LONGEST_LAG // 2))
        if tail < _SHORTEST_TAIL:
            return True
        # The room rings for as long as cancelling finds something to remove.
        heard, left = (np.diff(signal[-2 * BLOCK :]).var() for signal in (self._heard, self._left))
        return self._cancelling and tail < _LONGEST_TAIL and bool(heard > 2 * left)
