"""Recognition runs beside the clock. The recogniser is held up, to show what goes on without it."""

import threading

import pytest

from referee.app.session import LiveSession
from referee.demo.voices import SyntheticVoices
from referee.hearing.engine import Heard, Hearing, Reading
from referee.host.inputs import Input, Line
from referee.listening.ears import Ears
from referee.sound.simulated import SimulatedRoom
from tests.table import names
from tests.word_table import NAMES, WordTable


class SlowRecogniser:
    def __init__(self):
        self.began, self.may_finish = threading.Event(), threading.Event()

    def hear_word(self, utterance, letter=None, hints=()):
        self.began.set()
        assert self.may_finish.wait(60)
        return Heard((Reading("ciężki", 1.0),), sure=True)


@pytest.mark.parametrize(("line", "clues"), [("Sędzio, wynik", 1), ("Sędzio, pomiń literę", 0)])
def test_the_countdown_the_clock_and_the_keyboard_do_not_wait_for_a_clue(synthesiser, line, clues):
    room, slow, voices = SimulatedRoom(), SlowRecogniser(), SyntheticVoices(synthesiser, NAMES)
    table = WordTable(session=lambda stage: LiveSession(stage, 0, room, Ears(Hearing(slow, None, None))))
    room.add(voices.slap(), 0.5)
    room.add(voices.say("Ala", "ciężki"), 0.7)

    def run_until(done):
        table.session.ended = False
        table.session.on_moment[:] = [lambda: setattr(table.session, "ended", done() or room.now > 600)]
        table.session.run()

    run_until(lambda: "countdown" in names(table.log))
    assert slow.began.wait(60)
    began, left = room.now, table.host.seconds_left
    run_until(lambda: room.now > began + 2)
    assert (table.host.seconds_left, table.state.clue) == (left, None)
    table.session.send(Input(Line(line)))
    run_until(lambda: room.now > began + 2.1)
    assert {"score", "letter_discarded"} & {*names(table.log)}

    slow.may_finish.set()
    run_until(lambda: not table.session.ears.hold_timer(table.host))
    assert names(table.log).count("clue_given") == clues
