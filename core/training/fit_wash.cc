// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/fit_wash.h"

#include <array>
#include <initializer_list>
#include <opencv2/core.hpp>
#include <utility>

#include "core/base/parallel.h"
#include "core/estimate/wash.h"

namespace facesketch {
namespace {

constexpr int kMostExamples = 128;
constexpr int kParts = 8;  // summed apart, whatever the number of threads

// The normal equations; only the upper triangle of `gram` is filled in.
struct Equations {
  cv::Mat1d gram = cv::Mat1d::zeros(kWashTerms, kWashTerms);
  cv::Mat1d moments = cv::Mat1d::zeros(kWashTerms, 3);
  double samples = 0;
};

void add_example(const Example& example, const cv::Scalar& blank, int spacing, Equations& sums) {
  const WashFeatures features = wash_features(example.input);
  const cv::Mat1b counted = near_person(example);
  const int channels = example.output.channels();
  std::array<std::pair<int, float>, size_t{4} * kWashFeatures> terms;
  for (int y = 0; y < example.output.rows; ++y) {
    for (int x = 2 * y % spacing; x < example.output.cols; x += spacing) {
      if (counted(y, x) == 0) continue;
      size_t count = 0;
      for_wash_terms(features, y, x, [&](int term, float weight) {
        terms[count++] = {term, weight};
      });
      for (size_t a = 0; a < count; ++a) {
        const auto [term, weight] = terms[a];
        double* row = sums.gram[term];
        for (size_t b = a; b < count; ++b) row[terms[b].first] += weight * terms[b].second;
        for (int c = 0; c < channels; ++c) {
          sums.moments(term, c) += weight * (example.output.ptr(y, x)[c] - blank[c]);
        }
      }
      ++sums.samples;
    }
  }
}

// Adds `strength` times the square of a weighted sum of terms to the cost.
void penalise(cv::Mat1d& gram, double strength, std::initializer_list<std::pair<int, double>> sum) {
  for (const auto& [a, weight_a] : sum) {
    for (const auto& [b, weight_b] : sum) gram(a, b) += strength * weight_a * weight_b;
  }
}

}  // namespace

cv::Mat1f fit_wash(const ExampleSet& set) {
  constexpr double kLeastSmoothing = 0.0003;
  constexpr double kSmoothingOfOne = 0.01;
  constexpr double kRidge = 1e-3;
  constexpr double kAcrossTones = 0.1;
  constexpr size_t kMostDenseExamples = 16;  // of which every pixel is used
  constexpr int kSparseSpacing = 5;
  const std::vector<int> chosen = spread_over(static_cast<int>(set.examples.size()), kMostExamples);
  const int spacing = chosen.size() > kMostDenseExamples ? kSparseSpacing : 1;
  std::vector<Equations> parts(kParts);
  parallel_for(kParts, [&](int part) {
    for (size_t i = part; i < chosen.size(); i += kParts) {
      add_example(set.examples[chosen[i]], set.blank, spacing, parts[part]);
    }
  });
  Equations all;
  for (const Equations& part : parts) {
    all.gram += part.gram;
    all.moments += part.moments;
    all.samples += part.samples;
  }
  cv::completeSymm(all.gram);

  // Neighbouring pixels say much the same, so few examples need far more smoothing than many.
  const double strength =
      1 + all.samples * (kLeastSmoothing + kSmoothingOfOne / static_cast<double>(chosen.size()));
  for (int term = 0; term < kWashTerms; ++term) {
    const int knot = term % kWashKnots;
    const int tone = term / kWashKnots % kWashTones;
    penalise(all.gram, kRidge * strength, {{term, 1}});
    if (knot >= 2) penalise(all.gram, strength, {{term - 2, 1}, {term - 1, -2}, {term, 1}});
    if (tone >= 1)
      penalise(all.gram, kAcrossTones * strength, {{term - kWashKnots, 1}, {term, -1}});
  }
  const int channels = set.examples[0].output.channels();
  cv::Mat1d curves;
  cv::solve(all.gram, all.moments.colRange(0, channels), curves, cv::DECOMP_CHOLESKY);
  // The weights of one feature's terms sum to one, so its curves can carry the blank level.
  for (int c = 0; c < channels; ++c) {
    curves.col(c).rowRange(0, kWashTones * kWashKnots) += set.blank[c];
  }
  return curves;
}

}  // namespace facesketch
