// SPDX-License-Identifier: GPL-3.0-or-later
// Finding a patch's nearest neighbours within its cluster, wherever in the frame they lie.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "core/estimate/exemplars.h"
#include "core/numeric/clusters.h"

namespace facesketch {

// The first channel of a feature picture, which is the one that is clustered and coded.
cv::Mat1f tone_of(const cv::Mat& features);

class ClusterSearch {
 public:
  static constexpr int kSpacing = 4;  // pixels between the exemplars' patches that take part

  ClusterSearch(std::span<const Exemplar> exemplars, const Clusters& clusters, int side);

  // Wang et al., section II.A, steps 3 and 4. `tone` is tone_of the picture the query is cut from.
  [[nodiscard]] std::vector<Neighbour> find(const PatchQuery& query, const cv::Mat1f& tone,
                                            int count, int leave_out) const;

 private:
  std::span<const Exemplar> exemplars_;
  const Clusters& clusters_;
  cv::Point inset_;  // of the clustered part within a patch
  std::vector<std::vector<Neighbour>> members_;
};

}  // namespace facesketch
