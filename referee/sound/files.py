"""Recordings in any format that FFmpeg decodes, at any rate and channel count, as the referee's samples."""

from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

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
"""FFmpeg refuses an unfinished AIFF, shortens Vorbis and garbles some ADPCM. libsndfile shortens an MP3."""
_TAGS = (b"ID3", b"id3", b"TAG", b"APETAGEX", b"LIST")
_MOST_BAD_PACKETS = 20
_OFFSET = 0.5
"""Standard deviations. A smaller offset does no harm."""
_SILENT, _QUIET_PEAK, _USUAL_PEAK = 1e-5, 0.1, 0.5
_FAINT_PEAK = 0.006
"""200 steps of a 16-bit sample. A weak consonant, 45 dB under its vowel, is then a single step."""
_LEAD = round(0.3 * RATE)

_Piece = tuple[int, Samples]
"""A sampling rate, and frames by channels."""


def levelled(samples: Samples) -> Samples:
    """Without digital silence at the start or a steady offset, and raised if quiet."""
    if not samples.any():
        return samples
    start, sound = _sound(samples)
    peak = float(np.abs(sound).max())
    if not 0 < peak < _QUIET_PEAK:
        return sound
    # Here the silence may be the room, rounded to zero. With nothing before it, "ptak" is heard as "tak".
    return np.pad(sound * np.float32(_USUAL_PEAK / peak), (min(start, _LEAD), 0))


def is_faint(samples: Samples) -> bool:
    """So quiet that rounding may have erased a sound. What is left seems clean, so no model can tell."""
    return bool(samples.any() and np.abs(_sound(samples)[1]).max() < _FAINT_PEAK)


def _sound(samples: Samples) -> tuple[int, Samples]:
    """Where digital silence ends, and the rest without its offset."""
    start = int(np.argmax(np.abs(samples) > np.abs(samples).max() * _SILENT))
    sound = samples[start:]
    return start, sound - sound.mean() if abs(sound.mean()) > _OFFSET * sound.std() else sound


def read_audio(path: Path | str) -> Samples:
    """Raises `RefereeError` for a file that is missing, is no recording, is empty or is too long."""
    return np.concatenate([_tamed(channels, rate) for rate, channels in _pieces(Path(path))])


def read_channels(path: Path | str) -> list[Samples]:
    """The same, with each channel apart."""
    pieces = _pieces(Path(path))
    return [
        np.concatenate([_tamed(channels[:, [at]], rate) for rate, channels in pieces])
        for at in range(min(channels.shape[1] for _, channels in pieces))
    ]


def _pieces(path: Path) -> list[_Piece]:
    try:
        if path.is_dir():
            raise RefereeError(f"„{path}” to folder. Podaj plik z nagraniem.")
        # Opened here, as the decoders mishandle Polish letters in Windows paths and would follow URLs.
        with path.open("rb") as file:
            unfinished = _outgrew_its_header(file)
            pieces = [] if unfinished else _decode_with_libsndfile(file, path)
            pieces = pieces or _decode_with_ffmpeg(file, path, unfinished)
    except FileNotFoundError:
        raise RefereeError(f"Nie ma pliku „{path}”. Sprawdź jego nazwę.") from None
    except OSError:
        raise RefereeError(f"Nie mogę otworzyć pliku „{path}”. Sprawdź jego nazwę i uprawnienia.") from None
    if not pieces:
        raise RefereeError(f"Nagranie „{path}” jest puste. Nagraj je jeszcze raz.")
    return pieces


def _tamed(channels: Samples, rate: int) -> Samples:
    # Files of floats may hold anything, such as NaN or the scale of 16-bit integers.
    channels = np.nan_to_num(channels, posinf=0.0, neginf=0.0)
    channels /= max(1.0, float(np.abs(channels).max()))
    return np.clip(resample(mono(channels), rate, RATE), -1, 1)


def _outgrew_its_header(file: BufferedReader) -> bool:
    """Whether this is a WAV whose recorder was stopped before it wrote the final length."""
    head = file.read(8)
    if not head.startswith(b"RIFF"):
        return False
    file.seek(8 + int.from_bytes(head[4:], "little"))
    beyond = file.read(512)  # Less is a miscount or padding.
    return len(beyond) == 512 and not beyond.lstrip(b"\0").startswith(_TAGS)


def _decode_with_libsndfile(file: BufferedReader, path: Path) -> list[_Piece]:
    """Nothing for a file that it cannot read, such as FLAC in Ogg or of unstated length."""
    file.seek(0)
    if file.peek(4).startswith(_LIBSNDFILE_MARKS):
        with suppress(soundfile.SoundFileError, TypeError, ValueError), soundfile.SoundFile(file) as sound:
            _check_shape(path, sound.samplerate, sound.channels)
            channels = sound.read(int(LONGEST * sound.samplerate) + 1, dtype="float32", always_2d=True)
            _check_length(path, len(channels) / sound.samplerate)
            return [(sound.samplerate, channels)] if len(channels) else []
    return []


def _decode_with_ffmpeg(file: BufferedReader, path: Path, unfinished: bool) -> list[_Piece]:
    import av

    pieces, seconds = [], 0.0
    try:
        with _open_container(file, unfinished) as container:
            # Recordings that were joined into one file may differ in form.
            runs = groupby(_frames(container), lambda f: (f.sample_rate, f.layout.nb_channels, f.format.name))
            for (rate, count, _), frames in runs:
                _check_shape(path, rate, count)
                # Interleaved, as PyAV mishandles eight or more planes.
                to_floats, parts = av.AudioResampler(format="flt"), []
                for frame in frames:
                    seconds += frame.samples / rate
                    _check_length(path, round(seconds, 6))
                    parts += [part.to_ndarray().reshape(-1, count) for part in to_floats.resample(frame)]
                pieces.append((rate, np.concatenate(parts, dtype=np.float32)))
    except (av.FFmpegError, IndexError, ValueError, OSError):
        raise RefereeError(
            f"Plik „{path}” jest uszkodzony albo nie jest nagraniem. Podaj np. plik WAV, MP3 lub M4A."
        ) from None
    return pieces


def _open_container(file: BufferedReader, unfinished: bool) -> "av.container.InputContainer":
    import av

    file.seek(0)
    # Without the file's name, its content alone decides the format.
    nameless: Any = SimpleNamespace(read=file.read, seek=file.seek, tell=file.tell)
    # With no protocol allowed, a playlist can open neither an address nor another file.
    options = {"protocol_whitelist": "none"} | ({"ignore_length": "1"} if unfinished else {})
    # Before version 19, PyAV stops at a title that is not in UTF-8 unless told otherwise.
    any_tags: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
    container: av.container.InputContainer = av.open(nameless, "r", container_options=options, **any_tags)
    return container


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


def _check_shape(path: Path, rate: int, channels: int) -> None:
    if rate not in _RATES or channels > _MOST_CHANNELS:
        raise RefereeError(
            f"Nagranie „{path}” ma ponad {_MOST_CHANNELS} kanałów albo próbkowanie spoza zakresu 4–384 kHz. "
            "Zapisz je jako mono lub stereo, 16–48 kHz."
        )


def _check_length(path: Path, seconds: float) -> None:
    if seconds > LONGEST:
        raise RefereeError(f"Nagranie „{path}” trwa ponad {LONGEST:g} s. Wytnij z niego samą wypowiedź.")
