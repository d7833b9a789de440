# SPDX-License-Identifier: GPL-3.0-or-later
"""A virtual screen of 1366x768, with a mouse and a keyboard, for using the dialogs."""

import os
import subprocess
import time

import numpy as np
from PIL import ImageGrab

WIDTH, HEIGHT = 1366, 768
MARKER_COLOUR = (255, 128, 0)


def until(condition, what, seconds=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return value


class Desktop:
    def __init__(self):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-dpi", "96",
             "-screen", "0", f"{WIDTH}x{HEIGHT}x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = ":" + self.server.stdout.readline().strip()

    def close(self):
        self.server.terminate()
        self.server.communicate()

    def xdotool(self, *arguments):
        environment = {**os.environ, "DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True,
                              timeout=60, env=environment).stdout

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def find(self, title):
        return self.xdotool("search", "--onlyvisible", "--name", title).split()

    def window(self, title):
        """Waits for a window whose title matches, and puts it in the top left corner."""
        window = Window(self, until(lambda: self.find(title), f"the window {title}")[0])
        self.xdotool("windowmove", window.id, 0, 0, "windowraise", window.id)
        return window


class Window:
    def __init__(self, desktop, id):
        self.desktop, self.id, self.xdotool = desktop, id, desktop.xdotool

    def size(self):
        facts = dict(line.split("=") for line in
                     self.xdotool("getwindowgeometry", "--shell", self.id).split())
        return int(facts["WIDTH"]), int(facts["HEIGHT"])

    def screenshot(self):
        return self.desktop.screenshot().crop((0, 0, *self.size()))

    def settle(self):
        """Waits until the window has looked the same for a while."""
        looks = []

        def still():
            # A blinking caret is no change.
            looks.append(np.asarray(self.screenshot(), dtype=int))
            return len(looks) > 3 and all(
                look.shape == looks[-1].shape and (look != looks[-1]).any(axis=2).sum() < 50
                for look in looks[-4:])
        until(still, "the window to come to rest")
        return self

    def keys(self, *keys):
        self.xdotool("windowfocus", "--sync", self.id, "sleep", 0.15, "key", "--delay", 60, *keys)

    def type(self, text):
        self.xdotool("windowfocus", "--sync", self.id, "type", "--delay", 15, text)

    def click(self, x, y):
        self.xdotool("mousemove", round(x), round(y), "sleep", 0.1, "click", 1)

    def drag(self, x, y, dx, dy):
        self.xdotool("mousemove", round(x), round(y), "sleep", 0.1, "mousedown", 1,
                     "mousemove_relative", "--", dx // 2, dy // 2, "sleep", 0.1,
                     "mousemove_relative", "--", dx - dx // 2, dy - dy // 2, "sleep", 0.1,
                     "mouseup", 1)

    def rings(self):
        """The centres of the orange eye markers, from left to right."""
        look = np.asarray(self.screenshot(), dtype=int)
        x, y = np.nonzero(np.abs(look - MARKER_COLOUR).max(axis=2).T < 12)
        rings = np.split(np.column_stack([x, y]), np.nonzero(np.diff(x) > 6)[0] + 1)
        return [(ring.min(0) + ring.max(0)) / 2 for ring in rings if len(ring)]

    def markers(self, count):
        """Waits until the window rests with that many eye markers, and returns their centres."""
        def lasting():
            rings = self.settle().rings() if len(self.rings()) == count else []
            return len(rings) == count and rings
        return until(lasting, f"{count} markers")

    def choose(self, mnemonic, title, path):
        """Opens a file chooser and types a path into it."""
        self.keys(mnemonic)
        chooser = self.desktop.window(title).settle()
        chooser.keys("slash", "ctrl+a")
        # The stray first letter keeps GTK from completing the path as it is typed.
        chooser.type(f"x{path}")
        chooser.keys("Home", "Delete", "End")
        # Once the chooser has closed, a late key goes to the window under the pointer.
        self.xdotool("mousemove", WIDTH - 1, HEIGHT - 1)

        def accepted():
            # A Return may only open or close a list of completions.
            chooser.keys("Return")
            time.sleep(0.5)
            return not self.desktop.find(title)
        until(accepted, "the chooser to close")
