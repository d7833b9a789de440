// SPDX-License-Identifier: GPL-3.0-or-later
// A part of the face frame, as a grid of pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace facesketch::revise {

struct Sheet {
  cv::Rect2f area;
  float scale;  // pixels between the eyes

  [[nodiscard]] cv::Size size() const {
    return {cvRound(area.width * scale), cvRound(area.height * scale)};
  }
  [[nodiscard]] cv::Point2f pixel(cv::Point2f in_frame) const {
    return (in_frame - area.tl()) * scale - cv::Point2f(0.5F, 0.5F);
  }
  [[nodiscard]] cv::Point2f in_frame(cv::Point2f pixel) const {
    return (pixel + cv::Point2f(0.5F, 0.5F)) / scale + area.tl();
  }
  [[nodiscard]] cv::Matx23d from_frame() const {
    return {scale, 0, pixel({}).x, 0, scale, pixel({}).y};
  }

  // What `values` hold on the sheet `other`.
  [[nodiscard]] cv::Mat taken_from(const Sheet& other, const cv::Mat& values) const;

  // 1 inside an outline. It is grown by `margin` and its edge blurred by `softness`; like all
  // lengths here, those are in eye distances.
  [[nodiscard]] cv::Mat1f mask(const std::vector<cv::Point2f>& outline, float softness = 0,
                               float margin = 0) const;

  [[nodiscard]] cv::Mat blur(const cv::Mat& values, float sigma) const;

  // Smooth noise with a deviation of about 1, which is the same at every scale.
  [[nodiscard]] cv::Mat1f noise(float wavelength, int seed) const;
};

// The smoothstep of each value.
cv::Mat1f ramped(const cv::Mat1f& values, float from, float to);

// All that a revision can change, at the scale of the masks.
inline const Sheet kHeadSheet{{-3.25F, -3.25F, 6.5F, 7.5F}, 64};

}  // namespace facesketch::revise
