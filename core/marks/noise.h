// SPDX-License-Identifier: GPL-3.0-or-later
// Smooth chance that depends only on the place, so that a change elsewhere leaves it as it is.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// Mostly from -1 to 1. A cell is given in pixels, along the way of `angle` and across it.
cv::Mat1f noise_on(cv::Size sheet, cv::Size2f cell, int seed, float angle = 0);

// The same kind, at one place that is given in cells.
float noise_at(cv::Point2f place, int seed);

}  // namespace facesketch
