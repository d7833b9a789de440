// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/variations.h"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "core/revise/random.h"

namespace facesketch::revise {

std::vector<Revision> variations_of(const Revision& centre, int count, double spread,
                                    std::uint64_t seed) {
  constexpr double kSteps = 10;  // in a standard deviation, which keeps the record readable
  cv::RNG random = random_from(seed + 1);
  std::vector<Revision> variations(count, centre);
  cv::Mat1f change(kScales, 1);
  for (int i = 0; i < count; ++i) {
    if (i % 2 == 0) {
      random.fill(change, cv::RNG::NORMAL, 0, 1);
      change = population().variation * change;
      change *= spread * std::sqrt(kScales) / cv::norm(change);
    }
    for (int scale = 0; scale < kScales; ++scale) {
      if (scales()[scale].is_expression()) continue;
      double& value = variations[i].scales[scale];
      value += i % 2 == 0 ? change(scale) : -change(scale);
      value = std::clamp(std::round(value * kSteps) / kSteps, -kMostDeviations, kMostDeviations);
    }
  }
  return variations;
}

double spread_after(int choices) {
  constexpr double kFirst = 0.9;
  constexpr double kLeast = 0.35;
  constexpr double kNarrowing = 0.8;
  return kLeast + (kFirst - kLeast) * std::pow(kNarrowing, choices);
}

}  // namespace facesketch::revise
