"""The network that hears up to three voices in a mixture, and what it is trained to get right."""

from itertools import permutations
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from referee.hearing.chorus.phones import STATES

Tensor = Any
SEATS = 3
_HEADS = 4


def _neighbours(x: Tensor, reach: int) -> Tensor:
    """A convolution's input, laid out for a matrix product."""
    padded = functional.pad(x, (0, 0, reach, reach))
    return torch.cat([padded[:, : -2 * reach], x, padded[:, 2 * reach :]], dim=-1)


def build(inputs: int, width: int, reaches: list[int], clock: bool) -> Any:
    """A reach of 0 stands for attention over the whole answer.

    Telling the first onset from the last takes a clock. The encoder's states carry one; a spectrum doesn't.
    """
    blocks = [
        nn.ModuleList(
            [nn.LayerNorm(width), nn.Linear(3 * width, width * 3 // 2), nn.Linear(width * 3 // 2, width)]
        )
        if reach
        else nn.ModuleList([nn.LayerNorm(width), nn.Linear(width, 3 * width), nn.Linear(width, width)])
        for reach in reaches
    ]
    for block in blocks:
        nn.init.zeros_(block[2].weight)
    parts = {
        "entry": nn.Linear(inputs, width),
        "blocks": nn.ModuleList(blocks),
        "norm": nn.LayerNorm(width),
        "states": nn.Linear(width, SEATS * STATES),
        "onsets": nn.Linear(width, 2),
        "cues": nn.Linear(width, 96),
        "summary": nn.Sequential(nn.Linear(192, 128), nn.GELU(), nn.Linear(128, SEATS + 2)),
    }
    if clock:
        parts["clock"] = nn.Linear(1, width, bias=False)
    # The class is made here because the type checker runs without PyTorch.
    network = type("Network", (nn.ModuleDict,), {"forward": _forward})(parts)
    network.reaches = reaches
    return network


def _forward(self: Any, features: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Log probabilities of the seats' states, of the first and last onset, and of the number of voices;
    then the log odds that all said one word."""
    x = self["entry"](features)
    if "clock" in self:
        x = x + self["clock"](torch.arange(x.shape[1]).float()[:, None] / 100 - 0.3)
    for reach, (norm, first, second) in zip(self.reaches, self["blocks"], strict=True):
        if reach:
            x = x + second(functional.gelu(first(_neighbours(norm(x), reach))))
        else:
            split = first(norm(x)).reshape(x.shape[0], x.shape[1], 3, _HEADS, -1).permute(2, 0, 3, 1, 4)
            shares = (split[0] @ split[1].transpose(2, 3) * 0.125).softmax(-1)
            x = x + second((shares @ split[2]).transpose(1, 2).flatten(2))
    x = self["norm"](x)
    states = self["states"](x).float().reshape(x.shape[0], -1, SEATS, STATES).log_softmax(-1)
    onsets = self["onsets"](x).float().log_softmax(1)
    cues = functional.relu(self["cues"](x))
    summary = self["summary"](torch.cat([cues.sum(1) / 40, cues.amax(1)], dim=-1)).float()
    return states, onsets, summary[:, 1:].log_softmax(-1), summary[:, 0]


def losses(outputs: tuple[Tensor, ...], labels: Tensor, same: Tensor) -> dict[str, Tensor]:
    """`labels` is [mixture, frame, voice]. In each frame, any voice may take any seat."""
    states, onsets, count, odds = outputs
    batch, frames, _ = labels.shape
    fits = states.gather(3, labels[:, :, None].expand(-1, -1, SEATS, -1)).flatten(2)
    seatings = torch.zeros(SEATS * SEATS, 6)
    for column, order in enumerate(permutations(range(SEATS))):
        seatings[torch.arange(SEATS) * SEATS + torch.tensor(order), column] = 1
    twins = (labels == labels.roll(1, 2)).sum(2)
    repeats = torch.tensor([1.0, 2, 2, 6]).log()[twins]
    phones = repeats - (fits @ seatings).logsumexp(2)

    speaks = (labels > 0).any(1)
    voices, starts = speaks.sum(1), (labels > 0).int().argmax(1)
    edges = torch.stack([starts.masked_fill(~speaks, frames).amin(1), starts.amax(1)], dim=1)
    blurred = (-0.5 * (torch.arange(frames)[None, :, None] - edges[:, None]) ** 2).softmax(1)
    agreement = functional.binary_cross_entropy_with_logits(odds, same, reduction="none")
    return {
        "phones": phones.sum() / batch / 45,
        "onsets": -((blurred * onsets).sum((1, 2)) * (voices > 0)).mean(),
        "count": functional.nll_loss(count, voices),
        "same": (agreement * (voices > 1)).mean(),
    }
