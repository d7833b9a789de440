// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/segmentation.h"

#include <opencv2/core.hpp>

#include "core/image/filters.h"
#include "core/net/network.h"

namespace facesketch {

cv::Mat1f person_alpha(const cv::Mat3b& picture) {
  static Network network("matte.onnx", 0);
  return cv::min(cv::max(network.run(picture).front().reshape(1, picture.rows), 0), 1);
}

cv::Mat1f person_probability(const cv::Mat3b& picture) {
  constexpr int kSide = 256;
  static Network network("person-mask.onnx", 0);
  return resized(network.run(resized(picture, {kSide, kSide})).front().reshape(1, kSide),
                 picture.size());
}

}  // namespace facesketch
