// SPDX-License-Identifier: GPL-3.0-or-later
// Turning, scaling and shifting pictures and points.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

cv::Point2f transformed(const cv::Matx23d& to_from, cv::Point2f point);

cv::Matx23d inverted(const cv::Matx23d& to_from);

// Resamples `source` (any type) to `size` without aliasing, reading only the part that is needed.
// Beyond its edges the source's edge pixels repeat.
cv::Mat warp(const cv::Mat& source, const cv::Matx23d& result_from_source, cv::Size size);

// 255 where the centre of a pixel of such a result lies inside the source, and 0 elsewhere.
cv::Mat1b coverage(cv::Size source, const cv::Matx23d& result_from_source, cv::Size size);

}  // namespace facesketch
