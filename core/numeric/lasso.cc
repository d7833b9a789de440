// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/lasso.h"

#include <Eigen/Core>
#include <algorithm>
#include <opencv2/core.hpp>

#include "core/numeric/kernels.h"

namespace facesketch {

Lasso::Lasso(const cv::Mat1f& atoms) : atoms_by_column_(atoms.t()), gram_(atoms.rows, atoms.rows) {
  for (int i = 0; i < atoms.rows; ++i) {
    weigh_rows(atoms_by_column_[0], std::span(atoms[i], atoms.cols),
               std::span(gram_[i], atoms.rows));
  }
}

// Greedy coordinate descent: always move the coefficient that would move furthest.
void Lasso::solve(std::span<const float> signal, float lambda, float tolerance,
                  std::span<float> code) const {
  using Row = Eigen::Map<Eigen::ArrayXf>;
  constexpr int kMostSteps = 10000;
  const int count = gram_.rows;
  cv::AutoBuffer<float> buffer(2 * code.size());
  Row weights(code.data(), count);
  Row correlations(buffer.data(), count);  // of each atom with what is left of the signal
  Row moves(buffer.data() + count, count);
  weights.setZero();
  weigh_rows(atoms_by_column_[0], signal, std::span(buffer.data(), count));
  for (int step = 0; step < kMostSteps; ++step) {
    moves = correlations - (weights + correlations).max(-lambda / 2).min(lambda / 2);
    const float largest = moves.abs().maxCoeff();
    if (largest <= tolerance) break;
    int i = 0;
    while (i + 1 < count && std::abs(moves[i]) != largest) ++i;
    weights[i] += moves[i];
    correlations -= moves[i] * Eigen::Map<const Eigen::ArrayXf>(gram_[i], count);
  }
}

}  // namespace facesketch
