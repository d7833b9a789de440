// SPDX-License-Identifier: GPL-3.0-or-later
// The grain of the paper, on whose peaks a dry medium catches.
#pragma once

#include <algorithm>
#include <opencv2/core/mat.hpp>

namespace facesketch {

class Tooth {
 public:
  // `pixels` is the size of a grain. Grains that are smaller than a pixel even out.
  explicit Tooth(double pixels);

  // Heights about 0, mostly within 1 of it, for this part of the picture.
  [[nodiscard]] cv::Mat1f under(const cv::Rect& part) const;

 private:
  cv::Mat1f tile_;
};

// How much of a pixel is covered where `cover` is on average. Bare paper and solid pigment stay so.
inline float caught(float cover, float height) {
  return std::min(std::max(cover + height * cover * (1 - cover), 0.F), 1.F);
}

}  // namespace facesketch
