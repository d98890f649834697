import ctypes.util
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.hearing.voicing import has_speech, speech_spans
from referee.samples import RATE
from referee.sound.shaping import resample
from referee.sound.simulated import SimulatedRoom
from referee.voice import speaker as speaking
from referee.voice import synthesis
from referee.voice.speaker import PacedSpeaker, Speaker
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser, SynthesisError, Voice, Worker
from referee.voice.system import speaks_polish
from tests.voice.recording import onsets, recorded

BROKEN = {
    "crashes": "raise SystemExit(1)",
    "hangs": "import time; time.sleep(600)",
    "stops halfway": "import sys; input(); sys.stdout.buffer.write(bytes([34, 86, 0, 0, 9, 9, 0, 0, 1]))",
    "gives silence": "import sys; input(); sys.stdout.buffer.write(bytes([34, 86, 0, 0, 9] + 39 * [0]))",
}


def break_workers(monkeypatch, fault, *kinds):
    real = synthesis._worker
    broken = [sys.executable, "-c", BROKEN[fault]]
    monkeypatch.setattr(
        synthesis, "_worker", lambda kind: Worker(broken, 0.2) if kind in kinds else real(kind)
    )


def test_every_voice_speaks_and_differs_from_the_others(synthesiser):
    sounds = [
        resample(*synthesiser.render("Zażółć gęślą jaźń", voice), RATE) for voice in (None, *PLAYER_VOICES)
    ]
    assert len({sound.tobytes() for sound in sounds}) == len(sounds) >= 10
    assert all(has_speech(np.pad(sound, 4000)) for sound in sounds)
    assert all(np.abs(sound[: RATE // 20]).max() > 0.002 for sound in sounds)


@pytest.mark.skipif(not ctypes.util.find_library("espeak-ng"), reason="needs a system voice for pyttsx3")
def test_the_systems_polish_voice_says_many_things_and_prints_nothing(capfd):
    with Synthesiser() as synthesiser:
        short, long = (len(synthesiser.render(text)[0]) for text in ("Tak.", "Punkt dla Ali i Bartka."))
        assert synthesiser.speaks_with() == "system"
    assert 0 < 2 * short < long
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("identifier", "name", "languages", "polish"),
    [
        (
            r"HKEY_LOCAL_MACHINE\Voices\Tokens\TTS_MS_PL-PL_PAULINA_11.0",
            "Microsoft Paulina Desktop",
            [],
            True,
        ),
        ("com.apple.speech.synthesis.voice.zosia", "Zosia", ["pl_PL"], True),
        ("zlw/pl", "Polish", ["pl"], True),
        ("com.apple.voice.compact.en-US.Samantha", "Samantha", ["en_US"], False),
    ],
)
def test_a_polish_voice_is_known_on_each_system(identifier, name, languages, polish):
    assert speaks_polish(SimpleNamespace(id=identifier, name=name, languages=languages)) == polish


@pytest.mark.parametrize("marked", ["[[kot]]", "<kot/>", "\x01kot", "kot\0", "\\kot\\", "„kot”", "kot 🐈"])
def test_text_is_never_markup(synthesiser, marked):
    assert synthesiser.render(marked)[0] is synthesiser.render("kot")[0]


@given(st.text(max_size=12))
def test_any_text_gives_sound_or_nothing(synthesiser, text):
    samples, _ = synthesiser.render(text)
    assert np.abs(samples).max(initial=0) <= 1


def test_speed_shortens_speech(synthesiser):
    slow, fast = (len(synthesiser.render("lokomotywa", Voice(speed=speed))[0]) for speed in (0.8, 1.4))
    assert fast < 0.75 * slow


@pytest.mark.parametrize("fault", BROKEN)
def test_espeak_takes_over_from_a_broken_system_voice(monkeypatch, fault):
    break_workers(monkeypatch, fault, "system")
    with Synthesiser() as synthesiser:
        assert speech_spans(resample(*synthesiser.render("Punkt dla Ali."), RATE))
        assert synthesiser.speaks_with() == "espeak"


def test_with_no_synthesis_at_all_the_speaker_beeps_and_still_counts(monkeypatch):
    break_workers(monkeypatch, "crashes", "system", "espeak")
    with Synthesiser() as synthesiser:
        with pytest.raises(SynthesisError):
            synthesiser.render("Halo")
        sound, _ = recorded(lambda speaker: speaker.say("Raz. Dwa."), synthesiser)
        assert len(onsets(sound)) == 1
        assert len(onsets(recorded(Speaker.countdown, synthesiser)[0])) == 5


@pytest.mark.parametrize("speed", [0.7, 1.5])
def test_the_countdown_beats_each_second_and_is_silent_well_before_zero(speed):
    with Synthesiser(speed, system_voice=False) as synthesiser:
        sound, zero = recorded(Speaker.countdown, synthesiser)
    assert np.diff(onsets(sound)) == pytest.approx([1, 1, 1, 1], abs=0.03)
    assert zero - onsets(sound)[-1] == pytest.approx(1, abs=0.15)
    assert not sound[int((zero - 0.6) * RATE) :].any()


def test_speech_queues_and_a_hush_empties_the_queue(synthesiser):
    speaker = Speaker(SimulatedRoom(), synthesiser)
    speaker.say("Runda pierwsza.")
    first = speaker.busy_until
    speaker.say("Runda druga. Runda trzecia.")
    assert speaker.busy_until > 2.5 * first
    speaker.hush()
    assert speaker.busy_until == 0
    speaker.say("Runda pierwsza.")
    assert speaker.busy_until == pytest.approx(first)


def test_a_long_speech_is_rendered_as_it_is_needed_and_a_hush_drops_the_rest(synthesiser, monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(speaking, "time", clock)
    speech = "Podaję temat i literę. " * 10
    whole, paced = (kind(SimulatedRoom(), synthesiser) for kind in (Speaker, PacedSpeaker))
    whole.say(speech)
    paced.say(speech)
    assert 0 < paced.busy_until < 2
    paced.keep_up()
    assert 3 < paced.busy_until < 6 < whole.busy_until
    for second in range(30):
        assert paced.busy_until > min(second + 2, whole.busy_until - 0.01)
        clock.now += 1
        paced.keep_up()
    assert paced.busy_until == pytest.approx(whole.busy_until)
    paced.say(speech)
    paced.hush()
    clock.now += 30
    paced.keep_up()
    assert paced.busy_until == 0
