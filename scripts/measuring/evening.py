"""Plays word games for a whole simulated evening in one referee, and prints its memory and speed for each.

Synthetic voices play as in a rehearsal, with the journal and the page's server running. A game starts every
half hour, and the referee listens to a quiet table in between. Some games take longer to judge than others,
so the last plays the first one's script again. Needs Linux.
"""

import argparse
import math
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from referee.app.table import open_page
from referee.demo.simulation import Simulation
from referee.demo.voices import SyntheticVoices
from referee.demo.word_actors import WordActors
from referee.games.word.rules import WORD_GAME
from referee.storage import journal
from referee.voice.synthesis import Synthesiser
from scripts.measuring.rehearsal.clips import Clips
from scripts.measuring.rehearsal.script import NAMES, Script
from scripts.measuring.rehearsal.venues import simulated_game, word_setup
from scripts.measuring.rehearsal.voices import SeatedVoices

_SLOT = 1800


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def play(table: Simulation, voices: SeatedVoices, script: Script, until: float) -> list[float]:
    """The CPU seconds of each step in which an answer was judged."""
    actors = WordActors(table, voices, script.next_scene, 0, table.type)
    spent: list[float] = []

    def steps() -> Iterator[None]:
        for _ in actors.play():
            began, mark = time.process_time(), len(actors.log)
            yield
            if actors.seen(("answer_heard",), mark):
                spent.append(time.process_time() - began)
        yield from actors.until(until)

    with table.seating(steps(), actors.watch):
        table.evening.resume(
            journal.create(WORD_GAME, word_setup(script.players, script.letters, script.themes))
        )
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, metavar="CLIPS.tsv", help="as for scripts/rehearse")
    parser.add_argument("--hours", type=float, default=4)
    args = parser.parse_args()
    clips = Clips(args.clips)
    with Synthesiser() as synthesiser, tempfile.TemporaryDirectory() as state:
        os.environ["REFEREE_STATE"] = state
        players = NAMES[:4]
        table = simulated_game(players, ["t"], synthesiser, 0)
        with open_page(table.session, 0, browser=False):
            for game, seed in enumerate([*range(1, math.ceil(args.hours * 3600 / _SLOT)), 1], 1):
                script = Script(clips, players, {}, seed)
                voices = SeatedVoices(clips, players, {}, SyntheticVoices(synthesiser, players), seed)
                spent = play(table, voices, script, game * _SLOT)
                print(
                    f"{table.now / 3600:.1f} h: {resident_megabytes():.0f} MB, a ruling in "
                    f"{statistics.mean(spent):.2f} s of CPU (mean of {len(spent)})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
