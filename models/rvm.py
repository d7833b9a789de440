# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds Robust Video Matting (Lin et al., 2022) for still pictures as ONNX (opset 11), from its
authors' TensorFlow.js weights. It takes RGB from 0 to 1, with sides that are multiples of 16."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np

import parts
from graph import Graph, unpacked

MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)

# MobileNetV3's blocks, by number.
HALVING, DILATED, SQUEEZED = {1, 3, 6}, {12, 13, 14}, {3, 4, 5, 10, 11, 12, 13, 14}
WIDENING = {1, 3, 6, 10, 12}
FIRST_WITH_HARD_SWISH, BLOCKS = 6, 15
SKIPPED_TO_DECODER = {0, 2, 5}

Filter = tuple[np.ndarray, np.ndarray]  # the kernel as out, in, height, width; and the bias


def read_filters(manifest: bytes, data: bytes) -> dict[str, Filter]:
    """By the layer's name, such as conv2d_3. Batch normalisation is folded in."""
    model = json.loads(manifest)
    arrays = unpacked(model["weightsManifest"], data)

    nodes = model["modelTopology"]["node"]
    filters = {}
    for node in nodes:
        inputs = node.get("input", [])
        layer = re.search(r"/((?:depthwise_)?conv2d(?:_\d+)?)/", "".join(inputs[1:2]))
        if "Conv2" not in node["op"] or layer is None or inputs[1] not in arrays:
            continue
        order = (2, 3, 0, 1) if "Depthwise" in node["op"] else (3, 2, 0, 1)
        kernel = arrays[inputs[1]].transpose(order)
        bias = arrays[inputs[2]] if "Fused" in node["op"] else np.zeros(len(kernel))
        # Only after the dilated layers is the normalisation a step of its own.
        beside = inputs[1][:layer.start()]
        scale, shift = (
            next((array for name, array in arrays.items()
                  if name.startswith(beside + "/batch_norm") and name.endswith(ending)), default)
            for ending, default in (("Scaled", np.ones(1)), ("Offset", np.zeros(1)))
        )
        filters[layer[1]] = kernel * scale.reshape(-1, 1, 1, 1), bias * scale + shift
    return filters


class Builder(Graph):
    """Takes the filters of each kind in the order of their numbers."""

    def __init__(self, filters: dict[str, Filter]) -> None:
        super().__init__()
        self.filters = filters
        self.used: Counter[str] = Counter()

    def next_filter(self, kind: str = "conv2d") -> Filter:
        number = self.used[kind]
        self.used[kind] += 1
        return self.filters[f"{kind}_{number}" if number else kind]

    def convolve(
        self, x: str, given: Filter | None = None, stride: int = 1, dilation: int = 1,
        group: int = 1
    ) -> str:
        kernel, bias = given or self.next_filter()
        side = kernel.shape[-1]
        return self.add(
            "Conv", [x, self.weight(kernel), self.weight(bias)], kernel_shape=[side] * 2,
            strides=[stride] * 2, dilations=[dilation] * 2, pads=[side // 2 * dilation] * 4,
            group=group,
        )

    def relu(self, x: str, output: str = "") -> str:
        return self.add("Relu", [x], output)

    def inverted_residual(self, x: str, block: int) -> str:
        activate = self.hard_swish if block >= FIRST_WITH_HARD_SWISH else self.relu
        y = activate(self.convolve(x)) if block > 0 else x
        depthwise = self.next_filter("depthwise_conv2d")
        y = activate(self.convolve(y, depthwise, stride=1 + (block in HALVING),
                                   dilation=1 + (block in DILATED), group=len(depthwise[0])))
        if block in SQUEEZED:
            squeezed = self.relu(self.convolve(self.add("GlobalAveragePool", [y])))
            # OpenCV takes any product with the usual hard sigmoid for a hard swish, so its slope
            # and offset go into the filter.
            kernel, bias = self.next_filter()
            gate = self.convolve(squeezed, (kernel / 6, bias / 6 + 0.5))
            y = self.add("Mul", [self.add("HardSigmoid", [gate], alpha=1.0, beta=0.0), y])
        y = self.convolve(y)
        return y if block in WIDENING else self.shortcut(y, x)

    def recurrent_cell(self, x: str) -> str:
        """The first half of the channels passes by. With no earlier frame the state is zero, which
        leaves the update gate times the candidate, each from the second half alone."""
        (gates, gate_bias), (candidate, bias) = self.next_filter(), self.next_filter()
        half = len(candidate)
        first, second = (
            self.add("Slice", [x, *(self.weight(ends, "int64") for ends in limits)])
            for limits in ([[0], [half], [1]], [[half], [2 * half], [1]])
        )
        gate = self.convolve(second, (gates[half:, :half], gate_bias[half:]))
        update = self.add("Sigmoid", [gate])
        state = self.add("Tanh", [self.convolve(second, (candidate[:, :half], bias))])
        return self.add("Concat", [first, self.add("Mul", [update, state])], axis=1)

    def matte(self, picture: str) -> str:
        deviation = np.array(DEVIATION)
        x = self.convolve(picture, (np.diag(1 / deviation)[..., None, None], -(MEAN / deviation)))
        x = self.hard_swish(self.convolve(x, stride=2))
        skips, reduced = [], picture
        for block in range(BLOCKS):
            x = self.inverted_residual(x, block)
            if block in SKIPPED_TO_DECODER:
                reduced = self.add("AveragePool", [reduced], kernel_shape=[2, 2], strides=[2, 2])
                skips.append([x, reduced])
        x = self.hard_swish(self.convolve(x))
        features = self.relu(self.convolve(x))
        gate = self.add("Sigmoid", [self.convolve(self.add("GlobalAveragePool", [x]))])
        x = self.recurrent_cell(self.add("Mul", [features, gate]))
        for skip in reversed(skips):
            joined = self.add("Concat", [self.enlarge(x, 2), *skip], axis=1)
            x = self.recurrent_cell(self.relu(self.convolve(joined)))
        x = self.add("Concat", [self.enlarge(x, 2), picture], axis=1)
        x = self.relu(self.convolve(self.relu(self.convolve(x))))
        kernel, bias = self.next_filter()  # the foreground's three colours, then the matte
        return self.convolve(x, (kernel[3:], bias[3:]))


def to_onnx(manifest: bytes, data: bytes, parts_weights: Path) -> bytes:
    """With the parts network as a second output. OpenCV takes any size, whichever is declared. The
    matte is yet to be clipped to 0..1."""
    builder = Builder(read_filters(manifest, data))
    matte = builder.matte("picture")
    filters = parts.read_filters(parts_weights)
    logits = parts.decode(
        parts.FEATURES,
        convolve=lambda name, x: builder.convolve(x, filters[name], dilation=parts.LAYERS[name][3]),
        relu=builder.relu,
        join=lambda *all: builder.add("Concat", list(all), axis=1),
        double=lambda x: builder.enlarge(x, 2),
    )
    return builder.serialised("matte", {"picture": [1, 3, 256, 256]},
                              {matte: [1, 1, 256, 256], logits: [1, 5, 64, 64]})
