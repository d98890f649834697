"""Writes a network as ONNX, with the scale of its features."""

import copy
import io
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from referee.hearing.chorus.network import FORMAT

STEPS = 24
"""Features are stored as bytes, with this many steps to a standard deviation."""


def scale_of(path: Path) -> Any:
    """The features' means and deviations."""
    stored = {tensor.name: tensor for tensor in onnx.load(path).graph.initializer}
    return np.stack([numpy_helper.to_array(stored[name]) for name in ("mean", "spread")])


def export(network: Any, scale: Any, path: Path) -> None:
    """Scaling goes into the graph, and the matrices are stored in half precision."""
    buffer, names = io.BytesIO(), ["seats", "onsets", "count", "same", "stray", "labelled"]
    axes = {name: {1: "frames"} for name in ("scaled", "seats", "onsets", "stray", "labelled")}
    example = (torch.zeros(1, 50, scale.shape[1]),)
    torch.onnx.export(
        copy.deepcopy(network).eval(), example, buffer, dynamo=False, opset_version=17,
        input_names=["scaled"], output_names=names, dynamic_axes=axes,
    )  # fmt: skip
    whole = onnx.shape_inference.infer_shapes(onnx.load_from_string(buffer.getvalue()))
    model = onnx.utils.Extractor(whole).extract_model(["scaled"], names[:4])
    graph = model.graph
    constants = {"mean": scale[0], "spread": scale[1], "low": -127 / STEPS, "high": 127 / STEPS}
    first = [
        helper.make_node("Sub", ["features", "mean"], ["centred"]),
        helper.make_node("Div", ["centred", "spread"], ["unbounded"]),
        helper.make_node("Clip", ["unbounded", "low", "high"], ["scaled"]),
    ]
    for tensor in graph.initializer:
        if len(tensor.dims) == 2:
            first.append(
                helper.make_node("Cast", [f"{tensor.name}.half"], [tensor.name], to=onnx.TensorProto.FLOAT)
            )
            half = numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(half, f"{tensor.name}.half"))
    graph.initializer.extend(
        numpy_helper.from_array(np.asarray(v, np.float32), k) for k, v in constants.items()
    )
    graph.input[0].name = "features"
    for node in reversed(first):
        graph.node.insert(0, node)
    helper.set_model_props(model, {"format": FORMAT})
    path.write_bytes(model.SerializeToString())
