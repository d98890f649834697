"""What the device tests ask a child process to do with its room."""

import os
from types import SimpleNamespace

from referee.errors import MicrophoneLostError
from referee.hearing.ear import Ear, Speech
from referee.sound.device import DeviceRoom
from referee.voice.speaker import Speaker
from referee.voice.synthesis import Synthesiser

held = SimpleNamespace(room=None)


def enter(environment):
    os.environ.update(environment)
    held.synthesiser = Synthesiser(system_voice=False)


def leave():
    held.synthesiser.close()
    if held.room:
        held.room.close()


def open_room(*devices):
    """Its warnings."""
    warnings = []
    held.room = DeviceRoom(*devices, warn=warnings.append)
    held.ear, held.speaker = Ear(), Speaker(held.room, held.synthesiser)
    return warnings


def device_names():
    return held.room.microphone_name, held.room.loudspeaker_name


def _step():
    block = held.room.listen()
    events = held.ear.feed(block.samples, block.own_voice)
    assert held.ear.now == held.room.now
    return block, events


def speak(text):
    samples, rate = held.synthesiser.render(text)
    start, first_own_voice = held.room.play(samples, rate), None
    while held.room.now < start + len(samples) / rate + 2:
        if _step()[0].own_voice and first_own_voice is None:
            first_own_voice = held.room.now
    return start, first_own_voice, held.room.hears_itself


def next_speech(seconds):
    """Its length."""
    until = held.room.now + seconds
    while held.room.now < until:
        for event in _step()[1]:
            if isinstance(event, Speech):
                return event.end - event.start
    return None


def wait_for_loss():
    held.speaker.say("Jeden, dwa, trzy, cztery, pięć, sześć, siedem.")
    try:
        next_speech(30)
    except MicrophoneLostError as error:
        return str(error), held.room.now
    raise AssertionError("the microphone was not missed")


def reopen(tries):
    """The clock, once listening can go on."""
    return held.room.now if any(held.room.reopen() for _ in range(tries)) else None
