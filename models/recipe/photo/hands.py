# SPDX-License-Identifier: GPL-3.0-or-later
"""Draws a pose as some artist might, never twice alike. Sheets hold darkness: 0 is bare paper."""

import cv2
import numpy as np

import canvas
from canvas import EYE_DISTANCE, FIXED_POINT, Array, blurred, fixed_point, ramp
from chance import Chance
from poses import Pose
from props import write
from sitters import BEARD, CLOTH, HAIR, IRIS, LUMA, PLAIN, SKIN

# Paths through the landmarks, how often a hand draws them, and how hard.
FEATURE_LINES = (
    (canvas.UPPER_LIDS, 0.9, 1.0), (canvas.LOWER_LIDS, 0.7, 0.55), (canvas.CREASES, 0.35, 0.45),
    (canvas.NOSE_WINGS, 0.8, 0.6), ([canvas.NOSE_BASE], 0.55, 0.65), (canvas.BRIDGES, 0.3, 0.3),
    ([canvas.UPPER_LIP], 0.6, 0.5), ([canvas.LOWER_LIP[2:-2]], 0.65, 0.5),
    ([canvas.MOUTH_TOP, canvas.MOUTH_BOTTOM], 0.7, 0.85), ([canvas.JAW[2:-2]], 0.85, 0.7),
)
# Beside the nose, under the eyes, the cheekbones, the temples and under the lip.
HOLLOWS = (
    canvas.BRIDGES, ([226, 110, 23, 26, 245], [446, 339, 253, 256, 465]),
    ([227, 123, 187, 207], [447, 352, 411, 427]), ([54, 21, 162, 127], [284, 251, 389, 356]),
    ([129, 203, 206, 216], [358, 423, 426, 436]), ([83, 18, 313],),
    ([113, 225, 223, 221, 189], [342, 445, 443, 441, 413]),
)
HIGHLIGHTS = ([67, 151, 297], [168, 195, 4], [111, 118], [340, 347], [208, 428],
              [69, 108, 337, 299])


def over(below: Array, above: Array) -> Array:
    return below + above - below * above


def levelled(darkness: Array, head: Array) -> Array:
    """The darkest marks on the head go to 1, as in core/photo/darkroom.cc."""
    return darkness / max(float(np.percentile(head, 99)), 0.25)


