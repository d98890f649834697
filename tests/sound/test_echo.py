import numpy as np
import pytest

from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.samples import RATE
from referee.sound.echo import EchoCanceller
from referee.sound.room import BLOCK
from referee.sound.shaping import resample
from referee.sound.simulated import SimulatedRoom
from referee.voice.effects import slap
from referee.voice.speaker import Speaker
from referee.voice.synthesis import PLAYER_VOICES

HELP = (
    "Kto ma pomysł, klepie w kartę i podaje podpowiedź. Jeśli się pomylę, powiedzcie: Sędzio, cofnij. "
    "Aby poznać wynik, powiedzcie: Sędzio, wynik. Litera T jak Tomek."
)


def listen(room, ear, until):
    events = []
    while room.now < until:
        block = room.listen()
        events += ear.feed(block.samples, block.own_voice)
    return events


def cancel(heard, played):
    canceller = EchoCanceller(lag=0.12)
    canceller.expect(played, 0)
    blocks = heard[: len(heard) // BLOCK * BLOCK].astype(np.float32).reshape(-1, BLOCK)
    return canceller, [canceller.clean(block) for block in blocks]


@pytest.mark.parametrize("echo", [0.0, 0.05, 0.3, 1.0])
def test_the_referee_never_hears_itself(synthesiser, echo):
    room = SimulatedRoom(echo=echo)
    speaker = Speaker(room, synthesiser)
    speaker.say(HELP)
    assert listen(room, Ear(), speaker.busy_until + 1.5) == []


def test_its_own_countdown_is_no_answer(synthesiser):
    room, ear = SimulatedRoom(echo=1.0), Ear()
    zero = Speaker(room, synthesiser).countdown()
    ear.await_answer(zero)
    (answer,) = listen(room, ear, zero + 2)
    assert isinstance(answer, Answer)
    assert not answer.voiced


def test_a_slap_and_a_clue_are_heard_over_the_referee(synthesiser):
    room = SimulatedRoom()
    speaker = Speaker(room, synthesiser)
    speaker.say(HELP)
    clue = 0.3 * resample(*synthesiser.render("lokomotywa", PLAYER_VOICES[1]), RATE)
    room.add(0.7 * slap(), 5)
    room.add(clue, 5.1)
    knock, speech = listen(room, Ear(), 8)
    assert isinstance(knock, Slap)
    assert knock.at == pytest.approx(5, abs=0.06)
    assert isinstance(speech, Speech)
    assert (speech.slapped, speech.over_referee) == (True, True)
    assert speech.end == pytest.approx(5.1 + len(clue) / RATE, abs=0.2)


def test_the_microphone_is_untouched_soon_after_a_hush(synthesiser):
    room = SimulatedRoom(noise=0.0)
    speaker = Speaker(room, synthesiser)
    speaker.say(HELP)
    listen(room, Ear(), 3)
    speaker.hush()
    listen(room, Ear(), room.now + 0.8)
    sound = slap()
    room.add(sound)
    blocks = [room.listen() for _ in range(len(sound) // BLOCK)]
    assert not any(block.own_voice for block in blocks)
    assert np.array_equal(np.concatenate([block.samples for block in blocks]), sound)


@pytest.mark.parametrize("lag", [0.03, 0.45])
def test_the_true_lag_replaces_the_guess(synthesiser, lag):
    """A Bluetooth loudspeaker is far slower than its driver says."""
    played = resample(*synthesiser.render("Runda pierwsza, litera T jak Tomek"), RATE)
    canceller, blocks = cancel(np.pad(0.5 * played, (int(lag * RATE), RATE)), played)
    assert canceller.lag == pytest.approx(lag, abs=0.002)
    assert canceller.expect(played, 10) == pytest.approx(10 + lag, abs=0.002)
    assert all(block.own_voice for block in blocks[3 : int(lag * RATE + len(played)) // BLOCK])


def test_a_stuttering_device_lets_no_echo_pass_for_a_player(synthesiser):
    played = resample(*synthesiser.render(HELP), RATE)
    heard = np.pad(0.5 * played, (int(0.14 * RATE), RATE))
    for second in (4, 7, 10):
        heard = np.insert(heard, second * RATE, np.zeros(500))
    canceller, blocks = cancel(heard, played)
    ear = Ear()
    assert [event for block in blocks for event in ear.feed(block.samples, block.own_voice)] == []
    assert canceller.lag == pytest.approx(0.14 + 1500 / RATE, abs=0.002)
