"""Whisper's layers as ONNX graphs.

No graph has a batch axis. Keys are [head, channel, position] and values [head, position, channel].
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from referee.hearing.whisper.checkpoint import Floats, Sizes, Weights


def quantise(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers and a scale for each column.

    Processors without VNNI add neighbouring products in 16 bits. Keeping the sum of each such pair of
    weights within 127 rules overflow out, so every processor computes the same result.
    """
    peak = np.maximum(np.abs(matrix).max(axis=0), np.abs(matrix[0::2] + matrix[1::2]).max(axis=0))
    scale = np.maximum(peak, 1e-12) / np.float32(127)
    return np.rint(matrix / scale).astype(np.int8), scale


class Graph:
    floor = 0.17
    """How far below zero the activation function reaches; this is GELU's."""

    def __init__(self, weights: Weights, int8: bool) -> None:
        self.weights, self._int8 = weights, int8
        self._graph = helper.make_graph([], "whisper", [], [])

    def input(self, name: str) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def constant(self, value: object, dtype: type = np.float32) -> str:
        name = f"c{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value, dtype=dtype), name))
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"v{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def save(self, path: Path) -> None:
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=8)
        path.write_bytes(model.SerializeToString())

    def norm(self, x: str, name: str) -> str:
        gain, shift = (self.constant(self.weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, gain, shift, epsilon=1e-5)

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain="com.microsoft")

    def products(self, x: str, maps: Sequence[tuple[Floats, Floats]], activated: bool = False) -> list[str]:
        """`x @ matrix + bias` for each map.

        Each row of `x` gets its own scale: a few frames are far larger than the rest, and a hypothesis
        must score the same whichever others share its step.
        """
        if not self._int8:
            return [self.op("Add", self.op("MatMul", x, self.constant(m)), self.constant(b)) for m, b in maps]
        if activated:
            # Lifted above zero, the row can use all 256 levels.
            x = self.op("Add", x, self.constant(self.floor))
        peak = self.op("ReduceMax", x if activated else self.op("Abs", x), axes=[-1])
        peak = self.op("Max", peak, self.constant(1e-6))
        step = self.constant(1 / 255 if activated else 1 / 127)
        zero = self.constant(0 if activated else 128, np.uint8)
        levels = self.op("QuantizeLinear", self.op("Mul", x, self.op("Reciprocal", peak)), step, zero)
        results = []
        for matrix, bias in maps:
            whole, scale = quantise(matrix)
            if activated:
                bias = bias - self.floor * whole.sum(axis=0) * scale
            operands = levels, self.constant(whole, np.int8), step, self.constant(scale), zero
            product = self.op("MatMulIntegerToFloat", *operands, domain="com.microsoft")
            results.append(self.op("Add", self.op("Mul", product, peak), self.constant(bias)))
        return results


