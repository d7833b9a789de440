# SPDX-License-Identifier: GPL-3.0-or-later
"""The methods that Liu et al. compare theirs with. Every array has a face in each row.

A classifier is trained on sketches and their pseudo-sketches, and returns a function that gives
the distance from each probe (rows) to each gallery face (columns).
"""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist

Distances = Callable[[np.ndarray, np.ndarray], np.ndarray]


def standardised(faces: np.ndarray) -> np.ndarray:
    centred = faces - faces.mean(1, keepdims=True)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)


def principal_axes(rows: np.ndarray, energy: float) -> tuple[np.ndarray, np.ndarray]:
    """The leading axes (columns) that hold that share of the energy, and every variance."""
    variances, mixtures = np.linalg.eigh(rows @ rows.T / len(rows))
    variances, mixtures = variances[::-1], mixtures[:, ::-1]
    kept = np.searchsorted(variances.cumsum(), energy * variances.sum()) + 1
    axes = rows.T @ mixtures[:, :kept]
    return axes / np.linalg.norm(axes, axis=0), variances


def in_subspace(axes: np.ndarray) -> Distances:
    return lambda probes, gallery: cdist(probes @ axes, gallery @ axes, "sqeuclidean")


def eigenfaces(sketches: np.ndarray, pseudo: np.ndarray, energy: float) -> np.ndarray:
    faces = np.vstack([sketches, pseudo])
    return principal_axes(faces - faces.mean(0), energy)[0]


def pca(sketches: np.ndarray, pseudo: np.ndarray) -> Distances:
    return in_subspace(eigenfaces(sketches, pseudo, 0.99))


def bayes(sketches: np.ndarray, pseudo: np.ndarray, energy: float) -> Distances:
    """Moghaddam's likelihood of a within-person difference: in the subspace, and from it."""
    axes, variances = principal_axes(sketches - pseudo, energy)
    inside, rest = np.split(variances, [axes.shape[1]])

    def distances(probes: np.ndarray, gallery: np.ndarray) -> np.ndarray:
        beyond = cdist(probes, gallery, "sqeuclidean") - in_subspace(axes)(probes, gallery)
        return in_subspace(axes / np.sqrt(inside))(probes, gallery) + beyond / rest.mean()

    return distances


def lda(sketches: np.ndarray, pseudo: np.ndarray) -> Distances:
    """Enhanced LDA: reduce by PCA, then whiten the within-person scatter. Fewer axes are left
    than there are people, so the between-person scatter would only rotate them."""
    axes = eigenfaces(sketches, pseudo, 0.9)
    gaps = (sketches - pseudo) @ axes
    variances, turn = np.linalg.eigh(gaps.T @ gaps)
    return in_subspace(axes @ turn / np.sqrt(variances))


def eigentransform(photos: np.ndarray, sketches: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Tang and Wang's linear synthesis: the mixture of training photos that best gives a new
    photo, applied to their sketches."""
    centred = photos - photos.mean(0)
    mixtures = (new - photos.mean(0)) @ centred.T @ np.linalg.pinv(centred @ centred.T, 1e-10)
    return mixtures @ (sketches - sketches.mean(0)) + sketches.mean(0)
