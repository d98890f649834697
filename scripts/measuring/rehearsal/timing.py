"""How long the table waits in a live game: for the start, and for each verdict."""

import threading
import time
from collections.abc import Iterator, Sequence

from referee.demo.actors import Actors, Told
from referee.demo.script import PLAYERS
from referee.demo.simulation import Simulation
from referee.demo.voices import LOUDNESS, SyntheticVoices
from referee.hearing.engine import Hearing
from referee.hearing.voicing import speech_spans
from referee.samples import Samples
from referee.voice.synthesis import Synthesiser
from scripts.measuring.rehearsal.phones import HeldPhones, PhoneClient
from scripts.measuring.rehearsal.script import NAMES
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


def verdict_seconds(choruses: Sequence[tuple[Samples, str]], hearing: Hearing) -> list[float]:
    """From the end of each chorus to a verdict or question being ready to play, in a game on its letter.

    From the countdown's zero the room runs at the pace of the wall clock, and does not wait for recognition.
    """
    waits: list[float] = []

    def attempt(venue: Simulation, actors: Actors, chorus: Samples) -> Iterator[None]:
        yield from actors.let_referee_finish()
        actors.slap()
        venue.sound(actors.voices.say(PLAYERS[0], "lokomotywa"), venue.now + 0.2)
        if not (countdown := (yield from actors.expect(("countdown",), 0, 10))):
            return
        zero, mark = venue.now + countdown["zero_in"], len(actors.log)
        venue.sound(chorus * LOUDNESS, zero)
        yield from actors.until(zero)
        venue.session.ears.patient, began = False, time.perf_counter()
        for _ in actors.expect(("question", "ruling"), mark, 10):
            time.sleep(max(0.0, venue.now - zero - (time.perf_counter() - began)))
            yield
        if actors.seen(("answer_heard",), mark):
            waits.append(time.perf_counter() - began - speech_spans(chorus)[-1][1])

    with Synthesiser() as synthesiser:
        for chorus, letter in choruses:
            venue = simulated_game(PLAYERS, [letter], synthesiser, 0, hearing=hearing)
            actors = Actors(venue, SyntheticVoices(synthesiser, PLAYERS))
            venue.run(attempt(venue, actors, chorus), actors.watch)
    return waits


def phone_verdict_seconds(words: Sequence[str], flooded: bool) -> list[float]:
    """The same for a trio's phones, against the real process, so the sound device's delay is included.

    A fourth phone may send requests as fast as it can meanwhile.
    """
    waits: list[float] = []
    trio, letter = NAMES[:3], words[0][0]
    with Synthesiser() as synthesiser, live_game(NAMES, [letter], "--phones", "--thinking-time", "0") as game:
        link, voices = game.phones_link.get(timeout=120), SyntheticVoices(synthesiser, NAMES)
        phones, actors = HeldPhones(link, trio, 0), Actors(game, voices)
        if flooded:
            threading.Thread(target=PhoneClient(link).join(NAMES[-1]).flood, daemon=True).start()

        def steps() -> Iterator[None]:
            for word in words:
                yield from actors.let_referee_finish()
                mark = len(actors.log)
                game.type(f"{trio[0]}: ! zagadka")
                countdown = yield from actors.expect(("countdown",), mark, 10)
                zero, end = game.now + (countdown or {})["zero_in"], 0.0
                for at, player in enumerate(trio):
                    said = voices.say(player, word)
                    phones.hear(player, said, zero + 0.05 * at)
                    end = max(end, game.sound(said, zero + 0.05 * at))
                yield from actors.expect(("question", "ruling"), mark, 10)
                if (actors.seen(("answer_heard",), mark) or {}).get("said_by"):
                    waits.append(game.now - end)
                game.type("Sędzio, powtórka")
                yield from actors.expect(("replayed",), mark, 10)

        game.run(steps(), actors.watch)
    return waits
