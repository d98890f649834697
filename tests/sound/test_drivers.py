"""Faults of sound drivers that the virtual device cannot show, acted out by a stand-in for PortAudio."""

import contextlib
import os
import sys
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

from referee.errors import MicrophoneLostError
from referee.samples import RATE
from referee.sound import device, driver, streams
from referee.sound.device import DeviceRoom
from tests.command import referee
from tests.virtual_device import virtual_device

NATIVE = 48_000


class PortAudioError(Exception):
    pass


class Stream:
    """Gives a 440 Hz tone. Like PortAudio's, it ends quietly when its callback raises."""

    def __init__(self, samplerate, blocksize, channels, callback, **options):
        if samplerate != NATIVE or not channels:
            raise PortAudioError("Invalid sample rate or number of channels")
        self.options = options
        self.callback, self._shape, self._closed = callback, (blocksize, channels), threading.Event()
        self.start = threading.Thread(target=self._run, daemon=True).start
        self.close = self._closed.set

    def _run(self):
        position, (frames, channels) = 0, self._shape
        with contextlib.suppress(TypeError):
            while not self._closed.wait(0.02):
                tone = np.sin(2 * np.pi * 440 * np.arange(position, position + frames) / NATIVE)
                self.callback(np.tile(tone[:, None], channels).astype(np.float32), frames)
                position += frames


class PortAudio:
    """Its list of devices changes only when it is started again."""

    PortAudioError = PortAudioError
    InputStream = OutputStream = Stream
    default = SimpleNamespace(hostapi=0)

    def __init__(self):
        self.plugged = ["Laptop", "USB Audio (hw:1,0)"]
        self._initialize()

    def _initialize(self):
        shape = {
            "max_input_channels": 1,
            "max_output_channels": 2,
            "default_samplerate": NATIVE,
            "hostapi": 0,
        }
        self._listed = [{"index": index, "name": name, **shape} for index, name in enumerate(self.plugged)]

    def _terminate(self):
        self._listed = []

    _exit_handler = _terminate

    def query_devices(self, kind=None):
        return self._listed[0] if kind else self._listed

    def query_hostapis(self):
        return [{"name": "ALSA"}]


@pytest.fixture(autouse=True)
def portaudio(monkeypatch):
    fake = PortAudio()
    for module in (driver, streams):
        monkeypatch.setattr(module, "portaudio", lambda: fake)
    monkeypatch.setattr(driver, "_try_starting", lambda: None)
    monkeypatch.setattr(driver, "_hung", threading.Event())
    monkeypatch.setattr(device, "time", SimpleNamespace(sleep=lambda _: None))
    return fake


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def room(portaudio, warnings):
    with contextlib.closing(DeviceRoom("USB Audio (hw:1,0)", None, warnings.append)) as room:
        yield room


def loss(room):
    with pytest.raises(MicrophoneLostError) as lost:  # noqa: PT012
        for _ in range(1000):
            room.listen()
    return str(lost.value)


def break_callbacks(room):
    room._microphone._stream.callback = None
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(device, "_PATIENCE", 0.1)
        return loss(room)


def test_a_device_that_refuses_16_khz_is_resampled(room):
    heard = np.concatenate([room.listen().samples for _ in range(10)])
    assert np.abs(np.fft.rfft(heard, RATE)).argmax() == pytest.approx(440, abs=2)


def test_without_a_loudspeaker_it_warns_and_plays_to_nobody(portaudio, warnings):
    for listed in portaudio.query_devices():
        listed["max_output_channels"] = 0
    with contextlib.closing(DeviceRoom(warn=warnings.append)) as room:
        assert [room.play(np.ones(RATE, dtype=np.float32), RATE) for _ in range(2)] == [0, 1]
        assert not room.listen().own_voice
    assert warnings == ["Nie widzę głośnika, więc moje słowa będą tylko na ekranie."]


