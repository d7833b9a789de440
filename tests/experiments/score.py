# SPDX-License-Identifier: GPL-3.0-or-later
"""Score a folder of synthesised faces against a folder of true ones.

    score.py RESULTS TRUTH

Files pair up by stem and every file of TRUTH needs its result, at the same size.
Prints one JSON object of means over the pairs, on 8-bit grey:

    ssim   Wang et al. 2004: 11x11 Gaussian window, sigma 1.5. Rewards blur.
    fsim   Zhang et al. 2011: phase congruency and gradient. Punishes blur.
    scoot  Fan et al. 2019: block co-occurrence texture. Rewards pencil texture.

Needs Debian's python3-numpy, python3-scipy, python3-pil and python3-skimage.
"""

import json
import sys
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import fft, ndimage
from skimage.metrics import structural_similarity


def ssim(a: np.ndarray, b: np.ndarray) -> float:
    return structural_similarity(
        a, b, gaussian_weights=True, sigma=1.5, use_sample_covariance=False, data_range=255
    )


@cache
def log_gabor_bank(shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """Filters indexed [orientation, scale], and each orientation's noise gain."""
    fy, fx = np.meshgrid(*(fft.fftfreq(n) * n / (n - n % 2) for n in shape), indexing="ij")
    radius = np.hypot(fx, fy)
    radius[0, 0] = 1
    wavelengths = np.array([6, 12, 24, 48])[:, None, None]
    rings = np.exp(-0.5 * (np.log(radius * wavelengths) / np.log(0.55)) ** 2)
    rings /= 1 + (radius / 0.45) ** 30
    rings[:, 0, 0] = 0
    headings = (np.arange(4) * np.pi / 4)[:, None, None]
    turn = np.angle(np.exp(1j * (np.arctan2(-fy, fx) - headings)))
    bank = np.exp(-0.5 * (turn * 4 * 1.2 / np.pi) ** 2)[:, None] * rings
    summed = (fft.ifft2(bank.sum(1)).real ** 2).sum((1, 2)) * radius.size
    return bank, summed / (bank[:, 0] ** 2).sum((1, 2))


def phase_congruency(image: np.ndarray) -> np.ndarray:
    bank, noise_gain = log_gabor_bank(image.shape)
    response = fft.ifft2(fft.fft2(image) * bank)
    total = response.sum(1, keepdims=True)
    aligned = response * total.conj() / (abs(total) + 1e-4)
    energy = (aligned.real - abs(aligned.imag)).sum(1)
    noise = np.median(abs(response[:, 0]) ** 2, axis=(1, 2)) / np.log(2)
    rayleigh = np.sqrt(np.pi / 2) + 2 * np.sqrt(2 - np.pi / 2)
    floor = np.sqrt(noise * noise_gain) * rayleigh / 1.7
    return np.maximum(energy - floor[:, None, None], 0).sum(0) / (abs(response).sum((0, 1)) + 1e-12)


def fsim(a: np.ndarray, b: np.ndarray) -> float:
    def slope(image: np.ndarray) -> np.ndarray:
        scharr = np.outer([3, 10, 3], [1, 0, -1]) / 16
        return np.hypot(*(ndimage.convolve(image, k, mode="constant") for k in (scharr, scharr.T)))

    def agreement(x: np.ndarray, y: np.ndarray, floor: float) -> np.ndarray:
        return (2 * x * y + floor) / (x * x + y * y + floor)

    a, b = a.astype(float), b.astype(float)
    pa, pb = phase_congruency(a), phase_congruency(b)
    similarity = agreement(pa, pb, 0.85) * agreement(slope(a), slope(b), 160)
    return float(np.average(similarity, weights=np.maximum(pa, pb)))


def texture(image: np.ndarray) -> np.ndarray:
    """Contrast and energy of the 6-level co-occurrence matrix in each of 4x4 blocks."""
    levels = np.minimum(image.astype(int) * 6 // 255, 5)
    ys, xs = (np.arange(5) * n // 4 for n in image.shape)
    gap = np.subtract.outer(np.arange(6), np.arange(6)).ravel() ** 2
    features = []
    for i, j in np.ndindex(4, 4):
        q = levels[ys[i]:ys[i + 1], xs[j]:xs[j + 1]]
        neighbours = (
            (q[:, :-1], q[:, 1:]),
            (q[1:, :-1], q[:-1, 1:]),
            (q[1:], q[:-1]),
            (q[1:, 1:], q[:-1, :-1]),
        )
        counts = sum(np.bincount((6 * u + v).ravel(), minlength=36) for u, v in neighbours)
        p = np.floor(counts / 4 + 0.5)
        p /= p.sum()
        features += [p @ gap, p @ p]
    return np.array(features)


def scoot(a: np.ndarray, b: np.ndarray) -> float:
    return float(1 / (1 + np.linalg.norm(texture(a) - texture(b))))


def grey(path: Path) -> np.ndarray:
    return np.asarray(Image.open(path).convert("L"))


def score(results: Path, truth: Path) -> dict[str, float]:
    made = {path.stem: path for path in results.iterdir()}
    rows = []
    for path in sorted(truth.iterdir()):
        if path.stem not in made:
            sys.exit(f"no result for {path.name} in {results}")
        a, b = grey(made[path.stem]), grey(path)
        if a.shape != b.shape:
            sys.exit(f"{path.stem}: result is {a.shape}, truth is {b.shape}")
        rows.append((ssim(a, b), fsim(a, b), scoot(a, b)))
    means = np.mean(rows, axis=0).round(4).tolist()
    return {"pairs": len(rows), **dict(zip(("ssim", "fsim", "scoot"), means))}


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(json.dumps(score(Path(sys.argv[1]), Path(sys.argv[2]))))
