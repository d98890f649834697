"""Runs the referee with the Windows wheels under Wine, from a path with Polish letters. See docs/install.md.

It needs Debian's `wine64` and `binutils`, micromamba, and the packages of scripts/rehearse.
"""

import argparse
import json
import os
import pty
import select
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from referee.samples import RATE
from scripts.bootstrap import ROOT
from scripts.measuring.virtual_device import open_device

WINE, SERVER = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver"
HOME = "Michał Łoś"
PYTHON = rf"C:\{HOME}\.venv\Scripts\python.exe"
PLAY = (
    "play",
    "--text",
    "--json",
    "--players",
    "Ala,Bartek,Celina,Darek",
    "--letters",
    "ś",
    "--themes",
    "Zima",
)
GAME = "Ala: ! ciężki\r\nAla: śnieg + Bartek: śnieg\r\n"
# NumPy needs the real C runtime. The rest keeps Wine from opening windows.
OVERRIDES = "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"
# The command line offers no way to save the voice, nor to ask how the microphone was opened.
RENDER = """
import soundfile
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser
with Synthesiser() as voice:
    soundfile.write("słowo.wav", *voice.render("lokomotywa"))
    (one, rate), (two, _) = (voice.render("lokomotywa", player) for player in PLAYER_VOICES[:2])
    soundfile.write("chór.wav", (one[: len(two)] + two[: len(one)]) / 2, rate)
"""
CAPTURE = """
import numpy as np
from referee.sound.driver import device_names
from referee.sound.streams import Microphone
for name in (None, device_names("input")[-1]):
    microphone = Microphone(name, raw=True)
    heard = np.concatenate([microphone.read(30) for _ in range(100)])[-16_000:]
    microphone.close()
    print(np.abs(np.fft.rfft(heard, 16_000)).argmax())
"""


