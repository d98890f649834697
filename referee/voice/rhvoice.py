"""RHVoice through its C library. Its command line takes longer to start than to say a word."""

import ctypes
import os
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_double, c_int, c_short, c_uint, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.shaping import resample

# RHVoice's fifth Polish voice, Cezary, is left out: its licence forbids derived works.
RHVOICE = ["alicja", "magda", "michal", "natan"]

_OnRate = CFUNCTYPE(c_int, c_int, c_void_p)
_OnSpeech = CFUNCTYPE(c_int, POINTER(c_short), c_uint, c_void_p)


class _Setup(Structure):
    _fields_ = (
        ("data", c_char_p),
        ("config", c_char_p),
        ("resources", c_void_p),
        ("on_rate", _OnRate),
        ("on_speech", _OnSpeech),
        ("other_callbacks", c_void_p * 7),
        ("options", c_uint),
    )


class _Manner(Structure):
    _fields_ = (
        ("voice", c_char_p),
        ("absolute", c_double * 3),
        ("rate", c_double),
        ("pitch", c_double),
        ("volume", c_double),
        ("defaults", c_void_p * 3),
    )


def rhvoice_data() -> Path:
    """Where Linux packages put it. On Windows RHVoice is one of the system's voices."""
    return Path(os.environ.get("RHVOICE_DATA_PATH", "/usr/share/RHVoice"))


def polish_voices(data: Path) -> list[str]:
    """The men come last, and the referee speaks of itself as one."""
    return [voice for voice in RHVOICE if (data / "voices" / voice).is_dir()]


class RHVoice:
    def __init__(self, data: Path) -> None:
        self._library = ctypes.CDLL("libRHVoice.so.5")
        self._library.RHVoice_new_tts_engine.restype = c_void_p
        self._library.RHVoice_new_message.restype = c_void_p
        self._data, self._rate = data, RATE
        self._pieces: list[Samples] = []
        self._setup = _Setup(
            bytes(data), on_rate=_OnRate(self._on_rate), on_speech=_OnSpeech(self._on_speech)
        )
        self._engine = c_void_p(self._library.RHVoice_new_tts_engine(ctypes.byref(self._setup)))
        if not self._engine:
            raise SystemExit(f"RHVoice found no voices in {data}")

    def render(self, text: str, speed: float, **_: object) -> tuple[Samples, int]:
        """As the referee."""
        return self._speak(text, polish_voices(self._data)[-1], speed, 1), self._rate

    def say(self, text: str, voice: str, rate: float, pitch: float) -> Samples:
        return resample(self._speak(text, voice, rate, pitch), self._rate, RATE)

    def _speak(self, text: str, voice: str, rate: float, pitch: float) -> Samples:
        manner, data = _Manner(voice.encode(), rate=rate, pitch=pitch, volume=1), text.encode()
        message = self._library.RHVoice_new_message(
            self._engine, data, len(data), 0, ctypes.byref(manner), None
        )
        if not message:
            raise SystemExit(f"RHVoice lacks the voice {voice}")
        self._pieces = []
        self._library.RHVoice_speak(c_void_p(message))
        self._library.RHVoice_delete_message(c_void_p(message))
        return np.concatenate(self._pieces)

    def _on_rate(self, rate: int, _: int) -> int:
        self._rate = rate
        return 1

    def _on_speech(self, samples: Any, count: int, _: int) -> int:
        self._pieces.append((np.ctypeslib.as_array(samples, (count,)) / 32768).astype(np.float32))
        return 1
