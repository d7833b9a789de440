# SPDX-License-Identifier: GPL-3.0-or-later
"""A real GIMP, 2.10 or 3.0, that the tests drive through Script-Fu."""

import json
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np
from PIL import Image

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FACESKETCH_BUILD", CHECKOUT / "build"))
COLOUR_PROFILES = Path("/usr/share/color/icc/colord")
INTERACTIVE, NONINTERACTIVE, LAST_VALUES = 0, 1, 2
REPLACE = 2  # a new selection

# The arguments that GIMP 2.10 takes before the string of options.
POSITIONAL = {
    "sketch": ["model"],
    "photo": ["model"],
    "revise": [],
    "search": ["folder", "model"],
    "train": ["pairs", "output"],
    "batch": ["input", "output", "model"],
}

GIMPRC = """(check-updates no) (color-profile-policy keep)
(undo-size 256M) (save-session-info no)
"""
# Told that the language has not changed, GIMP 3 does not start each of its plug-ins to ask again.
GIMPRC_3 = '(config-version "3.99.0") (show-welcome-dialog no) (prev-language "{}")\n'


class GimpError(Exception):
    pass


def scheme(value):
    if isinstance(value, (str, Path)):
        return json.dumps(str(value), ensure_ascii=False)
    if isinstance(value, list):
        return f"(vector {' '.join(map(scheme, value))})"
    return str(int(value) if isinstance(value, bool) else value)


def pixels(file, mode="RGB"):
    return np.asarray(Image.open(file).convert(mode), dtype=float)


def text_of(parasite):
    return parasite[2] if isinstance(parasite[2], str) else bytes(parasite[2]).decode()


