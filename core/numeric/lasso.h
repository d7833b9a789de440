// SPDX-License-Identifier: GPL-3.0-or-later
// Sparse coding against a fixed dictionary.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

namespace facesketch {

class Lasso {
 public:
  // `atoms` has one in each row, of unit length or zero.
  explicit Lasso(const cv::Mat1f& atoms);

  // Wang et al., equation 8: the code w that minimises |signal - w * atoms|^2 + lambda * |w|_1,
  // to the point where no single coefficient would move by more than `tolerance`.
  void solve(std::span<const float> signal, float lambda, float tolerance,
             std::span<float> code) const;

 private:
  cv::Mat1f atoms_by_column_;
  cv::Mat1f gram_;
};

}  // namespace facesketch
