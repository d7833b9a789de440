// SPDX-License-Identifier: GPL-3.0-or-later
// Bringing pixels into the form that the core takes: opaque 8-bit sRGB.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <string_view>

#include "core/image/colour_space.h"

namespace facesketch {

// From 8 or 16.
cv::Mat in_8_bits(const cv::Mat& values);

// What a file's values mean.
struct ColourEncoding {
  int channels = 3;          // 1 for grey, 3 for RGB, 4 for CMYK
  int depth = CV_8U;         // or CV_16U
  std::string_view profile;  // ICC; ignored if it is damaged or made for other channels
  ColourSpace space{};       // counts where there is no profile
};

class SrgbConverter {
 public:
  explicit SrgbConverter(const ColourEncoding& encoding);

  // `result` has the size of `colours` already.
  void convert(const cv::Mat& colours, cv::Mat3b result) const;

 private:
  Transfer high_range_ = Transfer::kSrgb;  // which is undone before the transform
  std::shared_ptr<void> transform_;        // none if the values are sRGB's
};

// Lays `picture`, which is not premultiplied, over white paper.
void lay_over_white(cv::Mat3b picture, const cv::Mat1b& alpha);

}  // namespace facesketch
