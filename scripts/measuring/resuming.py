"""Times resuming a game of the usual length and one ten times as long, in both games.

A long word game has its 18 turns and ten times the attempts, of which the rest were undone, with points given
by hand in between. A long Tysiąc has ten times the deals, in which failed bids keep everyone under 1000.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from referee.app.games import RULES
from referee.events.word import Match
from referee.games.tysiac import moves as tysiac
from referee.games.tysiac.rules import TYSIAC
from referee.games.word import moves as word
from referee.games.word.rules import WORD_GAME
from referee.storage import journal
from scripts.measuring.rehearsal.venues import word_setup

PLAYERS = ("Ala", "Bartek", "Celina", "Darek")
USUAL_DEALS = 20


def play(kept: journal.Journal, move: object) -> None:
    kept.write(kept.record.play(move)[0].as_step_after(kept.record))


def save_word_game(times: int) -> None:
    with journal.carry_on(journal.create(WORD_GAME, word_setup(PLAYERS, ["t"]))) as kept:
        for _, again in itertools.product(range(17), range(times)):
            if again:
                kept.write(kept.record.undo(2))
            play(kept, word.AdjustPoints(("Ala",), 1))
            for giver, match in (("Ala", Match.DIFFERENT), ("Celina", Match.SAME)):
                play(kept, word.GiveClue(word.Said("ciężki"), giver))
                play(kept, word.Answer(match, (word.Said("tankowiec"),)))


def save_tysiac(times: int) -> None:
    with journal.carry_on(journal.create(TYSIAC, tysiac.Setup(PLAYERS[:3]))) as kept:
        for _ in range(USUAL_DEALS * times):
            bidder, *others = seats = kept.record.state.deal.seats
            play(kept, tysiac.Bid(bidder, 100))
            for player in others:
                play(kept, tysiac.Pass(player))
            for player in seats:
                play(kept, tysiac.Report({player: 40}))


def cpu_seconds() -> float:
    """Those of finished child processes included, except on Windows."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def median_seconds(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        began = cpu_seconds()
        work()
        return cpu_seconds() - began

    return statistics.median(once() for _ in range(runs))


def resume() -> None:
    command = [sys.executable, "-m", "referee", "resume", "--text", "--json", "--port", "0"]
    subprocess.run(command, input=b"", capture_output=True, check=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs, worst = parser.parse_args().runs, 0.0
    for name, save in (("word", save_word_game), ("tysiac", save_tysiac)):
        commands = []
        for times in (1, 10):
            with tempfile.TemporaryDirectory() as folder:
                os.environ["REFEREE_STATE"] = folder
                save(times)
                (path,) = journal.saved_paths()
                replay = median_seconds(partial(journal.read_game, path, RULES), runs)
                commands.append(median_seconds(resume, runs))
                lines = path.read_bytes().count(b"\n")
            print(
                f"{name}, {lines} lines: replay {replay * 1000:.1f} ms, `referee resume` {commands[-1]:.2f} s"
            )
        worst = max(worst, commands[1] / commands[0])
    return int(worst > 10)


if __name__ == "__main__":
    sys.exit(main())
