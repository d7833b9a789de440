// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/layers.h"

#include <array>
#include <opencv2/core.hpp>
#include <vector>

namespace facesketch {

cv::Mat flatten(const Layers& layers) {
  cv::Mat sum = layers.initial.clone();
  for (const cv::Mat1b& layer : {layers.detail, layers.strokes}) {
    if (layer.empty()) continue;
    cv::Mat change = layer;
    if (sum.channels() == 3) cv::merge(std::vector<cv::Mat>(3, layer), change);
    cv::addWeighted(sum, 1, change, 1, -kNeutral, sum);
  }
  return sum;
}

cv::Mat2b graphite_on_alpha(const cv::Mat1b& drawing) {
  const std::array<cv::Mat, 2> planes{cv::Mat1b::zeros(drawing.size()), ~drawing};
  cv::Mat2b graphite;
  cv::merge(planes.data(), planes.size(), graphite);
  return graphite;
}

}  // namespace facesketch
