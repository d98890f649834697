"""All that one Whisper can do. Our own networks read only whisper-small."""

from pathlib import Path

from referee.hearing.chorus.judge import SpectrumChorusJudge
from referee.hearing.engine import Hearing
from referee.hearing.whisper.engine import WhisperChorusJudge, WhisperRecogniser, WhisperSpeakerIdentifier
from referee.hearing.whisper.model import WhisperModel, is_whisper_small
from referee.hearing.whisper.near import WhisperNearJudge


def whisper_hearing(folder: Path, threads: int | None = None) -> Hearing:
    model = WhisperModel(folder, threads)
    if not is_whisper_small(folder):
        recogniser = WhisperRecogniser(model, phones=False)
        return Hearing(recogniser, SpectrumChorusJudge(recogniser), None)
    recogniser = WhisperRecogniser(model, phones=True)
    near = WhisperNearJudge(model, recogniser)
    return Hearing(recogniser, WhisperChorusJudge(model), WhisperSpeakerIdentifier(model), near_judge=near)
