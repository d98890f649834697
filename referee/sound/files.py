"""Audio files of any usual format, rate and channel count, read as the referee's samples."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from referee.errors import RefereeError
from referee.samples import RATE, Samples
from referee.sound.shaping import mono, resample

LONGEST = 60.0
"""Seconds. A word or a chorus takes two or three."""

_RATES = range(4_000, 384_001)
_MOST_CHANNELS = 16


class _UnreadableError(Exception):
    pass


def read_audio(path: Path | str, longest: float = LONGEST) -> Samples:
    """Raises `RefereeError` for a file that is missing, is no recording, is empty or is too long."""
    path = Path(path)
    try:
        if path.is_dir():
            raise RefereeError(f"„{path}” to folder. Podaj plik z nagraniem.")
        # Opened here, as the decoders mishandle Polish letters in Windows paths and would follow URLs.
        with path.open("rb") as file:
            is_mp4 = file.read(8)[4:] == b"ftyp"
            file.seek(0)
            channels, rate = (_decode_mp4 if is_mp4 else _decode)(file, longest)
    except FileNotFoundError:
        raise RefereeError(f"Nie ma pliku „{path}”. Sprawdź jego nazwę.") from None
    except OSError:
        raise RefereeError(f"Nie mogę otworzyć pliku „{path}”. Sprawdź jego nazwę i uprawnienia.") from None
    except _UnreadableError:
        raise RefereeError(
            f"Plik „{path}” jest uszkodzony albo nie jest nagraniem. Podaj plik WAV, FLAC, MP3, OGG lub M4A."
        ) from None
    if not len(channels):
        raise RefereeError(f"Nagranie „{path}” jest puste. Nagraj je jeszcze raz.")
    if len(channels) > longest * rate:
        raise RefereeError(f"Nagranie „{path}” trwa ponad {longest:g} s. Wytnij z niego samą wypowiedź.")
    # Files of floats may hold anything, such as NaN or the scale of 16-bit integers.
    channels = np.nan_to_num(channels, posinf=0.0, neginf=0.0)
    channels /= max(1.0, float(np.abs(channels).max()))
    return np.clip(resample(mono(channels), rate, RATE), -1, 1)


def _decode(file: BinaryIO, longest: float) -> tuple[Samples, int]:
    """Frames by channels, stopping just past the limit."""
    try:
        with soundfile.SoundFile(file) as sound:
            _check_shape(sound.samplerate, sound.channels)
            frames = int(longest * sound.samplerate) + 1
            return sound.read(frames, dtype="float32", always_2d=True), sound.samplerate
    except (soundfile.SoundFileError, TypeError, ValueError) as error:
        raise _UnreadableError from error


def _decode_mp4(file: BinaryIO, longest: float) -> tuple[Samples, int]:
    import av

    pieces: list[Samples] = []
    rate = length = 0
    try:
        with av.open(file, "r", format="mp4", metadata_errors="ignore") as container:
            to_floats = av.AudioResampler(format="fltp")
            for frame in container.decode(audio=0):
                rate = frame.sample_rate
                _check_shape(rate, len(frame.layout.channels))
                pieces += [part.to_ndarray().T.astype(np.float32) for part in to_floats.resample(frame)]
                length += frame.samples
                if length > longest * rate:
                    break
        return np.concatenate(pieces), rate
    except (av.FFmpegError, IndexError, ValueError, OSError) as error:
        raise _UnreadableError from error


def _check_shape(rate: int, channels: int) -> None:
    if rate not in _RATES or channels > _MOST_CHANNELS:
        raise _UnreadableError