class Hand:
    def __init__(self, chance: Chance, pose: Pose) -> None:
        self.chance, self.pose = chance, pose
        self.parts = pose.parts * pose.matte
        self.cheek = float(pose.palette[SKIN] @ LUMA)
        self.grey = pose.grey()
        # Relative to the cheeks, as artists draw any complexion on white paper.
        self.light = np.log((self.grey + 0.06) / (self.cheek + 0.06)) * pose.matte
        self.face = blurred(pose.area(canvas.OVAL), 4)
        self.eyes = pose.area(*canvas.EYES) * (1 - pose.hidden)
        self.lips = pose.area(canvas.LIPS) * (1 - pose.hidden)
        self.features = ramp(blurred(self.eyes + self.lips + pose.area(
            *canvas.BROWS, canvas.NOSE_BASE + [canvas.NOSE_TIP]), 4), 0, 0.25)

    def valleys(self, fine: float, broad: float) -> Array:
        """What is darker than its surroundings."""
        return np.maximum(blurred(self.light, broad) - blurred(self.light, fine), 0)

    def feature_lines(self, width: int, pressure: float, keenness: float) -> Array:
        chance = self.chance
        sheet = np.zeros(self.grey.shape, np.uint8)
        for paths, often, hard in FEATURE_LINES:
            if chance() < often * keenness:
                level = min(255, 255 * hard * pressure * chance(0.6, 1.3))
                points = [fixed_point(self.pose.landmarks[path]) for path in paths]
                broad = max(width, 1 + (hard == 1 and chance.one_in(2)))
                cv2.polylines(sheet, points, False, (level,), broad, cv2.LINE_AA, FIXED_POINT)
        bare = ramp(self.parts[HAIR] + self.parts[BEARD] + self.parts[CLOTH], 0.7, 0.3)
        return sheet * np.float32(1 / 255) * bare * (1 - self.pose.hidden)

    def outlines(self, width: float) -> Array:
        """Round the figure, the hair, the clothes and the irises."""
        chance = self.chance
        marks = np.zeros_like(self.grey)
        for area, often in ((self.pose.matte, 0.9), (self.parts[HAIR], 0.5),
                            (self.parts[CLOTH], 0.85)):
            if chance() < often:
                edge = abs(blurred(area, 2) - 0.5)
                marks = np.maximum(marks, chance(0.5, 1) * ramp(edge, 0.17 * width, 0.03 * width))
        return marks * np.clip(0.9 + 0.3 * chance.noise(10), 0, 1)

    def strokes(self, density: Array, count: int, length: float, width: int) -> Array:
        """They follow the grain of the photo."""
        numbers = self.chance.numbers
        small = cv2.resize(self.light + self.pose.matte, None, fx=0.5, fy=0.5,
                           interpolation=cv2.INTER_AREA)
        dx, dy = cv2.Sobel(small, -1, 1, 0), cv2.Sobel(small, -1, 0, 1)
        along = 1j * np.exp(0.5j * np.arctan2(blurred(2 * dx * dy, 4), blurred(dx**2 - dy**2, 4)))
        rows, columns = small.shape

        def under(sheet: Array, points: Array) -> Array:
            return sheet[np.clip(points.imag / 2, 0, rows - 1).astype(int),
                         np.clip(points.real / 2, 0, columns - 1).astype(int)]

        density = density[::2, ::2]
        points = 2 * (numbers.random(count) * columns + 1j * numbers.random(count) * rows)
        points = points[numbers.random(count) < under(density, points)]
        heading = np.exp(2j * np.pi * numbers.random(len(points)))
        step = length / 5 * numbers.uniform(0.5, 1.5, len(points))
        step = step * np.exp(1j * numbers.normal(0, 0.12, len(points)))
        path = [points]
        for _ in range(5):
            turn = under(along, points)
            heading = turn * np.sign((turn * heading.conj()).real)
            points = points + heading * step * (under(density, points + heading * step) > 0.03)
            path.append(points)
        paths = np.stack([np.real(path).T, np.imag(path).T], 2)
        return canvas.traced(self.grey.shape, list(paths), width)

    def mass_of(self, part: int, depth: float, contrast: float) -> Array:
        """The tone of hair or cloth, which follows its colour only loosely."""
        level = float(self.pose.palette[part] @ LUMA)
        usual = np.log((level + 0.06) / (self.cheek + 0.06))
        relief = blurred(self.light, self.chance(0.5, 2.2)) - float(usual) * self.pose.matte
        return np.clip(depth - contrast * relief, 0.03, 1)

    def modelling(self) -> Array:
        """Shadows that give form, and are not in the photo. None lies where a moustache would."""
        chance = self.chance
        paths = [self.pose.landmarks[path] for group in HOLLOWS if chance.one_in(1.6)
                 for path in group]
        hollows = blurred(canvas.traced(self.grey.shape, paths, int(chance(3, 9))), chance(2.5, 6))
        rim = ramp(blurred(self.face, chance(5, 14)), 1, 0.4)
        shadows = chance(0.1, 0.5) * hollows + chance(0, 0.45) * rim
        if chance.one_in(2):  # all is shaded but the highlights
            lit = canvas.traced(self.grey.shape, [self.pose.landmarks[path] for path in HIGHLIGHTS
                                                  if chance.one_in(1.3)], int(chance(6, 22)))
            lit = ramp(blurred(lit, chance(4, 9)), 0, 0.6) + ramp(self.light, 0, 0.25)
            shadows += chance(0.1, 0.35) * np.maximum(1 - lit, 0)
        return shadows * np.maximum(1 + 0.25 * chance.noise(25) + 0.12 * chance.noise(10), 0)

    def under_the_chin(self) -> Array:
        """The shadow on the neck, and on the turn of the jaw, which is not a beard."""
        chance = self.chance
        face = self.pose.area(canvas.OVAL)
        cast = np.roll(blurred(face, chance(2, 7)), int(chance(6, 30)), 0) * (1 - face)
        jaw = canvas.traced(self.grey.shape, [self.pose.landmarks[canvas.JAW[5:-5]] - [0, 4]], 9)
        return cast * chance(0.1, 0.4) + blurred(jaw, 3) * chance(0, 0.25)

    def shaded(self) -> Array:
        """Rubbed pencil, from a light touch to heavy modelling."""
        chance, parts = self.chance, self.parts
        heavy = chance() ** 1.5
        soft = blurred(self.light, chance(0.7, 2.2))
        skin = np.maximum(chance(-0.15, 0.1) + 0.25 * heavy - soft, 0)
        skin *= chance(0.15, 0.45) + 0.4 * heavy
        skin += self.valleys(chance(1.2, 2.5), chance(6, 12)) * (chance(0, 0.5) + 1.3 * heavy)
        if chance.one_in(1.4):
            skin += self.modelling() * (0.35 + heavy) * (1 - self.eyes)
        if chance.one_in(2):
            skin += self.under_the_chin() * np.maximum(1 + chance(0, 0.6) * chance.hatching(), 0)
        skin *= 1 + chance(0, 0.3) * chance.hatching() * (1 - 0.7 * self.features)
        skin *= 1 - self.lips * chance(-0.3, 0.5)
        skin += chance(0, 0.45) * self.features * ramp(soft, -0.35, -1.2) * (1 - self.lips)
        hair_depth = chance(0.55, 1) - chance(0.3, 0.9) * float(self.pose.palette[HAIR] @ LUMA)
        strands = self.strokes(parts[HAIR] + parts[BEARD], int(chance(500, 2200)),
                               chance(12, 45), 1)
        grain = 1 + chance(0.1, 0.7) * (strands - 0.5) + chance(0, 0.15) * chance.hatching()
        hair = self.mass_of(HAIR, max(hair_depth, 0.15), chance(0.1, 0.5)) * grain
        beard_depth = chance(0.45, 0.9) - 0.7 * float(self.pose.palette[BEARD] @ LUMA)
        beard = self.mass_of(BEARD, max(beard_depth, 0.1), 0.3) * grain + 0.15 * strands
        cloth_depth = chance() * (0.95 - float(self.pose.palette[CLOTH] @ LUMA))
        cloth = self.mass_of(CLOTH, cloth_depth, chance(0.05, 0.35))
        cloth *= 1 + chance(0.1, 0.5) * chance.hatching()
        plain = ramp(self.grey, 0.5, 0.05) * (1 - self.eyes * chance(0.4, 1))
        plain *= 1 - self.lips * ramp(self.light, -0.8, -0.3)
        iris = np.clip(chance(0.35, 0.8) - 0.35 * (self.light + 0.8), 0, 1)
        tone = (parts[SKIN] * skin + parts[HAIR] * hair + parts[BEARD] * beard
                + parts[CLOTH] * cloth + parts[PLAIN] * plain + parts[IRIS] * iris)
        crisp = self.valleys(chance(0.6, 1.1), chance(1.6, 3.5)) * chance(0.5, 2.6)
        crisp *= 1 - chance(0, 0.9) * self.face * (1 - self.features)
        lines = np.maximum(self.feature_lines(1, chance(0.35, 1), 0.9),
                           self.outlines(chance(0.7, 1.4)) * chance(0.25, 0.8))
        lines = np.maximum(lines, self.pose.lines * chance(0, 0.7))
        if chance.one_in(2):  # the eyes and lips are drawn as the hand knows them
            known = blurred(np.maximum(self.lips, self.eyes * (1 - parts[IRIS])), 1)
            known *= chance(0.5, 1)
            tone += known * (self.lips * chance(0.05, 0.35) * (1 - parts[PLAIN]) - tone)
            tone += self.lips * parts[SKIN] * chance(0, 0.08) * chance.upright_streaks()
            crisp *= 1 - known * (1 - blurred(self.pose.area(canvas.MOUTH), 1))
            lines = np.maximum(lines, self.feature_lines(1, chance(0.6, 1.1), 1.4))
        return over(np.clip(tone + crisp, 0, 1), blurred(lines, chance(0.4, 0.9)))

    def hatched(self) -> Array:
        """facesketch's own pencil and charcoal."""
        chance = self.chance
        marks = self.pose.shaded
        lifted = chance(0, 0.8) * self.parts[SKIN] + chance(0, 0.9) * self.parts[CLOTH]
        marks = np.clip(marks - blurred(marks, 8) * lifted * (1 - self.features / 2), 0, 1)
        return over(marks, self.feature_lines(1, chance(0.3, 0.9), 0.6))

    def engraved(self) -> Array:
        """Tone that is broken into lines, as with a pen or a burin."""
        chance = self.chance
        tone = self.shaded()
        screen = 0.5 + 0.25 * np.maximum(chance.hatching(), chance.hatching() - chance(0, 2))
        broken = ramp(tone + screen, 0.85, chance(1.1, 1.5))
        return tone + (broken - tone) * chance(0.3, 0.8) * (1 - 0.6 * self.features)

    def outlined(self) -> Array:
        """Lines alone, with the hair in open strokes."""
        chance, parts = self.chance, self.parts
        width, pressure = int(chance(1, 2.6)), chance(0.6, 1.2)
        creases = ramp(self.valleys(chance(1, 1.6), chance(2.2, 3.2)), *(
            chance(0.035, 0.09) * np.array([1, 1.7])))
        found = creases if chance.one_in(2) else ramp(self.pose.lines, 0.1, chance(0.5, 1))
        kept = ramp(chance.noise(10) + chance(-1, 1.5), -0.3, 0.3)
        kept = np.maximum(kept * (1 - parts[HAIR] * chance(0.3, 1)),
                          self.features * min(chance(0, 1.5), 1))
        marks = np.maximum(found * kept * (1 - self.eyes), self.outlines(0.5 + 0.45 * width))
        marks = np.maximum(marks * pressure,
                           self.feature_lines(int(chance(1, 2.4)), 1.5 * pressure, 1.15))
        brows = self.pose.area(*canvas.BROWS) * (1 - self.pose.hidden)
        brows *= ramp(self.light, -0.1, -0.5)
        dark = 0.35 + 0.65 * ramp(self.grey, 0.6, 0.15)
        hair = self.strokes((parts[HAIR] + parts[BEARD]) * dark, int(chance(250, 2200) / width),
                            chance(20, 70), width)
        scribble = ramp(chance.hatching(), -1.2, 0.8)
        if chance.one_in(3):
            hair = np.maximum(hair, parts[HAIR] * dark * scribble * chance(0.3, 0.9))
        filling = (brows * chance(0.4, 1) + parts[BEARD] * dark * chance(0.3, 0.8)
                   + parts[CLOTH] * dark * chance(0.2, 0.9) * chance.one_in(4)) * scribble
        filling += parts[IRIS] * np.clip(chance(0.3, 0.9) - 0.5 * (self.light + 0.9), 0, 1)
        filling += parts[IRIS] * ramp(blurred(parts[IRIS], 3), 0.5, 0.75) * chance(0, 1.5)
        filling += parts[PLAIN] * ramp(self.grey, 0.2, 0.1) * (1 - self.eyes)
        if chance.one_in(1.8):  # shadows in open hatching
            shadows = self.modelling() + 2 * self.valleys(3, 10) + 0.1 * chance.noise(10)
            shadows += self.under_the_chin() - chance(0.1, 0.35)
            shadows = ramp(shadows, 0, 0.1) * parts[SKIN] * (1 - self.features)
            hatches = shadows * ramp(chance.hatching(), 0.3, 1.1)
            if chance.one_in(2):
                hatches = self.strokes(shadows, int(chance(600, 2000)), chance(8, 22), width)
            filling += hatches * chance(0.4, 1)
        if chance.one_in(3):
            filling += (parts[CLOTH] * ramp(chance.hatching(), 0.5, 1.1) * chance(0.4, 1)
                        * ramp(chance.noise(25), -0.8, 0))
        marks = np.maximum(marks, np.maximum(hair * pressure * chance(0.6, 1), filling))
        return np.minimum(marks, 1)


