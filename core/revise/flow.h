// SPDX-License-Identifier: GPL-3.0-or-later
// Optical flow, for bringing two faces closer together than their landmarks do.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch::revise {

// For each pixel of `target`, the way to its match in `source`.
cv::Mat2f flow_between(const cv::Mat1b& target, const cv::Mat1b& source);

// Each pixel takes the value at the end of its way.
cv::Mat drawn_along(const cv::Mat& values, const cv::Mat2f& flow);

}  // namespace facesketch::revise
