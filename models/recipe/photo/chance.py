# SPDX-License-Identifier: GPL-3.0-or-later
"""Random numbers, and random sheets that are cut from a stock so that they cost nothing."""

import cv2
import numpy as np

from canvas import Array, blurred

STOCK_SIDE = 1024
NOISE_SCALES = (0.5, 0.8, 1.5, 4, 10, 25)  # sigmas, in pixels
HATCH_ANGLES = (-65, -45, -25, 0, 25, 45, 65, 90)


class Chance:
    def __init__(self, seed: int, shape: tuple[int, int]) -> None:
        self.numbers = np.random.default_rng(seed)
        self.shape = shape
        self.rows, self.columns = np.mgrid[:shape[0], :shape[1]].astype(np.float32)
        white = self.numbers.standard_normal((STOCK_SIDE, STOCK_SIDE), np.float32)
        self.noises = {scale: standardised(blurred(white, scale)) for scale in NOISE_SCALES}
        self.hatches = [streaked(white, angle, width, length) for angle in HATCH_ANGLES
                        for width, length in ((0.55, 5), (0.9, 10))]

    def __call__(self, least: float = 0, most: float = 1) -> float:
        return least + (most - least) * self.numbers.random()

    def one_in(self, cases: float) -> bool:
        return self() * cases < 1

    def normal(self, deviation: float) -> float:
        return deviation * self.numbers.standard_normal()

    def piece_of(self, stock: Array) -> Array:
        top, left = (int(self(0, STOCK_SIDE - side)) for side in self.shape)
        return stock[top:top + self.shape[0], left:left + self.shape[1]]

    def noise(self, scale: float) -> Array:
        """With a deviation of 1, as are the streaks."""
        return self.piece_of(self.noises[scale])

    def hatching(self) -> Array:
        return self.piece_of(self.hatches[int(self(0, len(self.hatches)))])

    def upright_streaks(self) -> Array:
        return self.piece_of(self.hatches[-2])


def standardised(sheet: Array) -> Array:
    return (sheet - sheet.mean()) / sheet.std()


def streaked(white: Array, degrees: float, width: float, length: float) -> Array:
    y, x = np.mgrid[-20:21, -20:21]
    turned = (x + 1j * y) * np.exp(1j * np.radians(degrees))
    kernel = np.exp(-0.5 * ((turned.real / length) ** 2 + (turned.imag / width) ** 2))
    return standardised(cv2.filter2D(white, -1, kernel))
