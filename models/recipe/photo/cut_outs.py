# SPDX-License-Identifier: GPL-3.0-or-later
"""Puts each portrait upright on the canvas with its matte, and has facesketch draw it."""

import subprocess
from pathlib import Path

import cv2
import numpy as np
import torch

import canvas
from canvas import Array
from onnx_torch import Network

WINDOW = 192  # pixels, of the detector and the mesh
LEAST_EYE_DISTANCE = 44
LEAST_FACE_LOGIT = 5
MOST_NOSE_OFFSET = 0.5  # eye distances: a head that is turned further is left out
DRAWINGS = {
    "shaded": (["--medium", "pencil"], ["--medium", "charcoal"],
               ["--medium", "pencil", "--looseness", "1.7", "--line-weight", "1.5"]),
    "lines": (["--medium", "ink", "--hatching", "0"],
              ["--medium", "pencil", "--hatching", "0", "--line-weight", "1.4", "--darkness", "2"],
              ["--medium", "ink", "--hatching", "0.4", "--looseness", "1.6"]),
}


def as_batch(picture: Array) -> torch.Tensor:
    return torch.from_numpy(picture).permute(2, 0, 1)[None] / 255


def warped(picture: Array, transform: Array, size: tuple[int, int]) -> Array:
    scale = np.hypot(*transform[0, :2])
    if scale < 0.7:
        picture = canvas.blurred(picture, 0.33 / scale)
    return cv2.warpAffine(picture, transform, size, flags=cv2.INTER_CUBIC,
                          borderMode=cv2.BORDER_REPLICATE)


def window_on(centre: Array, across: Array) -> Array:
    """To a network's window, from the square about `centre` of which `across` is a side."""
    return canvas.transform_between(np.array([centre - across / 2, centre + across / 2]),
                                    np.array([[0, WINDOW / 2], [WINDOW, WINDOW / 2]]))


class Finder:
    def __init__(self, networks: Path) -> None:
        self.detector = Network(networks / "face-detector.onnx")
        self.mesh = Network(networks / "face-mesh.onnx")
        self.matte = Network(networks / "matte.onnx", torch.bfloat16)

    def landmarks(self, picture: Array) -> Array | None:
        """Of the likeliest face."""
        size = np.array(picture.shape[1::-1])
        view = window_on(size / 2, np.array([1.3 * size.max(), 0]))
        boxes, logits = self.detector(2 * as_batch(warped(picture, view, (WINDOW, WINDOW))) - 1)
        best = int(logits.argmax())
        anchor = 4 * (np.array(divmod(best, WINDOW // 4))[::-1] + 0.5)
        offset, extent, left, right = boxes[0, best].numpy().reshape(-1, 2)[:4]
        centre, side, along = anchor + offset, extent.max(), right - left
        for _ in range(2):
            back = cv2.invertAffineTransform(view)
            view = window_on(canvas.moved(centre, back),
                             back[:, :2] @ along * 1.5 * side / np.linalg.norm(along))
            mesh, logit = self.mesh(as_batch(warped(picture, view, (WINDOW, WINDOW))))
            points = mesh.numpy().reshape(-1, 3)[:, :2]
            centre, side = (points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0).max()
            along = np.diff(canvas.eyes_of(points), axis=0)[0]
        found = canvas.moved(points, cv2.invertAffineTransform(view))
        return found if float(logit) > LEAST_FACE_LOGIT else None


def cleaned(matte: Array) -> Array:
    """Without haze, and without scraps that do not hang on the head."""
    solid = cv2.morphologyEx((matte > 0.6).astype(np.uint8), cv2.MORPH_OPEN,
                             cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13)))
    pieces = cv2.connectedComponents(solid)[1]
    x, y = canvas.BETWEEN_EYES.astype(int)
    sitter = ((pieces == pieces[y, x]) & (solid > 0)).astype(np.float32)
    near = canvas.blurred(cv2.dilate(sitter, np.ones((7, 7), np.uint8)), 1.5)
    return canvas.ramp(matte, 0.25, 0.85) * near


def cut_out(finder: Finder, photo: Path, labels: Path, work: Path) -> None:
    picture = cv2.imread(str(photo), cv2.IMREAD_COLOR_RGB)
    landmarks = finder.landmarks(picture)
    if landmarks is None:
        return
    eyes = canvas.eyes_of(landmarks)
    place = canvas.transform_between(eyes, canvas.CANVAS_EYES)
    landmarks = canvas.moved(landmarks, place)
    eye_distance = np.linalg.norm(eyes[1] - eyes[0])
    turn = abs(landmarks[canvas.NOSE_TIP, 0] - canvas.BETWEEN_EYES[0]) / canvas.EYE_DISTANCE
    if eye_distance < LEAST_EYE_DISTANCE or turn > MOST_NOSE_OFFSET:
        return
    upright = warped(picture, place, canvas.CANVAS)
    shown = cv2.warpAffine(np.full(picture.shape[:2], 255, np.uint8), place, canvas.CANVAS)
    parts = cv2.resize(cv2.imread(str(labels), cv2.IMREAD_COLOR_RGB), picture.shape[1::-1])
    parts = warped(parts, place, canvas.CANVAS)
    matte = finder.matte(as_batch(upright))[0][0, 0].float().numpy()
    surely = canvas.ramp(canvas.blurred(parts.sum(2, np.float32), 3), 230, 250)
    matte = np.round(255 * cleaned(np.maximum(matte, surely))).astype(np.uint8)
    cv2.imwrite(str(work / "cut-outs" / f"{photo.stem}.png"),
                np.dstack([upright[..., ::-1], matte]))
    np.savez_compressed(work / "cut-outs" / photo.stem, landmarks=landmarks, shown=shown,
                        parts=parts, eye_distance=eye_distance, turn=turn)


def cut_out_all(photos: list[Path], labels: Path, networks: Path, work: Path) -> None:
    (work / "cut-outs").mkdir(parents=True, exist_ok=True)
    finder = Finder(networks)
    for photo in photos:
        cut_out(finder, photo, labels / f"{photo.stem}.png", work)


def draw_all(facesketch: Path, work: Path) -> None:
    """Each cut-out gets one drawing of each kind. The manners take turns."""
    files = sorted((work / "cut-outs").glob("*.png"))
    for kind, manners in DRAWINGS.items():
        for first, manner in enumerate(manners):
            # It fails for the few in which it finds no face, and those are left out.
            subprocess.run([facesketch, "sketch", *files[first::len(manners)], *manner, "--force",
                            "--fade", "0", "--paper", "white", "--pigment", "black",
                            "--threads", "1", "-o", work / kind], check=False)
