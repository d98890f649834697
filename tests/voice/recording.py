"""What a speaker plays, as a recording."""

import numpy as np

from referee.samples import RATE
from referee.sound.simulated import SimulatedRoom
from referee.voice.speaker import Speaker


def recorded(speak, synthesiser):
    """All that the loudspeaker plays, and what `speak` returned."""
    blocks = []
    room = SimulatedRoom(echo=0, aloud=blocks.append)
    speaker = Speaker(room, synthesiser)
    result = speak(speaker)
    while room.now < speaker.busy_until + 0.2:
        room.listen()
    return np.concatenate(blocks), result


def onsets(samples, loud=0.01):
    heard = np.flatnonzero(np.abs(samples) > loud)
    return np.r_[heard[0], heard[1:][np.diff(heard) > 0.3 * RATE]] / RATE
