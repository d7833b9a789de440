# SPDX-License-Identifier: GPL-3.0-or-later
"""Revise a Face: from a script, and in an interview with mouse and keyboard."""

import hashlib
import re

import numpy as np
import pytest
from PIL import Image

from conftest import SAME, difference
from desktop import MARKER_COLOUR, until
from gimp import GimpError, pixels, text_of
from session import Session


def revise(gimp, image, layer, **options):
    return gimp.plug_in("revise", image, [layer], **options)[0]


def history(gimp, group):
    """The record of each version, oldest first."""
    return [gimp.entries(layer, "facesketch-version")
            for layer in reversed(gimp.item_get_children(group))]


def test_a_version_goes_above_its_source_as_the_command_makes_it(gimp, pictures):
    image, layer = gimp.open(pictures / "collins.png")
    group = revise(gimp, image, layer, set="weight=2;nose-width=-1", glasses="round")
    assert gimp.image_get_layers(image) == [group, layer]
    assert gimp.names(gimp.item_get_children(group)) == ["Version 1 (altered)"]
    expected = gimp.by_command("revise", pictures / "collins.png", "--set", "weight=2",
                               "--set", "nose-width=-1", "--glasses", "round")
    assert difference(gimp.shown(image, group), expected) < SAME / 10
    source = pixels(pictures / "collins.png")
    assert difference(gimp.shown(image, layer), source) == 0
    assert history(gimp, group)[0]["source-sha256"] == hashlib.sha256(
        source.astype(np.uint8).tobytes()).hexdigest()
    assert "Altered picture" in text_of(gimp.image_get_parasite(image, "gimp-comment"))


def test_the_history_is_saved_restored_and_written_as_a_record(gimp, pictures, tmp_path):
    image, layer = gimp.open(pictures / "drawing.png")
    group = revise(gimp, image, layer, set="weight=2")
    first = gimp.shown(image, group)
    assert revise(gimp, image, group, beard="full") == group
    gimp.save(image, tmp_path / "case.xcf")

    image, group = gimp.open(tmp_path / "case.xcf")
    revise(gimp, image, group, restore=1)
    assert [one["options"] for one in history(gimp, group)] == [
        "--set 'weight=2'", "--set 'weight=2' --beard full", "--set 'weight=2'"]
    assert difference(gimp.shown(image, group), first) == 0
    with pytest.raises(GimpError, match="no version 9"):
        revise(gimp, image, group, restore=9)

    gimp.drawable_invert(gimp.item_get_children(group)[1], False)
    record = tmp_path / "record.html"
    revise(gimp, image, group, record=record, case="<b>7", examiner="A. N. Other")
    page = record.read_text()
    assert re.findall("<h2>(.*)</h2>", page) == ["Source", "Version 1", "Version 2", "Version 3"]
    assert page.count("has been changed") == 1 and "&lt;b&gt;7" in page
    with pytest.raises(GimpError, match="record.html"):
        revise(gimp, image, group, record=record)


def test_a_version_that_was_drawn_on_is_revised_as_it_is(gimp, pictures):
    image, layer = gimp.open(pictures / "collins.png")
    group = revise(gimp, image, layer, glasses="dark")
    version = gimp.item_get_children(group)[0]
    gimp.drawable_desaturate(version, 0)
    result = gimp.shown(image, revise(gimp, image, group, set="weight=1"))
    assert np.ptp(result, axis=2).max() <= 1


def test_layers_are_averaged_and_a_failure_adds_nothing(gimp, pictures):
    image, layer = gimp.open(pictures / "hopper.png")
    with pytest.raises(GimpError, match="no other visible layer"):
        revise(gimp, image, layer, morph=True)
    assert gimp.image_get_layers(image) == [layer]
    other = gimp.layer_new_from_drawable(gimp.open(pictures / "collins.png")[1], image)
    gimp.image_insert_layer(image, other, -1, 1)
    expected = gimp.by_command("revise", pictures / "hopper.png", pictures / "collins.png",
                               "--morph")
    assert difference(gimp.shown(image, revise(gimp, image, layer, morph=True)), expected) < SAME


class Interview(Session):
    def __init__(self, gimp, desktop, image, layer):
        super().__init__(gimp, desktop, "Revise a Face", "revise", image, [layer])
        until(lambda: self.preview().std() > 30, "the first draft")
        self.window.settle()

    def preview(self):
        return np.asarray(self.window.screenshot().crop((20, 20, 400, 440)), dtype=float)

    def changes(self, act, name):
        before = self.preview()
        act()
        until(lambda: difference(self.preview(), before) > 0.05, f"a draft after {name}")
        self.window.settle()

    def handle_of_nose(self):
        """Handles show under the pointer. The nose's is the highest of those in the middle."""
        self.window.xdotool("mousemove", 220, 290, "sleep", 0.1, "mousemove", 220, 280)
        until(self.window.rings, "the handles")
        look = np.asarray(self.window.settle().screenshot(), dtype=int)
        y, x = np.nonzero(np.abs(look - MARKER_COLOUR).max(axis=2) < 12)
        middle = np.abs(x - (x.min() + x.max()) / 2) < 20
        return x[middle][0], y[middle][0] + 2


def test_an_interview_from_a_drawing(gimp_on_screen, desktop, pictures, tmp_path):
    gimp = gimp_on_screen
    image, layer = gimp.open(pictures / "drawing.png")
    talk = Interview(gimp, desktop, image, layer)
    window = talk.window
    talk.changes(lambda: window.click(560, 92 if gimp.new else 78), "scale")
    talk.changes(lambda: window.drag(*talk.handle_of_nose(), 0, 8), "drag")
    window.keys("alt+e")
    window.settle().keys("alt+v")
    talk.changes(lambda: window.keys("alt+u"), "variations")
    talk.changes(lambda: window.click(720, 170), "chosen")
    talk.changes(lambda: window.keys("alt+y"), "synthetic")
    window.keys("alt+e")
    window.settle().keys("alt+i")
    talk.changes(lambda: window.click(720, 90), "history")
    window.keys("alt+t")
    window.settle().choose("alt+a", "Save Record", tmp_path / "record.html")
    until((tmp_path / "record.html").exists, "the record")
    window.settle()
    first, second, third = history(gimp, talk.end("alt+o")[0])
    assert re.fullmatch(r"--set 'weight=[-.\d]+' --move 'nose=[-.\d]+,0\.\d+'", first["options"])
    assert int(second["variations-seen"]) >= 8 and second["synthetic-photo-seen"] == "1"
    assert second["options"].count("=") > 10
    assert third["result-sha256"] == first["result-sha256"] != second["result-sha256"]
    assert "CRITICAL" not in "".join(line for line in gimp.log().splitlines() if "facesk" in line)


def test_an_interview_from_nothing(gimp_on_screen, desktop, tmp_path):
    gimp = gimp_on_screen
    Image.new("RGB", (480, 600), "white").save(tmp_path / "paper.png")
    image, layer = gimp.open(tmp_path / "paper.png")
    talk = Interview(gimp, desktop, image, layer)
    talk.changes(lambda: talk.window.keys("alt+a", "ctrl+a", "5", "5", "Tab"), "age")
    talk.changes(lambda: talk.window.keys("alt+x", "Down", "Down"), "sex")
    talk.changes(lambda: talk.window.keys("alt+b", "Down", "Down", "Down"), "start")
    talk.window.keys("alt+e")
    talk.window.settle()
    talk.cancel()
    group = gimp.image_get_layers(image)[0]
    assert [one["options"] for one in history(gimp, group)] == [
        "--age-to 55 --sex male --beard goatee --start"]
