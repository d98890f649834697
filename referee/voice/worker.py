"""The child process that synthesises speech, since speech libraries hang, crash and print.

Each line of input is a JSON request. Each reply is the rate and the count of samples, then the samples.
"""

import ctypes
import json
import os
import re
import struct
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

import numpy as np

from referee.samples import Samples

HEADER = struct.Struct("<II")

_WORDS_A_MINUTE = 165


class SystemVoice:
    """The system's Polish voice, through pyttsx3."""

    def __init__(self) -> None:
        import pyttsx3

        self._new_engine = pyttsx3.Engine
        self._voice = next(v.id for v in self._new_engine().getProperty("voices") if speaks_polish(v))

    def render(self, text: str, speed: float, **_: object) -> tuple[Samples, int]:
        import soundfile

        # On Windows an engine speaks only its first utterance.
        engine = self._new_engine()
        engine.setProperty("voice", self._voice)
        engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
        finished = threading.Event()
        engine.connect("finished-utterance", lambda **_: finished.set())
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "speech.wav")
            engine.save_to_file(text, str(path))
            engine.runAndWait()
            # With eSpeak behind it, pyttsx3 returns before it has written the file.
            if sys.platform not in ("win32", "darwin"):
                finished.wait()
            # macOS writes AIFF whatever the name; soundfile goes by the content.
            channels, rate = soundfile.read(path, dtype="float32", always_2d=True)
        return channels.mean(axis=1), rate


def speaks_polish(voice: Any) -> bool:
    """Each system names a voice's language in its own way and place."""
    labels = " ".join(map(str, [voice.id, voice.name, *(voice.languages or [])]))
    return bool(re.search(r"(?<![a-z])(pl|polish|polski)(?![a-z])", labels.lower()))


class Espeak:
    """The eSpeak NG that comes in a wheel, called directly: pyttsx3 looks only for the system's copy."""

    _SYNCHRONOUS, _SPEED, _PITCH, _UTF8, _BY_CHARACTER = 2, 1, 3, 1, 1

    def __init__(self) -> None:
        import espeakng_loader

        self._library = ctypes.CDLL(espeakng_loader.get_library_path())
        # A relative path, as eSpeak cannot open a long one, nor one with Polish letters on Windows.
        os.chdir(Path(espeakng_loader.get_data_path()).parent)
        self._rate: int = self._library.espeak_Initialize(self._SYNCHRONOUS, 0, b".", 0)
        self._pieces: list[bytes] = []
        signature = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
        self._callback = signature(self._collect)
        self._library.espeak_SetSynthCallback(self._callback)

    def _collect(self, samples: int | None, count: int, _events: int | None) -> int:
        if samples:
            self._pieces.append(ctypes.string_at(samples, 2 * count))
        return 0

    def render(self, text: str, speed: float, variant: str, pitch: int) -> tuple[Samples, int]:
        self._pieces.clear()
        # Its breath noise is otherwise seeded by the clock, and no two runs would sound the same.
        self._library.espeak_ng_SetRandSeed(ctypes.c_long(1))
        self._library.espeak_SetVoiceByName(f"pl+{variant}".rstrip("+").encode())
        self._library.espeak_SetParameter(self._SPEED, round(_WORDS_A_MINUTE * speed), 0)
        self._library.espeak_SetParameter(self._PITCH, pitch, 0)
        data = text.encode() + b"\0"
        size = ctypes.c_size_t(len(data))
        self._library.espeak_Synth(data, size, 0, self._BY_CHARACTER, 0, self._UTF8, None, None)
        return (np.frombuffer(b"".join(self._pieces), np.int16) / 32768).astype(np.float32), self._rate


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    voice = SystemVoice() if sys.argv[1] == "system" else Espeak()
    for line in sys.stdin:
        samples, rate = voice.render(**json.loads(line))
        replies.write(HEADER.pack(rate, len(samples)) + samples.astype(np.float32).tobytes())
        replies.flush()


if __name__ == "__main__":
    main()
