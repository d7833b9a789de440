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

// The ends of a smoothstep, as one value that can be named.
struct Ramp {
  float from;
  float to;

  float operator()(float value) const { return smoothstep(from, to, value); }
};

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

// What red, green and blue count for in a grey.
inline cv::Vec3f luma() { return {0.299F, 0.587F, 0.114F}; }

inline float lightness(const cv::Vec3b& colour) { return cv::Vec3f(colour).dot(luma()); }

inline bool is_neutral(const cv::Vec3b& colour) {
  return colour[0] == colour[1] && colour[1] == colour[2];
}

cv::Mat1b grey_of(const cv::Mat3b& picture);

// Averages when it shrinks and interpolates when it enlarges. At the same size it shares pixels.
cv::Mat resized(const cv::Mat& picture, cv::Size size);

// The same, several times quicker and with a little aliasing: for fields that nobody looks at.
cv::Mat resampled(const cv::Mat& field, cv::Size size);

// `size` times `scale`, at least one pixel each way.
cv::Size scaled(cv::Size size, double scale);

// The largest size of that shape that `room` holds.
cv::Size fitted_into(cv::Size size, cv::Size room);

// The transform between the pixel coordinates of a picture and those of its resized copy.
cv::Matx23d resizing(cv::Size from, cv::Size to);

// A Gaussian blur with repeated edges. A wide one is approximated on a reduced copy.
cv::Mat blurred(const cv::Mat& picture, double sigma);

// The mean of `values` (float) around each pixel, each counted by its weight.
cv::Mat weighted_blur(const cv::Mat& values, const cv::Mat1f& weights, double sigma);

// The level that `share` of the pixels do not exceed; zero if the mask leaves none.
int percentile(const cv::Mat1b& grey, double share, const cv::Mat1b& mask = {});

// The reverse of shares_of.
inline cv::Mat1b levels_of(const cv::Mat1f& shares) {
  cv::Mat1b levels;
  shares.convertTo(levels, CV_8U, 255);
  return levels;
}

cv::Mat1b channel_of(const cv::Mat& picture, int channel);

// `size`, or less if that has more than `pixels`.
cv::Size at_most(cv::Size size, double pixels);

// `front` where `share` is 255 and `behind` where it is 0. Both have 8 bits and the same channels.
cv::Mat mixed(const cv::Mat& front, const cv::Mat1b& share, const cv::Mat& behind);

// How far each pixel is from the nearest that is set.
cv::Mat1f distance_to(const cv::Mat1b& mask);

// Floats, with what lies in the holes (1) made up smoothly from around them.
cv::Mat filled_in(const cv::Mat& values, const cv::Mat1f& holes);

// Sets each pixel of a new sheet to `rule` of the other sheets' pixels there.
template <typename Value = float, typename Rule, typename First, typename... Others>
cv::Mat_<Value> for_pixels(const Rule& rule, const First& first, const Others&... others) {
  cv::Mat_<Value> result(first.size());
  const auto row = [&rule, width = first.cols](Value* __restrict out, const auto*... values) {
    for (int x = 0; x < width; ++x) out[x] = rule(values[x]...);
  };
  for (int y = 0; y < result.rows; ++y) row(result[y], first[y], others[y]...);
  return result;
}

// A new sheet with `rule` of each pixel's place.
template <typename Rule>
cv::Mat1f for_places(cv::Size size, const Rule& rule) {
  cv::Mat1f result(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) result(y, x) = rule(cv::Point2f(cv::Point(x, y)));
  }
  return result;
}

}  // namespace facesketch
