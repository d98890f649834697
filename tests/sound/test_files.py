import io
import wave

import av
import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.samples import RATE
from referee.sound.files import is_faint, levelled, read_audio


def tone(rate, seconds=1.0):
    return (0.4 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)).astype(np.float32)


def write_m4a(path, samples, rate):
    with av.open(str(path), "w", format="mp4") as container:
        stream = container.add_stream("aac", rate=rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.stack([samples, 0 * samples]), format="fltp", layout="stereo")
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])


class Pipe:
    """What a browser or `arecord` writes to: there is no going back to finish the header."""

    def __init__(self, file):
        self.write = file.write


def encoded(form, codec, rate=48_000, piped=False, title="Nagranie"):
    file = io.BytesIO()
    with av.open(Pipe(file) if piped else file, "w", format=form) as container:
        container.metadata["title"] = title
        stream = container.add_stream(codec, rate=rate, layout="mono", options={"b": "64000"})
        frame = av.AudioFrame.from_ndarray(tone(rate)[None], format="fltp", layout="mono")
        frame.sample_rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def read(tmp_path, content):
    (path := tmp_path / "łódź.png").write_bytes(content)
    return read_audio(path)


def assert_is_the_tone(samples):
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(RATE, rel=0.1)
    middle = samples[4000:12000]
    assert np.abs(np.fft.rfft(middle)).argmax() * 2 == 440
    assert middle.std() == pytest.approx(0.4 / 2**0.5, rel=0.1)


@pytest.mark.parametrize(
    ("suffix", "rate", "depth"),
    [
        ("wav", 8_000, "PCM_U8"),
        ("wav", 16_000, "PCM_16"),
        ("wav", 96_000, "PCM_24"),
        ("wav", 44_100, "FLOAT"),
        ("flac", 22_050, "PCM_24"),
        ("mp3", 44_100, None),
        ("ogg", 32_000, "VORBIS"),
        ("ogg", 48_000, "OPUS"),
    ],
)
def test_reads_every_usual_format(tmp_path, suffix, rate, depth):
    path = tmp_path / f"zażółć gęślą.{suffix}"
    soundfile.write(path, tone(rate), rate, depth)
    assert_is_the_tone(read_audio(path))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("form", "codec", "piped"),
    [
        ("webm", "libopus", True),
        ("caf", "alac", False),
        ("caf", "pcm_s16le", True),
        ("asf", "wmav2", False),
        ("ogg", "flac", False),
        ("flac", "flac", True),
        ("wav", "pcm_s16le", True),
        ("aiff", "pcm_s16be", True),
        ("adts", "aac", True),
        ("wv", "wavpack", False),
    ],
)
def test_reads_what_browsers_phones_and_pipes_leave(tmp_path, form, codec, piped):
    assert_is_the_tone(read(tmp_path, encoded(form, codec, piped=piped)))


@pytest.mark.parametrize("stated", [0, 1024])
def test_a_wav_is_read_past_the_length_that_its_recorder_last_wrote(tmp_path, stated):
    sound = (tone(RATE) * 32767).astype("<i2").tobytes()
    with wave.open(file := io.BytesIO(), "wb") as recorder:
        recorder.setparams((1, 2, RATE, 0, "NONE", ""))
        recorder.writeframes(sound[:stated])
    assert_is_the_tone(read(tmp_path, file.getvalue() + sound[stated:]))


def test_a_tag_after_a_wav_is_no_sound(tmp_path):
    assert len(read(tmp_path, encoded("wav", "pcm_s16le", RATE) + b"ID3\3" + bytes(2000))) == RATE


def test_a_title_in_a_code_page_does_no_harm(tmp_path):
    content = encoded("matroska", "flac", title="Zolwie").replace(b"Zolwie", "Żółwie".encode("cp1250"))
    assert_is_the_tone(read(tmp_path, content))


def test_joined_recordings_are_read_whole(tmp_path):
    samples = read(tmp_path, encoded("adts", "aac", 48_000) + encoded("adts", "aac", 22_050))
    assert_is_the_tone(samples[:RATE])
    assert_is_the_tone(samples[RATE:])


def test_reads_m4a_whatever_its_name(tmp_path):
    write_m4a(tmp_path / "łódź.wav", tone(44_100), 44_100)
    assert_is_the_tone(read_audio(tmp_path / "łódź.wav"))


