# SPDX-License-Identifier: GPL-3.0-or-later
"""Makes a sitter of each cut-out: evenly lit, divided into parts, and described."""

import csv
import pickle
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

import canvas
from canvas import Array, blurred, filled, ramp

# What a pixel can be. The plain part has no colour: teeth, the whites of the eyes, lenses, masks.
SKIN, HAIR, BEARD, CLOTH, IRIS, PLAIN = range(6)
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
IRIS_RADIUS = 0.095 * canvas.EYE_DISTANCE
# The portraits with a hat, and with a hood or a scarf that hides all the hair (model-labelled).
HATS, HOODS = (Path(__file__).with_name(file).read_text(encoding="ascii").split()
               for file in ("hats.txt", "hoods.txt"))
LEAST_MOUSTACHE = 0.2  # of the upper lip. A beard with less is the shadow under a shaven chin
ROWS, COLUMNS = np.mgrid[:canvas.CANVAS[1], :canvas.CANVAS[0]].astype(np.float32)


@dataclass
class Sitter:
    name: str
    landmarks: Array
    palette: Array  # RGB from 0 to 1 for each part; NaN where there is none of it
    age: float
    male: float
    weight: float  # how often the face is shown
    body_weight: float  # and how often the rest


def mean_near(values: Array, where: Array, sigma: float) -> Array:
    return blurred(values * where, sigma) / (blurred(where, sigma) + 1e-4)


