import pytest

from referee.errors import RefereeError
from referee.hearing.engine import ANY_REST, ANY_WORD
from referee.host.grammar import Grammar
from referee.host.names import check_names, name_slots, split_names
from referee.host.word import questions
from referee.host.word.commands import commands
from referee.host.word.intents import CallMiss, CorrectWord
from tests.word_table import NAMES, WordTable


def filled(phrase):
    return phrase.replace(ANY_WORD, "żyrafa").replace(ANY_REST, "żyrafa")


@pytest.mark.parametrize("players", [4, 5, 9])
def test_every_phrase_that_is_listened_for_is_understood(players):
    grammars = (commands(WordTable(players).host), questions.replies(NAMES[:players], True, True))
    assert [
        phrase for grammar in grammars for phrase in grammar.phrases if not grammar.parse(filled(phrase))
    ] == []


def test_a_closed_pattern_beats_an_open_one_which_keeps_its_spelling():
    grammar = Grammar({CorrectWord: ("to było *",), CallMiss: ("to było pudło",)})
    assert grammar.parse("To bylo PUDLO!") == CallMiss()
    assert grammar.parse("to było: Żółć.") == CorrectWord("Żółć")


def test_the_case_that_a_pattern_asks_for_decides_between_alike_names():
    grammar = Grammar({tuple: ("dla {whose}", "to {who}")}, slots=name_slots(["Aleksander", "Aleksandra"]))
    assert grammar.parse("dla Aleksandra") == ("Aleksander",)
    assert grammar.parse("to Aleksandra") == ("Aleksandra",)


def test_names_are_tidied():
    assert split_names(" Z\u0307aneta ,Jan  Maria,,") == ("Żaneta", "Jan Maria")


@pytest.mark.parametrize(
    "names", [["Ala", "ALA"], ["Łucja", "Lucja"], ["?!"], ["a" * 41], ["A\x1b[2J"], ["Pudło"]]
)
def test_names_that_would_confuse_the_referee_are_refused(names):
    with pytest.raises(RefereeError):
        check_names(names)
