# SPDX-License-Identifier: GPL-3.0-or-later
"""A group is drawn again after its image has been edited, and its corrections follow."""

import random

import numpy as np
import pytest

from conftest import difference

HORIZONTAL, VERTICAL = 0, 1


def size_of(gimp, image):
    get = "image_get_" if gimp.new else "image_"
    return getattr(gimp, get + "width")(image), getattr(gimp, get + "height")(image)


def scale(gimp, image, factor):
    gimp.image_scale(image, *(round(factor * side) for side in size_of(gimp, image)))


def crop(gimp, image):
    width, height = size_of(gimp, image)
    gimp.image_crop(image, width - 22, height - 14, 16, 6)


# Each returns the image to go on with, if that is another.
EDITS = {
    "flip": lambda gimp, image: gimp.image_flip(image, HORIZONTAL) and None,
    "upend": lambda gimp, image: gimp.image_flip(image, VERTICAL) and None,
    "turn": lambda gimp, image: gimp.image_rotate(image, 0) and None,
    "enlarge": lambda gimp, image: scale(gimp, image, 1.3),
    "shrink": lambda gimp, image: scale(gimp, image, 0.85),
    "crop": crop,
    "duplicate": lambda gimp, image: gimp.image_duplicate(image),
}


def blocks(picture):
    """The tones of squares that are larger than a stroke."""
    height, width = (side // 8 for side in picture.shape)
    return picture[:8 * height, :8 * width].reshape(height, 8, width, 8).mean((1, 3))


def assert_follows(gimp, image, edits):
    """The new drawing is, from afar, what GIMP has made of the old one."""
    for edit in edits:
        image = EDITS[edit](gimp, image) or image
    group = gimp.image_get_layers(image)[0]
    bounds, edited = gimp.bounds(group), gimp.shown(image, group, "L")
    messages = len(gimp.log())
    assert gimp.sketch(image, group) == group
    assert "dropped" not in gimp.log()[messages:] and "(redrawn)" not in str(
        gimp.names(gimp.item_get_children(gimp.item_get_children(group)[0])))
    assert gimp.bounds(group) == bounds
    redrawn = gimp.shown(image, group, "L")
    assert np.corrcoef(blocks(redrawn).ravel(), blocks(edited).ravel())[0, 1] > 0.88, edits
    return image, group


def corrected(gimp, pictures):
    """Of two people the first is left out; the other has placed eyes and a hole in her hair."""
    image, photo = gimp.open(pictures / "two.png")
    gimp.sketch(image, photo, leave_out="1", eyes="364,101,407,103", medium="ink",
                touch_up="remove,14,365,40,400,35")
    return image


@pytest.mark.parametrize("edit", ["flip", "turn", "enlarge", "crop", "duplicate"])
def test_corrections_follow_an_edit_of_the_image(gimp, pictures, edit):
    _, group = assert_follows(gimp, corrected(gimp, pictures), [edit])
    recipe = gimp.recipe(group)
    assert recipe["eyes-drawn"].count(";") == 1 and recipe["touch-up"].startswith("remove")


@pytest.mark.parametrize("seed", range(3))
def test_corrections_follow_any_sequence_of_edits(gimp, pictures, seed):
    chance = random.Random(seed)
    image = corrected(gimp, pictures)
    for _ in range(2):
        image, group = assert_follows(gimp, image, chance.sample(sorted(EDITS), 3))
        assert gimp.recipe(group)["eyes-drawn"].count(";") == 1


def test_a_result_stays_in_register_with_a_cropped_source_layer(gimp, pictures):
    image = corrected(gimp, pictures)
    group, photo = gimp.image_get_layers(image)
    before = gimp.shown(image, group, "L")
    gimp.layer_resize(photo, 440, 280, -60, -10)
    gimp.sketch(image, group)
    assert gimp.bounds(gimp.image_get_layer_by_name(image, "Contours")) == [60, 10, 440, 280]
    after = gimp.shown(image, group, "L")
    assert difference(blocks(after[:180, 200:]), blocks(before[10:190, 260:500])) < 8


@pytest.mark.parametrize("edits", [["crop"], ["flip", "enlarge"]])
def test_a_print_that_was_edited_is_redrawn_as_it_lies(gimp, pictures, edits):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo, print_size="A5", dpi=50, framing="bust")
    assert_follows(gimp, gimp.item_get_image(group), edits)


def test_corrections_that_cannot_follow_are_dropped_with_a_message(gimp, pictures):
    image = corrected(gimp, pictures)
    group, photo = gimp.image_get_layers(image)
    gimp.item_transform_rotate(photo, 0.3, True, 0, 0)
    gimp.sketch(image, group)
    assert "cannot follow" in gimp.log()
    assert gimp.recipe(group)["touch-up"] == gimp.recipe(group)["eyes"] == ""
