// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/wash.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/filters.h"
#include "core/image/relief.h"

namespace facesketch {
namespace {

// Spreads values from `least` to `most` over the knots.
cv::Mat1f on_knots(const cv::Mat1f& values, float least, float most) {
  constexpr float kLast = kWashKnots - 1.001F;
  cv::Mat1f knots(values.size());
  const float scale = kLast / (most - least);
  std::transform(values[0], values[0] + values.total(), knots[0],
                 [&](float value) { return std::clamp((value - least) * scale, 0.F, kLast); });
  return knots;
}

// The same for any values, with the knots closest within `typical` of zero.
cv::Mat1f squeezed(const cv::Mat1f& values, float typical, bool signed_values = true) {
  return on_knots(values / (cv::abs(values) + typical), signed_values ? -0.9F : 0, 0.9F);
}

cv::Mat1f steepness(const cv::Mat1f& values) {
  auto [across, down] = slopes_of(values);
  cv::magnitude(across, down, across);
  return across;
}

template <int kChannels>
cv::Mat sum_of_curves(const cv::Mat1f& curves, const WashFeatures& features) {
  using Pixel = cv::Vec<float, kChannels>;
  const auto* terms = curves.ptr<Pixel>();
  cv::Mat_<Pixel> wash(features[0].size());
  parallel_for(wash.rows, [&](int y) {
    for (int x = 0; x < wash.cols; ++x) {
      Pixel sum;
      for_wash_terms(features, y, x, [&](int term, float weight) { sum += terms[term] * weight; });
      wash(y, x) = sum;
    }
  });
  return wash;
}

}  // namespace

WashFeatures wash_features(const MaskedTone& masked) {
  const cv::Mat1f tone = masked.tone;
  const cv::Mat1f mask = masked.mask;
  std::array<cv::Mat1f, 5> blurs;
  constexpr std::array<double, 5> kSigmas{0.8, 1.6, 3.2, 7, 16};
  parallel_for(blurs.size(), [&](int i) { blurs[i] = blurred(tone, kSigmas[i]); });
  return {on_knots(blurs[0], 0, 255),
          squeezed(tone - blurs[0], 6),
          squeezed(blurs[0] - blurs[1], 6),
          squeezed(blurs[1] - blurs[2], 8),
          squeezed(blurs[2] - blurs[3], 12),
          squeezed(blurs[3] - blurs[4], 16),
          squeezed(steepness(blurs[0]), 6, false),
          squeezed(blurred(cv::abs(tone - blurs[0]), 3), 3, false),
          on_knots(blurred(mask, 1.5), 0, 255),
          on_knots(blurred(mask, 6), 0, 255)};
}

cv::Mat wash_of(const cv::Mat1f& curves, const MaskedTone& masked) {
  const auto sum = curves.cols == 1 ? sum_of_curves<1> : sum_of_curves<3>;
  return sum(curves, wash_features(masked));
}

}  // namespace facesketch