def left_unfinished(chance: Chance, pose: Pose) -> Array:
    """1 as far as the drawing goes."""
    end = float(pose.landmarks[canvas.CHIN, 1]) + EYE_DISTANCE * chance(0.15, 1.7)
    rows = chance.rows + chance.normal(0.04) * (chance.columns - 128)
    if chance.one_in(2):
        return ramp(rows + 8 * chance.noise(25), end + chance(5, 40), end)
    aside = abs(chance.columns - float(pose.origin[0])) / EYE_DISTANCE - chance(1.6, 2.6)
    return ramp(rows, end + 2, end) * ramp(aside, 0.02, 0)


def clutter(chance: Chance, pose: Pose) -> Array:
    """What lies on the sheet and is no part of the sitter."""
    sheet = np.zeros(pose.matte.shape, np.uint8)
    size = np.array(sheet.shape[::-1])
    if chance.one_in(4):
        for _ in range(int(chance(1, 4))):
            start = chance.numbers.random(2) * size * [1, chance(0.1, 1)] - [40, -8]
            write(chance, sheet, start, int(chance(4, 22)), chance(0.3, 0.8))
    if chance.one_in(4):
        outwards = np.exp(1j * (np.pi / 2 * int(chance(0, 4)) + chance.normal(0.05)))
        ends = outwards * (EYE_DISTANCE * chance(1.4, 2.8) + np.array([-500j, 500j]))
        cv2.polylines(sheet, [(pose.origin + np.c_[ends.real, ends.imag]).astype(np.int32)], False,
                      (255,), int(1 + 12 * chance() ** 3), cv2.LINE_AA)
    outside = 1 - ramp(blurred(pose.matte * pose.drawn, 4), 0, 0.15)
    marks = sheet * np.float32(chance(0.3, 1) / 255) * outside
    if chance.one_in(4.5):
        marks = np.maximum(marks, background(chance, pose) * (1 - pose.matte * pose.drawn))
    return marks


