// SPDX-License-Identifier: GPL-3.0-or-later
// The function that follows a convolution, applied while its sums are still in the cache.
#pragma once

#include <opencv2/dnn.hpp>
#include <optional>

namespace facesketch {

class Activation {
 public:
  // None if the layer is of another kind than ours.
  static std::optional<Activation> of(const cv::dnn::Layer& layer);

  // Rows of `sums` are `step` apart, and those of `result` follow each other.
  void apply(int channel, const float* sums, int step, cv::Size size, float* result) const;

 private:
  enum class Kind { kRectifier, kHardSwish, kSigmoid, kTanh };

  Kind kind_ = Kind::kRectifier;
  std::vector<float> slopes_ = {1};  // below zero: one for all the channels, or one for each
};

}  // namespace facesketch
