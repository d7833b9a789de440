// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/clusters.h"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "core/numeric/kernels.h"
#include "core/numeric/patches.h"

namespace facesketch {

Clusters::Clusters(const cv::Mat1f& centres)
    : side_(cvRound(std::sqrt(centres.cols))), centres_by_column_(centres.t()) {
  for (int i = 0; i < centres.rows; ++i) {
    half_squares_.push_back(static_cast<float>(centres.row(i).dot(centres.row(i)) / 2));
  }
}

int Clusters::nearest(const cv::Mat1f& picture, cv::Point corner) const {
  cv::AutoBuffer<float> buffer(centres_by_column_.rows + count());
  const std::span<float> patch(buffer.data(), centres_by_column_.rows);
  const std::span<float> closeness(buffer.data() + patch.size(), count());
  copy_patch(picture, corner, side_, patch);
  remove_mean(patch);
  weigh_rows(centres_by_column_[0], patch, closeness);
  for (int i = 0; i < count(); ++i) closeness[i] -= half_squares_[i];
  return static_cast<int>(std::ranges::max_element(closeness) - closeness.begin());
}

}  // namespace facesketch
