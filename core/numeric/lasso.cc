// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/lasso.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <opencv2/core.hpp>

#include "core/base/vectorised.h"
#include "core/numeric/kernels.h"

namespace facesketch {
namespace {

// Greedy coordinate descent: always move the weight that would move furthest. The `correlations`
// are of each atom with what is left of the signal.
FACESKETCH_VECTORISED void descend(const float* gram, int count, float threshold, float tolerance,
                                   float* __restrict correlations, float* __restrict moves,
                                   float* __restrict weights) {
  constexpr int kMostSteps = 10000;
  // The bits of positive floats sort as they do, and their maximum becomes vector code.
  const auto size_of = [](float move) { return std::bit_cast<int32_t>(std::abs(move)); };
  for (int step = 0; step < kMostSteps; ++step) {
    int32_t largest = 0;
    for (int i = 0; i < count; ++i) {
      moves[i] =
          correlations[i] - std::min(std::max(weights[i] + correlations[i], -threshold), threshold);
      largest = std::max(largest, size_of(moves[i]));
    }
    if (!(std::bit_cast<float>(largest) > tolerance)) return;
    int atom = count;
    for (int i = 0; i < count; ++i) atom = std::min(atom, size_of(moves[i]) == largest ? i : count);
    const float move = moves[atom];
    const float* overlaps = gram + static_cast<ptrdiff_t>(atom) * count;
    weights[atom] += move;
    for (int i = 0; i < count; ++i) correlations[i] -= move * overlaps[i];
  }
}

}  // namespace

Lasso::Lasso(const cv::Mat1f& atoms) : atoms_by_column_(atoms.t()), gram_(atoms.rows, atoms.rows) {
  for (int i = 0; i < atoms.rows; ++i) {
    weigh_rows(atoms_by_column_[0], std::span(atoms[i], atoms.cols),
               std::span(gram_[i], atoms.rows));
  }
}

void Lasso::solve(std::span<const float> signal, float lambda, float tolerance,
                  std::span<float> code) const {
  cv::AutoBuffer<float> buffer(2 * code.size());
  weigh_rows(atoms_by_column_[0], signal, std::span(buffer.data(), code.size()));
  std::ranges::fill(code, 0);
  descend(gram_[0], gram_.rows, lambda / 2, tolerance, buffer.data(), buffer.data() + code.size(),
          code.data());
}

}  // namespace facesketch
