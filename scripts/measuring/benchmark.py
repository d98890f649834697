"""Measures the referee's speed beside faster-whisper's, with the same model and threads, in one run.

Needs `faster-whisper`, and on the first run `torch` and `transformers` to convert the model for it.
Without recordings it synthesises choruses, which take longer to judge than real voices do.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from referee.hearing.ear import Ear
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.checkpoint import FILES
from referee.hearing.whisper.runtime import default_threads
from referee.polish.validator import Validator
from referee.provision.downloads import fetch_checkpoint, making
from referee.provision.whisper import DEFAULT_WHISPER, open_whisper, whisper_folder
from referee.samples import RATE, Samples
from referee.sound.room import mix
from referee.sound.shaping import resample
from referee.sound.simulated import SimulatedRoom
from referee.storage.folders import data_folder, flat
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser
from scripts.measuring.rehearsal.timing import phone_verdict_seconds, start_seconds, verdict_seconds
from scripts.measuring.validator_speed import validator_figures
from scripts.measuring.virtual_device import missing
from scripts.training.recordings import read_clip, read_table

Scene = tuple[Samples, str]
"""A chorus and its letter."""

PAIRS = (
    ("ciężki", "tankowiec"), ("kółka", "rower"), ("zima", "bałwan"), ("pustynia", "wielbłąd"),
    ("bigos", "kapusta"), ("światło", "latarka"), ("deszcz", "parasol"), ("szyja", "żyrafa"),
    ("struny", "gitara"), ("miód", "pszczoła"), ("śniadanie", "jajecznica"), ("książki", "biblioteka"),
)  # fmt: skip

_TRIOS = ("kapusta", "kanapka", "komputer", "krowa", "karuzela", "kaczka", "koszula")

_START_UP = """
import sys
from referee.hearing.utterance import Utterance
from referee.provision.whisper import open_whisper
from referee.polish.validator import Validator
from referee.sound.files import read_audio
judge = open_whisper(sys.argv[1]).chorus_judge
Validator().load()
print(flush=True)
judge.judge(Utterance(read_audio(sys.argv[2])), "t", 2)
if sys.platform == "linux":
    # Unlike the figure of `resource`, this one is not inherited from the parent.
    print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""


def synthesised(count: int) -> list[Scene]:
    scenes = []
    with Synthesiser(system_voice=False) as synthesiser:
        for _, word in PAIRS[:count]:
            one, other = (
                0.4 * resample(*synthesiser.render(word, voice), RATE) for voice in PLAYER_VOICES[:2]
            )
            hiss = np.random.default_rng(0).standard_normal(2 * RATE, np.float32) * 1e-3
            scenes.append((hiss + mix(2, (0.25, one), (0.31, other)), word[0]))
    return scenes


def recorded(folder: Path, count: int) -> list[Scene]:
    rows = sorted(read_table(folder / "truth.tsv"), key=lambda row: row["file"])
    choruses = [row for row in rows if row["kind"] in ("same", "different")][:count]
    return [(read_clip(row), row["letter"]) for row in choruses]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def alone(work: Callable[[], object]) -> float:
    time.sleep(0.3)  # The last runner's threads may still be spinning.
    return seconds(work)


