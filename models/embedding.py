# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds dlib's face embedding (King, 2017) as ONNX, from its TensorFlow.js weights. It takes
150x150 RGB from 0 to 1."""

import json

import numpy as np

from graph import Graph, unpacked

SIDE = 150
MEAN = (122.782, 117.001, 104.298)
BLOCKS = (
    "32_1 32_2 32_3 64_down 64_1 64_2 64_3 128_down 128_1 128_2 256_down 256_1 256_2 256_down_out"
).split()


class Builder(Graph):
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        super().__init__()
        self.arrays = arrays

    def filter(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The kernel as out, in, height, width, and the bias, with the scaling folded in."""
        kernel, bias, scale, shift = (
            self.arrays[f"{name}/{part}"]
            for part in ("conv/filters", "conv/bias", "scale/weights", "scale/biases")
        )
        return (kernel * scale).transpose(3, 2, 0, 1), bias * scale + shift

    def conv(self, x: str, kernel: np.ndarray, bias: np.ndarray, stride: int, pad: int) -> str:
        return self.add(
            "Conv", [x, self.weight(kernel), self.weight(bias)],
            kernel_shape=kernel.shape[2:], strides=[stride] * 2, pads=[pad] * 4,
        )

    def block(self, x: str, name: str, side: int) -> tuple[str, int]:
        down = "down" in name
        kernel, bias = self.filter(f"{name}/conv1")
        y = self.add("Relu", [self.conv(x, kernel, bias, 2 if down else 1, 0 if down else 1)])
        y = self.conv(y, *self.filter(f"{name}/conv2"), 1, 1)
        if down:
            # The mean of each 2x2, with new channels of zeros, is a convolution too.
            mean = np.eye(*kernel.shape[:2])[:, :, None, None] * np.full((2, 2), 0.25)
            x = self.conv(x, mean, np.zeros(len(mean)), 2, 0)
            if side % 2 == 0:
                y = self.add("Pad", [y, self.weight([0, 0, 0, 0, 0, 0, 1, 1], "int64")])
            side //= 2
        return self.add("Relu", [self.shortcut(y, x)]), side


def to_onnx(manifest: bytes, data: bytes) -> bytes:
    net = Builder(unpacked(json.loads(manifest), data))
    kernel, bias = net.filter("conv32_down")
    # The first layer has no padding, so it can take over the input's shift and scale.
    bias = bias - np.einsum("oihw,i->o", kernel, np.array(MEAN) / 256)
    x = net.add("Relu", [net.conv("input", kernel * 255 / 256, bias, 2, 0)])
    x = net.add("MaxPool", [x], kernel_shape=[3, 3], strides=[2, 2])
    side = 35
    for name in BLOCKS:
        x, side = net.block(x, f"conv{name}", side)
    last = net.arrays["fc"].T[:, :, None, None]
    x = net.conv(net.add("GlobalAveragePool", [x]), last, np.zeros(len(last)), 1, 0)
    return net.serialised("face-embedding", {"input": [1, 3, SIDE, SIDE]}, {x: [1, 128, 1, 1]})
