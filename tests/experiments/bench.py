# SPDX-License-Identifier: GPL-3.0-or-later
"""Times facesketch beside G'MIC and GEGL. Start it with build-aux/bench."""

import os
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from costs import HOLBEIN, PHOTOS, Cost
from costs import cost, enlarged, large, ours, pencil_portrait, small
from in_gimp import in_gimp
from laboratory import COMMAND, DATA, EXPERIMENT, MEDIA, ROOT, Word
from laboratory import cufs, files, new_folder, run, some_pairs, start, table
from revise import drafts

STAGES = EXPERIMENT.with_name("stages")


def stages(*words: Word, rounds: int = 1) -> dict[str, float]:
    listings = (run(STAGES, *words).splitlines() for _ in range(rounds))
    runs = [dict(line.split("\t") for line in lines) for lines in listings]
    return {stage: median(float(times[stage]) for times in runs) for stage in runs[0]}


def beside_the_peers() -> None:
    out = new_folder("peers")
    model = out / "model.fsm"

    def row(job: str, own: Cost, peer: str, theirs: Cost) -> Sequence[object]:
        return job, own, peer, theirs, f"{theirs.seconds / own.seconds:.1f}"

    def rows() -> Iterator[Sequence[object]]:
        for size, photo in ("12 megapixels", large()), ("838x1024", small()):
            pencil = pencil_portrait(photo)
            for medium in MEDIA:
                own = ours("sketch", photo, "-o", out / "ours.jpg", "--medium", medium, rounds=5)
                yield row(f"{size}, {medium}", own, "Pencil Portrait", pencil)
        like = ("-o", out / "ours.jpg", "--like", HOLBEIN)
        stylize = ("to_rgb", "stylize[0]", "[1]", "o[0]", out / "gmic.png")
        yield row("838x1024, like a drawing", ours("sketch", small(), *like),
                  "Stylize", cost("gmic", small(), HOLBEIN, *stylize))
        yield row("12 megapixels, like a drawing", ours("sketch", large(), *like),
                  "Pencil Portrait", pencil_portrait(large()))
        copy = cost("gegl", large(), "-o", out / "gegl.jpg", "--", "gegl:photocopy", rounds=3)
        back = ours("photo", out / "ours.jpg", "-o", out / "photo.jpg", "--skin", 5)
        yield row("12 megapixels, sketch to photo", back, "Photocopy", copy)
        for size, photo in ("12 megapixels", large()), ("838x1024", small()):
            older = ours("revise", photo, "-o", out / "older.jpg", "--age-from", 40, "--age-to", 70)
            yield row(f"{size}, ageing", older, "Pencil Portrait", pencil_portrait(photo))
        ours("sketch", small(), "-o", out / "ours.jpg")
        back = ours("photo", out / "ours.jpg", "-o", out / "photo.jpg", "--skin", 5)
        yield row("838x1024, sketch to photo", back, "Pencil Portrait", pencil_portrait(small()))
        training = ours("train", *cufs("train", ["cuhk"]), "-o", model, rounds=1)
        yield "Training on 88 pairs", training, "", "", ""
        hundred = pencil_portrait(*files(PHOTOS))
        for name, style in ("the starter", ""), ("that model", model):
            batch = ("sketch", PHOTOS, "--model", style, "-o")
            both = ours(*batch, out / "two", "--threads", 2)
            yield row(f"100 CUHK photos, {name}", both, "Pencil Portrait", hundred)
        alone = ours(*batch, out / "one", "--threads", 1, rounds=1)
        one, two = ([path.read_bytes() for path in files(out / name)] for name in ("one", "two"))
        if one != two:
            sys.exit("One thread and two gave different pictures.")
        yield row("100 CUHK photos, that model", both, "one thread, same bytes", alone)

    table("The command", ["Job", "facesketch", "Beside", "Its cost", "Times faster"], rows())


def built_without_avx512() -> Path:
    """Without the first of each function's clones, and without Highway's widest targets."""
    folder = ROOT / "build-avx2"
    flags = ["-Dtarget_clones(widest,...)=target_clones(__VA_ARGS__)",
             "-DHWY_BROKEN_TARGETS=(HWY_AVX2-1)"]
    if not (folder / "build.ninja").exists():
        run("meson", "setup", folder, ROOT, "-Dplugin=disabled", "-Dtests=false",
            f"-Dnetworks={ROOT / 'build' / 'models'}", f"-Dcpp_args={flags}")
    run("ninja", "-C", folder, "cli/facesketch")
    return folder / "cli" / "facesketch"


