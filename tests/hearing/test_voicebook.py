"""The arithmetic of the voice book, on made-up prints. tests/host/test_voices_by_ear.py has real ones."""

import numpy as np
import pytest

from referee.games.word.state import form_sides
from referee.hearing.voicebook import Prints, Settled, VoiceBook, lineups_of
from referee.hearing.voiceprints import shipped_weights


class Speakers:
    """KnownVoices drawn as the shipped weights expect them."""

    def __init__(self, seed, names="ABCDEFGHI"):
        self.chance, self.weights = np.random.default_rng(seed), shipped_weights()
        self.voices = {name: self.chance.normal(0, np.sqrt(self.weights.spread)) for name in names}

    def say(self, *names):
        return self.chance.normal(
            np.mean([self.voices[name] for name in names], axis=0), self.weights.noise[1] ** 0.5
        )

    def attempt(self, lineup):
        return Prints(self.say(lineup[0]), self.say(*lineup))


def who(voices, sides, prints):
    return voices.who(sides, voices.guesses(sides, prints))


@pytest.mark.parametrize("players", range(4, 10))
def test_nobody_is_named_before_anyone_has_been_heard(players):
    sides = form_sides(tuple("ABCDEFGHI"[:players]))
    assert who(VoiceBook().voices(sides), sides, Speakers(0).attempt(lineups_of(sides)[0])) == ()


@pytest.mark.parametrize("players", range(4, 10))
def test_attempts_alone_teach_who_tries(players):
    sides, speakers = form_sides(tuple("ABCDEFGHI"[:players])), Speakers(players)
    lineups, alone = lineups_of(sides), len(sides[0]) == 1
    book = VoiceBook(games=[[Settled(speakers.attempt(lineup), lineup, alone) for lineup in lineups * 2]])
    voices = book.voices(sides)
    right = [lineup if alone else next(side[:1] for side in sides if lineup[0] in side) for lineup in lineups]
    guessed = [voices.guesses(sides, speakers.attempt(lineup)) for lineup in lineups]
    found = [voices.who(sides, guesses) for guesses in guessed]
    assert all(named == whole[: len(named)] for named, whole in zip(found, right, strict=True))
    assert np.mean([bool(named) for named in found]) > 0.8
    assert np.mean([one[-1].named == whole for one, whole in zip(guessed, right, strict=True)]) > 0.8


def test_partners_who_were_only_heard_as_a_team_are_not_told_apart_as_rivals():
    speakers, teams = Speakers(0), form_sides(tuple("ABCD"))
    book = VoiceBook(
        games=[[Settled(speakers.attempt(lineup), lineup, False) for lineup in lineups_of(teams) * 3]]
    )
    sides = form_sides(tuple("ABCDE"))
    assert who(book.voices(sides), sides, speakers.attempt(("A", "C"))) == ()


def test_twins_on_two_sides_are_told_apart_by_their_partners():
    speakers, sides = Speakers(1), form_sides(tuple("ABCD"))
    speakers.voices["C"] = speakers.voices["A"]
    voices = VoiceBook({name: [speakers.say(name) for _ in range(30)] for name in "ABCD"}).voices(sides)
    prints = speakers.attempt(("C", "D"))
    assert (who(voices, sides, Prints(prints.clue)), who(voices, sides, prints)) == ((), ("C",))


def test_voices_that_keep_proving_wrong_are_soon_asked_about():
    speakers, sides, book = Speakers(2), form_sides(tuple("ABCD")), VoiceBook(games=[[]])
    lineups, wrong = lineups_of(sides), 0
    for _ in range(60):
        lineup, sounds_like = (lineups[at] for at in speakers.chance.integers(len(lineups), size=2))
        voices, prints = book.voices(sides), speakers.attempt(sounds_like)
        book.games[0].append(settled := Settled(prints, lineup, False, voices.guesses(sides, prints)))
        wrong += bool(named := voices.who(sides, settled.guesses)) and not settled.bears_out(named)
    assert wrong <= 6


def test_a_giver_that_the_table_named_and_then_corrected_is_not_held_against_the_voices():
    sides, prints = form_sides(tuple("ABCDE")), Speakers(3).attempt(("B", "C"))
    voices = VoiceBook().voices(sides)
    corrected = Settled(prints, ("B", "C"), True, voices.guesses(sides, prints, known=("A",)))
    assert voices.taught(corrected, sides).wary < 1
