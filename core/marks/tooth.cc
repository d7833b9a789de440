// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/tooth.h"

#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"

namespace facesketch {
namespace {

constexpr int kMargin = 4;  // grains

// With a margin that repeats the far side, so that it can be enlarged and still join up.
cv::Mat1f grains(int side) {
  cv::Mat1f noise(side, side);
  cv::RNG(2).fill(noise, cv::RNG::UNIFORM, -1, 1);
  cv::copyMakeBorder(noise, noise, 4 * kMargin, 4 * kMargin, 4 * kMargin, 4 * kMargin,
                     cv::BORDER_WRAP);
  const cv::Mat1f heights = 4.7 * (blurred(noise, 0.72) - 0.6 * blurred(noise, 2));
  return heights({3 * kMargin, 3 * kMargin, side + 2 * kMargin, side + 2 * kMargin});
}

}  // namespace

Tooth::Tooth(double pixels) {
  constexpr int kSide = 256;
  constexpr double kSamples = 1.35;  // across a grain
  constexpr double kLargestGrain = 8;
  const double grain = std::clamp(pixels / kSamples, 1.0, kLargestGrain);
  const int side = cvRound(kSide * grain);
  const double scale = static_cast<double>(kSide) / side;
  static const cv::Mat1f heights = grains(kSide);
  if (side == kSide) {
    tile_ = heights({kMargin, kMargin, side, side}).clone();
  } else {
    cv::warpAffine(heights, tile_, cv::Matx23d(scale, 0, kMargin, 0, scale, kMargin), {side, side},
                   cv::INTER_CUBIC | cv::WARP_INVERSE_MAP);
  }
  if (pixels < kSamples) tile_ *= pixels / kSamples;
}

cv::Mat1f Tooth::under(const cv::Rect& part) const {
  cv::Mat1f heights(part.size());
  for (int y = 0; y < part.height; ++y) {
    const float* row = tile_[(part.y + y) % tile_.rows];
    for (int x = 0; x < part.width;) {
      const int from = (part.x + x) % tile_.cols;
      const int count = std::min(part.width - x, tile_.cols - from);
      std::copy_n(row + from, count, heights[y] + x);
      x += count;
    }
  }
  return heights;
}

}  // namespace facesketch
