import codecs
import shutil
from pathlib import Path

import pytest

from referee.app.games import RULES
from referee.errors import RefereeError
from referee.events.common import scores_of
from referee.games.word import moves as m
from referee.games.word.rules import WORD_GAME
from referee.storage import journal
from tests.table import Table
from tests.word_table import setup

GAMES = {"word": WORD_GAME}
SAMPLE = Path(__file__).parents[1] / "samples" / "word-journal-v1.jsonl"


@pytest.fixture
def path():
    journal.games_folder().mkdir(parents=True)
    return Path(shutil.copy(SAMPLE, journal.games_folder()))


def play(kept, move):
    kept.write(kept.record.play(move)[0].as_step_after(kept.record))


def unfinished():
    return journal.last_unfinished(GAMES, pytest.fail)


def test_version_1_opens_whole():
    saved = journal.read_game(SAMPLE, GAMES)
    state = saved.record.state
    assert scores_of(state.standings) == {"Ala": 2, "Bartek": 1, "Celina": 1, "Darek": 1, "Ewa": 2}
    assert (state.turns_played, state.house_rules.thinking_time, state.theme.text) == (4, 60, "Zielone")
    assert [said.text for said in state.used][:5] == ["ciężki", "tankowiec", "Titanic", "Londyn", "Tamiza"]


def test_version_3_opens_as_a_short_game_on_its_deciding_letter():
    record = journal.read_game(SAMPLE.with_name("word-journal-v3.jsonl"), GAMES).record
    state = record.state
    assert (record.setup.number, state.turns_played, state.letter, state.over) == (3, 9, "s", False)


def test_the_samples_hold_every_stored_move():
    stored = "".join(path.read_text("utf-8") for path in SAMPLE.parent.glob("word-journal-*"))
    assert all(f'"move":"{name}"' in stored for name in m.MOVES)


def test_a_torn_last_line_is_dropped_and_play_goes_on(path):
    whole = journal.read_game(path, GAMES).record.moves
    path.write_bytes(path.read_bytes() + '{"undo":0,"moves":[{"move":"ż'.encode()[:-1])
    saved = unfinished()
    assert saved.torn
    with journal.carry_on(saved) as kept:
        play(kept, m.TimeUp())
    assert journal.read_game(path, GAMES).record.moves == (*whole, m.TimeUp())


@pytest.mark.parametrize("ending", [b"", b"\r\n\r\n"])
def test_a_journal_saved_by_notepad_loses_no_move(path, ending):
    whole = journal.read_game(path, GAMES).record.moves
    path.write_bytes(codecs.BOM_UTF8 + b"\r\n".join(path.read_bytes().splitlines()) + ending)
    with journal.carry_on(unfinished()) as kept:
        play(kept, m.TimeUp())
    assert journal.read_game(path, GAMES).record.moves == (*whole, m.TimeUp())


def test_a_letter_that_cannot_be_announced_is_damage(path):
    path.write_bytes(path.read_bytes().replace(b'["t","k","t"]', b'["t","k","q"]'))
    with pytest.raises(RefereeError, match=r"w wierszu 1\. Przenieś"):
        journal.read_game(path, GAMES)


@pytest.mark.parametrize(
    "line",
    [
        b"garbage",
        b"[]",
        b'{"undo":99,"moves":[]}',
        b'{"undo":0,"moves":[{"move":"x"}]}',
        b'{"undo":0,"moves":[{"move":"answer","match":"same","words":[]}]}',
    ],
)
def test_a_damaged_line_is_named_and_the_file_left_alone(path, line):
    lines = path.read_bytes().split(b"\n")
    damaged = b"\n".join([*lines[:2], line, *lines[2:]])
    path.write_bytes(damaged)
    with pytest.raises(RefereeError, match="w wierszu 3"):
        journal.read_game(path, GAMES)
    assert path.read_bytes() == damaged


def test_a_newer_version_asks_for_an_update(path):
    path.write_bytes(path.read_bytes().replace(b'"version":1', b'"version":4'))
    with pytest.raises(RefereeError, match="Zaktualizuj"):
        journal.read_game(path, GAMES)


def test_two_referees_cannot_play_one_game(path):
    with journal.carry_on(unfinished()), pytest.raises(RefereeError, match="innym oknie"):
        journal.carry_on(unfinished()).__enter__()


def test_a_game_that_moved_on_since_it_was_read_is_not_written_to(path):
    stale = unfinished()
    with journal.carry_on(unfinished()) as kept:
        play(kept, m.TimeUp())
    with pytest.raises(RefereeError, match="zmienił się"):
        journal.carry_on(stale).__enter__()


def test_finished_games_are_passed_over(path):
    with journal.carry_on(journal.create(WORD_GAME, setup())) as kept:
        play(kept, m.EndGame())
    assert unfinished().path == path


def test_a_folder_that_cannot_be_written_is_named(state_folder):
    state_folder.write_text("a file in the folder's place")
    with pytest.raises(RefereeError, match="Nie mogę zapisać gry"):
        journal.create(WORD_GAME, setup())


def test_a_full_disk_refuses_the_move_and_keeps_the_journal_whole(path):
    resource = pytest.importorskip("resource")
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    table = Table()
    with table.evening.resuming(unfinished()):
        host = table.host
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 5, limits[1]))
        try:
            (refusal,) = table.type("Sędzio, punkt dla Ali")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert ("Zwolnij miejsce" in refusal["reason"], table.host) == (True, host)
    assert path.read_bytes() == before


def test_a_new_game_on_a_full_disk_leaves_nothing_behind():
    resource = pytest.importorskip("resource")
    dealt, limits = setup(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5, limits[1]))
    try:
        with pytest.raises(RefereeError, match="zabrakło miejsca"):
            journal.create(WORD_GAME, dealt)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(journal.games_folder().iterdir()) == []


@pytest.mark.parametrize(
    ("game", "questions", "lines", "scores"),
    [
        ("word", ["vote", "end"], ["nie", "tak", "Sędzio, cofnij 2"], [0, 1]),
        ("tysiac", ["correction"], ["Celina 65", "gotowe"], [31, 24, -130]),
    ],
)
def test_version_2_opens_with_its_questions_and_its_undo(tmp_path, game, questions, lines, scores):
    table, path = Table(), Path(shutil.copy(SAMPLE.with_name(f"{game}-journal-v2.jsonl"), tmp_path))
    with table.evening.resuming(journal.read_game(path, RULES)):
        assert [asked.prompt.about for asked in table.host.questions] == questions
        table.type(*lines)
    assert [standing.points for standing in table.state.standings] == scores
