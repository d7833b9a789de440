// SPDX-License-Identifier: GPL-3.0-or-later
// The blends are those for the points 0, ±1, ±2 and infinity.
#include "core/net/winograd.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/vectorised.h"
#include "core/numeric/taps.h"

namespace facesketch {
namespace {

constexpr int kSide = 3;
constexpr int kBlends = Winograd::kRows + kSide - 1;

std::array<float, kBlends> blend_kernel(float a, float b, float c) {
  return {
      a / 4, -(a + b + c) / 6, -(a - b + c) / 6, a / 24 + b / 12 + c / 6, a / 24 - b / 12 + c / 6,
      c};
}

// Each blend is `step` after the last.
FACESKETCH_VECTORISED void blend_inputs(std::array<const float*, kBlends> rows, int width,
                                        float* blends, ptrdiff_t step) {
  in_runs(width, [=](ptrdiff_t x) {
    const auto [a, b, c, d, e, f] = rows;
    const float even = e[x] - 4 * c[x];
    const float odd = d[x] - 4 * b[x];
    const float far_even = e[x] - c[x];
    const float far_odd = 2 * (d[x] - b[x]);
    blends[x] = 4 * (a[x] - c[x]) + far_even;
    blends[x + step] = even + odd;
    blends[x + 2 * step] = even - odd;
    blends[x + 3 * step] = far_even + far_odd;
    blends[x + 4 * step] = far_even - far_odd;
    blends[x + 5 * step] = f[x] - d[x] - 2 * far_odd;
  });
}

FACESKETCH_VECTORISED void blend_outputs(const float* sums, ptrdiff_t step, int width,
                                         float* rows) {
  in_runs(width, [=](ptrdiff_t x) {
    const float even = sums[x + step] + sums[x + 2 * step];
    const float odd = sums[x + step] - sums[x + 2 * step];
    const float far_even = sums[x + 3 * step] + sums[x + 4 * step];
    const float far_odd = sums[x + 3 * step] - sums[x + 4 * step];
    rows[x] = sums[x] + even + far_even;
    rows[x + width] = odd + 2 * far_odd;
    rows[x + 2 * width] = even + 4 * far_even;
    rows[x + 3 * width] = odd + 8 * far_odd + sums[x + 5 * step];
  });
}

}  // namespace

Winograd::Winograd(const cv::Mat& kernels, const cv::Mat1f& bias)
    : weights_(cv::Mat1f::zeros(kBlends, bias.cols * kernels.size[1] * kSide)),
      bias_(cv::Mat1f::zeros(kBlends, bias.cols)) {
  // The second blend counts once in every output row.
  bias.copyTo(bias_.row(1));
  const int taps = kernels.size[1] * kSide;
  for (int output = 0; output < kernels.size[0]; ++output) {
    for (int tap = 0; tap < taps; ++tap) {
      const float* column = kernels.ptr<float>(output, tap / kSide) + tap % kSide;
      const auto blends = blend_kernel(column[0], column[kSide], column[ptrdiff_t{2} * kSide]);
      for (int i = 0; i < kBlends; ++i)
        weights_(i, weight_place(output, bias.cols, tap, taps)) = blends[i];
    }
  }
}

void Winograd::convolve(const cv::Mat& input, cv::Range rows, const Activation& activation,
                        cv::Mat& output) const {
  thread_local std::vector<float> blends;
  thread_local std::vector<float> sums;
  const int inputs = input.size[1];
  const int width = input.size[3];
  const int padded = width + 1;  // neighbouring rows share a zero
  const int tiles = (rows.size() + kRows - 1) / kRows;
  const int positions = round_up(tiles * padded, kPositionBlock);
  const int plane = plane_step(positions + kSide);
  const ptrdiff_t blend_step = ptrdiff_t{inputs} * plane;
  const ptrdiff_t sum_step = ptrdiff_t{bias_.cols} * positions + kPositionBlock;
  blends.resize(std::max<size_t>(blends.size(), kBlends * blend_step));
  sums.resize(std::max<size_t>(sums.size(), kBlends * sum_step));

  const std::vector<float> outside(width);
  std::vector<int> offsets;
  for (int i = 0; i < inputs; ++i) {
    for (int x = 0; x < kSide; ++x) offsets.push_back(i * plane + x);
    for (int tile = 0; tile <= tiles; ++tile) {
      float* zero = &blends[i * plane + tile * padded];
      std::array<const float*, kBlends> from{};
      for (int k = 0; k < kBlends; ++k) {
        const int y = rows.start + tile * kRows + k - 1;
        from[k] = y >= 0 && y < input.size[2] ? input.ptr<float>(0, i, y) : outside.data();
        zero[k * blend_step] = 0;
      }
      if (tile < tiles) blend_inputs(from, width, zero + 1, blend_step);
    }
  }
  for (int k = 0; k < kBlends; ++k) {
    sum_taps({&blends[k * blend_step], offsets, positions}, weights_[k],
             std::span(bias_[k], bias_.cols), &sums[k * sum_step], positions);
  }
  cv::Mat1f band(tiles * kRows, width);
  for (int o = 0; o < output.size[1]; ++o) {
    for (int tile = 0; tile < tiles; ++tile)
      blend_outputs(&sums[o * positions + tile * padded], sum_step, width, band[tile * kRows]);
    activation.apply(o, band[0], width, {width, rows.size()}, output.ptr<float>(0, o, rows.start));
  }
}

}  // namespace facesketch
