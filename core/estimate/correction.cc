// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/correction.h"

#include <opencv2/core.hpp>

#include "core/image/filters.h"
#include "core/numeric/small_network.h"

namespace facesketch {

std::vector<cv::Mat1f> correction_inputs(const cv::Mat1f& estimate, const MaskedTone& face,
                                         const Frame& frame) {
  const cv::Point2f middle = between(frame.eyes);
  const auto reach = static_cast<float>(2 * eye_distance(frame.eyes));
  cv::Mat1f across(1, estimate.cols);
  cv::Mat1f down(estimate.rows, 1);
  for (int x = 0; x < across.cols; ++x)
    across(x) = std::abs(static_cast<float>(x) - middle.x) / reach - 0.5F;
  for (int y = 0; y < down.rows; ++y) down(y) = (static_cast<float>(y) - middle.y) / reach;
  return {cv::Mat1f(2.2 - estimate / 85), cv::Mat1f(1.8 - cv::Mat1f(face.tone) / 85),
          shares_of(face.mask), cv::repeat(across, estimate.rows, 1),
          cv::repeat(down, 1, estimate.cols)};
}

cv::Mat1f correction(const cv::Mat1f& weights, const cv::Mat1f& estimate, const MaskedTone& face,
                     const Frame& frame) {
  return 255 * SmallNetwork(estimate.size(), false)
                   .run(weights, correction_inputs(estimate, face, frame));
}

}  // namespace facesketch
