// SPDX-License-Identifier: GPL-3.0-or-later
// Sharpening a soft mask along the edges of a picture.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// The fast guided filter (He and Sun, 2015) with a colour guide. Around each pixel, `alpha` (0 to
// 1) is fitted as a linear function of the colour; that function is then applied to `guide`, which
// is the larger.
cv::Mat1b guided_upsample(const cv::Mat1f& alpha, const cv::Mat3b& guide, int radius);

// The picture with the background's share taken out of its soft edges (Forte, 2021).
cv::Mat3b foreground_of(const cv::Mat3b& picture, const cv::Mat1b& alpha, double sigma);

}  // namespace facesketch
