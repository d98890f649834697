"""The losses that train the chorus network on whole words."""

import random

import numpy as np
import pytest

from referee.hearing.chorus.phones import STATES, states_of
from referee.hearing.chorus.timing import FRAME_WEIGHT, fits_of
from scripts.training.chorus.shards import phones_in

torch = pytest.importorskip("torch", reason="needs torch")
wholes = pytest.importorskip("scripts.training.chorus.wholes")

FRAMES = 30
ANY_WORD = wholes.AnyWord(["kot", "koty", "kura", ""])


def labels_of(*words):
    labels = np.zeros((FRAMES, 3), np.uint8)
    for voice, word in enumerate(words):
        path = np.repeat(states_of(word), 2)
        labels[2 + voice :][: len(path), voice] = path
    return labels


def losses(logits, *words):
    random.seed(0)
    labels = torch.tensor(np.array([labels_of(*words)] * 8)).long()
    return wholes.whole_losses(logits.log_softmax(-1).expand(8, -1, -1, -1), labels, ANY_WORD)


def hearing(*words):
    return torch.tensor(8 * np.eye(STATES, dtype=np.float32)[labels_of(*words)])


@pytest.mark.parametrize("word", ["kot", "panna", ""])
def test_the_phones_are_read_back_from_their_labels(word):
    assert phones_in(labels_of(word)[:, 0]) == word


@pytest.mark.parametrize(
    ("said", "heard", "loss"),
    [
        (("kot", "kura"), ("kot", "koty"), "word"),
        (("kot", "koty"), ("kot", "kot"), "copy"),
        (("kot",), ("kot", "kot"), "copy"),
        (("kot", "kot"), ("kot",), "slip"),
    ],
)
def test_mishearing_costs_more_than_hearing_right(said, heard, loss):
    assert losses(hearing(*heard), *said)[loss] > losses(hearing(*said), *said)[loss] + 0.1


def test_the_gradient_worked_out_by_hand_is_the_slope():
    torch.manual_seed(0)
    logits, way = (hearing("kot", "kot") / 4).requires_grad_(), torch.randn(FRAMES, 3, STATES)

    def loss(at):
        return sum(losses(at, "kot", "koty").values())

    loss(logits).backward()
    slope = (loss(logits + 0.02 * way) - loss(logits - 0.02 * way)) / 0.04
    assert (logits.grad * way).sum().item() == pytest.approx(slope.item(), rel=0.02)


def test_a_long_silence_is_not_unlearnt_beside_a_longer_word():
    mixtures = np.pad([labels_of("ul", "ul"), labels_of("ul", "ul")], ((0, 0), (0, 110), (0, 0)))
    mixtures[1, :96, :2] = np.repeat(states_of("lokomotywa" * 2 + "kota"), 2)[:, None]
    logits = torch.tensor(12 * np.eye(STATES, dtype=np.float32)[mixtures])
    states = logits.log_softmax(-1).requires_grad_()
    random.seed(0)
    wholes.whole_losses(states, torch.tensor(mixtures).long(), ANY_WORD)["word"].backward()
    # Every path passes through every frame, so what one word gains there, the others must lose.
    assert states.grad.sum((2, 3)).abs().max() < 1e-3


def test_training_and_the_ruling_weigh_a_copy_alike(monkeypatch):
    monkeypatch.setattr(wholes, "_on_trial", lambda voices: [1, 0, 2])
    logits = (hearing("kot", "kot") + hearing("kot", "kat")) / (8 * FRAME_WEIGHT)
    copy, own = fits_of(logits.softmax(-1).numpy(), [["kot", "kot"], ["kot", "kat"]])
    assert losses(logits, "kot", "kat")["copy"].item() == pytest.approx(np.logaddexp(0, copy - own), rel=1e-3)
