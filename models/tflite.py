# SPDX-License-Identifier: GPL-3.0-or-later
"""Converts the few TFLite operators that MediaPipe's face networks use to ONNX (opset 11)."""

import struct
from typing import Any

import numpy as np

from graph import Graph

NCHW_FROM_NHWC = (0, 3, 1, 2)
# TFLite's operator codes.
ADD, MEAN, CONCAT, CONV, DEPTHWISE, DEQUANTIZE, SIGMOID, MAX_POOL = 0, 1, 2, 3, 4, 6, 14, 17
MUL, RELU, RESHAPE, RESIZE, CUSTOM, PAD, PRELU, HARD_SWISH = 18, 19, 22, 23, 32, 34, 54, 117
ALIKE = {MUL: "Mul", RELU: "Relu", SIGMOID: "Sigmoid", MEAN: "GlobalAveragePool"}


class Table:
    """A FlatBuffers table, whose fields go by their numbers in TFLite's schema."""

    def __init__(self, data: bytes, pointer: int = 0) -> None:
        self.data = data
        self.start = pointer + self.read("I", pointer)

    def read(self, kind: str, at: int) -> int:
        return int(struct.unpack_from("<" + kind, self.data, at)[0])

    def find(self, field: int) -> int:
        """Where the field is stored, or 0 if it is absent."""
        layout = self.start - self.read("i", self.start)
        slot = 4 + 2 * field
        offset = self.read("H", layout + slot) if slot < self.read("H", layout) else 0
        return offset and self.start + offset

    def number(self, field: int, kind: str = "i") -> int:
        at = self.find(field)
        return at and self.read(kind, at)

    def span(self, field: int) -> tuple[int, int]:
        """The start and length of a vector."""
        at = self.find(field)
        vector = at + self.read("I", at)
        return (vector + 4, self.read("I", vector)) if at else (0, 0)

    def array(self, field: int, kind: str = "<i4") -> np.ndarray:
        start, length = self.span(field)
        return np.frombuffer(self.data, kind, length, start)

    def table(self, field: int) -> "Table":
        return Table(self.data, self.find(field))

    def tables(self, field: int) -> list["Table"]:
        start, length = self.span(field)
        return [Table(self.data, start + 4 * i) for i in range(length)]


class Converter(Graph):
    """Builds the ONNX graph. Pictures go from TFLite's NHWC layout to NCHW."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        model = Table(data)
        self.graph = model.tables(2)[0]
        self.codes = [max(code.number(0, "b"), code.number(3)) for code in model.tables(1)]
        self.shapes: list[list[int]] = []
        self.constants: dict[int, np.ndarray] = {}
        buffers = model.tables(4)
        for index, tensor in enumerate(self.graph.tables(0)):
            self.shapes.append(tensor.array(0).tolist())
            stored = buffers[tensor.number(2)].array(0, "u1")
            if stored.size:
                kind = ("<f4", "<f2", "<i4")[tensor.number(1, "b")]
                self.constants[index] = stored.view(kind).reshape(self.shapes[index])

    def window(self, source: int, result: int, size: list[int], options: Table) -> dict[str, Any]:
        """The attributes of a sliding window. An odd pixel of padding goes last."""
        strides = [options.number(2), options.number(1)]
        sides = zip(self.shapes[source][1:3], self.shapes[result][1:3], size, strides)
        pads = [max((after - 1) * stride + k - before, 0) for before, after, k, stride in sides]
        return {
            "kernel_shape": size,
            "strides": strides,
            "pads": [pad // 2 for pad in pads] + [pad - pad // 2 for pad in pads],
        }

    def convert_operator(self, operator: Table) -> None:
        code = self.codes[operator.number(0)]
        sources, result = operator.array(1).tolist(), int(operator.array(2)[0])
        inputs, output = [f"t{source}" for source in sources], f"t{result}"
        x = inputs[0]
        fixed = [self.constants[source] for source in sources if source in self.constants]
        if code == DEQUANTIZE:
            self.constants[result] = fixed[0]
        elif code == PAD:  # only ever of the channels, for a sum
            self.widen(x, self.shapes[result][3] - self.shapes[sources[0]][3], output)
        elif code == ADD:
            self.shortcut(x, inputs[1], output)
        elif code in ALIKE:
            self.add(ALIKE[code], inputs, output)
        elif code in (CONV, DEPTHWISE):
            kernel = fixed[0].transpose(NCHW_FROM_NHWC if code == CONV else (3, 0, 1, 2))
            window = self.window(sources[0], result, list(kernel.shape[2:]), operator.table(4))
            group = 1 if code == CONV else len(kernel)
            inputs = [x, self.weight(kernel), self.weight(fixed[1])]
            self.add("Conv", inputs, output, group=group, **window)
        elif code == CUSTOM:  # MediaPipe's transposed convolution with a bias
            inputs = [x, self.weight(fixed[0].transpose(3, 0, 1, 2)), self.weight(fixed[1])]
            self.add("ConvTranspose", inputs, output, kernel_shape=[2, 2], strides=[2, 2])
        elif code == MAX_POOL:
            options = operator.table(4)
            size = [options.number(4), options.number(3)]
            self.add("MaxPool", [x], output, **self.window(sources[0], result, size, options))
        elif code == PRELU:
            self.add("PRelu", [x, self.weight(fixed[0].reshape(-1, 1, 1))], output)
        elif code == HARD_SWISH:
            self.hard_swish(x, output)
        elif code == RESHAPE:
            nhwc = self.add("Transpose", [x], output + "nhwc", perm=[0, 2, 3, 1])
            self.add("Reshape", [nhwc, self.weight(self.shapes[result], "int64")], output)
        elif code == CONCAT:
            self.add("Concat", inputs, output, axis=operator.table(4).number(0))
        elif code == RESIZE:
            self.enlarge(x, self.shapes[result][1] / self.shapes[sources[0]][1], output)
        else:
            raise ValueError(f"TFLite operator {code} is not supported")

    def ports(self, field: int) -> dict[str, list[int]]:
        ports = {}
        for index in self.graph.array(field):
            shape = self.shapes[index]
            if len(shape) == 4:
                shape = [shape[axis] for axis in NCHW_FROM_NHWC]
            ports[f"t{index}"] = shape
        return ports


def to_onnx(data: bytes, name: str) -> bytes:
    converter = Converter(data)
    for operator in converter.graph.tables(3):
        converter.convert_operator(operator)
    return converter.serialised(name, converter.ports(1), converter.ports(2))
