"""The word game through the real ear, recogniser and voice."""

import os
import sys
import time
from pathlib import Path

import pytest

from referee.demo.scenes import Scene, Slip
from referee.demo.voices import SyntheticVoices
from referee.demo.word_actors import WordActors
from scripts.measuring import virtual_device
from scripts.measuring.rehearsal.venues import live_game, simulated_game

PLAYERS = ("Natalia", "Bartek", "Celina", "Grzegorz")


class Players:
    """Steps for a generator that plays a part at a venue."""

    def __init__(self, venue, synthesiser):
        self.venue, self.log = venue, []
        self.voices = SyntheticVoices(synthesiser, PLAYERS)

    def perform(self, steps):
        self.venue.run(steps, self.log.append)
        return [record["event"] for record in self.log]

    def wait(self, seconds):
        end = self.venue.now + seconds
        while self.venue.now < end:
            yield

    def listen(self):
        yield from self.wait(1)
        while self.venue.referee_speaks:
            yield
        yield from self.wait(0.5)

    def say(self, text, player="Natalia"):
        yield from self.wait(self.venue.sound(self.voices.say(player, text), self.venue.now) - self.venue.now)

    def give_clue(self, clue, player="Natalia"):
        self.venue.sound(self.voices.slap(), self.venue.now)
        yield from self.wait(0.2)
        yield from self.say(clue, player)


@pytest.fixture
def players(synthesiser):
    return Players(simulated_game(PLAYERS, ["h"], synthesiser, seed=0), synthesiser)


def test_neither_the_referees_countdown_nor_counting_along_is_an_answer(players):
    def steps():
        yield from players.listen()
        yield from players.give_clue("Afryka")
        while not any(record["event"] == "countdown" for record in players.log):
            assert players.venue.now < 30
            yield
        zero = players.venue.now + next(r["zero_in"] for r in players.log if r["event"] == "countdown")
        for player, lag in (("Celina", 0), ("Grzegorz", 0.1)):
            for beat, number in enumerate(("jeden", "dwa", "trzy"), 1):
                players.venue.sound(players.voices.say(player, number), zero - beat + lag)
        yield from players.wait(35)

    events = players.perform(steps())
    assert [record["outcome"] for record in players.log if record["event"] == "answer_heard"] == ["silence"]
    assert "replayed" in events
    assert "ruling" not in events


def test_talk_is_nothing_even_with_a_knock_and_a_slap_in_silence_is_booed(players):
    def steps():
        yield from players.listen()
        yield from players.say("hipopotam")
        yield from players.say("Podaj mi herbatę, proszę.")
        for pause in (1, 3):
            yield from players.wait(pause)
            players.venue.sound(players.voices.slap(), players.venue.now)
        yield from players.wait(3)

    assert players.perform(steps())[3:] == ["booed"]


def test_a_clue_heard_as_two_words_is_never_sure_since_one_word_can_sound_so(players):
    def steps():
        yield from players.listen()
        yield from players.give_clue("dzień dobry")
        yield from players.wait(3)

    players.perform(steps())
    (clue,) = [record for record in players.log if record["event"] == "clue_given"]
    assert (clue["clue"], clue["sure"]) == ("dzień dobry", False)


@pytest.mark.parametrize("pause", [0.6, 2.5])
def test_a_command_may_follow_the_call_after_a_pause(players, pause):
    def steps():
        # One short word from eSpeak is often missed, so each player has a try.
        for player in PLAYERS:
            yield from players.listen()
            yield from players.say("Sędzio", player)
            yield from players.wait(pause)
            yield from players.say("jaki jest wynik?", player)
            yield from players.wait(2)
            if players.log[-1]["event"] == "score":
                break

    assert players.perform(steps())[-1] == "score"


