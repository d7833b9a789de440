# SPDX-License-Identifier: GPL-3.0-or-later
"""What a result is judged by: the two face embeddings, and critics that learn to tell it from a
photo. They see only grey. Given colour, they turn ears red and cheeks green."""

from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm

from onnx_torch import Network

HSE_SIZE = (224, 176)  # of a crop, which puts the eyes 56 pixels apart
HSE_LAYERS = (1, 6, 10, 16, 22)  # its activations, by number
DLIB_CHIP = (slice(67, 294), slice(16, 243))  # of a crop of the face
DLIB_SIZE = (150, 150)
DLIB_LAYERS = (6, 14, 20)


def activations(network: Network, numbers: tuple[int, ...]) -> list[str]:
    names = [node.output[0] for node, _ in network.nodes if node.op_type in ("Relu", "Clip")]
    return [names[number] for number in numbers]


def as_input(grey: Tensor, size: tuple[int, int]) -> Tensor:
    return F.interpolate(grey, size, mode="bilinear").bfloat16().expand(-1, 3, -1, -1)


class Recognisers:
    def __init__(self, networks: Path) -> None:
        self.hse = Network(networks / "face-embedding-hse.onnx", torch.bfloat16)
        self.dlib = Network(networks / "face-embedding.onnx", torch.bfloat16)

    def __call__(self, grey: Tensor, faces: int) -> tuple[list[Tensor], list[Tensor]]:
        """Maps of features; and the two embeddings of the first so many crops."""
        *hse_maps, hse = self.hse(as_input(grey, HSE_SIZE),
                                  activations(self.hse, HSE_LAYERS) + self.hse.outputs)
        *dlib_maps, dlib = self.dlib(as_input(grey[:faces, :, *DLIB_CHIP], DLIB_SIZE),
                                     activations(self.dlib, DLIB_LAYERS) + self.dlib.outputs)
        return hse_maps + dlib_maps, [F.normalize(hse[:faces].flatten(1).float()),
                                      dlib.flatten(1).float()]


def critic(*layers: tuple[int, int, int, int]) -> nn.Sequential:
    """Each layer is its channels in and out, its side and its stride."""
    stages: list[nn.Module] = []
    for given, made, side, stride in layers:
        stages += [spectral_norm(nn.Conv2d(given, made, side, stride, (side - 1) // 2)),
                   nn.LeakyReLU(0.2, inplace=True)]
    return nn.Sequential(*stages, nn.Conv2d(layers[-1][1], 1, 1))


class Critics(nn.Module):
    """One looks at the pixels, and the others at HSE's features (Sauer et al., 2021)."""

    def __init__(self) -> None:
        super().__init__()
        self.of_pixels = critic((16, 48, 3, 1), (48, 64, 3, 2), (64, 64, 3, 2))
        self.of_features = nn.ModuleList([
            critic((128, 32, 1, 1), (32, 64, 3, 2), (64, 64, 3, 2)),
            critic((256, 64, 1, 1), (64, 96, 3, 2), (96, 96, 3, 1)),
            critic((512, 96, 1, 1), (96, 96, 3, 1), (96, 96, 3, 2))])

    def forward(self, grey: Tensor, maps: list[Tensor]) -> list[Tensor]:
        cells = F.pixel_unshuffle(grey, 4)
        cells = 20 * (cells - 0.8 * cells.mean(1, keepdim=True)) - 2
        verdicts = [self.of_pixels(cells.contiguous(memory_format=torch.channels_last))]
        verdicts += [one(features) for one, features in zip(self.of_features, maps[1:])]
        return [verdict.float() for verdict in verdicts]
