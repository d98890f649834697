"""The flags that are remembered: the devices, the voice, its speed, and keeping the players' voices."""

import argparse
from dataclasses import replace
from typing import Any

from referee.cli.output import tell
from referee.errors import RefereeError
from referee.sound.driver import Kind, device_names
from referee.storage.settings import FASTEST, SLOWEST, Settings, change_settings, read_settings
from referee.storage.voiceprints import forget_voices, start_keeping_voices

DEFAULT = "default"


def add_choice_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        f"ustawienia, które sędzia zapamięta ({DEFAULT} przywraca zwykłe)"
    ).add_argument
    add("--microphone", metavar="NAZWA", help="nazwa mikrofonu albo jej część")
    add("--loudspeaker", metavar="NAZWA", help="nazwa głośnika albo jej część")
    add("--voice", metavar="GŁOS", help="głos Piper (np. pl_PL-gosia-medium albo PLIK.onnx) lub espeak")
    add("--speed", metavar="LICZBA", type=_speed, help=f"tempo mowy, od {SLOWEST} do {FASTEST} (zwykle 1)")
    add("--keep-voices", action="store_true", help="pamiętaj głosy graczy także na następne wieczory")
    add("--forget-voices", action="store_true", help="zapomnij głosy graczy i więcej ich nie zapisuj")


def remembered() -> Settings:
    """Settings that cannot be read are no reason to refuse a game."""
    try:
        return read_settings()
    except RefereeError as error:
        tell(f"{error} Na razie używam zwykłych ustawień.")
        return Settings()


def asked_for(args: argparse.Namespace) -> dict[str, Any]:
    """The settings that the flags change, each of them checked. A voice is fetched if need be.

    The players' voices have a file of their own, which is made or deleted at once.
    """
    changes: dict[str, Any] = {}
    if args.speed is not None:
        changes["speed"] = args.speed
    if args.microphone is not None:
        changes["microphone"] = _device(args.microphone, "input")
    if args.loudspeaker is not None:
        changes["loudspeaker"] = _device(args.loudspeaker, "output")
    if args.voice is not None:
        from referee.provision.voices import prepare_voice

        changes["voice"] = None if args.voice == DEFAULT else prepare_voice(args.voice)
    if args.forget_voices:
        forget_voices()
        tell("Nie pamiętam już żadnych głosów.")
    if args.keep_voices:
        start_keeping_voices()
        tell("Od teraz pamiętam głosy graczy: po kilkadziesiąt liczb na osobę, bez nagrań.")
    return changes


def settings_for(args: argparse.Namespace) -> Settings:
    """The remembered settings with the flags' changes, which hold for now even if they cannot be stored."""
    changes = asked_for(args)
    if changes:
        try:
            return change_settings(**changes)
        except RefereeError as error:
            tell(f"{error} Wybór obowiązuje tylko tym razem.")
    return replace(remembered(), **changes)


def _speed(text: str) -> float:
    speed = 1.0 if text == DEFAULT else float(text.replace(",", "."))
    if not SLOWEST <= speed <= FASTEST:
        raise argparse.ArgumentTypeError(f"podaj tempo od {SLOWEST} do {FASTEST}")
    return speed


def _device(part: str, kind: Kind) -> str | None:
    """The whole name of the one device that is meant."""
    if part == DEFAULT:
        return None
    names = device_names(kind)
    sought = part.strip().casefold()
    alike = [part] if part in names else [name for name in names if sought and sought in name.casefold()]
    if len(alike) == 1:
        return alike[0]
    device, devices = ("mikrofonu", "mikrofonów") if kind == "input" else ("głośnika", "głośników")
    if not names:
        raise RefereeError(f"Nie widzę żadnego {device}. Podłącz go i spróbuj jeszcze raz.")
    problem = f"„{part}” pasuje do kilku {devices}" if alike else f"Nie widzę {device} „{part}”"
    listed = ", ".join(f"„{name}”" for name in alike or names)
    raise RefereeError(f"{problem}. Widzę: {listed}. Wybierz z listy poleceniem „referee settings”.")
