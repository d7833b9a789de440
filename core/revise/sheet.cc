// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/sheet.h"

#include <opencv2/imgproc.hpp>

#include "core/face/parts.h"
#include "core/image/filters.h"
#include "core/image/warp.h"

namespace facesketch::revise {

cv::Mat Sheet::taken_from(const Sheet& other, const cv::Mat& values) const {
  return warp(values, chained(from_frame(), inverted(other.from_frame())), size());
}

cv::Mat1f Sheet::mask(const std::vector<cv::Point2f>& outline, float softness, float margin) const {
  Outline pixels;
  for (const cv::Point2f& point : outline) pixels.push_back(pixel(point));
  cv::Mat1b inside = cv::Mat1b::zeros(size());
  fill(inside, pixels, 255);
  if (const int width = cvRound(2 * std::abs(margin) * scale); width > 0) {
    cv::polylines(inside, std::vector<cv::Point>(pixels.begin(), pixels.end()), true,
                  margin > 0 ? 255 : 0, width);
  }
  return blur(shares_of(inside), softness);
}

cv::Mat Sheet::blur(const cv::Mat& values, float sigma) const {
  constexpr float kUnnoticed = 0.3F;  // pixels
  return sigma * scale < kUnnoticed ? values : blurred(values, sigma * scale);
}

cv::Mat1f Sheet::noise(float wavelength, int seed) const {
  cv::Mat1f values(Sheet{area, 2 / wavelength}.size());
  cv::RNG(seed).fill(values, cv::RNG::NORMAL, 0, 1);
  cv::resize(values, values, size(), 0, 0, cv::INTER_CUBIC);
  return values;
}

cv::Mat1f ramped(const cv::Mat1f& values, float from, float to) {
  return for_pixels([=](float value) { return smoothstep(from, to, value); }, values);
}

}  // namespace facesketch::revise
