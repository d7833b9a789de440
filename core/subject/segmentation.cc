// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/segmentation.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/net/network.h"

namespace facesketch {

cv::Mat1f person_probability(const cv::Mat3b& picture) {
  constexpr int kSide = 256;
  static Network network("person-mask.onnx", 0);
  cv::Mat3b input = picture;
  // Halving is several times quicker than one reduction by a large factor.
  while (std::min(input.cols, input.rows) >= 2 * kSide) {
    cv::resize(input, input, {}, 0.5, 0.5, cv::INTER_AREA);
  }
  const bool reducing = std::min(input.cols, input.rows) >= kSide;
  cv::resize(input, input, {kSide, kSide}, 0, 0, reducing ? cv::INTER_AREA : cv::INTER_LINEAR);
  return network.run(input).front().reshape(1, kSide);
}

}  // namespace facesketch
