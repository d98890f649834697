"""A first run's failures, from the real pip and uv. CI itself is a first run that succeeds."""

import importlib.metadata
import os
import shutil
import socket
import subprocess
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest
from uv import find_uv_bin

from referee import libraries
from referee.errors import RefereeError
from referee.provision.hearing import open_hearing
from referee.provision.voices import prepare_voice
from scripts.bootstrap import environment, installers, machine
from scripts.bootstrap.environment import ROOT
from scripts.bootstrap.machine import Machine
from scripts.bootstrap.uv import Uv, program

HERE = machine.target(machine.this_machine())
VERSION = "{}.{}".format(*sys.version_info)


@pytest.mark.parametrize(
    ("computer", "target"),
    [
        (Machine("linux", "x86_64", "2.28"), machine.LINUX),
        (Machine("win32", "amd64", "10.0.19045"), machine.WINDOWS),
        (Machine("win32", "arm64", "10.0.26100"), machine.WINDOWS),
        (Machine("darwin", "arm64", "25.1.0"), machine.MAC),
        (Machine("darwin", "arm64", "22.6.0"), machine.MAC_13),
        (Machine("darwin", "x86_64", "24.0.0"), machine.INTEL_MAC),
    ],
)
def test_each_computer_gets_the_libraries_that_have_wheels_for_it(computer, target):
    assert machine.target(computer) == target


@pytest.mark.parametrize(
    ("computer", "cause"),
    [
        (Machine("linux", "aarch64", "2.36"), "procesorze aarch64"),
        (Machine("linux", "x86_64", "2.9"), "glibc 2.28"),
        (Machine("linux", "x86_64", ""), "glibc 2.28"),
        (Machine("win32", "x86", "10.0.19045"), "64-bitowego"),
        (Machine("win32", "arm64", "10.0.19045"), "Windows 11"),
        (Machine("win32", "amd64", "6.3.9600"), "Windows 10"),
        (Machine("darwin", "x86_64", "21.6.0"), "macOS 13"),
        (Machine("freebsd14", "amd64", "14.1"), "freebsd"),
    ],
)
def test_a_computer_without_wheels_is_told_why(computer, cause):
    with pytest.raises(RefereeError, match=cause):
        machine.target(computer)


@pytest.fixture
def no_index(monkeypatch):
    """The only index is a port of ours on which nothing listens."""
    for name in [
        name for name in os.environ if name.upper().startswith(("PIP_", "UV_")) or "PROXY" in name.upper()
    ]:
        monkeypatch.delenv(name)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}/simple"
        settings = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index, "UV_DEFAULT_INDEX": index}
        for name, value in (settings | {"UV_PYTHON_DOWNLOADS": "never", "UV_HTTP_RETRIES": "0"}).items():
            monkeypatch.setenv(name, value)
        yield


@pytest.fixture
def uv(tmp_path, no_index):
    installed = program(tmp_path / "uv", "uv")
    installed.parent.mkdir(parents=True)
    shutil.copy(find_uv_bin(), installed)
    (tmp_path / "pins.txt").write_text(f"uv=={importlib.metadata.version('uv')}\n")
    return Uv(tmp_path / "uv", tmp_path / "pins.txt")


def test_a_first_run_with_no_network_says_so_and_keeps_standard_output_clean(tmp_path, no_index):
    folder = tmp_path / "Michał Łoś"
    shutil.copytree(ROOT / "scripts" / "bootstrap", folder / "scripts" / "bootstrap")
    (folder / "referee").mkdir()
    for name in (
        "scripts/start",
        "scripts/__init__",
        "referee/__init__",
        "referee/errors",
        "referee/libraries",
    ):
        shutil.copy(ROOT / f"{name}.py", folder / f"{name}.py")
    # With -S, nothing that is installed here can be imported.
    command = [sys.executable, "-S", folder / "scripts" / "start.py", "--text", "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (1, "")
    assert "nie ma połączenia z internetem" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_uv_without_a_network_is_understood_too(uv, tmp_path):
    with pytest.raises(RefereeError, match="nie ma połączenia z internetem"):
        uv.run("pip", "install", "--no-cache", "-p", sys.executable, "--target", tmp_path, "numpy")


def test_a_missing_wheel_is_not_blamed_on_the_network(uv, tmp_path):
    with pytest.raises(RefereeError, match="w wersji dla tego komputera"):
        uv.run("pip", "install", "--no-index", "-p", sys.executable, "--target", tmp_path, "numpy")


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Failed to fetch `numpy`\n cause: No space left on device (os error 28)", "miejsca"),
        ("Za mało miejsca na dysku. (os error 112)", "miejsca"),
        ("error sending request\n cause: invalid peer certificate: Expired", "datę"),
        ("PermissionError: [WinError 5] Odmowa dostępu", "Nie mogę zapisać"),
        ("Downloading av\nerror: something new\n", "(error: something new)"),
    ],
)
def test_other_causes_are_named(output, cause):
    assert cause in installers.explain(output)


def test_a_full_disk_is_named_before_anything_is_fetched(monkeypatch, tmp_path, no_index):
    for name in ("TOOLS", "PYTHON", "_STAMP"):
        monkeypatch.setattr(environment, name, tmp_path / name)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100 * 10**6))
    with pytest.raises(RefereeError, match="brakuje 801 MB"):
        environment.install(HERE, [])
    assert not (tmp_path / "TOOLS" / "uv").exists()


def test_another_python_is_found_or_else_named(uv, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys._base_executable).parent))
    found = uv.find_python(HERE._replace(pythons=(VERSION, "3.99")))
    assert environment.build_of(found) == f"cpython-{VERSION}-{HERE.build}"
    with pytest.raises(RefereeError, match=r"Zainstaluj obok Pythona 3\.99"):
        uv.find_python(HERE._replace(pythons=("3.98", "3.99")))


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_an_environment_whose_python_was_removed_is_not_ready(monkeypatch, tmp_path):
    venv.create(tmp_path, symlinks=True)
    monkeypatch.setattr(environment, "PYTHON", program(tmp_path, "python"))
    monkeypatch.setattr(environment, "_STAMP", tmp_path / "installed")
    environment._STAMP.write_text(f"{environment._fingerprint(HERE)}\ntest")
    assert [environment.is_ready(HERE, extras) for extras in ([], ["test"], ["reference"])] == [
        True,
        True,
        False,
    ]
    environment.PYTHON.unlink()
    environment.PYTHON.symlink_to(tmp_path / "removed")
    assert not environment.is_ready(HERE, [])


@pytest.mark.parametrize(
    "fetch", [open_hearing, lambda: prepare_voice("pl_PL-gosia-medium")], ids=["model", "voice"]
)
def test_without_visual_cpp_nothing_is_fetched_or_called_damaged(fetch, monkeypatch, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing it')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path / "data"))
    with pytest.raises(RefereeError) as raised:
        fetch()
    assert str(raised.value) == libraries.NO_VISUAL_CPP
    assert not (tmp_path / "data").exists()
