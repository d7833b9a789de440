# SPDX-License-Identifier: GPL-3.0-or-later
"""The parts network: a decoder of our own on the features that the matting network computes
anyway. At a quarter of the picture's size it gives the logits of skin, cloth, hair and background,
and that of lying on a face. recipe/parts trains it."""

from pathlib import Path
from typing import Callable, Sequence, TypeVar

import numpy as np

Value = TypeVar("Value")

# Values of the matting network: its features, and the picture, at a quarter and an eighth of the
# size; and two sets of features at a sixteenth.
FEATURES = ("n19", "n20", "n55", "n56", "n114", "n155")

# Inputs, outputs, side and dilation.
LAYERS = {
    "narrow": (112 + 160, 80, 1, 1),
    "near": (80, 80, 3, 1),
    "far": (80, 80, 3, 3),
    "sixteenth": (160, 48, 1, 1),
    "eighth": (48 + 40 + 3, 48, 3, 1),
    "eighth-narrow": (48, 24, 1, 1),
    "quarter": (24 + 24 + 3, 24, 3, 1),
    "logits": (24, 5, 3, 1),
}


def decode(features: Sequence[Value], convolve: Callable[[str, Value], Value],
           relu: Callable[[Value], Value], join: Callable[..., Value],
           double: Callable[[Value], Value]) -> Value:
    """Written once for ONNX and for PyTorch, which each give their own operations."""
    def layer(name: str, x: Value) -> Value:
        return relu(convolve(name, x))

    near = layer("near", layer("narrow", join(*features[4:])))
    x = layer("sixteenth", join(near, layer("far", near)))
    x = layer("eighth-narrow", layer("eighth", join(double(x), *features[2:4])))
    return convolve("logits", layer("quarter", join(double(x), *features[:2])))


def read_filters(file: Path) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    with np.load(file) as arrays:
        return {name: (arrays[f"{name}/kernel"], arrays[f"{name}/bias"]) for name in LAYERS}
