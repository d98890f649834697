"""Trains the slap and voice detector. Needs torch.

python -m scripts.training.detector.train CLIPS.tsv WORK_FOLDER
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch

from referee.hearing.detector import FRAME, WEIGHTS, Features
from referee.samples import Samples
from scripts.training.detector import echoes
from scripts.training.detector.scenes import FRAMES, UNKNOWN, Stage
from scripts.training.sounds import background, floats, gain

_SHARD, _ECHO_SHARD = 1000, 160
_BATCH = 48
_SIZE = 96


def table_examples(stage: Stage) -> list[Samples]:
    """Each is frames by features, with the two labels as the last columns."""
    examples = []
    for _ in range(_SHARD):
        scene = stage.scene()
        features, _, _ = Features().describe(stage.record(scene.samples), np.zeros(FRAMES, dtype=np.float32))
        examples.append(np.hstack([features, scene.labels]))
    return examples


def echo_examples(stage: Stage) -> list[Samples]:
    """Scenes over the referee's voice, after the real echo canceller. Half of them have no players."""
    random, length = stage.random, 8 * FRAMES * FRAME
    examples: list[Samples] = []
    voices = [stage.speech["sentence"], stage.speech["synthetic"], stage.speech["synthetic"]]
    while len(examples) < _ECHO_SHARD:
        laptop = echoes.Laptop(
            level=random.uniform(-32, -12),
            lag=random.uniform(0.08, 0.3),
            walls=random.uniform(-20, 3) if random.random() < 0.8 else None,
            distorts=random.random() < 0.5,
            drift=random.choice([0, 0, 50, -80]),
            stutters=random.choice([0, 0, 3]),
            turns=random.choice([0, 0, 2]),
        )
        sentences = [clip * (0.7 / np.abs(clip).max()) for clip in voices[random.integers(3)]]
        played = echoes.announcements(random, sentences, length)
        scenes = [stage.scene() for _ in range(8)]
        for scene in scenes:
            if scene is scenes[0] or random.random() < 0.35:
                scene.samples[:], scene.labels[:] = 0, 0
        players = np.concatenate([scene.samples for scene in scenes]) * gain(
            laptop.level + random.uniform(-10, 6)
        )
        noise = background(random, length)
        noise *= gain(laptop.level + random.uniform(-55, -28)) * (laptop.walls is not None)
        blocks = echoes.cancel(echoes.echo_of(random, played, laptop) + players + noise, played)
        features, _, _ = Features().describe(
            np.concatenate([block.samples for block in blocks]), floats([block.own_voice for block in blocks])
        )
        examples += np.split(np.hstack([features, np.vstack([scene.labels for scene in scenes])]), 8)
    return examples


def gather(
    make: Callable[[Stage], list[Samples]], shards: int, stage: Stage, folder: Path
) -> list[np.ndarray]:
    """Shards are kept in the folder, so that a run that was stopped carries on."""
    paths = [folder / f"{make.__name__}-{shard}.npy" for shard in range(shards)]
    for path in paths:
        if not path.exists():
            stage.random = np.random.default_rng(list(path.stem.encode()))
            np.save(path, np.array(make(stage), dtype=np.float16))
            print(path.name, flush=True)
    return [np.load(path) for path in paths]


def build_network() -> Any:
    return torch.nn.ModuleDict(
        {
            "front": torch.nn.Linear(Features.COUNT, _SIZE),
            "gru": torch.nn.GRU(_SIZE, _SIZE, batch_first=True),
            "middle": torch.nn.Linear(_SIZE, 32),
            "back": torch.nn.Linear(32, 2),
        }
    )


def losses(network: Any, batch: Any) -> Any:
    """For the voice and for the slap."""
    features, labels = batch[..., :-2], batch[..., -2:]
    states, _ = network.gru(network.front(features).relu())
    odds = network.back(network.middle(states).relu())
    each = torch.nn.functional.binary_cross_entropy_with_logits(odds, labels.clamp(0), reduction="none")
    return (each * (labels != UNKNOWN)).mean((0, 1))


def train(examples: np.ndarray, epochs: int, out: Path) -> None:
    torch.manual_seed(0)
    network = build_network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = len(examples) // _BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=epochs * steps, pct_start=0.1)
    for epoch in range(epochs):
        total = torch.zeros(2)
        for batch in torch.randperm(len(examples))[: steps * _BATCH].reshape(steps, _BATCH):
            both = losses(network, torch.from_numpy(examples[batch.numpy()]).float())
            optimiser.zero_grad()
            # Slaps are rare, and would be drowned by the voice's loss.
            (both[0] + 12 * both[1]).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimiser.step()
            schedule.step()
            total += both.detach() / steps
        print(f"epoch {epoch + 1}: voice {total[0]:.4f}, slap {total[1]:.5f}", flush=True)
    np.savez_compressed(out, **{name: value.half().numpy() for name, value in network.state_dict().items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=12, help="thousands of five-second scenes")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    torch.set_num_threads(1)
    args.folder.mkdir(parents=True, exist_ok=True)
    stage = Stage(args.clips, seed=0)
    shards = gather(table_examples, args.shards, stage, args.folder)
    # Echoes are slow to make, so each is used twice.
    shards += 2 * gather(echo_examples, args.shards // 3, stage, args.folder)
    train(np.concatenate(shards), args.epochs, args.out)


if __name__ == "__main__":
    main()
