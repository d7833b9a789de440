# SPDX-License-Identifier: GPL-3.0-or-later
"""The experiments on everyday photos: the matte, turned pictures and small faces."""

from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage import data

from laboratory import DATA, convert, eyes_found, files, grey, new_folder, table


def keyed(photo: Path) -> tuple[np.ndarray, np.ndarray]:
    """The colours of a CUHK photo at twice its size, and the alpha that its blue screen gives."""
    pixels = np.asarray(Image.open(photo).resize((400, 500), Image.BICUBIC), float)
    screen = np.median(pixels[20:60, np.r_[20:40, 360:380]], axis=(0, 1))
    blueness = (pixels[..., 2] - pixels[..., 0]) / max(screen[2] - screen[0], 40)
    alpha = np.clip(1.2 - 1.5 * blueness, 0, 1)
    solid = ndimage.binary_erosion(ndimage.binary_fill_holes(alpha > 0.5), iterations=6)
    alpha = np.maximum(alpha, solid)
    unmixed = (pixels - (1 - alpha[..., None]) * screen) / np.maximum(alpha[..., None], 0.2)
    return unmixed.clip(0, 255), alpha


def composites(folder: Path) -> dict[str, np.ndarray]:
    """Writes the sitters whose clothes are not blue over busy pictures, and returns each alpha."""
    scenes = [data.coffee(), data.rocket(), data.brick(), data.grass(), data.chelsea()]
    alphas: dict[str, np.ndarray] = {}
    for photo in files(DATA / "cufs/cuhk/test/photos"):
        colours, alpha = keyed(photo)
        if alpha[-30:, 120:280].mean() < 0.97 or alpha[:20].mean() > 0.05:
            continue
        scene = Image.fromarray(scenes[len(alphas) % len(scenes)]).convert("RGB").resize((400, 500))
        mixed = alpha[..., None] * colours + (1 - alpha[..., None]) * np.asarray(scene)
        Image.fromarray(mixed.astype(np.uint8)).save(folder / f"{photo.stem}.png")
        alphas[photo.stem] = alpha
    return alphas


def matte() -> None:
    """The matte's error on people who are composited over busy backgrounds"""
    folder = new_folder("composites")
    alphas = composites(folder)
    results = convert("sketch", folder, "--layers")
    errors = [100 * np.abs(grey(results / f"{name}.matte.png") / 255 - alpha).mean()
              for name, alpha in alphas.items()]
    table("Mean absolute error of the matte", ["Pictures", "Mean", "Median", "Worst"],
          [[len(errors), *(f"{of(errors):.1f}%" for of in (np.mean, np.median, max))]])


def turned() -> None:
    """Whether a turned portrait gives the upright drawing, turned"""
    portraits = files(DATA / "portraits/congress")[:24]
    drawings = []
    for quarters in range(4):
        folder = new_folder("turned")
        for path in portraits:
            pixels = np.rot90(np.asarray(Image.open(path).convert("RGB")), quarters)
            Image.fromarray(pixels).save(folder / f"{path.stem}.png")
        results = files(convert("sketch", folder))
        drawings.append([np.rot90(grey(path), -quarters) for path in results])
    table("Drawings that are the upright one, pixel for pixel", ["Degrees", "Of 24"], (
        [90 * quarters, sum(map(np.array_equal, drawings[0], drawings[quarters]))]
        for quarters in (1, 2, 3)))


def second() -> None:
    """Whether a second person at a sixth of the first one's size is found"""
    folder, random = new_folder("second"), np.random.default_rng(1)
    portraits = files(DATA / "portraits/congress")
    for i in range(20):
        both = Image.fromarray(data.coffee()).resize((1800, 1200))
        both.paste(Image.open(portraits[i]).resize((984, 1200)))
        corner = int(random.integers(984, 1636)), int(random.integers(0, 1000))
        both.paste(Image.open(portraits[-1 - i]).resize((164, 200)), corner)
        both.save(folder / f"{i}.jpg", quality=90)
    found = [file for file, _ in eyes_found(folder)]
    table("A second person at a sixth of the size", ["Composites", "With exactly two faces"],
          [[20, sum(found.count(file) == 2 for file in set(found))]])