def background(chance: Chance, pose: Pose) -> Array:
    """Toned, stained or hatched, and sometimes within an oval frame."""
    aside = (chance.columns - float(pose.origin[0])) / EYE_DISTANCE
    tone = chance.noise(25) * chance(0, 0.7) + chance.normal(0.3) * aside + chance(0.3, 2)
    tone = ramp(tone, 0, 2) * chance(0.12, 0.85) * (1 + chance(0, 0.2) * chance.noise(4))
    tone *= np.maximum(1 + chance(0, 0.6) * np.maximum(chance.hatching(), chance.hatching() - 1), 0)
    if chance.one_in(4):
        down = (chance.rows - float(pose.origin[1])) / EYE_DISTANCE - chance(0.5, 1.2)
        beyond = np.hypot(aside, 0.78 * down) - chance(2.1, 2.9)
        rings = ramp(np.cos(beyond * chance(12, 30)), 0.6, 0.9) * ramp(beyond, -0.05, 0)
        tone = np.maximum(tone * ramp(beyond, 0, -0.02), rings * chance(0.4, 1))
    return np.minimum(tone, 1)


def on_a_small_sheet(chance: Chance, pose: Pose, marks: Array) -> Array:
    """The paper is smudged towards its edges, and beyond them there is nothing."""
    x, y = ((places - float(origin)) / EYE_DISTANCE
            for places, origin in zip((chance.columns, chance.rows), pose.origin))
    x, y = x + chance.normal(0.03) * y, y + chance.normal(0.03) * x
    end = float(pose.landmarks[canvas.CHIN, 1] - pose.origin[1]) / EYE_DISTANCE + chance(0.05, 1.2)
    inside = np.minimum(np.minimum(x + chance(1.15, 2.2), chance(1.15, 2.2) - x),
                        np.minimum(y + chance(1.3, 2.8), end - y))
    smudge = chance(0, 0.22) * ramp(inside + 0.15 * chance.noise(25), chance(0.1, 0.9), 0)
    return over(marks, smudge) * ramp(inside, 0, 0.015)


