"""Referees for a page to watch: the real command with typed input, and a live session on a held clock."""

import argparse
import json
import queue
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, redirect_stderr
from io import StringIO

import numpy as np

from referee.cli.dealer import Dealer
from referee.cli.page import open_page
from referee.games.record import Record
from referee.games.word.moves import HouseRules, Setup
from referee.games.word.rules import WORD_GAME
from referee.hearing.engine import Heard, Hearing, Reading
from referee.host.live import LiveSession
from referee.host.stage import Stage
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.sound.room import Block
from referee.sound.simulated import SimulatedRoom
from referee.voice.narration import narrate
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

    def judge(self, utterance, letter, voices, together=0.4, hints=()):
        return self.choruses.get_nowait()


def heard(*words, sure=False):
    return Heard(tuple(Reading(word, 1 / len(words)) for word in words), sure)


class LiveTable:
    def __init__(self, players, themes, letters, synthesiser):
        self.room, self.engine, self._synthesiser = HeldRoom(), ToldEngine(), synthesiser
        stage = Stage(narrate, [], Speaker(self.room, synthesiser))
        self.session = LiveSession(stage, 0, self.room, Hearing(self.engine, self.engine, None))
        dealer = Dealer(0, None, themes, letters)
        record = Record(WORD_GAME, Setup(tuple(players.split(",")), dealer.deal(None), HouseRules()))
        self.host = WordHost(record, stage, OwnWords(), dealer.redeal)
        self._buzzed = threading.Event()
        read = self.host.read_move
        self.host.read_move = lambda line: (read(line), self._buzzed.set())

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
        assert self._buzzed.wait(PATIENCE)
        self._buzzed.clear()
        self.engine.clue = clue
        self.speak(clue.text)
        self.wait(1.8)

    def answer(self, chorus):
        self.engine.choruses.put(chorus)
        self.speak(chorus.heard.text, self.host.zero)
        self.wait(self.host.zero - self.room.now + 2)


@contextmanager
def live_table(players=FOUR, themes="Pływa albo płynie", letters="t,k"):
    with ExitStack() as stack:
        table = LiveTable(players, themes, letters, stack.enter_context(Synthesiser()))
        with redirect_stderr(StringIO()) as printed:
            stack.enter_context(
                open_page(argparse.Namespace(port=0, json=True, no_browser=True), table.session)
            )
        table.address = address_in(printed.getvalue())
        thread = threading.Thread(target=table.session.run, args=(table.host,))
        thread.start()
        try:
            yield table
        finally:
            table.session.ended = True
            thread.join()
