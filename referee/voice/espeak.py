"""The eSpeak NG that comes in a wheel, called directly: pyttsx3 looks only for the system's copy."""

import ctypes
import os
import re
from pathlib import Path

import numpy as np

from referee.samples import Samples

WORDS_A_MINUTE = 165


class Espeak:
    """It changes the working folder, so it belongs in a process of its own.

    It keeps state between utterances, so the same text sounds a little different after other texts.
    """

    _SYNCHRONOUS, _SPEED, _PITCH, _UTF8, _BY_CHARACTER, _IPA = 2, 1, 3, 1, 1, 2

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
        self._library.espeak_SetParameter(self._SPEED, round(WORDS_A_MINUTE * speed), 0)
        self._library.espeak_SetParameter(self._PITCH, pitch, 0)
        data = text.encode() + b"\0"
        size = ctypes.c_size_t(len(data))
        self._library.espeak_Synth(data, size, 0, self._BY_CHARACTER, 0, self._UTF8, None, None)
        return (np.frombuffer(b"".join(self._pieces), np.int16) / 32768).astype(np.float32), self._rate

    def phonemes(self, clause: str) -> str:
        """In the International Phonetic Alphabet, with stress marks and without punctuation."""
        self._library.espeak_SetVoiceByName(b"pl")
        self._library.espeak_TextToPhonemes.restype = ctypes.c_char_p
        data, pieces = clause.encode(), []
        # Each call moves the cursor on, and the last clears it.
        cursor = ctypes.c_char_p(data)
        while cursor.value:
            piece = self._library.espeak_TextToPhonemes(ctypes.byref(cursor), self._UTF8, self._IPA)
            pieces.append(piece.decode())
        # A borrowed word comes between the names of languages, in brackets.
        return re.sub(r"\(.*?\)", "", " ".join(pieces)).strip()
