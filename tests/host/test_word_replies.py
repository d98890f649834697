"""What is done with a spoken reply. The recogniser is scripted, to give exact likelihoods."""

from referee.games.word.moves import Said
from referee.listening.replies import ReplyListener
from tests.scripted_ears import ScriptedEars
from tests.table import names
from tests.word_table import WordTable, heard, unsure


def asked_to_confirm(*typed):
    table = WordTable()
    table.type("", *typed)
    heard(table, Said("Londyn"), None, unsure("tama"))
    return table, ScriptedEars(table, ReplyListener)


def test_a_name_confirms_the_referees_guess():
    table, ears = asked_to_confirm()
    ears.hear("Ala")
    assert table.points == [1, 0]


def test_an_unsure_word_after_the_name_is_read_back_and_not_dropped():
    table, ears = asked_to_confirm()
    ears.hear("Ala", pause=0)
    assert ears.hear({"Ala, Tamiza": 0.6})[-1]["subject"] == "Ala, Tamiza"
    assert table.points == [0, 0]


def test_a_name_that_was_not_asked_for_is_read_back():
    table, ears = asked_to_confirm("Ala: ! ciężki", "Ala: tankowiec + Bartek: Titanic")
    assert ears.hear("Celina")[-1]["about"] == "again"
    table.type("tak")
    assert table.points == [0, 1]


def test_a_spoken_reply_that_the_keyboard_overtook_answers_nothing():
    table, ears = asked_to_confirm()
    ears.hear("Ala", pause=0)
    assert names(table.type("Sędzio, koniec gry")) == ["question"]
    assert ears.hear({}) == []
    assert (table.points, table.about) == ([0, 0], "end")
