"""Trains on whole words: what a voice said must outscore all that it might have said, however it kept time.

A label for each frame teaches where the aligner drew its borders. The ruling compares words, so that is
what these losses do (maximum mutual information). One voice is on trial at a time. A second says its own
word at any pace, and a third keeps to its labels.
"""

import random
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from referee.hearing.chorus.phones import SILENCE, STATES, states_of
from referee.hearing.chorus.timing import FRAME_WEIGHT
from referee.polish.sounds import PHONES
from scripts.training.chorus.shards import phones_in

Tensor = Any

_ENDINGS = "yyyiieea"
"""About as often as Polish plurals end in them."""
_ABSENT = 0.25
"""How often the voice on trial is one that did not speak."""
_HOPELESS = 15.0
"""Nats. A rival that far ahead points to a wrong label."""
_TINY = 1e-37
_BORDER = len(PHONES)


class AnyWord:
    """Any string of phones, as likely as its pairs are in these words. The last state is closing silence."""

    def __init__(self, words: Iterable[str]) -> None:
        counts = np.full((_BORDER + 1, _BORDER + 1), 0.3)
        for word in words:
            np.add.at(counts, self._pairs(word), 1)
        self._follows = counts / counts.sum(axis=1, keepdims=True)
        firsts, moves = 1 + 2 * np.arange(_BORDER), np.eye(STATES + 1)
        moves[firsts, firsts + 1] = 1
        moves[np.ix_([*firsts + 1, SILENCE], [*firsts, STATES])] = self._follows
        self.moves = torch.tensor(moves).float()

    @staticmethod
    def _pairs(word: str) -> tuple[tuple[int, ...], ...]:
        return tuple(zip(*pairwise([_BORDER, *map(PHONES.index, word), _BORDER]), strict=True))

    def chance(self, word: str) -> float:
        return float(np.log(self._follows[self._pairs(word)]).sum())


def _spelled(seats: Tensor, words: Sequence[str]) -> tuple[Tensor, Tensor]:
    """[frame, mixture, seat, place] for each word's chain, and the places at which it may end.

    Nothing is heard past a chain's end. In a long silence so many paths would stray there that the word's own
    would underflow, and its lost gradient would teach the network that silence is unlikely.
    """
    chains, ends, within = torch.zeros(3, len(words), 2 * max(map(len, words)) + 2, dtype=torch.long)
    for chain, end, places, word in zip(chains, ends, within, words, strict=True):
        last = 2 * len(word) + bool(word)
        chain[1 : 1 + 2 * len(word)] = torch.tensor(states_of(word))
        end[2 * len(word) : last + 1] = places[: last + 1] = 1
    heard = seats.gather(3, chains[None, :, None].expand(len(seats), -1, 3, -1))
    return heard * within[:, None], ends.float()


def _total(partner: Tensor, partner_ends: Tensor, voice: Tensor, ends: Tensor, moves: Tensor) -> Tensor:
    """The log score over all paths. Its gradient comes from one pass backwards, without autograd."""
    with torch.no_grad():
        paths = torch.zeros(len(partner_ends), partner.shape[3], voice.shape[3])
        paths[:, 0, 0] = 1
        total, steps = torch.zeros(len(paths)), []
        for one, other in zip(partner, voice, strict=True):
            seated = (one.mT @ other).add_(1e-14)
            heard = seated.log().mul_(FRAME_WEIGHT).exp_()
            paths = paths @ moves
            paths[:, 1:] += paths[:, :-1].clone()
            scale = paths.mul_(heard).sum((1, 2), keepdim=True)
            total += scale.log().flatten()
            steps.append((seated, heard, paths.div_(scale)))
        rest = partner_ends[:, :, None] * ends[:, None]
        total += ((paths * rest).sum((1, 2)) + _TINY).log()
        slopes = torch.empty_like(partner), torch.empty_like(voice)
        for frame, (seated, heard, paths) in reversed(list(enumerate(steps))):
            scale = paths.mul_(rest).sum((1, 2), keepdim=True)
            slope = paths.mul_(FRAME_WEIGHT / (scale + _TINY)).div_(seated)
            slopes[0][frame], slopes[1][frame] = voice[frame] @ slope.mT, partner[frame] @ slope
            rest = rest.mul_(heard) @ moves.T
            rest[:, :-1] += rest[:, 1:].clone()
            rest /= rest.sum((1, 2), keepdim=True)
    sloped = (slopes[0] * partner).sum((0, 2, 3)) + (slopes[1] * voice).sum((0, 2, 3))
    return total + sloped - sloped.detach()


def _another_form(word: str) -> str:
    if not word or word[-1] not in "aeiouy":
        return word + random.choice(_ENDINGS)
    if len(word) > 2 and random.random() < 0.35:
        return word[:-1]
    return word[:-1] + random.choice(_ENDINGS.replace(word[-1], ""))


def _on_trial(voices: NDArray[np.uint8]) -> list[int]:
    """The voice on trial, its partner and the third."""
    order = sorted(random.sample(range(3), 3), key=lambda voice: not voices[:, voice].any())
    absent = not voices[:, order[2]].any() and random.random() < _ABSENT
    return [order[2], *order[:2]] if absent else order


def whole_losses(states: Tensor, labels: Tensor, any_word: AnyWord) -> dict[str, Tensor]:
    """`labels` is [mixture, frame, voice]."""
    labels = torch.stack([voices[:, _on_trial(voices.numpy())] for voices in labels])
    words, partners = ([phones_in(one) for one in labels[..., voice].numpy()] for voice in range(2))
    seats = states.exp().transpose(0, 1)
    third = seats.gather(3, labels[..., 2].T[..., None, None].expand(-1, -1, 3, 1))
    second, second_ends = _spelled(seats, partners)
    others = second.roll(1, 2) * third.roll(2, 2) + second.roll(2, 2) * third.roll(1, 2)

    def saying(said: Sequence[str]) -> Tensor:
        voice, ends = _spelled(seats, said)
        return _total(others, second_ends, voice, ends, torch.ones(2 * ends.shape[1:]).triu().tril(1))

    own, looping = saying(words), torch.cat([seats, seats[..., :1]], dim=3)
    anything = _total(others, second_ends, looping, any_word.moves[None, :, -1], any_word.moves)
    usable = own > anything - 4 * _HOPELESS
    pairs = list(zip(words, partners, strict=True))
    # Each voice meets the mistake that would matter: a slip of the ending, a missed voice, or a copy.
    slips = [bool(word) and partner in (word, "") for word, partner in pairs]
    gone = [word == partner and random.random() < _ABSENT for word, partner in pairs]
    rivals = [
        "" if missed else _another_form(word) if slip else partner
        for (word, partner), slip, missed in zip(pairs, slips, gone, strict=True)
    ]
    lost = functional.softplus(saying(rivals) - own).clamp(max=_HOPELESS) * usable
    return {
        "word": ((anything - own - torch.tensor([*map(any_word.chance, words)])) * usable).mean(),
        "slip": (lost * torch.tensor(slips)).mean(),
        "copy": (lost * ~torch.tensor(slips)).mean(),
    }
