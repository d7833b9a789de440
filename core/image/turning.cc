// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/turning.h"

#include <array>
#include <opencv2/core.hpp>

#include "core/image/warp.h"

namespace facesketch {

cv::Size Turn::turned_size() const {
  return quarters % 2 == 0 ? size : cv::Size(size.height, size.width);
}

cv::Matx23d Turn::transform() const {
  const double right = size.width - 1;
  const double bottom = size.height - 1;
  const std::array<cv::Matx23d, 4> transforms = {{{1, 0, 0, 0, 1, 0},
                                                  {0, -1, bottom, 1, 0, 0},
                                                  {-1, 0, right, 0, -1, bottom},
                                                  {0, 1, 0, -1, 0, right}}};
  return transforms.at(quarters);
}

cv::Rect Turn::operator()(cv::Rect part) const {
  const cv::Point first = transformed(transform(), part.tl());
  const cv::Point last = transformed(transform(), part.br() - cv::Point(1, 1));
  return cv::Rect(first, last) + cv::Size(1, 1);
}

cv::Mat Turn::operator()(const cv::Mat& picture) const {
  if (quarters == 0 || picture.empty()) return picture;
  cv::Mat result;
  cv::rotate(picture, result, cv::ROTATE_90_CLOCKWISE + quarters - 1);
  return result;
}

}  // namespace facesketch