class _Graph(Graph):
    def __init__(self, weights: Weights, sizes: Sizes, int8: bool) -> None:
        super().__init__(weights, int8)
        self.sizes = sizes

    def linear(self, x: str, *names: str, activated: bool = False) -> list[str]:
        maps = []
        for name in names:
            matrix = self.weights[f"{name}.weight"].T
            bias = np.zeros_like(matrix[0]) if name.endswith("k_proj") else self.weights[f"{name}.bias"]
            gain = np.float32(self.sizes.head_width**-0.5 if name.endswith("q_proj") else 1)
            maps.append((matrix * gain, bias * gain))
        return self.products(x, maps, activated)

    def by_head(self, x: str, as_keys: bool = False) -> str:
        shape = self.constant([-1, self.sizes.heads, self.sizes.head_width], np.int64)
        return self.op("Transpose", self.op("Reshape", x, shape), perm=[1, 2, 0] if as_keys else [1, 0, 2])

    def remember(self, keys: str, values: str, layer: int) -> tuple[str, str]:
        """Appends new keys and values to earlier ones, which come in as inputs."""
        keys = self.op("Concat", self.input(f"past_keys{layer}"), self.by_head(keys, as_keys=True), axis=2)
        values = self.op("Concat", self.input(f"past_values{layer}"), self.by_head(values), axis=1)
        self.output(f"keys{layer}", keys)
        self.output(f"values{layer}", values)
        return keys, values

    def attend(self, x: str, queries: str, keys: str, values: str, bias: str, name: str) -> str:
        shares = self.op("Softmax", self.op("Add", self.op("MatMul", queries, keys), bias), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        mixed = self.op("Reshape", mixed, self.constant([-1, self.sizes.width], np.int64))
        return self.op("Add", x, *self.linear(mixed, f"{name}.out_proj"))

    def self_attention(self, x: str, name: str, layer: int, bias: str) -> tuple[str, str]:
        normed = self.norm(x, f"{name}_layer_norm")
        queries, keys, values = self.linear(normed, *(f"{name}.{part}_proj" for part in "qkv"))
        queries = self.by_head(queries)
        return self.attend(x, queries, *self.remember(keys, values, layer), bias, name), queries

    def feed_forward(self, x: str, name: str) -> str:
        inner = self.gelu(*self.linear(self.norm(x, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return self.op("Add", x, *self.linear(inner, f"{name}.fc2", activated=True))


def write_encoder(weights: Weights, sizes: Sizes, path: Path, int8: bool) -> None:
    """Features to hidden states. Each layer also attends to the padding's keys and values."""
    graph = _Graph(weights, sizes, int8)
    x = graph.input("features")
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = (graph.constant(weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        x = graph.gelu(graph.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, graph.constant([0], np.int64)), perm=[1, 0])
    x = graph.op("Add", x, graph.input("positions"))
    graph.output("hidden0", x)
    for layer in range(sizes.encoder_layers):
        name = f"encoder.layers.{layer}"
        x, queries = graph.self_attention(x, f"{name}.self_attn", layer, graph.input(f"bias{layer}"))
        graph.output(f"queries{layer}", queries)
        x = graph.feed_forward(x, name)
        if layer == sizes.encoder_layers - 1:
            x = graph.norm(x, "encoder.layer_norm")
        graph.output(f"hidden{layer + 1}", x)
    graph.save(path)


def write_bridge(weights: Weights, sizes: Sizes, path: Path, int8: bool) -> None:
    """The encoder's last state to the keys and values that the decoder listens to."""
    graph = _Graph(weights, sizes, int8)
    layers = range(sizes.decoder_layers)
    names = [f"decoder.layers.{layer}.encoder_attn.{part}_proj" for layer in layers for part in "kv"]
    projected = graph.linear(graph.input("state"), *names)
    for layer in layers:
        graph.remember(projected[2 * layer], projected[2 * layer + 1], layer)
    graph.save(path)


def write_decoder(weights: Weights, sizes: Sizes, path: Path, int8: bool) -> None:
    """Embedded tokens to their last states. A mask says which earlier tokens each one follows."""
    graph = _Graph(weights, sizes, int8)
    x, mask = graph.input("embedded"), graph.input("mask")
    for layer in range(sizes.decoder_layers):
        name = f"decoder.layers.{layer}"
        x, _ = graph.self_attention(x, f"{name}.self_attn", layer, mask)
        normed = graph.norm(x, f"{name}.encoder_attn_layer_norm")
        queries = graph.by_head(graph.linear(normed, f"{name}.encoder_attn.q_proj")[0])
        graph.output(f"queries{layer}", queries)
        keys, values, bias = (graph.input(f"sound_{part}{layer}") for part in ("keys", "values", "bias"))
        x = graph.feed_forward(graph.attend(x, queries, keys, values, bias, f"{name}.encoder_attn"), name)
    graph.output("state", graph.norm(x, "decoder.layer_norm"))
    graph.save(path)


def write_head(weights: Weights, sizes: Sizes, tokens: Sequence[int], path: Path, int8: bool) -> None:
    """The decoder's states to the logits of the given tokens, and the logarithm of their total."""
    graph = _Graph(weights, sizes, int8)
    matrix = weights["decoder.embed_tokens.weight"][list(tokens)].T
    (logits,) = graph.products(graph.input("state"), [(matrix, np.zeros_like(matrix[0]))])
    scores = graph.op("LogSoftmax", logits, axis=-1)
    graph.output("scores", scores)
    graph.output("total", graph.op("ReduceMax", graph.op("Sub", logits, scores), axes=[-1], keepdims=0))
    graph.save(path)
