// SPDX-License-Identifier: GPL-3.0-or-later
// What stands for shading on a stencil.
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

// Each shadow as a closed outline, and a few lines along the hair. None comes near the `contours`
// for long, or near another.
Strokes stencil_shading(const Study& study, const Emphasis& emphasis, const Hand& hand,
                        const cv::Mat1f& density, const Strokes& contours);

}  // namespace facesketch
