# SPDX-License-Identifier: GPL-3.0-or-later
"""Paints on a pose what witnesses describe and the portraits seldom show."""

import cv2
import numpy as np

import canvas
from canvas import EYE_DISTANCE, Array, blurred, filled, ramp, traced
from chance import Chance
from poses import Pose
from sitters import BEARD, CLOTH, HAIR, LUMA, PLAIN, SKIN

SKIN_PLACES = [9, 151, 108, 337, 67, 297, 50, 280, 205, 425, 117, 346, 187, 411, 207, 427, 199, 36]
WHITE = np.ones(3)


def redraw(pose: Pose, where: Array, darkness: Array | float) -> None:
    """What has been covered is in facesketch's drawings no longer."""
    pose.shaded += where * (darkness - pose.shaded)
    pose.lines *= 1 - where


def somewhere_on_skin(chance: Chance, pose: Pose) -> Array:
    return pose.landmarks[chance.numbers.choice(SKIN_PLACES)] + chance.numbers.normal(0, 5, 2)


def stain(pose: Pose, where: Array, kept: tuple[float, float, float], darkness: float) -> None:
    where = where * pose.parts[SKIN] * pose.matte
    pose.rgb *= 1 - where * (1 - np.array(kept, np.float32))[:, None, None]
    pose.insisted = np.maximum(pose.insisted, where * darkness)


def add_moles(chance: Chance, pose: Pose) -> None:
    spots = np.zeros_like(pose.matte)
    for _ in range(int(chance(1, 4))):
        place = somewhere_on_skin(chance, pose).astype(int)
        cv2.circle(spots, place, int(chance(1, 3.6)), (1,), -1)
    stain(pose, blurred(spots, 0.7), (0.48, 0.4, 0.38), chance(0.55, 1))


def add_scar(chance: Chance, pose: Pose) -> None:
    along = chance(6, 12) * np.exp(1j * chance(0, np.pi)) * np.arange(-2, 3)
    path = somewhere_on_skin(chance, pose) + np.c_[along.real, along.imag]
    path += chance.numbers.normal(0, 0.8, path.shape)
    strokes = [path]
    if chance.one_in(2):
        across = 0.35 * (path[1] - path[0])[::-1] * [1, -1]
        strokes += [np.array([point - across, point + across]) for point in path[1:-1]]
    scar = blurred(traced(pose.matte.shape, strokes, int(chance(1, 2.7))), 0.6)
    pose.rgb *= 1 + 0.14 * np.roll(scar, (2, 2), (0, 1)) * pose.parts[SKIN]
    stain(pose, scar, (0.74, 0.58, 0.6), chance(0.5, 0.9))


def add_tattoo(chance: Chance, pose: Pose) -> None:
    centre = somewhere_on_skin(chance, pose)
    if chance.one_in(3):
        centre = pose.landmarks[canvas.CHIN] + [chance(-45, 45), chance(5, 35)]
    ink = np.zeros(pose.matte.shape, np.uint8)
    if chance.one_in(2):
        write(chance, ink, centre - [12, 0], int(chance(1, 5)), chance(0.35, 0.7))
    else:
        angles = np.linspace(0, 2 * np.pi, 2 * int(chance(3, 7)), False)
        turns = np.exp(1j * (angles + chance(0, 6)))
        star = turns * chance(5, 15) * np.resize([1, chance(0.3, 1)], len(turns))
        corners = [(centre + np.c_[star.real, star.imag]).astype(np.int32)]
        cv2.drawContours(ink, corners, 0, (255,), -1 if chance.one_in(2) else 2, cv2.LINE_AA)
    stain(pose, blurred(ink / np.float32(255), 0.6), (0.25, 0.33, 0.42), chance(0.65, 1))


def write(chance: Chance, sheet: Array, start: Array, letters: int, size: float) -> None:
    text = "".join(map(chr, chance.numbers.integers(48, 122, letters)))
    font = cv2.FONT_HERSHEY_SCRIPT_SIMPLEX if chance.one_in(2) else cv2.FONT_HERSHEY_SIMPLEX
    cv2.putText(sheet, text, start.astype(int), font, size, (255,), int(chance(1, 2.4)),
                cv2.LINE_AA)


