// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/lasso.h"

#include <gtest/gtest.h>

#include <cmath>
#include <opencv2/core.hpp>

namespace facesketch {
namespace {

cv::Mat1f code_of(const cv::Mat1f& signal, const cv::Mat1f& atoms, float lambda) {
  cv::Mat1f code(1, atoms.rows);
  Lasso(atoms).solve(std::span(signal[0], signal.cols), lambda, 1e-5F,
                     std::span(code[0], code.cols));
  return code;
}

// At the minimum, an atom in use correlates with the rest by exactly lambda / 2, and no other more.
TEST(Lasso, MeetsItsOptimalityConditions) {
  cv::RNG random(1);
  for (int trial = 0; trial < 30; ++trial) {
    cv::Mat1f atoms(random.uniform(1, 60), random.uniform(16, 50));
    cv::Mat1f signal(1, atoms.cols);
    random.fill(atoms, cv::RNG::NORMAL, 0, 1);
    random.fill(signal, cv::RNG::NORMAL, 0, 0.3);
    for (int i = 0; i < atoms.rows; ++i) cv::normalize(atoms.row(i), atoms.row(i));
    atoms.row(0).copyTo(atoms.row(atoms.rows / 2));
    if (atoms.rows > 2) atoms.row(atoms.rows - 1) = 0;
    const float lambda = random.uniform(0.05F, 0.6F);

    const cv::Mat1f code = code_of(signal, atoms, lambda);
    const cv::Mat1f correlations = (signal - code * atoms) * atoms.t();
    for (int i = 0; i < atoms.rows; ++i) {
      if (std::abs(code(i)) > 1e-4) {
        EXPECT_NEAR(correlations(i), std::copysign(lambda / 2, code(i)), 1e-3) << trial;
      } else {
        EXPECT_LE(std::abs(correlations(i)), lambda / 2 + 1e-3) << trial;
      }
    }
  }
}

TEST(Lasso, ShrinksEachCoefficientWhenTheAtomsAreOrthogonal) {
  const cv::Mat1f signal = (cv::Mat1f(1, 4) << 1, -0.5, 0.05, 0);
  const cv::Mat1f expected = (cv::Mat1f(1, 4) << 0.9, -0.4, 0, 0);
  EXPECT_LT(cv::norm(code_of(signal, cv::Mat1f::eye(4, 4), 0.2F), expected, cv::NORM_INF), 1e-5);
}

}  // namespace
}  // namespace facesketch
