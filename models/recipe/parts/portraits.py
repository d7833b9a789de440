# SPDX-License-Identifier: GPL-3.0-or-later
"""The generated portraits with their labels, less the labels' plainest errors."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch

from onnx_torch import Network

SIDE = 320
SKIN, CLOTH, HAIR, FACE = range(4)
HEADWEAR = re.compile(r"\b(hat|cap|beanie|bandana|fedora)\b")
HELD_OUT_EVERY = 10


class Portrait(NamedTuple):
    pixels: np.ndarray  # RGB
    labels: np.ndarray  # skin, cloth, hair and the face's disc, from 0 to 255
    wears_a_hat: bool


def face_box(detector: Network, pixels: np.ndarray) -> tuple[np.ndarray, float] | None:
    """The centre and side of the likeliest face, from brows to chin."""
    side, grid = 192, 48
    seen = torch.from_numpy(cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA))
    logits, boxes = sorted(detector(seen.permute(2, 0, 1)[None] / 127.5 - 1), key=torch.numel)
    best = int(logits.argmax())
    if logits.max() < 0:
        return None
    box = boxes.reshape(grid * grid, -1)[best].numpy()
    anchor = (np.array([best % grid, best // grid]) + 0.5) * side / grid
    return (anchor + box[:2]) * SIDE / side, float(box[2:4].max()) * SIDE / side


def corrected(labels: np.ndarray, centre: np.ndarray, side: float, hat: bool) -> np.ndarray:
    """The middle of a face is no cloth, and what is far above or beside it is no skin. Over the
    brows of someone in a hat, all is hat."""
    y, x = (np.mgrid[:SIDE, :SIDE] - centre[::-1, None, None]) / side
    skin, cloth, hair = np.moveaxis(labels.astype("f4"), 2, 0)

    def move(source: np.ndarray, target: np.ndarray, where: np.ndarray) -> None:
        moved = source * cv2.GaussianBlur(where.astype("f4"), (0, 0), side / 30)
        source -= moved
        target += moved

    move(cloth, skin, np.hypot(x / 0.36, y / 0.46) < 1)
    head = np.hypot(x / 0.62, (y + 0.02) / 0.6) if hat else np.hypot(x / 1.05, (y + 0.2) / 1.05)
    move(skin, cloth, (head > 1) & (y < 0.35))
    if hat:
        move(hair, cloth, (y < -0.5) | ((y < -0.1) & (np.abs(x) > 0.85)))
    disc = 255 * np.clip((0.5 - np.hypot(x, y)) * 20 + 0.5, 0, 1)
    return np.dstack([skin, cloth, hair, disc]).clip(0, 255).astype("u1")


def read_portraits(data: Path, networks: Path) -> tuple[list[Portrait], list[Portrait]]:
    """Those to train on, and those that are held out."""
    with open(data / "generated-labels.csv") as table:
        hats = {row["name"] for row in csv.DictReader(table) if HEADWEAR.search(row["captions"])}
    detector = Network(networks / "face-detector.onnx")
    files = [file for folder in ("generated-varied", "generated-faces")
             for file in sorted((data / folder).glob("*.jpg"))]
    trained: list[Portrait] = []
    held_out: list[Portrait] = []
    for number, file in enumerate(files):
        pixels, labels = (
            cv2.resize(cv2.imread(str(path))[..., ::-1], (SIDE, SIDE), interpolation=how)
            for path, how in ((file, cv2.INTER_AREA),
                              (data / "generated-parts" / f"{file.stem}.png", cv2.INTER_LINEAR))
        )
        box, hat = face_box(detector, pixels), file.stem in hats
        if box is not None:
            (trained if number % HELD_OUT_EVERY else held_out).append(
                Portrait(pixels, corrected(labels, *box, hat), hat))
    return trained, held_out
