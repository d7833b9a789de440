# SPDX-License-Identifier: GPL-3.0-or-later
"""Photo to Sketch and Sketch to Photo, called from a script."""

import shutil

import pytest

from conftest import SAME, difference, facesketch
from gimp import CHECKOUT, GimpError, pixels


def test_photo_to_sketch_adds_the_commands_drawing_as_layers(gimp, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo)
    assert gimp.image_get_layers(image) == [group, photo]
    assert gimp.item_get_name(group) == "Sketch"
    assert gimp.names(gimp.item_get_children(group)) == ["Strokes", "Detail", "Initial estimate"]
    assert difference(gimp.shown(image, group), plain) < SAME
    assert difference(gimp.shown(image, photo), pixels(pictures / "hopper.png")) == 0


@pytest.mark.parametrize("options", [{}, {"colour": True}], ids=["grey", "colour"])
def test_sketch_to_photo_adds_the_commands_photo_as_layers(gimp, pictures, options):
    image, drawing = gimp.open(pictures / "drawing.png")
    [group] = gimp.plug_in("photo", image, [drawing], **options)
    assert gimp.item_get_name(group) == "Synthetic photo"
    assert gimp.names(gimp.item_get_children(group)) == ["Detail", "Initial estimate"]
    expected = gimp.by_command("photo", pictures / "drawing.png",
                               *(f"--{flag}" for flag in options))
    assert difference(gimp.shown(image, group), expected) < SAME


def test_a_described_photo_is_the_commands_and_is_exported_with_its_label(gimp, pictures, tmp_path):
    image, drawing = gimp.open(pictures / "drawing.png")
    [group] = gimp.plug_in("photo", image, [drawing], skin="8", age=60, caption=True)
    assert gimp.names(gimp.item_get_children(group)) == ["Caption", "Detail", "Initial estimate"]
    expected = gimp.by_command("photo", pictures / "drawing.png", "--skin=8", "--age=60",
                               "--caption")
    assert difference(gimp.shown(image, group), expected) < 1
    if gimp.new:  # Unlike its dialog, a script's export leaves the comment out unless it is asked.
        gimp.run(f'(file-jpeg-export #:run-mode 1 #:image {image} #:include-comment 1'
                 f' #:file "{tmp_path}/appeal.jpg")')
    else:
        gimp.save(image, tmp_path / "appeal.jpg")
    assert b"Synthetic photo, made from a drawing" in (tmp_path / "appeal.jpg").read_bytes()
    if gimp.new:
        gimp.run(f'(file-webp-export #:run-mode 1 #:image {image} #:include-exif 1'
                 f' #:file "{tmp_path}/appeal.webp")')
    else:
        gimp.run(f'(file-webp-save 1 {image} {group} "{tmp_path}/appeal.webp" "" '
                 '0 0 90 100 0 1 1 50 1 0 0 200 0)')
    assert b"Synthetic photo, made from a drawing" in (tmp_path / "appeal.webp").read_bytes()


def test_options_mean_what_they_do_to_the_command(gimp, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo, detail=1.5, line_weight=2, background="drawn", neighbours=3)
    expected = gimp.by_command("sketch", pictures / "hopper.png", "--detail=1.5", "--line-weight=2",
                               "--background=drawn", "--neighbours=3")
    assert difference(gimp.shown(image, group), expected) < SAME
    assert difference(expected, plain) > 2


@pytest.mark.parametrize("medium", ["charcoal", "ink", "chalk", "colour-pencil"])
def test_a_medium_is_the_commands_on_paper_and_on_transparency(gimp, pictures, medium):
    image, photo = gimp.open(pictures / "hopper.png")
    for background in ("paper", "transparent"):
        group = gimp.sketch(image, photo, medium=medium, background=background, fade=0.3)
        expected = gimp.by_command("sketch", pictures / "hopper.png", "--medium", medium,
                                   "--fade=0.3", "--background", background, mode="RGBA")
        shown = gimp.shown(image, group, "RGBA").astype(float)
        assert difference(shown[..., 3], expected[..., 3]) < 1
        assert difference(*(p[..., :3] * p[..., 3:] / 255 for p in (shown, expected))) < 1


def test_hiding_the_hatching_leaves_lines_over_soft_shading(gimp, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo)
    contours, hatching = gimp.item_get_children(gimp.item_get_children(group)[0])
    assert gimp.names([contours, hatching]) == ["Contours", "Hatching"]
    gimp.item_set_visible(hatching, False)
    assert gimp.shown(image, group).mean() > plain.mean() + 5


def test_transparent_background_is_graphite_on_alpha_and_stays_adjustable(gimp, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo, background="transparent")
    expected = gimp.by_command("sketch", pictures / "hopper.png", "--background=transparent",
                               mode="LA")
    shown = gimp.shown(image, group, "LA")
    assert difference(shown[..., 1], expected[..., 1]) < SAME
    assert shown[shown[..., 1] > 0, 0].max() <= 1

    gimp.item_set_visible(gimp.item_get_children(group)[1], False)
    assert difference(gimp.shown(image, group, "LA")[..., 1], expected[..., 1]) > 0.5


def test_a_layer_of_several_tiles_has_no_seam(gimp, pictures, tmp_path):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_resize(image, 4300, 300, 4096 - 128, 0)
    gimp.layer_resize_to_image_size(photo)
    gimp.save(image, tmp_path / "wide.png")
    eyes = "4080,96,4122,94"
    shown = gimp.shown(image, gimp.sketch(image, photo, eyes=eyes))
    expected = gimp.by_command("sketch", tmp_path / "wide.png", "--eyes", eyes)
    assert expected[:, 4090:4102].std() > 10
    assert difference(shown[:, 4090:4102], expected[:, 4090:4102]) < 1


def test_the_recipe_survives_in_the_xcf_and_names_no_folder(gimp, pictures, tmp_path):
    model = shutil.copy(CHECKOUT / "models/starter.fsm", tmp_path / "Ça va.fsm")
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.sketch(image, photo, model=model, detail=1.5, eyes="112,96,154,94.5")
    gimp.save(image, tmp_path / "saved.xcf")
    recipe = gimp.recipe(gimp.open(tmp_path / "saved.xcf")[1])
    assert recipe["version"] in facesketch("--version")
    assert recipe["model"] == "Ça va"
    assert len(recipe["model-checksum"]) >= 16
    assert recipe["model-checksum"] in facesketch("info", model)
    assert (recipe["detail"], recipe["eyes-drawn"]) == ("1.5", "112,96,154,94.5;")
    assert tmp_path.name.encode() not in (tmp_path / "saved.xcf").read_bytes()


@pytest.mark.parametrize("options, cause", [
    ({"detail": 9}, "detail.* from 0 to 3, not .9"),
    ({"background": "blue"}, "background.*paper, drawn, transparent"),
    ({"eyes": "1,2,3"}, "X1,Y1,X2,Y2"),
    ({"face": 2}, "face"),
    ({"model": "/nowhere/gone.fsm"}, "gone.fsm.*No such file"),
    ({"model": CHECKOUT / "COPYING"}, "COPYING"),
], ids=["range", "choice", "eyes", "face", "missing-model", "damaged-model"])
def test_a_wrong_argument_is_named_and_changes_nothing(gimp, pictures, options, cause):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_clean_all(image)
    with pytest.raises(GimpError, match=cause):
        gimp.sketch(image, photo, **options)
    assert gimp.image_get_layers(image) == [photo]
    assert not gimp.image_is_dirty(image)
