"""Referees for a page to watch: the real command with typed input, and a live session on a held clock."""

import json
import queue
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import numpy as np

from referee.app.dealer import Dealer
from referee.app.evening import Evening
from referee.app.games import Box
from referee.app.session import LiveSession
from referee.app.stage import Stage
from referee.app.table import open_page
from referee.games.record import Record
from referee.games.word.moves import Setup
from referee.games.word.rules import WORD_GAME
from referee.hearing.engine import Heard, Hearing, Reading
from referee.listening.ears import Ears
from referee.sound.room import Block
from referee.sound.simulated import SimulatedRoom
from referee.voice.speaker import Speaker
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser

PATIENCE = 60
FOUR = "Ala,Bartek,Celina,Darek"
COMMAND = (sys.executable, "-m", "referee")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def address_in(text):
    return re.search(r"http://\S+", text)[0]


class TypedTable:
    def __init__(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*COMMAND, *arguments, "--text", "--json"], encoding="utf-8", **pipes)
        self.events = []
        self._reader = threading.Thread(
            target=lambda: self.events.extend(map(json.loads, self.process.stdout))
        )
        self._reader.start()
        self.address = address_in(self.process.stderr.readline())
        self.port = int(self.address.rsplit(":", 1)[1].strip("/"))

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def told(self, name):
        return [event for event in self.events if event["event"] == name]

    def leave(self):
        """Ends the typed input, and returns the exit status and what else went to standard error."""
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status, self.process.stderr.read()

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(*details)


class HeldRoom(SimulatedRoom):
    """Its clock runs only as far as the test allows."""

    until = 0.0

    def listen(self):
        if self.now < self.until:
            return super().listen()
        time.sleep(0.02)
        return Block(np.zeros(0, dtype=np.float32), False)


class ToldEngine:
    """Hears what the test says, since no recording makes a recogniser doubt in a chosen way."""

    def __init__(self):
        self.clue = Heard()
        self.choruses = queue.Queue()

    def hear_word(self, utterance, letter=None, hints=()):
        return self.clue

    def hear_phrase(self, utterance, phrases, letter=None):
        return Heard()

    def judge(self, utterance, letter, voices, together=0.4, hints=(), likely=()):
        return self.choruses.get_nowait()


def heard(*words, sure=False):
    return Heard(tuple(Reading(word, 1 / len(words)) for word in words), sure)


class LiveTable:
    def __init__(self, players, themes, letters, synthesiser):
        self.room, self.engine, self._synthesiser = HeldRoom(), ToldEngine(), synthesiser
        ears = Ears(Hearing(self.engine, self.engine, None), patient=True)
        self.session = LiveSession(Stage(voice=Speaker(self.room, synthesiser)), 0, self.room, ears)
        setup = Setup(tuple(players.split(",")), Dealer(0, None, themes, letters).deal(None))
        Evening(self.session, Box()).open_game(Record.start(WORD_GAME, setup))

    @property
    def host(self):
        return self.session.host

    def wait(self, seconds):
        self.room.until = self.room.now + seconds
        wait_until(lambda: self.session.stage.now >= self.room.until)

    def let_finish(self):
        self.wait(max(0, self.session.stage.voice.busy_until - self.room.now) + 0.5)

    def speak(self, word, at=None):
        samples, rate = self._synthesiser.render(word, PLAYER_VOICES[0])
        self.room.add(samples * 0.5, at, rate)

    def clue(self, clue):
        """Follows a buzzer key, once that has reached the referee."""
        wait_until(lambda: self.host.notes.buzz)
        self.engine.clue = clue
        self.speak(clue.text)
        self.wait(1.8)

    def answer(self, chorus):
        self.engine.choruses.put(chorus)
        self.speak(chorus.heard.text, self.session.stage.zero)
        self.wait(self.session.stage.zero - self.room.now + 2)


@contextmanager
def live_table(players=FOUR, themes="Cokolwiek", letters="t,k"):
    with ExitStack() as stack:
        table = LiveTable(players, themes, letters, stack.enter_context(Synthesiser()))
        table.address = stack.enter_context(open_page(table.session, 0, browser=False))
        thread = threading.Thread(target=table.session.run)
        thread.start()
        try:
            yield table
        finally:
            table.session.ended = True
            thread.join()
