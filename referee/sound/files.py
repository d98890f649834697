"""Audio files of any usual format, rate and channel count, read as the referee's samples."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
import soundfile

from referee.errors import RefereeError
from referee.samples import RATE, Samples
from referee.sound.shaping import mono, resample

if TYPE_CHECKING:
    import av

LONGEST = 60.0
"""Seconds. A word or a chorus takes two or three."""

_RATES = range(4_000, 384_001)
_MOST_CHANNELS = 16
_LIBSNDFILE_MARKS = (b"RIFF", b"RF64", b"FORM", b"fLaC", b"OggS")
# MP3 goes to FFmpeg: libsndfile silently cuts short a variable bit rate file that does not state its length.
# Left to guess, FFmpeg would also open playlists, and the addresses in them.
_FFMPEG_FORMATS = {"format_whitelist": "mp3,mp4,aac,flac"}
_MOST_BAD_PACKETS = 20
_OFFSET = 0.5
"""Standard deviations. A smaller offset does no harm."""
_SILENT, _FAINT_PEAK, _USUAL_PEAK = 1e-5, 0.1, 0.5


class _UnreadableError(Exception):
    pass


class _OddShapeError(Exception):
    pass


def levelled(samples: Samples) -> Samples:
    """Without digital silence at the start or a steady offset, and raised if faint."""
    if not samples.any():
        return samples
    sound = samples[int(np.argmax(np.abs(samples) > np.abs(samples).max() * _SILENT)) :]
    if abs(sound.mean()) > _OFFSET * sound.std():
        sound = sound - sound.mean()
    peak = float(np.abs(sound).max())
    return sound * np.float32(_USUAL_PEAK / peak) if 0 < peak < _FAINT_PEAK else sound


def read_audio(path: Path | str) -> Samples:
    """Raises `RefereeError` for a file that is missing, is no recording, is empty or is too long."""
    path = Path(path)
    try:
        if path.is_dir():
            raise RefereeError(f"„{path}” to folder. Podaj plik z nagraniem.")
        # Opened here, as the decoders mishandle Polish letters in Windows paths and would follow URLs.
        with path.open("rb") as file:
            decode = _decode_with_libsndfile if file.read(4) in _LIBSNDFILE_MARKS else _decode_with_ffmpeg
            file.seek(0)
            channels, rate = decode(file)
    except FileNotFoundError:
        raise RefereeError(f"Nie ma pliku „{path}”. Sprawdź jego nazwę.") from None
    except OSError:
        raise RefereeError(f"Nie mogę otworzyć pliku „{path}”. Sprawdź jego nazwę i uprawnienia.") from None
    except _OddShapeError:
        raise RefereeError(
            f"Nagranie „{path}” ma ponad {_MOST_CHANNELS} kanałów albo próbkowanie spoza zakresu 4–384 kHz. "
            "Zapisz je jako mono lub stereo, 16–48 kHz."
        ) from None
    except _UnreadableError:
        raise RefereeError(
            f"Plik „{path}” jest uszkodzony albo nie jest nagraniem. Podaj plik WAV, FLAC, MP3, OGG lub M4A."
        ) from None
    if not len(channels):
        raise RefereeError(f"Nagranie „{path}” jest puste. Nagraj je jeszcze raz.")
    if len(channels) > LONGEST * rate:
        raise RefereeError(f"Nagranie „{path}” trwa ponad {LONGEST:g} s. Wytnij z niego samą wypowiedź.")
    # Files of floats may hold anything, such as NaN or the scale of 16-bit integers.
    channels = np.nan_to_num(channels, posinf=0.0, neginf=0.0)
    channels /= max(1.0, float(np.abs(channels).max()))
    return np.clip(resample(mono(channels), rate, RATE), -1, 1)


def _decode_with_libsndfile(file: BinaryIO) -> tuple[Samples, int]:
    """Frames by channels, stopping just past the limit."""
    try:
        with soundfile.SoundFile(file) as sound:
            _check_shape(sound.samplerate, sound.channels)
            frames = int(LONGEST * sound.samplerate) + 1
            return sound.read(frames, dtype="float32", always_2d=True), sound.samplerate
    except (soundfile.SoundFileError, TypeError, ValueError) as error:
        raise _UnreadableError from error


def _decode_with_ffmpeg(file: BinaryIO) -> tuple[Samples, int]:
    import av

    pieces: list[Samples] = []
    rate = length = 0
    try:
        with av.open(file, "r", container_options=_FFMPEG_FORMATS, metadata_errors="ignore") as container:
            # Interleaved, as PyAV mishandles eight or more planes.
            to_floats = av.AudioResampler(format="flt")
            for frame in _frames(container):
                rate, count = frame.sample_rate, len(frame.layout.channels)
                _check_shape(rate, count)
                for part in to_floats.resample(frame):
                    pieces.append(part.to_ndarray().astype(np.float32).reshape(-1, count))
                length += frame.samples
                if length > LONGEST * rate:
                    break
        return np.concatenate(pieces), rate
    except (av.FFmpegError, IndexError, ValueError, OSError) as error:
        raise _UnreadableError from error


def _frames(container: "av.container.InputContainer") -> Iterator["av.AudioFrame"]:
    """A few packets may be no sound, such as a tag after the last frame of an MP3."""
    import av

    bad = 0
    for packet in container.demux(container.streams.audio[0]):
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            bad += 1
            if bad > _MOST_BAD_PACKETS:
                raise


def _check_shape(rate: int, channels: int) -> None:
    if rate not in _RATES or channels > _MOST_CHANNELS:
        raise _OddShapeError
