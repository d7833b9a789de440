// SPDX-License-Identifier: GPL-3.0-or-later
// The marks that a pencil leaves, as seamless tiles with zero mean and unit variance.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

namespace facesketch {

class Texture {
 public:
  static constexpr int kSide = 512;

  explicit Texture(const cv::Mat1f& tile);

  // The value at any point of the plane, in texels.
  [[nodiscard]] float at(float x, float y) const {
    const int left = cvFloor(x);
    const int top = cvFloor(y);
    const float right = x - static_cast<float>(left);
    const float down = y - static_cast<float>(top);
    const float* above = &texels_(top & (kSide - 1), left & (kSide - 1));
    const float* below = above + kSide + 1;
    const float upper = above[0] + right * (above[1] - above[0]);
    return upper + down * (below[0] + right * (below[1] - below[0]) - upper);
  }

 private:
  cv::Mat1f texels_;  // with the first row and column repeated at the end
};

// Tapering, nearly horizontal strokes, about 2.5 texels wide. Graphite is positive.
const Texture& hatching();

// The tooth of the paper, with bumps about 2 texels wide.
const Texture& tooth();

}  // namespace facesketch
