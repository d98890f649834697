"""`referee doctor`: tries the model, the voice and the microphone, and says what to fix."""

import argparse
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing

import numpy as np

from referee.cli.choices import add_choice_arguments, settings_for
from referee.cli.engines import add_engine_arguments
from referee.cli.output import print_json, print_text
from referee.errors import RefereeError
from referee.hearing.ear import Ear, Slap, Speech
from referee.hearing.engine import Hearing
from referee.provision.hearing import open_hearing
from referee.provision.voices import open_synthesiser, voice_fault
from referee.sound.device import DeviceRoom
from referee.sound.driver import device_names
from referee.voice.speaker import Speaker

_PATIENCE = 10.0
_METER = 30
_QUIET, _CLIPPED = 0.01, 0.02
_CHOOSE = "wybierzesz poleceniem „referee settings”."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_engine_arguments(parser)
    add_choice_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        doctor = _Doctor(args, stack)
        doctor.examine()
    if not args.json:
        print("Popraw to, co oznaczyłem, i sprawdź jeszcze raz." if doctor.faults else "Wszystko działa.")
    return 1 if doctor.faults else 0


class _Doctor:
    """Each check returns its finding, or raises `RefereeError` with the remedy."""

    _hearing: Hearing
    _room: DeviceRoom
    _speaker: Speaker
    _speech: Speech

    def __init__(self, args: argparse.Namespace, stack: ExitStack) -> None:
        self._args, self._stack = args, stack
        self._ear = Ear()
        self._settings = settings_for(args)
        self._synthesiser = stack.enter_context(open_synthesiser(self._settings))
        self._warnings: list[str] = []
        self.faults = 0

    def examine(self) -> None:
        has_devices = self._check("devices", self._list_devices)
        has_model = self._check("model", self._load_model)
        self._check("voice", self._try_voice)
        if not (has_devices and self._check("microphone", self._open_room)):
            return
        if self._settings.microphone or self._settings.loudspeaker:
            self._check("chosen", self._find_chosen)
        self._check("loudspeaker", self._try_loudspeaker)
        if self._check("level", self._try_level) and has_model:
            self._check("word", self._try_word)
        self._check("slap", self._try_slap)

    def _check(self, name: str, check: Callable[[], str]) -> bool:
        try:
            passed, text = True, check()
        except RefereeError as error:
            passed, text = False, str(error)
            self.faults += 1
        if self._args.json:
            print_json({"check": name, "ok": passed, "text": text})
        else:
            print_text(f"{'[dobrze]' if passed else '[POPRAW]'} {text}")
        return passed

    @staticmethod
    def _list_devices() -> str:
        microphones, loudspeakers = (", ".join(device_names(kind)) for kind in ("input", "output"))
        if not microphones:
            lacking = "mikrofonu" if loudspeakers else "mikrofonu ani głośnika"
            raise RefereeError(f"Nie widzę żadnego {lacking}. Podłącz sprzęt albo graj z opcją --text.")
        loudspeakers = loudspeakers or "brak"
        return f"Mikrofony: {microphones}. Głośniki: {loudspeakers}."

    def _load_model(self) -> str:
        self._hearing = open_hearing(self._args.engine, self._args.model)
        return "Model mowy jest gotowy."

    def _try_voice(self) -> str:
        if fault := voice_fault(self._settings, self._synthesiser):
            raise RefereeError(fault)
        kind = self._synthesiser.speaks_with()
        if kind in ("piper", "rhvoice"):
            return f"Mówię głosem „{self._settings.voice if kind == 'piper' else 'RHVoice'}”."
        return f"Mówię głosem {'systemu' if kind == 'system' else 'eSpeak NG'}. Naturalny głos {_CHOOSE}"

    def _open_room(self) -> str:
        room = DeviceRoom(self._settings.microphone, self._settings.loudspeaker, self._warnings.append)
        self._room = self._stack.enter_context(closing(room))
        self._speaker = Speaker(room, self._synthesiser)
        return f"Słucham przez mikrofon „{room.microphone_name}”. Inny {_CHOOSE}"

    def _find_chosen(self) -> str:
        if self._warnings:
            raise RefereeError(f"{' '.join(self._warnings)} Podłącz to urządzenie; inne {_CHOOSE}")
        return "Wybrane urządzenia są podłączone."

    def _try_loudspeaker(self) -> str:
        name = self._room.loudspeaker_name
        if name is None:
            raise RefereeError("Nie widzę głośnika. Podłącz go, bo inaczej moje słowa będą tylko na ekranie.")
        self._speaker.say("Dzień dobry, tu wasz sędzia. Sprawdzam głośnik i mikrofon.")
        while self._room.now < self._speaker.busy_until + 0.5:
            self._listen()
        if self._room.hears_itself:
            return f"Głośnik „{name}” działa. Inny {_CHOOSE}"
        # Many laptops take the echo out themselves, so this is no fault.
        return f"Mówiłem przez „{name}”. Jeśli nie było mnie słychać, podgłośnij. Inny głośnik {_CHOOSE}"

    def _try_level(self) -> str:
        speech = self._ask("Powiedz teraz jedno słowo, na przykład: lokomotywa.", Speech)
        if not isinstance(speech, Speech):
            raise RefereeError(
                "Nie usłyszałem głosu. Sprawdź, czy mikrofon jest włączony, i mów bliżej niego."
            )
        self._speech, loudness = speech, np.abs(speech.utterance.samples)
        if loudness.max() < _QUIET:
            raise RefereeError("Słyszę bardzo cicho. Zwiększ czułość mikrofonu albo postaw laptop bliżej.")
        if (loudness > 0.98).mean() > _CLIPPED:
            raise RefereeError(
                "Dźwięk jest przesterowany. Zmniejsz czułość mikrofonu w ustawieniach systemu."
            )
        return "Głośność jest w sam raz."

    def _try_word(self) -> str:
        heard = self._hearing.recogniser.hear_word(self._speech.utterance)
        if not heard.text:
            raise RefereeError("Nie rozpoznałem słowa. Wycisz muzykę i telewizor, a potem mów wyraźnie.")
        return f"{'Usłyszałem' if heard.sure else 'Chyba usłyszałem'}: „{heard.text}”."

    def _try_slap(self) -> str:
        if not self._ask("Teraz klepnij dłonią w stół.", Slap):
            raise RefereeError(
                "Nie usłyszałem klepnięcia. Wyłącz w ustawieniach mikrofonu tłumienie szumów i zdejmij obrus."
            )
        return "Słyszę klepnięcie."

    def _ask(self, request: str, kind: type) -> object:
        print(request, file=sys.stderr, flush=True)
        self._speaker.say(request)
        try:
            while self._room.now < self._speaker.busy_until + _PATIENCE:
                for sound in self._listen():
                    if isinstance(sound, kind):
                        return sound
                self._show("#" * round(_METER * self._ear.level))
            return None
        finally:
            self._show("")
            self._speaker.hush()

    def _listen(self) -> list[object]:
        block = self._room.listen()
        return [*self._ear.feed(block.samples, block.own_voice)]

    @staticmethod
    def _show(meter: str) -> None:
        if sys.stderr.isatty():
            print(meter.ljust(_METER), end="\r", file=sys.stderr, flush=True)
