// SPDX-License-Identifier: GPL-3.0-or-later
// A hedcut: the tone of skin as rows of dots.
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

// The rows are level lines that the relief of the face bends, and a dot's area carries the tone.
Strokes stipple(const Study& study, const Emphasis& emphasis, const Hand& hand,
                const cv::Mat1f& density);

}  // namespace facesketch
