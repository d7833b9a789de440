# SPDX-License-Identifier: GPL-3.0-or-later
"""The manual's examples as they are printed, and the scripts that must keep working."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from gimp import BUILD, CHECKOUT, Gimp, GimpError, scheme


def example(*headings):
    """The script and the shell command under these headings of the scripting page."""
    text = (CHECKOUT / "docs/scripting.md").read_text()
    for heading in headings:
        text = text.split(f"\n{heading}\n", 1)[1]
    return re.findall(r"```\w+\n(.*?)```", text, re.DOTALL)[:2]


@pytest.mark.parametrize("picture", ["hopper", "blank"])
@pytest.mark.parametrize("release, section, language", [
    ("2.10", "GIMP 2.10", "Script-Fu"), ("3.0", "GIMP 3", "Script-Fu"),
    ("3.0", "GIMP 3", "Python")])
def test_the_manuals_example_tells_success_from_failure(
        pictures, tmp_path, release, section, language, picture):
    script, command = example(f"## {section}", f"### {language}")
    (tmp_path / script.split()[1]).write_text(script)
    Image.open(pictures / f"{picture}.png").save(tmp_path / "portrait.jpg")
    stand_in = f'gimp-console() {{ timeout 120 "$CONSOLE" {release} "$@"; }}\n'
    said = subprocess.run(["bash", "-c", stand_in + command], cwd=tmp_path, text=True,
                          env={**os.environ, "CONSOLE": str(CHECKOUT / "build-aux/gimp-console"),
                               "LC_ALL": "C.UTF-8"},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    if picture == "hopper":
        assert "It worked." in said
        assert b"Initial estimate" in (tmp_path / "sketch.xcf").read_bytes()
    else:
        assert "It failed." in said and "flat colour" in said
        assert not (tmp_path / "sketch.xcf").exists()


def test_a_script_for_the_first_version_still_works(gimp, pictures, pairs, gallery, tmp_path):
    script = Path(__file__).parent / f"scripts/version-0.1-on-gimp-{gimp.version}.scm"
    gimp.run(f"(load {scheme(script)})")
    arguments = " ".join(map(scheme, [pictures / "hopper.png", pairs, gallery, tmp_path]))
    assert gimp.run(f"(use-everything {arguments})") == [
        "Sketch", "Synthetic photo", [str(gallery / "<i>Grâce & co.png")], 1, [2, 1]]


@pytest.mark.only("2.10")
def test_the_procedure_browser_describes_the_string_of_options(gimp):
    help = gimp.procedural_db_proc_arg("plug-in-facesketch-sketch", 4)
    assert re.search(r"--detail: How crisp .* \(a number from 0 to 3\)", help)


# Script-Fu counts the arguments itself, so only another plug-in can leave some out.
CARELESS_CALLER = """
#include <libgimp/gimp.h>
static void query(void) {
  static GimpParamDef mode = {GIMP_PDB_INT32, "run-mode", ""};
  gimp_install_procedure("careless", "", "", "", "", "", NULL, NULL, GIMP_PLUGIN, 1, 0, &mode, 0);
}
static void run(const char* name, int n, const GimpParam* in, int* count, GimpParam** out) {
  *out = gimp_run_procedure2("plug-in-facesketch-batch", count, n, in);
  *count = 2;
}
const GimpPlugInInfo PLUG_IN_INFO = {NULL, NULL, query, run};
MAIN()
"""


@pytest.mark.only("2.10")
def test_a_call_with_too_few_arguments_gets_a_message(version, tmp_path):
    (tmp_path / "profile/plug-ins").mkdir(parents=True)
    build = "gcc -xc - -o profile/plug-ins/careless $(pkgconf --cflags --libs gimp-2.0)"
    subprocess.run([CHECKOUT / "build-aux/in-root", version, "sh", "-c", build],
                   input=CARELESS_CALLER, text=True, cwd=tmp_path, check=True)
    gimp = Gimp(version, tmp_path)
    try:
        with pytest.raises(GimpError, match="takes 5 arguments, but was given 1"):
            gimp.run("(careless 1)")
    finally:
        gimp.quit()


def test_the_plug_in_for_this_systems_gimp_is_not_built_a_second_time(gimp, version):
    api = {"2.10": "gimpui-2.0", "3.0": "gimpui-3.0"}[version]
    is_here = subprocess.run(["pkgconf", "--exists", api]).returncode == 0
    installed = gimp.home / "profile/plug-ins/facesketch/facesketch"
    assert (installed.stat().st_mtime == (BUILD / "plugin/facesketch").stat().st_mtime) == is_here
