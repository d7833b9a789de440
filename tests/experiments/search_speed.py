# SPDX-License-Identifier: GPL-3.0-or-later
"""The cost of indexing and of a query."""

from collections.abc import Iterator, Sequence

from laboratory import COMMAND, DATA, EXPERIMENT, Word, files, new_folder, run, table, timed

SKETCH = DATA / "cuhk-scans" / "sketches" / "f-005-01.jpg"


def whole_process(*words: Word, rounds: int = 1) -> tuple[float, float]:
    """The seconds and megabytes of the quickest run."""
    return min(timed([COMMAND, *words], rounds))


def query_rows() -> Iterator[Sequence[object]]:
    for faces in (10_000, 100_000, 1_000_000):
        index = new_folder("generated") / "gallery.fsi"
        read, query = map(float, run(EXPERIMENT, "query", faces, index, SKETCH).split())
        seconds, memory = whole_process("search", SKETCH, "--index", index, rounds=5)
        size = index.stat().st_size // faces
        index.unlink()
        times = (f"{1000 * time:.0f} ms" for time in (read, query))
        command = f"{1000 * seconds:.0f} ms, {memory:.0f} MB"
        yield f"{faces:,}", size, *times, f"{query / read:.2f}", command


def index_rows() -> Iterator[Sequence[object]]:
    gallery = DATA / "generated-faces"
    for threads in (1, 2):
        index = new_folder("index") / "gallery.fsi"
        words = ("index", gallery, "-o", index, "--threads", threads)
        first, memory = whole_process(*words)
        again = whole_process(*words)[0]
        yield threads, f"{len(files(gallery)) / first:.0f}", f"{memory:.0f} MB", f"{again:.2f} s"


def speed() -> None:
    """Indexing, and queries of up to 1,000,000 faces (needs 8 GB of memory and 4 GB of disk)"""
    heads = ["Threads", "Pictures a second", "Peak memory", "Again, unchanged"]
    table("Indexing 200 portraits of 768x768 pixels", heads, index_rows())
    heads = ["Faces", "Bytes a face", "Plain read", "Query", "Query / read", "Whole command"]
    table("One query, on generated descriptors in the page cache", heads, query_rows())
