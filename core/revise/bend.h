// SPDX-License-Identifier: GPL-3.0-or-later
// Bending the sitter in front of a background that stays as it is.
#pragma once

#include "core/revise/sitter.h"

namespace facesketch::revise {

// The part of `picture` under kHeadSheet, with the background reflected into the sitter's place.
// `picture` is the sitter's, or its alpha.
cv::Mat backdrop_of(const Sitter& sitter, const cv::Mat& picture);

class Bend {
 public:
  Bend(const Sitter& sitter, const Shape& to);

  // Each pixel is resampled once, and those that do not move are left exactly as they are.
  [[nodiscard]] cv::Mat operator()(const cv::Mat& picture, const cv::Mat& backdrop,
                                   const cv::Mat1f& matte) const;

 private:
  const Sitter& sitter_;
  cv::Mat2f offsets_;  // in pixels of the picture: from each place of the result to its source
  cv::Rect moving_;
};

}  // namespace facesketch::revise
