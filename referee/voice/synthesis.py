"""Polish text into sound, by the first voice that works: a chosen Piper, RHVoice, the system's, eSpeak."""

import contextlib
import functools
import json
import re
import subprocess
import sys
import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from referee.errors import RefereeError
from referee.libraries import NO_VISUAL_CPP, REINSTALL, lacks_visual_cpp
from referee.samples import Samples
from referee.sound.shaping import trim
from referee.voice.rhvoice import polish_voices, rhvoice_data
from referee.voice.worker import HEADER

# The worker starts beside this very package, so that no file in the user's folder can shadow a module.
_HOME = Path(__file__).resolve().parents[2]
_PEAK = 0.7
_LONGEST_TEXT = 1000
_MOST_FAILURES = 3


@dataclass(frozen=True)
class Voice:
    """One of eSpeak's variants. The pitch runs from 0 to 99."""

    variant: str = ""
    pitch: int = 50
    speed: float = 1.0


PLAYER_VOICES = tuple(
    Voice(variant, 50, 0.85)
    for variant in ("m3", "f2", "robert", "rob", "m4", "Mario", "max", "quincy", "m1")
)
"""A man, a woman, and then the seven variants that Whisper understood best, best first."""


class SynthesisError(RefereeError):
    def __init__(self) -> None:
        super().__init__(NO_VISUAL_CPP if lacks_visual_cpp() else f"Synteza mowy nie działa. {REINSTALL}")


class Worker:
    """A child process that is ended when it fails or overruns, and started again a few times."""

    def __init__(self, command: Sequence[str], time_limit: float = 10.0) -> None:
        self._command = command
        self._time_limit = time_limit
        self._process: subprocess.Popen[bytes] | None = None
        self._failures = 0

    def render(self, text: str, voice: Voice) -> tuple[Samples, int]:
        if self._failures >= _MOST_FAILURES:
            raise SynthesisError
        try:
            sound = self._exchange(json.dumps({"text": text, **asdict(voice)}))
        except (OSError, EOFError):
            self._failures += 1
            self.close()
            raise SynthesisError from None
        self._failures = 0
        return sound

    def _exchange(self, request: str) -> tuple[Samples, int]:
        # Starting up on a cold or busy laptop takes far longer than a sentence.
        time_limit = self._time_limit * (1 if self._process else 3)
        process = self._process = self._process or subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=_HOME
        )
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(time_limit, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(request.encode() + b"\n")
            process.stdin.flush()
            header = process.stdout.read(HEADER.size)
            rate, count = HEADER.unpack(header) if len(header) == HEADER.size else (0, 0)
            data = process.stdout.read(4 * count)
        finally:
            watchdog.cancel()
        if not rate or len(data) < 4 * count:
            raise EOFError
        return np.frombuffer(data, np.float32), rate

    def close(self) -> None:
        if self._process:
            self._process.kill()
            with contextlib.suppress(OSError, ValueError):
                self._process.communicate()
            self._process = None


def _worker(kind: str, *arguments: str) -> Worker:
    return Worker([sys.executable, "-m", "referee.voice.worker", kind, *arguments])


def plain(text: str) -> str:
    """Only letters, digits and punctuation, as each synthesiser takes some other signs for commands."""
    text = unicodedata.normalize("NFC", text[:_LONGEST_TEXT]).replace("–", ",").replace("—", ",")
    text = re.sub(r"[\"„”]", "", text.replace("−", "-"))
    return " ".join(re.sub(r"[^\w.,:;?!'%+-]|_", " ", text).split())


class Synthesiser:
    """The arguments choose the referee's own voice: its speed, 1 being normal, and what may speak."""

    def __init__(self, speed: float = 1.0, system_voice: bool = True, piper: Path | None = None) -> None:
        self.speed = speed
        self._preferred: dict[str, Worker] = {}
        if piper:
            self._preferred["piper"] = _worker("piper", str(piper.absolute()))
        # Only Linux has it there, where the system's own voice is eSpeak.
        if system_voice and polish_voices(rhvoice_data()):
            self._preferred["rhvoice"] = _worker("rhvoice")
        if system_voice:
            self._preferred["system"] = _worker("system")
        self._espeak = _worker("espeak")
        self._cached = functools.lru_cache(maxsize=128)(self._render)

    def speaks_with(self) -> str:
        """`piper`, `rhvoice`, `system` or `espeak`, found out by trying. Raises `SynthesisError`."""
        self.render("Tak.")
        return next(iter(self._preferred), "espeak")

    def render(
        self, text: str, voice: Voice | None = None, speed: float | None = None
    ) -> tuple[Samples, int]:
        """Read-only samples with no silence at the ends, and their rate. Raises `SynthesisError`.

        The voice is the referee's unless another is given. `speed` takes the place of the voice's own.
        """
        return self._cached(plain(text), voice, speed or (voice.speed if voice else self.speed))

    def _render(self, text: str, voice: Voice | None, speed: float) -> tuple[Samples, int]:
        if not any(map(str.isalnum, text)):
            return np.zeros(0, dtype=np.float32), 22_050
        if voice:
            return _checked(*self._espeak.render(text, replace(voice, speed=speed)))
        for kind, worker in list(self._preferred.items()):
            try:
                return _checked(*worker.render(text, Voice(speed=speed)))
            except SynthesisError:
                self._preferred.pop(kind).close()
        return _checked(*self._espeak.render(text, Voice(speed=speed)))

    def close(self) -> None:
        for worker in (*self._preferred.values(), self._espeak):
            worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _checked(samples: Samples, rate: int) -> tuple[Samples, int]:
    peak = float(np.abs(samples).max(initial=0))
    if not 0.001 < peak < np.inf:
        raise SynthesisError
    sound = trim(samples * np.float32(_PEAK / peak), rate)
    sound.flags.writeable = False
    return sound, rate
