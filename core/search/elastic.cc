// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/elastic.h"

#include <Eigen/Core>
#include <limits>
#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/search/edge_cells.h"
#include "core/search/head.h"

namespace facesketch {
namespace {

template <int Rows, int Cols>
using Grid = Eigen::Matrix<float, Rows, Cols, Eigen::RowMajor>;
using Plane = Grid<kCellsDown, kCellsAcross>;

constexpr int kPitch = 2;  // cells between regions
constexpr int regions_in(int cells) { return (cells + kPitch - 1) / kPitch; }
using Regions = Grid<regions_in(kCellsDown), regions_in(kCellsAcross)>;

// How each cell along one axis is shared out among the overlapping regions.
template <int Cells>
Grid<regions_in(Cells), Cells> shares() {
  using Shares = Grid<regions_in(Cells), Cells>;
  const Shares weights = Shares::Map(windows(Cells, kPitch, 2)[0]);
  return weights.array().rowwise() / weights.colwise().sum().array();
}

}  // namespace

std::vector<float> elastic_scores(const std::vector<cv::Mat1f>& shifted, Shortlist shortlist) {
  const auto down = shares<kCellsDown>();
  const Grid<kCellsAcross, regions_in(kCellsAcross)> across = shares<kCellsAcross>().transpose();
  std::vector<float> scores(shortlist.size());
  parallel_for(static_cast<int>(shortlist.size()), [&](int i) {
    const cv::Mat1f photo = unit_vector(shortlist[i], kDirections * kCells).reshape(1, kDirections);
    Regions best = Regions::Constant(std::numeric_limits<float>::lowest());
    for (const cv::Mat1f& sketch : shifted) {
      Plane agreement = Plane::Zero();
      for (int direction = 0; direction < kDirections; ++direction) {
        agreement += Plane::Map(sketch[direction]).cwiseProduct(Plane::Map(photo[direction]));
      }
      best = best.cwiseMax(down.lazyProduct(agreement).eval().lazyProduct(across));
    }
    scores[i] = best.sum();
  });
  return scores;
}

}  // namespace facesketch
