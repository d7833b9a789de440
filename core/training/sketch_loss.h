// SPDX-License-Identifier: GPL-3.0-or-later
// How unlike the artist's sketch an estimate is.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

struct Loss {
  double value;
  cv::Mat1f gradient;  // by the estimate
};

// Structural similarity (Wang et al., 2004), the gradient term of FSIM (Zhang et al., 2011) and the
// plain difference, each pixel counted by its weight. Levels run from 0 to 1.
Loss sketch_loss(const cv::Mat1f& estimate, const cv::Mat1f& sketch, const cv::Mat1f& weights);

}  // namespace facesketch
