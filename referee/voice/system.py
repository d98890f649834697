"""The system's Polish voice, through pyttsx3. It works only on a process's main thread."""

import re
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from referee.samples import Samples
from referee.voice.espeak import WORDS_A_MINUTE


class SystemVoice:
    def __init__(self) -> None:
        import pyttsx3

        self._new_engine = pyttsx3.Engine
        self._voice = next(v.id for v in self._new_engine().getProperty("voices") if speaks_polish(v))

    def render(self, text: str, speed: float, **_: object) -> tuple[Samples, int]:
        import soundfile

        # On Windows an engine speaks only its first utterance.
        engine = self._new_engine()
        engine.setProperty("voice", self._voice)
        engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
        finished = threading.Event()
        # An error comes as an event too, and then there is no file to read.
        for event in ("finished-utterance", "error"):
            engine.connect(event, lambda **_: finished.set())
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
