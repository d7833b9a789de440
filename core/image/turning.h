// SPDX-License-Identifier: GPL-3.0-or-later
// Quarter turns of a picture, which lose nothing.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// Clockwise, of a picture that has `size` before them.
struct Turn {
  int quarters = 0;  // 0 to 3
  cv::Size size;

  [[nodiscard]] cv::Size turned_size() const;
  [[nodiscard]] Turn back() const { return {(4 - quarters) % 4, turned_size()}; }
  [[nodiscard]] cv::Matx23d transform() const;
  [[nodiscard]] cv::Rect operator()(cv::Rect part) const;
  // Any picture, whatever its size. Without a turn, it shares the pixels.
  [[nodiscard]] cv::Mat operator()(const cv::Mat& picture) const;
  bool operator==(const Turn&) const = default;
};

}  // namespace facesketch
