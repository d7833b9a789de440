// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/layers.h"

#include <array>
#include <opencv2/core.hpp>
#include <vector>

namespace facesketch {

std::vector<cv::Mat> partial_sums(const Layers& layers) {
  std::vector<cv::Mat> sums;
  for (const auto& [kind, pixels] : layers) {
    cv::Mat sum = pixels;
    if (kind.blend == Blend::kAdd) {
      cv::Mat change;
      cv::merge(std::vector(sums.back().channels() / pixels.channels(), pixels), change);
      cv::addWeighted(sums.back(), 1, change, 1, -kNeutral, change);
      sum = change;
    }
    sums.push_back(sum);
  }
  return sums;
}

cv::Mat flatten(const Layers& layers) { return partial_sums(layers).back(); }

Layers as_steps(Layers sums) {
  for (size_t i = sums.size() - 1; i > 0; --i) {
    cv::Mat step;
    cv::Mat rest;
    cv::addWeighted(sums[i].pixels, 1, sums[i - 1].pixels, -1, kNeutral, step);
    cv::addWeighted(sums[i].pixels, 1, step, -1, kNeutral, rest);
    sums[i].pixels = step;
    sums[i - 1].pixels = rest;
  }
  return sums;
}

cv::Mat2b graphite_on_alpha(const cv::Mat1b& drawing) {
  const std::array<cv::Mat, 2> planes{cv::Mat1b::zeros(drawing.size()), ~drawing};
  cv::Mat2b graphite;
  cv::merge(planes.data(), planes.size(), graphite);
  return graphite;
}

}  // namespace facesketch