def add_facial_hair(chance: Chance, pose: Pose) -> None:
    stubble = chance.one_in(2.5)
    shapes = [canvas.BEARD, canvas.BEARD, canvas.GOATEE] if stubble else [
        canvas.MOUSTACHE, canvas.MOUSTACHE, canvas.MOUSTACHE, canvas.GOATEE, canvas.BEARD]
    zone = pose.area(shapes[int(chance(0, len(shapes)))])
    zone *= 1 - ramp(blurred(pose.area([98, 2, 327, 1]), 2), 0, 0.4)
    zone = blurred(zone, 4.5 if stubble else chance(1.5, 3))
    zone *= 1 - blurred(pose.area(canvas.LIPS), 1)
    if stubble:
        hairs = chance.noise(0.5)
        where = zone * chance(0.25, 0.5) * ramp(hairs, -2, 1.6)
    else:
        hairs = 0.45 * chance.upright_streaks() + 0.55 * chance.noise(0.5)
        where = ramp(zone * (1 + 0.3 * hairs), 0.15, chance(0.8, 1.2)) * 0.94
    where *= pose.parts[SKIN] * pose.matte
    if pose.parts[BEARD].sum() < 300:
        pose.palette[BEARD] = np.minimum(pose.palette[HAIR], 0.4 * pose.palette[SKIN])
    light = blurred(pose.grey(), 3) / (pose.palette[SKIN] @ LUMA)
    pose.cover(where, pose.palette[BEARD], BEARD, light * np.exp(-0.35 * hairs + 0.1))
    pose.insisted = np.maximum(pose.insisted, where * chance(0.5, 1) * ramp(hairs, -1.8, 1))


def add_glasses(chance: Chance, pose: Pose) -> None:
    turns = np.linspace(0, 2 * np.pi, 33)
    squareness = chance(0.5, 1)
    rim = np.c_[np.cos(turns), np.sin(turns)]
    rim = np.sign(rim) * abs(rim) ** squareness * [chance(28, 35), chance(17, 29)]
    left, right = canvas.eyes_of(pose.landmarks) + [[-2, 4], [2, 4]]
    rims = [left + rim, right + rim]
    bars = [np.array([rims[0][30], (left + right) / 2 - [0, 10], rims[1][18]]),
            np.array([rims[0][18], pose.landmarks[canvas.JAW[0]] - [2, 16]]),
            np.array([rims[1][30], pose.landmarks[canvas.JAW[-1]] - [-2, 16]])]
    shape = pose.matte.shape
    dark = chance.one_in(2)
    if dark:
        lenses = filled(shape, *rims) * min(1, chance(0.85, 1.3))
        gleam = 0.12 * ramp(chance.noise(10), 0.6, 1.6) + chance(0.05, 0.16)
        pose.cover(lenses, WHITE, PLAIN, gleam)
        redraw(pose, lenses, 0.8)
        pose.insisted = np.maximum(pose.insisted * (1 - lenses), lenses * (chance(.7, 1) - gleam))
        pose.hidden = np.maximum(pose.hidden, lenses)
    frame = traced(shape, rims + bars, int(chance(1, 4.5 if dark else 3.5)))
    pose.rgb *= 1 - 0.2 * np.roll(blurred(frame, 2), 4, 0)
    pose.cover(frame, WHITE, PLAIN, chance(0.06, 0.3) * np.exp(0.3 * chance.noise(4)))
    if not dark and chance.one_in(2):  # the rims are outlined, and not filled in
        frame = 2.5 * abs(blurred(frame, 0.9) - np.roll(blurred(frame, 0.9), 1, 0)) + 0.3 * frame
    pose.insisted = np.maximum(pose.insisted, np.minimum(frame, 1) * chance(0.55, 1))


def add_mask(chance: Chance, pose: Pose) -> None:
    points = pose.landmarks
    top = points[[346, 197, 117]] + [0, chance(-2, 10)]
    jaw = points[canvas.JAW[2:-2]] + [0, 3]
    outline = np.r_[jaw, top]
    shape = pose.matte.shape
    mask = ramp(blurred(filled(shape, outline), 2), 0.35, 0.65)
    nose, chin = points[canvas.NOSE_TIP], points[canvas.CHIN]
    across = np.linspace(-1, 1, 9) * chance(35, 60)
    pleats = [np.c_[nose[0] + across, y - across**2 * chance(0, 0.004)]
              for y in np.linspace(nose[1] + 6, chin[1] - 22, int(chance(0, 5)))]
    straps = [np.array([top[2], points[canvas.JAW[0]] - [3, 8]]),
              np.array([top[0], points[canvas.JAW[-1]] - [-3, 8]])]
    folds = traced(shape, pleats, 1) * mask
    level = chance(0.1, 0.3) if chance.one_in(4) else chance(0.72, 0.92)
    shade = (0.62 + 0.38 * blurred(mask, 12)) * (1 - 0.8 * blurred(folds, 1.3))
    shade *= 1 + 0.6 * np.roll(blurred(folds, 2.5), -4, 0) + 0.025 * chance.noise(10)
    pose.rgb *= 1 - 0.3 * blurred(mask, 3)
    pose.cover(np.maximum(mask, traced(shape, straps, 2)), WHITE, PLAIN, level * shade)
    redraw(pose, mask, np.clip(0.8 - level * shade, 0, 1))
    pose.hidden = np.maximum(pose.hidden, mask)
    marks = traced(shape, [np.r_[outline, outline[:1]], *straps], int(chance(1, 2.5))) + 0.7 * folds
    marks = np.minimum(marks, 1) * chance(0.4, 0.9) + mask * max(0, 0.75 - 1.2 * level)
    pose.insisted = np.maximum(pose.insisted * (1 - mask), np.minimum(marks, 1))


