# SPDX-License-Identifier: GPL-3.0-or-later
"""The recognition experiments. Figures are percentages of sketches."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image
from scipy import ndimage

import baselines
from laboratory import DATA, EXPERIMENT, SETS, WORK, Word
from laboratory import convert, cufs, files, grey, new_folder, run, search, table, train

RANKS = (1, 2, 5, 8, 10)
RANK_HEADS = [f"Rank {rank}" for rank in RANKS]


def rates(ranks: np.ndarray, at: Sequence[int] = RANKS) -> list[str]:
    return [f"{100 * np.mean(ranks <= rank):.1f}" for rank in at]


def ranks_by_distance(distances: np.ndarray) -> np.ndarray:
    """The true match is on the diagonal, and loses every tie."""
    return (distances <= distances.diagonal()[:, None]).sum(1)


def ranks_by_search(
    pairs: Sequence[Path], *options: Word, matcher: str = "best", others: Sequence[Path] = ()
) -> np.ndarray:
    """A sketch with no face found, or whose photo has none, counts as a miss."""
    sketches = files(*(folder / "sketches" for folder in pairs))
    photos = [folder / "photos" for folder in pairs]
    ranks: dict[str, float] = {}
    for row in search(sketches, [*photos, *others], *options, matcher=matcher):
        if Path(row["probe"]).stem == Path(row["file"]).stem:
            ranks.setdefault(row["probe"], row["rank"])
    return np.array([ranks.get(str(sketch), np.inf) for sketch in sketches])


def masked_faces(model: Path, half: str) -> list[np.ndarray]:
    out = new_folder("pixels")
    run(EXPERIMENT, "pixels", model, half, out, *cufs(half))
    return [grey(out / f"{name}.png") for name in ("photos", "sketches", "pseudo")]


def plot(curves: dict[str, np.ndarray]) -> None:
    figure = Figure((7, 4), layout="constrained")
    axes = figure.subplots()
    steps = range(1, 11)
    for name, ranks in curves.items():
        axes.plot(steps, [100 * np.mean(ranks <= k) for k in steps], marker=".", label=name)
    axes.set(xlabel="Rank", ylabel="Sketches whose photo is found (%)", xticks=steps)
    axes.set(title="CUFS, 306 training and 300 test pairs", ylim=(None, 100.5))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(WORK / "cumulative-match.png", dpi=110, metadata={"Software": None})


def liu() -> None:
    """Liu et al.'s recognition experiment, with a plot in build/experiments/"""
    model = train(cufs("train"), "--method", "liu2005")
    known, unknown = masked_faces(model, "train"), masked_faces(model, "test")
    photos, sketches, pseudo = map(baselines.standardised, known)
    test_photos, probes, gallery = map(baselines.standardised, unknown)
    classifiers = {
        "PCA": baselines.pca(sketches, pseudo),
        "Bayes90": baselines.bayes(sketches, pseudo, 0.9),
        "Bayes95": baselines.bayes(sketches, pseudo, 0.95),
        "LDA": baselines.lda(sketches, pseudo),
    }
    curves = {name: ranks_by_distance(f(probes, gallery)) for name, f in classifiers.items()}
    linear = baselines.standardised(baselines.eigentransform(photos, sketches, test_photos))
    curves["Eigentransform, PCA"] = ranks_by_distance(classifiers["PCA"](probes, linear))
    for matcher in ("knda", "src", "best"):
        options = ("--aligned", "--model", model)
        curves[f"--matcher {matcher}"] = ranks_by_search(cufs("test"), *options, matcher=matcher)
    controls = {
        "PCA, grey levels not standardised": baselines.pca(*known[1:])(*unknown[1:]),
        "PCA, photos with no synthesis": baselines.pca(sketches, photos)(probes, test_photos),
    }
    rows = curves | {name: ranks_by_distance(found) for name, found in controls.items()}
    published = {
        "PCA": "64.33",
        "Bayes90": "84.0",
        "Bayes95": "83.33",
        "LDA": "85.0",
        "--matcher knda": "87.67 (99 by rank 8)",
    }
    table(
        "Liu et al.: CUFS, 306 training and 300 test pairs, --method liu2005",
        ["Classifier", "Published rank 1", *RANK_HEADS],
        ([name, published.get(name, ""), *rates(ranks)] for name, ranks in rows.items()),
    )
    plot(curves)


def at_64_pixels(pairs: Path) -> Path:
    """The head, cut square from the 200x250 frame."""
    small = new_folder("64x64")
    for kind in ("photos", "sketches"):
        (small / kind).mkdir()
        for path in files(pairs / kind):
            head = Image.open(path).convert("L").resize((64, 64), Image.BOX, (10, 50, 190, 230))
            head.save(small / kind / f"{path.stem}.png")
    return small


