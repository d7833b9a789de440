# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the project's ONNX networks in PyTorch, so that a recipe can use their features and
differentiate through them. Their weights stay fixed."""

from pathlib import Path
from typing import Any, Callable

import onnx
import torch
import torch.nn.functional as F
from onnx import helper, numpy_helper

Attributes = dict[str, Any]


class HalvingDepthwise(torch.autograd.Function):
    """PyTorch's own gradient for this convolution is several times slower."""

    @staticmethod
    def forward(context: Any, x: torch.Tensor, padding: int,
                *filters: torch.Tensor) -> torch.Tensor:
        context.given = x.shape, padding, filters[0], len(filters)
        return F.conv2d(x, *filters, stride=2, padding=padding, groups=x.shape[1])

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        shape, padding, kernel, filters = context.given
        reach = kernel.shape[2] - 1 - padding
        spread = torch.empty((*shape[:2], *(side + padding - reach for side in shape[2:])),
                             dtype=gradient.dtype, memory_format=torch.channels_last).zero_()
        spread[..., ::2, ::2] = gradient
        return (F.conv2d(spread, kernel.flip(2, 3), padding=reach, groups=shape[1]),
                *[None] * (1 + filters))


def convolve(how: Attributes, x: torch.Tensor, *filters: torch.Tensor) -> torch.Tensor:
    top, left, bottom, right = how.get("pads", (0, 0, 0, 0))
    if (top, left) != (bottom, right):
        x, top, left = F.pad(x, (left, right, top, bottom)), 0, 0
    if how.get("group", 1) > 1 and how.get("strides") == [2, 2]:
        return HalvingDepthwise.apply(x, top, *filters)
    return F.conv2d(x, *filters, stride=how.get("strides", 1), padding=(top, left),
                    dilation=how.get("dilations", 1), groups=how.get("group", 1))


def pad(_: Attributes, x: torch.Tensor, widths: torch.Tensor) -> torch.Tensor:
    return F.pad(x, widths.reshape(2, -1).T.flip(0).flatten().tolist())


OPERATORS: dict[str, Callable[..., torch.Tensor]] = {
    "Add": lambda _, x, y: x + y,
    "AveragePool": lambda how, x: F.avg_pool2d(x, how["kernel_shape"], how["strides"]),
    "Clip": lambda how, x: F.hardtanh(x, how["min"], how["max"]),
    "Concat": lambda how, *parts: torch.cat(parts, how["axis"]),
    "Conv": convolve,
    "ConvTranspose": lambda how, *given: F.conv_transpose2d(*given, stride=how["strides"]),
    "GlobalAveragePool": lambda _, x: x.mean((2, 3), keepdim=True),
    "HardSigmoid": lambda how, x: (how["alpha"] * x + how["beta"]).clamp(0, 1),
    "MaxPool": lambda how, x: F.max_pool2d(x, how["kernel_shape"], how["strides"]),
    "Mul": lambda _, x, y: x * y,
    "Pad": pad,
    "PRelu": lambda _, x, slopes: F.prelu(x, slopes.flatten()),
    "Relu": lambda _, x: x.relu_(),
    "Reshape": lambda _, x, shape: x.reshape(len(x), *shape.tolist()[1:]),
    "Resize": lambda _, x, __, scales: F.interpolate(x, None, float(scales[2]), "bilinear"),
    "Sigmoid": lambda _, x: x.sigmoid(),
    "Slice": lambda _, x, first, end, axis: x.narrow(int(axis), int(first), int(end - first)),
    "Tanh": lambda _, x: x.tanh(),
    "Transpose": lambda how, x: x.permute(how["perm"]),
}


class Network:
    def __init__(self, file: Path, precision: torch.dtype = torch.float32) -> None:
        graph = onnx.load(file).graph
        self.precision = precision
        self.input = graph.input[0].name
        self.outputs = [output.name for output in graph.output]
        self.nodes = [
            (node, {given.name: helper.get_attribute_value(given) for given in node.attribute})
            for node in graph.node
        ]
        self.weights = {stored.name: self.prepared(torch.tensor(numpy_helper.to_array(stored)))
                        for stored in graph.initializer}

    def prepared(self, values: torch.Tensor) -> torch.Tensor:
        if values.is_floating_point():
            values = values.to(self.precision)
        return values.contiguous(memory_format=torch.channels_last) if values.dim() == 4 else values

    def __call__(self, batch: torch.Tensor, wanted: list[str] | None = None) -> list[torch.Tensor]:
        """The outputs, or any values of the graph by name. It stops once it has them."""
        wanted = wanted or self.outputs
        values = {**self.weights, self.input: self.prepared(batch)}
        for node, how in self.nodes:
            values[node.output[0]] = OPERATORS[node.op_type](how, *map(values.get, node.input))
            if all(name in values for name in wanted):
                break
        return [values[name] for name in wanted]
