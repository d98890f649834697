"""Step 5: train a network on the shards and write it as ONNX. The first shard is kept for validation.

Each epoch takes every shard that is finished by then, so another core can go on extracting.
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import torch

from referee.bundled import MODELS
from referee.hearing.chorus.spectrum import WIDTH
from scripts.training.chorus.network import Tensor, build, losses
from scripts.training.chorus.shards import Example, batches, phones_in, read_shard
from scripts.training.chorus.stored import STEPS, export, scale_of
from scripts.training.chorus.wholes import AnyWord, whole_losses

BATCH = 112
WEIGHTS = {
    "word": 0.6, "slip": 5.0, "copy": 2.0, "seats": 0.03,
    "phones": 0.5, "endings": 0.5, "onsets": 0.15, "count": 0.8, "same": 0.8, "stray": 3.0,
}  # fmt: skip
_PACE = 0.15
"""How far a batch may be slowed down or sped up."""
_DECAY = 0.1


def measure(network: Any, batch: list[Example], dropped: float, any_word: AnyWord) -> dict[str, Tensor]:
    frames = min(len(example.states) for example in batch)
    pace = random.uniform(-_PACE, _PACE) if network.training else 0
    kept = np.linspace(0, frames - 1, round(frames * (1 + pace))).round().astype(int)
    features, labels, strays = (
        torch.from_numpy(np.stack([part[kept] for part in parts]))
        for parts in zip(*(example[:3] for example in batch), strict=True)
    )
    features = features * ((torch.rand(len(batch), 1, features.shape[2]) >= dropped) / (1 - dropped) / STEPS)
    # Short gaps make the network lean on its neighbours rather than remember single frames.
    features[torch.rand(len(batch), len(kept)) < dropped / 4] = 0
    same = torch.tensor([float(example.same) for example in batch])
    heard, labels = network(features), labels.long()
    return losses(heard, labels, same, strays.float()) | whole_losses(heard[0], labels, any_word)


def muon_step(matrix: Tensor, momentum: Tensor, rate: float) -> None:
    """PyTorch's own Muon works in bfloat16, which takes most processors ten times as long."""
    step = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
    tall = len(step) > len(step.T)
    step = (step.T if tall else step) / (step.norm() + 1e-7)
    for _ in range(4):
        # Keller Jordan's coefficients, which bring every singular value near 1.
        gram = step @ step.T
        step = step.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), step, beta=3.4445)
    size = 0.2 * rate * max(step.shape) ** 0.5
    matrix.data.mul_(1 - rate * _DECAY).sub_(step.T if tall else step, alpha=size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path, help="the ONNX file, written after each epoch")
    parser.add_argument("--spectrum-only", action="store_true", help="the small network for other engines")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--dropped", type=float, default=0.15)
    parser.add_argument("--start", type=Path, help="a checkpoint; one is left beside the ONNX file")
    parser.add_argument("--first", type=int, default=1, help="the first shard to train on")
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_flush_denormal(True)  # Unlikely paths would otherwise slow the sums down.
    scale = scale_of(MODELS / "chorus.onnx")[:, : WIDTH if args.spectrum_only else None]
    shape = (128, "ccacca") if args.spectrum_only else (224, "ccfaccaccaca")
    network = build(scale.shape[1], *shape, clock=args.spectrum_only)
    if args.start:
        network.load_state_dict(torch.load(args.start))
    named = dict(network.named_parameters())
    hidden = [n for n in named if n.startswith(("entry", "pairs", "blocks")) and named[n].ndim == 2]
    momenta = [(matrix, torch.zeros_like(matrix)) for matrix in map(named.pop, hidden)]
    adam = torch.optim.AdamW(named.values(), args.rate, betas=(0.9, 0.98), fused=True)
    for epoch in range(args.epochs):
        paths = sorted(args.work.glob("shard*.pickle"))
        validation, *shards = (read_shard(path, scale.shape[1]) for path in (paths[0], *paths[args.first :]))
        groups, totals = batches([example for shard in shards for example in shard], BATCH), Counter[str]()
        any_word = AnyWord(phones_in(voice) for one in shards[0] for voice in one.states.T[:2])
        network.train()
        for step, batch in enumerate(groups):
            done = (epoch + step / len(groups)) / args.epochs
            rate = adam.param_groups[0]["lr"] = args.rate * min(0.02 + done / 0.02, 1.0, (1 - done) / 0.7)
            parts = measure(network, batch, args.dropped, any_word)
            network.zero_grad()
            torch.stack([WEIGHTS[name] * part for name, part in parts.items()]).sum().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            adam.step()
            for matrix, momentum in momenta:
                muon_step(matrix, momentum, rate)
            totals.update({name: part.item() / len(groups) for name, part in parts.items()})
        network.eval()
        with torch.no_grad():
            checks = [measure(network, batch, 0, any_word) for batch in batches(validation, 10)]
        report = (
            f"{k} {v:.3f}/{np.mean([float(check[k]) for check in checks]):.3f}" for k, v in totals.items()
        )
        print(f"epoch {epoch + 1}, {len(shards)} shards, training/validation:", *report, flush=True)
        torch.save(network.state_dict(), args.out.with_suffix(".pt"))
        export(network, scale, args.out)


if __name__ == "__main__":
    main()
