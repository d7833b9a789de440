# SPDX-License-Identifier: GPL-3.0-or-later
"""Makes models/photo.onnx, as models/PHOTO.md describes. Start it with make-photo."""

import argparse
from pathlib import Path

import cv2
import torch

from cut_outs import cut_out_all, draw_all
from examples import write_hands
from export import export
from sitters import prepare_all
from training import train

MODELS = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(prog="make-photo", description=__doc__)
    parser.add_argument("data", type=Path, help="holds generated-faces, generated-varied, "
                        "generated-parts and generated-labels.csv")
    parser.add_argument("work", type=Path, help="takes 4 GB; a stopped run goes on from it")
    parser.add_argument("--build", type=Path, default=MODELS.parent / "build")
    parser.add_argument("--facesketch", type=Path, help="another command to draw with")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--hands", type=Path, metavar="FOLDER",
                        help="write photos and simulated drawings of them, and do not train")
    parser.add_argument("--faces", type=int, default=400, help="how many photos --hands writes")
    given = parser.parse_args()
    torch.set_num_threads(given.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)

    networks = given.build / "models"
    if not (given.work / "sitters.pickle").exists():
        photos = [photo for folder in ("generated-faces", "generated-varied")
                  for photo in sorted((given.data / folder).glob("*.jpg"))]
        if not photos:
            parser.error(f"{given.data} holds no generated portraits")
        cut_out_all(photos, given.data / "generated-parts", networks, given.work)
        draw_all(given.facesketch or given.build / "cli" / "facesketch", given.work)
        prepare_all(given.data / "generated-labels.csv", given.work)
    if given.hands:
        write_hands(given.work, given.hands, given.faces, hands=4)
    else:
        train(networks, given.work)
        export(given.work / "checkpoint.pt", MODELS / "photo.onnx")


if __name__ == "__main__":
    main()
