# SPDX-License-Identifier: GPL-3.0-or-later
"""Counts the cases of the last `meson test` in each build folder, naming failures and skips."""

import argparse
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> tuple[str, str]:
    """Returns passed, failed or skipped, and the last line of the reason."""
    for tag, result in (("failure", "failed"), ("error", "failed"), ("skipped", "skipped")):
        element = case.find(tag)
        if element is not None:
            lines = (element.get("message") or element.text or "").strip().splitlines()
            return result, lines[-1] if lines else ""
    return ("skipped" if case.get("status") == "notrun" else "passed"), ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path)
    parser.add_argument("--no-skips", action="store_true", help="fail if a case was skipped")
    arguments = parser.parse_args()

    counts: Counter[str] = Counter()
    for build in arguments.builds:
        for case in ElementTree.parse(build / "meson-logs/testlog.junit.xml").iter("testcase"):
            result, reason = outcome(case)
            counts[result] += 1
            if result != "passed":
                print(f"{result}: {case.get('classname')} {case.get('name')}: {reason}")
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    skipped = arguments.no_skips and counts["skipped"]
    return 1 if counts["failed"] or skipped or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
