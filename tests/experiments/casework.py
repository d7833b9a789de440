# SPDX-License-Identifier: GPL-3.0-or-later
"""Searching one mixed gallery with other artists' sketches. Settings are chosen on the even ones of
each set, and the odd ones are reported."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from laboratory import DATA, SETS
from laboratory import files, grey, new_folder, search, table
from recognition import in_outline, rates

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


def halves(found: list[dict], pairs: dict[Path, Path]) -> list[str]:
    ranks: dict[Path, float] = {}
    truth = {str(sketch): str(photo.resolve()) for sketch, photo in pairs.items()}
    for row in found:
        if truth.get(row["probe"]) == row["file"].rpartition(".")[0]:
            ranks.setdefault(Path(row["probe"]), row["rank"])
    ordered = np.array([ranks.get(sketch, np.inf) for sketch in sorted(pairs)])
    return [" / ".join(rates(ordered[first::2], (1, 10, 50))) for first in (0, 1)]


def casework() -> None:
    """Other artists' sketches against one gallery of mixed photos"""
    sets = probes()
    found = search([path for pairs in sets.values() for path in pairs], gallery(), top=50)

    def rows() -> Iterator[Sequence[object]]:
        for name, pairs in sets.items():
            yield name, len(pairs), *halves(found, pairs)

    table("Rank 1 / 10 / 50, starter model", ["Set", "Sketches", "Even", "Odd"], rows())