@pytest.mark.parametrize("stream_survives", [True, False])
def test_a_laptop_that_slept_is_noticed_and_the_clock_goes_on_from_where_it_stood(
    room, monkeypatch, stream_survives
):
    room.listen()
    if not stream_survives:
        room._microphone._stream.close()
    later = SimpleNamespace(time=lambda: time.time() + 3600, perf_counter=time.perf_counter)
    monkeypatch.setattr(streams, "time", later)
    assert "uśpienie" in loss(room)
    lost_at = room.now
    assert room.reopen()
    room.listen()
    assert room.now == pytest.approx(lost_at + 0.02)


def test_the_chosen_microphone_is_awaited_and_found_in_another_socket(room, portaudio, warnings):
    portaudio.plugged = ["Laptop"]
    assert "Podłącz" in break_callbacks(room)
    assert not room.reopen()
    portaudio.plugged = ["Laptop", "Camera (hw:1,0)", "USB Audio (hw:2,0)"]
    assert room.reopen()
    assert (room.microphone_name, warnings) == ("USB Audio (hw:2,0)", [])


def test_the_default_microphone_stands_in_for_one_that_does_not_come_back(room, portaudio, warnings):
    portaudio.plugged = ["Laptop"]
    break_callbacks(room)
    assert any(room.reopen() for _ in range(10))
    assert room.microphone_name == "Laptop"
    assert warnings == ["Nie widzę mikrofonu „USB Audio (hw:1,0)”, więc słucham przez domyślny."]


def test_a_stream_that_hangs_as_it_closes_holds_up_neither_reopening_nor_the_exit(
    room, portaudio, monkeypatch
):
    break_callbacks(room)
    release = threading.Event()
    room._microphone._stream.close = release.wait
    portaudio._terminate = (restarts := []).clear
    portaudio._initialize = lambda: restarts.append(True)
    monkeypatch.setattr(driver.atexit, "unregister", (dropped := []).append)
    assert room.reopen()
    assert (restarts, dropped) == ([], [portaudio._exit_handler])
    release.set()


ARRAY = "Zestaw mikrofonów (Realtek(R) Audio)"


@pytest.fixture
def windows(portaudio):
    """Each device is listed under MME, with its name cut short, and again under WASAPI."""
    portaudio.plugged = [ARRAY[:31], "Słuchawki", "Słuchawki", ARRAY]
    portaudio._initialize()
    portaudio._listed[2]["hostapi"] = portaudio._listed[3]["hostapi"] = 1
    wasapi = {"name": "Windows WASAPI", "devices": [2, 3], "default_input_device": 3}
    portaudio.query_hostapis = lambda: [{"name": "MME"}, wasapi]
    portaudio.WasapiSettings = lambda **_: SimpleNamespace(_streaminfo=SimpleNamespace())
    portaudio._lib = SimpleNamespace(eStreamOptionRaw="raw")
    return portaudio


def opened(name=None):
    with contextlib.closing(streams.open_microphone(name)) as microphone:
        return SimpleNamespace(name=microphone.name, **microphone._stream.options)


@pytest.mark.parametrize(("chosen", "index"), [(None, 3), (ARRAY[:31], 3), ("Słuchawki", 2)])
def test_windows_is_listened_to_in_raw_mode_under_the_saved_name(windows, chosen, index):
    stream = opened(chosen)
    assert (stream.device, stream.extra_settings._streaminfo.streamOption) == (index, "raw")
    assert stream.name == (chosen or ARRAY[:31])


@pytest.mark.parametrize(
    "fault", [{"default_samplerate": 1}, {"name": "Inny"}], ids=["refuses", "is missing"]
)
def test_the_usual_mode_stands_in_when_the_raw_one(windows, fault):
    windows._listed[3].update(fault)
    stream = opened(ARRAY[:31])
    assert (stream.device, stream.extra_settings) == (0, None)


def test_a_mac_is_not_asked_for_a_buffer_that_would_delay_rulings(monkeypatch):
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform="darwin"))
    assert opened().latency < 0.1


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
def test_an_empty_alsa_configuration_gets_a_message():
    virtual_device()  # Skips the test without PortAudio.
    done = referee("settings", "--microphone", "Studyjny", ALSA_CONFIG_PATH=os.devnull)
    assert done.returncode == 1
    # Later releases of PortAudio survive it, and list no device.
    assert "ALSA" in done.stderr or "Nie widzę mikrofonu" in done.stderr