def median_of(picture: Array, where: Array, least: int) -> Array:
    chosen = np.flatnonzero(where > 0.6)
    if len(chosen) < least:
        return np.full(3, np.nan, np.float32)
    return np.median(picture.reshape(-1, 3)[chosen[::1 + len(chosen) // 2000]], 0)


def irises_in(grey: Array, landmarks: Array) -> Array:
    """The darkest disc between each pair of lids."""
    irises = np.zeros_like(grey)
    for eye in canvas.EYES:
        opening = filled(grey.shape, landmarks[eye])
        x, y = landmarks[eye].mean(0)
        level = mean_near(grey, opening, 3.5) + 0.004 * abs(COLUMNS - x) + (opening < 0.5)
        x = float(level[round(y)].argmin())
        disc = ramp(np.hypot(COLUMNS - x, ROWS - y + 1), IRIS_RADIUS + 0.7, IRIS_RADIUS - 0.7)
        irises += disc * opening
    return np.minimum(irises, 1)


def beard_in(rgb: Array, landmarks: Array, cheek: Array) -> Array:
    """What is rough, and darker or greyer than the cheeks, where a beard can grow."""
    outline = landmarks[canvas.BEARD]
    longer = outline + [0, 0.45 * canvas.EYE_DISTANCE]
    zone = filled(rgb.shape, outline, longer) * (1 - filled(rgb.shape, landmarks[canvas.LIPS]))
    logs, usual = np.log(rgb + 0.06), np.log(cheek + 0.06)
    light = logs @ LUMA
    rough = mean_near(np.minimum(abs(light - blurred(light, 1.2)), 0.06), zone, 4)
    darker = mean_near(usual @ LUMA - light, zone, 2)
    greyer = 1 - mean_near(logs[..., 0] - logs[..., 2], zone, 2) / max(usual[0] - usual[2], 0.2)
    unlike = np.maximum(ramp(darker, 0.3, 0.8), ramp(greyer, 0.2, 0.55))
    beard = blurred(zone, 1.5) * ramp(rough, 0.023, 0.035) * unlike
    # A crease or the shadow under the jaw is narrower.
    return blurred(cv2.morphologyEx(beard, cv2.MORPH_OPEN, np.ones((6, 6), np.uint8)), 1)


def with_crown_settled(skin: Array, cloth: Array, hair: Array, face: Array,
                       name: str) -> tuple[Array, Array, Array]:
    """The labels often mistake hats and hair for each other, and a straw hat for skin."""
    crown = ramp(ROWS, canvas.BETWEEN_EYES[1] - 5, canvas.BETWEEN_EYES[1] - 25)
    if name in HATS + HOODS:
        brim = ramp(blurred(face, 16), 0.05, 0.01) * ramp(ROWS - canvas.BETWEEN_EYES[1], 40, 25)
        straw = skin * np.maximum(brim, crown * ramp(blurred(face, 6), 0.3, 0.05))
        felt = hair if name in HOODS else hair * np.maximum(brim, crown)
        return skin - straw, cloth + straw + felt, hair - felt
    stray = cloth * crown * ramp(canvas.BETWEEN_EYES[1] - ROWS - 40 * face, 0, 10)  # not glasses
    hairy = blurred(hair, 8) / (blurred(hair + skin * face, 8) + 1e-3)
    hairy = np.maximum(hairy, 1 - ramp(blurred(skin, 8), 0, 0.2))
    return skin + stray * (1 - hairy), cloth - stray, hair + stray * hairy


def parts_of(rgb: Array, labels: Array, landmarks: Array, row: dict[str, str]) -> Array:
    """A sheet for each part. They add up to 1."""
    shape = rgb.shape
    grey = rgb @ LUMA
    cheek = median_of(rgb, filled(shape, *(landmarks[side] for side in canvas.CHEEKS)), 1)
    # The labels are coarse, so they are drawn towards the pixels that have their colours.
    votes = []
    face = blurred(filled(shape, landmarks[canvas.OVAL]), 2)
    soft = blurred(rgb, 0.8)
    skin, cloth, hair = cv2.split(labels * np.float32(1 / 255))
    like_cheek = ramp(cv2.transform(abs(soft / (cheek + 0.02) - 1), np.ones((1, 3))), 0.9, 0.4)
    for label in (np.maximum(skin, face * like_cheek), cloth, hair):
        near = blurred(rgb * label[..., None] ** 2, 12) / (blurred(label**2, 12)[..., None] + 1e-5)
        apart = cv2.transform((soft - near) ** 2, np.ones((1, 3)))
        votes.append((blurred(label, 2) ** 2 + 1e-3 * blurred(label, 14) + 1e-7) / (apart + 0.02))
    skin, cloth, hair = votes / sum(votes)
    skin, cloth, hair = with_crown_settled(skin, cloth, hair, face, row["name"])
    parts = np.stack([skin, hair, 0 * skin, cloth, 0 * skin, 0 * skin])

    def cover(part: int, where: Array) -> None:
        parts[:] *= 1 - where
        parts[part] += where

    if float(row["estimated_male"]) > 0.6:
        lower_face = face * ramp(ROWS, *(landmarks[canvas.NOSE_TIP, 1] + [-10, 10]))
        beard = beard_in(rgb, landmarks, cheek) * (1 - cloth * (1 - face))
        beard = np.maximum(beard, hair * lower_face)
        if beard[filled(shape, landmarks[canvas.MOUSTACHE]) > 0.5].mean() > LEAST_MOUSTACHE:
            # What hangs from a long beard is labelled as hair or cloth.
            below = filled(shape, landmarks[canvas.GOATEE] + [0, 0.9 * canvas.EYE_DISTANCE])
            hanging = hair + cloth * ("long white beard" in row["captions"])
            cover(BEARD, np.maximum(beard, hanging * blurred(below, 5)))
    cover(PLAIN, cloth * face * ramp(abs(ROWS - canvas.BETWEEN_EYES[1] - 5), 34, 26))
    eyes = filled(shape, *(landmarks[eye] for eye in canvas.EYES))
    if "sunglasses" in row["captions"]:
        lenses = ramp(blurred(eyes, 12), 0.005, 0.03) * ramp(grey / (cheek @ LUMA + 0.02), 0.8, 0.5)
        cover(PLAIN, np.maximum(lenses, eyes))
    else:
        cover(PLAIN, 0.8 * eyes)
        cover(IRIS, irises_in(grey, landmarks))
    not_red = ramp(rgb[..., 1] / (rgb[..., 0] + 0.02), 0.6, 0.75)
    cover(PLAIN, 0.8 * filled(shape, landmarks[canvas.MOUTH]) * not_red)
    return parts


def evenly_lit(rgb: Array, skin: Array, landmarks: Array) -> tuple[Array, float]:
    """Only bare skin tells where the light falls, so beards, brows and lenses stay as dark as they
    are. Also gives how uneven the light was."""
    features = [landmarks[part] for part in (*canvas.EYES, *canvas.BROWS, canvas.LIPS)]
    bare = ramp(skin, 0.7, 0.95) * (1 - ramp(blurred(filled(rgb.shape, *features), 2), 0, 0.3))
    face = filled(rgb.shape, landmarks[canvas.OVAL])
    light = np.log(rgb @ LUMA + 0.04)
    on_face = light[bare * face > 0.5]
    usual = np.percentile(on_face, 62)
    wanted = usual - 0.22 * (1 - blurred(face, 5))
    broad = np.clip(mean_near(wanted - light, bare, 15), -0.35, 0.9)
    gain = 0.82 * broad * ramp(blurred(bare, 15), 0, 0.15)
    gain *= 0.4 + 0.6 * blurred(skin + face * (1 - skin), 3)
    gain += 0.25 * bare * np.clip(blurred(wanted - light - gain, 1.5), -0.5, 0.7)
    return (rgb + 0.04) * np.exp(gain)[..., None] - 0.04, float(on_face.std())


def in_white_light(rgb: Array, cheek: Array) -> Array:
    """Gives the cheeks most of the hue that skin of their lightness usually has."""
    level = float(cheek @ LUMA)
    usual = 1 + np.interp(level, [0.35, 0.85], [1, 0.4]) * np.array([0.29, -0.09, -0.3])
    return rgb * ((usual * level / (cheek + 0.01)) ** 0.6).astype(np.float32)


def prepared(name: str, work: Path, row: dict[str, str]) -> tuple[Sitter, Array] | None:
    """With three sheets of four channels: the photo and its matte; hair, beard, cloth and what the
    source showed; the two drawings, irises and the plain part. None if the photo is of no use."""
    drawings = [work / kind / f"{name}.png" for kind in ("shaded", "lines")]
    if not all(file.exists() for file in drawings):
        return None
    found = np.load(work / "cut-outs" / f"{name}.npz")
    landmarks, shown = found["landmarks"].astype(np.float32), found["shown"] / np.float32(255)
    picture = cv2.imread(str(work / "cut-outs" / f"{name}.png"), cv2.IMREAD_UNCHANGED)
    rgb = cv2.cvtColor(picture, cv2.COLOR_BGRA2RGB) / np.float32(255)
    matte = picture[..., 3] / np.float32(255)
    cheeks = filled(rgb.shape, *(landmarks[side] for side in canvas.CHEEKS))
    cheek = median_of(rgb, cheeks, 1)
    face = filled(rgb.shape, landmarks[canvas.OVAL]) > 0.5
    if cheek[0] < 1.1 * cheek[2] + 0.02 or (matte * shown)[face].mean() < 0.97:
        return None
    male = float(row["estimated_male"])
    parts = parts_of(rgb, found["parts"], landmarks, row)
    if parts[SKIN][face].mean() < 0.35:
        return None
    rgb, unevenness = evenly_lit(in_white_light(rgb, cheek), parts[SKIN] * matte, landmarks)
    brightest = float(np.percentile(rgb[..., 0][face], 99))
    rgb = np.clip(rgb * min(max(0.8 / brightest, 1) ** 0.75, 1.9), 0, 1)
    palette = np.array([median_of(rgb, part * matte * shown, least)
                        for part, least in zip(parts, (1, 300, 150, 300, 20, 1))], np.float32)
    palette[SKIN], palette[PLAIN] = median_of(rgb, cheeks, 1), 0.5
    sharpness = np.interp(found["eye_distance"], [45, 80], [0.15, 1])
    weight = (0.1 + np.exp(-(unevenness / 0.33) ** 2)) * np.interp(found["turn"], [.1, .4], [1, .4])
    weight *= (0.7 + 0.6 * male) * np.interp(shown[50:400, 80:-80].mean(), [0.75, 1], [0.4, 1])
    weight *= np.interp(brightest, [0.3, 0.7], [0.4, 1])
    weight *= 0.2 if "tongue" in row["captions"] else 1
    weight *= 0.5 if name.startswith("sdxl") else 1  # many of those look painted
    weight *= 1.3 if name in HATS + HOODS else 1
    # The estimated ages are pulled towards 30.
    age = float(np.interp(float(row["estimated_age"]), [12, 20, 28, 56, 70], [2, 14, 28, 70, 85]))
    marks = [1 - cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) / np.float32(255) for file in drawings]
    sheets = [np.dstack([rgb, matte]), np.dstack([*parts[HAIR:IRIS], shown]),
              np.dstack([*marks, *parts[IRIS:]])]
    return (Sitter(name, landmarks, palette, age, male, weight * sharpness,
                   weight * (0.05 + shown[400:].mean())),
            np.round(255 * np.clip(sheets, 0, 1)).astype(np.uint8))


def prepare_all(table: Path, work: Path) -> None:
    with table.open(encoding="utf-8") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    sitters = []
    with (work / "sheets.raw").open("wb") as sheets:
        for name in sorted(file.stem for file in (work / "cut-outs").glob("*.npz")):
            if made := prepared(name, work, rows[name]):
                sitters.append(made[0])
                sheets.write(made[1].tobytes())
    (work / "sitters.pickle").write_bytes(pickle.dumps(sitters))


def load_all(work: Path) -> tuple[list[Sitter], Array]:
    sitters = pickle.loads((work / "sitters.pickle").read_bytes())
    shape = (len(sitters), 3, *canvas.CANVAS[::-1], 4)
    return sitters, np.asarray(np.memmap(work / "sheets.raw", np.uint8, "r", shape=shape))
