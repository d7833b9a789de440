# SPDX-License-Identifier: GPL-3.0-or-later
"""Search Photos by Sketch, from a script and in its dialog."""

import csv
import shutil

import numpy as np
import pytest

from conftest import difference, facesketch
from desktop import until
from gimp import GimpError, pixels, text_of
from session import Session, title_of

SITTER = "<i>Grâce & co.png"


def lists_of(returned):
    return [value for value in returned if isinstance(value, list)]


def search(gimp, image, layer, **options):
    """The candidates' files and their scores."""
    return lists_of(gimp.plug_in("search", image, [layer], **options))


def test_a_search_returns_the_commands_ranking(gimp, gallery, pictures, tmp_path):
    shutil.rmtree(gimp.indexes, ignore_errors=True)
    image, drawing = gimp.open(pictures / "drawing.png")
    files, scores = search(gimp, image, drawing, folder=gallery, report=tmp_path / "r.html")
    assert files == [str(gallery / SITTER), str(gallery / "collins.png")]
    assert "&lt;i&gt;Grâce &amp; co.png" in (tmp_path / "r.html").read_text()
    assert "broken.jpg" in gimp.log()

    [index] = gimp.indexes.iterdir()
    assert index.stat().st_mode & 0o077 == 0
    table = facesketch("search", pictures / "drawing.png", "--index", index, "--format", "csv")
    expected = [float(row["score"]) for row in csv.DictReader(table.splitlines())]
    assert scores == pytest.approx(expected, abs=0.01)


def test_a_search_needs_a_face_and_photos(gimp, gallery, pictures, tmp_path):
    image, wall = gimp.open(pictures / "faceless.png")
    with pytest.raises(GimpError, match="No face.*eyes"):
        search(gimp, image, wall, folder=gallery)
    image, drawing = gimp.open(pictures / "drawing.png")
    with pytest.raises(GimpError, match="no picture"):
        search(gimp, image, drawing, folder=tmp_path)


