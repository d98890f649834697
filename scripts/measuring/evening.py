"""Plays word games for a whole simulated evening in one referee, and prints its memory and speed for each.

Recorded voices play as in a rehearsal, with the journal and the page's server running. A game starts every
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

from referee.cli.dealer import Dealer
from referee.cli.games import Games
from referee.cli.page import open_page
from referee.demo.actors import Actors
from referee.demo.stagehands import SimulatedTable, SyntheticVoices, seat
from referee.host.live import LiveSession
from referee.host.lobby import Plan
from referee.host.stage import Stage
from referee.provision.whisper import open_whisper
from referee.sound.simulated import SimulatedRoom
from referee.voice.narration import narrate
from referee.voice.speaker import Speaker
from referee.voice.synthesis import Synthesiser
from scripts.measuring.rehearsal.clips import Clips, RecordedVoices
from scripts.measuring.rehearsal.script import Script

_SLOT = 1800


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def play(
    session: LiveSession, room: SimulatedRoom, voices: RecordedVoices, script: Script, until: float
) -> list[float]:
    """The CPU seconds of each step in which an answer was judged."""
    stage = session.stage
    actors = Actors(SimulatedTable(room, stage), voices, script.next_scene, 0, session.lines.put)
    answers: list[object] = []
    spent: list[float] = []

    def steps() -> Iterator[None]:
        for _ in actors.play():
            began, before = time.process_time(), len(answers)
            yield
            if len(answers) > before:
                spent.append(time.process_time() - began)
        while room.now < until:
            yield

    watchers, followers = len(stage.watchers), len(session.on_step)
    stage.watchers.append(
        lambda event, _: answers.append(event) if event.as_record()["event"] == "answer_heard" else None
    )
    seat(steps(), actors.watch, session)
    Games(Dealer(0, themes="Cokolwiek", letters=",".join(script.letters))).start(
        session, Plan(script.players)
    )
    del stage.watchers[watchers:], session.on_step[followers:]
    session.ended = False
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, metavar="CLIPS.tsv", help="as for scripts/rehearse")
    parser.add_argument("--hours", type=float, default=4)
    args = parser.parse_args()
    clips, room = Clips(args.clips), SimulatedRoom(noise=0.001)
    with Synthesiser() as synthesiser, tempfile.TemporaryDirectory() as state:
        os.environ["REFEREE_STATE"] = state
        session = LiveSession(Stage(narrate, [], Speaker(room, synthesiser)), math.inf, room, open_whisper())
        with open_page(argparse.Namespace(port=0, json=True, no_browser=True), session):
            for game, seed in enumerate([*range(1, math.ceil(args.hours * 3600 / _SLOT)), 1], 1):
                script = Script(clips, 4, seed)
                voices = RecordedVoices(
                    clips, script.players, SyntheticVoices(synthesiser, script.players), seed
                )
                spent = play(session, room, voices, script, game * _SLOT)
                print(
                    f"{room.now / 3600:.1f} h: {resident_megabytes():.0f} MB, a ruling in "
                    f"{statistics.mean(spent):.2f} s of CPU (mean of {len(spent)})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
