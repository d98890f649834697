"""pyttsx3's known faults on other systems, acted out by a stand-in in the real child process."""

import pytest

from referee.voice.synthesis import Synthesiser

# It speaks once, only on the main thread, prints, and writes AIFF whatever the name.
PYTTSX3 = """
import os, threading, types, numpy, soundfile
FAULT = os.environ["FAULT"]

class Engine:
    def __init__(self):
        assert threading.current_thread() is threading.main_thread()
        self.listeners, self.spent = {}, False
        self.connect = self.listeners.__setitem__
        self.setProperty = lambda name, value: None

    def getProperty(self, name):
        return [types.SimpleNamespace(id="1", name="Zosia", languages=["en" if FAULT == "foreign" else "pl"])]

    def save_to_file(self, text, path):
        self.path = path

    def runAndWait(self):
        print("Audio saved", flush=True)
        open(self.path, "w").close()
        if FAULT == "none" and not self.spent:
            soundfile.write(self.path, numpy.sin(numpy.arange(8000)) / 2, 8000, format="AIFF")
        self.spent = True
        self.listeners["error" if FAULT == "error" else "finished-utterance"](name=None)
"""


@pytest.mark.parametrize(
    ("fault", "voice"), [("none", "system"), ("empty", "espeak"), ("error", "espeak"), ("foreign", "espeak")]
)
def test_quirks_are_survived_and_faults_lead_to_espeak(fault, voice, tmp_path, monkeypatch, capfd):
    (tmp_path / "pyttsx3.py").write_text(PYTTSX3)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("FAULT", fault)
    with Synthesiser() as synthesiser:
        assert all(len(synthesiser.render(text)[0]) for text in ("Raz.", "Dwa."))
        assert synthesiser.speaks_with() == voice
    assert capfd.readouterr() == ("", "")
