// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/noise.h"

#include "core/image/filters.h"
#include "core/marks/stroke.h"

namespace facesketch {

// Value noise.
float noise_at(cv::Point2f place, int seed) {
  constexpr int kSide = 64;
  constexpr float kReach = 1.3F;
  static const cv::Mat1f lattice = [] {
    cv::Mat1f values(kSide, kSide);
    cv::RNG(3).fill(values, cv::RNG::UNIFORM, -kReach, kReach);
    return values;
  }();
  const cv::Point cell(cvFloor(place.x), cvFloor(place.y));
  const auto value = [&](int x, int y) {
    return lattice((cell.y + y + 11 * seed) & (kSide - 1), (cell.x + x + 23 * seed) & (kSide - 1));
  };
  const float across = smoothstep(0, 1, place.x - static_cast<float>(cell.x));
  const float upper = value(0, 0) + (value(1, 0) - value(0, 0)) * across;
  const float lower = value(0, 1) + (value(1, 1) - value(0, 1)) * across;
  return upper + (lower - upper) * smoothstep(0, 1, place.y - static_cast<float>(cell.y));
}

cv::Mat1f noise_on(cv::Size sheet, cv::Size2f cell, int seed, float angle) {
  constexpr float kSamples = 4;  // in a cell
  const cv::Size size = scaled(sheet, std::min(1.F, kSamples / std::min(cell.width, cell.height)));
  const float scale = static_cast<float>(sheet.width) / static_cast<float>(size.width);
  const cv::Point2f along = at_angle(angle) * (scale / cell.width);
  const cv::Point2f across = turned_right(at_angle(angle)) * (scale / cell.height);
  return resized(for_places(size,
                            [&](cv::Point2f at) {
                              at += cv::Point2f(0.5F, 0.5F);
                              return noise_at({at.dot(along), at.dot(across)}, seed);
                            }),
                 sheet);
}

}  // namespace facesketch