def start_up(model: str, chorus: Samples) -> tuple[float, str]:
    """Seconds until a new process has loaded the engine and the validator, and its peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chorus.wav")
        soundfile.write(path, chorus, RATE)
        with subprocess.Popen(
            [sys.executable, "-c", _START_UP, model, path], stdout=subprocess.PIPE
        ) as child:
            assert child.stdout
            ready = seconds(child.stdout.readline)
            peak = child.stdout.read().strip()
    return ready, f"{int(peak) * 1024 / 1e9:.2f} GB" if peak else "measured on Linux only"


def peer(model: str) -> Callable[[Samples, int], str]:
    from faster_whisper import WhisperModel

    folder = data_folder() / "faster-whisper" / flat(whisper_folder(model).stem)
    with making(folder) as draft:
        if draft:
            checkpoint = model if Path(model).is_dir() else fetch_checkpoint(model, FILES)
            options = f"--force --quantization int8 --copy_files {FILES[1]}".split()
            converter = [sys.executable, "-m", "ctranslate2.converters.transformers", *options]
            subprocess.run([*converter, "--model", checkpoint, "--output_dir", draft], check=True)
    loaded = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=default_threads())

    def transcribe(samples: Samples, beam: int) -> str:
        # No retries at higher temperatures and no timestamps, both of which would slow the peer down.
        segments, _ = loaded.transcribe(samples, "pl", beam_size=beam, temperature=0, without_timestamps=True)
        return "".join(segment.text for segment in segments)

    return transcribe


def quiet_share(length: float = 20.0) -> float:
    """The share of a core that echo cancelling and the ear take while nobody speaks."""
    room, ear, started = SimulatedRoom(), Ear(), time.process_time()
    while room.now < length:
        block = room.listen()
        ear.feed(block.samples, block.own_voice)
    return (time.process_time() - started) / length


def _waits(seconds: list[float]) -> str:
    return f"{statistics.median(seconds):.2f} s (the slowest {max(seconds):.2f} s, of {len(seconds)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="?", type=Path, help="a folder with truth.tsv: file, kind, letter")
    parser.add_argument("--model", default=DEFAULT_WHISPER)
    parser.add_argument("--count", type=int, default=20, help="how many choruses to time")
    args = parser.parse_args()
    warm_up, *scenes = recorded(args.scenes, args.count + 1) if args.scenes else synthesised(args.count + 1)

    hearing, validator = open_whisper(args.model), Validator()
    ready, memory = start_up(args.model, warm_up[0])
    validator.load()
    words = validator_figures()
    quiet = quiet_share()

    def rule(samples: Samples, letter: str) -> None:
        chorus = hearing.chorus_judge.judge(Utterance(samples), letter, 2)
        validator.check(letter=letter, word=chorus.heard.text or "", clue="ciężki", used=("Londyn", "rzeka"))

    rule(*warm_up)
    started = time.process_time()
    time.sleep(1)
    idle = time.process_time() - started
    verdicts = verdict_seconds(scenes, hearing)
    start = "needs PulseAudio" if missing() else f"{start_seconds():.1f} s"
    by_phones = {
        f"The same with three phones{', and a flood' * flooded}": _waits(
            phone_verdict_seconds(_TRIOS, flooded)
        )
        for flooded in (() if missing() else (False, True))
    }
    transcribe = peer(args.model)
    transcribe(warm_up[0], 1)
    # Taking turns, so that a busy moment slows all three alike.
    rounds = [
        (alone(partial(rule, *scene)), *(alone(partial(transcribe, scene[0], beam)) for beam in (5, 1)))
        for scene in scenes
    ]
    ours, default, greedy = (statistics.median(times) for times in zip(*rounds, strict=True))
    slowest = max(times[0] for times in rounds)

    for name, figure in {
        "Model": f"{args.model}, {default_threads()} threads, median of {len(scenes)} choruses",
        "A whole ruling": f"{ours:.3f} s (the slowest {slowest:.3f} s)",
        "faster-whisper int8, its default beam": f"{default:.3f} s, {default / ours:.1f} times as long",
        "faster-whisper int8, greedy": f"{greedy:.3f} s, {greedy / ours:.1f} times as long",
        **words,
        "Engine and validator loaded": f"{ready:.1f} s",
        "Their peak memory": memory,
        "A live game's first words (default model)": start,
        "From silence to the verdict": _waits(verdicts),
        **by_phones,
        "Listening to a quiet table": f"{quiet:.1%} of a core",
        "The idle engine": f"{idle:.1%} of a core",
    }.items():
        print(f"{name:44}{figure}")


if __name__ == "__main__":
    main()
