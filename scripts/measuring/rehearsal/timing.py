"""How long the table waits in a live game: for the start, and for each verdict."""

import time
from collections.abc import Iterator, Sequence

from referee.demo.actors import Record
from referee.demo.script import PLAYERS
from referee.demo.stagehands import LOUDNESS, SyntheticVoices
from referee.hearing.voicing import speech_spans
from referee.samples import Samples
from referee.voice.synthesis import Synthesiser
from scripts.measuring.rehearsal.venues import Simulation, live_game


def start_seconds() -> float:
    """From launching `referee play` on a virtual sound device to its first words."""
    log: list[Record] = []

    def waiting() -> Iterator[None]:
        while not log:
            yield

    with live_game(PLAYERS, ["t"]) as game:
        launched = time.perf_counter()
        game.run(waiting(), log.append)
        return time.perf_counter() - launched


def verdict_seconds(choruses: Sequence[Samples], letter: str) -> list[float]:
    """From the end of each chorus to a verdict or question being ready to play.

    The room's clock gives the time that the ear waits, and the wall clock the time that the referee thinks.
    """
    waits: list[float] = []
    told: dict[str, Record] = {}
    with Synthesiser() as synthesiser:
        venue, voices = Simulation(PLAYERS, [letter], synthesiser, 0), SyntheticVoices(synthesiser, PLAYERS)

        def until(*events: str) -> Iterator[None]:
            deadline = venue.now + 10
            while not told.keys() & events and venue.now < deadline:
                yield

        def steps() -> Iterator[None]:
            for chorus in choruses:
                told.clear()
                while venue.referee_speaks:
                    yield
                venue.sound(voices.slap(), venue.now + 1)
                venue.sound(voices.say(PLAYERS[0], "lokomotywa"), venue.now + 1.2)
                yield from until("countdown")
                if "clue_given" not in told:
                    continue
                zero = venue.now + told["countdown"]["zero_in"]
                venue.sound(chorus * LOUDNESS, zero)
                for _ in until("question", "ruling"):
                    began = time.perf_counter()
                    yield
                waits.append(venue.now - zero - speech_spans(chorus)[-1][1] + time.perf_counter() - began)
                venue.type("Sędzio, powtórka")
                yield from until("replayed")

        venue.run(steps(), lambda record: told.update({record["event"]: record}))
    return waits
