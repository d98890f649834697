"""Step 4: mix answers and store what the encoder makes of them, a thousand to a shard.

A shard depends only on its number, and finished shards are skipped.
"""

import argparse
import pickle
import shutil
from pathlib import Path

import numpy as np
import onnx

from referee.bundled import MODELS
from referee.hearing.chorus.network import LAYERS
from referee.hearing.chorus.spectrum import FRAME, spectrum
from referee.hearing.whisper.encoder import Encoder
from scripts.training.chorus.mixing import CLUES, HARDSHIPS, KINDS, Casting, Table
from scripts.training.chorus.stored import STEPS, scale_of
from scripts.training.chorus.takes import all_takes, load, set_aside
from scripts.training.recordings import read_table
from scripts.training.sounds import Surroundings

SHARD = 1000
_READ = [f"hidden{layer}" for layer in LAYERS]


def lower_layers(whisper: Path, folder: Path) -> Encoder:
    """ONNX Runtime runs a whole graph whatever it is asked for, and the top third of this one is not read."""
    if not folder.exists():
        shutil.copytree(whisper, folder, ignore=shutil.ignore_patterns("*.onnx", "token_*"))
        model = onnx.load(whisper / "encoder.onnx")
        last = next(at for at, node in enumerate(model.graph.node) if node.output[0] == _READ[-1])
        outputs = [output for output in model.graph.output if output.name in _READ]
        del model.graph.node[last + 1 :], model.graph.output[:]
        model.graph.output.extend(outputs)
        onnx.save(model, folder / "encoder.onnx")
    return Encoder(folder, threads=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("encoder", type=Path, help="whisper-small as `referee setup` built it")
    parser.add_argument("--first", type=int, default=0, help="the first shard's number")
    parser.add_argument("--shards", type=int, default=40)
    parser.add_argument("--hardships", type=float, default=1.0, help="how often they come, against the usual")
    parser.add_argument("--near", type=float, default=KINDS["near"], help="the weight of near misses")
    args = parser.parse_args()
    around = Surroundings([row for row in read_table(args.clips) if row["use"] == "train"])
    takes, _ = set_aside(all_takes(args.work))
    countdown = load(args.work / "countdown.pickle")
    encoder = lower_layers(args.encoder, args.work / "encoder")
    mean, spread = scale_of(MODELS / "chorus.onnx")
    shares = np.array(list((KINDS | {"near": args.near}).values()))
    for shard in range(args.first, args.shards):
        path = args.work / f"shard{shard:03}.pickle"
        if path.exists():
            continue
        chance = np.random.default_rng(shard)
        casting = Casting(takes, chance)
        table = Table(around, casting.anyone, countdown, chance)
        features, truths = [], []
        for kind in chance.choice(list(KINDS), SHARD, p=shares / shares.sum()):
            hardships = {
                name for name, share in HARDSHIPS.items() if chance.random() < share * args.hardships
            }
            if kind == "solo" and chance.random() < CLUES:
                hardships.add("slap")
            cast = casting.cast(kind)
            mixture = table.mix(cast, kind == "late", hardships)
            frames = len(mixture.samples) // FRAME
            layers = encoder.run(encoder.features(mixture.samples), _READ)
            features.append(
                np.hstack([spectrum(mixture.samples, frames), *(layer[:frames] for layer in layers)])
            )
            truths.append((mixture.states[:frames].copy(), len({take.phones for take in cast}) == 1))
        stored = [
            np.rint((each - mean) * (STEPS / spread)).clip(-127, 127).astype(np.int8) for each in features
        ]
        np.save(path.with_suffix(".npy"), np.concatenate(stored))
        path.write_bytes(pickle.dumps(truths))
        print(path.name, flush=True)


if __name__ == "__main__":
    main()
