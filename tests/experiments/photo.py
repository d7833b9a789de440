# SPDX-License-Identifier: GPL-3.0-or-later
"""How like their sitters the synthetic photos are, and how well they follow a description.

    python3 tests/experiments/photo.py [OTHER-FACESKETCH]

also measures another release's command."""

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from laboratory import COMMAND, DATA, ROOT, files, new_folder, run, start, table

FACES = ROOT / "build" / "tests" / "experiments" / "photo-faces"
CHEEKS = slice(4, 7)
EMBEDDINGS = {"HSE": slice(135, 1159), "dlib": slice(7, 135)}
# Each with the step between the pairs that are taken.
PAIRS = {"CUHK": ("cufs/cuhk/test", 1), "AR": ("cufs/ar/test", 1), "CUFSF": ("sketches/cufsf", 1),
         "IIIT-D": ("sketches/iiitd", 1), "FS2K": ("sketches/fs2k", 3)}
SKINS = {1: (238, 208, 190), 5: (188, 138, 104), 10: (60, 40, 32)}

Pictures = tuple[Path, ...]


def pictures(name: str, kind: str = "sketches") -> Pictures:
    folder, step = PAIRS[name]
    return tuple(sorted(files(DATA / folder / kind), key=lambda path: path.stem)[::step])


def old_masters() -> Pictures:
    return tuple(sorted((DATA / "drawings").glob("*.jpg")))


@cache
def measured(paths: Pictures) -> np.ndarray:
    """A row for each, of NaN where there is no file or no face."""
    lines = iter(run(FACES, *filter(Path.exists, paths)).splitlines())
    rows = [next(lines).split() if path.exists() else [] for path in paths]
    return np.array([row or [np.nan] * EMBEDDINGS["HSE"].stop for row in rows], float)


@cache
def photos_of(sketches: Pictures, *options: str, command: Path = COMMAND) -> Pictures:
    folder = new_folder("photo")
    run(command, "photo", *sketches, "-o", folder, *options, may_skip=True)
    return tuple(folder / f"{sketch.stem}.png" for sketch in sketches)


def distances(first: np.ndarray, second: np.ndarray, embedding: str) -> np.ndarray:
    """Between each pair of rows; infinite where either has no face."""
    a, b = (rows[:, EMBEDDINGS[embedding]] for rows in (first, second))
    if embedding == "HSE":
        a, b = (rows / np.linalg.norm(rows, axis=1, keepdims=True) for rows in (a, b))
    squares = (a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T
    return np.nan_to_num(np.sqrt(np.maximum(squares, 0)), nan=np.inf)


def first_places(probes: Sequence[Pictures], embedding: str) -> list[float]:
    """For each set, the percentage whose own photo is the nearest of all the sets' photos."""
    gallery = np.vstack([measured(pictures(name, "photos")) for name in PAIRS])
    apart = distances(np.vstack([measured(probe) for probe in probes]), gallery, embedding)
    right = (apart.argmin(1) == np.arange(len(apart))) & np.isfinite(apart.diagonal())
    ends = np.cumsum([len(probe) for probe in probes])
    return [100 * part.mean() for part in np.split(right, ends[:-1])]


def likeness(other: Path | None = None) -> None:
    """how often a synthetic photo is nearest to its sitter's"""
    sketches = [pictures(name) for name in PAIRS]
    probes = {"the sketch": sketches}
    if other:
        probes["other release"] = [photos_of(one, "--colour", command=other) for one in sketches]
    probes["default"] = [photos_of(one, "--colour") for one in sketches]
    probes["--detail 2"] = [photos_of(one, "--colour", "--detail", "2") for one in sketches]
    table("Rank 1, in percent", ["Embedding", "Probe", *PAIRS, "Mean"],
          ([embedding, name, *(f"{share:.0f}" for share in shares), f"{np.mean(shares):.1f}"]
           for embedding in EMBEDDINGS for name, probe in probes.items()
           for shares in [first_places(probe, embedding)]))


def novelty() -> None:
    """how near the synthetic photos come to the faces that the network was trained on"""
    trained = measured(tuple(files(DATA / "generated-faces", DATA / "generated-varied")))
    groups = {"true photos": [pictures(name, "photos") for name in PAIRS],
              "results": [photos_of(pictures(name), "--colour") for name in PAIRS]}
    table("Distance to the nearest training face", ["Embedding", "Of", "Least", "Median"],
          ([embedding, name, f"{nearest.min():.3f}", f"{np.median(nearest):.3f}"]
           for embedding in EMBEDDINGS for name, sets in groups.items()
           for nearest in [distances(np.vstack([measured(one) for one in sets]), trained,
                                     embedding).min(1)]))


def contact_sheet(rows: Sequence[Pictures], file: Path) -> None:
    width, height = 200, 250
    sheet = Image.new("RGB", (width * len(rows[0]), height * len(rows)), "white")
    for row, paths in enumerate(rows):
        for column, path in enumerate(paths):
            if path.exists():
                tile = ImageOps.pad(Image.open(path).convert("RGB"), (width, height), color="white")
                sheet.paste(tile, (column * width, row * height))
    sheet.save(file, quality=90)


def complexion() -> None:
    """the cheeks against the colour asked for, with a contact sheet of each set"""
    sets = {name: pictures(name) for name in PAIRS} | {"old masters": old_masters()}
    folder = new_folder("contact-sheets")
    rows = []
    for name, sketches in sets.items():
        results = [photos_of(sketches, "--skin", str(skin)) for skin in SKINS]
        errors = np.array([abs(measured(photos)[:, CHEEKS] - colour).max(1)
                           for photos, colour in zip(results, SKINS.values())])
        rows.append([name, np.isfinite(errors).sum(), (errors > 12).sum(),
                     *(f"{worst:.1f}" for worst in np.nanmax(errors, 1))])
        contact_sheet([row[::len(sketches) // 10][:10] for row in (sketches, *results)],
                      folder / f"{name}.jpg")
    table(f"The cheeks' worst channel, in levels. Contact sheets are in {folder}",
          ["Set", "Results", "Over 12", *(f"Worst at skin {skin}" for skin in SKINS)], rows)


if __name__ == "__main__":
    start()
    likeness(Path(sys.argv[1]) if sys.argv[1:] else None)
    novelty()
    complexion()
