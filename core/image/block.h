// SPDX-License-Identifier: GPL-3.0-or-later
// A small part of the output, and reading sheets at its pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace facesketch {

// Each value depends only on its pixel's place in the whole, so blocks join without a seam.
struct Block {
  cv::Size whole;  // the picture at the scale being rendered
  cv::Rect rect;

  // The part of `sheet` that the block depends on.
  [[nodiscard]] cv::Mat1b under(const cv::Mat1b& sheet) const;

  // `sheet` stretched over the whole by cubic interpolation.
  [[nodiscard]] cv::Mat1f smooth(const cv::Mat1b& sheet) const;
};

// Rectangles of at most `tile` that cover `size`, row by row.
std::vector<cv::Rect> tiles_of(cv::Size size, cv::Size tile);

}  // namespace facesketch
