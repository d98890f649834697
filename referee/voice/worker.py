"""The child process that synthesises speech, since speech libraries hang, crash and print.

Each line of input is a JSON request. Each reply is the rate and the count of samples, then the samples.
"""

import json
import os
import struct
import sys
from pathlib import Path

import numpy as np

from referee.voice.espeak import Espeak
from referee.voice.piper import Piper
from referee.voice.rhvoice import RHVoice, rhvoice_data
from referee.voice.system import SystemVoice

HEADER = struct.Struct("<II")


def _open(kind: str, model: str = "") -> Piper | RHVoice | SystemVoice | Espeak:
    if kind == "rhvoice":
        return RHVoice(rhvoice_data())
    if kind == "piper":
        return Piper(Path(model))
    return SystemVoice() if kind == "system" else Espeak()


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    voice = _open(*sys.argv[1:])
    for line in sys.stdin:
        samples, rate = voice.render(**json.loads(line))
        replies.write(HEADER.pack(rate, len(samples)) + samples.astype(np.float32).tobytes())
        replies.flush()


if __name__ == "__main__":
    main()
