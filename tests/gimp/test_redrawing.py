# SPDX-License-Identifier: GPL-3.0-or-later
"""Drawing a result again in its place, pages, and the aids to retouching."""

import shutil

import pytest
from PIL import Image

from conftest import SAME, difference
from gimp import CHECKOUT, REPLACE, GimpError

BLACK_MASK = 1


def paint(gimp, image, drawable, *rectangle):
    gimp.image_select_rectangle(image, REPLACE, *rectangle)
    gimp.run(f"(gimp-drawable-edit-fill {drawable} FILL-WHITE)")
    gimp.selection_none(image)


def test_a_saved_group_is_redrawn_with_its_settings_and_retouching(gimp, pictures, tmp_path):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo, medium="chalk", touch_up="remove,25,60,270")
    strokes, detail, _ = gimp.item_get_children(group)
    contours, hatching = gimp.item_get_children(strokes)
    gimp.layer_add_mask(hatching, gimp.layer_create_mask(hatching, BLACK_MASK))
    gimp.layer_set_opacity(detail, 40)
    paint(gimp, image, contours, 0, 0, 20, 20)
    own = gimp.layer_new_from_drawable(photo, image)
    gimp.image_insert_layer(image, own, group, 0)
    gimp.item_set_visible(own, False)
    gimp.save(image, tmp_path / "job.xcf")

    image, group = gimp.open(tmp_path / "job.xcf")
    before = gimp.shown(image, group)
    members = gimp.item_get_children(group)
    assert gimp.sketch(image, members[2], darkness=1.6) == group
    assert len(gimp.image_get_layers(image)) == 2
    assert gimp.item_get_children(group) == members
    recipe = gimp.recipe(group)
    assert (recipe["medium"], recipe["darkness"]) == ("chalk", "1.6")
    assert recipe["touch-up"] == "remove,25,60,270"
    assert gimp.layer_get_opacity(members[2]) == pytest.approx(40)
    redrawn, painted, hatching = gimp.item_get_children(members[1])
    assert gimp.names([redrawn, painted]) == ["Contours (redrawn)", "Contours"]
    assert gimp.layer_get_mask(hatching) != -1
    after = gimp.shown(image, group)
    assert after[:20, :20].min() == 255
    assert after.mean() < before.mean() - 2


def test_a_redrawn_group_is_what_a_new_one_would_be(gimp, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo, medium="ink")
    gimp.sketch(image, group, background="transparent")
    assert gimp.names(gimp.item_get_children(group))[:2] == ["Paper to alpha", "Strokes"]
    assert not gimp.item_get_visible(photo)
    gimp.sketch(image, group, afresh=True)
    assert gimp.names(gimp.item_get_children(group)) == ["Strokes", "Detail", "Initial estimate"]
    assert len(gimp.item_get_children(gimp.item_get_children(group)[0])) == 2
    assert difference(gimp.shown(image, group), plain) < SAME


def test_a_group_of_the_first_release_is_redrawn_and_its_layers_are_kept(gimp, tmp_path):
    image, group = gimp.open(shutil.copy(CHECKOUT / "tests/fixtures/version1/group.xcf", tmp_path))
    gimp.layer_set_opacity(gimp.item_get_children(group)[0], 70)
    assert gimp.sketch(image, group, medium="charcoal") == group
    assert gimp.recipe(group)["detail"] == "1.5"
    members = gimp.item_get_children(group)
    shown = [member for member in members if gimp.item_get_visible(member)]
    assert gimp.names(shown) == ["Strokes", "Detail", "Initial estimate"] and len(members) == 6
    assert gimp.names(gimp.item_get_children(shown[0])) == ["Contours", "Hatching"]
    assert gimp.layer_get_opacity(shown[0]) == pytest.approx(70)
    gimp.sketch(image, group, darkness=1.2)
    assert gimp.item_get_children(group) == members


def test_a_group_of_the_second_release_is_redrawn_with_its_corrections(gimp, tmp_path):
    image, group = gimp.open(shutil.copy(CHECKOUT / "tests/fixtures/version2/group.xcf", tmp_path))
    members = gimp.item_get_children(group)
    assert gimp.sketch(image, group, darkness=1.2) == group
    assert gimp.item_get_children(group) == members
    recipe = gimp.recipe(group)
    assert (recipe["medium"], recipe["touch-up"]) == ("ink", "remove,12,200,20")
    shown = gimp.shown(image, group, "L")
    assert shown[:, :110].min() > 245, "the first of the two was left out"
    assert shown[30:90, 170:215].min() < 130


def test_with_a_selection_the_changed_controls_apply_there_alone(gimp, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo)
    gimp.image_select_rectangle(image, REPLACE, 0, 200, 256, 100)
    gimp.sketch(image, group, darkness=1.8)
    gimp.selection_none(image)
    shown = gimp.shown(image, group)
    assert difference(shown[:190], plain[:190]) < SAME
    assert shown[210:].mean() < plain[210:].mean() - 5
    assert difference(gimp.shown(image, gimp.sketch(image, group)), shown) < SAME


