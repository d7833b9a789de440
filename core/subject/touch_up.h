// SPDX-License-Identifier: GPL-3.0-or-later
// Correcting the outline with brush strokes.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/option.h"

namespace facesketch {

// In the picture's pixels.
struct TouchUp {
  bool keep = false;
  float radius = 0;
  std::vector<cv::Point2f> points;
  bool operator==(const TouchUp&) const = default;
};

// As "keep,RADIUS,X,Y,X,Y;remove,RADIUS,X,Y".
Field touch_ups_field(std::vector<TouchUp>& touch_ups);

// The middle of each stroke is kept or removed, and so is what is near it, as far as the strongest
// edge of `sheet`.
cv::Mat1b touched_up(const cv::Mat1b& mask, const cv::Mat3b& sheet,
                     const std::vector<TouchUp>& touch_ups, const cv::Matx23d& sheet_from_picture);

}  // namespace facesketch
