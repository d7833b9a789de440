// SPDX-License-Identifier: GPL-3.0-or-later
// The lines of a drawing: the outline, the jaw, and the valleys of the picture.
#pragma once

#include "core/marks/hand.h"
#include "core/marks/valleys.h"

namespace facesketch {

// `presence` is 1 where the drawing is whole and falls to 0 where it fades.
Strokes plan_contours(const Study& study, const std::vector<Valley>& valleys, const Hand& hand,
                      const cv::Mat1f& presence);

}  // namespace facesketch
