"""How long the referee's voice takes to start a verdict.

python -m scripts.measuring.voice [VOICE]
"""

import argparse
import time

import numpy as np

from referee.provision.voices import open_synthesiser, prepare_voice
from referee.samples import Samples
from referee.sound.simulated import SimulatedRoom
from referee.storage.settings import Settings
from referee.voice.speaker import PacedSpeaker

_WORDS = ("kot", "tama", "Tamiza", "kamera", "tankowiec", "lokomotywa", "konstytucja", "telewizor")
_MISSES = ("Padły różne słowa: {} i Titanic.", "Nie wszyscy się odezwali.", "Hasło nie padło jednocześnie.")


class _TimedRoom(SimulatedRoom):
    def __init__(self) -> None:
        super().__init__()
        self.played_at: list[float] = []

    def play(self, samples: Samples, rate: int) -> float:
        self.played_at.append(time.perf_counter())
        return super().play(samples, rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voice", nargs="?", help="as after --voice")
    voice = parser.parse_args().voice
    verdicts = [f"{word}{mark} Czyj punkt?" for word in _WORDS for mark in "!?"]
    verdicts += [f"{miss.format(_WORDS[0])} Ala i Bartek czekają na następną literę." for miss in _MISSES]
    settings = Settings(voice=voice and prepare_voice(voice))
    began, room = time.perf_counter(), _TimedRoom()
    with open_synthesiser(settings) as synthesiser:
        speaker = PacedSpeaker(room, synthesiser)
        print(f"{synthesiser.speaks_with()}: ready in {time.perf_counter() - began:.1f} s")
        waits = []
        for verdict in verdicts:
            speaker.hush()
            room.played_at, began = [], time.perf_counter()
            speaker.say(verdict)
            waits.append(room.played_at[0] - began)
        print(f"A verdict's first sound: median {np.median(waits):.2f} s, longest {max(waits):.2f} s")
        began = time.perf_counter()
        samples, rate = synthesiser.render(" ".join(verdicts))
        print(f"Rendering: {(time.perf_counter() - began) * rate / len(samples):.3f} s a second of speech")


if __name__ == "__main__":
    main()
