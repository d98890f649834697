"""The real room: a microphone and a loudspeaker, put on one clock."""

import time
from collections.abc import Callable

import numpy as np

from referee.errors import MicrophoneLostError, RefereeError
from referee.samples import RATE, Samples
from referee.sound.driver import rescan
from referee.sound.echo import EchoCanceller
from referee.sound.room import BLOCK, Block
from referee.sound.shaping import resample
from referee.sound.streams import OUTPUT_LATENCY, Loudspeaker, open_first, open_microphone

_PATIENCE = 3.0
# Time to plug a chosen microphone back in, before the system's takes its place.
_TRIES_FOR_THE_CHOSEN = 8
# The echo canceller must learn anew whenever the two clocks are lined up again, so small slips are left.
_TOLERATED_SLIP = 0.08

_NO_MICROPHONE = (
    "Nie znajduję mikrofonu albo zajął go inny program. Podłącz mikrofon i sprawdź go poleceniem "
    "„referee doctor” albo graj z klawiatury, z opcją --text."
)
_UNPLUGGED = "Mikrofon przestał działać. Podłącz go ponownie."
_SLEPT = "Nasłuch został przerwany, pewnie przez uśpienie komputera. Włączam mikrofon ponownie."
_MUTED = (
    "Mikrofon podaje samą ciszę. Sprawdź, czy nie jest wyciszony i czy ustawienia prywatności "
    "pozwalają terminalowi z niego korzystać."
)


class MuteWatch:
    """Tells a muted microphone from others that give exact zeros too.

    A virtual or gated one does so in a quiet room, and one that cancels its echo while the referee speaks.
    """

    # In seconds. No table talks for 15 without a pause that would shut a gate, and somebody answers within 5.
    _STEADY, _SUSPECT, _UNANSWERED = 15.0, 3.0, 5.0

    def __init__(self) -> None:
        self._hiss = self._zeros_in_pauses = self._zeros_in_speech = 0.0
        self._hisses = self._has_sounded = self._has_warned = False

    def is_muted(self, samples: Samples, own_voice: bool, hears_itself: bool) -> bool:
        seconds = len(samples) / RATE
        if samples.any():
            self._zeros_in_pauses = self._zeros_in_speech = 0.0
            self._hiss += 0.0 if own_voice else seconds
            self._hisses, self._has_sounded = self._hiss > self._STEADY, True
            return False
        if own_voice:
            self._zeros_in_speech += seconds
            return False
        self._hiss = 0.0
        self._zeros_in_pauses += seconds
        if self._hisses and self._zeros_in_pauses > self._SUSPECT:
            self._hisses = False
            return True
        # This is only a guess, as a canceller may have begun to work, so it pauses the game just once.
        deaf = self._zeros_in_speech > self._SUSPECT and self._zeros_in_pauses > self._UNANSWERED
        if deaf and not self._has_warned and (hears_itself or not self._has_sounded):
            self._has_warned = True
            return True
        return False


