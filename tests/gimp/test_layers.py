# SPDX-License-Identifier: GPL-3.0-or-later
"""The layers that people bring: each gives the plain picture's result, or a message."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from conftest import SAME, difference
from gimp import COLOUR_PROFILES, REPLACE, GimpError, pixels

PRECISIONS = {"16-bit": 250, "16-bit-linear": 200, "float": 650, "float-linear": 600}


def assert_refused(gimp, image, drawables, cause):
    before = gimp.image_get_layers(image)
    with pytest.raises(GimpError, match=cause):
        gimp.plug_in("sketch", image, drawables)
    assert gimp.image_get_layers(image) == before


def with_alpha(colour, alpha, file):
    Image.fromarray(np.dstack([colour, alpha]).astype(np.uint8)).save(file)
    return file


def cut_out(gimp, pictures, tmp_path):
    """The portrait, and its sketch once its right quarter is cut away."""
    colour = pixels(pictures / "hopper.png")
    alpha = np.full(colour.shape[:2], 255)
    alpha[:, 192:] = 0
    drawing = gimp.by_command("sketch", with_alpha(colour, alpha, tmp_path / "kept.png"))
    assert drawing[:150, :50].mean() < 230, "the flag was kept, so it is drawn"
    return colour, drawing


@pytest.mark.parametrize("precision", ["16-bit-linear", "float"])
def test_any_precision_gives_the_same(gimp, pictures, plain, precision):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_convert_precision(image, PRECISIONS[precision])
    assert difference(gimp.shown(image, gimp.sketch(image, photo)), plain) < SAME


@pytest.mark.parametrize("profile, precision", [
    ("AdobeRGB1998", "8-bit"), ("ProPhotoRGB", "16-bit"), ("ProPhotoRGB", "float-linear")])
def test_a_wide_gamut_profile_gives_the_same(gimp, pictures, plain, tmp_path, profile, precision):
    image, photo = gimp.open(pictures / "hopper.png")
    if precision in PRECISIONS:
        gimp.image_convert_precision(image, PRECISIONS[precision])
    gimp.convert_profile(image, Path(shutil.copy(COLOUR_PROFILES / f"{profile}.icc", tmp_path)))
    # A level's change in the photo moves single strokes, so the two are compared from afar.
    shown = gimp.shown(image, gimp.sketch(image, photo), profiled=True)
    assert difference(*(p.reshape(75, 4, 64, 4, 3).mean((1, 3)) for p in (shown, plain))) < SAME


@pytest.mark.parametrize("mode", ["L", "LA"])
def test_greyscale_gives_the_same_as_its_rgb_copy(gimp, pictures, tmp_path, mode):
    grey = Image.open(pictures / "hopper.png").convert(mode)
    grey.save(tmp_path / "grey.png")
    grey.convert("RGB").save(tmp_path / "rgb.png")
    image, photo = gimp.open(tmp_path / "grey.png")
    shown = gimp.shown(image, gimp.sketch(image, photo))
    assert difference(shown, gimp.by_command("sketch", tmp_path / "rgb.png")) < SAME


def test_colour_is_refused_in_a_greyscale_image(gimp, pictures):
    image, drawing = gimp.open(pictures / "drawing.png")
    gimp.image_convert_grayscale(image)
    with pytest.raises(GimpError, match="Mode > RGB"):
        gimp.plug_in("photo", image, [drawing], colour=True)


def test_an_indexed_image_is_to_be_converted(gimp, pictures, tmp_path):
    Image.open(pictures / "hopper.png").convert("P").save(tmp_path / "indexed.png")
    image, photo = gimp.open(tmp_path / "indexed.png")
    assert_refused(gimp, image, [photo], "indexed.*Convert")
    # The menu item is greyed for every type of image that is not listed.
    known = (gimp.home / "profile/pluginrc").read_bytes()
    assert b'"RGB*, GRAY*"' in known.split(b"plug-in-facesketch-sketch")[1].split(b"(proc-def")[0]


def test_transparent_is_paper_whatever_colour_hides_there(gimp, pictures, tmp_path):
    colour, expected = cut_out(gimp, pictures, tmp_path)
    alpha = np.full(colour.shape[:2], 255)
    alpha[:, 192:], colour[:, 192:] = 0, (255, 0, 90)
    image, photo = gimp.open(with_alpha(colour, alpha, tmp_path / "cut-out.png"))
    assert difference(gimp.shown(image, gimp.sketch(image, photo)), expected) < SAME


def test_dark_strokes_on_a_transparent_layer_are_a_drawing(gimp, pictures, plain, tmp_path):
    image, strokes = gimp.open(with_alpha(0 * plain, 255 - plain[..., 0], tmp_path / "ink.png"))
    [group] = gimp.plug_in("photo", image, [strokes])
    Image.fromarray(plain.astype(np.uint8)).save(tmp_path / "on-paper.png")
    expected = gimp.by_command("photo", tmp_path / "on-paper.png")
    assert difference(gimp.shown(image, group), expected) < SAME


@pytest.mark.parametrize("canvas, offset", [((500, 500), (120, 70)), ((100, 100), (-60, -45))],
                         ids=["smaller", "larger"])
def test_the_result_is_in_register_with_a_layer_unlike_the_canvas(
        gimp, pictures, plain, canvas, offset):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_resize(image, *canvas, *offset)
    group = gimp.sketch(image, photo)
    assert gimp.bounds(group) == [*offset, 256, 300]
    assert difference(gimp.shown(image, group), plain) < SAME


def test_a_feathered_selection_across_the_edge_picks_a_face_and_masks_the_result(gimp, pictures):
    image, photo = gimp.open(pictures / "two.png")
    gimp.image_resize(image, 700, 400, 40, 30)
    gimp.image_select_rectangle(image, REPLACE, 40 + 280, 0, 380, 400)
    gimp.selection_feather(image, 20)
    group = gimp.sketch(image, photo)
    [eyes] = gimp.recipe(group)["eyes-drawn"].split(";")[:-1]
    assert float(eyes.split(",")[0]) > 256
    assert not gimp.selection_is_empty(image)
    gimp.selection_none(image)
    alpha = gimp.shown(image, group, "LA")[150, :, 1]
    assert alpha[:255].max() == 0 and 100 < alpha[280] < 155 and alpha[305:].min() == 255


def test_a_selection_outside_the_layer_gets_a_message(gimp, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_resize(image, 600, 300, 0, 0)
    gimp.image_select_rectangle(image, REPLACE, 400, 0, 100, 100)
    assert_refused(gimp, image, [photo], "selection lies outside the layer")


def test_the_result_is_directly_above_a_locked_layer_in_a_nested_group(gimp, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    inner = gimp.new_group(image, gimp.new_group(image))
    gimp.image_reorder_item(image, photo, inner, 0)
    above = gimp.new_group(image, inner)
    gimp.item_set_lock_content(photo, True)
    gimp.item_set_lock_position(photo, True)
    group = gimp.sketch(image, photo)
    assert gimp.item_get_children(inner) == [above, group, photo]
    assert difference(gimp.shown(image, group), plain) < SAME


def test_separate_photos_in_a_group_come_out_as_one_drawing(gimp, pictures):
    image, hopper = gimp.open(pictures / "hopper.png")
    gimp.image_resize(image, 420, 300, 0, 0)
    photos = gimp.new_group(image)
    gimp.image_reorder_item(image, hopper, photos, 0)
    faded = gimp.layer_new_from_drawable(gimp.open(pictures / "collins.png")[1], image)
    gimp.image_insert_layer(image, faded, photos, 0)
    gimp.drawable_levels(faded, 0, 0, 1, 1, 1, 0.45, 0.85, 1)
    # Her photo covers half of the other's face, and her figure none of it.
    gimp.layer_set_offsets(faded, 140, 0)
    group = gimp.sketch(image, photos)
    assert gimp.recipe(group)["eyes-drawn"].count(";") == 2
    shown = gimp.shown(image, group, "L")
    assert shown[85:105, 142:170].min() < 90, "the eye that the upper photo hid"
    assert shown[85:115, 235:305].min() < 90, "the faded eyes"
    assert shown[:60, 370:].min() == 255


def test_a_group_is_drawn_from_what_it_shows(gimp, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_resize(image, 400, 400, 30, -20)
    source = gimp.new_group(image)
    gimp.image_reorder_item(image, photo, source, 0)
    hidden = gimp.layer_new_from_drawable(gimp.open(pictures / "collins.png")[1], image)
    gimp.image_insert_layer(image, hidden, source, 0)
    gimp.layer_set_offsets(hidden, 30, -20)
    gimp.item_set_visible(hidden, False)
    gimp.item_set_lock_position(photo, True)
    group = gimp.sketch(image, source)
    assert gimp.image_get_layers(image) == [group, source]
    assert gimp.item_get_children(source) == [hidden, photo]
    assert difference(gimp.shown(image, group), plain) < SAME


@pytest.mark.parametrize("active", ["layer", "mask"])
def test_a_layer_with_a_mask_is_drawn_from_what_it_shows(gimp, pictures, tmp_path, active):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 192, 300)
    mask = gimp.layer_create_mask(photo, gimp.run("ADD-MASK-SELECTION"))
    gimp.layer_add_mask(photo, mask)
    gimp.selection_none(image)
    group = gimp.sketch(image, photo if active == "layer" else mask)
    assert gimp.image_get_layers(image) == [group, photo]
    assert gimp.layer_get_mask(photo) == mask
    assert difference(gimp.shown(image, group), cut_out(gimp, pictures, tmp_path)[1]) < SAME


@pytest.mark.only("3.0")
def test_layer_effects_count(gimp, pictures, plain, tmp_path):
    Image.fromarray(255 - pixels(pictures / "hopper.png").astype(np.uint8)).save(tmp_path / "n.png")
    image, negative = gimp.open(tmp_path / "n.png")
    gimp.run(f'(gimp-drawable-append-new-filter {negative} "gegl:invert-gamma" "" '
             'LAYER-MODE-REPLACE 1.0)')
    assert difference(gimp.shown(image, gimp.sketch(image, negative)), plain) < SAME


def test_anything_but_one_layer_gets_a_message(gimp, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.selection_all(image)
    assert_refused(gimp, image, [gimp.selection_save(image)], "channel")
    assert_refused(gimp, image, [gimp.open(pictures / "collins.png")[1]], "another image")
    if gimp.new:
        assert_refused(gimp, image, [], "exactly one layer")
        assert_refused(gimp, image, [photo, gimp.new_group(image)], "exactly one layer")
    else:
        assert_refused(gimp, image, [-1], "(?i)invalid|removed")


def test_no_face_is_drawn_whole_but_a_photo_asks_for_the_eyes(gimp, pictures):
    image, wall = gimp.open(pictures / "faceless.png")
    assert gimp.shown(image, gimp.sketch(image, wall)).mean() < 220
    assert "No person was found" in gimp.log()
    with pytest.raises(GimpError, match="No face.*eyes"):
        gimp.plug_in("photo", image, [wall])
    gimp.plug_in("photo", image, [wall], eyes="75,125,125,125")


def test_a_mask_replaces_the_matte_and_its_folder_is_not_recorded(gimp, pictures, tmp_path):
    Image.linear_gradient("L").resize((256, 300)).save(tmp_path / "mask.png")
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo, mask=tmp_path / "mask.png")
    expected = gimp.by_command("sketch", pictures / "hopper.png", "--mask", tmp_path / "mask.png")
    assert difference(gimp.shown(image, group), expected) < SAME
    assert gimp.recipe(group)["mask"] == "mask.png"


def test_one_flat_colour_and_a_single_pixel_get_a_message(gimp, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.drawable_fill(photo, 0)
    assert_refused(gimp, image, [photo], "one flat colour")
    gimp.image_scale(image, 1, 1)
    assert_refused(gimp, image, [photo], "small")


def test_several_faces_are_all_drawn_unless_one_is_picked(gimp, pictures):
    image, photo = gimp.open(pictures / "two.png")
    left, right, _ = gimp.recipe(gimp.sketch(image, photo))["eyes-drawn"].split(";")
    assert float(left.split(",")[0]) < 256 < float(right.split(",")[0])
    assert gimp.recipe(gimp.sketch(image, photo, face=2))["eyes-drawn"] == right + ";"


def test_blue_pencil_on_unevenly_lit_paper_is_followed(gimp, pictures, plain, tmp_path):
    light = np.linspace(0.55, 0.85, plain.shape[1])[None, :, None]
    blue = 255 - (255 - plain) * (1, 0.85, 0.45)
    Image.fromarray((blue * light).astype(np.uint8)).save(tmp_path / "phone.png")
    image, drawing = gimp.open(tmp_path / "phone.png")
    shown = gimp.shown(image, gimp.plug_in("photo", image, [drawing])[0])
    clean = gimp.by_command("photo", pictures / "drawing.png")
    assert np.corrcoef(shown.ravel(), clean.ravel())[0, 1] > 0.85


def test_a_drawing_of_outlines_only_is_followed(gimp, pictures, plain, tmp_path):
    drawing = Image.open(pictures / "drawing.png").convert("L")
    surroundings = np.asarray(drawing.filter(ImageFilter.GaussianBlur(3)))
    lines = plain[..., 0] < surroundings - 25.0
    Image.fromarray(np.where(lines, 30, 255).astype(np.uint8)).save(tmp_path / "outlines.png")
    image, outlines = gimp.open(tmp_path / "outlines.png")
    photo = gimp.shown(image, gimp.plug_in("photo", image, [outlines])[0], "L")
    face = np.s_[80:160, 95:170]
    assert photo[face][lines[face]].mean() < photo[face][~lines[face]].mean() - 20