def test_a_command_cuts_the_help_short_and_the_help_commands_nothing(players):
    def steps():
        yield from players.listen()
        yield from players.say("Sędzio, jakie są polecenia?")
        yield from players.wait(3)
        # Echo cancelling damages a voice, so it may take a few tries.
        for player in (*PLAYERS[2:], *PLAYERS):
            assert players.venue.referee_speaks
            yield from players.say("Sędzio, pauza.", player)
            yield from players.wait(1)
            if players.log[-1]["event"] == "paused":
                break
        yield from players.wait(2)
        assert not players.venue.referee_speaks

    events = players.perform(steps())
    assert (events.count("understood"), events[-1]) == (2, "paused")


@pytest.mark.parametrize(("word", "is_clue"), [("pauza", False), ("lokomotywa", True)])
def test_a_command_over_the_referee_is_no_clue_even_after_a_knock(players, word, is_clue):
    def steps():
        yield from players.listen()
        # The opening alone is too short for the echo canceller to learn the room.
        players.venue.type("Sędzio, jaki jest wynik?")
        yield from players.listen()
        players.venue.type("Sędzio, pomoc")
        yield from players.wait(3)
        for player in PLAYERS:
            yield from players.give_clue(word, player)
            yield from players.wait(1.5)

    assert ("clue_given" in players.perform(steps())) is is_clue


@pytest.mark.skipif(bool(virtual_device.missing()), reason="needs PulseAudio and PortAudio")
def test_turns_against_the_real_process_with_its_own_voice_coming_back(synthesiser, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    scenes = [
        Scene(PLAYERS[:2], "ciężki", ("tankowiec", "Titanic"), Slip.DIFFERENT),
        Scene(PLAYERS[2:], "ekran", ("telewizor", "telewizor")),
    ]
    with live_game(PLAYERS, ["t"], "--thinking-time", "0") as game:
        players = Players(game, synthesiser)
        actors = WordActors(game, players.voices, lambda *_: scenes[len(actors.takes)], 0, game.type)
        deadline = time.monotonic() + 400

        def watch(record):
            players.log.append(record)
            actors.watch(record)

        def steps():
            for _ in actors.play():
                assert time.monotonic() < deadline, players.log
                if len(actors.takes) == len(scenes):
                    break
                yield
            for player in PLAYERS * 2:
                yield from players.wait(2)
                yield from players.listen()
                if any(record["event"] == "undone" for record in players.log):
                    break
                offered = players.log[-1].get("subject", "").startswith("cofnij")
                yield from players.say("tak" if offered else "Sędzio, cofnij ostatni ruch.", player)

        game.run(steps(), watch)
    scores = [record["scores"] for record in players.log if record["event"] in ("ruling", "undone")]
    assert [list(score.values()) for score in scores[-2:]] == [[0, 1], [0, 0]], players.log
    assert sum(record["event"] == "answer_heard" for record in players.log) == len(scenes)
    # A quiet machine needed none. The demo's players need about one in two attempts.
    assert actors.repeats <= 6
    assert actors.typed <= 2


def test_learnt_voices_name_the_side_that_gave_a_clue(players):
    def steps():
        yield from players.listen()
        yield from players.say("Sędzio, poznaj nasze głosy.")
        player = None
        for _ in range(60):
            yield from players.listen()
            prompt = players.log[-1]
            if prompt.get("about") != "lesson":
                break
            player = next((name for name in PLAYERS if name in prompt["text"]), player)
            # eSpeak's men sound alike, so one team gets a man's voice and the other a woman's.
            yield from players.say(prompt["text"].split()[-1], PLAYERS[player in PLAYERS[2:]])
        players.venue.sound(players.voices.slap(), players.venue.now)
        yield from players.wait(0.2)
        yield from players.say("Afryka", PLAYERS[1])
        yield from players.wait(1.5)

    players.perform(steps())
    assert {record["about"] for record in players.log if record["event"] == "question"} == {"lesson"}
    assert players.log[-1]["player"] in PLAYERS[2:]
