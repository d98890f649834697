"""Knowing who tried, with real voiceprints. The chorus judge is scripted, so that each ruling is known."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from referee.demo.voices import SyntheticVoices
from referee.hearing.ear import Answer, Ear, Speech
from referee.hearing.engine import Chorus, Heard, Hearing, Outcome, Reading
from referee.hearing.utterance import Utterance
from referee.hearing.voicebook import VoiceBook
from referee.listening.voices import LobbyListener
from referee.listening.word import WordListener
from referee.provision.hearing import open_hearing
from referee.samples import RATE
from referee.sound.room import mix
from referee.voice.synthesis import Synthesiser
from tests.table import lobby, names
from tests.word_table import WordTable

# One team has a man's voice twice and the other a woman's, as eSpeak's men sound alike.
VOICES = {"Ala": "first", "Bartek": "first", "Celina": "second", "Darek": "second"}


@pytest.fixture(scope="module")
def sounds():
    @cache
    def utterance(voice, text, times=1):
        said = voices.say(voice, text)
        return Utterance(mix(len(said) / RATE + 0.4, *((0.1 + 0.06 * at, said) for at in range(times))))

    with Synthesiser(system_voice=False) as synthesiser:
        voices = SyntheticVoices(synthesiser, ("first", "second"))
        yield utterance, open_hearing().speaker_identifier


class Party:
    def __init__(self, sounds):
        self._utterance, identifier = sounds
        self._hearing, self.book = Hearing(self, self, identifier), VoiceBook()

    def sit(self, table, listener=WordListener):
        self.table, self.ear = table, Ear()
        self._listener = listener(self.ear, self._hearing, self.book)
        return self

    def hear_word(self, utterance, letter=None, hints=()):
        return Heard((Reading(self._clue, 0.99),), sure=True)

    def hear_phrase(self, utterance, phrases, letter=None):
        return Heard((Reading(self._text, 0.99),), sure=True)

    def judge(self, *_):
        return self._chorus

    def _hear(self, sound):
        table, mark = self.table, len(self.table.log)
        for given in self._listener.hear(table.host, sound):
            table.take(given)
        self.type()
        return table.log[mark:]

    def type(self, *lines):
        self.table.type("", *lines)
        self.ear.feed(np.zeros(RATE, np.float32))
        for given in self._listener.wait(self.table.host):
            self.table.take(given)

    def say(self, player, text):
        self._text = text
        return self._hear(Speech(0, 0, self._utterance(VOICES[player], text), False, False))

    def attempt(self, player, clue, outcome=Outcome.SAME, seconds=1.0, amid_talk=False, **answer):
        """Returns the question or the ruling that follows."""
        word = {"t": "telewizor", "k": "kalafior"}[self.table.state.letter]
        self._clue, self._chorus = clue, Chorus(outcome, Heard((Reading(word, 0.99),), True), (word,))
        speech = Speech(0, 1, self._utterance(VOICES[player], clue), True, False)
        self._hear(replace(speech, amid_talk=amid_talk))
        told = self._hear(Answer(0, seconds, self._utterance(VOICES[player], word, 2), **answer))
        return next(event for event in told if event["event"] in ("question", "ruling"))

    @property
    def taught(self):
        return [set(attempt.lineup) for game in self.book.games for attempt in game]


@pytest.fixture
def party(sounds):
    """After their introductions."""
    party = Party(sounds).sit(lobby(), LobbyListener)
    for player in VOICES:
        party.say(player, f"mam na imię {player}")
    return party.sit(WordTable())


def test_introductions_are_enough_to_name_each_side(party):
    assert set(party.attempt("Darek", "śniadanie")["players"]) == {"Celina", "Darek"}
    assert set(party.attempt("Ala", "ogrodnik", Outcome.DIFFERENT)["out"]) == {"Ala", "Bartek"}


def test_a_voice_that_only_the_ear_heard_is_asked_about(party):
    assert party.attempt("Darek", "śniadanie", Outcome.SILENCE)["about"] == "confirm"


@pytest.mark.parametrize(("early", "event"), [(False, "ruling"), (True, "question")])
def test_a_late_voice_is_asked_about_if_the_first_may_have_been_counting(party, early, event):
    assert party.attempt("Darek", "śniadanie", Outcome.LATE, early=early)["event"] == event


@pytest.mark.parametrize(("outcome", "waits"), [(Outcome.SAME, False), (Outcome.SOLO, True)])
def test_the_ear_waits_for_a_late_voice_only_while_one_is_missing(party, outcome, waits):
    party.attempt("Darek", "śniadanie", outcome)
    assert (party.ear.whole is None) is waits


def test_a_name_that_leaves_the_list_takes_its_voice_with_it(sounds):
    party = Party(sounds).sit(lobby(), LobbyListener)
    party.say("Ala", "jestem Ala")
    (first,) = party.book.words["Ala"]
    party.say("Darek", "jestem Ala")
    party.say("Darek", "jestem Darek")
    party.type("Sędzio, cofnij")
    assert party.book.words.keys() == {"Ala"}
    assert party.book.words["Ala"][0] is first


def test_an_unheard_table_is_asked_at_first_and_its_replies_teach(sounds):
    party = Party(sounds).sit(WordTable())
    assert party.attempt("Ala", "ogrodnik")["about"] == "who"
    assert names(party.say("Ala", "nasz")) == ["understood", "notice", "question"]
    party.type("Ala")
    if party.attempt("Darek", "śniadanie")["event"] == "question":
        party.type("Darek")
    assert party.attempt("Bartek", "lokomotywa")["event"] == "ruling"
    assert party.table.points == [2, 1]


def test_what_an_attempt_teaches_follows_corrections_and_undo(party):
    party.attempt("Darek", "śniadanie")
    assert party.taught == [{"Celina", "Darek"}]
    party.type("Sędzio, próbowała Ala")
    assert (party.taught, party.table.points) == ([{"Ala", "Bartek"}], [1, 0])
    party.type("Sędzio, cofnij")
    assert party.taught == [{"Celina", "Darek"}]
    party.type("Sędzio, cofnij")
    assert party.taught == []


@pytest.mark.parametrize(
    "like_talk",
    [
        {"outcome": Outcome.SOLO},
        {"outcome": Outcome.SILENCE, "voiced": False},
        {"outcome": Outcome.DIFFERENT, "seconds": 2.6},
        {"outcome": Outcome.LATE, "amid_talk": True},
    ],
)
def test_what_may_be_a_knock_in_table_talk_puts_nobody_out_until_a_voice_owns_up(party, like_talk):
    assert party.attempt("Darek", "śniadanie", **like_talk)["about"] == "who"
    party.say("Darek", "to my")
    assert party.table.state.out == {"Celina", "Darek"}


def test_a_typed_giver_is_never_overruled_by_the_voices(party):
    party.table.type("Ala: ! śniadanie")
    party._clue, party._chorus = "", Chorus(Outcome.DIFFERENT, words=("tama", "tor"))
    party._hear(Answer(0, 1, party._utterance("second", "telewizor", 2)))
    assert party.table.state.out == {"Ala", "Bartek"}
