# SPDX-License-Identifier: GPL-3.0-or-later
"""The photo network. It says what each pixel is, and how much lighter and redder than that part's
colour, so a described colour holds wherever its part is. core/photo/darkroom.cc is the other user
of these inputs and outputs."""

from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from canvas import EYE_DISTANCE, Array
from sitters import HAIR, LUMA, SKIN

CELL = 4  # the inputs hold the pixels of each square of this side as channels
WIDTHS = (64, 128, 160, 192)  # of each level, from cells down
FINE_WIDTH = 32
# With the finest skip the network only colours the pencil's lines in, and without it the hair and
# ears are vague. So most examples are trained without it, and a share of it is used in the end.
FINEST_SKIP = 16  # channels
SKIP_DROPPED, SKIP_USED = 0.75, 0.5
GUIDE_PLANES, NOISE_PLANES, OUTPUT_PLANES = 16, 6, 16
SLOPE = 0.1  # of the activation, below zero
DARK_OFFSET = 0.06  # added to a level before its logarithm is taken
BACKDROP = 0.82


def guide_for(shape: tuple[int, int], origin: Array, palette: Array, numbers: np.random.Generator,
              age: float | None, male: float, strokes: Array | None) -> Array:
    """For each cell: its place on the face, the description, the brush strokes, and noise."""
    guide = np.zeros((GUIDE_PLANES, shape[0] // CELL, shape[1] // CELL), np.float32)
    y, x = CELL * np.indices(guide.shape[1:]) + (CELL - 1) / 2
    guide[0] = np.minimum(abs(x - origin[0]) / EYE_DISTANCE, 2.6) - 1
    guide[1] = np.clip((y - origin[1]) / EYE_DISTANCE, -2.6, 4.2) / 1.5 - 0.4
    skin, hair = np.log(palette[[SKIN, HAIR]] @ LUMA + DARK_OFFSET)
    description = [3 * skin + 1.5, 1.5 * hair + 1.8, 0 if age is None else (age - 35) / 18,
                   age is not None, 2 * male - 1]
    guide[2:7] = np.array(description)[:, None, None]
    if strokes is not None:
        guide[7:10] = 2 * strokes
    guide[-NOISE_PLANES:] = 0.5 * numbers.standard_normal(guide[-NOISE_PLANES:].shape, np.float32)
    return guide


def convolution(given: int, made: int, side: int = 3, stride: int = 1,
                gain: float = 1) -> nn.Conv2d:
    layer = nn.Conv2d(given, made, side, stride, side // 2)
    nn.init.normal_(layer.weight, 0, gain / (given * side * side) ** 0.5)
    nn.init.zeros_(layer.bias)
    return layer


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = convolution(width, width, gain=1.4)
        self.second = convolution(width, width, gain=0.3)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.second(F.leaky_relu(self.first(x), SLOPE, inplace=True))


def enlarged(x: Tensor) -> Tensor:
    return F.interpolate(x, scale_factor=2.0, mode="bilinear")


class Generator(nn.Module):
    """A U-Net with no normalisation, so that a pixel does not depend on the size of the sheet."""

    def __init__(self) -> None:
        super().__init__()
        steps = list(zip(WIDTHS, WIDTHS[1:]))
        self.stem = convolution(CELL * CELL + GUIDE_PLANES, WIDTHS[0])
        self.read = convolution(WIDTHS[0], WIDTHS[0], gain=1.4)
        self.skip = convolution(WIDTHS[0], FINEST_SKIP, 1)
        self.rejoin = convolution(FINEST_SKIP + GUIDE_PLANES, WIDTHS[0], 1, gain=0.7)
        self.down = nn.ModuleList(convolution(fine, coarse, stride=2) for fine, coarse in steps)
        self.encode = nn.ModuleList(Residual(width) for width in WIDTHS[1:])
        self.middle = Residual(WIDTHS[-1])
        self.up = nn.ModuleList(convolution(coarse, fine, 1, gain=0.7) for fine, coarse in steps)
        self.decode = nn.ModuleList(Residual(width) for width in WIDTHS[:-1])
        self.refine = Residual(WIDTHS[0])
        self.spread = convolution(WIDTHS[0], FINE_WIDTH, 1)
        self.finish = convolution(FINE_WIDTH, FINE_WIDTH, gain=1.4)
        self.out = convolution(FINE_WIDTH, OUTPUT_PLANES, gain=0.05)

    def forward(self, drawing: Tensor, guide: Tensor) -> Tensor:
        """At half the drawing's size: 4 pixels of shade, 4 of the matte's logits, the logits of the
        6 parts, and the tint in red and blue."""
        x = F.leaky_relu(self.stem(torch.cat([drawing, guide], 1)), SLOPE, inplace=True)
        x = F.leaky_relu(self.read(x), SLOPE, inplace=True)
        finest = self.skip(x)
        if self.training:
            finest = finest * (torch.rand(len(x), 1, 1, 1) > SKIP_DROPPED)
        skips = [self.rejoin(torch.cat([finest, guide], 1))]
        for down, encode in zip(self.down, self.encode):
            x = encode(down(x))
            skips.append(x)
        x = self.middle(skips.pop())
        for level in reversed(range(len(skips))):
            x = self.decode[level](enlarged(self.up[level](x)) + skips[level])
        x = enlarged(self.spread(self.refine(x)))
        return self.out(F.leaky_relu(self.finish(x), SLOPE, inplace=True))


def in_cells(drawing: Tensor) -> Tensor:
    return F.pixel_unshuffle(3 * drawing - 0.7, CELL)


class Print(NamedTuple):
    light: Tensor  # the logarithm of the grey
    matte_logits: Tensor
    part_logits: Tensor  # at half the size, as is the chroma
    chroma: Tensor  # the logarithms of red and blue, less the grey's

    def grey(self) -> Tensor:
        """Over the backdrop."""
        figure = self.light.clamp(max=0.5).exp() - DARK_OFFSET
        return BACKDROP + (figure - BACKDROP) * self.matte_logits.sigmoid()


def developed(output: Tensor, palette: Tensor) -> Print:
    shade, matte, parts, tint = output.float().contiguous().split([4, 4, 6, 2], 1)
    greys = (palette @ torch.from_numpy(LUMA) + DARK_OFFSET).log()[..., None]
    colours = torch.cat([greys, (palette[..., ::2] + DARK_OFFSET).log() - greys], 2)
    parts = 3 * parts
    # The critics must not talk it into calling a highlight in the hair cloth.
    shares = parts.softmax(1)
    shares = torch.lerp(shares.detach(), shares, 0.2)
    mixed = (colours.mT @ shares.flatten(2)).unflatten(2, parts.shape[2:])
    return Print(enlarged(mixed[:, :1]) + 0.5 * F.pixel_shuffle(shade, 2),
                 4 * F.pixel_shuffle(matte, 2), parts, mixed[:, 1:] + 0.1 * tint)
