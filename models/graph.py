# SPDX-License-Identifier: GPL-3.0-or-later
"""Building an ONNX graph of standard operators that OpenCV can run."""

from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper


def unpacked(manifest: list[Any], data: bytes) -> dict[str, np.ndarray]:
    """The arrays of TensorFlow.js weights, by name."""
    arrays, offset = {}, 0
    for entry in manifest[0]["weights"]:
        packing = {"dtype": entry["dtype"], "scale": 1, "min": 0, **entry.get("quantization", {})}
        stored = np.frombuffer(data, packing["dtype"], int(np.prod(entry["shape"])), offset)
        offset += stored.nbytes
        arrays[entry["name"]] = (stored * packing["scale"] + packing["min"]).reshape(entry["shape"])
    return arrays


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[onnx.TensorProto] = []
        self.opset = 11

    def weight(self, values: Any, kind: str = "float32") -> str:
        name = f"w{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(np.ascontiguousarray(values, kind), name))
        return name

    def add(self, kind: str, inputs: list[str], output: str = "", **attributes: Any) -> str:
        output = output or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def shortcut(self, x: str, y: str, output: str = "") -> str:
        """The sum that ends a residual block. Both have one shape."""
        return self.add("Add", [x, y], output)

    def widen(self, x: str, channels: int, output: str = "") -> str:
        """Adds channels of zeros."""
        return self.add("Pad", [x, self.weight([0, 0, 0, 0, 0, channels, 0, 0], "int64")], output)

    def clip(self, x: str, least: float, most: float) -> str:
        """OpenCV 4.6 knows only the form of opset 10, which has other forms of Pad and Resize."""
        self.opset = 10
        return self.add("Clip", [x], min=least, max=most)

    def hard_swish(self, x: str, output: str = "") -> str:
        return self.add("Mul", [x, self.add("HardSigmoid", [x], alpha=1 / 6, beta=0.5)], output)

    def enlarge(self, x: str, scale: float, output: str = "") -> str:
        inputs = [x, self.weight([]), self.weight([1, 1, scale, scale])]
        return self.add(
            "Resize", inputs, output, mode="linear", coordinate_transformation_mode="half_pixel"
        )

    def serialised(
        self, name: str, inputs: dict[str, list[int]], outputs: dict[str, list[int]]
    ) -> bytes:
        """The ports are given by name, with their shapes."""
        ports = (
            [helper.make_tensor_value_info(port, onnx.TensorProto.FLOAT, shape)
             for port, shape in side.items()]
            for side in (inputs, outputs)
        )
        graph = helper.make_graph(self.nodes, name, *ports, self.weights)
        model = helper.make_model(graph, ir_version=6,
                                  opset_imports=[helper.make_opsetid("", self.opset)])
        onnx.checker.check_model(model)
        return bytes(model.SerializeToString())
