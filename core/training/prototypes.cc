// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/prototypes.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "core/numeric/patches.h"
#include "core/numeric/product.h"
#include "core/training/examples.h"

namespace facesketch {
namespace {

constexpr int kMostPrototypes = 16;
constexpr int kPrototypeCell = 32;

// Each member's place along the direction in which the members differ most.
cv::Mat1f principal_scores(const cv::Mat1f& patches, std::span<const int> members) {
  constexpr int kMostSampled = 48;  // the analysis takes time with the cube of this
  cv::Mat1f rows;
  cv::Mat1f sample;
  for (const int member : members) rows.push_back(patches.row(member));
  for (const int i : spread_over(rows.rows, kMostSampled)) sample.push_back(rows.row(i));
  const cv::Mat1f axis = cv::PCA(sample, {}, cv::PCA::DATA_AS_ROW, 1).eigenvectors;
  // From dark to light, which keeps the groups of neighbouring cells in a like order.
  return row_products(rows, axis * (cv::sum(axis)[0] < 0 ? -1 : 1));
}

void split(const cv::Mat1f& patches, std::span<const int> members, int count,
           std::vector<std::vector<int>>& groups) {
  if (count == 1) {
    groups.emplace_back(members.begin(), members.end());
    return;
  }
  const cv::Mat1f scores = principal_scores(patches, members);
  std::vector<int> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int a, int b) { return scores(a) < scores(b); });
  for (int& i : order) i = members[i];
  const size_t cut = members.size() * (count / 2) / count;
  split(patches, std::span(order).first(cut), count / 2, groups);
  split(patches, std::span(order).subspan(cut), count - count / 2, groups);
}

// Splits the rows of `patches` into `count` groups of like ones, equal in size to within one.
std::vector<std::vector<int>> even_groups(const cv::Mat1f& patches, int count) {
  std::vector<int> everyone(patches.rows);
  std::iota(everyone.begin(), everyone.end(), 0);
  std::vector<std::vector<int>> groups;
  split(patches, everyone, count, groups);
  return groups;
}

}  // namespace

bool is_average_of_many(const cv::Mat1f& weights) {
  return cv::countNonZero(weights) >= kLeastFacesAveraged &&
         2 * cv::norm(weights, cv::NORM_INF) <= cv::sum(weights)[0];
}

void average_into_prototypes(Mapping& mapping, cv::Size frame) {
  const int faces = mapping.features.rows / frame.height;
  const int count = std::min(kMostPrototypes, faces / kLeastFacesAveraged);
  const int side = std::min({kPrototypeCell, frame.width, frame.height});
  const PatchGrid grid{frame, side, side * 3 / 4, true};
  const auto cell = [&](const cv::Mat& stack, int face, cv::Point corner) {
    cv::Mat values;
    stack(cv::Rect(corner.x, face * frame.height + corner.y, side, side)).convertTo(values, CV_32F);
    return cv::Mat1f(values.reshape(1, 1));
  };

  std::map<std::pair<int, int>, std::vector<std::vector<int>>> groups;
  const std::vector<int> ys = patch_starts(frame.height, side, grid.stride);
  const std::vector<int> xs = patch_starts(frame.width, side, grid.stride);
  for (const int y : ys) {
    for (const int x : xs) {
      cv::Mat1f patches;
      for (int face = 0; face < faces; ++face)
        patches.push_back(cell(mapping.features, face, {x, y}));
      groups[{x, y}] = even_groups(patches, count);
    }
  }
  for (cv::Mat* stack : {&mapping.features, &mapping.residuals}) {
    cv::Mat prototypes(count * frame.height, frame.width, stack->type());
    for (int i = 0; i < count; ++i) {
      fuse_patches(grid, stack->channels(), [&](cv::Point corner, std::span<float> values) {
        const std::vector<int>& group = groups.at({corner.x, corner.y})[i];
        cv::Mat1f mean(1, static_cast<int>(values.size()), values.data());
        for (const int face : group) {
          cv::scaleAdd(cell(*stack, face, corner), 1.0 / static_cast<double>(group.size()), mean,
                       mean);
        }
      }).convertTo(prototypes.rowRange(i * frame.height, (i + 1) * frame.height), CV_8U);
    }
    *stack = prototypes;
  }
}

}  // namespace facesketch
