// SPDX-License-Identifier: GPL-3.0-or-later
// Which way lines and edges run, from the structure tensor.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// An orientation is kept as a vector of twice its angle, so that opposite ways are the same.
inline cv::Vec2f doubled(cv::Point2f way) {
  return cv::Vec2f(way.x * way.x - way.y * way.y, 2 * way.x * way.y) / (way.dot(way) + 1e-12F);
}

// The unit vector, of the two, whose angle is half that of `orientation`.
inline cv::Point2f halved(cv::Vec2f orientation) {
  const float cosine = orientation[0] / (std::sqrt(orientation.dot(orientation)) + 1e-12F);
  return {std::sqrt(std::max(0.F, 1 + cosine) / 2),
          std::copysign(std::sqrt(std::max(0.F, 1 - cosine) / 2), orientation[1])};
}

// At each pixel, the orientation along the edge times its energy, and that energy. The slope is
// taken times `gain`. Beyond `knee` the energy grows only as the slope, and not as its square.
cv::Mat3f structure_tensor(const cv::Mat1f& levels, double gain, float knee);

// Of a smoothed tensor. Its length is the coherence, less where the energy is below `noise`.
cv::Mat2f orientation_of(const cv::Mat3f& tensor, float noise);

}  // namespace facesketch
