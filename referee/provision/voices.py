"""The referee's voice: checks a choice, makes it ready, and speaks with it."""

import sys
from pathlib import Path

import numpy as np

from referee.errors import RefereeError
from referee.hearing.engine import Recogniser
from referee.hearing.utterance import Utterance
from referee.libraries import require_onnx_runtime
from referee.provision.piper import description_path, fetch_voice, is_voice_name, voice_path
from referee.samples import RATE
from referee.sound.shaping import resample
from referee.storage.settings import Settings
from referee.voice.synthesis import Synthesiser, SynthesisError

ESPEAK = "espeak"
POLISH_VOICES = {"pl_PL-gosia-medium": "Gosia", "pl_PL-darkman-medium": "Darkman"}
OFFERED_VOICE = "pl_PL-darkman-medium"
_TRIAL = "Zaczynamy następną rundę."


def open_synthesiser(settings: Settings) -> Synthesiser:
    """Never uses the network: a voice that is missing gives way to the next."""
    piper = voice_path(settings.voice) if settings.voice and settings.voice != ESPEAK else None
    return Synthesiser(settings.speed, system_voice=settings.voice != ESPEAK, piper=piper)


def voice_fault(settings: Settings, synthesiser: Synthesiser) -> str | None:
    """Why the referee will not sound as the table chose, with the remedy."""
    try:
        kind = synthesiser.speaks_with()
    except SynthesisError as error:
        return str(error)
    if not settings.voice or settings.voice == ESPEAK or kind == "piper":
        return None
    try:
        require_onnx_runtime()
    except RefereeError as error:
        return str(error)
    remedy = "„referee setup” go pobierze, a " if is_voice_name(settings.voice) else ""
    return (
        f"Głosu „{settings.voice}” nie ma albo nie działa, więc mówię zastępczym. "
        f"Polecenie {remedy}„referee settings” pozwoli wybrać inny."
    )


def sounds_like_a_robot(settings: Settings) -> bool:
    with open_synthesiser(settings) as synthesiser:
        kind = synthesiser.speaks_with()
    return kind == ESPEAK or (kind == "system" and sys.platform == "linux")


def is_understood(voice: str, recogniser: Recogniser) -> bool:
    """Nobody has listened to a voice that was just fetched, so the referee's own ear tries it."""
    with open_synthesiser(Settings(voice=voice)) as synthesiser:
        samples, rate = synthesiser.render(_TRIAL)
    said = Utterance(np.pad(resample(samples, rate, RATE), RATE // 4))
    return recogniser.hear_phrase(said, (_TRIAL,)).text == _TRIAL


def prepare_voice(voice: str) -> str:
    """Fetches it if need be, and returns it as it is to be remembered. Raises unless it speaks."""
    if voice == ESPEAK:
        return voice
    require_onnx_runtime()
    if is_voice_name(voice):
        if _speaks(voice_path(voice)):
            return voice
        fetch_voice(voice)
    else:
        voice = str(_find_file(voice))
    if not _speaks(voice_path(voice)):
        raise RefereeError(
            f"„{voice}” nie jest głosem Piper albo jego pliki są uszkodzone. Pobierz je znowu albo wybierz "
            "inny głos poleceniem „referee settings”."
        )
    return voice


def _find_file(text: str) -> Path:
    try:
        model = Path(text.removesuffix(".json")).expanduser().absolute()
        found = model.is_file()
    except (OSError, RuntimeError):  # Too long a name, or the home of an unknown user.
        found = False
    if not found:
        raise RefereeError(
            f"Nie ma głosu ani pliku „{text}”. Po --voice podaj plik .onnx z głosem Piper albo jedno z: "
            f"{', '.join(POLISH_VOICES)}, {ESPEAK}, default."
        )
    if not description_path(model).is_file():
        raise RefereeError(
            f"Obok pliku głosu musi leżeć jego opis, nazwany „{description_path(model).name}”. "
            "Pobierz go z tego samego miejsca."
        )
    return model


def _speaks(model: Path) -> bool:
    with Synthesiser(system_voice=False, piper=model) as synthesiser:
        return synthesiser.speaks_with() == "piper"
