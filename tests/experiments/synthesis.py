# SPDX-License-Identifier: GPL-3.0-or-later
"""The synthesis experiments, scored by score.py."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from laboratory import DATA, LONDON, MEDIA, Word
from laboratory import convert, cufs, eyes_found, files, grey, search, some_pairs, table, train
from score import score

SCORES = ["SSIM", "FSIM", "Scoot"]
CUHK = cufs("train", ["cuhk"])


def scores(direction: str, name: str, model: Path, *options: Word) -> list[str]:
    """Converts the test half of a set, and scores the results."""
    source, truth = ("photos", "sketches") if direction == "sketch" else ("sketches", "photos")
    test = DATA / "cufs" / name / "test"
    results = convert(direction, test / source, "--aligned", "--model", model, *options)
    found = score(results, test / truth)
    return [f"{found[kind.lower()]:.4f}" for kind in SCORES]


def trained(name: str, method: str = "best") -> Path:
    return train(cufs("train", [name]), "--method", method)


def sketches() -> None:
    """Photo to sketch on CUHK and AR"""

    def rows() -> Iterator[Sequence[object]]:
        for name, method, options in (
            ("cuhk", "liu2005", ""),
            ("cuhk", "wang2011", "--detail 0"),
            ("cuhk", "wang2011", ""),
            ("cuhk", "best", "--strokes 0"),
            ("cuhk", "best", ""),
            ("ar", "best", "--strokes 0"),
            ("ar", "best", ""),
        ):
            ours = scores("sketch", name, trained(name, method), *options.split())
            yield name, f"{method} {options}", *ours
        yield "cuhk", "SCA-GAN, its authors' outputs", "0.600", "0.737", "0.570"
        yield "ar", "SCA-GAN, its authors' outputs", "0.594", "0.761", "0.717"

    table("Photo to sketch", ["Test set", "Method", *SCORES], rows())


def photos() -> None:
    """Sketch to photo on CUHK"""
    methods = ("liu2005", "wang2011", "best")
    rows = ([method, *scores("photo", "cuhk", trained("cuhk", method))] for method in methods)
    table("Sketch to photo, CUHK test set", ["Method", *SCORES], rows)


def pairs() -> None:
    """Photo to sketch after training on 1, 5, 20 and 88 pairs"""

    def rows() -> Iterator[Sequence[object]]:
        for number in (1, 5, 20):
            yield number, *scores("sketch", "cuhk", train((some_pairs(number, CUHK),)))
        yield 88, *scores("sketch", "cuhk", trained("cuhk"))

    table("Few training pairs, CUHK test set", ["Pairs", *SCORES], rows())


def sweeps() -> None:
    """Liu et al.'s sweeps over K and the patch size"""

    def rows() -> Iterator[Sequence[object]]:
        for k in (5, 25, 50):
            yield k, 13, *scores("sketch", "cuhk", trained("cuhk", "liu2005"), "--neighbours", k)
        for patch in (7, 19):
            model = train(CUHK, "--method", "liu2005", "--patch", patch)
            yield 5, patch, *scores("sketch", "cuhk", model)

    table("--method liu2005, CUHK test set", ["K", "Patch", *SCORES], rows())


def marked_eyes(listing: Path, folder: Path) -> dict[Path, np.ndarray]:
    """The published eye centres, as a row of x and y for each eye."""
    rows = list(csv.reader(listing.read_text().splitlines()))[1:]
    return {(folder / name).resolve(): np.array(at, float).reshape(2, 2) for name, *at in rows}


def london_eyes() -> dict[Path, np.ndarray]:
    return marked_eyes(LONDON.with_name("london-eyes.csv"), LONDON)


def eyes() -> None:
    """The error of the eye centres that are found"""
    scans = marked_eyes(DATA / "cuhk-scans-eyes.csv", DATA / "cuhk-scans")
    groups = {
        f"CUHK {kind}": {path: at for path, at in scans.items() if path.parent.name == kind}
        for kind in ("photos", "sketches")
    }

    def rows() -> Iterator[Sequence[object]]:
        for name, marked in {**groups, "London": london_eyes()}.items():
            found = eyes_found(*marked)
            errors = []
            for file, at in found:
                truth = marked[file]
                gaps = np.linalg.norm(at - truth, axis=1)
                errors.append(100 * gaps.mean() / np.linalg.norm(truth[1] - truth[0]))
            missed = len(marked) - len({file for file, _ in found})
            yield name, len(marked), missed, f"{np.median(errors):.1f}%", f"{max(errors):.1f}%"

    heads = ["Pictures", "Count", "Missed", "Median error", "Worst"]
    table("Eye centres, as a share of the distance between the eyes", heads, rows())


def cheek_level(picture: Path, at: np.ndarray) -> float:
    """The mean of two squares, each 0.6 eye distances below an eye and 0.3 wide."""
    distance = np.linalg.norm(at[1] - at[0])
    half, pixels = round(0.15 * distance), grey(picture)
    centres = np.rint(at + [0, 0.6 * distance]).astype(int)
    return float(np.mean([pixels[y - half:y + half, x - half:x + half] for x, y in centres]))


def own_first(drawings: Path) -> int:
    """How many of the London photos come first when they are searched with their own drawings."""
    firsts = search(files(drawings), list(london_eyes()), top=1)
    return sum(Path(row["probe"]).stem == Path(row["file"]).stem for row in firsts)


def media() -> None:
    """Whether each medium keeps likeness and skin tone, on the London portraits"""
    marked = london_eyes()
    photo = np.array([cheek_level(path, at) for path, at in marked.items()])

    def rows() -> Iterator[Sequence[object]]:
        for medium in MEDIA:
            drawings = convert("sketch", LONDON, "--medium", medium)
            drawn = np.array(
                [cheek_level(drawings / f"{path.stem}.png", at) for path, at in marked.items()])
            by_tone = drawn[photo.argsort()]
            levels = (f"{ten.mean():.0f}" for ten in (by_tone[:10], by_tone[-10:]))
            yield medium, own_first(drawings), f"{spearmanr(photo, drawn)[0]:.3f}", *levels

    heads = ["Medium", "First", "Cheek's rank correlation", "Ten darkest", "Ten lightest"]
    table(f"{len(marked)} portraits, starter model", heads, rows())


def like() -> None:
    """Whether the marks of five drawings keep the likeness, on the London portraits"""
    examples = (next((DATA / "drawings").glob(f"*{name}*")) for name in (
        "silverpoint", "ciamberlano", "tahitian-woman", "rossetti-self", "van-dyck"))
    rows = ([path.stem, own_first(convert("sketch", LONDON, "--like", path))] for path in examples)
    table("102 portraits, --like", ["Drawing", "First"], rows)
