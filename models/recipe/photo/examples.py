# SPDX-License-Identifier: GPL-3.0-or-later
"""What the network is given and what it should make, for a step of training."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch

import canvas
from canvas import Array
from chance import Chance
from generator import BACKDROP, CELL, DARK_OFFSET, guide_for
from hands import drawing_of
from poses import CROP, FACE_PLACE, posed
from props import add_props
from sitters import BEARD, CLOTH, HAIR, SKIN, load_all


class Batch(NamedTuple):
    palette: torch.Tensor
    drawing: torch.Tensor
    guide: torch.Tensor
    grey: torch.Tensor  # over the backdrop
    matte: torch.Tensor
    shown: torch.Tensor
    emphasis: torch.Tensor
    chroma: torch.Tensor  # at half the size, as are the parts
    parts: torch.Tensor


def shrunk(planes: Array, factor: int) -> Array:
    return np.stack([cv2.resize(plane, None, fx=1 / factor, fy=1 / factor,
                                interpolation=cv2.INTER_AREA) for plane in planes])


def brushed(chance: Chance, parts: Array) -> Array:
    """Strokes that say what is skin, cloth and hair."""
    size = np.array(parts.shape[:0:-1])
    paths = [chance.numbers.random(2) * size + chance.numbers.normal(0, 7, (3, 2))
             for _ in range(int(chance(1, 7)))]
    strokes = canvas.traced(parts.shape[1:], paths, int(chance(2, 9)))
    return strokes * (np.stack([parts[SKIN], parts[CLOTH], parts[HAIR] + parts[BEARD]]) > 0.7)


class Examples:
    def __init__(self, work: Path, seed: int) -> None:
        self.sitters, self.sheets = load_all(work)
        self.chance = Chance(seed, CROP)

    def example(self, of_face: bool) -> tuple[Array, ...]:
        chance = self.chance
        weights = np.array([one.weight if of_face else one.body_weight for one in self.sitters])
        number = chance.numbers.choice(len(weights), p=weights / weights.sum())
        sitter = self.sitters[number]
        origin = FACE_PLACE
        if not of_face:
            origin = np.array([chance(30, 226),
                               chance(190, 210) if chance.one_in(3) else chance(-30, 60)])
        pose = posed(chance, sitter, self.sheets[number], origin)
        add_props(chance, pose)
        parts = shrunk(pose.parts * pose.matte * pose.shown, 2)
        guide = guide_for(
            CROP, origin, pose.palette, chance.numbers,
            age=sitter.age + chance.normal(3) if chance.one_in(1.6) else None,
            male=sitter.male if chance.one_in(1.6) else 0.5,
            strokes=brushed(chance, shrunk(parts, CELL // 2)) if chance.one_in(6) else None)
        grey = pose.grey()
        logs = np.log(shrunk(np.stack([pose.rgb[0], pose.rgb[2], grey]), 2) + DARK_OFFSET)
        features = pose.area(*canvas.EYES, *canvas.BROWS, canvas.LIPS, canvas.NOSE_BASE)
        emphasis = (0.6 + pose.area(canvas.OVAL) + 3 * canvas.blurred(features, 4)
                    + pose.insisted * (1.5 + 12 * pose.parts[SKIN] ** 2))
        sheets = (drawing_of(chance, pose)[None], guide,
                  (BACKDROP + (grey - BACKDROP) * pose.matte)[None], pose.matte[None],
                  pose.shown[None], emphasis[None], logs[:2] - logs[2], parts)
        mirror = -1 if chance.one_in(2) else 1
        return (pose.palette, *(planes[..., ::mirror] for planes in sheets))

    def batch(self, faces: int, others: int) -> Batch:
        """The crops of faces come first."""
        examples = [self.example(number < faces) for number in range(faces + others)]
        return Batch(*(torch.from_numpy(np.stack(planes, dtype=np.float32))
                       for planes in zip(*examples)))


def write_hands(work: Path, folder: Path, faces: int, hands: int) -> None:
    """NAME.png is a photo on the canvas, and NAME-1.png and so on are drawings that lie on it."""
    sitters, sheets = load_all(work)
    chance = Chance(0, canvas.CANVAS[::-1])
    folder.mkdir(parents=True, exist_ok=True)
    for number in np.argsort([-sitter.weight for sitter in sitters])[:faces]:
        sitter = sitters[number]
        pose = posed(chance, sitter, sheets[number], canvas.BETWEEN_EYES, reshape=0)
        photo = BACKDROP + (pose.rgb - BACKDROP) * pose.matte * pose.shown
        cv2.imwrite(str(folder / f"{sitter.name}.png"),
                    (255 * photo[::-1].transpose(1, 2, 0)).astype(np.uint8))
        for hand in range(1, hands + 1):
            paper = 255 - 220 * drawing_of(chance, pose)
            cv2.imwrite(str(folder / f"{sitter.name}-{hand}.png"), paper.astype(np.uint8))
