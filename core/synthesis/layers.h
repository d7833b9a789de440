// SPDX-License-Identifier: GPL-3.0-or-later
// The result of a conversion, as the layers that add up to it.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// The value of `detail` and `strokes` that changes nothing.
inline constexpr int kNeutral = 128;

// The result is initial + (detail - kNeutral) + (strokes - kNeutral); no partial sum leaves 0..255.
struct Layers {
  cv::Mat initial;  // 8-bit grey, or RGB for a colour photo
  cv::Mat1b detail;
  cv::Mat1b strokes;  // empty for a photo
};

cv::Mat flatten(const Layers& layers);

// A drawing on white as black with alpha, which gives the drawing back when laid over white.
cv::Mat2b graphite_on_alpha(const cv::Mat1b& drawing);

}  // namespace facesketch
