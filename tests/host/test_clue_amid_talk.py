"""A slapped word soon after table talk. The recogniser is scripted, to give exact words."""

import pytest

from referee.listening.word import WordListener
from tests.scripted_ears import ScriptedEars
from tests.table import names
from tests.word_table import WordTable


@pytest.mark.parametrize(
    ("slapped", "counted"),
    [(["ciężki"], True), (["cofnij"], False), (["cofnij", "kotem"], False), (["cofnij", "cofnij"], True)],
)
def test_an_inflected_word_is_a_clue_once_it_is_said_again(slapped, counted):
    table = WordTable()
    table.type("")
    ears = ScriptedEars(table, WordListener)
    events = []
    for word in slapped:
        ears.hear("no i co teraz")
        events = ears.hear(word, slapped=True)
    assert ("countdown" in names(events)) is counted
