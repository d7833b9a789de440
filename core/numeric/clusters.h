// SPDX-License-Identifier: GPL-3.0-or-later
// Assigning patches to clusters.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace facesketch {

class Clusters {
 public:
  // `centres` has a mean-removed square patch in each row.
  explicit Clusters(const cv::Mat1f& centres);

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] int count() const { return centres_by_column_.cols; }

  // Wang et al., equation 1: the cluster nearest to the patch at `corner`, less its mean.
  [[nodiscard]] int nearest(const cv::Mat1f& picture, cv::Point corner) const;

 private:
  int side_;
  cv::Mat1f centres_by_column_;
  std::vector<float> half_squares_;
};

}  // namespace facesketch
