import errno
import os
from pathlib import Path

import pytest

from referee.cli.main import main
from referee.errors import RefereeError
from referee.storage.settings import Settings, change_settings, read_settings

SAMPLE = (Path(__file__).parents[1] / "samples" / "settings-v1.json").read_bytes()


@pytest.fixture
def file(state_folder):
    state_folder.mkdir()
    return state_folder / "settings.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_saved_it(file, encoding):
    file.write_bytes(SAMPLE.decode().encode(encoding))
    assert read_settings() == Settings("USB Audio Device: - (hw:1,0)", None, "pl_PL-gosia-medium", 1.2)


def test_settings_survive_a_round_trip():
    assert read_settings() == Settings()
    change_settings(microphone='Mikrofon "Żak"', speed=0.7)
    assert (
        change_settings(voice="espeak") == read_settings() == Settings('Mikrofon "Żak"', None, "espeak", 0.7)
    )


@pytest.mark.parametrize(
    "content",
    [
        b"",
        SAMPLE[:40],
        b"\xff\x00\xfe",
        b"[" * 5000,
        b'{"speed": 1}',
        b'{"version": 1, "speed": 0}',
        b'{"version": 1, "speed": NaN}',
        b'{"version": 1, "microphone": 3}',
        b'{"version": 1, "voice": "a\\u0000"}',
        b'{"version": 1, "voice": "\\ud800"}',
    ],
    ids=lambda content: repr(content[-20:]),
)
def test_a_damaged_file_is_named_and_kept_aside_by_the_next_choice(file, content):
    file.write_bytes(content)
    with pytest.raises(RefereeError, match=r"settings\.json z ustawieniami jest uszkodzony"):
        read_settings()
    assert main(["settings", "--speed", "1,2"]) == 0
    assert read_settings() == Settings(speed=1.2)
    assert file.with_suffix(".damaged").read_bytes() == content


def test_a_newer_file_is_left_alone(file, capsys):
    file.write_text('{"version": 2, "speed": "fast"}')
    assert main(["settings", "--speed", "1.2"]) == 1
    assert capsys.readouterr().err.count("nowsza wersja") == 1
    assert file.read_text() == '{"version": 2, "speed": "fast"}'


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "miejsca"), (errno.EROFS, "uprawnienia")])
def test_a_failed_write_keeps_the_old_settings(file, monkeypatch, code, cause):
    def fail(_):
        raise OSError(code, os.strerror(code))

    file.write_bytes(SAMPLE)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(RefereeError, match=cause):
        change_settings(speed=1.0)
    assert [path.read_bytes() for path in file.parent.iterdir()] == [SAMPLE]
