"""What Linux has to supply. On Windows and macOS the wheels bring all that a game needs."""

from __future__ import annotations

import ctypes.util
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from scripts.bootstrap.installers import say

_INSTALLERS = {
    "apt-get": ["install", "-y"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}
# What each need is called by each installer above.
_PACKAGES = {
    "venv": (f"python3.{sys.version_info.minor}-venv", "python3-pip", "python-pip"),
    "portaudio": ("libportaudio2", "portaudio", "portaudio"),
    "pulseaudio": ("pulseaudio", "pulseaudio", "pulseaudio"),
    "pactl": ("pulseaudio-utils", "pulseaudio-utils", "libpulse"),
    "alsa-pulse": ("libasound2-plugins", "alsa-plugins-pulseaudio", "alsa-plugins"),
    "chromium": ("chromium", "chromium", "chromium"),
    "espeak-ng": ("espeak-ng", "espeak-ng", "espeak-ng"),
    "strace": ("strace", "strace", "strace"),
    "ip": ("iproute2", "iproute", "iproute2"),
}

PLAYING = ("portaudio",)
REHEARSING = (*PLAYING, "pulseaudio", "pactl", "alsa-pulse")
# eSpeak is the system voice that pyttsx3 finds. The last two cut a game off from the network and watch it.
TESTING = (*REHEARSING, "chromium", "espeak-ng", "ip", "strace")


def install(needs: Sequence[str]) -> None:
    """A failure is not fatal: a typed game needs none of them, and the referee names what it lacks."""
    found = [(at, name) for at, name in enumerate(_INSTALLERS) if shutil.which(name)]
    if sys.platform != "linux" or not found:
        return
    at, installer = found[0]
    packages = [_PACKAGES[need][at] for need in needs if not _present(need)]
    if not packages:
        return
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    say(f"Instaluję pakiety systemowe: {', '.join(packages)}. System może zapytać o hasło.")
    if installer == "apt-get":
        _run([*as_root, installer, "update"])
    command = [*as_root, installer, *_INSTALLERS[installer], *packages]
    if not _run(command):
        say(f"Nie udało się. Poproś administratora o wykonanie: {' '.join(command)}")


def _present(need: str) -> bool:
    if need == "venv":
        return importlib.util.find_spec("ensurepip") is not None
    if need == "portaudio":
        return ctypes.util.find_library(need) is not None
    if need == "alsa-pulse":
        return any(any(Path("/usr").glob(f"lib*/{arch}alsa-lib/*pcm_pulse.so")) for arch in ("", "*/"))
    return bool(shutil.which(need) or (need == "chromium" and shutil.which("chromium-browser")))


def _run(command: list[str]) -> bool:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    try:
        done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except OSError:
        return False
    return done.returncode == 0
