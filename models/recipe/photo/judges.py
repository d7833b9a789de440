# SPDX-License-Identifier: GPL-3.0-or-later
"""What a result is judged by: the features of the matting network and of the two face embeddings,
and critics that learn to tell it from a photo. They see only grey. Given colour, they turn ears red
and cheeks green."""

from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm

from onnx_torch import Network

MATTE_LAYERS = (1, 3, 4)  # the ends of its residual blocks, by number
HSE_SIZE = (224, 176)  # of a crop, which puts the eyes 56 pixels apart
HSE_LAYERS = (10, 14)  # its activations, by number
DLIB_CHIP = (slice(67, 294), slice(16, 243))  # of a crop of the face
DLIB_SIZE = (150, 150)
DLIB_LAYERS = (14, 20)

# A critic for each of the first maps of features, and last one for the pixels. Each has its weight,
# and for each layer the channels in and out, the side and the stride.
CRITICS: tuple[tuple[Any, ...], ...] = (
    (0.10, (24, 48, 3, 2), (48, 64, 3, 2)),
    (0.10, (40, 96, 3, 2), (96, 96, 3, 1)),
    (0.10, (80, 96, 3, 1), (96, 96, 3, 2)),
    (0.20, (256, 64, 1, 1), (64, 96, 3, 2), (96, 96, 3, 1)),
    (0.12, (512, 96, 1, 1), (96, 96, 3, 1), (96, 96, 3, 2)),
    (0.08, (64, 96, 3, 1), (96, 96, 3, 2)),
    (0.03, (16, 32, 3, 1), (32, 64, 3, 2), (64, 64, 3, 2)),
)


def outputs_of(network: Network, kinds: tuple[str, ...], numbers: tuple[int, ...]) -> list[str]:
    names = [node.output[0] for node, _ in network.nodes if node.op_type in kinds]
    return [names[number] for number in numbers]


def as_input(grey: Tensor, size: tuple[int, int] | None = None) -> Tensor:
    if size:
        grey = F.interpolate(grey, size, mode="bilinear")
    return grey.bfloat16().expand(-1, 3, -1, -1)


class Observers:
    def __init__(self, networks: Path, usual: Tensor) -> None:
        """The features are standardised over the `usual` crops of faces."""
        self.matte, self.hse, self.dlib = (
            Network(networks / f"{name}.onnx", torch.bfloat16)
            for name in ("matte", "face-embedding-hse", "face-embedding"))
        self.standards = []
        for features in self.raw(usual, len(usual))[0]:
            deviation, mean = torch.std_mean(features.float(), (0, 2, 3), keepdim=True)
            scale = 1 / (deviation + 0.3 * deviation.mean())
            self.standards.append(((-mean * scale).bfloat16(), scale.bfloat16()))

    def __call__(self, grey: Tensor, faces: int) -> tuple[list[Tensor], list[Tensor]]:
        """Maps of features, and the two embeddings. The first so many crops are of faces."""
        maps, embeddings = self.raw(grey, faces)
        return [features * scale + shift
                for features, (shift, scale) in zip(maps, self.standards)], embeddings

    def raw(self, grey: Tensor, faces: int) -> tuple[list[Tensor], list[Tensor]]:
        matte_maps = self.matte(as_input(grey), outputs_of(self.matte, ("Add",), MATTE_LAYERS))
        *hse_maps, hse = self.hse(as_input(grey[:faces], HSE_SIZE),
                                  outputs_of(self.hse, ("Clip",), HSE_LAYERS) + self.hse.outputs)
        chips = as_input(grey[:faces, :, DLIB_CHIP[0], DLIB_CHIP[1]], DLIB_SIZE)
        *dlib_maps, dlib = self.dlib(
            chips, outputs_of(self.dlib, ("Relu",), DLIB_LAYERS) + self.dlib.outputs)
        return (matte_maps + hse_maps + dlib_maps,
                [F.normalize(hse.flatten(1).float()), dlib.flatten(1).float()])


def critic(*layers: tuple[int, int, int, int]) -> nn.Sequential:
    stages: list[nn.Module] = []
    for given, made, side, stride in layers:
        stages += [spectral_norm(nn.Conv2d(given, made, side, stride, side // 2)),
                   nn.LeakyReLU(0.2, inplace=True)]
    return nn.Sequential(*stages, nn.Conv2d(layers[-1][1], 1, 3, padding=1))


class Critics(nn.Module):
    """Most look at fixed features, from which they learn quickly (Sauer et al., 2021)."""

    def __init__(self) -> None:
        super().__init__()
        self.each = nn.ModuleList(critic(*layers) for _, *layers in CRITICS)
        self.weights = [weight for weight, *_ in CRITICS]

    def forward(self, grey: Tensor, maps: list[Tensor]) -> list[Tensor]:
        cells = F.pixel_unshuffle(grey, 4)
        cells = 8 * (cells - 0.8 * cells.mean(1, keepdim=True)) - 0.8
        seen = [*maps[:len(self.each) - 1], cells.contiguous(memory_format=torch.channels_last)]
        return [one(given).float() for one, given in zip(self.each, seen)]
