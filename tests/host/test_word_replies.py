"""What is done with a spoken reply. The recogniser is scripted, to give exact likelihoods."""

import numpy as np

from referee.games.word.moves import Said
from referee.hearing.ear import Ear, Speech
from referee.hearing.engine import Heard, Hearing, Reading
from referee.hearing.utterance import Utterance
from referee.host.word.replies import ReplyListener
from referee.samples import RATE
from tests.host.test_word_questions import heard, unsure
from tests.word_table import WordTable


class Script:
    def __init__(self, *readings):
        self._readings = iter(readings)

    def hear_phrase(self, utterance, phrases, letter=None):
        return Heard((Reading(*next(self._readings)),))


def reply(table, *readings):
    """Utterances within a breath of one another. Returns the referee's last event."""
    ear = Ear()
    listener = ReplyListener(table.host, ear, Hearing(Script(*readings), None, None))
    for _ in readings:
        listener.hear(Speech(0, 0.5, Utterance(np.zeros(1, np.float32)), False, False))
    ear.feed(np.zeros(2 * RATE, np.float32))
    listener.step()
    return table.log[-1]


def test_a_name_confirms_the_referees_guess():
    table = WordTable()
    heard(table, Said("Londyn"), None, unsure("tama"))
    reply(table, ("Ala", 0.99))
    assert table.points == [1, 0]


def test_an_unsure_word_after_the_name_is_read_back_and_not_dropped():
    table = WordTable()
    heard(table, Said("Londyn"), None, unsure("tama"))
    assert reply(table, ("Ala", 0.99), ("Ala, Tamiza", 0.6))["subject"] == "Ala, Tamiza"
    assert table.points == [0, 0]


def test_a_name_that_was_not_asked_for_is_read_back():
    table = WordTable()
    table.type("Ala: ! ciężki", "Ala: tankowiec + Bartek: Titanic")
    heard(table, Said("Londyn"), None, unsure("tama"))
    assert reply(table, ("Celina", 0.99))["about"] == "again"
    table.type("tak")
    assert table.points == [0, 1]
