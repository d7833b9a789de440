# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks that each named source includes only its own module and those listed before it."""

import re
import sys
from pathlib import Path


def modules_of(folder: str) -> list[str]:
    listed = re.search(r"\bmodules = \[([^]]*)", Path(folder, "meson.build").read_text())
    assert listed, f"{folder}/meson.build lists no modules"
    return [f"{folder}/{name}/" for name in re.findall(r"'(\w+)'", listed[1])]


def faults_in(file: str, order: list[str]) -> list[str]:
    own = next((i for i, module in enumerate(order) if file.startswith(module)), None)
    if own is None:
        return [f"{file}: is in no listed module"] if file.startswith(("core/", "plugin/")) else []
    return [
        f"{file}: includes {header}, which is not in {order[own]} or a module before it"
        for header in re.findall(r'^#include "(.+/.+)"', Path(file).read_text(), re.MULTILINE)
        if not header.startswith(tuple(order[:own + 1]))
    ]


def main(files: list[str]) -> int:
    order = modules_of("core") + modules_of("plugin")
    faults = [fault for file in files for fault in faults_in(file, order)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
