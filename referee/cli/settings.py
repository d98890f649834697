"""`referee settings`: shows and changes the devices, the voice and its speed."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from typing import Any

from referee.cli.choices import DEFAULT, add_choice_arguments, asked_for, remembered
from referee.cli.output import print_json, print_text, tell
from referee.errors import RefereeError
from referee.provision.piper import voice_path
from referee.provision.voices import ESPEAK, POLISH_VOICES, open_synthesiser, prepare_voice, voice_fault
from referee.sound.driver import device_names
from referee.sound.streams import Aloud
from referee.storage.settings import Settings, change_settings, read_settings

_TITLES = {"microphone": "Mikrofon", "loudspeaker": "Głośnik", "voice": "Głos", "speed": "Tempo mowy"}
_SPEEDS = {0.7: "bardzo wolne", 0.85: "wolne", 1.0: "zwykłe", 1.2: "szybkie", 1.5: "bardzo szybkie"}
_SAMPLE = "Dzień dobry, tu wasz sędzia. Tak będę mówić."

add_arguments = add_choice_arguments


def run(args: argparse.Namespace) -> int:
    changes = asked_for(args)
    if changes:
        settings = change_settings(**changes)
    elif sys.stdin and sys.stdin.isatty() and not (args.json or args.keep_voices or args.forget_voices):
        _offer_changes(remembered())
        return 0
    else:
        settings = read_settings()
    if args.json:
        print_json(asdict(settings))
    else:
        print_text("\n".join(_summary(settings)))
    return 0


def _summary(settings: Settings) -> list[str]:
    return [f"{title}: {_label(field, getattr(settings, field))}" for field, title in _TITLES.items()]


def _label(field: str, value: Any) -> str:
    if field == "speed":
        return _SPEEDS.get(value, f"{value:g}".replace(".", ","))
    if value is None:
        return "domyślny w systemie"
    if field == "voice" and value == ESPEAK:
        return "eSpeak NG (brzmi jak robot)"
    if field == "voice" and value in POLISH_VOICES:
        missing = "" if voice_path(value).exists() else ", do pobrania około 60 MB"
        return f"{POLISH_VOICES[value]} (naturalny{missing})"
    return str(value)


def _options(field: str) -> Sequence[Any]:
    if field == "speed":
        return list(_SPEEDS)
    if field == "voice":
        return [None, *POLISH_VOICES, ESPEAK]
    # On Linux the system's choice is also listed as a device.
    names = device_names("input" if field == "microphone" else "output")
    return [None, *(name for name in names if name != DEFAULT)]


def _offer_changes(settings: Settings) -> None:
    while (row := _pick("Co zmienić? Podaj numer; sam Enter kończy", _summary(settings))) is not None:
        try:
            settings = _change(settings, list(_TITLES)[row])
        except RefereeError as error:
            tell(str(error))


def _change(settings: Settings, field: str) -> Settings:
    options = _options(field)
    row = _pick(
        f"{_TITLES[field]}: podaj numer; sam Enter nic nie zmienia", [_label(field, o) for o in options]
    )
    if row is None:
        return settings
    if field == "voice" and options[row]:
        prepare_voice(options[row])
    settings = change_settings(**{field: options[row]})
    if field == "microphone":
        print("Zapamiętane. Mikrofon sprawdzisz poleceniem „referee doctor”.")
    else:
        print("Zapamiętane. Posłuchaj próbki.", flush=True)
        _play_sample(settings)
    return settings


def _pick(request: str, labels: Sequence[str]) -> int | None:
    """The row, from 0, or None for an empty reply."""
    rows = {str(number): label for number, label in enumerate(labels, 1)}
    print_text("".join(f"\n  {number}. {label}" for number, label in rows.items()))
    while True:
        print(f"{request}: ", end="", flush=True)
        reply = sys.stdin.buffer.readline().decode(errors="replace").strip().rstrip(".")
        if not reply or reply in rows:
            return int(reply) - 1 if reply else None
        print(f"Wpisz liczbę od 1 do {len(rows)}.")


def _play_sample(settings: Settings) -> None:
    with open_synthesiser(settings) as synthesiser:
        if fault := voice_fault(settings, synthesiser):
            tell(fault)
            return
        samples, rate = synthesiser.render(_SAMPLE)
    aloud = Aloud.open(settings.loudspeaker, rate)
    if not aloud:
        tell("Nie widzę głośnika, więc próbki nie będzie.")
        return
    with closing(aloud):
        aloud(samples)
