"""Takes the referee's own voice out of the microphone's signal, and measures how late it comes back."""

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.room import BLOCK, Block
from referee.sound.track import Track

# All lengths here count samples.
_LONGEST_LAG = int(0.75 * RATE)
_SHORTEST_TAIL, _LONGEST_TAIL = int(0.14 * RATE), int(0.6 * RATE)
_LAG_WINDOW, _LAG_EVERY = int(0.25 * RATE), 8 * BLOCK
_LEAK_WINDOW = 4 * BLOCK
_OPEN_FOR, _SHUT_FOR = int(0.5 * RATE), int(0.4 * RATE)
_ASLEEP_AFTER = _LONGEST_LAG + _LONGEST_TAIL + 2 * BLOCK
_HISTORY = 16_384
# WebRTC wants to be shown a sound shortly before its echo.
_NOTICE, _LEAST_NOTICE, _MOST_NOTICE = int(0.1 * RATE), int(0.02 * RATE), int(0.3 * RATE)

_ECHO_LIKENESS = 0.28
_LEAK_LIKENESS = 0.3
_RESIDUE = 10 ** (-22 / 10)
_FADE = np.linspace(0, 1, BLOCK, dtype=np.float32)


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
        return np.concatenate(pieces).astype(np.float32) / 32767


def _push(history: Samples, block: Samples) -> None:
    history[: -len(block)] = history[len(block) :]
    history[-len(block) :] = block


def best_match(heard: Samples, played: Samples) -> tuple[int, float]:
    """The lag at which `heard` is most like `played`, both ending now, and the likeness from 0 to 1."""
    length = len(heard)
    spectra = np.fft.rfft(heard * np.hanning(length) ** 0.25, _HISTORY), np.fft.rfft(played, _HISTORY)
    # Flattened, or any two vowels would match by their loudest harmonic.
    near, far = (np.fft.irfft(s / (np.abs(s) + 0.1 * np.abs(s).mean() + 1e-9)) for s in spectra)
    near = near[:length]
    products = np.fft.irfft(np.fft.rfft(far) * np.fft.rfft(near, _HISTORY).conj())[: _HISTORY - length + 1]
    energy = np.cumsum(np.square(np.r_[0, far]))
    energy = energy[length:] - energy[:-length]
    likeness = np.abs(products) / np.sqrt((energy + energy.max() / 20) * (near @ near) + 1e-12)
    by_lag = likeness[::-1][:_LONGEST_LAG]
    return int(by_lag.argmax()), float(by_lag.max())


class _Gate:
    """Silences what WebRTC leaves, unless it is too loud and too unlike the referee to be its echo.

    WebRTC always leaves a faint trace, and lets much more through when a device stutters.
    """

    def __init__(self) -> None:
        self._left: Samples = np.zeros(_LEAK_WINDOW, dtype=np.float32)
        self._echo = 0.0
        self._open_for = self._shut_for = 0

    def apply(self, heard: Samples, left: Samples, played: Samples) -> Samples:
        _push(self._left, left)
        was_open = self._open_for > 0
        self._open_for -= BLOCK
        self._shut_for -= BLOCK
        power = float(left.var())
        self._echo = max(0.8 * self._echo, float(heard.var()) - power)
        if power > max(_RESIDUE * self._echo, 1e-9):
            if best_match(self._left, played)[1] > _LEAK_LIKENESS:
                self._open_for, self._shut_for = 0, _SHUT_FOR
            elif self._shut_for <= 0:
                self._open_for = _OPEN_FOR
        # Opens within 2 ms, to keep a slap's attack.
        return (
            left * np.minimum(1, was_open + 10 * _FADE)
            if self._open_for > 0
            else left * was_open * (1 - _FADE)
        )


class EchoCanceller:
    """`lag` is a first guess at the seconds from handing a sound over to hearing it."""

    def __init__(self, lag: float) -> None:
        self._webrtc = _WebRtc()
        self._track = Track()
        self._played: Samples = np.zeros(_HISTORY, dtype=np.float32)
        self._heard: Samples = np.zeros(_LAG_WINDOW, dtype=np.float32)
        self._left: Samples = np.zeros(2 * BLOCK, dtype=np.float32)
        self._gate = _Gate()
        self._lag = self._suspected_lag = min(round(lag * RATE), _LONGEST_LAG)
        self._held_back = max(0, self._lag - _NOTICE)
        self._quiet = _ASLEEP_AFTER
        self._cancelling = False
        self.echo_found = False
        """The microphone has heard the loudspeaker, so the lag is a measured one."""

    @property
    def lag(self) -> float:
        return self._lag / RATE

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
        if self._quiet < _LONGEST_LAG and self._track.position % _LAG_EVERY == 0:
            self._follow_lag()
        left = self._webrtc.cancel(heard, self._played[-self._held_back - BLOCK :][:BLOCK])
        _push(self._left, left)
        was_cancelling, self._cancelling = self._cancelling, self._may_echo()
        if not (self._cancelling or was_cancelling):
            return Block(heard, False)
        if not was_cancelling:
            self._gate = _Gate()
        left = self._gate.apply(heard, left, self._played)
        # A sudden change from one signal to the other would click like a slap.
        if not was_cancelling:
            left = heard + _FADE * (left - heard)
        elif not self._cancelling:
            left = left + _FADE * (heard - left)
        return Block(left, True)

    def _may_echo(self) -> bool:
        tail = self._quiet - (self._lag if self.echo_found else max(self._lag, _LONGEST_LAG // 2))
        if tail < _SHORTEST_TAIL:
            return True
        # The room rings for as long as the canceller finds something to remove.
        heard, left = (np.diff(signal[-2 * BLOCK :]).var() for signal in (self._heard, self._left))
        return self._cancelling and tail < _LONGEST_TAIL and bool(heard > 2 * left)

    def _follow_lag(self) -> None:
        lag, likeness = best_match(self._heard, self._played)
        if likeness < _ECHO_LIKENESS:
            return
        if abs(lag - self._suspected_lag) < RATE // 500:
            self._lag, self.echo_found = lag, True
            if not _LEAST_NOTICE <= lag - self._held_back <= _MOST_NOTICE:
                self._held_back = max(0, lag - _NOTICE)
        self._suspected_lag = lag
