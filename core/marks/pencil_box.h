// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing coloured pencils. Strokes of a few clear colours mix in the eye.
#pragma once

#include "core/marks/stroke.h"

namespace facesketch {

// Gives each stroke a pencil near the colour at its middle. `colours` is the sheet, reduced.
// The choice strays by up to `jitter` levels.
void choose_pencils(const cv::Mat3b& colours, cv::Size sheet, float jitter, Strokes& hatching,
                    Strokes& contours);

}  // namespace facesketch
