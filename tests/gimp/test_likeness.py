# SPDX-License-Identifier: GPL-3.0-or-later
"""The faces that people bring: each is drawn with its own features, or gets a message."""

import numpy as np
import pytest
from PIL import Image, ImageFilter

from gimp import CHECKOUT, GimpError

DATA = CHECKOUT.parent / "shared/data"
needs_data = pytest.mark.skipif(not DATA.exists(),
                                reason="needs the reference data in ../shared/data")


def features(picture, eyes):
    """The shapes between the brows and the chin, without broad light and fine grain."""
    left, right = np.reshape([float(number) for number in eyes.split(",")], (2, 2))
    (x, y), distance = (left + right) / 2, np.linalg.norm(right - left)
    box = x - 0.9 * distance, y - 0.5 * distance, x + 0.9 * distance, y + 1.5 * distance
    inside = np.clip(box, 0, 2 * picture.size).astype(int)
    face = picture.convert("L").crop(inside).resize((90, 100))
    fine, broad = (np.asarray(face.filter(ImageFilter.GaussianBlur(s)), float) for s in (1, 5))
    return (fine - broad).ravel()


def assert_likeness(gimp, picture, tmp_path):
    picture.save(tmp_path / "photo.png")
    image, photo = gimp.open(tmp_path / "photo.png")
    group = gimp.sketch(image, photo)
    [eyes] = gimp.recipe(group)["eyes-drawn"].split(";")[:-1]
    drawing = Image.fromarray(gimp.shown(image, group, "L").astype(np.uint8))
    assert np.corrcoef(features(picture, eyes), features(drawing, eyes))[0, 1] > 0.75
    # The photo itself would pass that. A drawing has marks of no colour, and much bare paper.
    shown = gimp.shown(image, group)
    assert np.ptp(shown, axis=2).max() == 0
    assert (shown == 255).mean() > (np.asarray(picture) == 255).mean() + 0.15


@pytest.mark.parametrize("change", [
    lambda picture: picture,
    lambda picture: picture.rotate(35, Image.BICUBIC),
    lambda picture: picture.crop((0, 0, 168, 300)),
], ids=["glasses", "tilt", "cut-by-the-edge"])
def test_the_sample_keeps_its_likeness(gimp, pictures, tmp_path, change):
    assert_likeness(gimp, change(Image.open(pictures / "hopper.png")), tmp_path)


@needs_data
@pytest.mark.parametrize("name", ["male_11", "female_09", "male_07", "female_52"],
                         ids=["beard", "headscarf", "dark-skin", "white-hair"])
def test_other_sitters_keep_their_likeness(gimp, tmp_path, name):
    picture = Image.open(DATA / f"generated-faces/{name}.jpg").resize((384, 384), Image.LANCZOS)
    assert_likeness(gimp, picture, tmp_path)


@needs_data
def test_a_profile_is_drawn_but_gives_no_photo(gimp):
    image, photo = gimp.open(DATA / "portraits/candid/woman-lost-profile.jpg")
    with pytest.raises(GimpError, match="both eyes in view"):
        gimp.plug_in("photo", image, [photo])
    drawing = gimp.shown(image, gimp.sketch(image, photo), "L")
    assert drawing[200:400, 500:650].mean() < 160 and drawing[:200, :200].min() == 255
