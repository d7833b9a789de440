// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/nearby_search.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"

namespace facesketch {
namespace {

constexpr int kRunnersUp = 4;  // rough matches that are refined beyond those wanted

// Moves a match a pixel at a time, within `corners`, for as long as that brings it closer.
void walk_downhill(const PatchQuery& query, const Exemplar& exemplar, const cv::Rect& corners,
                   Neighbour& match) {
  match.distance = query.distance(exemplar, match.corner);
  const auto advance = [&](cv::Point step) {
    bool moved = false;
    while (corners.contains(match.corner + step)) {
      const int distance = query.distance(exemplar, match.corner + step);
      if (distance >= match.distance) break;
      match = {match.exemplar, match.corner + step, distance};
      moved = true;
    }
    return moved;
  };
  const auto slide = [&](cv::Point axis) { return advance(axis) || advance(-axis); };
  slide({0, 1});
  while (slide({1, 0}) && slide({0, 1})) {
  }
}

}  // namespace

NearbySearch::NearbySearch(std::span<const Exemplar> exemplars, int side)
    : exemplars_(exemplars), side_(side), cell_(side >= 16 ? 4 : 2) {
  const cv::Size grid = exemplars[0].features.size() / cell_;
  const int channels = exemplars[0].features.channels();
  const int count = static_cast<int>(exemplars.size());
  cv::Mat1b by_exemplar = cv::Mat1b::zeros(padded_to_lanes(count), grid.area() * channels);
  parallel_for(count, [&](int i) {
    cv::Mat reduced = by_exemplar.row(i).reshape(channels, grid.height);
    cv::resize(exemplars[i].features(cv::Rect({}, grid * cell_)), reduced, grid, 0, 0,
               cv::INTER_AREA);
  });
  cells_ = by_exemplar.t();
  cells_across_ = grid.width;
  for (int y = 0; y < side / cell_; ++y) {
    for (int i = 0; i < side / cell_ * channels; ++i) {
      offsets_.push_back((y * grid.width * channels + i) * cells_.cols);
    }
  }
}

cv::Mat NearbySearch::cell_means(const cv::Mat& features) const {
  cv::Mat means;
  cv::blur(features, means, {cell_, cell_}, {0, 0});
  return means;
}

std::vector<Neighbour> NearbySearch::rough_matches(cv::Point corner, const cv::Mat& cell_means,
                                                   const cv::Rect& corners, int count,
                                                   int leave_out) const {
  const int channels = cell_means.channels();
  std::vector<uint8_t> values;
  values.reserve(offsets_.size());
  for (int y = 0; y + cell_ <= side_; y += cell_) {
    for (int x = 0; x + cell_ <= side_; x += cell_) {
      const uint8_t* cell = cell_means.ptr(corner.y + y, corner.x + x);
      for (int c = 0; c < channels; ++c) values.push_back(cell[c]);
    }
  }
  std::vector<uint16_t> least(cells_.cols, UINT16_MAX);
  std::vector<uint16_t> where(cells_.cols);
  std::vector<cv::Point> places;
  places.reserve(size_t{kRadius + 1} * (kRadius + 1));
  for (int y = (corners.y + cell_ - 1) / cell_; y * cell_ < corners.br().y; ++y) {
    for (int x = (corners.x + cell_ - 1) / cell_; x * cell_ < corners.br().x; ++x) {
      keep_nearer(values, offsets_.data(), cells_[(y * cells_across_ + x) * channels], cells_.cols,
                  static_cast<uint16_t>(places.size()), least.data(), where.data());
      places.emplace_back(x * cell_, y * cell_);
    }
  }
  // Distance and exemplar in one number, which is much quicker to rank than a struct.
  std::vector<int64_t> ranks;
  ranks.reserve(exemplars_.size());
  for (int i = 0; i < std::ssize(exemplars_); ++i) {
    if (exemplars_[i].pair != leave_out) ranks.push_back(int64_t{least[i]} << 32 | i);
  }
  std::vector<Neighbour> matches(std::min<size_t>(count, ranks.size()));
  std::ranges::nth_element(ranks, ranks.begin() + std::ssize(matches));
  for (size_t i = 0; i < matches.size(); ++i) {
    const auto exemplar = static_cast<int>(ranks[i] & INT32_MAX);
    matches[i] = {exemplar, places[where[exemplar]], least[exemplar]};
  }
  return matches;
}

std::vector<Neighbour> NearbySearch::find(const PatchQuery& query, const cv::Mat& cell_means,
                                          int count, int leave_out) const {
  const cv::Rect corners =
      cv::Rect(query.corner() - cv::Point(kRadius, kRadius), cv::Size(1, 1) * (2 * kRadius + 1)) &
      cv::Rect(0, 0, cell_means.cols - side_ + 1, cell_means.rows - side_ + 1);
  std::vector<Neighbour> matches =
      rough_matches(query.corner(), cell_means, corners, count + kRunnersUp, leave_out);
  for (Neighbour& match : matches) walk_downhill(query, exemplars_[match.exemplar], corners, match);
  keep_nearest(matches, count);
  return matches;
}

}  // namespace facesketch
