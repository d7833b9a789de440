// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/pigment.h"

#include "core/base/vectorised.h"
#include "core/image/filters.h"
#include "core/marks/tooth.h"

namespace facesketch {
namespace {

template <typename Rule, typename... Sheets>
cv::Mat1b each_pixel(const Rule& rule, const Sheets&... sheets) {
  return for_pixels<uint8_t>([rule](auto... values) { return to_level(rule(values...)); },
                             sheets...);
}

}  // namespace

FACESKETCH_VECTORISED cv::Mat1b rubbed_in(const cv::Mat1f& bare, const cv::Mat1f& heights,
                                          float grain, float paper, const cv::Mat1f& pigment) {
  return each_pixel(
      [=](float left, float height, float colour) {
        return paper + (colour - paper) * caught(1 - left * (1.F / 255), grain * height);
      },
      bare, heights, pigment);
}

FACESKETCH_VECTORISED cv::Mat1b alpha_of(const cv::Mat1f& cover, const cv::Mat1f& heights,
                                         float strength) {
  const float first = 255 * std::min(strength, 1.F);
  const float again = std::max(strength - 1, 0.F);
  return each_pixel(
      [=](float painted, float height) {
        return first * caught(painted * (1 + again * (1 - painted)), height);
      },
      cover, heights);
}

FACESKETCH_VECTORISED cv::Mat1b colour_of(const Paint& paint, int channel) {
  return each_pixel([](float colour, float alpha) { return colour / std::max(alpha, 1e-6F); },
                    paint.colour[channel], paint.alpha);
}

FACESKETCH_VECTORISED cv::Mat1b roughened(const cv::Mat1f& levels, const cv::Mat1f& heights,
                                          float paper, float pigment) {
  const float per_level = 1 / std::max(paper - pigment, 30.F);
  return each_pixel(
      [=](float level, float height) {
        const float depth = paper - level;
        return level - height * depth * std::max(0.F, 1 - std::abs(depth) * per_level);
      },
      levels, heights);
}

}  // namespace facesketch
