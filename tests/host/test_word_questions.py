"""What the referee asks when it has heard an attempt but does not know everything about it."""

import pytest

from referee.events.common import About
from referee.events.word import Match
from referee.games.word.moves import Said
from referee.host.checks import Check, Unsure
from referee.host.inputs import Reply, Undo, Verdict
from referee.host.speech import understand
from tests.word_table import WordTable, heard, unsure


@pytest.mark.parametrize("reply", ["Celina", "Darek", "Celiny", "punkt dla Celiny i Darka", "Sędzio, Darek"])
def test_a_sure_chorus_needs_only_a_name(reply):
    table = WordTable()
    assert heard(table, Said("Londyn"), Match.SAME, Said("Tamiza"))["text"] == "Tamiza! Czyj punkt?"
    table.type(reply)
    assert table.points == [0, 1]


def test_nothing_is_asked_when_one_team_is_left():
    table = WordTable()
    table.type("Ala: ! ciężki", "Ala: tankowiec + Bartek: Titanic")
    heard(table, Said("Londyn"), Match.SAME, Said("Tamiza"))
    assert table.points == [0, 1]


@pytest.mark.parametrize(
    ("reply", "result", "words"),
    [
        ("Ala", "won", ("tama",)),
        ("pudło, Ala", "failed", ()),
        ("Ala, Tamiza", "won", ("Tamiza",)),
        ("Ala, rzeka", "failed", ("rzeka",)),
    ],
)
def test_one_reply_settles_an_unsure_chorus(reply, result, words):
    table = WordTable()
    assert heard(table, Said("Londyn"), None, unsure("tama"))["subject"] == "tama"
    ruling = table.type(reply)[0]
    assert (ruling["result"], ruling["words"]) == (result, words)


@pytest.mark.parametrize("match", [Match.DIFFERENT, Match.SOLO, Match.LATE])
def test_a_miss_that_was_a_hit_is_asked_about_and_then_wins(match):
    table = WordTable()
    heard(table, Said("Londyn"), match, unsure("Tamiza"), unsure("tama"))
    assert table.type("Ala")[0]["result"] == "failed"
    assert table.type("Sędzio, powiedzieliśmy to samo")[-1]["subject"] == "Tamiza"
    assert table.points == [0, 0]
    table.type("tak")
    assert table.points == [1, 0]
    assert table.type("Sędzio, trafiliśmy")[-1]["event"] == "refused"
    assert table.points == [1, 0]


def test_an_unsure_word_is_never_a_foul():
    table = WordTable()
    assert heard(table, Said("Londyn"), None, unsure("kamiza"))["about"] == "word"
    assert table.type("Ala")[0]["about"] == "word"
    assert table.type("Tamiza")[0]["result"] == "won"


@pytest.mark.parametrize(("reply", "result"), [("tak, Ala", "failed"), ("nie, Ala", "won")])
def test_an_unsure_clue_is_asked_about_when_a_reading_would_be_a_foul(reply, result):
    table = WordTable()
    assert heard(table, unsure("korty", "torty"), Match.SAME, Said("tort"))["subject"] == "torty"
    assert table.type(reply)[0]["result"] == result


def test_a_harmless_unsure_clue_is_not_asked_about():
    assert heard(WordTable(), unsure("słodki", "wodki"), Match.SAME, Said("tort"))["about"] == "who"


@pytest.mark.parametrize(("reply", "result"), [("tak", "failed"), ("nie", "won")])
def test_an_unsure_guess_is_asked_about_when_it_seems_to_come_up_again(reply, result):
    table = WordTable()
    heard(table, Said("ciężki"), Match.DIFFERENT, unsure("tankowiec"), unsure("Titanic"))
    table.type("Ala")
    assert heard(table, Said("Titanic"), Match.SAME, Said("tonąć"))["about"] == "used"
    assert table.type(reply)[0]["result"] == result


@pytest.mark.parametrize("replies", [["Ewa i Ala"], ["Ewa Ala"], ["Ewa", "Ala"]])
def test_without_teams_the_giver_is_named_first(replies):
    table = WordTable(5)
    heard(table, Said("Londyn"), Match.SAME, Said("Tamiza"))
    table.type(*replies)
    assert table.points == [1, 0, 0, 0, 2]


def test_naming_a_team_that_is_out_leaves_the_question_open():
    table = WordTable(6)
    table.type("Ala: ! ciężki", "Ala: tankowiec + Bartek: Titanic")
    heard(table, Said("Londyn"), Match.SAME, Said("Tamiza"))
    assert table.type("Bartek")[0]["event"] == "refused"
    table.type("Ewa")
    assert table.points == [0, 0, 1]


def test_a_point_claimed_for_a_failure_is_confirmed_first():
    table = WordTable()
    heard(table, Said("Londyn"), Match.SOLO, Said("Tamiza"))
    assert table.type("punkt dla Ali")[0]["about"] == "confirm"
    assert table.type("tak")[0]["result"] == "won"


@pytest.mark.parametrize("reply", ["nikt", "Sędzio, cofnij", "Sędzio, to nie była podpowiedź"])
def test_a_false_start_leaves_no_trace(reply):
    table = WordTable()
    before = table.state
    heard(table, unsure("kawa"), Match.SILENCE)
    table.type(reply)
    assert (table.state, table.about, table.host.record.moves) == (before, None, ())


def test_the_page_is_offered_only_replies_that_are_understood():
    for clue, match, word in [("Londyn", None, unsure("tama")), ("seriale", Match.SAME, Said("Trzepogród"))]:
        table = WordTable(5)
        options = heard(table, Said(clue), match, word)["options"]
        assert options
        assert {
            option: understand(table.host, option).intent for option in options
        } == table.host.question.prompt.options


@pytest.mark.parametrize(("reply", "points"), [("tak", [1, 0]), ("nie", [0, 0]), ("Celina", [0, 1])])
def test_an_unsure_reply_is_read_back(reply, points):
    table = WordTable()
    heard(table, Said("Londyn"), None, unsure("tama"))
    table.hear(Unsure(Check(Reply(Verdict.WORD, ("Ala",), "Tamiza"), About.AGAIN, "Ala, Tamiza")))
    assert table.log[-1]["text"] == "Usłyszałem: Ala, Tamiza. Zgadza się?"
    table.type(reply)
    assert table.points == points


@pytest.mark.parametrize(("reply", "open_question"), [("tak", None), ("nie", "who")])
def test_an_unsure_command_is_offered_without_losing_the_open_question(reply, open_question):
    table = WordTable()
    heard(table, Said("Londyn"), Match.SAME, Said("Tamiza"))
    table.hear(Unsure(Check(Undo(), About.COMMAND, "cofnij")))
    assert table.log[-1]["text"] == "Czy chodzi o „cofnij”?"
    table.type(reply)
    assert table.about == open_question
