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

// The nearest of the levels 0 to 255. Unlike cv::saturate_cast, it lets a loop become vector code.
inline uint8_t to_level(float value) {
  return static_cast<uint8_t>(static_cast<int>(std::min(std::max(value + 0.5F, 0.F), 255.F)));
}

// The weights of four evenly spaced values, at `t` of the way from the second to the third.
inline cv::Vec4f catmull_rom(float t) {
  const float u = 1 - t;
  return {-t * u * u / 2, 1 + t * t * (1.5F * t - 2.5F), 1 + u * u * (1.5F * u - 2.5F),
          -u * t * t / 2};
}

// From 0 to 1.
inline cv::Mat1f shares_of(const cv::Mat1b& levels) {
  cv::Mat1f shares;
  levels.convertTo(shares, CV_32F, 1.0 / 255);
  return shares;
}

// A disc for cv::erode and its kin.
cv::Mat disc_of(double radius);

// The parts of a mask that such a disc fits into.
cv::Mat1b opened(const cv::Mat1b& mask, double radius);

inline float lightness(const cv::Vec3b& colour) {
  return cv::Vec3f(colour).dot({0.299F, 0.587F, 0.114F});
}

inline bool is_neutral(const cv::Vec3b& colour) {
  return colour[0] == colour[1] && colour[1] == colour[2];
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
