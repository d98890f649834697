import io
import json
import socket
import sys

import pytest

from referee.cli import choices, settings
from referee.cli.main import main
from referee.storage.settings import Settings, read_settings
from tests.command import referee

GAME = ["play", "--players", "Ala,Bartek,Celina,Darek"]


@pytest.fixture(autouse=True)
def devices(monkeypatch):
    names = {"input": ["USB", "USB Camera", "Wbudowany", "default"], "output": ["Głośniki (Realtek)"]}
    for module in (choices, settings):
        monkeypatch.setattr(module, "device_names", names.get)


def test_each_flag_changes_its_own_setting_and_default_takes_it_back(capsys):
    main(["settings", "--microphone", "camera", "--loudspeaker", "GŁOŚ"])
    main(["settings", "--voice", "espeak", "--speed", "0.8"])
    assert "Mikrofon: USB Camera" in capsys.readouterr().out
    main(["settings", "--json"])
    assert json.loads(capsys.readouterr().out) == {
        "microphone": "USB Camera",
        "loudspeaker": "Głośniki (Realtek)",
        "voice": "espeak",
        "speed": 0.8,
    }
    main(["settings", "--microphone", "USB"])
    assert read_settings().microphone == "USB"
    main(["settings", *(f"--{name}=default" for name in ("microphone", "loudspeaker", "voice", "speed"))])
    assert read_settings() == Settings()


@pytest.mark.parametrize(
    ("flag", "value", "message"),
    [
        ("--microphone", "Studyjny", "Nie widzę mikrofonu „Studyjny”. Widzę: „USB”"),
        ("--microphone", "us", "pasuje do kilku mikrofonów. Widzę: „USB”, „USB Camera”."),
        ("--loudspeaker", " ", "Nie widzę głośnika"),
        ("--voice", "gosia", "pl_PL-gosia-medium"),
        ("--voice", "", "Nie ma głosu"),
        ("--voice", "x" * 300, "Nie ma głosu"),
        ("--voice", __file__, "test_choices.py.json"),
    ],
    ids=["unknown", "ambiguous", "blank", "no voice", "empty", "too long", "no description"],
)
def test_a_bad_choice_changes_nothing(capsys, flag, value, message):
    assert main(["settings", "--speed", "1.2", flag, value]) == 1
    assert message in capsys.readouterr().err
    assert read_settings() == Settings()


@pytest.mark.parametrize("speed", ["0", "9", "nan", "szybko"])
def test_a_bad_speed_is_a_wrong_argument(speed):
    with pytest.raises(SystemExit, match="2"):
        main(["settings", "--speed", speed])


def test_on_a_terminal_one_picks_from_lists_and_hears_a_sample(monkeypatch, capsys):
    keyboard = io.TextIOWrapper(io.BytesIO("1\n9\nżaden\n3\n2\n\n4.\n4\n".encode()))
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(settings, "_play_sample", (samples := []).append)
    assert main(["settings"]) == 0
    assert samples == [read_settings()] == [Settings(microphone="USB Camera", speed=1.2)]
    assert capsys.readouterr().out.count("Wpisz liczbę od 1 do 4.") == 2


def test_a_game_remembers_its_flags_and_is_played_even_if_it_cannot(state_folder):
    assert referee(*GAME, "--text", "--speed", "1.2").returncode == 0
    assert read_settings().speed == 1.2
    (state_folder / "settings.json").write_text('{"version": 2}')
    done = referee(*GAME, "--text", "--json", "--speed", "1.5")
    assert done.events[0]["event"] == "game_started"
    assert "tylko tym razem" in done.stderr


@pytest.mark.parametrize("command", [GAME, ["demo"]], ids=["play", "demo"])
def test_a_taken_port_is_reported_before_the_model_is_looked_at(command, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main([*command, "--port", str(taken.getsockname()[1]), "--model", "nowhere"]) == 1
    assert "jest zajęty" in capsys.readouterr().err
