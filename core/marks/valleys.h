// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the dark lines of a picture as paths. An edge counts too, on its dark side.
#pragma once

#include <vector>
#include "core/marks/stroke.h"

namespace facesketch {

struct Valley {
  Path path;
  std::vector<float> depth;  // at each point; 0.03 is a plain line
};

// The deepest first. `light` is a logarithm, and `scale` about half the width of a line in its
// pixels. None starts or runs where `allowed` is 0.
std::vector<Valley> find_valleys(const cv::Mat1f& light, float scale, const cv::Mat1b& allowed);

}  // namespace facesketch