def test_a_search_takes_a_table_and_a_group_of_sketches(gimp, pictures, gallery, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text(f"file;age\n{SITTER};79\ncollins.png;40\n")
    image, drawing = gimp.open(pictures / "drawing.png")
    group = gimp.new_group(image)
    gimp.image_reorder_item(image, drawing, group, 0)
    gimp.image_insert_layer(image, gimp.layer_new_from_drawable(drawing, image), group, 0)
    files, _ = search(gimp, image, group, folder=gallery, records=table, where="age=30..50",
                      combine=True)
    assert files == [str(gallery / "collins.png")]


def test_an_export_is_filtered_and_a_bin_is_not_searched(gimp, pictures, gallery, tmp_path):
    photos = shutil.copytree(gallery, tmp_path / "photos")
    (photos / "#recycle").mkdir()
    shutil.copy(pictures / "hopper.png", photos / "#recycle")
    table = tmp_path / "export.csv"
    table.write_text("Image,sex,case,born,address\n"
                     f"\\\\nas\\custody\\{SITTER},N/A,2024-01-0099,09/12/1906,Secret Way\n"
                     "\\\\nas\\custody\\collins.png,F,2024-01-0042,?,Secret Way\n", "cp1252")
    image, drawing = gimp.open(pictures / "drawing.png")
    files, _ = search(gimp, image, drawing, folder=photos, records=table, encoding="windows-1252",
                      file_column="image", date_order="dmy", report=tmp_path / "r.html",
                      where="sex=f;case=2024-01-0099;born=1906-12-09")
    assert files == [str(photos / SITTER)]
    assert "2024-01-0042 (1)" in gimp.log()
    assert "Secret" not in (tmp_path / "r.html").read_text()


def test_a_script_takes_a_second_look(gimp, pictures, gallery):
    image, drawing = gimp.open(pictures / "drawing.png")
    _, first = search(gimp, image, drawing, folder=gallery)
    files, second = search(gimp, image, drawing, folder=gallery, more_like="collins.png",
                           reject=gallery / SITTER)
    assert files == [str(gallery / "collins.png")]
    assert second[0] > first[1] + 0.2


def test_a_synthetic_photo_gives_way_to_its_drawing(gimp, pictures, gallery, tmp_path):
    def searched(image, layer):
        _, scores = search(gimp, image, layer, folder=gallery, report=tmp_path / "r.html",
                           force=True)
        return scores, (tmp_path / "r.html").read_text()

    image, drawing = gimp.open(pictures / "drawing.png")
    photo = gimp.plug_in("photo", image, [drawing])[0]
    expected, report = searched(image, drawing)
    assert "synthetic" not in report
    for layer in photo, gimp.item_get_children(photo)[0]:
        scores, report = searched(image, layer)
        assert scores == expected
        assert "so the search uses the drawing" in report
    assert "so the search uses the drawing" in gimp.log()

    gimp.image_remove_layer(image, drawing)
    facesketch("photo", pictures / "drawing.png", "-o", tmp_path / "photo.png")
    for alone in (image, photo), gimp.open(tmp_path / "photo.png"):
        _, report = searched(*alone)
        assert "labelled as a synthetic photo" in report and "as it was drawn" not in report


class TestTheDialog:
    @pytest.fixture
    def gimp(self, gimp_on_screen, desktop):
        self.desktop = desktop
        return gimp_on_screen

    def begin(self, gimp, image, layer, folder):
        dialog = Session(gimp, self.desktop, "Search Photos by Sketch", "search", image, [layer])
        dialog.window.choose("alt+f", "Folder to Search", folder)
        return dialog

    def start_search(self, gimp, window):
        shutil.rmtree(gimp.indexes, ignore_errors=True)
        window.settle().keys("alt+t")
        until(lambda: list(gimp.indexes.glob("*.fsi")), "the index")
        window.settle()

    def report(self, window, file):
        window.choose("alt+p", "Save Report", file)
        until(file.exists, "the report")
        return file.read_text()

    def test_compares_in_a_new_image_saves_a_report_and_forgets(
            self, gimp, gallery, pictures, tmp_path):
        image, drawing = gimp.open(pictures / "drawing.png")
        dialog = self.begin(gimp, image, drawing, gallery)
        self.start_search(gimp, dialog.window)
        assert "Grâce" in self.report(dialog.window, tmp_path / "report.html")
        dialog.window.keys("alt+d")
        until(lambda: not gimp.indexes.exists(), "the indexes to go")
        dialog.window.keys("alt+o")
        self.desktop.window(title_of(image + 1))
        assert lists_of(dialog.end("alt+c"))[0][0] == str(gallery / SITTER)

        assert gimp.image_get_layers(image) == [drawing]
        candidate, sketch = gimp.image_get_layers(image + 1)
        assert gimp.item_get_name(candidate) == SITTER
        assert "Altered picture" in text_of(gimp.image_get_parasite(image + 1, "gimp-comment"))
        assert difference(gimp.shown(image + 1, sketch), pixels(pictures / "drawing.png")) == 0
        gimp.layer_set_opacity(candidate, 100)
        # The drawing was made from this picture, and the candidate is a larger copy of it.
        shown = gimp.shown(image + 1, candidate)[70:160, 90:170].ravel()
        photo = pixels(pictures / "hopper.png")
        likeness, x, y = max(
            (np.corrcoef(shown, photo[70 + y:160 + y, 90 + x:170 + x].ravel())[0, 1], x, y)
            for x in range(-6, 7) for y in range(-6, 7))
        assert likeness > 0.9 and np.hypot(x, y) < 2

    def test_ranks_the_sketch_as_it_is_when_it_starts(self, gimp, gallery, pictures):
        image, layer = gimp.open(pictures / "drawing.png")
        other = gimp.layer_new_from_drawable(gimp.open(pictures / "collins.png")[1], image)
        gimp.image_insert_layer(image, other, -1, 1)
        group = gimp.new_group(image)
        for member in other, layer:
            gimp.image_reorder_item(image, member, group, 0)
        # The last step that can be undone changes whom the group shows.
        gimp.image_remove_layer(image, layer)
        gimp.display_new(image)
        canvas = self.desktop.window(title_of(image)).settle()
        dialog = self.begin(gimp, image, group, gallery)
        canvas.keys("ctrl+z")
        self.start_search(gimp, dialog.window)
        assert lists_of(dialog.end("alt+c"))[0][0] == str(gallery / SITTER)

    def test_warns_before_a_second_look_and_records_its_rounds(
            self, gimp, gallery, pictures, tmp_path):
        image, drawing = gimp.open(pictures / "drawing.png")
        dialog = self.begin(gimp, image, drawing, gallery)
        window = dialog.window
        self.start_search(gimp, window)
        second_rule_out = window.size()[0] - 535, 205
        for answer in "Escape", "alt+b":
            window.click(*second_rule_out)
            self.desktop.window("^Face Sketch$").settle().keys(answer)
            window.settle()
        window.type("too <old>")
        self.start_search(gimp, window)
        report = self.report(window, tmp_path / "report.html")
        assert "Ruled out. too &lt;old&gt;" in report and "Round 2" in report
        assert lists_of(dialog.end("alt+c"))[0] == [str(gallery / SITTER)]

    def test_builds_a_filter_from_lists(self, gimp, gallery, pictures, tmp_path):
        table = tmp_path / "table.csv"
        table.write_text(f"hair,file\ngrey,{SITTER}\nbrown,collins.png\n")
        image, drawing = gimp.open(pictures / "drawing.png")
        dialog = self.begin(gimp, image, drawing, gallery)
        window = dialog.window
        window.keys("alt+b")
        window.settle().choose("alt+i", "Choose a File", table)
        window.settle().keys("alt+u", "Down", "alt+v", "Down", "Return")
        self.start_search(gimp, window)
        assert lists_of(dialog.end("alt+c"))[0] == [str(gallery / "collins.png")]