def drawing_of(chance: Chance, pose: Pose) -> Array:
    hand = Hand(chance, pose)
    manner = chance.numbers.choice(4, p=[0.56, 0.06, 0.07, 0.31])
    marks = (hand.shaded, hand.hatched, hand.engraved, hand.outlined)[manner]()
    marks = np.clip(np.maximum(marks, pose.insisted), 0, 1) ** chance(0.75, 1.25) * pose.drawn
    if chance.one_in(4):
        marks *= left_unfinished(chance, pose)
    marks = np.maximum(marks, clutter(chance, pose))
    tooth = chance.noise(0.5 if chance.one_in(2) else 0.8)
    marks *= 1 + chance(0, 0.3) * tooth * (1.1 - marks) + 0.08 * chance.noise(25)
    marks += chance(0, 0.02) * tooth + chance(0, 0.025) * chance.noise(25) + chance(-0.01, 0.05)
    if chance.one_in(4):
        marks = on_a_small_sheet(chance, pose, marks)
    # The hand strays a little on the face, and more elsewhere.
    stray = chance(0.3, 1.2) * (1.6 - 0.8 * hand.face)
    places = [exact + stray * (chance.noise(10) + 0.4 * chance.noise(4))
              for exact in (chance.columns, chance.rows)]
    marks = cv2.remap(marks, *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    marks = blurred(np.clip(marks, 0, 1), 0.3 + 0.9 * chance() ** 2)
    if pose.origin[1] > 60 and 60 < pose.origin[0] < marks.shape[1] - 60:
        marks = levelled(marks, marks[::3, ::3])
    return np.minimum(marks * chance(0.85, 1.1), 1.1)
