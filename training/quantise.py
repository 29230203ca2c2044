"""Writes the convolutions of a trained tagger as an ONNX graph that multiplies bytes, beside its weights."""

import argparse
import random
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

from engine.mining.tagger.inputs import Inputs
from engine.mining.tagger.runtime import session
from engine.mining.tagger.tokens import tokenize
from training.corpora import unlabelled

_CALIBRATION_TEXTS = 2000
_CLIPPED_SHARE = 1e-5
# Processors without VNNI add pairs of products in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 63
_RUNTIME_OPERATORS = "com.microsoft"

Range = tuple[float, float]
Ranges = Mapping[str, Range]


class Graph:
    def __init__(self) -> None:
        self._nodes, self._constants, self._inputs = [], [], []

    def input(self, name: str, kind: int, *shape: int | None) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def add(self, operator: str, *operands: str | np.ndarray | np.generic, **attributes: object) -> str:
        names = [name if isinstance(name, str) else self._constant(name) for name in operands]
        self._nodes.append(helper.make_node(operator, names, [f"n{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def _constant(self, value: np.ndarray | np.generic) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self._constants)}"))
        return self._constants[-1].name

    def model(self, outputs: Mapping[str, str]) -> ModelProto:
        naming = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes + naming, "tagger", self._inputs, results, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPERATORS, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)


def _exact(graph: Graph, states: str, visible: str, kernel: np.ndarray, bias: np.ndarray, step: int) -> str:
    by_channel = graph.add("Transpose", states, perm=[0, 2, 1])
    mixed = graph.add("Conv", by_channel, kernel, bias, dilations=[step], pads=[step, step])
    return graph.add("Transpose", graph.add("Mul", graph.add("Relu", mixed), visible), perm=[0, 2, 1])


def _byte_scale(low: float, high: float) -> tuple[np.float32, np.uint8]:
    scale = (high - low) / 255
    return np.float32(scale), np.uint8(round(-low / scale))


def _in_bytes(
    graph: Graph, states: str, visible: str, kernel: np.ndarray, bias: np.ndarray, step: int, *ranges: Range
) -> str:
    """Rounding to a range that starts at 0 is the ReLU, and a scale of 0 keeps blank tokens blank."""
    before, after = (_byte_scale(*span) for span in ranges)
    scales = np.abs(kernel).max(axis=(1, 2)) / _LARGEST_WEIGHT
    mixed = graph.add(
        "QLinearConv",
        *(graph.add("QuantizeLinear", states, *before), *before),
        *(np.rint(kernel / scales[:, None, None]).astype(np.int8), scales, np.zeros(len(scales), np.int8)),
        *after,
        np.rint(bias / scales / before[0]).astype(np.int32),
        dilations=[step],
        pads=[step, step],
        channels_last=1,
        domain=_RUNTIME_OPERATORS,
    )
    return graph.add("DequantizeLinear", mixed, graph.add("Mul", visible, after[0]), axis=1)


def _readouts(graph: Graph, states: str, weights: Mapping[str, np.ndarray]) -> dict[str, str]:
    """Narrow layers have a row for each output, which numpy handles far faster than many short rows."""

    def layer(part: str, *names: str) -> np.ndarray:
        return np.concatenate([weights[f"{name}.{part}"] for name in names]).astype(np.float32)

    narrow = ("tags", "barriers", "salience")
    return {
        "states": states,
        "values": graph.add("Gemm", states, layer("weight", "values"), layer("bias", "values"), transB=1),
        "narrow": graph.add(
            "Transpose", graph.add("Gemm", states, layer("weight", *narrow), layer("bias", *narrow), transB=1)
        ),
    }


def encoder(weights: Mapping[str, np.ndarray], ranges: Ranges | None = None) -> ModelProto:
    """Without ranges it is exact, and also puts out the values whose ranges are wanted."""
    graph, width, watched = Graph(), len(weights["biases.0"]), {}
    states = None
    for feature in (name.removesuffix(".rows") for name in weights if name.endswith(".rows")):
        table = graph.input(f"{feature}.table", TensorProto.FLOAT, None, width)
        vectors = graph.add("Gather", table, graph.input(feature, TensorProto.INT64, 1, None))
        states = graph.add("Add", states, vectors) if states else vectors
    visible = graph.input("visible", TensorProto.FLOAT, None)
    states = graph.add("Mul", states, graph.add("Unsqueeze", visible, np.array([1])))
    for layer, step in enumerate(weights["dilations"].tolist()):
        kernel, bias = (weights[f"{name}.{layer}"].astype(np.float32) for name in ("kernels", "biases"))
        names = f"before.{layer}", f"after.{layer}"
        if ranges:
            mixed = _in_bytes(graph, states, visible, kernel.T, bias, step, *(ranges[name] for name in names))
        else:
            mixed = _exact(graph, states, visible, kernel.T, bias, step)
            watched.update(zip(names, (states, mixed), strict=True))
        states = graph.add("Add", states, mixed)
    return graph.model(watched | _readouts(graph, graph.add("Squeeze", states, np.array([0])), weights))


def measured_ranges(weights: Mapping[str, np.ndarray], texts: Iterable[str]) -> Ranges:
    exact = session(encoder(weights).SerializeToString())
    names = [output.name for output in exact.get_outputs()]
    values = exact.run(names, Inputs(weights).of(tokenize(list(texts))))
    shares = [_CLIPPED_SHARE, 1 - _CLIPPED_SHARE]
    return {name: tuple(np.quantile(seen, shares).tolist()) for name, seen in zip(names, values, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=("en", "zh"))
    parser.add_argument("data", type=Path)
    parser.add_argument("weights", type=Path, help="from training.train")
    args = parser.parse_args()
    weights = dict(np.load(args.weights))
    sample = random.Random(0).sample(unlabelled(args.data, args.language), _CALIBRATION_TEXTS)
    ranges = measured_ranges(weights, (record["text"] for record in sample))
    args.weights.with_suffix(".onnx").write_bytes(encoder(weights, ranges).SerializeToString())


if __name__ == "__main__":
    main()
