// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/orientation.h"

#include "core/base/opencv.h"
#include "core/base/vectorised.h"
#include "core/image/filters.h"

namespace facesketch {

FACESKETCH_VECTORISED cv::Mat3f structure_tensor(const cv::Mat1f& levels, double gain, float knee) {
  constexpr double kScharr = 32;
  cv::Mat1f across;
  cv::Mat1f down;
  cv::Scharr(levels, across, -1, 1, 0, gain / kScharr, 0, cv::BORDER_REPLICATE);
  cv::Scharr(levels, down, -1, 0, 1, gain / kScharr, 0, cv::BORDER_REPLICATE);
  return for_pixels<cv::Vec3f>(
      [knee](float dx, float dy) {
        const float energy = dx * dx + dy * dy;
        const float weight = 1 / (1 + std::sqrt(energy) / knee);
        return cv::Vec3f(weight * (dy * dy - dx * dx), weight * -2 * dx * dy, weight * energy);
      },
      across, down);
}

cv::Mat2f orientation_of(const cv::Mat3f& tensor, float noise) {
  return for_pixels<cv::Vec2f>(
      [noise](const cv::Vec3f& sums) { return cv::Vec2f(sums[0], sums[1]) / (sums[2] + noise); },
      tensor);
}

}  // namespace facesketch
