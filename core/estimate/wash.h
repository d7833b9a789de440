// SPDX-License-Identifier: GPL-3.0-or-later
// The wash: a first rough output for every pixel, wherever it lies, from the tones and edges around
// it. It draws what the face frame does not reach, and what no exemplar has, such as glasses; the
// exemplars supply what the artist does beyond it.
//
// It is a sum of curves, one for each feature, each blended between versions for several tones.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "core/model/model.h"
#include "core/subject/scene.h"

namespace facesketch {

// Each is scaled to the knots of its curve, from 0 to just under kWashKnots - 1. The first is tone.
using WashFeatures = std::array<cv::Mat1f, kWashFeatures>;

WashFeatures wash_features(const MaskedTone& masked);

// Calls use(term, weight) for each row of Mapping::wash that counts at a pixel, in rising order.
template <typename Use>
void for_wash_terms(const WashFeatures& features, int y, int x, const Use& use) {
  const float tone = features[0](y, x) * (kWashTones - 1) / (kWashKnots - 1);
  const int darker = static_cast<int>(tone);
  const float lighter_share = tone - static_cast<float>(darker);
  for (int feature = 0; feature < kWashFeatures; ++feature) {
    const float value = features[feature](y, x);
    const int knot = static_cast<int>(value);
    const float next_share = value - static_cast<float>(knot);
    const int term = (feature * kWashTones + darker) * kWashKnots + knot;
    use(term, (1 - lighter_share) * (1 - next_share));
    use(term + 1, (1 - lighter_share) * next_share);
    use(term + kWashKnots, lighter_share * (1 - next_share));
    use(term + kWashKnots + 1, lighter_share * next_share);
  }
}

// The wash as floats, with a channel for each column of `curves`.
cv::Mat wash_of(const cv::Mat1f& curves, const MaskedTone& masked);

}  // namespace facesketch
