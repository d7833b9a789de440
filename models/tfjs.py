# SPDX-License-Identifier: GPL-3.0-or-later
"""Converts the few operators of TensorFlow.js graphs that the iris network and HSE's embedding use
to ONNX. Both take RGB pictures from 0 to 1."""

import base64
import json
from typing import Any

import numpy as np

from graph import Graph, unpacked

Node = dict[str, Any]


def numbers(node: Node, name: str) -> list[int]:
    """An attribute that is given for each of batch, height, width and channels, less the ends."""
    return [int(number) for number in node["attr"][name]["list"]["i"][1:3]]


class Converter(Graph):
    def __init__(self, manifest: bytes, data: bytes, side: int, white: float) -> None:
        super().__init__()
        model = json.loads(manifest)
        self.arrays = {name: array.astype(float)
                       for name, array in unpacked(model["weightsManifest"], data).items()}
        self.source = {node["name"]: node for node in model["modelTopology"]["node"]}
        self.white = white
        self.done = {"input_1": ("input", side)}

    def value(self, name: str) -> tuple[str, int]:
        """The name in ONNX of a node's result, and its side."""
        if name not in self.done:
            self.done[name] = self.convert(self.source[name])
        return self.done[name]

    def convolve(self, node: Node, scale: Any = 1, shift: Any = 0) -> tuple[str, int]:
        picture, *constants = node["input"]
        x, side = self.value(picture)
        kernel, *fused = (self.arrays[name] for name in constants)
        depthwise = "Depthwise" in node["op"]
        kernel = kernel.transpose((2, 3, 0, 1) if depthwise else (3, 2, 0, 1))
        kernel = kernel * np.reshape(scale, (-1, 1, 1, 1)) * (self.white if x == "input" else 1)
        bias = (fused[0] if fused else np.zeros(len(kernel))) + np.ravel(shift)
        stride, reach = numbers(node, "strides")[0], kernel.shape[-1]
        same = base64.b64decode(node["attr"]["padding"]["s"]) == b"SAME"
        result = -(-side // stride) if same else (side - reach) // stride + 1
        padding = max((result - 1) * stride + reach - side, 0)
        x = self.add("Conv", [x, self.weight(kernel), self.weight(bias)], kernel_shape=[reach] * 2,
                     strides=[stride] * 2, group=len(kernel) if depthwise else 1,
                     pads=[padding // 2] * 2 + [padding - padding // 2] * 2)
        return (self.prelu(x, fused[1]) if len(fused) > 1 else x), result

    def prelu(self, x: str, slopes: np.ndarray) -> str:
        return self.add("PRelu", [x, self.weight(slopes.reshape(-1, 1, 1))])

    def normalise(self, node: Node) -> tuple[str, int]:
        """A convolution with the batch normalisation that follows it folded in."""
        before, scale = self.source[node["input"][0]], np.ones(1)
        if before["op"] == "Mul":
            before, scale = self.source[before["input"][0]], self.arrays[before["input"][1]]
        return self.convolve(before, scale, self.arrays[node["input"][1]])

    def convert(self, node: Node) -> tuple[str, int]:
        kind, (first, *rest) = node["op"], node["input"]
        if "Conv2" in kind:
            return self.convolve(node)
        if kind == "Add":
            return self.normalise(node)
        if kind == "Maximum":  # of a Minimum of a Relu
            minimum = self.source[first]
            x, side = self.value(self.source[minimum["input"][0]]["input"][0])
            limits = (self.arrays[name] for name in (rest[0], minimum["input"][1]))
            return self.clip(x, *map(float, limits)), side
        x, side = self.value(first)
        if kind == "AddV2":
            return self.shortcut(x, self.value(rest[0])[0]), side
        if kind == "Prelu":
            return self.prelu(x, self.arrays[rest[0]]), side
        if kind == "MaxPool":
            return self.add("MaxPool", [x], kernel_shape=[2, 2], strides=[2, 2]), side // 2
        if kind == "Pad":
            return self.widen(x, int(self.arrays[rest[0]][3, 1])), side
        if kind == "Mean":
            return self.add("GlobalAveragePool", [x]), 1
        if kind == "ConcatV2":
            return self.add("Concat", [x, self.value(rest[0])[0]], axis=1), side
        if kind == "Identity":
            return x, side
        raise ValueError(f"TensorFlow operator {kind} is not supported")


def to_onnx(manifest: bytes, data: bytes, *, name: str, width: int, height: int, white: float,
            output: str, length: int) -> bytes:
    """The original sees white as `white`. Its node `output` gives `length` values. The padding
    is worked out from the width, so the height must halve as evenly."""
    converter = Converter(manifest, data, width, white)
    result, _ = converter.value(output)
    return converter.serialised(name, {"input": [1, 3, height, width]}, {result: [1, length, 1, 1]})
