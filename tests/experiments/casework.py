# SPDX-License-Identifier: GPL-3.0-or-later
"""Searching one mixed gallery with other artists' sketches. Settings are chosen on the even ones of
each set, and the odd ones are reported."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from laboratory import COMMAND, DATA, SETS
from laboratory import eyes_found, files, grey, listed, new_folder, run, table
from photo import EMBEDDINGS, measured
from recognition import in_outline, rates
from synthesis import cheek_level

OTHERS = [DATA / "sketches" / name for name in ("iiitd", "fs2k", "cufsf")]
ORL = DATA / "portraits" / "orl"
PAGE, PICKS = 20, 3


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
    sets["orl, another photo"] = {one: ORL / f"{one.stem[:3]}_07" for one in ORL.glob("*_01.png")}
    for error in (5, 10):
        made, random = new_folder("probes"), np.random.default_rng(1)
        outlines = sets[f"outlines bent by {2 * error}%"] = {}
        for path in files(DATA / "cufs" / "cuhk" / "test" / "sketches"):
            bent = made / f"{path.stem}.png"
            in_outline(grey(path), error, random).save(bent)
            outlines[bent] = path.parents[1] / "photos" / path.stem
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
    """Of each sketch's photo, in the same order."""
    levels = {file.stem: cheek_level(file, at) for file, at in eyes_found(photos)}
    return np.array([levels[sketch.stem] for sketch in sorted(pairs)])


def second_looks(
    index: Path, found: list[dict], missed: dict[Path, Path]
) -> Iterator[Sequence[object]]:
    """A simulated witness rules out the first page, and picks the faces on it that are nearest to
    the true photo by dlib's embedding, with noise in standard deviations of that page. No new
    index uses that embedding."""
    pages = {
        sketch: [row["file"] for row in found if row["probe"] == str(sketch)][:PAGE]
        for sketch in missed
    }
    truth = {sketch: str(next(photo.parent.glob(f"{photo.name}.*")).resolve())
             for sketch, photo in missed.items()}
    photos = sorted({*truth.values(), *(file for page in pages.values() for file in page)})
    looks = dict(zip(photos, measured(tuple(map(Path, photos)))[:, EMBEDDINGS["dlib"]]))
    random = np.random.default_rng(1)
    witnesses = {"none": None, "exact": 0, "noise 1": 1, "noise 2": 2, "random": 1e6}
    for name, noise in witnesses.items():
        hits = 0
        for sketch, page in pages.items():
            words = [f"--reject={file}" for file in page]
            if noise is not None:
                gaps = np.array([np.linalg.norm(looks[file] - looks[truth[sketch]])
                                 for file in page])
                nearest = np.argsort(gaps + random.normal(0, noise * gaps.std(), len(page)))
                words += [f"--more-like={page[i]}" for i in nearest[:PICKS]]
            hits += truth[sketch] in (row["file"] for row in listed(index, PAGE, sketch, *words))
        yield name, f"{hits} of {len(pages)}"


def casework() -> None:
    """Other artists' sketches against one gallery of mixed photos"""
    sets = probes()
    index = new_folder("index") / "gallery.fsi"
    run(COMMAND, "index", *gallery(), "-o", index, may_skip=True)
    found = listed(index, 50, *(path for pairs in sets.values() for path in pairs))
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
    searched = {Path(row["probe"]) for row in found}
    missed = {
        sketch: pairs[sketch] for name, pairs in sets.items()
        for sketch, rank in zip(sorted(pairs), ranks[name]) if rank > PAGE and sketch in searched
    }
    table(f"A second look, where the photo is not among the first {PAGE}",
          ["Picks", f"In the next {PAGE}"], second_looks(index, found, missed))