def processors() -> None:
    """The ways take turns in changing order, since the machine's speed drifts and a run
    depends on the one before."""
    out = new_folder("processors")
    narrow = ("env", "OPENCV_CPU_DISABLE=AVX512F,AVX512-COMMON,AVX512-SKX",
              "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F,-AVX512VL", built_without_avx512())
    ways: dict[str, tuple[Sequence[Word], int]] = {
        "Two threads": ([COMMAND], 2), "One thread": ([COMMAND], 1),
        "AVX2, two threads": (narrow, 2), "AVX2, one thread": (narrow, 1)}
    if other := os.environ.get("FACESKETCH_OTHER"):
        ways["The other release"] = [other], 2

    def row(job: str, source: Path, result: str, peer: Cost, rounds: int) -> Sequence[object]:
        times: dict[str, list[float]] = {way: [] for way in ways}
        for turn in range(rounds):
            for way in random.Random(turn).sample(list(ways), len(ways)):
                command, threads = ways[way]
                times[way].append(cost(*command, "sketch", source, "-o", out / result, "--force",
                                       "--threads", threads).seconds)
        return job, *(f"{seconds:.2f} s, {peer.seconds / seconds:.1f}"
                      for seconds in map(median, times.values()))

    table("Pencil: the time, and times Pencil Portrait's speed", ["Job", *ways], [
        row("12 megapixels", large(), "out.jpg", pencil_portrait(large()), 15),
        row("838x1024", small(), "out.jpg", pencil_portrait(small()), 15),
        row("100 CUHK photos", PHOTOS, "all", pencil_portrait(*files(PHOTOS)), 3)])


def corners() -> None:
    out = new_folder("corners")
    portraits, wide = DATA / "portraits", (4000, 3000)
    heic = out / "phone.heic"
    run("vips", "heifsave", large(), heic, "--effort", 0)
    jobs = {
        "PNG out": (large(), "png"),
        "SVG out": (large(), "svg"),
        "SVG for one pen": (large(), "svg", "--medium", "ink", "--pen-width", 0.3),
        "Brushed": (large(), "jpg", "--touch-up", "erase,60,1400,1000,1800,1000",
                    "--touch-up", "less,300,900,3000,2400,3000"),
        "HEIC in": (heic, "jpg"),
        "`--layers`": (large(), "png", "--layers"),
        "A drawn background": (large(), "jpg", "--background", "drawn"),
        "A transparent background": (large(), "png", "--background", "transparent"),
        "A snapshot": (enlarged(portraits / "candid" / "man-cluttered-office.jpg", wide), "jpg"),
        "A crowd": (enlarged(portraits / "groups" / "solvay.jpg", wide), "jpg"),
        "A small photo on A3": (small(), "jpg", "--print-size", "A3", "--framing", "bust"),
    }

    def rows() -> Iterator[Sequence[object]]:
        for job, (photo, extension, *options) in jobs.items():
            own = ours("sketch", photo, "-o", out / f"out.{extension}", *options)
            yield job, own, f"{pencil_portrait(large()).seconds / own.seconds:.0f}"

    table("Pencil at 12 megapixels", ["Job", "Cost", "Times Pencil Portrait's speed"], rows())


def by_stage() -> None:
    photo = large()
    for title, times in (
        ("12-megapixel JPEG", stages("sketch", photo, new_folder("stages") / "out.jpg", rounds=5)),
        ("The dialog's draft after a change", stages("preview", photo, rounds=5)),
        ("Training on 88 pairs", stages("train", *cufs("train", ["cuhk"]))),
    ):
        rows = ([stage, f"{1000 * seconds:.0f} ms"] for stage, seconds in times.items())
        table(title, ["Stage", "Time"], rows)


def growth() -> None:
    out = new_folder("growth")

    def row(job: str, less: Cost, more: Cost) -> Sequence[object]:
        return job, less, more, *(f"{b / a:.1f}" for a, b in zip(less, more))

    def rows() -> Iterator[Sequence[object]]:
        photos = large(), large(10 ** 0.5)
        sizes = (ours("sketch", path, "-o", out / "out.jpg") for path in photos)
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
    parts = {"peers": beside_the_peers, "processors": processors, "corners": corners,
             "gimp": in_gimp, "stages": by_stage, "revising": drafts, "growth": growth}
    if not set(names) <= set(parts):
        sys.exit(f"usage: build-aux/bench [{'] ['.join(parts)}]")
    start()
    for name in names or parts:
        parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
