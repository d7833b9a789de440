# SPDX-License-Identifier: GPL-3.0-or-later
"""Fixtures for the tests in real GIMP. Each test runs on both versions; -k 2.10 picks one."""

import subprocess

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageOps, PngImagePlugin

from desktop import Desktop
from gimp import BUILD, CHECKOUT, Gimp


# Mean grey levels between two results that count as one.
SAME = 0.5


def pytest_addoption(parser):
    parser.addoption("--gtest_output", help="xml:FILE, by which meson asks for the list of cases")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if config.option.gtest_output:
        config.option.xmlpath = config.option.gtest_output.removeprefix("xml:")
    config.addinivalue_line("markers", "only(version): about what only that GIMP has")


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if all(
        only.args[0] == item.callspec.params["version"] for only in item.iter_markers("only"))]


def facesketch(*arguments):
    return subprocess.run([BUILD / "cli/facesketch", *map(str, arguments)], check=True,
                          stdout=subprocess.PIPE, text=True).stdout


def check_log(gimp):
    """GIMP says these of an undo group left open, a wrong call, and text taken for markup."""
    for complaint in "inconsistent state", "Calling error for procedure 'gimp-", "markup":
        assert complaint not in gimp.log()


def difference(first, second):
    assert first.shape == second.shape
    return np.abs(first - second).mean()


@pytest.fixture(scope="session", params=["2.10", "3.0"])
def version(request):
    return request.param


@pytest.fixture(scope="session")
def console(version, tmp_path_factory):
    gimp = Gimp(version, tmp_path_factory.mktemp("console"))
    yield gimp
    gimp.quit()


@pytest.fixture
def gimp(console):
    yield console
    console.restart_if_stuck()
    check_log(console)


@pytest.fixture(scope="module")
def desktop(version):
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture(scope="module")
def window_gimp(version, desktop, tmp_path_factory):
    gimp = Gimp(version, tmp_path_factory.mktemp("gimp"), "gimp", [f"DISPLAY={desktop.display}"])
    yield gimp
    gimp.quit()


@pytest.fixture
def gimp_on_screen(window_gimp, desktop, tmp_path):
    yield window_gimp
    if not window_gimp.latest.done():
        desktop.screenshot().save(tmp_path / "stuck.png")
        print("The screen is in", tmp_path / "stuck.png")
    window_gimp.restart_if_stuck()
    check_log(window_gimp)


@pytest.fixture(scope="session")
def pictures(tmp_path_factory):
    """Small pictures without a colour profile, made from the sample portraits."""
    folder = tmp_path_factory.mktemp("pictures")
    hopper = Image.open(CHECKOUT / "samples/grace_hopper.jpg").resize((256, 300), Image.LANCZOS)
    collins = Image.open(CHECKOUT / "samples/astronaut.png").crop((96, 0, 352, 300))
    two = Image.fromarray(np.hstack([hopper, collins]))
    for name, picture in {"hopper": hopper, "collins": collins, "two": two}.items():
        Image.fromarray(np.asarray(picture)).save(folder / f"{name}.png")
    hopper.crop((0, 0, 70, 90)).resize((200, 250)).save(folder / "faceless.png")
    Image.new("RGB", (50, 50), "grey").save(folder / "blank.png")
    facesketch("sketch", folder / "hopper.png", "-o", folder / "drawing.png")
    return folder


@pytest.fixture(scope="session")
def plain(console, pictures):
    """The sketch of hopper.png, which every other form of that picture must give too."""
    return console.by_command("sketch", pictures / "hopper.png")


@pytest.fixture(scope="session")
def pairs(pictures, tmp_path_factory):
    """Two pairs drawn darkly, one pair without a face, and a photo that has no sketch."""
    folder = tmp_path_factory.mktemp("training") / "<b>Ink & wash"
    (folder / "photos").mkdir(parents=True)
    for name in "hopper", "collins":
        Image.open(pictures / f"{name}.png").save(folder / f"photos/{name}.png")
    facesketch("sketch", folder / "photos", "-o", folder / "sketches", "--darkness", 2)
    for side in "photos", "sketches":
        Image.open(pictures / "faceless.png").save(folder / side / "wall.png")
    ImageOps.mirror(Image.open(pictures / "hopper.png")).save(folder / "photos/undrawn.png")
    return folder


@pytest.fixture(scope="session")
def gallery(pictures, tmp_path_factory):
    """The drawing's sitter, larger and in other light, beside someone else and a broken file."""
    folder = tmp_path_factory.mktemp("gallery")
    sitter = Image.open(CHECKOUT / "samples/grace_hopper.jpg").crop((60, 40, 512, 560))
    label = PngImagePlugin.PngInfo()
    label.add_text("Comment", "Altered picture: the face was revised with facesketch. "
                              "It is not a photograph of anyone.")
    ImageEnhance.Brightness(sitter).enhance(1.2).save(folder / "<i>Grâce & co.png", pnginfo=label)
    Image.open(pictures / "collins.png").save(folder / "collins.png")
    (folder / "broken.jpg").write_bytes(b"")
    return folder
