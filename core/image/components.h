// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing among the connected parts of a mask.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>

namespace facesketch {

// Those parts for which keep(their area, their overlap with `marks`) holds.
cv::Mat1b parts_where(const cv::Mat1b& parts, const cv::Mat1b& marks,
                      const std::function<bool(int area, int overlap)>& keep);

cv::Mat1b parts_touching(const cv::Mat1b& parts, const cv::Mat1b& marks);

}  // namespace facesketch
