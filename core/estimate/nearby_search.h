// SPDX-License-Identifier: GPL-3.0-or-later
// Finding a patch's nearest neighbours near its own position, at most one in each exemplar.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "core/estimate/exemplars.h"

namespace facesketch {

// Compares reduced copies of all exemplars at once, then walks downhill at full resolution from the
// most promising. It can miss a true neighbour, and then returns one that is nearly as close.
class NearbySearch {
 public:
  static constexpr int kRadius = 5;  // pixels, in x and in y

  NearbySearch(std::span<const Exemplar> exemplars, int side);

  // What find() needs to know about the picture that its queries are cut from.
  [[nodiscard]] cv::Mat cell_means(const cv::Mat& features) const;

  [[nodiscard]] std::vector<Neighbour> find(const PatchQuery& query, const cv::Mat& cell_means,
                                            int count, int leave_out) const;

 private:
  // The `count` exemplars whose reduced copies match best, each at its best corner.
  [[nodiscard]] std::vector<Neighbour> rough_matches(cv::Point corner, const cv::Mat& cell_means,
                                                     const cv::Rect& corners, int count,
                                                     int leave_out) const;

  std::span<const Exemplar> exemplars_;
  int side_;
  int cell_;
  cv::Mat1b cells_;  // a row for each cell and channel, a column for each exemplar
  int cells_across_;
  std::vector<int> offsets_;  // in cells_, of a patch's cells from its first
};

}  // namespace facesketch
