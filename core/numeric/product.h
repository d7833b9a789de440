// SPDX-License-Identifier: GPL-3.0-or-later
// Matrix products by Eigen. OpenCV hands large ones to the system's BLAS, which may be very slow.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// The dot product of each row of `a` with each row of `b`. Both must be continuous.
cv::Mat1f row_products(const cv::Mat1f& a, const cv::Mat1f& b);

}  // namespace facesketch
