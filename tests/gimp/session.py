# SPDX-License-Identifier: GPL-3.0-or-later
"""What the tests of the dialogs share."""

from desktop import HEIGHT, WIDTH
from gimp import INTERACTIVE, GimpError

# What a window manager's title bar and a panel take.
DECORATIONS = 70


class Session:
    """A procedure that is running with its dialog."""

    def __init__(self, gimp, desktop, title, *call):
        self.gimp = gimp
        self.started = gimp.start(gimp.plug_in_call(*call, mode=INTERACTIVE))
        self.window = desktop.window(f"^{title}$")

    def end(self, *keys):
        if keys:
            width, height = self.window.size()
            assert width <= WIDTH and height <= HEIGHT - DECORATIONS
            self.window.keys(*keys)
        return self.gimp.finish(self.started)

    def cancel(self):
        try:
            self.end("Escape")
        except GimpError as error:
            assert "cancel" in str(error).lower()


def title_of(image):
    return rf"[-]{image}\.[0-9]+ .*GIMP$"
