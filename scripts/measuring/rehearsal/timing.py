"""How long the table waits in a live game: for the start, and for each verdict."""

import time
from collections.abc import Iterator, Sequence

from referee.demo.actors import Actors, Told
from referee.demo.script import PLAYERS
from referee.demo.voices import LOUDNESS, SyntheticVoices
from referee.hearing.voicing import speech_spans
from referee.samples import Samples
from referee.voice.synthesis import Synthesiser
from scripts.measuring.rehearsal.venues import live_game, simulated_game


def start_seconds() -> float:
    """From launching `referee play` on a virtual sound device to its first words."""
    log: list[Told] = []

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
    with Synthesiser() as synthesiser:
        venue = simulated_game(PLAYERS, [letter], synthesiser, 0)
        actors = Actors(venue, SyntheticVoices(synthesiser, PLAYERS))

        def steps() -> Iterator[None]:
            for chorus in choruses:
                yield from actors.let_referee_finish()
                mark = len(actors.log)
                actors.slap()
                venue.sound(actors.voices.say(PLAYERS[0], "lokomotywa"), venue.now + 0.2)
                countdown = yield from actors.expect(("countdown",), mark, 10)
                if not countdown:
                    continue
                zero = venue.now + countdown["zero_in"]
                venue.sound(chorus * LOUDNESS, zero)
                for _ in actors.expect(("question", "ruling"), mark, 10):
                    began = time.perf_counter()
                    yield
                if actors.seen(("answer_heard",), mark):
                    waits.append(venue.now - zero - speech_spans(chorus)[-1][1] + time.perf_counter() - began)
                venue.type("Sędzio, powtórka")
                yield from actors.expect(("replayed",), mark, 10)

        venue.run(steps(), actors.watch)
    return waits
