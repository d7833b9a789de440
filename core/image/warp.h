// SPDX-License-Identifier: GPL-3.0-or-later
// Turning, scaling and shifting pictures and points.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

cv::Point2f transformed(const cv::Matx23d& to_from, cv::Point2f point);

// `first`, and then `second`.
inline cv::Matx23d chained(const cv::Matx23d& second, const cv::Matx23d& first) {
  return second * cv::Matx33d(first(0, 0), first(0, 1), first(0, 2), first(1, 0), first(1, 1),
                              first(1, 2), 0, 0, 1);
}

cv::Matx23d inverted(const cv::Matx23d& to_from);

// Resamples `source` (any type) to `size` without aliasing, reading only the part that is needed.
// Beyond its edges the source's edge pixels repeat.
cv::Mat warp(const cv::Mat& source, const cv::Matx23d& result_from_source, cv::Size size);

// 255 where the centre of a pixel of such a result lies inside the source, and 0 elsewhere.
cv::Mat1b coverage(cv::Size source, const cv::Matx23d& result_from_source, cv::Size size);

inline cv::Matx23d shifting(cv::Point2d by) { return {1, 0, by.x, 0, 1, by.y}; }

// By how much lengths grow, on average over the directions.
double scale_of(const cv::Matx23d& to_from);

bool mirrors(const cv::Matx23d& to_from);

// The upright box around what the pixels of `box` become.
cv::Rect2d transformed(const cv::Matx23d& to_from, const cv::Rect2d& box);

// The pixels whose centres lie in the box.
cv::Rect pixels_in(const cv::Rect2d& box);

}  // namespace facesketch
