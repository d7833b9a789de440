# SPDX-License-Identifier: GPL-3.0-or-later
"""A sitter made into somebody slightly different, and cropped for one step of training."""

from dataclasses import dataclass

import cv2
import numpy as np

import canvas
from canvas import Array
from chance import Chance
from sitters import BEARD, CLOTH, HAIR, IRIS, LUMA, PLAIN, SKIN, Sitter

CROP = (320, 256)  # rows, columns
FACE_PLACE = np.array([127.5, 139.5])  # of the point between the eyes, in a crop of the face
HAIR_COLOURS = np.array([[28, 24, 22], [78, 54, 38], [148, 146, 142], [184, 156, 114]]) / 255


@dataclass
class Pose:
    """Its sheets run from 0 to 1."""
    rgb: Array  # the channels come first
    matte: Array
    shown: Array  # 0 beyond the edge of the source
    parts: Array
    shaded: Array  # the darkness of facesketch's two drawings
    lines: Array
    landmarks: Array
    origin: Array  # between the eyes
    palette: Array
    male: bool
    drawn: Array  # where the hand is to draw at all
    insisted: Array  # marks that every hand makes
    hidden: Array  # where the features are covered

    def area(self, *outlines: list[int]) -> Array:
        return canvas.filled(self.matte.shape, *(self.landmarks[outline] for outline in outlines))

    def grey(self) -> Array:
        return np.tensordot(LUMA, self.rgb, 1)

    def cover(self, where: Array, colour: Array, part: int, shade: Array | float = 1) -> None:
        """Paints over the photo."""
        self.rgb += where * (colour.astype(np.float32)[:, None, None] * shade - self.rgb)
        self.parts *= 1 - where
        self.parts[part] += where
        self.matte = np.maximum(self.matte, where)


def posed(chance: Chance, sitter: Sitter, sheets: Array, origin: Array, reshape: float = 1) -> Pose:
    """`reshape` is how much the face's proportions change. The drawing changes with the photo, so
    the network learns to keep every shape that is drawn."""
    height = chance(0.75, 0.95) if chance.one_in(8) else np.exp(chance.normal(0.05) + 0.02)
    lean = chance.normal(0.02)
    linear = np.array([[1, -lean], [lean, height**reshape]])
    linear *= np.exp(chance.normal(0.03) * reshape)
    shift = origin + reshape * chance.numbers.normal(0, 1.2, 2) - linear @ canvas.BETWEEN_EYES
    back = cv2.invertAffineTransform(np.c_[linear, shift]).astype(np.float32)
    bend = reshape * chance(0.5, 3)
    bends = [bend * chance.noise(25) for _ in range(2)]
    x, y = chance.columns + bends[0], chance.rows + bends[1]
    maps = cv2.convertMaps(*(row[0] * x + row[1] * y + row[2] for row in back), cv2.CV_16SC2)
    photo, body, marks = (
        cv2.remap(sheet, *maps, how, borderMode=cv2.BORDER_REPLICATE)
        for sheet, how in zip(sheets, (cv2.INTER_CUBIC, cv2.INTER_LINEAR, cv2.INTER_LINEAR)))
    landmarks = sitter.landmarks @ linear.T + shift
    at = tuple(np.clip(landmarks[:, ::-1], 0, np.array(chance.shape) - 1).astype(int).T)
    landmarks -= np.c_[bends[0][at], bends[1][at]]

    exposure = float(np.exp(0.15 + chance.normal(0.22)))
    curve = 1 - np.linspace(1, 0, 256, dtype=np.float32) ** exposure
    *colours, matte = cv2.split(photo)
    matte, hair, beard, cloth, shown, shaded, lines, iris, plain = (
        plane * np.float32(1 / 255) for plane in (matte, *cv2.split(body), *cv2.split(marks)))
    parts = np.stack([1 - hair - beard - cloth - iris - plain, hair, beard, cloth, iris, plain])
    # Hair that the edge of the source cuts off ends soon after it.
    beyond = canvas.ramp(canvas.blurred(shown, 6), 0.1, 0.03) * (chance.rows < origin[1])
    palette = 1 - (1 - sitter.palette) ** exposure
    palette[PLAIN] = sitter.palette[PLAIN]
    any_hair = HAIR_COLOURS[int(chance(0, len(HAIR_COLOURS)))]
    for part, otherwise in ((HAIR, any_hair), (CLOTH, chance(0.15, 0.6)), (BEARD, palette[HAIR]),
                            (IRIS, 0.3 * palette[SKIN])):
        if np.isnan(palette[part, 0]):
            palette[part] = otherwise
    return Pose(np.stack([cv2.LUT(plane, curve) for plane in colours]), matte * (1 - beyond),
                np.maximum(shown, beyond), np.maximum(parts, 0), shaded, lines,
                landmarks.astype(np.float32), origin, palette, sitter.male > 0.5, shown,
                np.zeros_like(matte), np.zeros_like(matte))
