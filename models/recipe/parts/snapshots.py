# SPDX-License-Identifier: GPL-3.0-or-later
"""Makes something like snapshots of the portraits: several people at many sizes, in other
clothes, over clutter, in poor light and as old prints."""

import cv2
import numpy as np

from portraits import CLOTH, HAIR, SIDE, SKIN, Portrait

SIZE = 256
HAT_WEIGHT = 2.5  # how much more often the few who wear one are seen
SEPIA = np.array([1.08, 0.95, 0.78], "f4")


class Snapshots:
    def __init__(self, portraits: list[Portrait], seed: int) -> None:
        self.portraits = portraits
        weights = np.array([HAT_WEIGHT if one.wears_a_hat else 1 for one in portraits])
        self.chances = weights / weights.sum()
        self.random = np.random.default_rng(seed)

    def chance(self, share: float) -> bool:
        return bool(self.random.random() < share)

    def redressed(self, pixels: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """The clothes in any colour, often that of the hair or the skin, and some with a check."""
        def usual(part: int) -> np.ndarray:
            weights = labels[::4, ::4, part, None] + 1e-4
            return (pixels[::4, ::4] * weights).sum((0, 1)) / weights.sum() + 0.02

        colours = (usual(HAIR), usual(SKIN), self.random.uniform(0.03, 1, 3), np.full(3, 0.9))
        wanted = colours[self.random.choice(4, p=(0.25, 0.15, 0.45, 0.15))].astype("f4")
        light = (pixels[..., 1:2] + 0.02) / usual(CLOTH)[1]
        if self.chance(0.25):
            cells = self.random.uniform(0.4, 1.5, self.random.integers(2, 70, 2)).astype("f4")
            light *= cv2.resize(cells, (SIZE, SIZE), interpolation=cv2.INTER_NEAREST)[..., None]
        cloth = labels[..., CLOTH, None] ** 2
        return pixels + cloth * (np.minimum(np.sqrt(light) * wanted, 1) - pixels)

    def placed(self, scale: float, spread: float) -> tuple[np.ndarray, np.ndarray]:
        portrait = self.portraits[self.random.choice(len(self.portraits), p=self.chances)]
        move = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), self.random.normal(0, 11), scale)
        move[:, 2] += self.random.uniform(-spread, spread, 2) + (SIZE - SIDE) / 2
        pixels, labels = (
            cv2.warpAffine(cv2.GaussianBlur(plane, (0, 0), 0.35 / scale) if scale < 0.6 else plane,
                           move, (SIZE, SIZE), borderMode=border).astype("f4") / 255
            for plane, border in ((portrait.pixels, cv2.BORDER_REFLECT),
                                  (portrait.labels, cv2.BORDER_REFLECT if scale > 0.7 else 0))
        )
        return (self.redressed(pixels, labels) if self.chance(0.5) else pixels), labels

    def clutter(self) -> np.ndarray:
        """Boxes of what lies behind the sitters."""
        picture = np.full((SIZE, SIZE, 3), self.random.random(), "f4")
        for _ in range(self.random.integers(3, 30)):
            portrait = self.portraits[self.random.integers(len(self.portraits))]
            strip = np.s_[:SIDE // 2, :SIDE // 6] if self.chance(0.5) else np.s_[:SIDE // 2, -50:]
            if portrait.labels[strip].any():
                continue
            x, y = self.random.integers(0, SIZE - 20, 2)
            box = picture[y:y + self.random.integers(8, 200), x:x + self.random.integers(8, 200)]
            box[:] = cv2.resize(portrait.pixels[strip], box.shape[1::-1]) / 255
        return picture

    def aged(self, pixels: np.ndarray) -> np.ndarray:
        random = self.random
        gains = np.exp(random.normal(0, 0.06, 3) + random.normal(0, 0.15)).astype("f4")
        pixels = cv2.pow(pixels + 1e-4, np.exp(random.normal(-0.2, 0.28))) * gains
        grey = cv2.transform(pixels, np.full((1, 3), 1 / 3))[..., None]
        if self.chance(0.2):
            pixels = grey * (SEPIA if self.chance(0.4) else np.ones(3, "f4"))
        else:
            pixels = grey + (pixels - grey) * random.uniform(0.6, 1.25)
        if self.chance(0.2):
            pixels = 1 - (1 - pixels) * random.uniform(0.45, 1)
        if self.chance(0.25):
            pixels = cv2.GaussianBlur(pixels, (0, 0), random.uniform(0.5, 1.3))
        return pixels.clip(0, 1)

    def __call__(self) -> tuple[np.ndarray, np.ndarray]:
        """The picture and its labels, from 0 to 1."""
        if self.chance(0.45):
            pixels, labels = self.placed(self.random.uniform(0.75, 1.35), 40)
        else:
            pixels, labels = self.clutter(), np.zeros((SIZE, SIZE, 4), "f4")
            usual = np.exp(self.random.uniform(np.log(0.22), np.log(0.62)))
            for _ in range(self.random.integers(1, round(1.4 / usual) + 1)):
                person, parts = self.placed(usual * self.random.uniform(0.88, 1.12), 90)
                cover = np.clip(parts[..., :3].sum(2, keepdims=True) * 1.3 - 0.2, 0, 1)
                pixels += cover * (person - pixels)
                labels += cover * (parts - labels)
        if self.chance(0.5):
            pixels, labels = pixels[:, ::-1], labels[:, ::-1]
        return self.aged(np.ascontiguousarray(pixels)), labels
