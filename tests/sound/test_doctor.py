import json
import subprocess
import sys

import numpy as np

from referee.voice.effects import slap
from tests.virtual_device import virtual_device

DOCTOR = [sys.executable, "-m", "referee", "doctor", "--json"]


def test_the_doctor_has_the_user_say_a_word_and_slap(synthesiser):
    findings = {}
    with (
        virtual_device() as device,
        subprocess.Popen(DOCTOR, stdout=subprocess.PIPE, env=device.environment, encoding="utf-8") as doctor,
    ):
        for line in doctor.stdout:
            finding = json.loads(line)
            findings[finding["check"]] = finding
            if finding["check"] == "loudspeaker":
                samples, rate = synthesiser.render("kamera")
                device.play(np.pad(samples, (6 * rate, 0)), rate)
            elif finding["check"] == "word":
                device.play(np.tile(np.pad(slap(), (24_000, 0)), 5))
    assert doctor.returncode == 0, findings
    assert list(findings) == [
        "devices",
        "model",
        "voice",
        "microphone",
        "loudspeaker",
        "level",
        "word",
        "slap",
    ]


def test_the_doctor_names_each_fault(tmp_path):
    with virtual_device() as device:
        device.unplug()
        arguments = [*DOCTOR, "--model", str(tmp_path)]
        result = subprocess.run(arguments, capture_output=True, env=device.environment, encoding="utf-8")
    faults = [finding for finding in map(json.loads, result.stdout.splitlines()) if not finding["ok"]]
    assert [fault["check"] for fault in faults] == ["devices", "model"]
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
