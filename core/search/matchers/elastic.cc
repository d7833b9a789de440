// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/elastic.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/face/head.h"
#include "core/search/matchers/edge_cells.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/search/matchers/elastic.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace facesketch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kRegionsAcross = (kCellsAcross + kRegionPitch - 1) / kRegionPitch;
constexpr int kRegionsDown = (kCellsDown + kRegionPitch - 1) / kRegionPitch;
using Floats = hn::CappedTag<float, kRegionsAcross>;

// The product of two row-major matrices.
template <int Rows, int Inner, int Cols>
HWY_INLINE void multiply(const float* left, const float* right, float* result) {
  const Floats d;
  for (int row = 0; row < Rows; ++row) {
    for (size_t col = 0; col < Cols; col += hn::Lanes(d)) {
      auto sum = hn::Zero(d);
      for (size_t i = 0; i < Inner; ++i) {
        sum = hn::MulAdd(hn::Set(d, left[i]), hn::LoadU(d, right + i * Cols + col), sum);
      }
      hn::StoreU(sum, d, result + col);
    }
    left += Inner;
    result += Cols;
  }
}

// A picture of each cell's agreement, with `down` on its left and `across` on its right, gives that
// of each region.
float elastic_score(std::span<const cv::Mat1f> shifted, const float* photo, const float* down,
                    const float* across) {
  const Floats d;
  std::array<float, kCells> cells{};
  std::array<float, size_t{kRegionsDown} * kCellsAcross> bands{};
  std::array<float, size_t{kRegionsDown} * kRegionsAcross> regions{};
  auto best = regions;
  best.fill(std::numeric_limits<float>::lowest());
  for (const cv::Mat1f& shift : shifted) {
    const float* sketch = shift[0];
    for (size_t cell = 0; cell < kCells; cell += hn::Lanes(d)) {
      auto sum = hn::Zero(d);
      for (size_t i = 0; i < kDirections; ++i) {
        const size_t at = i * kCells + cell;
        sum = hn::MulAdd(hn::LoadU(d, sketch + at), hn::LoadU(d, photo + at), sum);
      }
      hn::StoreU(sum, d, &cells[cell]);
    }
    multiply<kRegionsDown, kCellsDown, kCellsAcross>(down, cells.data(), bands.data());
    multiply<kRegionsDown, kCellsAcross, kRegionsAcross>(bands.data(), across, regions.data());
    for (size_t i = 0; i < best.size(); ++i) best[i] = std::max(best[i], regions[i]);
  }
  return std::accumulate(best.begin(), best.end(), 0.F);
}

}  // namespace facesketch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace facesketch {

HWY_EXPORT(elastic_score);

cv::Mat1f region_shares(int cells) {
  const cv::Mat1f weights = windows(cells, kRegionPitch, kRegionSigma);
  cv::Mat1f sums;
  cv::reduce(weights, sums, 0, cv::REDUCE_SUM);
  return weights / cv::repeat(sums, weights.rows, 1);
}

std::vector<float> elastic_scores(const std::vector<cv::Mat1f>& shifted, Shortlist shortlist) {
  const cv::Mat1f down = region_shares(kCellsDown);
  const cv::Mat1f across = region_shares(kCellsAcross).t();
  std::vector<float> scores(shortlist.size());
  parallel_for(static_cast<int>(shortlist.size()), [&](int i) {
    const cv::Mat1f photo = unit_vector(shortlist[i], kDirections * kCells);
    scores[i] = HWY_DYNAMIC_DISPATCH(elastic_score)(shifted, photo[0], down[0], across[0]);
  });
  return scores;
}

}  // namespace facesketch
#endif
