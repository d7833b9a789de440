# SPDX-License-Identifier: GPL-3.0-or-later
"""The dialogs, used with mouse and keyboard on a small virtual screen."""

import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from conftest import SAME, difference, facesketch
from desktop import HEIGHT, until
from gimp import CHECKOUT, LAST_VALUES, Gimp
from session import DECORATIONS, Session, title_of

TOOLS = ["Faces", "Gaze", "Lighter", "Darker", "More", "Less", "Erase", "Direction", "Keep",
         "Remove", "Skin", "Hair", "Cloth", "Page"]


@pytest.fixture
def gimp(gimp_on_screen):
    return gimp_on_screen


def sketch_dialog(gimp, desktop, image, layer):
    return Session(gimp, desktop, "Photo to Sketch", "sketch", image, [layer])


def use(dialog, tool):
    dialog.window.keys("alt+u", "Home", *["Down"] * TOOLS.index(tool))


def eyes_of(gimp, group):
    [eyes] = gimp.recipe(group)["eyes-drawn"].split(";")[:-1]
    return np.array(eyes.split(","), dtype=float).reshape(2, 2)


def test_drag_an_eye_press_ok_and_undo_once(gimp, desktop, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    found = eyes_of(gimp, gimp.sketch(image, photo))
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_clean_all(image)
    display = gimp.display_new(image)

    dialog = sketch_dialog(gimp, desktop, image, photo)
    left, right = dialog.window.markers(2)
    dialog.window.drag(*right, 14, 8)
    [group] = dialog.end("alt+a", "alt+o")
    assert gimp.names(gimp.item_get_children(group)) == ["Strokes", "Detail", "Initial estimate"]
    zoom = (right - left)[0] / (found[1] - found[0])[0]
    moved = eyes_of(gimp, group) - found
    assert moved.ravel() == pytest.approx([0, 0, 14 / zoom, 8 / zoom], abs=1)

    desktop.window(title_of(image)).keys("ctrl+z")
    until(lambda: gimp.image_get_layers(image) == [photo], "the undo")
    assert not gimp.image_is_dirty(image)
    gimp.display_delete(display)


def test_the_preview_matches_the_result_and_cancel_changes_nothing(gimp, desktop, pictures, plain):
    image, photo = gimp.open(pictures / "hopper.png")
    found = eyes_of(gimp, gimp.sketch(image, photo))
    image, photo = gimp.open(pictures / "hopper.png")
    gimp.image_clean_all(image)
    dialog = sketch_dialog(gimp, desktop, image, photo)
    left, right = dialog.window.markers(2)
    zoom = (right - left)[0] / (found[1] - found[0])[0]
    # The lower face, which no marker covers.
    x, y = found[0].round().astype(int) + (-15, 15)
    corner = left + ((x, y) - found[0]) * zoom

    def likeness():
        face = dialog.window.screenshot().resize((80, 60), Image.BOX,
                                                 (*corner, *(corner + zoom * np.array([80, 60]))))
        return difference(np.asarray(face, dtype=float), plain[y:y + 60, x:x + 80])
    until(lambda: likeness() < 15, "the drawing in the preview")
    dialog.window.keys("alt+f")
    until(lambda: likeness() > 30, "the photo beside the drawing")
    dialog.cancel()
    assert gimp.image_get_layers(image) == [photo]
    assert not gimp.image_is_dirty(image)


def test_settings_are_remembered_but_eyes_only_for_their_layer(gimp, desktop, pictures):
    image, wall = gimp.open(pictures / "faceless.png")
    dialog = sketch_dialog(gimp, desktop, image, wall)
    dialog.window.settle().keys("alt+d", "ctrl+a")
    dialog.window.type("1.75\t")
    dialog.window.settle().click(280, 200)
    dialog.window.click(180, 200)
    # No person is there, and the eyes can still be moved.
    dialog.window.drag(*dialog.window.markers(2)[1], 0, 40)
    dialog.window.markers(2)
    placed = gimp.recipe(dialog.end("alt+o")[0])
    _, left_y, _, right_y = map(float, placed["eyes"].rstrip(";").split(","))
    assert placed["detail"] == "1.75" and right_y > left_y + 10

    assert gimp.recipe(gimp.sketch(image, wall, mode=LAST_VALUES)) == placed
    image, photo = gimp.open(pictures / "hopper.png")
    repeated = gimp.recipe(gimp.sketch(image, photo, mode=LAST_VALUES))
    assert (repeated["detail"], repeated["eyes"]) == ("1.75", "")

    dialog = sketch_dialog(gimp, desktop, image, photo)
    dialog.window.markers(2)
    dialog.window.keys("alt+r")
    if gimp.new:  # It asks whether to go back to the initial values or the factory's.
        dialog.window.settle().keys("Tab", "space")
    dialog.window.settle()
    assert gimp.recipe(dialog.end("alt+o")[0])["detail"] == "1"


def test_a_click_picks_a_face_of_a_group(gimp, desktop, pictures):
    image, photo = gimp.open(pictures / "two.png")
    dialog = sketch_dialog(gimp, desktop, image, photo)
    *_, left, right = dialog.window.markers(4)
    dialog.window.click(*(left + right) / 2 + (0, 20))
    dialog.window.markers(2)
    assert eyes_of(gimp, dialog.end("alt+o")[0])[0, 0] > 256


def test_one_eye_of_a_group_is_corrected_and_one_face_left_out(gimp, desktop, pictures):
    image, photo = gimp.open(pictures / "two.png")
    dialog = sketch_dialog(gimp, desktop, image, photo)
    dialog.window.drag(*dialog.window.markers(4)[1], 6, 4)
    dialog.window.markers(4)
    recipe = gimp.recipe(dialog.end("alt+o")[0])
    assert recipe["eyes"] != "" and recipe["eyes-drawn"].count(";") == 2

    dialog = sketch_dialog(gimp, desktop, image, photo)
    *_, left, right = dialog.window.markers(4)
    desktop.xdotool("keydown", "shift")
    dialog.window.click(*(left + right) / 2 + (0, 20))
    desktop.xdotool("keyup", "shift")
    dialog.window.markers(2)
    assert eyes_of(gimp, dialog.end("alt+o")[0])[0, 0] < 256


def test_a_face_is_dropped_from_a_group_and_added_again(gimp, desktop, pictures):
    image, photo = gimp.open(pictures / "two.png")
    dialog = sketch_dialog(gimp, desktop, image, photo)
    *_, left, right = dialog.window.markers(4)
    desktop.xdotool("keydown", "ctrl")
    dialog.window.click(*(left + right) / 2 + (0, 20))
    desktop.xdotool("keyup", "ctrl")
    dialog.window.markers(2)
    dialog.window.click(*left)
    dialog.window.click(*right)
    dialog.window.markers(4)
    recipe = gimp.recipe(dialog.end("alt+o")[0])
    assert recipe["eyes"] != "" and recipe["eyes-drawn"].count(";") == 2


def test_an_image_closed_under_the_dialog_gets_a_message(gimp, desktop, pictures):
    image, _ = gimp.open(pictures / "drawing.png")
    gimp.display_new(image)
    gimp.image_clean_all(image)
    # By way of the menu's search, since a script's call would keep the image alive in GIMP 3.
    canvas = desktop.window(title_of(image))
    canvas.keys("slash")
    search = desktop.window("^Search Actions$")
    search.type("Sketch to Photo")
    search.settle().keys("Return")
    dialog = desktop.window("^Sketch to Photo$")
    dialog.markers(2)
    canvas.keys("ctrl+w")
    until(lambda: not desktop.find(title_of(image)), "the image to close")
    dialog.keys("alt+o")
    until(lambda: "image closed" in gimp.log(), "the message")


def test_a_trained_style_with_corrected_eyes_is_in_the_list(
        gimp, desktop, pairs, pictures, tmp_path):
    dialog = Session(gimp, desktop, "Train a Style", "train")
    window = dialog.window
    window.choose("alt+f", "Folder of Pairs", pairs)
    left, right, sketch_left, sketch_right = window.markers(4)
    # The third pair shows no face, and counts once its eyes are placed.
    window.click(100, 100)
    window.keys("Home", "Down", "Down")
    until(lambda: not window.rings(), "the pair without a face")
    for point in left, right, sketch_left, sketch_right:
        window.click(*point)
    window.markers(4)
    window.keys("alt+a", "alt+t", "ctrl+a", "8", "Tab")
    assert window.settle().size()[1] <= HEIGHT - DECORATIONS
    window.keys("alt+e")
    desktop.window("^Face Sketch$").keys("Escape")
    [model] = dialog.end()
    assert model == str(gimp.styles / "<b>Ink & wash.fsm")
    assert "3" in next(line for line in facesketch("info", model).lower().splitlines()
                       if "pairs" in line)

    image, photo = gimp.open(pictures / "hopper.png")
    dialog = sketch_dialog(gimp, desktop, image, photo)
    dialog.window.markers(2)
    dialog.window.keys("alt+y", "Down")
    [group] = dialog.end("alt+o")
    assert gimp.recipe(group)["model"] == "<b>Ink & wash"
    expected = gimp.by_command("sketch", pictures / "hopper.png", "--model", model)
    assert difference(gimp.shown(image, group), expected) < SAME
    gimp.save(image, tmp_path / "saved.xcf")
    assert b"/styles/" not in (tmp_path / "saved.xcf").read_bytes()


def test_a_remove_stroke_redraws_a_group_and_one_undo_goes_back(gimp, desktop, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    group = gimp.sketch(image, photo, medium="charcoal")
    before, found = gimp.shown(image, group), eyes_of(gimp, group)
    display = gimp.display_new(image)
    dialog = sketch_dialog(gimp, desktop, image, group)
    left, right = dialog.window.markers(2)
    zoom = (right - left)[0] / (found[1] - found[0])[0]
    use(dialog, "Remove")
    dialog.window.settle().drag(*(left + ((110, 40) - found[0]) * zoom), round(40 * zoom), 0)
    assert dialog.end("alt+o") == [group]
    assert gimp.recipe(group)["medium"] == "charcoal"
    cap = np.s_[39:42, 115:145]
    assert gimp.shown(image, group)[cap].mean() > 215 > before[cap].mean() + 40

    desktop.window(title_of(image)).keys("ctrl+z")
    until(lambda: gimp.recipe(group)["touch-up"] == "", "the undo")
    assert difference(gimp.shown(image, group), before) == 0
    gimp.image_clean_all(image)
    gimp.display_delete(display)


def test_a_folder_is_converted_and_summed_up(gimp, desktop, gallery, tmp_path):
    dialog = Session(gimp, desktop, "Convert a Folder", "batch")
    dialog.window.choose("alt+f", "Folder to Convert", gallery)
    dialog.window.choose("alt+i", "Folder for the Results", tmp_path)
    dialog.window.keys("alt+o")
    desktop.window("^Face Sketch$").keys("Escape")
    assert dialog.end() == [2, 1]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["<i>Grâce & co.png", "collins.png"]


def test_a_german_user_gets_german_words_and_the_same_numbers(version, desktop, pictures, tmp_path):
    subprocess.run([CHECKOUT / "build-aux/in-root", version, "localedef", "-i", "de_DE", "-f",
                    "UTF-8", tmp_path / "de_DE.UTF-8"], check=True)
    gimp = Gimp(version, tmp_path, "gimp",
                [f"DISPLAY={desktop.display}", f"LOCPATH={tmp_path}"], "de_DE.UTF-8")
    try:
        image, photo = gimp.open(shutil.copy(pictures / "hopper.png", tmp_path))
        dialog = Session(gimp, desktop, "Foto zu Skizze", "sketch", image, [photo])
        dialog.window.markers(2)
        # "Strich_breite": only the German label has this mnemonic.
        dialog.window.keys("alt+b", "ctrl+a")
        dialog.window.type("1,5\t")
        [group] = dialog.end("alt+o")
        assert gimp.names([group, *gimp.item_get_children(group)]) == [
            "Skizze", "Striche", "Details", "Erste Schätzung"]
        assert gimp.recipe(group)["line-weight"] == "1.5"
        assert gimp.item_get_name(gimp.sketch(image, photo, detail=1.5)) == "Sketch"
    finally:
        gimp.quit()


def test_brushes_and_gaze_survive_saving_and_a_change_of_medium(gimp, desktop, pictures, tmp_path):
    image, photo = gimp.open(pictures / "hopper.png")
    found = eyes_of(gimp, gimp.sketch(image, photo))
    image, photo = gimp.open(pictures / "hopper.png")
    dialog = sketch_dialog(gimp, desktop, image, photo)
    left, right = dialog.window.markers(2)
    zoom = (right - left)[0] / (found[1] - found[0])[0]
    for tool, start in ("Erase", (105, 120)), ("Less", (80, 190)):
        use(dialog, tool)
        dialog.window.settle().drag(*(left + (start - found[0]) * zoom), round(20 * zoom), 0)
    use(dialog, "Gaze")
    dialog.window.drag(*dialog.window.markers(2)[0], round(3 * zoom), 0)
    dialog.window.settle()
    dialog.end("alt+o")
    gimp.save(image, tmp_path / "job.xcf")

    image, group = gimp.open(tmp_path / "job.xcf")
    recipe = gimp.recipe(gimp.sketch(image, group, medium="ink"))
    strokes = [stroke.split(",") for stroke in recipe["touch-up"].split(";")]
    assert [stroke[0] for stroke in strokes] == ["erase", "less"]
    assert [float(number) for number in strokes[0][2:4]] == pytest.approx([105, 120], abs=2)
    expected = gimp.by_command("sketch", pictures / "hopper.png", "--medium=ink",
                               "--touch-up", recipe["touch-up"], "--irises", recipe["irises"])
    assert difference(gimp.shown(image, group), expected) < SAME
    assert difference(expected, gimp.by_command("sketch", pictures / "hopper.png", "--medium=ink"))


def test_the_sitter_is_dragged_across_the_page_and_a_preset_keeps_the_look(gimp, desktop, pictures):
    image, photo = gimp.open(pictures / "hopper.png")
    dialog = sketch_dialog(gimp, desktop, image, photo)
    left, _ = dialog.window.markers(2)
    use(dialog, "Page")
    dialog.window.settle().drag(*left, 40, 0)
    dialog.window.settle().keys("alt+d", "ctrl+a")
    dialog.window.type("1.5\t")
    dialog.window.keys("alt+p")
    dialog.window.settle().type("Fair & fine")
    dialog.window.keys("Return")
    [group] = dialog.end("alt+o")
    assert float(gimp.recipe(group)["shift"].split(",")[0]) > 0.02

    image, photo = gimp.open(pictures / "collins.png")
    assert gimp.recipe(gimp.sketch(image, photo, recipe="Fair & fine"))["detail"] == "1.5"


def test_a_photo_is_given_its_case_in_the_dialog(gimp, desktop, pictures):
    image, drawing = gimp.open(pictures / "drawing.png")
    dialog = Session(gimp, desktop, "Sketch to Photo", "photo", image, [drawing])
    dialog.window.markers(2)
    dialog.window.keys("alt+b", "alt+p")
    # From the preset's name, back over two folds.
    dialog.window.settle().keys(*["shift+Tab"] * 3)
    dialog.window.type("17/204\t")
    assert gimp.recipe(dialog.end("alt+o")[0])["case"] == "17/204"
