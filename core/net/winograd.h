// SPDX-License-Identifier: GPL-3.0-or-later
// A 3×3 convolution with half the multiplications: Winograd's F(4, 3) down the columns. Six blends
// of six rows are each filtered along the row, and four blends of the results are four output rows.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/net/activation.h"

namespace facesketch {

// With a stride of 1, and a padding of 1 all round.
class Winograd {
 public:
  static constexpr int kRows = 4;  // of the output, that are made together

  // The `kernels` are by output, input, row and column. The `bias` fills whole blocks of outputs.
  Winograd(const cv::Mat& kernels, const cv::Mat1f& bias);

  void convolve(const cv::Mat& input, cv::Range rows, const Activation& activation,
                cv::Mat& output) const;

 private:
  cv::Mat1f weights_;  // a row for each blend, as sum_taps takes them
  cv::Mat1f bias_;
};

}  // namespace facesketch
