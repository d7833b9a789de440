# SPDX-License-Identifier: GPL-3.0-or-later
"""Times facesketch beside G'MIC and GEGL. Start it with build-aux/bench."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image

from laboratory import COMMAND, DATA, EXPERIMENT, MEDIA, ROOT, Word
from laboratory import cufs, files, new_folder, run, some_pairs, start, table, timed

STAGES = EXPERIMENT.with_name("stages")
PENCIL_PORTRAIT = ("fx_pencil_portraitbw", "30,120,1,0.5,144,79,21", "cut", "0,255")
STYLIZE = ("stylize.", "..", "keep.", "cut", "0,255")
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


def portrait(megapixels: float) -> Path:
    """The sample, enlarged and given a camera's noise so that it costs as much to decode."""
    sample = Image.open(ROOT / "samples" / "grace_hopper.jpg")
    scale = (1e6 * megapixels / sample.width / sample.height) ** 0.5
    size = (round(scale * sample.width), round(scale * sample.height))
    pixels = np.asarray(sample.resize(size, Image.Resampling.BICUBIC), np.int16)
    pixels += np.random.default_rng(1).integers(-4, 5, pixels.shape, np.int16)
    path = new_folder("portrait") / "photo.jpg"
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(path, quality=92)
    return path


def stages(*words: Word, rounds: int = 1) -> dict[str, float]:
    listings = (run(STAGES, *words).splitlines() for _ in range(rounds))
    runs = [dict(line.split("\t") for line in lines) for lines in listings]
    return {stage: median(float(times[stage]) for times in runs) for stage in runs[0]}


def beside_the_peers(photo: Path) -> None:
    out = new_folder("peers")
    model = out / "model.fsm"

    def row(job: str, own: Cost, peer: str, theirs: Cost) -> Sequence[object]:
        return job, own, peer, theirs, f"{theirs.seconds / own.seconds:.1f}"

    def rows() -> Iterator[Sequence[object]]:
        pencil = cost("gmic", photo, *PENCIL_PORTRAIT, "-o", out / "gmic.jpg")
        copy = cost("gegl", photo, "-o", out / "gegl.jpg", "--", "gegl:photocopy", rounds=3)
        for medium in MEDIA:
            large = ours("sketch", photo, "-o", out / "ours.jpg", "--medium", medium, rounds=5)
            yield row(f"12-megapixel JPEG, {medium}", large, "Pencil Portrait", pencil)
            if medium == "pencil":
                yield row("12-megapixel JPEG, pencil", large, "Photocopy", copy)
        like = ours("sketch", photo, "-o", out / "ours.jpg", "--like", HOLBEIN)
        yield row("12-megapixel JPEG, like a drawing", like, "Pencil Portrait", pencil)
        back = ours("photo", out / "ours.jpg", "-o", out / "photo.jpg", "--skin", 5)
        yield row("12-megapixel JPEG, sketch to photo", back, "Photocopy", copy)
        small = portrait(0.858)
        plain = cost("gmic", small, *PENCIL_PORTRAIT, "-o", out / "gmic.jpg")
        for medium in MEDIA:
            own = ours("sketch", small, "-o", out / "ours.jpg", "--medium", medium)
            yield row(f"0.86 megapixels, {medium}", own, "Pencil Portrait", plain)
        stylized = cost("gmic", HOLBEIN, small, *STYLIZE, "-o", out / "gmic.jpg")
        like = ours("sketch", small, "-o", out / "ours.jpg", "--like", HOLBEIN)
        yield row("0.86 megapixels, like a drawing", like, "Stylize", stylized)
        training = ours("train", *cufs("train", ["cuhk"]), "-o", model, rounds=1)
        yield "Training on 88 pairs", training, "", "", ""
        hundred = cost("gmic", *files(PHOTOS), *PENCIL_PORTRAIT, "-o", out / "gmic.png")
        batch = ("sketch", PHOTOS, "--model", model, "-o")
        both = ours(*batch, out / "two", "--threads", 2)
        yield row("100 CUHK photos", both, "Pencil Portrait", hundred)
        alone = ours(*batch, out / "one", "--threads", 1)
        one, two = ([path.read_bytes() for path in files(out / name)] for name in ("one", "two"))
        if one != two:
            sys.exit("One thread and two gave different pictures.")
        yield row("100 CUHK photos", both, "one thread, same bytes", alone)
        for slider, seconds in stages("preview", photo, rounds=5).items():
            share = f"1/{copy.seconds / seconds:.0f} of the time"
            yield f"Draft after {slider}", f"{1000 * seconds:.0f} ms", "Photocopy", copy, share

    table("Whole processes", ["Job", "facesketch", "Beside", "Its cost", "Times faster"], rows())


def by_stage(photo: Path) -> None:
    for title, times in (
        ("12-megapixel JPEG", stages("sketch", photo, new_folder("stages") / "out.jpg", rounds=5)),
        ("Training on 88 pairs", stages("train", *cufs("train", ["cuhk"]))),
    ):
        rows = ([stage, f"{1000 * seconds:.0f} ms"] for stage, seconds in times.items())
        table(title, ["Stage", "Time"], rows)


def growth(photo: Path) -> None:
    out = new_folder("growth")

    def row(job: str, small: Cost, large: Cost) -> Sequence[object]:
        return job, small, large, *(f"{b / a:.1f}" for a, b in zip(small, large))

    def rows() -> Iterator[Sequence[object]]:
        sizes = (ours("sketch", path, "-o", out / "out.jpg") for path in (photo, portrait(120)))
        yield row("12 and 120 megapixels", *sizes)
        models = {number: out / f"{number}.fsm" for number in (30, 300)}
        yield row("Training on 30 and 300 pairs", *(
            ours("train", some_pairs(number, cufs("train")), "-o", model, rounds=1)
            for number, model in models.items()))
        yield row("100 photos with those two models", *(
            ours("sketch", PHOTOS, "--model", model, "-o", out / "all", rounds=1)
            for model in models.values()))
        yield row("10 and 100 files", *(
            ours("sketch", *files(PHOTOS)[:count], "-o", out / "all") for count in (10, 100)))

    table("Ten times the work", ["Job", "Smaller", "Larger", "Time ratio", "Memory ratio"], rows())


def main(names: list[str]) -> None:
    parts = {"peers": beside_the_peers, "stages": by_stage, "growth": growth}
    if not set(names) <= set(parts):
        sys.exit(f"usage: build-aux/bench [{'] ['.join(parts)}]")
    start()
    photo = portrait(12)
    for name in names or parts:
        parts[name](photo)


if __name__ == "__main__":
    main(sys.argv[1:])
