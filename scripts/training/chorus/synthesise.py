"""Step 1: have synthetic voices say Polish words: those that real voices said, and others."""

import argparse
import io
import json
import random
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import morfeusz2
import numpy as np
import onnxruntime
import soundfile
import soxr
import wordfreq
from huggingface_hub import hf_hub_download

from referee.polish.morphology import nominatives
from referee.polish.sounds import PHONES, pronounce
from referee.samples import RATE, Samples
from referee.voice.rhvoice import RHVOICE, RHVoice
from scripts.training.chorus.takes import Take, reserved_words, save
from scripts.training.recordings import read_table, trimmed

PIPER = ["ljspeech", "john"]
ESPEAK_VARIANTS = ["m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "klatt3"]
SHARES = dict.fromkeys(RHVOICE, 3.0) | dict.fromkeys(PIPER, 0.5) | {"espeak": 1.0}
# The English voices know only English sounds, so each Polish phone becomes the nearest of those.
ENGLISH = {
    "a": "ɑː", "e": "ɛ", "i": "iː", "o": "ɔ", "u": "uː", "y": "ɪ", "g": "ɡ", "w": "v", "ł": "w", "S": "ʃ",
    "Z": "ʒ", "ś": "ʃ", "ź": "ʒ", "c": "ts", "D": "dz", "C": "tʃ", "J": "dʒ", "ć": "tʃ", "Q": "dʒ", "ń": "nj",
    "N": "ŋ", "r": "ɾ",
}  # fmt: skip

Said = Iterator[tuple[str, Samples]]


def choose_words(count: int, pick: random.Random) -> list[str]:
    """Base forms, many with a near miss beside them: the plural, or a word that starts alike."""
    analyser = morfeusz2.Morfeusz(generate=False)
    common = [w for w in wordfreq.top_n_list("pl", 40_000) if w.isalpha() and 3 <= len(w) <= 12]
    known = [w for w in common if any(tag != "ign" for *_, (_, _, tag, _, _) in analyser.analyse(w))]
    bases = [w for w in known if any(lemma.split(":")[0] == w for *_, (_, lemma, *_) in analyser.analyse(w))]
    alike = defaultdict(list)
    for word in known:
        alike[word[:3]].append(word)
        alike[word[:-1]].append(word)
    words: set[str] = set()
    while len(words) < count:
        word = pick.choice(bases)
        words.add(word)
        if forms := sorted(nominatives(word)):
            words.add(pick.choice(forms))
        if pick.random() < 0.2:
            words.add(pick.choice(alike[word] or alike[word[:-1]]))
    return sorted(words)


def say_with_rhvoice(engine: RHVoice, voice: str, words: list[str], pick: random.Random) -> Said:
    for word in words:
        yield (
            word,
            engine.say(word + pick.choice("..!!?,"), voice, pick.uniform(0.6, 1.05), pick.uniform(0.8, 1.4)),
        )


def say_with_espeak(words: list[str], pick: random.Random) -> Said:
    for word in words:
        command = ["espeak-ng", "--stdout", "-v", f"pl+{pick.choice(ESPEAK_VARIANTS)}"]
        command += [
            "-s",
            str(pick.randint(110, 170)),
            "-p",
            str(pick.randint(30, 85)),
            word + pick.choice(".!?"),
        ]
        sound = subprocess.run(command, check=True, capture_output=True).stdout
        samples, rate = soundfile.read(io.BytesIO(sound), dtype="float32")
        yield word, soxr.resample(samples, rate, RATE)


def say_with_piper(voice: str, words: list[str], pick: random.Random) -> Said:
    name = f"en/en_US/{voice}/medium/en_US-{voice}-medium.onnx"
    config = json.loads(Path(hf_hub_download("rhasspy/piper-voices", f"{name}.json")).read_bytes())
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download("rhasspy/piper-voices", name), options)
    for word in words:
        phones = pronounce(word)
        stressed = [i for i, phone in enumerate(phones) if phone in "aeiouy"][-2:][:1]
        sounds = "".join("ˈ" * (i in stressed) + ENGLISH.get(phone, phone) for i, phone in enumerate(phones))
        ids = [config["phoneme_id_map"][sign][0] for sign in "_".join(f"^{sounds}{pick.choice('.!')}$")]
        scales = np.array([0.667, pick.uniform(1.0, 1.4), 0.8], np.float32)
        feed = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": scales}
        yield word, soxr.resample(session.run(None, feed)[0].ravel(), config["audio"]["sample_rate"], RATE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="the table of recordings")
    parser.add_argument("work", type=Path, help="the folder that all steps share")
    parser.add_argument("--words", type=int, default=800, help="beside the recorded ones")
    parser.add_argument("--rhvoice", type=Path, default=Path("/usr/share/RHVoice"), help="its data folder")
    args = parser.parse_args()
    pick, rows = random.Random(2), read_table(args.clips)
    polish = [row for row in rows if row["use"] == "train" and row["kind"] in ("word", "number", "sentence")]
    # A real voice needs a partner to agree with, and a word that only synthetic voices say needs a trio.
    voices = {word: 2 for row in polish for word in row["text"].split() if len(word) > 3 and word.isalpha()}
    voices |= dict.fromkeys(choose_words(args.words, pick), 3)
    banned = {pronounce(word) for word in reserved_words(rows)}
    parts: dict[str, list[str]] = {voice: ["jeden"] * 3 for voice in SHARES}
    for word, count in voices.items():
        if pronounce(word) in banned or not set(pronounce(word)) <= set(PHONES):
            continue
        for voice in sorted(SHARES, key=lambda voice: pick.expovariate(SHARES[voice]))[:count]:
            parts[voice].append(word)
    takes, rhvoice = [], RHVoice(args.rhvoice)
    for voice, words in parts.items():
        pick.shuffle(words)
        if voice in RHVOICE:
            said = say_with_rhvoice(rhvoice, voice, words, pick)
        else:
            said = say_with_piper(voice, words, pick) if voice in PIPER else say_with_espeak(words, pick)
        made = [Take(word, voice, "synthetic", trimmed(samples)) for word, samples in said]
        print(f"{voice}: {len(made)} words", flush=True)
        takes += made
    args.work.mkdir(parents=True, exist_ok=True)
    save(takes, args.work / "synthetic.pickle")


if __name__ == "__main__":
    main()
