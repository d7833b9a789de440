// SPDX-License-Identifier: GPL-3.0-or-later
// Heights that are guessed from flat shapes, and the slopes of a field.
#pragma once

#include <array>

#include <opencv2/imgproc.hpp>
#include "core/image/filters.h"

namespace facesketch {

// Its height and its softness, in eye distances.
struct Swelling {
  double height;
  double sigma;
};

// A shape as a cushion, in the pixels of which `eyes` lie between the eyes.
inline cv::Mat1f swollen(const cv::Mat1f& shape, const Swelling& swelling, double eyes) {
  return eyes * swelling.height * blurred(shape, swelling.sigma * eyes);
}

// The rise for each pixel across, and down.
inline std::array<cv::Mat1f, 2> slopes_of(const cv::Mat1f& field) {
  std::array<cv::Mat1f, 2> slopes;
  cv::Sobel(field, slopes[0], -1, 1, 0, 1, 0.5, 0, cv::BORDER_REPLICATE);
  cv::Sobel(field, slopes[1], -1, 0, 1, 1, 0.5, 0, cv::BORDER_REPLICATE);
  return slopes;
}

}  // namespace facesketch