def add_plain_bust(chance: Chance, pose: Pose) -> None:
    """Only the head is drawn. The photo then has the same neck and shirt every time, as the mean of
    many different ones would be a blur."""
    points = pose.landmarks
    face = pose.area(canvas.OVAL)
    ears_end = float(points[[132, 361], 1].mean()) + 6
    head = np.maximum(blurred(face, 0.7), ramp(chance.rows, ears_end + 4, ears_end - 4))
    hair = blurred((pose.parts[HAIR] + pose.parts[BEARD]) * pose.matte, 4)
    head = pose.matte * np.maximum(head, ramp(hair, 0.45, 0.6))
    pieces = cv2.connectedComponents((head > 0.05).astype(np.uint8))[1]
    head *= np.isin(pieces, pieces[face > 0.5])
    middle, chin = float(points[[172, 397], 0].mean()), float(points[canvas.CHIN, 1])
    x, y = abs(chance.columns - middle) / EYE_DISTANCE, (chance.rows - chin) / EYE_DISTANCE
    half = 0.46 * float(abs(points[397, 0] - points[172, 0])) / EYE_DISTANCE
    inside = half + 0.5 * np.maximum(y + 0.15, 0) ** 2 - x
    neck = ramp(inside, -0.01, 0.01) * ramp(y, -1.3, -1.2)
    under_shoulder = y - 0.12 - 0.42 * (x - half) - 2.5 * np.maximum(x - 1.95, 0) ** 2
    beyond_collar = np.hypot(x / (half + 0.07), np.maximum(y - 0.1, 0) / 0.62) - 1
    shirt = ramp(under_shoulder, -0.01, 0.01) * ramp(beyond_collar, -0.015, 0.015)
    shadow = np.roll(blurred(face, 7), 12, 0)
    skin_shade = (0.62 + 0.33 * ramp(inside, 0, 0.5)) * (1 - 0.45 * shadow)
    skin_shade *= 1 - 0.2 * ramp(beyond_collar, -0.12, 0) + 0.012 * chance.noise(0.8)
    cloth_shade = 1.12 - 0.2 * ramp(under_shoulder, 0, 0.7) + 0.025 * chance.noise(0.5)
    cloth_shade *= 1 - 0.25 * ramp(abs(beyond_collar - 0.2), 0.04, 0) + 0.035 * chance.noise(10)
    pose.matte = np.maximum(head, np.maximum(neck, shirt))
    behind = (1 - head) / (pose.matte + 1e-3)
    pose.cover(np.minimum(neck * behind, 1), pose.palette[SKIN], SKIN, skin_shade)
    pose.cover(np.minimum(shirt * behind, 1), pose.palette[CLOTH], CLOTH, cloth_shade)
    pose.matte = np.maximum(head, np.maximum(neck, shirt))
    redraw(pose, 1 - ramp(blurred(head, 1.5), 0, 0.3), 0)
    stub = ramp(y, *(chance(-0.6, 0.4) + np.array([0.1, 0]))) * ramp(inside, -0.06, -0.03)
    pose.drawn = pose.drawn * np.maximum(ramp(blurred(head, 1.5), 0, 0.2), stub * chance.one_in(2))
    pose.shown = np.maximum(pose.shown, ramp(y, -0.1, 0) * (1 - head))


# Each with one chance in so many.
PROPS = ((add_moles, 5), (add_scar, 11), (add_tattoo, 14), (add_glasses, 9), (add_mask, 22),
         (add_plain_bust, 7))


def add_props(chance: Chance, pose: Pose) -> None:
    if pose.male and chance.one_in(5):
        add_facial_hair(chance, pose)
    for add, cases in PROPS:
        if chance.one_in(cases):
            add(chance, pose)
    np.clip(pose.rgb, 0, 1, out=pose.rgb)
