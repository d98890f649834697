"""Kills typed games at random moments, and checks that each resumes at the last announced state.

Each resumed referee is the next to be killed. Its lines are first played undisturbed in this process, which
gives the events and the state after each. A killed referee may be one move ahead of what it announced, since
a move is saved first, but never behind.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from typing import Any

from referee.app.evening import Evening
from referee.app.games import RULES, Box
from referee.app.session import Session
from referee.app.stage import Stage
from referee.events.common import scores_of
from referee.games.record import Record
from referee.host.inputs import Input, Line
from referee.storage.journal import read_game, saved_paths

Course = list[tuple[int, Any]]
"""After the opening and after each line: how many events have been told, and the state."""

_TURN = ["Ala: ! słodki", "Ala: tort + Bartek: tor", "Celina: ! Londyn", "Celina: Tamiza + Darek: Tamiza"]
_BIDS = ["sto", "sto dziesięć", "pas", "pas"]
_COUNT = ["Ala: mam 21", "Bartek: mam 24", "Sędzio, cofnij", "Bartek: mam 24", "Celina: mam 75"]
_PLAYS = {
    "word": (
        ["play", "--players", "Ala,Bartek,Celina,Darek", "--letters", "t", "--themes", "a"],
        [*_TURN, "Sędzio, próbowała Celina", "Sędzio, cofnij dwa ruchy", "Sędzio, punkt dla Ali", "+30"] * 3,
    ),
    "tysiac": (["tysiac", "--players", "Ala,Bartek,Celina"], [*_BIDS, *_COUNT] * 4),
}


def start(arguments: list[str]) -> tuple["subprocess.Popen[bytes]", object]:
    """The referee once it has opened its game, and the scores that it opened with."""
    process = subprocess.Popen(
        [sys.executable, "-m", "referee", *arguments, "--text", "--json", "--port", "0"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert process.stdout
    return process, json.loads(process.stdout.readline() or "{}").get("scores")


def last_saved() -> Record[Any, Any]:
    return read_game(saved_paths()[0], RULES).record


def undisturbed(record: Record[Any, Any], lines: list[str]) -> Course:
    told: list[str] = []
    session = Session(Stage([lambda _, caption: told.append(caption)]))
    Evening(session, Box()).open_game(record)
    course = [(len(told), session.host.state)]
    for line in lines:
        session.take(Input(Line(line)))
        course.append((len(told), session.host.state))
    return course


def kill(process: "subprocess.Popen[bytes]", lines: list[str], course: Course, rng: random.Random) -> int:
    """Types the lines, kills the referee among them, and returns the last line of which it told anything."""
    assert process.stdin
    assert process.stdout
    process.stdin.write("\n".join([*lines, ""]).encode())
    process.stdin.flush()
    told = 1 + sum(bool(process.stdout.readline()) for _ in range(rng.randrange(course[-1][0] * 2 // 3)))
    time.sleep(rng.uniform(0, 0.002))
    process.kill()
    told += process.stdout.read().count(b"\n")
    return next(at for at, (events, _) in enumerate(course) if events >= told)


def count_outcomes(game: str, kills: int, rng: random.Random) -> Counter[str]:
    arguments, lines = _PLAYS[game]
    outcomes: Counter[str] = Counter()
    allowed: list[Any] = []
    while outcomes.total() < kills:
        saved = last_saved() if allowed else None
        process, scores = start(["resume"] if allowed else arguments)
        with process:
            record = saved or last_saved()
            saved_scores = scores_of(record.state.standings)
            course = undisturbed(record, lines)
            resumed = course[0][1]
            if allowed and (resumed not in allowed or scores != saved_scores):
                outcomes["wrong"] += 1
            elif len(allowed) == 2:  # A kill after the last line proves nothing, so it is not counted.
                outcomes["as announced" if resumed == allowed[0] else "one move ahead"] += 1
            if scores is None or any(state.over for _, state in course):
                allowed = []
            else:
                announced = kill(process, lines, course, rng)
                allowed = [state for _, state in course[announced : announced + 2]]
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="in each game")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, wrong = random.Random(args.seed), 0
    for game in _PLAYS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["REFEREE_STATE"] = folder
            outcomes = count_outcomes(game, args.kills, rng)
        counts = (f"{outcomes[kind]} {kind}" for kind in ("as announced", "one move ahead", "wrong"))
        print(f"{game}: {', '.join(counts)}", flush=True)
        wrong += outcomes["wrong"]
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
