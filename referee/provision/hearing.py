"""Makes a speech engine ready by its name."""

from referee.hearing.engine import Hearing
from referee.libraries import require_onnx_runtime
from referee.provision.vosk import adopt_vosk, open_vosk
from referee.provision.whisper import adopt_whisper, open_whisper

ENGINES = ("whisper", "vosk")


def open_hearing(engine: str = "whisper", model: str | None = None) -> Hearing:
    """Fetches and builds a missing model first, with progress on standard error."""
    require_onnx_runtime()
    return open_vosk(model) if engine == "vosk" else open_whisper(model)


def adopt_model(engine: str, model: str) -> bool:
    """Makes a model that loads the one used without `--model`, and says whether it could."""
    if engine == "vosk":
        adopt_vosk(model)
        return True
    return adopt_whisper(model)
