// SPDX-License-Identifier: GPL-3.0-or-later
// Small picture operations that several stages share.
#pragma once

#include <algorithm>
#include <opencv2/core/mat.hpp>

namespace facesketch {

// Rises smoothly from 0 at `from` to 1 at `to`.
inline float smoothstep(float from, float to, float value) {
  const float t = std::clamp((value - from) / (to - from), 0.F, 1.F);
  return t * t * (3 - 2 * t);
}

cv::Mat1b grey_of(const cv::Mat3b& picture);

// Averages when it shrinks and interpolates when it enlarges. At the same size it shares pixels.
cv::Mat resized(const cv::Mat& picture, cv::Size size);

// `size` times `scale`, at least one pixel each way.
cv::Size scaled(cv::Size size, double scale);

// The transform between the pixel coordinates of a picture and those of its resized copy.
cv::Matx23d resizing(cv::Size from, cv::Size to);

// A Gaussian blur with repeated edges. A wide one is approximated on a reduced copy.
cv::Mat blurred(const cv::Mat& picture, double sigma);

// The mean of `values` (float) around each pixel, each counted by its weight.
cv::Mat weighted_blur(const cv::Mat& values, const cv::Mat1f& weights, double sigma);

// The level that `share` of the pixels do not exceed; zero if the mask leaves none.
int percentile(const cv::Mat1b& grey, double share, const cv::Mat1b& mask = {});

}  // namespace facesketch