def test_an_mp3_that_states_no_length_is_read_to_its_end(tmp_path):
    # The first frames take the most bits, so a length guessed from them falls short.
    sound = np.concatenate([np.random.default_rng(0).uniform(-0.4, 0.4, 4410), tone(44_100, 2)])
    with av.open(str(tmp_path / "a.mp3"), "w", options={"write_xing": "0"}) as container:
        stream = container.add_stream("mp3", rate=44_100, layout="mono", options={"flags": "+qscale"})
        frame = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), format="fltp", layout="mono")
        frame.sample_rate = 44_100
        container.mux([*stream.encode(frame), *stream.encode(None)])
    with (tmp_path / "a.mp3").open("ab") as file:
        file.write(b"LYRICSBEGIN" + bytes(600))
    assert len(read_audio(tmp_path / "a.mp3")) / RATE == pytest.approx(2.1, abs=0.1)


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    soundfile.write("a.wav", tone(RATE), RATE)
    (tmp_path / "list.mp3").write_text("ffconcat version 1.0\nfile a.wav\n")
    with pytest.raises(RefereeError, match="nie jest nagraniem"):
        read_audio("list.mp3")


def test_neither_leading_silence_nor_a_faint_level_reaches_the_engine():
    assert np.array_equal(levelled(np.pad(tone(RATE), (5 * RATE + 7, 0))), levelled(tone(RATE)))
    assert np.abs(levelled(tone(RATE) / 500)).max() == pytest.approx(0.5)
    assert levelled(tone(RATE) / 20 + 0.03).min() == pytest.approx(-0.5, 0.01)
    assert not levelled(np.zeros(9, np.float32)).any()


def test_a_word_whose_room_was_rounded_to_silence_keeps_a_lead():
    quiet = np.round(np.pad(tone(RATE), (RATE, 0)) * 300) / 32768
    assert np.flatnonzero(levelled(quiet))[0] == 0.3 * RATE


def test_faintness_is_that_of_the_sound_without_its_offset():
    assert is_faint(tone(RATE) / 100 + 0.03)
    assert not is_faint(tone(RATE) / 30)
    assert not is_faint(np.zeros(9, np.float32))


def test_too_many_channels_are_named_as_the_cause(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros((100, 17)), RATE)
    with pytest.raises(RefereeError, match="ponad 16 kanałów"):
        read_audio(tmp_path / "a.wav")


@pytest.mark.parametrize("gains", [(1, 1), (0, 1), (1, -1), (0, 0, 1, 0, 0, 0)])
def test_a_silent_or_inverted_channel_does_no_harm(tmp_path, gains):
    soundfile.write(tmp_path / "a.wav", np.outer(tone(48_000), gains), 48_000)
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


def test_wild_floats_are_tamed(tmp_path):
    samples = tone(RATE) * 30_000
    samples[:3] = np.nan, np.inf, -np.inf
    soundfile.write(tmp_path / "a.wav", samples, RATE, "FLOAT")
    assert np.abs(read_audio(tmp_path / "a.wav")).max() == pytest.approx(1)


def test_each_bad_file_is_named_with_its_fault(tmp_path):
    (tmp_path / "text.wav").write_text("to nie jest nagranie")
    (tmp_path / "nothing.mp3").touch()
    (tmp_path / "folder").mkdir()
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), RATE)
    soundfile.write(tmp_path / "long.flac", np.zeros(61 * 8000), 8000)
    write_m4a(tmp_path / "long.m4a", tone(8000, 61), 8000)
    faults = {
        "absent.wav": "Nie ma pliku",
        "text.wav": "uszkodzony",
        "nothing.mp3": "uszkodzony",
        "folder": "to folder",
        "empty.wav": "puste",
        "long.flac": "ponad 60 s",
        "long.m4a": "ponad 60 s",
    }
    for name, fault in faults.items():
        with pytest.raises(RefereeError, match=fault) as raised:
            read_audio(tmp_path / name)
        assert name in str(raised.value)


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3", "m4a"])
@settings(max_examples=30)
@given(place=st.floats(0, 1), junk=st.binary(max_size=8), cut=st.booleans())
def test_a_damaged_file_gives_samples_or_a_message(tmp_path, suffix, place, junk, cut):
    path = tmp_path / f"a.{suffix}"
    (write_m4a if suffix == "m4a" else soundfile.write)(path, tone(RATE, 0.3), RATE)
    data = path.read_bytes()
    at = int(place**3 * len(data))
    path.write_bytes(data[:at] + junk + (b"" if cut else data[at + len(junk) :]))
    try:
        samples = read_audio(path)
    except RefereeError:
        return
    assert np.abs(samples).max(initial=0) <= 1
