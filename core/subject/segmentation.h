// SPDX-License-Identifier: GPL-3.0-or-later
// The segmentation network. Safe to call from several threads at once.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// The probability that each pixel shows a person, as 256x256 values stretched over the picture.
cv::Mat1f person_probability(const cv::Mat3b& picture);

}  // namespace facesketch