class Gimp:
    def __init__(self, version, home, program="gimp-console", environment=(), locale="C.UTF-8"):
        self.version, self.home, self.new = version, home, version != "2.10"
        self.styles = home / "data/facesketch/styles"
        self.indexes = home / "cache/facesketch/indexes"
        profile = home / "profile"
        subprocess.run([CHECKOUT / "build-aux/install-plug-in", version, profile], check=True)
        (profile / "gimprc").write_text(GIMPRC + (GIMPRC_3.format(locale) if self.new else ""))
        known = BUILD / f"pluginrc-{version}"
        if known.exists():
            shutil.copy(known, profile / "pluginrc")
        self.requests, self.replies = home / "requests", home / "replies"
        script = (f"(load {scheme(Path(__file__).with_name('serve.scm'))})"
                  f"(serve {scheme(self.requests)} {scheme(self.replies)})")
        self.command = [
            CHECKOUT / "build-aux/in-root", version, "env", "-u", "LANGUAGE", f"LC_ALL={locale}",
            f"GIMP2_DIRECTORY={profile}", f"GIMP3_DIRECTORY={profile}", "NO_AT_BRIDGE=1",
            f"XDG_DATA_HOME={home}/data", f"XDG_CACHE_HOME={home}/cache", f"HOME={home}",
            "DBUS_SESSION_BUS_ADDRESS=disabled:", "GSETTINGS_BACKEND=memory",
            *environment,
            program, "-n", "-s", "-c", "-d", "-f", "-b", script,
        ]
        if self.new:
            self.command.append("--batch-interpreter=plug-in-script-fu-eval")
        self.launch()
        if not known.exists():
            shutil.copy(profile / "pluginrc", known)

    def launch(self):
        os.mkfifo(self.requests)
        os.mkfifo(self.replies)
        with open(self.home / "log", "a") as log:
            self.process = subprocess.Popen(self.command, stdin=subprocess.DEVNULL, stdout=log,
                                            stderr=log, start_new_session=True)
        self.caller = ThreadPoolExecutor(1)
        self.run("(gimp-version)")

    def restart_if_stuck(self):
        """Keeps one test's failure from failing the next."""
        if not self.latest.done():
            self.quit()
            self.launch()

    def quit(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        # Releases a call that is still waiting at either pipe.
        for pipe in self.requests, self.replies:
            held = os.open(pipe, os.O_RDWR)
            pipe.unlink()
            os.close(held)

    def by_command(self, verb, file, *options, mode="RGB"):
        """What the command makes of a picture with this GIMP's libraries: strokes differ a little
        between versions of OpenCV."""
        own = BUILD / f"gimp-{self.version}"
        result = self.home / "by-command.png"
        subprocess.run([CHECKOUT / "build-aux/in-root", self.version,
                        (own if own.exists() else BUILD) / "cli/facesketch", verb, file,
                        "-o", result, "--force", *map(str, options)], check=True)
        return pixels(result, mode)

    def log(self):
        return (self.home / "log").read_text(errors="replace")

    def start(self, expression):
        """Has GIMP begin on an expression, for finish() to wait for."""
        def exchange():
            self.requests.write_text(expression + "\n")
            return json.loads(self.replies.read_text())
        self.latest = self.caller.submit(exchange)
        return self.latest

    def finish(self, started):
        assert wait([started], timeout=90).done, f"GIMP does not answer:\n{self.log()}"
        succeeded, value = started.result()
        if not succeeded:
            raise GimpError(" ".join(map(str, value)))
        return value

    def run(self, expression):
        return self.finish(self.start(expression))

    def __getattr__(self, name):
        """gimp.layer_get_mask(layer) is (gimp-layer-get-mask layer), and gives its last value."""
        def call(*arguments):
            values = self.run(f"(gimp-{name.replace('_', '-')} {' '.join(map(scheme, arguments))})")
            return values[-1] if isinstance(values, list) and values else values
        return call

    def plug_in_call(self, name, /, image=None, drawables=(), mode=NONINTERACTIVE, **options):
        if self.new:
            named = {"run-mode": mode, **options}
            if image is not None:
                named.update(image=image, drawables=list(drawables))
            words = [f"#:{key.replace('_', '-')} {scheme(value)}" for key, value in named.items()]
        else:
            values = [mode, *([] if image is None else [image, *drawables])]
            values += [options.pop(key, "") for key in POSITIONAL[name]]
            values.append(" ".join(
                f"--{key.replace('_', '-')}" + ("" if value is True else f" '{value}'")
                for key, value in options.items()))
            words = map(scheme, values)
        return f"(plug-in-facesketch-{name} {' '.join(words)})"

    def plug_in(self, *arguments, **options):
        return self.run(self.plug_in_call(*arguments, **options))

    def sketch(self, image, layer, **options):
        return self.plug_in("sketch", image, [layer], **options)[0]

    def open(self, file):
        """Returns the image and its top layer."""
        image = self.file_load(NONINTERACTIVE, file, *([] if self.new else [file]))
        return image, self.image_get_layers(image)[0]

    def save(self, image, file):
        if self.new:
            self.file_save(NONINTERACTIVE, image, file)
        else:
            self.file_save(NONINTERACTIVE, image, self.image_get_layers(image)[0], file, file)

    def new_group(self, image, parent=-1):
        group = self.group_layer_new(image, "Group") if self.new else self.layer_group_new(image)
        self.image_insert_layer(image, group, parent, 0)
        return group

    def convert_profile(self, image, file):
        self.image_convert_color_profile_from_file(image, file if self.new else file.as_uri(), 1, 1)

    def names(self, items):
        return [self.item_get_name(item) for item in items]

    def bounds(self, layer):
        get = "gimp-drawable-get-" if self.new else "gimp-drawable-"
        return self.run(
            f"(append ({get}offsets {layer}) ({get}width {layer}) ({get}height {layer}))")

    def entries(self, item, parasite):
        text = text_of(self.item_get_parasite(item, parasite))
        return dict(line.split("=", 1) for line in text.splitlines() if "=" in line)

    def recipe(self, group):
        return self.entries(group, "facesketch")

    def shown(self, image, item, mode="RGB", profiled=False):
        """The pixels of one layer or group with its mask, at its own size, in 8-bit sRGB."""
        copy = self.image_duplicate(image)
        twin = self.image_get_layer_by_name(copy, self.item_get_name(item))
        self.image_reorder_item(copy, twin, -1, 0)
        for other in self.image_get_layers(copy)[1:]:
            self.image_remove_layer(copy, other)
        self.image_resize_to_layers(copy)
        self.image_merge_visible_layers(copy, 1)
        if profiled:
            self.convert_profile(copy, Path(shutil.copy(COLOUR_PROFILES / "sRGB.icc", self.home)))
        self.run(f"(if (not (= (car (gimp-image-get-precision {copy})) 150))"
                 f"    (gimp-image-convert-precision {copy} 150))")
        self.save(copy, self.home / "shown.png")
        self.image_delete(copy)
        return pixels(self.home / "shown.png", mode)
