# SPDX-License-Identifier: GPL-3.0-or-later
"""Convert a Folder and Train a Style, called from a script."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from conftest import SAME, difference
from gimp import GimpError, pixels


@pytest.fixture
def photos(pictures, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    shutil.copy(pictures / "hopper.png", folder / "-Grâce, \"肖像\".PNG")
    Image.new("RGB", (50, 50), "grey").save(folder / "wall.png")
    (folder / "cut short.png").write_bytes((pictures / "hopper.png").read_bytes()[:5000])
    (folder / "Thumbs.db").write_bytes(b"x")
    return folder


@pytest.mark.parametrize("kind, extension, tolerance",
                         [("png", "png", SAME), ("jpeg", "jpg", 4), ("xcf", "xcf", SAME)])
def test_a_folder_is_converted_past_its_bad_files(
        gimp, photos, plain, tmp_path, kind, extension, tolerance):
    assert gimp.plug_in("batch", input=photos, output=tmp_path / "out", format=kind) == [1, 2]
    [result] = (tmp_path / "out").iterdir()
    assert result.name == f"-Grâce, \"肖像\".{extension}"
    assert f"{photos}/cut short.png" in gimp.log() and f"{photos}/wall.png" in gimp.log()
    if kind == "xcf":
        image, group = gimp.open(result)
        assert gimp.image_get_layers(image) == [group]
        assert gimp.names(gimp.item_get_children(group)) == [
            "Strokes", "Detail", "Initial estimate"]
        assert difference(gimp.shown(image, group), plain) < tolerance
    else:
        assert difference(pixels(result), plain) < tolerance


def test_an_xcf_has_the_resolution_and_stays_private_when_replaced(gimp, pictures, tmp_path):
    (tmp_path / "in").mkdir()
    Image.open(pictures / "hopper.png").save(tmp_path / "in/a.jpg", dpi=(240, 240))
    (tmp_path / "a.xcf").touch(0o600)
    batch = dict(input=tmp_path / "in", output=tmp_path, format="xcf", force=True)
    assert gimp.plug_in("batch", **batch) == [1, 0]
    assert (tmp_path / "a.xcf").stat().st_mode & 0o077 == 0
    assert gimp.image_get_resolution(gimp.open(tmp_path / "a.xcf")[0]) == 240


def test_a_result_is_replaced_only_when_asked_and_labelled_if_synthetic(gimp, pictures, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(pictures / "drawing.png", tmp_path / "in")
    earlier = tmp_path / "drawing.xcf"
    earlier.write_text("a day's work")
    batch = dict(input=tmp_path / "in", output=tmp_path, format="xcf", direction="photo")
    assert gimp.plug_in("batch", **batch) == [0, 1]
    assert earlier.read_text() == "a day's work"
    assert gimp.plug_in("batch", force=True, **batch) == [1, 0]
    assert b"It is not a photograph" in earlier.read_bytes()


@pytest.mark.parametrize("procedure, argument", [("batch", "input"), ("train", "pairs")])
def test_a_folder_must_be_named(gimp, procedure, argument):
    with pytest.raises(GimpError, match=f"{argument}.* must name a folder"):
        gimp.plug_in(procedure)


def test_training_adds_a_private_model_to_the_list_of_styles(gimp, pairs, pictures):
    [model] = gimp.plug_in("train", pairs=pairs, atoms=16)
    assert Path(model) == gimp.styles / "<b>Ink & wash.fsm"
    assert Path(model).stat().st_mode & 0o077 == 0
    assert "undrawn.png" in gimp.log() and f"{pairs}/photos/wall.png" in gimp.log()
    image, photo = gimp.open(pictures / "hopper.png")
    assert gimp.recipe(gimp.sketch(image, photo, model=model))["model"] == "<b>Ink & wash"
    with pytest.raises(GimpError, match="exists"):
        gimp.plug_in("train", pairs=pairs)
    with pytest.raises(GimpError, match="cannot name a style"):
        gimp.plug_in("train", pairs=pairs, name="../elsewhere")
