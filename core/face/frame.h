// SPDX-License-Identifier: GPL-3.0-or-later
// The face frame: the small upright picture, with the eyes at fixed points, in which faces are
// compared.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/base/options.h"

namespace facesketch {

struct Frame {
  cv::Size size{200, 250};
  Eyes eyes{{75, 125}, {125, 125}};
};

double eye_distance(const Eyes& eyes);

// The rotation, scaling and shift that takes the eyes `from` to the eyes `to`.
cv::Matx23d transform_between(const Eyes& from, const Eyes& to);

cv::Point2f transformed(const cv::Matx23d& to_from, cv::Point2f point);
Eyes transformed(const cv::Matx23d& to_from, const Eyes& eyes);

// Resamples `source` (any type) to `size` without aliasing, reading only the part that is needed.
// Beyond its edges the source's edge pixels repeat.
cv::Mat warp(const cv::Mat& source, const cv::Matx23d& result_from_source, cv::Size size);

}  // namespace facesketch
