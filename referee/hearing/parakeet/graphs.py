"""Parakeet's layers as ONNX graphs: a FastConformer, an LSTM over tokens, and the joint of the two."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from referee.hearing.parakeet.checkpoint import MOST_FRAMES, Sizes
from referee.hearing.whisper.checkpoint import Floats, Weights
from referee.hearing.whisper.graphs import Graph


class _Graph(Graph):
    floor = 0.28  # SiLU's

    def __init__(self, weights: Weights, sizes: Sizes, int8: bool) -> None:
        super().__init__(weights, int8)
        self.sizes = sizes

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, self.constant(shape, np.int64))

    def silu(self, x: str) -> str:
        return self.op("Mul", x, self.op("Sigmoid", x))

    def affine(self, name: str) -> tuple[Floats, Floats]:
        return self.weights[f"{name}.weight"].T, self.weights[f"{name}.bias"]

    def matrix(self, name: str) -> Floats:
        weight = self.weights[f"{name}.weight"]
        return weight.reshape(len(weight), -1).T

    def times(self, x: str, *matrices: Floats, activated: bool = False) -> list[str]:
        return self.products(x, [(matrix, np.zeros_like(matrix[0])) for matrix in matrices], activated)

    def feed_forward(self, x: str, layer: str, which: int) -> str:
        name, normed = f"{layer}.feed_forward{which}", self.norm(x, f"{layer}.norm_feed_forward{which}")
        inner = self.silu(*self.times(normed, self.matrix(f"{name}.linear1")))
        halved = self.matrix(f"{name}.linear2") * np.float32(0.5)
        return self.op("Add", x, *self.times(inner, halved, activated=True))

    def attention(self, x: str, layer: str, distances: str) -> str:
        name, width, heads = f"{layer}.self_attn", self.sizes.width, self.sizes.heads
        gain = np.float32((width // heads) ** -0.5)
        to_queries, to_keys, to_values = (self.matrix(f"{name}.{part}_proj") for part in "qkv")
        projected = self.times(self.norm(x, f"{layer}.norm_self_att"), to_queries * gain, to_keys, to_values)
        queries, keys, values = (
            self.op("Transpose", self.reshape(one, -1, heads, width // heads), perm=order)
            for one, order in zip(projected, ([1, 0, 2], [1, 2, 0], [1, 0, 2]), strict=True)
        )
        for_content, for_distance = (
            self.op("Add", queries, self.constant(self.weights[f"{name}.bias_{part}"][:, None] * gain))
            for part in "uv"
        )
        # The keys of all distances are worked out here, once.
        angles = np.arange(1 - MOST_FRAMES, MOST_FRAMES)[:, None] * 1e-4 ** (np.arange(0, width, 2) / width)
        waves = np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(-1, width).astype(np.float32)
        table = (waves @ self.matrix(f"{name}.relative_k_proj")).T.reshape(heads, width // heads, -1)
        by_distance = self.op("MatMul", for_distance, self.constant(table))
        by_distance = self.op("GatherElements", by_distance, distances, axis=2)
        shares = self.op(
            "Softmax", self.op("Add", self.op("MatMul", for_content, keys), by_distance), axis=-1
        )
        mixed = self.reshape(
            self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2]), -1, width
        )
        return self.op("Add", x, *self.times(mixed, self.matrix(f"{name}.o_proj")))

    def convolution(self, x: str, layer: str) -> str:
        name, width = f"{layer}.conv", self.sizes.width
        halves = np.split(self.matrix(f"{name}.pointwise_conv1"), 2, axis=1)
        signal, gate = self.times(self.norm(x, f"{layer}.norm_conv"), *halves)
        gated = self.op("Transpose", self.op("Mul", signal, self.op("Sigmoid", gate)), perm=[1, 0])
        # The batch norm is folded into the kernel.
        gain = self.weights[f"{name}.norm.weight"] / np.sqrt(self.weights[f"{name}.norm.running_var"] + 1e-5)
        shift = self.weights[f"{name}.norm.bias"] - gain * self.weights[f"{name}.norm.running_mean"]
        kernel = self.weights[f"{name}.depthwise_conv.weight"] * gain[:, None, None]
        operands = self.reshape(gated, 1, width, -1), self.constant(kernel), self.constant(shift)
        smoothed = self.op("Conv", *operands, group=width, pads=[kernel.shape[-1] // 2] * 2)
        inner = self.silu(self.op("Transpose", self.reshape(smoothed, width, -1), perm=[1, 0]))
        return self.op("Add", x, *self.times(inner, self.matrix(f"{name}.pointwise_conv2"), activated=True))


def write_subsampling(weights: Weights, sizes: Sizes, path: Path) -> None:
    """Features as [step, band] to a frame for every eight steps. It is small, and stays in floats."""
    graph = _Graph(weights, sizes, int8=False)
    x = graph.reshape(graph.input("features"), 1, 1, -1, sizes.mels)
    for place in (0, 2, 3, 5, 6):
        kernel, bias = (weights[f"encoder.subsampling.layers.{place}.{part}"] for part in ("weight", "bias"))
        operands = x, graph.constant(kernel), graph.constant(bias)
        if place in (2, 5):
            x = graph.op("Conv", *operands, group=len(kernel), pads=[1] * 4, strides=[2, 2])
        else:
            halving = {"pads": [1] * 4, "strides": [2, 2]} if place == 0 else {}
            x = graph.op("Relu", graph.op("Conv", *operands, **halving))
    matrix, bias = graph.affine("encoder.subsampling.linear")
    x = graph.reshape(graph.op("Transpose", x, perm=[0, 2, 1, 3]), -1, len(matrix))
    graph.output("next", *graph.products(x, [(matrix, bias)]))
    graph.save(path)


def write_layer(weights: Weights, sizes: Sizes, layer: int, path: Path, int8: bool) -> None:
    """`distances` is [head, query, key], counted from `1 - MOST_FRAMES`. The last layer feeds the joint."""
    graph, name = _Graph(weights, sizes, int8), f"encoder.layers.{layer}"
    distances = graph.op("Cast", graph.input("distances"), to=7)  # int64
    x = graph.feed_forward(graph.input("frames"), name, 1)
    x = graph.convolution(graph.attention(x, name, distances), name)
    x = graph.norm(graph.feed_forward(x, name, 2), f"{name}.norm_out")
    if layer == sizes.layers - 1:
        (x,) = graph.products(x, [graph.affine("encoder_projector")])
    graph.output("next", x)
    graph.save(path)


def write_decoder(weights: Weights, sizes: Sizes, offered: Sequence[int], path: Path, int8: bool) -> None:
    """Takes one more token for each of several texts, and the LSTM's memory of each.

    Gives their new memories, and as [text, frame, …] the chances of each offered token and each duration.
    """
    graph = _Graph(weights, sizes, int8)
    x = graph.input("embedded")
    for layer in range(sizes.decoder_layers):
        hidden, cell = graph.input(f"past_hidden{layer}"), graph.input(f"past_cell{layer}")
        terms = []
        for source, part in ((x, "ih"), (hidden, "hh")):
            matrix, bias = (weights[f"decoder.lstm.{kind}_{part}_l{layer}"] for kind in ("weight", "bias"))
            gates = zip(np.split(matrix.T, 4, axis=1), np.split(bias, 4), strict=True)
            terms.append(graph.products(source, list(gates)))
        enter, keep, news, show = (
            graph.op(function, graph.op("Add", *pair))
            for function, *pair in zip(("Sigmoid", "Sigmoid", "Tanh", "Sigmoid"), *terms, strict=True)
        )
        cell = graph.op("Add", graph.op("Mul", keep, cell), graph.op("Mul", enter, news))
        x = graph.op("Mul", show, graph.op("Tanh", cell))
        graph.output(f"hidden{layer}", x)
        graph.output(f"cell{layer}", cell)
    (x,) = graph.products(x, [graph.affine("decoder.decoder_projector")])
    x = graph.op("Relu", graph.op("Add", graph.reshape(x, -1, 1, sizes.decoder_width), graph.input("frames")))
    matrix, bias = graph.affine("joint.head")
    columns = list(offered), list(range(sizes.blank + 1, len(bias)))
    logits = graph.products(x, [(matrix[:, some], bias[some]) for some in columns], activated=True)
    for name, one in zip(("tokens", "durations"), logits, strict=True):
        graph.output(name, graph.op("Softmax", one, axis=-1))
    graph.save(path)
