# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes the running average of the generator as ONNX."""

import operator
from pathlib import Path

import torch
import torch.nn.functional as F

from generator import CELL, GUIDE_PLANES, OUTPUT_PLANES, SKIP_USED, SLOPE, Generator
from graph import Graph

DECLARED_CELLS = 64  # each way. OpenCV takes any multiple of 8


def export(checkpoint: Path, file: Path) -> None:
    generator = Generator().eval()
    generator.load_state_dict(torch.load(checkpoint)[1])
    for part in generator.skip.parameters():
        part.data *= SKIP_USED
    graph = Graph()
    names: dict[torch.fx.Node, str] = {}
    for node in torch.fx.symbolic_trace(generator).graph.nodes:
        given = [names[source] for source in node.all_input_nodes]
        if node.op == "placeholder":
            names[node] = node.name
        elif node.op == "call_module":
            layer = generator.get_submodule(node.target)
            filters = [graph.weight(part.detach().numpy()) for part in (layer.weight, layer.bias)]
            names[node] = graph.add("Conv", given + filters, kernel_shape=layer.kernel_size,
                                    strides=layer.stride, pads=2 * layer.padding)
        elif node.op == "output":
            result = given[0]
        else:
            names[node] = {
                operator.add: lambda: graph.shortcut(*given),
                torch.cat: lambda: graph.add("Concat", given, axis=1),
                F.leaky_relu: lambda: graph.add("LeakyRelu", given, alpha=SLOPE),
                F.interpolate: lambda: graph.enlarge(given[0], 2),
            }[node.target]()
    cells = [DECLARED_CELLS] * 2
    file.write_bytes(graph.serialised(
        "photo", {"drawing": [1, CELL * CELL, *cells], "guide": [1, GUIDE_PLANES, *cells]},
        {result: [1, OUTPUT_PLANES, *(2 * side for side in cells)]}))
