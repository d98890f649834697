import math

from referee.demo.simulation import seat
from referee.host.live import LiveSession
from referee.host.lobby import Lobby, Plan
from referee.host.stage import Stage
from referee.provision.whisper import open_whisper
from referee.sound.simulated import SimulatedRoom
from referee.voice.narration import narrate
from referee.voice.speaker import Speaker
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser

NAMES = ("Natalia", "Barbara", "Weronika", "Aleksander")


def test_a_table_is_set_up_without_touching_the_laptop():
    with Synthesiser() as synthesiser:
        room, told = SimulatedRoom(), []
        stage = Stage(narrate, [lambda _, text: told.append(text)], Speaker(room, synthesiser))
        session, lobby = LiveSession(stage, math.inf, room, open_whisper()), Lobby(stage, Plan())

        def next_remark():
            if lobby.asking.question.about != "players":
                return "tak"
            seated = lobby.plan.players
            if seated != NAMES[: len(seated)]:
                return "Sędzio, cofnij."
            return f"Mam na imię {NAMES[len(seated)]}." if seated != NAMES else "Sędzio, zaczynamy."

        def steps():
            for voice in PLAYER_VOICES * 2:
                while stage.speaking:
                    yield
                samples, rate = synthesiser.render(next_remark(), voice)
                end = room.add(samples * 0.4, room.now + 0.5, rate)
                while room.now < end + 1.5:
                    yield

        seat(steps(), lambda _: None, session)
        session.run(lobby)
    assert (lobby.plan.players, lobby.plan.explain) == (NAMES, True), told
