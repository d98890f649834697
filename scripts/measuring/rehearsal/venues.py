"""Where a rehearsal takes place: against the real process in real time, or in a simulated room."""

import itertools
import json
import math
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from referee.demo.actors import Table, Told
from referee.demo.simulation import Simulation
from referee.errors import RefereeError
from referee.games.record import Record
from referee.games.word.deck import ROUNDS, TURNS_IN_ROUND, Round, Theme
from referee.games.word.moves import Setup
from referee.games.word.rules import WORD_GAME
from referee.hearing.engine import Hearing
from referee.provision.hearing import open_hearing
from referee.samples import RATE, Samples
from referee.sound.room import mix
from referee.sound.simulated import SimulatedRoom
from referee.voice.synthesis import Synthesiser
from scripts.measuring.rehearsal.words import ANY_THEME
from scripts.measuring.virtual_device import VirtualDevice, open_device

_HISS = 0.001
_BLOCK = RATE // 20


class Venue(Table, Protocol):
    def run(self, steps: Iterator[None], watch: Callable[[Told], None]) -> None: ...


def word_setup(players: Sequence[str], letters: Sequence[str], themes: Sequence[str] = (ANY_THEME,)) -> Setup:
    """The letters and the themes repeat as needed."""
    turns, dealt = itertools.cycle(letters), itertools.islice(itertools.cycle(themes), ROUNDS)
    rounds = (Round(Theme(theme), tuple(itertools.islice(turns, TURNS_IN_ROUND))) for theme in dealt)
    return Setup(tuple(players), tuple(rounds))


def word_game(
    players: Sequence[str], letters: Sequence[str], themes: Sequence[str] = (ANY_THEME,)
) -> Record[Any, Any]:
    return Record.start(WORD_GAME, word_setup(players, letters, themes))


def simulated_game(
    players: Sequence[str],
    letters: Sequence[str],
    synthesiser: Synthesiser | None,
    seed: int,
    themes: Sequence[str] = (ANY_THEME,),
    hearing: Hearing | None = None,
) -> Simulation:
    room = SimulatedRoom(seed, noise=_HISS)
    return Simulation(word_game(players, letters, themes), room, hearing or open_hearing(), synthesiser)


class LiveGame:
    """The referee and the players share nothing but a virtual sound device."""

    def __init__(
        self, device: VirtualDevice, referee: "subprocess.Popen[str]", monitor: "subprocess.Popen[bytes]"
    ):
        self._device, self._referee, self._monitor = device, referee, monitor
        self._events: queue.Queue[Told] = queue.Queue()
        self._due: list[tuple[float, Samples]] = []
        self._hiss_until = self._loud_until = 0.0
        self._noise = np.random.default_rng(0)
        self.on_sound: Callable[[float], None] = lambda at: None
        self.phones_link: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._read_warnings, daemon=True).start()
        threading.Thread(target=self._read_events, daemon=True).start()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def now(self) -> float:
        return time.monotonic()

    @property
    def referee_speaks(self) -> bool:
        return self.now < self._loud_until

    def sound(self, samples: Samples, at: float) -> float:
        at = max(at, self.now)
        self._due.append((at, samples))
        self.on_sound(at)
        return at + len(samples) / RATE

    def type(self, line: str) -> None:
        assert self._referee.stdin
        print(line, file=self._referee.stdin, flush=True)

    def run(self, steps: Iterator[None], watch: Callable[[Told], None]) -> None:
        for _ in steps:
            self._play_due()
            time.sleep(0.01)
            if self._events.empty() and self._referee.poll():
                raise RefereeError(f"The referee stopped with status {self._referee.returncode}.")
            while not self._events.empty():
                record = self._events.get()
                # The referee's voice takes a moment to reach the room.
                self._loud_until = max(self._loud_until, self.now + 0.3)
                watch(record)

    def _play_due(self) -> None:
        if self.now > self._hiss_until:
            # No real microphone is perfectly silent, and the referee takes one that is for muted.
            self._device.play(self._noise.standard_normal(30 * RATE, dtype=np.float32) * _HISS)
            self._hiss_until = self.now + 29.8
        first = min((at for at, _ in self._due), default=math.inf)
        if first <= self.now:
            # Played as one sound, so that a chorus keeps its timing.
            parts = [(at - first, samples) for at, samples in self._due]
            self._device.play(mix(max(at + len(samples) / RATE for at, samples in parts), *parts))
            self._due = []

    def _read_events(self) -> None:
        for line in self._referee.stdout or ():
            self._events.put(json.loads(line))

    def _read_warnings(self) -> None:
        for line in self._referee.stderr or ():
            print(line, end="", file=sys.stderr)
            if link := re.search(r"http://[\d.:]+/[\w-]+/", line):
                self.phones_link.put(link[0])

    def _listen(self) -> None:
        assert self._monitor.stdout
        while len(block := self._monitor.stdout.read(4 * _BLOCK)) == 4 * _BLOCK:
            if np.frombuffer(block, dtype="<f4").std() > 8 * _HISS:
                self._loud_until = max(self._loud_until, self.now + 0.1)


def live_game(
    players: Sequence[str], letters: Sequence[str], *flags: str, themes: Sequence[str] = (ANY_THEME,)
) -> AbstractContextManager[LiveGame]:
    return live(
        "play",
        "--players",
        ",".join(players),
        "--letters",
        ",".join(letters),
        "--themes",
        ";".join(themes),
        *flags,
    )


@contextmanager
def live(*arguments: str, state: Path | None = None) -> Iterator[LiveGame]:
    """Starts the `referee` on the path or, failing that, the one beside this Python."""
    on_path = shutil.which("referee")
    command = [
        *([on_path] if on_path else [sys.executable, "-m", "referee"]),
        *arguments,
        "--json",
        "--no-browser",
    ]
    shape = ["--format=float32le", "--channels=1", f"--rate={RATE}", "--latency-msec=50"]
    with ExitStack() as stack:
        device = stack.enter_context(open_device())
        state = state or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = {**device.environment, "REFEREE_STATE": str(state)}
        pipe = subprocess.PIPE
        monitor = subprocess.Popen(["pacat", "--record", "--raw", *shape], stdout=pipe, env=environment)
        stack.callback(_end, monitor)
        referee = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, encoding="utf-8"
        )
        stack.callback(_end, referee)
        yield LiveGame(device, referee, monitor)


def _end(process: "subprocess.Popen[str] | subprocess.Popen[bytes]") -> None:
    process.terminate()
    process.wait()
