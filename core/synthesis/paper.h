// SPDX-License-Identifier: GPL-3.0-or-later
// Taking the paper out of a picture of a drawing.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// The drawing as if on evenly lit white paper, with no scan border. `unit` is in pixels.
cv::Mat1b on_white_paper(const cv::Mat1b& drawing, double unit);

}  // namespace facesketch
