"""`referee hear`, `judge` and `setup`."""

import json
import shutil
import socket
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from referee.cli.main import main
from referee.hearing.whisper.checkpoint import FILES
from referee.provision.downloads import fetch_checkpoint
from referee.provision.whisper import whisper_folder
from referee.voice.effects import slap
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser

TINY = "openai/whisper-tiny"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nagrania")
    with Synthesiser(system_voice=False) as synthesiser:
        word, rate = synthesiser.render("lokomotywa", PLAYER_VOICES[0])
    soundfile.write(folder / "słowo.wav", np.pad(word, rate // 4), rate)
    soundfile.write(folder / "faint.wav", np.pad(word, rate // 4) / 200, rate)
    soundfile.write(folder / "knock.wav", np.pad(slap(), 8000), 16_000)
    (folder / "broken.wav").write_text("not a recording")
    return {path.stem: str(path) for path in folder.iterdir()}


@pytest.fixture
def offline(monkeypatch):
    def refuse(*_, **__):
        raise socket.gaierror("no network")

    def cut():
        monkeypatch.setattr(socket, "getaddrinfo", refuse)
        monkeypatch.setattr(socket.socket, "connect", refuse)
        monkeypatch.setattr("huggingface_hub.file_download.time", SimpleNamespace(sleep=lambda _: None))

    return cut


def lines(capsys):
    out, err = capsys.readouterr()
    return [json.loads(line) for line in out.splitlines()], err


def test_hear_needs_no_network_and_carries_on_past_a_bad_file(files, capsys, offline):
    whisper_folder()
    offline()
    assert main(["hear", "--json", "--letter", "L", files["słowo"], files["broken"], files["knock"]]) == 1
    (word, knock), err = lines(capsys)
    assert "broken.wav" in err
    assert word.keys() == {"file", "word", "sure", "alternatives", "seconds"}
    assert (word["file"], word["word"]) == (files["słowo"], "lokomotywa")
    assert (knock["word"], knock["sure"], knock["alternatives"]) == (None, False, [])


def test_judge_awards_neither_a_knock_nor_a_lone_voice(files, capsys):
    assert main(["judge", "--json", "--letter", "l", files["knock"], files["słowo"]]) == 0
    (knock, alone), _ = lines(capsys)
    assert knock.keys() == {"file", "outcome", "word", "words", "seconds"}
    assert (knock["outcome"], knock["word"], knock["words"]) == ("silence", None, [])
    assert alone["outcome"] in ("solo", "unsure")
    assert alone["word"] == "lokomotywa"


def test_a_faint_recording_is_heard_but_never_for_sure(files, capsys):
    assert main(["hear", "--json", "--letter", "l", files["słowo"], files["faint"]]) == 0
    heard, err = lines(capsys)
    assert [(line["word"], line["sure"]) for line in heard] == [("lokomotywa", True), ("lokomotywa", False)]
    assert err.count("Nagraj je głośniej") == 1


@pytest.mark.parametrize("letter", ["", "tk", "7", "ß"])
def test_a_letter_must_be_one_polish_letter(files, capsys, letter):
    assert main(["hear", "--letter", letter, files["słowo"]]) == 1
    assert "--letter t" in capsys.readouterr().err


def test_setup_builds_a_model_from_a_folder_once(files, tmp_path, monkeypatch, capsys, offline):
    checkpoint = str(fetch_checkpoint(TINY, FILES))
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path / "Michał"))
    offline()
    assert main(["setup", "--json", "--model", checkpoint]) == 0
    printed, err = lines(capsys)
    assert printed == [{"engine": "whisper", "ready": True}]
    assert "100%" in err
    assert main(["hear", "--model", checkpoint, files["knock"]]) == 0
    assert capsys.readouterr() == (f"{files['knock']}: nie słyszę żadnego słowa\n", "")

    (graph,) = tmp_path.glob("**/decoder.onnx")
    graph.write_bytes(b"damaged")
    assert main(["setup", "--model", checkpoint]) == 1
    assert f"Usuń folder „{graph.parent}”" in capsys.readouterr().err


def test_the_usual_model_from_a_folder_is_then_used_without_the_flag(tmp_path, monkeypatch, offline):
    built = whisper_folder()
    for name in FILES:
        (tmp_path / name).touch()
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    # Building takes a minute, and the test above covers it.
    monkeypatch.setattr("referee.provision.whisper.build_once", lambda *args: shutil.copytree(built, args[2]))
    offline()
    assert main(["setup", "--model", str(tmp_path)]) == 0
    assert main(["setup"]) == 0


def test_a_missing_model_while_offline_is_explained(tmp_path, monkeypatch, capsys, offline):
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    offline()
    assert main(["setup"]) == 1
    assert "nie ma połączenia z internetem" in capsys.readouterr().err


def test_a_folder_that_holds_no_model_is_explained(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path / "data"))
    assert main(["setup", "--model", str(tmp_path / "nowhere")]) == 1
    assert "Nie ma folderu" in capsys.readouterr().err
    assert main(["setup", "--model", "~nikt-taki/model"]) == 1
    assert "Nie ma folderu" in capsys.readouterr().err
    assert main(["setup", "--model", str(tmp_path / ("x" * 300))]) == 1
    assert "Sprawdź tę ścieżkę" in capsys.readouterr().err
    assert main(["setup", "--model", str(tmp_path)]) == 1
    assert "brakuje: config.json" in capsys.readouterr().err
    for name in FILES:
        (tmp_path / name).write_text("{}")
    assert main(["setup", "--model", str(tmp_path)]) == 1
    assert "nie jest wielojęzycznym modelem Whisper" in capsys.readouterr().err
    assert not [path for path in (tmp_path / "data" / "whisper").iterdir() if path.is_dir()]
