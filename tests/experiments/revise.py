# SPDX-License-Identifier: GPL-3.0-or-later
"""The experiments on revising and ageing a face."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from laboratory import COMMAND, DATA, LONDON, ROOT
from laboratory import convert, new_folder, run, search, table

LANDMARKS = ROOT / "build" / "models" / "recipe" / "revise" / "landmarks"
TIME_DRAFTS = ROOT / "build" / "tests" / "core" / "revise" / "time-drafts"
DRAWINGS = [DATA / "cuhk-scans/sketches/f-005-01.jpg", DATA / "cuhk-scans/sketches/m-008-01.jpg",
            DATA / "cufs/xm2vts/train/sketches/xm-001.jpg"]
PHOTOS = [LONDON / "001_03.jpg", LONDON / "004_03.jpg", LONDON / "042_03.jpg"]

# Landmarks are complex numbers, x + iy.
Measure = Callable[[np.ndarray], float]


def apart(*pairs: tuple[int, int]) -> Measure:
    return lambda z: float(np.mean([abs(z[a] - z[b]) for a, b in pairs]))


def above(*pairs: tuple[int, int]) -> Measure:
    return lambda z: float(np.mean([(z[b] - z[a]).imag for a, b in pairs]))


# The mesh has no points on the hairline or the ears. Masculinity is told by the low brow.
MEASURES: dict[str, Measure] = {
    "weight": apart((58, 288)),
    "masculinity": above((159, 52), (386, 282)),
    "smile": above((61, 13), (291, 13)),
    "face-width": apart((234, 454)),
    "face-length": apart((9, 152)),
    "jaw-width": apart((172, 397)),
    "chin-length": apart((17, 152)),
    "cheekbones": apart((93, 323)),
    "eye-spacing": apart((33, 263), (133, 362)),
    "eye-size": apart((33, 133), (263, 362)),
    "eye-tilt": above((33, 133), (263, 362)),
    "eye-opening": apart((159, 145), (386, 374)),
    "brow-height": above((52, 159), (282, 386)),
    "brow-thickness": apart((105, 52), (334, 282)),
    "nose-width": apart((129, 358)),
    "nose-length": apart((168, 2)),
    "mouth-width": apart((61, 291)),
    "lip-fullness": apart((0, 13), (14, 17)),
}


def landmarks(pictures: Sequence[Path]) -> dict[Path, np.ndarray]:
    lines = (line.split("\t") for line in run(LANDMARKS, *pictures).splitlines())
    return {Path(name): np.array(values, float).view(complex) for name, *values in lines}


def in_frame(z: np.ndarray, of: np.ndarray) -> np.ndarray:
    """With the eyes of the other landmarks at -0.5 and 0.5."""
    left, right = (of[159] + of[145]) / 2, (of[386] + of[374]) / 2
    return (z - (left + right) / 2) / (right - left)


def fitted(z: np.ndarray, to: np.ndarray, *free: np.ndarray) -> np.ndarray:
    """Shifted, turned and scaled to lie nearest. Free patterns may be added in any direction."""
    basis = np.column_stack([z, np.ones_like(z), *free])
    return basis @ np.linalg.lstsq(basis, to, rcond=None)[0]


def depths(shapes: Sequence[np.ndarray]) -> np.ndarray:
    """Turning the head moves each point sideways by its depth, and is what varies most."""
    across = np.array([in_frame(z, z).real for z in shapes])
    return np.linalg.svd(across - across.mean(axis=0), full_matrices=False)[2][0]


def neutral_london() -> list[Path]:
    return sorted(LONDON.glob("*_03.jpg"))


def scales() -> None:
    """How far each scale moves its measure, on three drawings and three photos"""
    real = [in_frame(z, z) for z in landmarks(neutral_london()).values()]
    real = [fitted(z, np.mean(real, axis=0)) for z in real]
    sources = landmarks(DRAWINGS + PHOTOS)

    def rows() -> Iterator[list[str]]:
        for name, measure in MEASURES.items():
            deviation = np.std([measure(z) for z in real])
            changes = []
            for value in -2, 2:
                folder = new_folder(name)
                run(COMMAND, "revise", *sources, "-o", folder, "--set", f"{name}={value}")
                found = landmarks([folder / f"{path.stem}.png" for path in sources]).values()
                changes.append([(measure(in_frame(after, z)) - measure(in_frame(z, z))) / deviation
                                for z, after in zip(sources.values(), found, strict=True)])
            down, up = np.array(changes)
            means = [f"{part.mean():+.1f}" for part in (down[:3], up[:3], down[3:], up[3:])]
            yield [f"`{name}`", *means, f"{(down < 0).sum() + (up > 0).sum()}"]

    heads = ["Scale", "Drawings, -2", "+2", "Photos, -2", "+2", "Right way, of 12"]
    table("Measured again, in deviations of the London faces", heads, rows())


def ranks(wanted: dict[Path, Path], photos: Sequence[Path]) -> dict[Path, int]:
    """Where the search puts the photo that is wanted for each picture."""
    return {Path(one["probe"]): one["rank"] for one in search(list(wanted), photos)
            if wanted[Path(one["probe"])].samefile(one["file"])}


def age_of(photo: Path) -> int:
    return int(photo.stem.split("-age")[1][:2])


def children() -> None:
    """Children of up to 10, aged, against each one's photo at 20 or more that is nearest 27"""
    photos = sorted((DATA / "ageing").glob("*.jpg"))
    adults = {photo.stem[:3]: photo for photo in sorted(photos, key=lambda p: -abs(age_of(p) - 27))
              if age_of(photo) >= 20}
    pairs = {}
    for child in photos:
        if age_of(child) <= 10 and (adult := adults.get(child.stem[:3])):
            folder = convert("revise", child, "--age-from", str(age_of(child)),
                             "--age-to", str(age_of(adult)))
            pairs[child, folder / f"{child.stem}.png"] = adult
    wanted = {picture: adult for pair, adult in pairs.items() for picture in pair}
    shapes = landmarks([*wanted, *adults.values()])
    found = ranks(wanted, [*adults.values(), *neutral_london()])

    depth = depths([shapes[photo] for photo in [*adults.values(), *(child for child, _ in pairs)]])

    def error(picture: Path, *free: np.ndarray) -> float:
        adult = in_frame(shapes[wanted[picture]], shapes[wanted[picture]])
        return 100 * float(np.abs(fitted(shapes[picture], adult, *free) - adult).mean())

    def row(name: str, pictures: list[Path]) -> list[str]:
        errors = np.mean([[error(one, depth), error(one)] for one in pictures], axis=0)
        places = np.array([found[picture] for picture in pictures])
        return [name, *(f"{mean:.2f}" for mean in errors), f"{places.mean():.1f}",
                f"{np.median(places):.0f}", f"{(places == 1).sum()}", f"{(places <= 10).sum()}"]

    table(f"{len(pairs)} children, among {len(adults) + len(neutral_london())} adults",
          ["", "Shape's error", "With the pose left in", "Mean rank", "Median", "First", "In ten"],
          [row(name, [pair[i] for pair in pairs]) for i, name in enumerate(["The child", "Aged"])])


def seniors() -> None:
    """Whether the London faces, aged to 70, still find their own photos"""
    folder = new_folder("seniors")
    photos = neutral_london()
    run(COMMAND, "revise", *photos, "-o", folder, "--age-from", 27, "--age-to", 70)
    found = ranks({folder / f"{photo.stem}.png": photo for photo in photos}, photos)
    table("London, aged from 27 to 70", ["Faces", "Own photo first"],
          [[len(photos), list(found.values()).count(1)]])


def drafts() -> None:
    table("Processor milliseconds of a draft",
          ["Picture", "The first", "A scale", "With age, beard and glasses"],
          ([path.name, *run(TIME_DRAFTS, path).split()] for path in (DRAWINGS[1], PHOTOS[0])))
