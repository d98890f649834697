"""PortAudio, with its crashes and hangs fenced off, and the devices that it lists."""

import atexit
import contextlib
import functools
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, Literal

from referee.errors import RefereeError
from referee.libraries import REINSTALL

Kind = Literal["input", "output"]

# Linux and Windows put a number into a device's name that changes with the socket that it is plugged into.
_SOCKET = re.compile(r"(?<=\(hw:)\d+|(?<=\()\d+- ")
_hung = threading.Event()


@functools.cache
def portaudio() -> Any:
    _try_starting()
    try:
        import sounddevice
    except OSError:
        remedy = (
            "Zainstaluj ją: sudo apt install libportaudio2 (Fedora: sudo dnf install portaudio)"
            if sys.platform == "linux"
            else REINSTALL
        )
        raise RefereeError(f"Brakuje biblioteki dźwięku PortAudio. {remedy}") from None
    except Exception as error:  # The import starts PortAudio, whose error class comes with the import.
        raise RefereeError(f"System dźwięku nie działa ({error}). Uruchom komputer ponownie.") from None
    return sounddevice


def _try_starting() -> None:
    """In a child process, since PortAudio aborts where ALSA's configuration defines no device."""
    if sys.platform != "linux":
        return
    command = [sys.executable, "-P", "-c", "import sounddevice"]
    with contextlib.suppress(subprocess.TimeoutExpired):
        if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=30).returncode >= 0:
            return
    raise RefereeError(
        "System dźwięku nie daje się uruchomić. Podłącz mikrofon i uruchom komputer ponownie. Jeśli to nie "
        "pomoże, napraw ustawienia ALSA (plik ~/.asoundrc) albo graj z klawiatury, z opcją --text."
    )


def attempt(action: Callable[[], object], seconds: float) -> None:
    """Runs what may fail or hang for ever on a device that has gone."""

    def run() -> None:
        with contextlib.suppress(Exception):
            action()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if thread.is_alive():
        # Stopping PortAudio would now hang too, be it to restart it or to exit.
        _hung.set()
        atexit.unregister(portaudio()._exit_handler)


def rescan() -> None:
    """PortAudio lists devices only as it starts, so it is started again. No stream may be open."""
    if not _hung.is_set():
        _try_starting()
        attempt(lambda: (portaudio()._terminate(), portaudio()._initialize()), 5)


def _devices(kind: Kind) -> list[Any]:
    devices = [device for device in portaudio().query_devices() if device[f"max_{kind}_channels"]]
    if sys.platform == "win32":
        # Windows lists each device again for each of its sound systems.
        return [device for device in devices if device["hostapi"] == portaudio().default.hostapi]
    return devices


def device_names(kind: Kind) -> list[str]:
    return list(dict.fromkeys(device["name"] for device in _devices(kind)))


def find_device(name: str | None, kind: Kind) -> Any:
    """With no name, the system's choice. Raises `LookupError` or PortAudio's error."""
    if name is None:
        return portaudio().query_devices(kind=kind)
    alike = [device for device in _devices(kind) if _SOCKET.sub("", device["name"]) == _SOCKET.sub("", name)]
    if not alike:
        raise LookupError(name)
    return max(alike, key=lambda device: device["name"] == name)


def raw_mode(microphone: Any | None) -> tuple[Any, Any]:
    """That microphone, or the system's, under WASAPI, and the settings that bypass its maker's filters.

    Raises `LookupError` where there is no WASAPI, or no telling which of its devices is meant.
    """
    audio = portaudio()
    wasapi = {system["name"]: system for system in audio.query_hostapis()}["Windows WASAPI"]
    inputs = [d for d in audio.query_devices() if d["index"] in wasapi["devices"] and d["max_input_channels"]]
    if microphone is None:
        twins = [device for device in inputs if device["index"] == wasapi["default_input_device"]]
    else:
        # The default sound system, MME, cuts names at 31 characters.
        twins = [device for device in inputs if device["name"][:31].strip() == microphone["name"].strip()]
    if len(twins) != 1:
        raise LookupError(microphone)
    settings = audio.WasapiSettings(auto_convert=True)
    # sounddevice declares this option but has no argument for it. A driver that lacks it ignores it.
    settings._streaminfo.streamOption = audio._lib.eStreamOptionRaw
    return twins[0], settings
