"""Step 4: train a network on the shards and write it as ONNX. The first shard is kept for validation."""

import argparse
import pickle
import random
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import torch

from referee.bundled import MODELS
from referee.hearing.chorus.spectrum import WIDTH
from scripts.training.chorus.network import Tensor, build, losses
from scripts.training.chorus.stored import STEPS, export, restore, scale_of

Example = tuple[Any, Any, bool]
"""Features, states, and whether all voices said one word."""

BATCH = 64
WEIGHTS = {"phones": 1.0, "onsets": 0.15, "count": 0.6, "same": 0.8}


def read_shard(path: Path, inputs: int) -> list[Example]:
    truths, features = pickle.loads(path.read_bytes()), np.load(path.with_suffix(".npy"))
    pieces = np.split(
        np.ascontiguousarray(features[:, :inputs]), np.cumsum([len(states) for states, _ in truths])[:-1]
    )
    return [(piece, states, same) for piece, (states, same) in zip(pieces, truths, strict=True)]


def batches(examples: list[Example], size: int) -> list[list[Example]]:
    """Mixtures of nearly one length, so that a little cutting does instead of padding."""
    ordered = sorted(examples, key=lambda example: len(example[1]) + 3 * random.random())
    groups = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.shuffle(groups)
    return [group for group in groups if len(group[-1][1]) - len(group[0][1]) <= 6]


def measure(network: Any, batch: list[Example], dropped: float) -> dict[str, Tensor]:
    frames = min(len(states) for _, states, _ in batch)
    features = torch.from_numpy(np.stack([example[0][:frames] for example in batch])).float()
    labels = torch.from_numpy(np.stack([example[1][:frames] for example in batch])).long()
    kept = torch.rand(len(batch), 1, features.shape[2]) >= dropped
    features *= kept / (1 - dropped) / STEPS
    # Short gaps make the network lean on its neighbours rather than remember single frames.
    features *= torch.rand(len(batch), frames, 1) >= dropped / 3
    return losses(network(features), labels, torch.tensor([float(example[2]) for example in batch]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path, help="the ONNX file, written after each epoch")
    parser.add_argument("--spectrum-only", action="store_true", help="the small network for other engines")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--dropped", type=float, default=0.15)
    parser.add_argument("--start", type=Path, help="an ONNX file to go on from")
    parser.add_argument("--shards", type=int, nargs=2, required=True, metavar=("FIRST", "LAST"))
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    scale = scale_of(MODELS / "chorus.onnx")[:, : WIDTH if args.spectrum_only else None]
    numbers = [0, *range(args.shards[0], args.shards[1] + 1)]
    validation, *shards = (read_shard(args.work / f"shard{n:03}.pickle", scale.shape[1]) for n in numbers)
    examples = [example for shard in shards for example in shard]
    network = build(
        scale.shape[1], 128 if args.spectrum_only else 192, [1, 2, 0, 1, 3, 0], args.spectrum_only
    )
    if args.start:
        restore(network, args.start)
    named = dict(network.named_parameters())
    hidden = [named.pop(n) for n in list(named) if n.startswith(("entry", "blocks")) and named[n].ndim == 2]
    optimisers = [
        torch.optim.Muon(hidden, args.rate, weight_decay=0.15, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(named.values(), args.rate, betas=(0.9, 0.98), fused=True),
    ]
    for epoch in range(args.epochs):
        groups, totals = batches(examples, BATCH), Counter[str]()
        for step, batch in enumerate(groups):
            done = (epoch + step / len(groups)) / args.epochs
            parts = measure(network, batch, args.dropped)
            network.zero_grad()
            torch.stack([WEIGHTS[name] * part for name, part in parts.items()]).sum().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = args.rate * min(0.02 + done / 0.03, 1.0, (1 - done) / 0.8)
                optimiser.step()
            totals.update({name: part.item() / len(groups) for name, part in parts.items()})
        with torch.no_grad():
            checks = [measure(network, batch, 0) for batch in batches(validation, 10)]
        report = (
            f"{k} {v:.3f}/{np.mean([float(check[k]) for check in checks]):.3f}" for k, v in totals.items()
        )
        print(f"epoch {epoch + 1}, training/validation:", *report, flush=True)
        export(network, scale, args.out)


if __name__ == "__main__":
    main()
