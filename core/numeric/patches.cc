// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/patches.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <opencv2/core.hpp>

#include "core/base/parallel.h"

namespace facesketch {
namespace {

// The weights of the patches along one axis, [patch][offset], which sum to one at every pixel.
cv::Mat1f overlap_weights(const std::vector<int>& starts, const PatchGrid& grid) {
  cv::Mat1f weights(static_cast<int>(starts.size()), grid.side);
  std::vector<float> totals(starts.back() + grid.side);
  for (int patch = 0; patch < weights.rows; ++patch) {
    for (int i = 0; i < grid.side; ++i) {
      const double hann = std::pow(std::sin(CV_PI * (i + 0.5) / grid.side), 2);
      weights(patch, i) = grid.tapered ? static_cast<float>(hann) : 1;
      totals[starts[patch] + i] += weights(patch, i);
    }
  }
  for (int patch = 0; patch < weights.rows; ++patch) {
    for (int i = 0; i < grid.side; ++i) weights(patch, i) /= totals[starts[patch] + i];
  }
  return weights;
}

}  // namespace

std::vector<int> patch_starts(int length, int side, int stride) {
  std::vector<int> starts;
  for (int start = 0; start < length - side; start += stride) starts.push_back(start);
  starts.push_back(length - side);
  return starts;
}

cv::Mat fuse_patches(const PatchGrid& grid, int channels, const PatchMaker& make) {
  const std::vector<int> xs = patch_starts(grid.size.width, grid.side, grid.stride);
  const std::vector<int> ys = patch_starts(grid.size.height, grid.side, grid.stride);
  cv::Mat1f across;
  cv::repeat(overlap_weights(xs, grid).reshape(1, static_cast<int>(xs.size()) * grid.side), 1,
             channels, across);
  const cv::Mat1f down = overlap_weights(ys, grid);
  const int length = grid.side * channels;

  // Each row of patches has a strip of its own, so the order of sums never depends on the threads.
  std::vector<cv::Mat1f> strips(ys.size());
  parallel_for(down.rows, [&](int row) {
    strips[row] = cv::Mat1f::zeros(grid.side, grid.size.width * channels);
    std::vector<float> values(static_cast<size_t>(grid.side) * length);
    for (int column = 0; column < std::ssize(xs); ++column) {
      std::ranges::fill(values, 0);
      make({xs[column], ys[row]}, values);
      const float* weights = across[column * grid.side];
      const float* value = values.data();
      for (int y = 0; y < grid.side; ++y, value += length) {
        float* sum = &strips[row](y, xs[column] * channels);
        const float weight = down(row, y);
        for (int i = 0; i < length; ++i) sum[i] += weight * weights[i] * value[i];
      }
    }
  });
  cv::Mat fused = cv::Mat::zeros(grid.size.height, grid.size.width * channels, CV_32F);
  for (int row = 0; row < down.rows; ++row) {
    fused.rowRange(ys[row], ys[row] + grid.side) += strips[row];
  }
  return fused.reshape(channels);
}

void copy_patch(const cv::Mat& picture, cv::Point corner, int side, std::span<float> values) {
  const size_t length = static_cast<size_t>(side) * picture.channels();
  for (int y = 0; y < side; ++y) {
    std::copy_n(picture.ptr<float>(corner.y + y, corner.x), length, &values[y * length]);
  }
}

void remove_mean(std::span<float> values) {
  const float mean = std::reduce(values.begin(), values.end()) / static_cast<float>(values.size());
  for (float& value : values) value -= mean;
}

}  // namespace facesketch
