"""Kills typed games at random moments, and checks that each resumes at the last announced state.

Every game is first played through undisturbed, which gives the events and the state after each line. A killed
referee may be one move ahead of what it announced, since a move is saved first, but never behind.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee.cli.dealer import Dealer
from referee.cli.games import GAMES
from referee.events.common import scores_of
from referee.games.record import Record
from referee.host.stage import Stage
from referee.host.tysiac.host import TysiacHost
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.storage.journal import read_game
from referee.voice.narration import narrate

_TURN = ["Ala: ! słodki", "Ala: tort + Bartek: tor", "Celina: ! Londyn", "Celina: Tamiza + Darek: Tamiza"]
_DEAL = ["pas", "pas", "Ala: mam 21", "Bartek: mam 24", "Sędzio, cofnij", "Bartek: mam 24", "Celina: mam 75"]
_GAMES = {
    "word": (
        ["play", "--players", "Ala,Bartek,Celina,Darek", "--letters", "t", "--themes", "a"],
        [*_TURN, "Sędzio, próbowała Celina", "Sędzio, cofnij dwa ruchy", "Sędzio, punkt dla Ali", "+30"] * 8,
    ),
    "tysiac": (["tysiac", "--players", "Ala,Bartek,Celina"], _DEAL * 8),
}


@dataclass
class Run:
    process: "subprocess.Popen[bytes]"
    journal: Path


def start(arguments: list[str], folder: str) -> Run:
    """Returns once the game has opened, so that every kill lands among its moves."""
    process = subprocess.Popen(
        [sys.executable, "-m", "referee", *arguments, "--text", "--json", "--port", "0"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"REFEREE_STATE": folder},
    )
    assert process.stdout
    opening = [json.loads(process.stdout.readline())]
    while opening[-1]["event"] not in ("turn_started", "bid_awaited"):
        opening.append(json.loads(process.stdout.readline()))
    return Run(process, next(Path(folder).glob("games/*.jsonl")))


def undisturbed(journal: Path, lines: list[str]) -> list[tuple[int, object]]:
    """After each line: how many events have been told since the opening, and the state."""
    told: list[str] = []
    stage = Stage(narrate, [lambda _, caption: told.append(caption)])
    record: Record[Any, Any] = read_game(journal, GAMES).record
    word = record.game.name == "word"
    host = WordHost(record, stage, OwnWords(), Dealer(0).redeal) if word else TysiacHost(record, stage)
    host.open()
    told.clear()
    course: list[tuple[int, object]] = [(0, record.state)]
    for line in lines:
        if line.startswith("+"):
            host.pass_time(float(line))
        else:
            host.read(line)
        course.append((len(told), record.state))
    return course


def survives(game: str, rng: random.Random) -> tuple[bool, bool]:
    """Whether the game came back right, and whether the kill fell before its last line."""
    arguments, lines = _GAMES[game]
    with tempfile.TemporaryDirectory() as folder:
        run = start(arguments, folder)
        course, process = undisturbed(run.journal, lines), run.process
        assert process.stdin
        assert process.stdout
        process.stdin.write("\n".join([*lines, ""]).encode())
        process.stdin.flush()
        told = rng.randrange(course[-1][0] * 3 // 4)
        for _ in range(told):
            process.stdout.readline()
        time.sleep(rng.uniform(0, 0.002))
        process.kill()
        told += process.stdout.read().count(b"\n")
        process.communicate()
        announced = next(at for at, (events, _) in enumerate(course) if events >= told)
        allowed = [state for _, state in course[announced : announced + 2]]
        state = read_game(run.journal, GAMES).record.state
        resumed = subprocess.run(
            [sys.executable, "-m", "referee", "resume", "--text", "--json", "--port", "0"],
            input=b"",
            capture_output=True,
            env=os.environ | {"REFEREE_STATE": folder},
        )
        first = json.loads(resumed.stdout.splitlines()[0]) if resumed.returncode == 0 else {}
        return state in allowed and first.get("scores") == scores_of(state.standings), announced < len(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="in each game")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, lost = random.Random(args.seed), 0
    for game in _GAMES:
        right, midway = map(sum, zip(*(survives(game, rng) for _ in range(args.kills)), strict=True))
        print(
            f"{game}: {right} of {args.kills} resumed right; {midway} kills fell before the last line",
            flush=True,
        )
        lost += args.kills - right
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main())
