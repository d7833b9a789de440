# SPDX-License-Identifier: GPL-3.0-or-later
"""Where a face lies for the photo network, and its parts as paths through the landmarks."""

from typing import TypeAlias

import cv2
import numpy as np

Array: TypeAlias = np.ndarray

EYE_DISTANCE = 80  # pixels, as in core/photo/darkroom.cc
CANVAS = (448, 560)
BETWEEN_EYES = np.array([223.5, 207.5])
CANVAS_EYES = BETWEEN_EYES + [[-EYE_DISTANCE / 2, 0], [EYE_DISTANCE / 2, 0]]

# Numbers of MediaPipe's mesh points. Pairs have the viewer's left first.
CHIN, NOSE_TIP, UNDER_NOSE = 152, 1, 2
UPPER_LIDS = ([33, 246, 161, 160, 159, 158, 157, 173, 133],
              [263, 466, 388, 387, 386, 385, 384, 398, 362])
LOWER_LIDS = ([33, 7, 163, 144, 145, 153, 154, 155, 133],
              [263, 249, 390, 373, 374, 380, 381, 382, 362])
EYES = tuple(upper + lower[::-1] for upper, lower in zip(UPPER_LIDS, LOWER_LIDS))
CREASES = ([247, 30, 29, 27, 28, 56, 190], [467, 260, 259, 257, 258, 286, 414])
BROWS = ([70, 63, 105, 66, 107, 55, 65, 52, 53, 46],
         [300, 293, 334, 296, 336, 285, 295, 282, 283, 276])
CHEEKS = ([117, 118, 101, 36, 205, 187, 123], [346, 347, 330, 266, 425, 411, 352])
BRIDGES = ([55, 193, 122, 196, 236, 198], [285, 417, 351, 419, 456, 420])
NOSE_WINGS = ([209, 49, 48, 64, 98], [429, 279, 278, 294, 327])
NOSE_BASE = [240, 60, 20, 94, 250, 290, 460]
UPPER_LIP = [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291]
LOWER_LIP = [61, 146, 91, 181, 84, 17, 314, 405, 321, 375, 291]
LIPS = UPPER_LIP + LOWER_LIP[::-1]
MOUTH_TOP = [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308]
MOUTH_BOTTOM = [78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308]
MOUTH = MOUTH_TOP + MOUTH_BOTTOM[::-1]
JAW = [234, 93, 132, 58, 172, 136, 150, 149, 176, 148, 152,
       377, 400, 378, 379, 365, 397, 288, 361, 323, 454]
OVAL = JAW + [356, 389, 251, 284, 332, 297, 338, 10, 109, 67, 103, 54, 21, 162, 127]
MOUSTACHE = [57, 186, 165, 98, 2, 327, 391, 410, 287] + UPPER_LIP[::-1]
BEARD = JAW[1:-1] + [376, 427, 423, 327, 2, 98, 203, 207, 147]
GOATEE = [57, 186, 165, 98, 2, 327, 391, 410, 287, 422, 431, 378, 377, 152, 148, 149, 211, 202]

FIXED_POINT = 3  # bits of a pixel's fraction that OpenCV's drawing is given


def eyes_of(landmarks: Array) -> Array:
    return np.array([landmarks[eye].mean(0) for eye in EYES])


def transform_between(eyes: Array, places: Array) -> Array:
    """The rotation, scaling and shift that puts two points in two places."""
    given, wanted = eyes @ [1, 1j], places @ [1, 1j]
    turn = (wanted[1] - wanted[0]) / (given[1] - given[0])
    shift = wanted[0] - turn * given[0]
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


def moved(points: Array, transform: Array) -> Array:
    return points @ transform[:, :2].T + transform[:, 2]


def fixed_point(points: Array) -> Array:
    return np.round(points * (1 << FIXED_POINT)).astype(np.int32)


def filled(shape: tuple[int, ...], *outlines: Array) -> Array:
    """From 0 to 1."""
    sheet = np.zeros(shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillPoly(sheet, [fixed_point(outline)], (255,), cv2.LINE_AA, FIXED_POINT)
    return sheet * np.float32(1 / 255)


def blurred(sheet: Array, sigma: float) -> Array:
    """A wide blur is made on a reduced sheet."""
    if sigma < 4:
        return cv2.GaussianBlur(sheet, (0, 0), sigma)
    small = cv2.resize(sheet, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), sigma / 4), sheet.shape[1::-1])


def ramp(values: Array, start: float, end: float) -> Array:
    """0 at `start`, 1 at `end`, and level beyond them."""
    return np.clip((values - np.float32(start)) * np.float32(1 / (end - start)), 0, 1)


def traced(shape: tuple[int, ...], paths: list[Array], width: int) -> Array:
    """From 0 to 1."""
    sheet = np.zeros(shape[:2], np.uint8)
    cv2.polylines(sheet, [fixed_point(path) for path in paths], False, (255,), width, cv2.LINE_AA,
                  FIXED_POINT)
    return sheet * np.float32(1 / 255)
