# SPDX-License-Identifier: GPL-3.0-or-later
"""What the experiments share: the data, the command, and printing tables."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
LONDON = DATA / "portraits" / "london"
WORK = ROOT / "build" / "experiments"
COMMAND = ROOT / "build" / "cli" / "facesketch"
EXPERIMENT = ROOT / "build" / "tests" / "experiments" / "experiment"
SETS = ("cuhk", "ar", "xm2vts")
MEDIA = ("pencil", "charcoal", "ink", "chalk", "colour-pencil", "watercolour", "stipple",
         "stencil")
NUMBERS = count(1)

Word = str | int | Path


def start() -> None:
    """Checks for the data, and clears what an earlier run left."""
    if not DATA.exists():
        sys.exit("The experiments need the reference data in ../shared/data: see docs/data.md.")
    shutil.rmtree(WORK, ignore_errors=True)


def run(*words: Word, may_skip: bool = False) -> str:
    """The standard output. With `may_skip`, inputs that fail are named and the rest count."""
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stderr, end="", file=sys.stderr)
        if not (may_skip and done.returncode == 1):
            sys.exit(f"failed: {' '.join(map(str, words))}")
    return done.stdout


def new_folder(name: str) -> Path:
    folder = WORK / f"{next(NUMBERS):02}-{name}"
    folder.mkdir(parents=True)
    return folder


def timed(words: Sequence[Word], rounds: int) -> list[tuple[float, float]]:
    """The seconds of each run, and its peak megabytes, which include mapped files."""
    log = new_folder("time") / "time.txt"
    for _ in range(rounds):
        run("/usr/bin/time", "--format=%e %M", "--append", f"--output={log}", *words)
    runs = (line.split() for line in log.read_text().splitlines())
    return [(float(seconds), int(kilobytes) / 1024) for seconds, kilobytes in runs]


def cufs(half: str, sets: Iterable[str] = SETS) -> tuple[Path, ...]:
    """The pairs folders of the "train" or "test" half."""
    return tuple(DATA / "cufs" / name / half for name in sets)


def files(*folders: Path) -> list[Path]:
    return [path for folder in folders for path in sorted(folder.iterdir())]


def some_pairs(number: int, folders: Sequence[Path]) -> Path:
    """A pairs folder with that many pairs, evenly spaced through those of the folders."""
    subset = new_folder("pairs")
    for kind in ("photos", "sketches"):
        (subset / kind).mkdir()
        paths = files(*(folder / kind for folder in folders))
        for i in range(number):
            path = paths[(2 * i + 1) * len(paths) // (2 * number)]
            (subset / kind / f"{i:04}{path.suffix}").symlink_to(path)
    return subset


def grey(path: Path) -> np.ndarray:
    return np.asarray(Image.open(path).convert("L"), float)


@cache
def train(pairs: tuple[Path, ...], *options: Word) -> Path:
    model = new_folder("model") / "model.fsm"
    run(COMMAND, "train", *pairs, "--aligned", "-o", model, *options)
    return model


def convert(direction: str, pictures: Path, *options: Word) -> Path:
    results = new_folder(direction)
    run(COMMAND, direction, pictures, "-o", results, *options)
    return results


def listed(index: Path, top: int, *words: Word) -> list[dict]:
    """The candidates for the sketches among the words."""
    listing = ("--index", index, "--top", top, "--format", "json")
    return list(json.loads(run(COMMAND, "search", *listing, *words, may_skip=True)))


def search(
    sketches: Sequence[Path], photos: Sequence[Path], *options: Word, matcher: str = "best",
    top: int = 1000
) -> list[dict]:
    """The candidates for each sketch. `options` suit both indexing and searching."""
    index = new_folder("index") / "gallery.fsi"
    run(COMMAND, "index", *photos, "-o", index, "--matcher", matcher, *options, may_skip=True)
    return listed(index, top, *sketches, *options)


def eyes_found(*photos: Path) -> list[tuple[Path, np.ndarray]]:
    """The file and the eyes of each face, a row for each eye. A search with any face lists them."""
    found = search([ROOT / "samples" / "astronaut.png"], photos)
    return [(Path(row["file"]), np.reshape(row["eyes"], (2, 2))) for row in found]


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, each row as soon as it is known."""
    print(f"\n## {title}\n\n| {' | '.join(heads)} |\n|{' --- |' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
