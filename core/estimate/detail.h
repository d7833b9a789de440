// SPDX-License-Identifier: GPL-3.0-or-later
// The detail layer: Wang et al., section II.B.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "core/model/model.h"
#include "core/numeric/clusters.h"
#include "core/numeric/lasso.h"
#include "core/numeric/patches.h"

namespace facesketch {

// The first and second derivatives of `tone`, across and down.
cv::Mat4f derivatives_of(const cv::Mat1f& tone);

// Copies a patch of derivatives, scaled to about unit length (less where there is only noise), and
// returns what it was divided by.
float copy_signal(const cv::Mat4f& derivatives, cv::Point corner, int side,
                  std::span<float> signal);

class DetailCoder {
 public:
  DetailCoder(const Clusters& clusters, std::span<const Dictionary> dictionaries);

  // The output's high frequencies, in grey levels, for the input `tone`.
  [[nodiscard]] cv::Mat1f detail(const cv::Mat1f& tone, const PatchGrid& grid, double lambda) const;

 private:
  const Clusters& clusters_;
  std::span<const Dictionary> dictionaries_;
  std::vector<Lasso> coders_;
};

}  // namespace facesketch
