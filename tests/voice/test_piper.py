"""Piper's mechanics, on an English voice that is given Polish phonemes."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from referee.cli.main import main
from referee.errors import RefereeError
from referee.hearing.voicing import has_speech
from referee.provision.piper import description_path, fetch_voice, voice_path
from referee.provision.voices import open_synthesiser, voice_fault
from referee.samples import RATE
from referee.sound.shaping import resample
from referee.storage.settings import Settings, change_settings, read_settings
from referee.voice.espeak import Espeak
from referee.voice.piper import phonemes
from referee.voice.speaker import Speaker
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser
from tests.command import referee
from tests.voice.recording import onsets, recorded

ENGLISH, POLISH = "en_US-ljspeech-medium", "pl_PL-gosia-medium"


@pytest.fixture(scope="module")
def model():
    if not voice_path(ENGLISH).exists():
        try:
            fetch_voice(ENGLISH)
        except RefereeError as error:
            pytest.skip(f"needs a Piper voice: {error}")
    return voice_path(ENGLISH)


@pytest.fixture(scope="module")
def piper(model):
    with Synthesiser(0.7, system_voice=False, piper=model) as synthesiser:
        yield synthesiser


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        content = self.server.files.get(self.path.partition("/pl/pl_PL/gosia/medium/")[2], b"")
        self.send_response(200 if content else 404)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", "a" * 40)
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.server.on_the_way(self.do_HEAD()))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(model, tmp_path, monkeypatch):
    """A hub on this machine, for child processes, which offers the English voice under a Polish name."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.on_the_way = [], bytes
        server.files = {f"{POLISH}.onnx": model.read_bytes()}
        server.files[f"{POLISH}.onnx.json"] = description_path(model).read_bytes()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("REFEREE_DATA", str(tmp_path / "Michał"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_phonemes_are_those_that_piper_itself_gives(monkeypatch):
    monkeypatch.chdir(os.curdir)  # Restored afterwards, as eSpeak moves.
    assert phonemes(Espeak(), "Zażółć gęślą jaźń, 3,5: weekend?") == (
        "zˈaʒuwdʑ ɡˈɛɲɕlɔ̃ jˈaʑɲ, tʃˈɨ pʃɛtɕˈinɛk pʲˈɛɲtɕ: wˈikɛnt?"
    )


def test_it_speaks_at_the_chosen_speed(piper):
    slow, fast = (resample(*piper.render("Punkt dla Ali i Bartka.", speed=s), RATE) for s in (None, 1.5))
    assert piper.speaks_with() == "piper"
    assert has_speech(np.pad(slow, 4000))
    assert len(fast) < 0.75 * len(slow)


def test_its_countdown_beats_each_second(piper):
    sound, zero = recorded(Speaker.countdown, piper)
    assert np.diff(onsets(sound)) == pytest.approx([1, 1, 1, 1], abs=0.15)
    assert not sound[int((zero - 0.6) * RATE) :].any()


def test_synthetic_players_sound_the_same_whatever_the_referees_voice(piper):
    with Synthesiser(system_voice=False) as usual:
        assert np.array_equal(*(one.render("kot", PLAYER_VOICES[0])[0] for one in (piper, usual)))


def test_a_file_is_remembered_by_its_whole_path(model, monkeypatch):
    monkeypatch.chdir(model.parent)
    assert main(["settings", "--voice", model.name]) == 0
    assert read_settings().voice == str(model)


def test_a_voice_that_dies_during_a_game_gives_way(model):
    with Synthesiser(system_voice=False, piper=model) as synthesiser:
        assert synthesiser.speaks_with() == "piper"
        synthesiser._preferred["piper"]._process.kill()
        assert has_speech(np.pad(resample(*synthesiser.render("Punkt dla Ali."), RATE), 4000))
        assert synthesiser.speaks_with() == "espeak"


def test_a_file_that_is_no_voice_is_refused(tmp_path, capsys):
    for name in ("głos.onnx", "głos.onnx.json"):
        (tmp_path / name).write_text("{}")
    assert main(["settings", "--voice", str(tmp_path / "głos.onnx")]) == 1
    assert "nie jest głosem Piper" in capsys.readouterr().err
    assert read_settings() == Settings()


def test_a_download_that_is_damaged_leaves_no_voice(hub):
    hub.on_the_way = lambda content: content[:9000] + bytes(len(content[9000:]))
    assert "uszkodzony" in referee("settings", "--voice", POLISH).stderr
    assert not voice_path(POLISH).exists()
    assert read_settings() == Settings()


def test_setup_fetches_a_remembered_voice_and_nothing_else_needs_the_network(hub):
    settings = change_settings(voice=POLISH)
    with open_synthesiser(settings) as synthesiser:
        assert "referee setup" in voice_fault(settings, synthesiser)
    # Without the speech model, which this hub does not have.
    skip_model = "setup.open_hearing = setup.takes_second_opinion = print"
    setup = f"from referee.cli import main, setup; {skip_model}; exit(main.main(['setup']))"
    subprocess.run([sys.executable, "-c", setup], check=True)
    hub.asked.clear()
    assert referee("settings", "--voice", POLISH).returncode == 0
    assert hub.asked == []