class DeviceRoom:
    """Raises `RefereeError` without PortAudio or a microphone. Without a loudspeaker it plays to nobody.

    The devices are given by name. The system's choice stands in for one that is missing, and `warn` is told.
    """

    def __init__(
        self,
        microphone: str | None = None,
        loudspeaker: str | None = None,
        warn: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._chosen_microphone, self._chosen_loudspeaker = microphone, loudspeaker
        self._warn = warn
        self._canceller = EchoCanceller(OUTPUT_LATENCY)
        self._position = 0
        self._skipped = 0
        """Samples of a muted microphone that nobody was given, and which the clock leaves out."""
        self._muted = False
        self._open(microphone, None)

    def _open(self, *microphones: str | None) -> None:
        microphone = open_first(open_microphone, *microphones)
        if not microphone:
            raise RefereeError(_NO_MICROPHONE)
        if self._chosen_microphone and not microphone.chosen:
            self._warn(f"Nie widzę mikrofonu „{self._chosen_microphone}”, więc słucham przez domyślny.")
        self._microphone = microphone
        self._tries_left = _TRIES_FOR_THE_CHOSEN if microphone.chosen else 0
        self._open_loudspeaker()
        self._opened_at = self._position / RATE
        self._pending: Samples = np.zeros(0, dtype=np.float32)
        self._watch = MuteWatch()
        self._offset = -np.inf
        self._silent_until = 0.0
        # The clocks can be lined up only once both streams have called back a few times.
        time.sleep(0.3)

    def _open_loudspeaker(self) -> None:
        self._loudspeaker = open_first(Loudspeaker, self._chosen_loudspeaker, None)
        if not self._loudspeaker:
            self._warn("Nie widzę głośnika, więc moje słowa będą tylko na ekranie.")
        elif self._chosen_loudspeaker and not self._loudspeaker.chosen:
            self._warn(f"Nie widzę głośnika „{self._chosen_loudspeaker}”, więc mówię przez domyślny.")

    @property
    def now(self) -> float:
        return (self._position - self._skipped) / RATE

    @property
    def microphone_name(self) -> str:
        return self._microphone.name

    @property
    def loudspeaker_name(self) -> str | None:
        return self._loudspeaker.name if self._loudspeaker and self._loudspeaker.alive else None

    @property
    def hears_itself(self) -> bool:
        """Whether the microphone has picked up the loudspeaker yet."""
        return self._canceller.echo_found

    def listen(self) -> Block:
        heard, block = self._next()
        if self._watch.is_muted(heard, block.own_voice, self.hears_itself):
            self._muted = True
            self._skipped += BLOCK
            raise MicrophoneLostError(_MUTED)
        return block

    def _next(self) -> tuple[Samples, Block]:
        self._fill()
        heard, self._pending = self._pending[:BLOCK], self._pending[BLOCK:]
        self._position += BLOCK
        return heard, self._canceller.clean(heard)

    def _fill(self) -> None:
        while len(self._pending) < BLOCK:
            samples = None if self._microphone.interrupted else self._microphone.read(_PATIENCE)
            if samples is None:
                self._muted = False
                raise MicrophoneLostError(_SLEPT if self._microphone.interrupted else _UNPLUGGED)
            self._pending = np.concatenate([self._pending, samples])

    def play(self, samples: Samples, rate: int) -> float:
        if self._loudspeaker and not self._loudspeaker.alive:
            self._loudspeaker.close()
            self._open_loudspeaker()
        loudspeaker = self._loudspeaker
        if not loudspeaker:
            start = max(self.now, self._silent_until)
            self._silent_until = start + len(samples) / rate
            return start
        offset = self._opened_at + loudspeaker.epoch - self._microphone.epoch
        if abs(offset - self._offset) > _TOLERATED_SLIP:
            self._offset = offset
        position = loudspeaker.track.append(resample(samples, rate, loudspeaker.rate))
        handed_over = self._offset + position / loudspeaker.rate
        return self._canceller.expect(resample(samples, rate, RATE), handed_over) - self._skipped / RATE

    def hush(self) -> None:
        self._silent_until = 0.0
        if self._loudspeaker and np.isfinite(self._offset):
            end = self._loudspeaker.track.position
            self._loudspeaker.track.cut(end)
            self._canceller.cut(self._offset + end / self._loudspeaker.rate)

    def reopen(self) -> bool:
        if not self._muted and self._loudspeaker and self._loudspeaker.alive and self._loudspeaker.track.busy:
            # Restarting would cut off the announcement that the microphone has gone.
            time.sleep(0.5)
            return False
        try:
            if not self._muted:
                self._restart()
            return self._hears()
        except RefereeError:
            time.sleep(1)
            return False

    def _restart(self) -> None:
        self.close()
        self._canceller.cut(self._position / RATE)
        rescan()
        self._tries_left -= 1
        self._open(self._chosen_microphone, *([None] if self._tries_left < 0 else []))

    def _hears(self) -> bool:
        for _ in range(RATE // BLOCK):
            self._fill()
            if not self._muted or self._pending.any():
                self._muted = False
                return True
            self._next()
            self._skipped += BLOCK
        return False

    def close(self) -> None:
        for stream in (self._loudspeaker, self._microphone):
            if stream:
                stream.close()
        self._loudspeaker = None