def test_a_locked_layer_stops_a_redraw_before_anything_changes(gimp, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo)
    gimp.item_set_lock_content(gimp.image_get_layer_by_name(image, "Contours"), True)
    with pytest.raises(GimpError, match="Contours.*locked"):
        gimp.sketch(image, group, medium="chalk")
    assert difference(gimp.shown(image, group), plain) < SAME
    assert gimp.recipe(group)["medium"] == "auto"


def test_a_recipe_file_passes_between_gimp_and_the_command(gimp, pictures, tmp_path):
    image, photo = gimp.open(pictures / "two.png")
    group = gimp.sketch(image, photo, medium="ink", leave_out="1", save_recipe=tmp_path / "r.txt")
    expected = gimp.by_command("sketch", pictures / "two.png", "--recipe", tmp_path / "r.txt")
    assert difference(gimp.shown(image, group), expected) < SAME
    again = gimp.sketch(image, photo, recipe=tmp_path / "r.txt")
    assert difference(gimp.shown(image, again), expected) < SAME
    with pytest.raises(GimpError, match="exists"):
        gimp.sketch(image, photo, save_recipe=tmp_path / "r.txt")


def test_a_drawing_or_a_source_that_is_gone_is_named(gimp, pictures, tmp_path):
    like = shutil.copy(pictures / "drawing.png", tmp_path / "my hand.png")
    image, photo = gimp.open(pictures / "collins.png")
    group = gimp.sketch(image, photo, like=like)
    expected = gimp.by_command("sketch", pictures / "collins.png", "--like", like, "--freedom=0")
    # Versions of OpenCV round differently, which changes the patches that are chosen.
    assert difference(gimp.shown(image, gimp.sketch(image, group, freedom=0)), expected) < 4
    like.unlink()
    with pytest.raises(GimpError, match="my hand.png.*Choose"):
        gimp.sketch(image, group)
    gimp.image_remove_layer(image, photo)
    with pytest.raises(GimpError, match="made from.*Undo"):
        gimp.sketch(image, group)


def test_a_print_is_a_new_image_that_can_be_redrawn(gimp, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_clean_all(image)
    group = gimp.sketch(image, photo, print_size="A4", dpi=50, framing="head")
    page = gimp.item_get_image(group)
    assert page != image and not gimp.image_is_dirty(image)
    assert gimp.image_get_resolution(page) == 50
    assert gimp.sketch(page, group, fade=0.5) == group
    expected = gimp.by_command("sketch", pictures / "hopper.png", "--print-size=A4", "--dpi=50",
                               "--framing=head", "--fade=0.5")
    assert difference(gimp.shown(page, group), expected) < SAME


def test_a_print_holds_the_photo_only_on_request(gimp, pictures, tmp_path):
    def reopened(**options):
        image, photo = gimp.open(tmp_path / "photo.png")
        page = gimp.item_get_image(gimp.sketch(image, photo, framing="head", **options))
        gimp.save(page, tmp_path / "print.xcf")
        gimp.image_delete(image)
        gimp.image_delete(page)
        return gimp.open(tmp_path / "print.xcf")

    # Unlike any that another test has left open.
    Image.open(pictures / "collins.png").crop((0, 0, 250, 290)).save(tmp_path / "photo.png")
    page, group = reopened(keep_photo=True)
    assert len(gimp.image_get_layers(page)) == 2
    assert gimp.sketch(page, group, darkness=1.3) == group
    gimp.image_delete(page)

    page, group = reopened()
    assert gimp.image_get_layers(page) == [group]
    with pytest.raises(GimpError, match="not open.*250×290"):
        gimp.sketch(page, group, darkness=1.3)
    gimp.open(tmp_path / "photo.png")
    assert gimp.sketch(page, group, darkness=1.3) == group


def test_channels_and_paths_are_added_on_request(gimp, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.sketch(image, photo, channels=True, paths=True)
    skin, hair, figure = gimp.image_get_channels(image)
    assert gimp.names([skin, hair, figure]) == ["Skin", "Hair", "Figure"]
    for channel, on_the_suit in (skin, 0), (figure, 255):
        gimp.image_select_item(image, REPLACE, channel)
        levels = [gimp.selection_value(image, *at) for at in ((112, 120), (60, 270), (20, 20))]
        assert levels == pytest.approx([255, on_the_suit, 0], abs=8)
    [path] = gimp.image_get_paths(image) if gimp.new else gimp.image_get_vectors(image)
    assert len(gimp.path_get_strokes(path) if gimp.new else gimp.vectors_get_strokes(path)) > 30


def test_a_channel_selects_as_much_as_the_matte_says(gimp, pictures, tmp_path):
    matte = Image.linear_gradient("L").resize((256, 300))
    matte.save(tmp_path / "mask.png")
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.sketch(image, photo, channels=True, mask=tmp_path / "mask.png")
    gimp.image_select_item(image, REPLACE, gimp.image_get_channels(image)[2])
    for y in 18, 150:
        assert gimp.selection_value(image, 100, y) == pytest.approx(matte.getpixel((100, y)), abs=2)