class Windows:
    """A Wine prefix with a bare Python, and a copy of the project as its ZIP would unpack."""

    def __init__(self, prefix: Path) -> None:
        self._prefix, self._home = prefix, prefix / "drive_c" / HOME
        self._settings = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": OVERRIDES,
            "WINEPATH": r"C:\Python",
            "LC_ALL": "C.UTF-8",
            "REFEREE_DATA": rf"C:\{HOME}\dane",
            "REFEREE_STATE": rf"C:\{HOME}\gry",
            "PYTHONPATH": "",
        }

    def start(self) -> None:
        self._prefix.mkdir(parents=True, exist_ok=True)
        # Wine's services would keep the first pipe open for as long as they live.
        for command in ([SERVER, "-p"], [WINE, "winecfg", "-v", "win10"]):
            quiet = subprocess.DEVNULL
            subprocess.run(command, env=os.environ | self._settings, stdout=quiet, stderr=quiet, check=True)
        if not (self._prefix / "drive_c" / "Python").exists():
            self._install_python(self._prefix / "drive_c")
        for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]:
            (self._home / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self._home / name)

    @staticmethod
    def _install_python(drive: Path) -> None:
        # Later Pythons copy files with a call that Wine 8 lacks.
        conda = ["micromamba", "create", "-qy", "-c", "conda-forge", "--platform", "win-64", "python=3.11"]
        subprocess.run([*conda, "-p", drive / "Python"], check=True)
        for pattern in ("ffi-*.dll", "lib*.dll", "sqlite3.dll"):  # Where python.org's installer puts them.
            for library in (drive / "Python" / "Library" / "bin").glob(pattern):
                shutil.copy(library, drive / "Python" / "DLLs")
        # Programs in Rust, such as uv, take random numbers from a library that Wine 8 lacks too.
        (drive / "random.def").write_text(
            "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        library = drive / "windows" / "system32" / "bcryptprimitives.dll"
        subprocess.run(
            ["ld", "-m", "i386pep", "--dll", "-e", "0", drive / "random.def", "-o", library], check=True
        )

    def stop(self) -> None:
        subprocess.run([SERVER, "-k"], env=os.environ | self._settings, check=False)

    def run(self, *command: str, typed: bytes = b"", **settings: str) -> subprocess.CompletedProcess[bytes]:
        environment = os.environ | settings | self._settings
        environment["WINEDLLOVERRIDES"] += settings.get("WINEDLLOVERRIDES", "")
        return subprocess.run(
            [WINE, *command], input=typed, capture_output=True, cwd=self._home, env=environment
        )

    def referee(self, *arguments: str, typed: bytes = b"", **settings: str) -> list[dict[str, Any]]:
        done = self.run("python", r"scripts\start.py", *arguments, "--json", typed=typed, **settings)
        return _records(done)

    def type_into_a_console(self, replies: dict[str, str], *arguments: str) -> str:
        """Types each reply once its cue is on the screen. Wine makes a Windows console of a terminal."""
        keyboard, terminal = pty.openpty()
        command = [WINE, "cmd", "/c", "chcp", "852", "&", "python", r"scripts\start.py", *arguments]
        with subprocess.Popen(
            ["setsid", "--ctty", *command],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            cwd=self._home,
            env=os.environ | self._settings,
        ) as process:
            shown = b""
            for awaited, keys in replies.items():
                deadline = time.monotonic() + 180
                while awaited.encode() not in shown and time.monotonic() < deadline:
                    if select.select([keyboard], [], [], 1)[0]:
                        shown += os.read(keyboard, 1 << 16)
                os.write(keyboard, keys.encode())
            process.terminate()
        return shown.decode(errors="replace")


def _records(done: subprocess.CompletedProcess[bytes]) -> list[dict[str, Any]]:
    if b"Traceback" in done.stderr or not done.stdout.strip():
        raise RuntimeError(done.stderr.decode(errors="replace")[-2000:])
    return [json.loads(line) for line in done.stdout.splitlines()]


def _rulings(events: list[dict[str, Any]]) -> object:
    return [(event["clue"], event["result"]) for event in events if event["event"] == "ruling"]


def launcher(windows: Windows) -> tuple[object, object]:
    done = windows.run("cmd", "/c", "Graj-Windows.bat", *PLAY, typed=GAME.encode("cp852"))
    return _rulings(_records(done)), [("ciężki", "won")]


def console(windows: Windows) -> tuple[object, object]:
    clue, answer, _ = GAME.split("\n")
    shown = windows.type_into_a_console({"turn_started": clue, "countdown": answer, "fouls": "\x03"}, *PLAY)
    wanted = ['"clue": "ciężki"', '"result": "won"']
    return [words for words in wanted if words in shown], wanted


def check(windows: Windows) -> tuple[object, object]:
    (record,) = windows.referee("check", "--letter", "ś", "--word", "śnieg", "--clue", "śnieżny")
    return record["fouls"], ["clue_same_stem"]


def voice(windows: Windows) -> tuple[object, object]:
    done = windows.run(PYTHON, "-P", "-c", RENDER)
    return (done.returncode, done.stderr.decode(errors="replace")), (0, "")


def setup(windows: Windows) -> tuple[object, object]:
    return windows.referee("setup")[0]["ready"], True


def hear(windows: Windows) -> tuple[object, object]:
    return windows.referee("hear", "słowo.wav")[0]["word"], "lokomotywa"


def judge(windows: Windows) -> tuple[object, object]:
    (record,) = windows.referee("judge", "--letter", "l", "chór.wav")
    return (record["outcome"] in ("same", "unsure"), record["word"]), (True, "lokomotywa")


def no_visual_cpp(windows: Windows) -> tuple[object, object]:
    findings = windows.referee("doctor", WINEDLLOVERRIDES=";msvcp140=d", PULSE_SERVER="unix:/dev/null")
    return [finding["check"] for finding in findings if "Visual C++" in finding["text"]], ["model", "voice"]


def raw_microphone(windows: Windows) -> tuple[object, object]:
    with open_device() as device:
        device.play((np.sin(2 * np.pi * 440 * np.arange(300 * RATE) / RATE) / 2).astype(np.float32))
        done = windows.run(PYTHON, "-P", "-c", CAPTURE, typed=b"", **device.environment)
    return [abs(int(hertz) - 440) < 10 for hertz in done.stdout.split()] or done.stderr, [True, True]


# Each gives what it found and what is right. `hear` and `judge` are given what `voice` rendered.
STEPS: dict[str, Callable[[Windows], tuple[object, object]]] = {
    step.__name__: step
    for step in (launcher, console, check, voice, setup, hear, judge, no_visual_cpp, raw_microphone)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, default=ROOT / "build" / "wine", help="kept for the next run")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS)
    args = parser.parse_args()
    windows, failed = Windows(args.prefix.absolute()), 0
    try:
        windows.start()
        for name in args.only:
            found, right = STEPS[name](windows)
            print(f"{name}: {'ok' if found == right else 'FAILED'}, {found}", flush=True)
            failed += found != right
    finally:
        windows.stop()
    print(f"{len(args.only) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
