// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/detail.h"

#include <Eigen/Core>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/numeric/kernels.h"

namespace facesketch {

cv::Mat4f derivatives_of(const cv::Mat1f& tone) {
  const cv::Matx13f first(-1, 0, 1);
  const cv::Matx<float, 1, 5> second(0.5, 0, -1, 0, 0.5);
  std::array<cv::Mat, 4> planes;
  cv::filter2D(tone, planes[0], -1, first);
  cv::filter2D(tone, planes[1], -1, first.t());
  cv::filter2D(tone, planes[2], -1, second);
  cv::filter2D(tone, planes[3], -1, second.t());
  cv::Mat4f derivatives;
  cv::merge(planes.data(), planes.size(), derivatives);
  return derivatives;
}

float copy_signal(const cv::Mat4f& derivatives, cv::Point corner, int side,
                  std::span<float> signal) {
  constexpr float kNoise = 4;  // grey levels
  copy_patch(derivatives, corner, side, signal);
  Eigen::Map<Eigen::VectorXf> values(signal.data(), std::ssize(signal));
  const float scale =
      std::sqrt(values.squaredNorm() + kNoise * kNoise * static_cast<float>(signal.size()));
  values *= 1 / scale;
  return scale;
}

DetailCoder::DetailCoder(const Clusters& clusters, std::span<const Dictionary> dictionaries)
    : clusters_(clusters), dictionaries_(dictionaries) {
  for (const Dictionary& dictionary : dictionaries) coders_.emplace_back(dictionary.input);
}

cv::Mat1f DetailCoder::detail(const cv::Mat1f& tone, const PatchGrid& grid, double lambda) const {
  constexpr float kTolerance = 0.01F;
  if (coders_.empty()) return cv::Mat1f::zeros(tone.size());
  const cv::Mat4f derivatives = derivatives_of(tone);
  return fuse_patches(grid, 1, [&](cv::Point corner, std::span<float> patch) {
    std::vector<float> signal(4 * patch.size());
    const float scale = copy_signal(derivatives, corner, grid.side, signal);
    // No atom is used for a signal this weak.
    if (cv::norm(signal) <= lambda / 2) return;
    const int cluster = clusters_.nearest(tone, corner);
    const cv::Mat1f& output = dictionaries_[cluster].output;
    std::vector<float> code(output.rows);
    coders_[cluster].solve(signal, static_cast<float>(lambda), kTolerance, code);
    weigh_rows(output[0], code, patch);  // equation 9
    for (float& value : patch) value *= scale;
  });
}

}  // namespace facesketch
