// SPDX-License-Identifier: GPL-3.0-or-later
// Reading a model's floats so that no sum of their products can overflow.
#pragma once

#include <opencv2/core.hpp>
#include <string>

#include "core/base/archive.h"

namespace facesketch {

// Throws Fault::kDamaged as Archive::array does, and if the size of a value is above `most`.
inline cv::Mat1f bounded_array(const Archive& archive, const std::string& name, int rows, int cols,
                               double most = 1e4) {
  const cv::Mat& array = archive.array(name, CV_32F, rows, cols);
  require_in_range(cv::norm(array, cv::NORM_INF) <= most, name);
  return array;
}

}  // namespace facesketch
