"""`--record`: the folder holds the attempts that stand, under their last rulings."""

from pathlib import Path

import numpy as np
import pytest

from referee.app.recorder import Recorder, record
from referee.cli.main import main
from referee.demo.actors import Actors
from referee.demo.voices import SyntheticVoices
from referee.games.word.moves import Said
from referee.hearing.ear import Answer, Speech
from referee.hearing.utterance import Utterance
from referee.host.inputs import Input, Quiet
from referee.host.word import intents
from referee.storage.recordings import Recordings
from scripts.measuring.rehearsal.venues import simulated_game
from scripts.training.recordings import read_clip, read_table
from tests.word_table import NAMES, WordTable, unsure

SAMPLE = (Path(__file__).parents[1] / "samples" / "truth-v1.tsv").read_bytes()


class RecordedTable(WordTable):
    """Each sound is known by its length: 1000 samples times its number."""

    def __init__(self, folder, players=4):
        super().__init__(players)
        self.folder, self.warnings, self._sound, self._sounds = folder, [], None, 0
        recorder = Recorder(Recordings(folder), self.warnings.append)
        recorder.follow(self.host, None)
        self.session.on_input.append(lambda host: recorder.follow(host, self._sound))

    def attempt(self, clue, outcome, *words, players=("Ala",)):
        self._sound = Speech(0, 1, self._next(), True, False)
        self.hear(intents.Clue(clue.text, None, clue.sure, volunteer=intents.Slap()))
        self._sound = Answer(5, 6, self._next())
        self.hear(intents.Chorus(outcome, words, players=players))
        self._sound = None

    def _next(self):
        self._sounds += 1
        return Utterance(np.full(1000 * self._sounds, 0.5, np.float32))

    @property
    def rows(self):
        rows = read_table(self.folder / "truth.tsv")
        assert {row["file"] for row in rows} == set(map(str, self.folder.glob("*.wav")))
        return [
            (Path(row["file"]).stat().st_size // 2000, row["kind"], row["words"], row["condition"])
            for row in rows
        ]


def test_the_labels_follow_corrections_strikes_and_undo(tmp_path):
    table = RecordedTable(tmp_path / "nagrania")
    table.attempt(Said("ciężki"), "same", Said("tankowiec"))
    won = [(1, "clue", "ciężki", "unasked"), (2, "same", "tankowiec tankowiec", "unasked")]
    assert table.rows == won
    table.hear(intents.CorrectWord("traktor"))
    assert table.rows[1] == (2, "same", "traktor traktor", "corrected")
    table.hear(intents.CallMiss())
    assert table.rows[1] == (2, "different", "", "corrected")
    table.hear(intents.StrikeOut())
    assert table.rows == []

    table.attempt(unsure("lekki"), "late", unsure("tratwa"))
    assert table.rows == [(3, "unnamed_clue", "", "unasked"), (4, "late", "", "unasked")]
    table.type(*["Sędzio, cofnij"] * 4)
    assert table.rows == won


def test_an_attempt_waits_for_its_ruling_and_a_typed_one_has_no_sound(tmp_path):
    table = RecordedTable(tmp_path, players=9)
    table.attempt(Said("ciężki"), "unsure", Said("tankowiec"))
    assert table.rows == []
    table.type("tak")
    ruled = [(1, "clue", "ciężki", "asked"), (2, "trio_same", "tankowiec tankowiec tankowiec", "asked")]
    assert table.rows == ruled
    table.hear(intents.Clue("mleko", "Ala"))
    table.hear(intents.Answers(tuple((player, "krowa") for player in NAMES[:3])))
    assert (table.points[0], table.rows) == (2, ruled)


def test_an_earlier_evening_is_kept_and_a_failing_disk_loses_nothing(tmp_path):
    truth = tmp_path / "truth.tsv"
    truth.write_bytes(SAMPLE)
    table = RecordedTable(tmp_path)
    truth.unlink()
    truth.mkdir()
    table.attempt(Said("ciężki"), "same", Said("tankowiec"))
    table.attempt(Said("mleko"), "same", Said("krowa"))
    assert (table.points[0], len(table.warnings)) == (2, 1)
    truth.rmdir()
    truth.write_bytes(SAMPLE)
    table.hear(intents.SkipLetter())
    assert truth.read_bytes().startswith(SAMPLE)
    assert [row["letter"] for row in read_table(truth)] == list("ttttkk")


@pytest.mark.parametrize("content", [b"file\tkind\n0.flac\tsame\n", SAMPLE.decode().encode("cp1250")])
def test_a_table_of_something_else_is_refused_before_the_game(tmp_path, capsys, content):
    (tmp_path / "truth.tsv").write_bytes(content)
    for flags in ([tmp_path], [tmp_path / "truth.tsv"], [tmp_path / "nowy", "--text"]):
        assert main(["play", "--players", "A,B,C,D", "--record", *map(str, flags)]) == 1
        assert "--record" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


def test_what_was_recorded_at_a_table_is_heard_again_as_it_was_ruled(tmp_path, synthesiser):
    venue = simulated_game(NAMES[:4], ["h"], synthesiser, seed=0)
    actors = Actors(venue, SyntheticVoices(synthesiser, NAMES[:4]))
    record(venue.session, Recordings(tmp_path))

    def steps():
        venue.session.take(Input(Quiet()))
        yield from actors.let_referee_finish()
        actors.slap()
        venue.sound(actors.voices.say("Ala", "Afryka"), venue.now + 0.2)
        countdown = yield from actors.expect(("countdown",), 0, 10)
        zero = venue.now + countdown["zero_in"]
        for player in NAMES[:2]:
            venue.sound(actors.voices.say(player, "hipopotam"), zero)
        yield from actors.expect(("question", "ruling"), 0, 10)
        for intent in (intents.CorrectClue("Afryka"), intents.CorrectPlayers(("Ala",))):
            venue.session.take(Input(intent))
        venue.session.take(Input(intents.CorrectWord("hipopotam")))

    venue.run(steps(), actors.watch)
    rows = read_table(tmp_path / "truth.tsv")
    assert [(row["kind"], row["words"]) for row in rows] == [
        ("clue", "afryka"),
        ("same", "hipopotam hipopotam"),
    ]
    hear = venue.session.ears.hearing.recogniser.hear_word
    clue, answer = (Utterance(read_clip(row)) for row in rows)
    assert (hear(clue).text.lower(), hear(answer, rows[1]["letter"]).text) == ("afryka", "hipopotam")
