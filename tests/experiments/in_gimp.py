# SPDX-License-Identifier: GPL-3.0-or-later
"""The benchmark in both GIMPs, from a script and through the dialogs."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from costs import HOLBEIN, PHOTOS, large, pencil_portrait, small
from laboratory import ROOT, cufs, new_folder, some_pairs, table

sys.path.append(str(ROOT / "tests" / "gimp"))
from desktop import Desktop, until  # noqa: E402
from gimp import INTERACTIVE, Gimp  # noqa: E402


def seconds(call) -> float:
    start = time.monotonic()
    call()
    return time.monotonic() - start


def from_a_script(gimp: Gimp) -> Iterator[tuple[str, float]]:
    looks = {"pencil": {}, "chalk": {"medium": "chalk"}, "watercolour": {"medium": "watercolour"},
             "like a drawing": {"like": HOLBEIN}}
    for size, photo in ("12 megapixels", large()), ("838x1024", small()):
        times = defaultdict(list)
        for _ in range(3):
            for job, options in looks.items():
                image, layer = gimp.open(photo)
                times[job].append(seconds(lambda: gimp.sketch(image, layer, **options)))
                group = gimp.image_get_layers(image)[0]
                if not options:
                    again = seconds(lambda: gimp.sketch(image, group, darkness=1.3))
                    back = seconds(lambda: gimp.plug_in("photo", image, [group], skin="5"))
                    times["drawing it again"].append(again)
                    times["sketch to photo"].append(back)
                    times["ageing"].append(seconds(
                        lambda: gimp.plug_in("revise", image, [layer], age_from=40, age_to=70)))
                gimp.image_delete(image)
        yield from ((f"Script: {job}, {size}", median(own)) for job, own in times.items())
    image, layer = gimp.open(small())
    for run in "first", "second":
        yield f"Script: {run} search of 100 photos", seconds(
            lambda: gimp.plug_in("search", image, [layer], folder=PHOTOS))
    pairs, out = some_pairs(10, cufs("train", ["cuhk"])), new_folder("results")
    yield "Script: converting 10 small photos", seconds(
        lambda: gimp.plug_in("batch", input=pairs / "photos", output=out))
    yield "Script: training on 10 pairs", seconds(
        lambda: gimp.plug_in("train", pairs=pairs, output=out / "style.fsm"))


def through_the_dialog(gimp: Gimp, desktop: Desktop) -> Iterator[tuple[str, float]]:
    for size, photo in ("12 megapixels", large()), ("838x1024", small()):
        image, layer = gimp.open(photo)
        start = time.monotonic()
        running = gimp.start(gimp.plug_in_call("sketch", image, [layer], mode=INTERACTIVE))
        window = desktop.window("^Photo to Sketch$")
        until(lambda: len(window.rings()) == 2, "the eye markers")
        yield f"Dialog: until it shows the face, {size}", time.monotonic() - start
        time.sleep(3)
        window.keys("alt+o")
        yield f"Dialog: from OK to the layers, {size}", seconds(lambda: gimp.finish(running))


def in_gimp() -> None:
    times = []
    for version in "2.10", "3.0":
        console = Gimp(version, new_folder("gimp"))
        try:
            times.append(dict(from_a_script(console)))
        finally:
            console.quit()
        desktop = Desktop()
        windowed = Gimp(version, new_folder("gimp"), "gimp", [f"DISPLAY={desktop.display}"])
        try:
            times[-1].update(through_the_dialog(windowed, desktop))
        finally:
            windowed.quit()
            desktop.close()

    def row(job: str) -> Sequence[object]:
        photo = large() if "megapixels" in job else small()
        drawn = any(word in job for word in ("pencil", "chalk", "watercolour", "again", "OK"))
        ratio = pencil_portrait(photo).seconds / max(each[job] for each in times)
        return job, *(f"{each[job]:.2f} s" for each in times), f"{ratio:.1f}" if drawn else ""

    heads = ["Job", "GIMP 2.10", "GIMP 3.0", "Times Pencil Portrait's speed, at least"]
    table("In GIMP, with the picture open", heads, map(row, times[0]))
