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
_REACH = 3
"""Steps to each side, for a convolution."""


def build(inputs: int, width: int, blocks: str, clock: bool) -> Any:
    """Each of `blocks` is `c`, a gated convolution, `f`, one that also reads the features, or `a`, attention.

    They work on steps of two frames, which buys twice the weights for the time.
    Telling the first onset from the last takes a clock. The encoder's states carry one; a spectrum doesn't.
    """
    narrow = width * 3 // 4
    parts = {
        "entry": nn.Linear(inputs, narrow),
        "pairs": nn.Linear(2 * narrow, width),
        "blocks": nn.ModuleList([_block(kind, inputs, width) for kind in blocks]),
        "norm": nn.LayerNorm(width),
        "frames": nn.Linear(width, 2 * (SEATS * STATES + 3)),
        "seats": nn.Linear(width, 2 * SEATS * STATES),
        "cues": nn.Linear(width, 96),
        "summary": nn.Sequential(nn.Linear(192, 128), nn.GELU(), nn.Linear(128, SEATS + 2)),
    }
    if clock:
        parts["clock"] = nn.Linear(1, width, bias=False)
    # The class is made here because the type checker runs without PyTorch.
    return type("Network", (nn.ModuleDict,), {"forward": _forward})(parts)


def _block(kind: str, inputs: int, width: int) -> Any:
    parts = {"norm": nn.LayerNorm(width), "first": nn.Linear(width, 3 * width)}
    parts["second"] = nn.Linear(width if kind == "a" else width * 3 // 2, width)
    if kind == "f":
        parts["again"] = nn.Linear(inputs, width * 3 // 2, bias=False)
    if kind != "a":
        parts["near"] = nn.Conv2d(width, width, (1, 2 * _REACH + 1), padding=(0, _REACH), groups=width)
    nn.init.zeros_(parts["second"].weight)
    return nn.ModuleDict(parts)


def _in_steps(frames: Tensor) -> Tensor:
    padded = functional.pad(frames, (0, 0, 0, 1))
    return torch.cat([padded[:, :-1:2], padded[:, 1::2]], dim=-1)


def _change(block: Any, x: Tensor, features: Tensor) -> Tensor:
    x = block["norm"](x)
    if "near" in block:
        near = block["near"](x[:, None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1).flatten(1, 2)
        inner = block["first"](near)
        if "again" in block:
            inner = inner + _in_steps(block["again"](features))
        gate, value = inner.chunk(2, -1)
        return block["second"](functional.silu(gate) * value)
    split = block["first"](x).reshape(x.shape[0], x.shape[1], 3, _HEADS, -1).permute(2, 0, 3, 1, 4)
    heard = functional.scaled_dot_product_attention(split[0], split[1], split[2])
    return block["second"](heard.transpose(1, 2).flatten(2))


def _forward(self: Any, features: Tensor) -> tuple[Tensor, ...]:
    """Log probabilities of the seats' states, of the first and last onset, and of the number of voices;
    then the log odds that all said one word. Only training reads the last two: the odds that a frame holds
    a stray phone, and the states as each frame is labelled, rather than as they best tell words apart."""
    batch, frames = features.shape[:2]
    x = self["pairs"](_in_steps(self["entry"](features)))
    if "clock" in self:
        x = x + self["clock"](torch.arange(x.shape[1]).float()[:, None] / 50 - 0.3)
    for block in self["blocks"]:
        change = _change(block, x, features)
        if self.training:
            change = change * functional.dropout(torch.ones(batch, 1, x.shape[2]), 0.05)
        x = x + change
    x = self["norm"](x)
    each = self["frames"](x).reshape(batch, -1, SEATS * STATES + 3)[:, :frames]
    states = self["seats"](x).reshape(batch, -1, SEATS, STATES)[:, :frames].log_softmax(-1)
    labelled = each[..., 3:].reshape(batch, -1, SEATS, STATES).log_softmax(-1)
    onsets, stray = each[..., :2].log_softmax(1), each[..., 2]
    cues = functional.relu(self["cues"](x))
    summary = self["summary"](torch.cat([cues.sum(1) / 40, cues.amax(1)], dim=-1))
    same = 0.3 * summary[:, 0] + 2 - stray.logsumexp(1)
    return states, onsets, summary[:, 1:].log_softmax(-1), same, stray, labelled


def _misfits(states: Tensor, labels: Tensor) -> Tensor:
    """[mixture, frame]. In each frame, any voice may take any seat."""
    fits = states.gather(3, labels[:, :, None].expand(-1, -1, SEATS, -1)).flatten(2)
    seatings = torch.zeros(SEATS * SEATS, 6)
    for column, order in enumerate(permutations(range(SEATS))):
        seatings[torch.arange(SEATS) * SEATS + torch.tensor(order), column] = 1
    twins = (labels == labels.roll(1, 2)).sum(2)
    return torch.tensor([1.0, 2, 2, 6]).log()[twins] - (fits @ seatings).logsumexp(2)


def losses(outputs: tuple[Tensor, ...], labels: Tensor, same: Tensor, strays: Tensor) -> dict[str, Tensor]:
    """`labels` is [mixture, frame, voice]."""
    states, onsets, count, odds, stray, labelled = outputs
    batch, frames, _ = labels.shape
    phones = _misfits(labelled, labels)
    # Forms differ in their last sound, which the ruling has to hear under another voice.
    last = frames - 1 - (labels > 0).flip(1).int().argmax(1)
    to_end = last[:, None] - torch.arange(frames)[None, :, None]
    speaks = (labels > 0).any(1)
    ending = ((to_end > -4) & (to_end < 8) & speaks[:, None]).any(2)
    voices, starts = speaks.sum(1), (labels > 0).int().argmax(1)
    edges = torch.stack([starts.masked_fill(~speaks, frames).amin(1), starts.amax(1)], dim=1)
    blurred = (-0.5 * (torch.arange(frames)[None, :, None] - edges[:, None]) ** 2).softmax(1)
    agreement = functional.binary_cross_entropy_with_logits(odds, same, reduction="none")
    return {
        "phones": phones.sum() / batch / 45,
        "seats": _misfits(states, labels).sum() / batch / 45,
        "endings": (phones * ending).sum() / batch / 45,
        "onsets": -((blurred * onsets).sum((1, 2)) * (voices > 0)).mean(),
        "count": functional.nll_loss(count, voices),
        "same": (agreement * (voices > 1)).mean(),
        "stray": functional.binary_cross_entropy_with_logits(stray, strays, reduction="sum") / batch / 45,
    }
