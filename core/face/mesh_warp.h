// SPDX-License-Identifier: GPL-3.0-or-later
// Bending one face onto another, landmark onto landmark.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace facesketch {

class MeshWarp {
 public:
  // The triangles are laid over this face.
  explicit MeshWarp(const std::vector<cv::Point2f>& landmarks);

  // For cv::remap: where each pixel of a picture of face `to` lies in that of face `from`. It is
  // -1 far from the face.
  [[nodiscard]] cv::Mat2f places(const std::vector<cv::Point2f>& from,
                                 const std::vector<cv::Point2f>& to, cv::Size size) const;

 private:
  [[nodiscard]] std::vector<cv::Point2f> with_rim(std::vector<cv::Point2f> landmarks) const;

  std::vector<int> hull_;
  std::vector<std::array<int, 3>> triangles_;
};

}  // namespace facesketch
