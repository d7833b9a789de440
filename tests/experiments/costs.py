# SPDX-License-Identifier: GPL-3.0-or-later
"""What the parts of the benchmark share: its pictures, the peers, and timing a process."""

from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from laboratory import COMMAND, DATA, ROOT, Word, new_folder, timed

PENCIL_PORTRAIT = ("fx_pencil_portraitbw", "30,120,1,0.5,144,79,21", "cut", "0,255")
HOLBEIN = DATA / "drawings" / "holbein-young-woman-silverpoint.jpg"
PHOTOS = DATA / "cufs" / "cuhk" / "test" / "photos"


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def cost(*words: Word, rounds: int = 1) -> Cost:
    """The median time and the peak memory of a whole process."""
    runs = timed(words, rounds)
    return Cost(median(seconds for seconds, _ in runs), max(memory for _, memory in runs))


def ours(*words: Word, rounds: int = 3) -> Cost:
    return cost(COMMAND, *words, "--force", rounds=rounds)


@cache
def pencil_portrait(*photos: Path) -> Cost:
    """In one process. Like facesketch, it writes a folder's results as PNG."""
    result = new_folder("gmic") / ("out.jpg" if len(photos) == 1 else "out.png")
    return cost("gmic", *photos, *PENCIL_PORTRAIT, "-o", result)


@cache
def enlarged(source: Path, size: tuple[int, int]) -> Path:
    """With a camera's noise, so that it costs as much to decode."""
    pixels = np.asarray(ImageOps.fit(Image.open(source).convert("RGB"), size), np.int16)
    pixels += np.random.default_rng(1).integers(-4, 5, pixels.shape, np.int16)
    path = new_folder("picture") / "photo.jpg"
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(path, quality=92)
    return path


def large(scale: float = 1) -> Path:
    size = round(3200 * scale), round(3750 * scale)
    return enlarged(ROOT / "samples" / "grace_hopper.jpg", size)


def small() -> Path:
    return enlarged(DATA / "portraits" / "congress" / "J000032.jpg", (838, 1024))
