"""The real room, on a virtual device. PortAudio reads the environment once, so each room is a process."""

import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from referee.samples import RATE
from referee.sound.device import MuteWatch
from referee.sound.room import BLOCK
from tests.sound import puppet
from tests.virtual_device import virtual_device


@pytest.fixture
def device():
    with virtual_device() as device:
        yield device


@pytest.fixture
def ask(device):
    """Runs one of the puppet's functions in a process that has the device."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(puppet.enter, dict(device.environment)).result(120)
        yield lambda function, *arguments: pool.submit(function, *arguments).result(120)
        pool.submit(puppet.leave).result(120)


def test_it_hears_its_own_echo_on_its_clock_and_a_player_who_spoke_while_it_was_busy(
    device, ask, synthesiser
):
    ask(puppet.open_room)
    start, first_own_voice, lag_measured = ask(
        puppet.speak, "Runda pierwsza. Litera T jak Tomek. Zaczynamy grę."
    )
    assert first_own_voice <= start
    assert lag_measured
    # Nobody listens now, as while the recogniser works.
    samples, rate = synthesiser.render("lokomotywa")
    device.play(0.5 * samples, rate, wait=True)
    time.sleep(1)
    assert ask(puppet.next_speech, 30) == pytest.approx(len(samples) / rate, abs=0.3)


def test_an_unplugged_microphone_is_reported_and_comes_back(device, ask, synthesiser):
    ask(puppet.open_room)
    device.unplug()
    message, lost_at = ask(puppet.wait_for_loss)
    assert "Podłącz" in message
    assert ask(puppet.reopen, 1) is None
    device.plug_in()
    assert ask(puppet.reopen, 20) == lost_at
    device.play(*synthesiser.render("lokomotywa"))
    assert ask(puppet.next_speech, 30)


def test_a_muted_microphone_is_reported_and_comes_back(device, ask, synthesiser):
    ask(puppet.open_room)
    device.mute()
    message, lost_at = ask(puppet.wait_for_loss)
    assert "wyciszony" in message
    assert ask(puppet.reopen, 1) is None
    device.mute(False)
    device.play(*synthesiser.render("Halo, czy teraz nas słychać?"))
    assert ask(puppet.reopen, 30) == lost_at


def test_a_chosen_device_is_used_and_the_default_stands_in_for_a_missing_one(device, ask):
    with virtual_device() as headset:
        device.attach("headset", headset)
        assert ask(puppet.open_room, "headset", "Kolumny") == [
            "Nie widzę głośnika „Kolumny”, więc mówię przez domyślny."
        ]
        assert ask(puppet.device_names) == ("headset", "default")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere PortAudio comes with sounddevice")
def test_without_portaudio_the_message_gives_the_install_command():
    program = (
        "import ctypes.util; ctypes.util.find_library = lambda name: None\n"
        "from referee.sound.streams import Aloud; assert Aloud.open() is None\n"
        "from referee.sound.device import DeviceRoom; DeviceRoom()"
    )
    environment = os.environ | {"PYTHONUTF8": "1"}
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment)
    assert "RefereeError: Brakuje biblioteki dźwięku PortAudio" in result.stderr
    assert "apt install libportaudio2" in result.stderr


HISS, QUIET = [("sound", False, 20)], [("zeros", False, 10)]
UNHEARD, ECHO, REPLY = [("zeros", True, 8)], [("echo", True, 4)], [("sound", False, 1)]


@pytest.mark.parametrize(
    ("stretches", "alarms"),
    [
        pytest.param(QUIET * 60, 0, id="a quiet virtual device"),
        pytest.param(ECHO * 10 + REPLY + QUIET * 6, 0, id="a gated microphone"),
        pytest.param((UNHEARD + HISS) * 5, 0, id="a laptop that cancels its echo"),
        pytest.param((UNHEARD + REPLY + QUIET + UNHEARD + QUIET) * 5, 0, id="and has a gate too"),
        pytest.param(ECHO + (UNHEARD + QUIET + REPLY) * 5, 1, id="and let the first echo through"),
        pytest.param(UNHEARD + QUIET, 1, id="no permission"),
        pytest.param(ECHO + UNHEARD + QUIET, 1, id="its echo stopped"),
        pytest.param((HISS + QUIET) * 2, 2, id="its hiss stopped twice"),
        pytest.param((UNHEARD + REPLY * 5) * 4 + QUIET, 1, id="its hiss stopped between cancelled echoes"),
    ],
)
def test_zeros_mean_muting_only_where_there_should_be_sound(stretches, alarms):
    watch, hears_itself, verdicts = MuteWatch(), False, []
    for kind, own_voice, seconds in stretches:
        hears_itself |= kind == "echo"
        block = np.full(BLOCK, 1e-4 * (kind != "zeros"), dtype=np.float32)
        verdicts += [watch.is_muted(block, own_voice, hears_itself) for _ in range(seconds * RATE // BLOCK)]
    assert sum(verdicts) == alarms
