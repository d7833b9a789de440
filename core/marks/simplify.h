// SPDX-License-Identifier: GPL-3.0-or-later
// Simplifying a photo's tones as an artist does, in each part's own way.
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

// Hair gets locks and lights, cloth keeps little but its folds, and young skin stays bare.
cv::Mat1f simplified(const cv::Mat1f& density, const Study& study, const Emphasis& emphasis,
                     const Hand& hand);

}  // namespace facesketch