def wang() -> None:
    """Wang et al.'s recognition experiment"""
    pairs, test = (at_64_pixels(DATA / "cufs" / "cuhk" / half) for half in ("train", "test"))
    options = ("--aligned", "--model", train((pairs,), "--method", "wang2011"))

    def rank_1(probes: Path, gallery: Path) -> str:
        scores = np.loadtxt(run(EXPERIMENT, "src", probes, gallery).splitlines())
        return rates(ranks_by_distance(-scores))[0]

    def rows() -> Iterator[Sequence[object]]:
        for name, detail, published in (("LLE", 0, (99, 82)), ("With dictionaries", 1, (100, 98))):
            sketches = convert("sketch", test / "photos", *options, "--detail", detail)
            photos = convert("photo", test / "sketches", *options, "--detail", detail)
            by_sketch = rank_1(test / "sketches", sketches)
            yield name, published[0], by_sketch, published[1], rank_1(photos, test / "photos")
        direct = rank_1(test / "sketches", test / "photos")
        yield "None", "", direct, "", direct

    table(
        "Wang et al.: CUHK, 88 training and 100 test pairs at 64x64, SRC, rank 1",
        ["Synthesis", "By sketch, published", "Ours", "By photo, published", "Ours"],
        rows(),
    )


def matchers() -> None:
    """The default and the starter model on CUFS, aligned and not"""

    def rows() -> Iterator[Sequence[object]]:
        test, trained = cufs("test"), ("--model", train(cufs("train")))
        for matcher in ("best", "knda", "src"):
            ranks = ranks_by_search(test, "--aligned", *trained, matcher=matcher)
            yield "306 pairs", matcher, "`--aligned`", *rates(ranks)
        yield "306 pairs", "best", "found", *rates(ranks_by_search(test, *trained))
        yield "starter", "best", "`--aligned`", *rates(ranks_by_search(test, "--aligned"))
        yield "starter", "best", "found", *rates(ranks_by_search(test))

    table("CUFS, 300 test pairs", ["Model", "Matcher", "Faces", *RANK_HEADS], rows())


def transfer() -> None:
    """The default matcher on sets that it was not trained on"""

    def rows() -> Iterator[Sequence[object]]:
        for held_out in SETS:
            seen = [name for name in SETS if name != held_out]
            # The default matcher does not use synthesis, so the quickest method will do.
            model = train(cufs("train", seen), "--method", "liu2005")
            others = [folder / "photos" for folder in cufs("test", seen)]
            ranks = ranks_by_search(cufs("test", [held_out]), "--model", model, others=others)
            yield " and ".join(seen), f"{len(ranks)} of {held_out}", 300, *rates(ranks)
        others = [DATA / "portraits" / name for name in ("london", "congress")]
        others += [folder / "photos" for folder in cufs("test")]
        ranks = ranks_by_search([DATA / "cuhk-scans"], others=others)
        size = len(ranks) + len(files(*others))
        yield "starter", f"{len(ranks)} raw CUHK scans", size, *rates(ranks)

    heads = ["Trained on", "Sketches", "Photos", *RANK_HEADS]
    table("Sets that were not trained on, faces found automatically", heads, rows())


def in_outline(sketch: np.ndarray, error: float, random: np.random.Generator) -> Image.Image:
    """Black lines with no shading, bent by a smooth field that has a standard deviation of
    `error` pixels on each axis at points 50 pixels apart."""
    band = ndimage.gaussian_filter(sketch, 1.1) - ndimage.gaussian_filter(sketch, 2.2)
    knots = random.normal(0, error, (2, 6, 5))
    field = [ndimage.zoom(axis, np.divide(sketch.shape, axis.shape)) for axis in knots]
    bent = ndimage.map_coordinates(band, np.indices(sketch.shape) + field, order=1)
    return Image.fromarray(np.clip(255 + 60 * (bent + 4), 0, 255).astype(np.uint8))


def loose() -> None:
    """The starter model on sketches that are reduced to outlines and bent"""

    def rows() -> Iterator[Sequence[object]]:
        photos = [folder / "photos" for folder in cufs("test")]
        for error in (0, 2.5, 5):
            pairs, random = new_folder("outlines"), np.random.default_rng(1)
            for kind in ("photos", "sketches"):
                (pairs / kind).mkdir()
            for path in files(*(folder / "sketches" for folder in cufs("test"))):
                in_outline(grey(path), error, random).save(pairs / "sketches" / f"{path.stem}.png")
            yield f"{2 * error:.0f}%", *rates(ranks_by_search([pairs], others=photos))

    heads = ["Bent by, of the eye distance", *RANK_HEADS]
    table("CUFS test sketches in outline, starter model, faces found automatically", heads, rows())
