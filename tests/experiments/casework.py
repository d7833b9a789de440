# SPDX-License-Identifier: GPL-3.0-or-later
"""Searching one mixed gallery with other artists' sketches. Settings are chosen on the even ones of
each set, and the odd ones are reported."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from laboratory import DATA, SETS
from laboratory import files, grey, new_folder, search, table
from recognition import in_outline, rates
from synthesis import cheek_level

OTHERS = [DATA / "sketches" / name for name in ("iiitd", "fs2k", "cufsf")]
ORL = DATA / "portraits" / "orl"


def gallery() -> list[Path]:
    """Of each ORL sitter, only a photo that is not the one drawn."""
    cufs = [DATA / "cufs" / name / half / "photos" for name in SETS for half in ("train", "test")]
    portraits = [DATA / "portraits" / name for name in ("london", "congress", "candid")]
    others = [folder / "photos" for folder in OTHERS]
    return [*cufs, *portraits, *others, DATA / "generated-faces", *sorted(ORL.glob("*_07.png"))]


def probes() -> dict[str, dict[Path, Path]]:
    """For each set, the sketches with their photos, less the extension."""
    sets = {
        folder.name: {path: folder / "photos" / path.stem for path in files(folder / "sketches")}
        for folder in OTHERS
    }
    made, random = new_folder("probes"), np.random.default_rng(1)
    sets["orl, another photo"] = {one: ORL / f"{one.stem[:3]}_07" for one in ORL.glob("*_01.png")}
    sets["outlines bent by 10%"] = {}
    for path in files(DATA / "cufs" / "cuhk" / "test" / "sketches"):
        bent = made / f"{path.stem}.png"
        in_outline(grey(path), 5, random).save(bent)
        sets["outlines bent by 10%"][bent] = path.parents[1] / "photos" / path.stem
    return sets


def ranks_of(found: list[dict], pairs: dict[Path, Path]) -> np.ndarray:
    """In the order of the sketches' names."""
    ranks: dict[Path, float] = {}
    truth = {str(sketch): str(photo.resolve()) for sketch, photo in pairs.items()}
    for row in found:
        if truth.get(row["probe"]) == row["file"].rpartition(".")[0]:
            ranks.setdefault(Path(row["probe"]), row["rank"])
    return np.array([ranks.get(sketch, np.inf) for sketch in sorted(pairs)])


def cheek_levels(pairs: dict[Path, Path], photos: Path) -> np.ndarray:
    """Of each sketch's photo, in the same order. A search lists the eyes of every face."""
    levels = {
        Path(row["file"]).stem: cheek_level(Path(row["file"]), np.reshape(row["eyes"], (2, 2)))
        for row in search([min(pairs)], [photos])
    }
    return np.array([levels[sketch.stem] for sketch in sorted(pairs)])


def casework() -> None:
    """Other artists' sketches against one gallery of mixed photos"""
    sets = probes()
    found = search([path for pairs in sets.values() for path in pairs], gallery(), top=50)
    ranks = {name: ranks_of(found, pairs) for name, pairs in sets.items()}

    def cell(some: np.ndarray) -> str:
        return " / ".join(rates(some, (1, 10, 50))) + f" of {len(some)}" if len(some) else ""

    def by_tone() -> Iterator[Sequence[object]]:
        for folder in OTHERS:
            band = np.digitize(cheek_levels(sets[folder.name], folder / "photos"), (120, 170))
            yield folder.name, *(cell(ranks[folder.name][band == i]) for i in range(3))

    halves = ([name, cell(own[0::2]), cell(own[1::2])] for name, own in ranks.items())
    table("Rank 1 / 10 / 50, starter model", ["Set", "Even", "Odd"], halves)
    table("By the cheeks' grey level", ["Set", "Below 120", "120 to 170", "Above"], by_tone())
