// SPDX-License-Identifier: GPL-3.0-or-later
// The photo's colours as pigments, and its lights as white.
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

// A colour is the paper partly covered by the purest pigment that gives it. This changes the
// density to that cover's, and returns the pigments on a smaller sheet. `neutral` is 1 where there
// is no hue.
cv::Mat3b local_colours(const Scene& scene, const Study& study, const Emphasis& emphasis,
                        const cv::Mat1f& neutral, cv::Mat1f& density);

// The density of white that is added on toned paper.
cv::Mat1f heightening_of(const Scene& scene, const Study& study, const cv::Mat1f& neutral);

}  // namespace facesketch
