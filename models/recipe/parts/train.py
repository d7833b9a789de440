# SPDX-License-Identifier: GPL-3.0-or-later
"""Trains the parts network, and prints its agreement with the held-out labels.

    PYTHONPATH=models:models/recipe python3 models/recipe/parts/train.py DATA NETWORKS WEIGHTS.npz

DATA is the reference data's folder, and NETWORKS that of the built .onnx files.
"""

import sys
from pathlib import Path

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

import parts
from onnx_torch import Network
from portraits import FACE, HAIR, SKIN, Portrait, read_portraits
from snapshots import SIZE, Snapshots

STEPS, BATCH, RATE = 3200, 8, 5e-3
BACKGROUND_WEIGHT, FACE_WEIGHT = 0.4, 2.0


class Decoder(nn.Module):
    """The layers of parts.py, each with the batch normalisation that is folded into it later."""

    def __init__(self, networks: Path) -> None:
        super().__init__()
        self.encoder = Network(networks / "matte.onnx", torch.bfloat16)
        self.layers = nn.ModuleDict({
            name: nn.Sequential(
                nn.Conv2d(inputs, outputs, side, padding=side // 2 * dilation, dilation=dilation),
                nn.BatchNorm2d(outputs) if name != "logits" else nn.Identity())
            for name, (inputs, outputs, side, dilation) in parts.LAYERS.items()
        })

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        with torch.no_grad():
            features = self.encoder(pictures, list(parts.FEATURES))
        return parts.decode(
            features,
            convolve=lambda name, x: self.layers[name](x),
            relu=F.relu,
            join=lambda *all: torch.cat(all, 1),
            double=lambda x: F.interpolate(x, scale_factor=2, mode="bilinear"),
        ).float()

    def save(self, file: Path) -> None:
        arrays = {}
        for name, (convolution, norm) in self.eval().layers.items():
            if name != "logits":
                convolution = nn.utils.fuse_conv_bn_eval(convolution, norm)
            arrays[f"{name}/kernel"] = convolution.weight.detach().half().numpy()
            arrays[f"{name}/bias"] = convolution.bias.detach().numpy()
        np.savez_compressed(file, **arrays)


def batch_of(pictures: list[np.ndarray]) -> torch.Tensor:
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)


def loss_of(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Generalised cross entropy (Zhang and Sabuncu, 2018), which a wrong label pulls at less."""
    labels = F.avg_pool2d(labels, 4)
    person = labels[:, :FACE]
    wanted = torch.cat([person, BACKGROUND_WEIGHT * (1 - person.sum(1, keepdim=True)).relu()], 1)
    cost = 2 * (1 - logits[:, :4].softmax(1).clamp_min(1e-5).sqrt())
    face = F.binary_cross_entropy_with_logits(logits[:, 4], labels[:, FACE])
    return (wanted * cost).sum() / wanted.sum() + FACE_WEIGHT * face


@torch.no_grad()
def report(decoder: Decoder, held_out: list[Portrait]) -> None:
    """For each third by the skin's lightness: the share of a person's pixels that agree, and each
    part's intersection over union."""
    def lightness(portrait: Portrait) -> float:
        return float(np.average(portrait.pixels[..., 1], weights=portrait.labels[..., FACE]))

    ordered, third = sorted(held_out, key=lightness), -(-len(held_out) // 3)
    for number, name in enumerate(("darkest", "middle", "palest")):
        group, counts = ordered[number * third:(number + 1) * third], np.zeros((3, 3))
        for portrait in group:
            with torch.autocast("cpu", torch.bfloat16):
                found = decoder.eval()(batch_of([portrait.pixels]) / 255)[0, :3].argmax(0).numpy()
            labels = cv2.resize(portrait.labels, found.shape, interpolation=cv2.INTER_AREA)
            sure = labels[..., :FACE].max(2) > 127
            np.add.at(counts, (labels[..., :FACE].argmax(2)[sure], found[sure]), 1)
        overlap = np.diag(counts) / (counts.sum(0) + counts.sum(1) - np.diag(counts))
        print(f"{name} {len(group)}: {np.trace(counts) / counts.sum():.3f} agree; skin, cloth, "
              f"hair {overlap[SKIN:HAIR + 1].round(3)}")


def main(data: Path, networks: Path, weights: Path) -> None:
    torch.manual_seed(0)
    with torch.no_grad():
        trained, held_out = read_portraits(data, networks)
    snapshots = Snapshots(trained, seed=0)
    decoder = Decoder(networks).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(decoder.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, STEPS, pct_start=0.1)
    print(f"{len(trained)} portraits at {SIZE} pixels", flush=True)
    for step in range(STEPS):
        pictures, labels = zip(*(snapshots() for _ in range(BATCH)))
        with torch.autocast("cpu", torch.bfloat16):
            loss = loss_of(decoder(batch_of(list(pictures))), batch_of(list(labels)))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 100 == 0:
            print(step, round(loss.item(), 3), flush=True)
            decoder.save(weights)
            decoder.train()
    decoder.save(weights)
    report(decoder, held_out)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
