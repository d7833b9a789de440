// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/textures.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

namespace facesketch {
namespace {

constexpr int kSide = Texture::kSide;

// Blurs a tile as if it repeated for ever.
cv::Mat1f blurred_tile(const cv::Mat1f& tile, double sigma_x, double sigma_y) {
  constexpr int kMargin = 16;
  cv::Mat1f wide;
  cv::copyMakeBorder(tile, wide, kMargin, kMargin, kMargin, kMargin, cv::BORDER_WRAP);
  cv::GaussianBlur(wide, wide, {}, sigma_x, sigma_y);
  return wide({kMargin, kMargin, kSide, kSide});
}

cv::Mat1f draw_hatching() {
  cv::RNG random(1);
  cv::Mat1f tile = cv::Mat1f::zeros(kSide, kSide);
  for (int stroke = 0; stroke < 2400; ++stroke) {
    const int length = random.uniform(40, 130);
    const int left = random.uniform(0, kSide);
    const float top = random.uniform(0.F, float{kSide});
    const auto slope = static_cast<float>(random.gaussian(0.05));
    const auto bend = static_cast<float>(random.gaussian(0.0005));
    const float pressure = random.uniform(0.3F, 1.F);
    for (int i = 0; i < length; ++i) {
      const float t = static_cast<float>(i) / static_cast<float>(length);
      const float from_middle = (t - 0.5F) * static_cast<float>(length);
      const float y = top + (slope + bend * from_middle) * from_middle;
      const int row = cvFloor(y);
      const float mark = pressure * std::sqrt(t) * (1 - t * t);
      const int x = (left + i) & (kSide - 1);
      tile(row & (kSide - 1), x) += mark * (1 - (y - static_cast<float>(row)));
      tile((row + 1) & (kSide - 1), x) += mark * (y - static_cast<float>(row));
    }
  }
  // Gaps and crowds of strokes would show as blotches.
  return blurred_tile(tile, 0.8, 0.8) - 0.8 * blurred_tile(tile, 0.8, 3.5);
}

cv::Mat1f draw_tooth() {
  cv::Mat1f tile(kSide, kSide);
  cv::RNG(2).fill(tile, cv::RNG::UNIFORM, 0, 1);
  return blurred_tile(tile, 0.6, 0.6) - blurred_tile(tile, 2, 2);
}

}  // namespace

Texture::Texture(const cv::Mat1f& tile) {
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(tile, mean, deviation);
  cv::copyMakeBorder((tile - mean) / deviation[0], texels_, 0, 1, 0, 1, cv::BORDER_WRAP);
}

const Texture& hatching() {
  static const Texture texture(draw_hatching());
  return texture;
}

const Texture& tooth() {
  static const Texture texture(draw_tooth());
  return texture;
}

}  // namespace facesketch
