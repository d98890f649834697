"""What a laptop's driver does to its microphone: WebRTC's noise suppression and gain control."""

import numpy as np
from livekit import rtc

from referee.samples import RATE, Samples

_BLOCK = RATE // 100
_DELAY = 96
"""Samples by which the suppressor's overlapping windows hold the sound back."""


def through_laptop(samples: Samples) -> Samples:
    """It takes about a second of noise to settle."""
    processing = rtc.AudioProcessingModule(
        noise_suppression=True, high_pass_filter=True, auto_gain_control=True
    )
    padded = np.pad(samples.clip(-1, 1), (0, _BLOCK + -len(samples) % _BLOCK))
    blocks = []
    for block in (padded * 32767).astype(np.int16).reshape(-1, _BLOCK):
        frame = rtc.AudioFrame(bytearray(block.tobytes()), RATE, 1, _BLOCK)
        processing.process_stream(frame)
        blocks.append(np.array(frame.data, np.float32))
    return np.asarray(np.concatenate(blocks)[_DELAY:][: len(samples)] / 32767, np.float32)
