"""What a live game asks of the system, as strace sees it. That covers the libraries' native code too."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.storage.folders import data_folder
from tests.command import referee, without_network
from tests.virtual_device import virtual_device

TRACE = ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "signal=none", "-e", "trace=%network,%file"]
GAME = ["play", "--json", "--players", "Ala,Bartek,Celina,Darek", "--letters", "t", "--themes", "Płynie"]
# These could turn a library's reporting off for it, or send its files past the empty home.
INHERITED = ("ORT_", "HF_", "XDG_", "CI", "DO_NOT_TRACK")
WRITING = re.compile(r"\b(mkdir|creat|rename|link|symlink|truncate)\w*\(|O_WRONLY|O_RDWR|O_CREAT")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """One attempt, with the microphone, the model, the voice and the page all running."""
    if not shutil.which("strace"):
        pytest.skip("needs strace")
    folder = tmp_path_factory.mktemp("game")
    for name in ("home", "temporary"):
        (folder / name).mkdir()
    assert referee("setup", REFEREE_STATE=str(folder / "state")).returncode == 0
    places = {
        "HOME": folder / "home",
        "TMPDIR": folder / "temporary",
        "REFEREE_STATE": folder / "state",
        "REFEREE_DATA": data_folder(),
    }
    with virtual_device() as device:
        kept = {name: value for name, value in device.environment.items() if not name.startswith(INHERITED)}
        with subprocess.Popen(
            [*without_network(), *TRACE, "-o", folder / "trace", sys.executable, "-m", "referee", *GAME],
            env=kept | places | {"PYTHONDONTWRITEBYTECODE": "1"},
            cwd=folder / "home",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            # A run in the background inherits a Ctrl+C that is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            watchdog = threading.Timer(300, os.killpg, (process.pid, signal.SIGKILL))
            watchdog.start()
            process.stdin.write(b"Ala: ! Londyn\nAla: Tamiza + Bartek: Tamiza\n")
            process.stdin.flush()
            ruled = any(json.loads(line)["event"] == "ruling" for line in process.stdout)
            os.killpg(process.pid, signal.SIGINT)
            process.communicate(timeout=60)
            watchdog.cancel()
        sound_server = Path(device.environment["PULSE_COOKIE"]).parent
    assert ruled
    calls = (folder / "trace").read_text(errors="replace").splitlines()
    return SimpleNamespace(folder=folder, calls=calls, sound_server=sound_server)


def test_a_command_without_network_has_only_a_loopback():
    show = "import socket; print(*(name for _, name in socket.if_nameindex()))"
    assert subprocess.check_output([*without_network(), sys.executable, "-c", show]).split() == [b"lo"]


def test_a_game_tries_no_address_and_writes_only_in_its_own_folders(game):
    addressed = [call for call in game.calls if "sa_family=AF_INET" in call]
    assert any("bind(" in call for call in addressed), "the trace missed the page's server"
    assert [call for call in addressed if re.search(r"\b(connect|send\w*)\(", call)] == []

    written = {path for call in game.calls if WRITING.search(call) for path in re.findall(r'"(.*?)"', call)}
    assert any(path.endswith(".jsonl") for path in written), "the trace missed the journal"
    own = tuple(map(str, ["/dev/", game.sound_server, game.folder / "state", data_folder()]))
    # The system's voice can only speak into a file, which is read and removed at once.
    voice = re.compile(re.escape(str(game.folder / "temporary")) + r"/\w+(/speech\.wav)?")
    assert {path for path in written if not path.startswith(own) and not voice.fullmatch(path)} == set()
    assert list((game.folder / "home").iterdir()) == []
