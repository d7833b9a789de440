# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the named experiments, or all of them. Start it with build-aux/reproduce."""

import sys
from collections.abc import Callable

import casework
import photo
import recognition
import revise
import search_speed
import snapshots
import synthesis
from laboratory import start

GROUPS: dict[str, list[Callable[[], None]]] = {
    "synthesis": [
        synthesis.sketches,
        synthesis.photos,
        synthesis.pairs,
        synthesis.sweeps,
        synthesis.eyes,
        synthesis.media,
        synthesis.like,
    ],
    "photo": [photo.likeness, photo.novelty, photo.complexion],
    "revising": [revise.scales, revise.children, revise.seniors],
    "snapshots": [snapshots.matte, snapshots.turned, snapshots.second],
    "recognition": [
        recognition.liu,
        recognition.wang,
        recognition.matchers,
        recognition.transfer,
        recognition.loose,
        casework.casework,
    ],
    "benchmark": [search_speed.speed],
}
PARTS = {part.__name__: [part] for parts in GROUPS.values() for part in parts} | GROUPS


def usage() -> str:
    lines = ["usage: build-aux/reproduce [GROUP or PART]...", "Default: synthesis recognition"]
    for group, parts in GROUPS.items():
        lines += ["", group, *(f"  {part.__name__:12}{part.__doc__}" for part in parts)]
    return "\n".join(lines)


def main(names: list[str]) -> None:
    if names == ["--help"]:
        print(usage())
        return
    if not set(names) <= set(PARTS):
        sys.exit(usage())
    start()
    for name in names or ["synthesis", "recognition"]:
        for part in PARTS[name]:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
