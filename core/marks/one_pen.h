// SPDX-License-Identifier: GPL-3.0-or-later
// Strokes for a plotter, whose pen has one width and no pressure.
#pragma once

#include "core/marks/drawing.h"

namespace facesketch {

// Each stroke becomes as many side by side as give its darkness, which may be none. `width` is in
// pixels of the sheet.
void draw_with_one_pen(float width, Drawing& drawing);

}  // namespace facesketch
