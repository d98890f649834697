"""A private PulseAudio server whose one null sink is the room: what is played into it is heard from it."""

import contextlib
import ctypes.util
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from referee.samples import RATE, Samples

_SCRIPT = """
load-module module-native-protocol-unix auth-anonymous=1 socket={socket}
load-module module-null-sink sink_name=room rate=48000 norewinds=1
set-default-sink room
set-default-source room.monitor
"""
_ALSA = "pcm.!default { type pulse }\nctl.!default { type pulse }\n"


class VirtualDevice:
    """Give `environment` to a child process, and its default microphone and loudspeaker are this room."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._server: subprocess.Popen[bytes] | None = None
        self._players: list[subprocess.Popen[bytes]] = []
        (folder / "room.pa").write_text(_SCRIPT.format(socket=folder / "socket"))
        (folder / "asound.conf").write_text(_ALSA)

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | {
            "PULSE_SERVER": f"unix:{self._folder / 'socket'}",
            "PULSE_COOKIE": str(self._folder / "cookie"),
            # In place of the machine's configuration, so that a real sound card is never the default.
            "ALSA_CONFIG_PATH": str(self._folder / "asound.conf"),
        }

    def attach(self, name: str, other: "VirtualDevice") -> None:
        """Lists another room as a further device, like a headset, which is unplugged on its own."""
        server = other.environment["PULSE_SERVER"]
        with (self._folder / "asound.conf").open("a") as configuration:
            configuration.write(f'pcm.{name} {{ type pulse server "{server}" }}\n')

    def plug_in(self) -> None:
        private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self._folder))
        private["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={self._folder / 'no-bus'}"
        options = ["--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no"]
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "-F", str(self._folder / "room.pa"), *options],
            env=self.environment | private,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 60
        while self._control("get-source-mute", "room.monitor").returncode:
            if self._server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("PulseAudio did not start")
            time.sleep(0.1)

    def unplug(self) -> None:
        for process in [*self._players, self._server]:
            if process:
                process.kill()
                process.wait()
        self._players, self._server = [], None
        (self._folder / "socket").unlink(missing_ok=True)

    def mute(self, muted: bool = True) -> None:
        self._control("set-source-mute", "room.monitor", str(int(muted))).check_returncode()

    def play(self, samples: Samples, rate: int = RATE, wait: bool = False) -> None:
        """Starts a sound in the room, over any others. Sounds that must keep time belong in one call."""
        self._players = [player for player in self._players if player.poll() is None]
        with tempfile.TemporaryFile(dir=self._folder) as file:
            file.write(np.asarray(samples, dtype="<f4").tobytes())
            file.seek(0)
            shape = ["--format=float32le", "--channels=1", f"--rate={rate}", "--latency-msec=200"]
            player = subprocess.Popen(
                ["pacat", "--playback", "--raw", *shape], stdin=file, env=self.environment
            )
        self._players.append(player)
        if wait:
            player.wait(len(samples) / rate + 60)

    def _control(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(["pactl", *arguments], env=self.environment, capture_output=True, timeout=60)


def missing() -> str | None:
    """What to install, if this machine cannot make a virtual device."""
    programs = all(map(shutil.which, ["pulseaudio", "pactl", "pacat"]))
    plugin = any(any(Path("/usr").glob(f"lib*/{arch}alsa-lib/*pcm_pulse.so")) for arch in ("", "*/"))
    if programs and plugin and ctypes.util.find_library("portaudio"):
        return None
    return "pulseaudio pulseaudio-utils libasound2-plugins libportaudio2"


@contextlib.contextmanager
def open_device() -> Iterator[VirtualDevice]:
    # A folder of its own, as a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="room") as folder:
        device = VirtualDevice(Path(folder))
        try:
            device.plug_in()
            yield device
        finally:
            device.unplug()
