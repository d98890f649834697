"""Puts exact likelihoods before a listener, which no recording can do."""

import numpy as np

from referee.hearing.ear import Ear, Speech
from referee.hearing.engine import Heard, Hearing, Reading
from referee.hearing.utterance import Utterance
from referee.hearing.voicebook import VoiceBook
from referee.samples import RATE


class ScriptedEars:
    def __init__(self, table, listener):
        self._table, self._ear = table, Ear()
        self._listener = listener(self._ear, Hearing(self, None, None), VoiceBook())

    def hear_phrase(self, utterance, phrases, letter=None):
        self.length, self.phrases = len(utterance.samples), phrases
        return Heard(self._readings)

    def hear_word(self, utterance, letter=None, hints=()):
        return Heard(self._readings, sure=True)

    def hear(self, said, pause=1, slapped=False):
        """Sure words, or a map from words to likelihood. Returns the events that follow."""
        table, mark, now = self._table, len(self._table.log), self._ear.now
        readings = {said: 0.99} if isinstance(said, str) else said
        self._readings = tuple(Reading(*reading) for reading in readings.items())
        speech = Speech(now, now, Utterance(np.zeros(1, np.float32)), slapped, False)
        for given in self._listener.hear(table.host, speech):
            table.take(given)
        self._ear.feed(np.zeros(pause * RATE, np.float32))
        for given in self._listener.wait(table.host):
            table.take(given)
        return table.log[mark:]
