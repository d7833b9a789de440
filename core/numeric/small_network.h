// SPDX-License-Identifier: GPL-3.0-or-later
// A network that is small enough to be trained here: eight 3x3 convolutions, the middle six dilated
// and residual, from a few planes to one.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace facesketch {

// Holds the working memory for pictures of one size, so each thread needs its own.
class SmallNetwork {
 public:
  static constexpr int kInputs = 5;
  static int weight_count();

  // One row. The network then gives zero everywhere.
  static cv::Mat1f initial_weights(cv::RNG& random);

  // Only one that is `learning` keeps what gradient() needs.
  SmallNetwork(cv::Size size, bool learning);

  cv::Mat1f run(const cv::Mat1f& weights, const std::vector<cv::Mat1f>& inputs);

  // Of a loss by the weights, given its gradient by the result of the last run.
  cv::Mat1f gradient(const cv::Mat1f& weights, const cv::Mat1f& by_result);

 private:
  [[nodiscard]] cv::Mat1f picture_in(float* plane) const;
  [[nodiscard]] std::vector<int> offsets(int channels, int dilation) const;

  // A plane is its rows end to end, with zeros between them, and more before and after.
  cv::Size size_;
  int row_step_;
  int margin_;
  int positions_;
  int plane_step_;
  cv::Mat1f inside_;               // 1 at the positions that are pixels
  std::vector<cv::Mat1f> planes_;  // the input of each layer, a channel in each row
  std::vector<cv::Mat1f> sums_;    // of each layer, before its activation, without margins
};

}  // namespace facesketch
