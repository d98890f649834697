import functools
import http.server
import threading
import zipfile

import numpy as np
import pytest

from referee.cli.main import main
from referee.demo.simulation import Simulation
from referee.errors import RefereeError
from referee.games.record import Record
from referee.games.word.rules import WORD_GAME
from referee.hearing.vosk.matching import Phrases
from referee.hearing.vosk.model import VoskModel
from referee.provision import vosk
from referee.provision.vosk import adopt_vosk, open_vosk, vosk_folder
from referee.sound.simulated import SimulatedRoom
from referee.voice.effects import slap
from referee.voice.synthesis import Synthesiser
from tests import word_table
from tests.hearing.vosk_model import model_folder, spoken

PHRASES = (
    "tak",
    "sto dwadzieścia",
    "Sędzio, cofnij",
    "Sędzio, punkt dla Ziuty",
    "Sędzio, to było *",
    "Sędzio, …",
)


@pytest.fixture(scope="module")
def recogniser():
    return VoskModel(model_folder())


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """The folder that a server on this machine offers in place of the model's publisher."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(vosk, "POLISH_MODEL", f"http://127.0.0.1:{server.server_port}/model.zip")
        yield folder
        server.shutdown()


def pack(path, top="vosk-model/", weights="weights"):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{top}am/final.mdl", weights)
        archive.writestr(f"{top}conf/model.conf", "")
    return path


def test_the_model_tells_which_words_it_lacks(recogniser):
    assert [recogniser.knows(text) for text in ("mama kamera", "mama ziuta", "")] == [True, False, False]


def test_polish_letters_survive_in_a_grammar(recogniser):
    assert "łajka" in recogniser.choose(spoken("lajka"), ["łajka"])


def test_grammars_may_alternate_without_one_leaking_into_the_next(recogniser):
    for word in ("mama", "kamera", "mama"):
        chosen = recogniser.choose(spoken("mama"), [word])
        assert set(" ".join(chosen).split()) <= {word}
    assert "mama" in chosen


def test_an_empty_grammar_is_never_built_and_nothing_is_logged(recogniser, capfd):
    assert recogniser.choose(spoken("mama"), []) == recogniser.choose(spoken("mama"), ["ziuta"]) == {}
    assert sum(recogniser.choose(spoken("mama"), ["mama", "ziuta", "azja"]).values()) == pytest.approx(1)
    assert recogniser.choose(np.zeros(0, dtype=np.float32), ["mama"]) in ({}, {"": 1})
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("transcript", "phrase", "exact"),
    [
        ("sędzio cofnij", "Sędzio, cofnij", True),
        ("sto dwadzieścia", "sto dwadzieścia", True),
        ("sędzia cofnij", "Sędzio, cofnij", False),
        ("sędzio punkt dla buty", "Sędzio, punkt dla Ziuty", False),
        ("sędzio to było morze", "Sędzio, to było morze", True),
        ("sędzio podaj nam herbatę", "Sędzio, podaj nam herbatę", True),
        ("podaj nam herbatę", None, False),
        ("", None, False),
    ],
)
def test_a_transcript_is_matched_by_sound(transcript, phrase, exact):
    shares = Phrases(PHRASES).read(transcript)
    assert max(shares, key=shares.get, default=None) == phrase
    assert (shares.get(phrase) == 1) == exact
    assert sum(shares.values()) <= 1


def test_the_model_is_fetched_once(publisher):
    pack(publisher / "model.zip")
    assert (vosk_folder() / "am" / "final.mdl").read_text() == "weights"
    (publisher / "model.zip").unlink()
    assert vosk_folder().is_dir()


def test_a_failed_or_damaged_download_leaves_no_model(publisher):
    with pytest.raises(RefereeError, match=r"Nie mogę pobrać.*--model"):
        vosk_folder()
    whole = pack(publisher / "model.zip").read_bytes()
    (publisher / "model.zip").write_bytes(whole.replace(b"weights", b"weighty"))
    with pytest.raises(RefereeError, match="uszkodzony"):
        vosk_folder()
    (publisher / "model.zip").write_bytes(whole)
    assert (vosk_folder() / "am" / "final.mdl").read_text() == "weights"


@pytest.mark.usefixtures("publisher")
def test_a_zip_replaces_the_model_that_was_set_up(tmp_path):
    for top, weights in (("", "old"), ("a/b/", "new")):
        adopt_vosk(str(pack(tmp_path / f"{weights}.zip", top, weights)))
        assert (vosk_folder() / "am" / "final.mdl").read_text() == weights


def test_what_is_no_model_gets_a_message(tmp_path, capfd):
    (tmp_path / "notes.zip").write_text("to nie ZIP")
    (tmp_path / "empty").mkdir()
    pack(tmp_path / "hollow.zip")
    faults = {
        "absent": "Nie ma",
        "notes.zip": "nie jest modelem",
        "empty": "nie jest",
        "hollow.zip": "wczytać",
    }
    for name, fault in faults.items():
        with pytest.raises(RefereeError, match=fault):
            open_vosk(str(tmp_path / name))
    assert capfd.readouterr() == ("", "")


@pytest.mark.usefixtures("publisher")
def test_after_setup_from_a_folder_a_turn_is_played_through_vosk():
    assert main(["setup", "--engine", "vosk", "--model", str(model_folder().parent)]) == 0
    room, log = SimulatedRoom(), []
    with Synthesiser(system_voice=False) as synthesiser:
        game = Record.start(WORD_GAME, word_table.setup(("Mama", "Tata", "Ola", "Jurek"), letters="m"))
        table = Simulation(game, room, open_vosk(), synthesiser)
        stage = table.session.stage

        def wait_for(event):
            deadline = room.now + 30
            while not any(record["event"] == event for record in log):
                assert room.now < deadline, log[-4:]
                yield

        def play():
            yield from wait_for("turn_started")
            while stage.speaking:
                yield
            room.add(0.5 * slap(), room.now + 1)
            room.add(spoken("kamera"), room.now + 1.2)
            yield from wait_for("clue_given")
            # One voice, since the Korean model makes nothing of two Polish ones.
            room.add(spoken("mama"), stage.zero - 0.25)
            yield from wait_for("question")
            while stage.speaking:
                yield
            room.add(spoken("mama"), room.now + 0.5)
            yield from wait_for("understood")
            if (
                table.session.host.question
            ):  # The model may have written the clue in Korean, which the referee asks about.
                table.type("nie")
            yield from wait_for("ruling")

        table.run(play(), log.append)
    events = {record["event"]: record for record in log}
    ruling = events["ruling"]
    assert ruling["players"][0] == "Mama"
    assert events["answer_heard"]["readings"][0] == "mama"
    assert events["answer_heard"]["outcome"] in ("solo", "unsure")
