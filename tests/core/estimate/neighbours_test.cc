// SPDX-License-Identifier: GPL-3.0-or-later
// The kernels and searches against plain loops, and LLE on planted mixtures.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <opencv2/core.hpp>

#include "core/estimate/cluster_search.h"
#include "core/estimate/lle.h"
#include "core/estimate/nearby_search.h"
#include "core/image/filters.h"
#include "core/numeric/patches.h"

namespace facesketch {
namespace {

const cv::Size kFrameSize{50, 44};

// Smooth random pictures, stacked as in a model.
cv::Mat clouds(int count, int channels, int seed) {
  cv::Mat noise(count * kFrameSize.height, kFrameSize.width, CV_32FC(channels));
  cv::RNG(seed).fill(noise, cv::RNG::NORMAL, 0, 400);
  cv::Mat pictures;
  blurred(noise, 3).convertTo(pictures, CV_8U, 1, 128);
  return pictures;
}

std::vector<Exemplar> exemplars_from(const cv::Mat& features, bool with_mirrors = false) {
  Mapping mapping;
  mapping.features = features;
  mapping.residuals = clouds(features.rows / kFrameSize.height, 1, 99);
  return exemplars_of(mapping, kFrameSize, with_mirrors);
}

cv::Mat1d patch_of(const cv::Mat& picture, cv::Point corner, int side) {
  cv::Mat values;
  picture({corner, cv::Size(side, side)}).convertTo(values, CV_64F);
  return values.reshape(1, 1);
}

std::vector<Neighbour> all_at(cv::Point corner, int count) {
  std::vector<Neighbour> neighbours(count);
  for (int i = 0; i < count; ++i) neighbours[i] = {i, corner, 0};
  return neighbours;
}

TEST(Kernels, PatchDistanceIsTheSumOfSquaresEvenInTheLastCorner) {
  for (const int channels : {1, 2}) {
    const auto exemplars = exemplars_from(clouds(2, channels, 1));
    const cv::Mat picture = clouds(1, channels, 2);
    for (int side = 4; side <= 32; ++side) {
      const cv::Point last(kFrameSize.width - side, kFrameSize.height - side);
      EXPECT_EQ(PatchQuery(picture, {3, 5}, side).distance(exemplars[1], last),
                cv::norm(patch_of(picture, {3, 5}, side),
                         patch_of(exemplars[1].features, last, side), cv::NORM_L2SQR));
    }
  }
}

TEST(Kernels, KeepNearerEqualsAPlainLoop) {
  constexpr int kCount = 3 * kLanes;
  cv::RNG random(3);
  cv::Mat1b cells(40, kCount);
  random.fill(cells, cv::RNG::UNIFORM, 0, 256);
  std::vector<uint16_t> least(kCount, UINT16_MAX);
  std::vector<uint16_t> where(kCount);
  auto expected_least = least;
  auto expected_where = where;
  const std::vector<uint8_t> values{0, 255, 17, 128, 90, 201, 3, 250, 255, 0, 1, 254};
  std::vector<int> offsets(values.size());
  for (int& offset : offsets) offset = random.uniform(0, 30) * kCount;
  for (uint16_t place = 0; place < 10; ++place) {
    keep_nearer(values, offsets.data(), cells[place], kCount, place, least.data(), where.data());
    for (int e = 0; e < kCount; ++e) {
      int sum = 0;
      for (size_t i = 0; i < values.size(); ++i) {
        const int gap = values[i] - cells[place][offsets[i] + e];
        sum += gap * gap / 4;
      }
      if (sum >= expected_least[e]) continue;
      expected_least[e] = sum;
      expected_where[e] = place;
    }
  }
  EXPECT_EQ(least, expected_least);
  EXPECT_EQ(where, expected_where);
}

TEST(Kernels, WeighRowsIsAMatrixProduct) {
  cv::RNG random(4);
  for (const int columns : {1, 7, 16, 33, 64, 81, 130}) {
    cv::Mat1f matrix(13, columns);
    cv::Mat1f weights(1, 13);
    random.fill(matrix, cv::RNG::NORMAL, 0, 1);
    random.fill(weights, cv::RNG::NORMAL, 0, 1);
    weights(5) = 0;
    cv::Mat1f sum(1, columns, 99.F);
    weigh_rows(matrix[0], std::span(weights[0], 13), std::span(sum[0], columns));
    EXPECT_LT(cv::norm(sum, weights * matrix, cv::NORM_INF), 1e-4) << columns;
  }
}

TEST(NearbySearch, FindsAPlantedPatchUnlessItsPairIsLeftOut) {
  const auto exemplars = exemplars_from(clouds(40, 2, 5), true);
  cv::Mat picture = clouds(1, 2, 6);
  exemplars[57].features({18, 11, 16, 16}).copyTo(picture({15, 13, 16, 16}));
  const NearbySearch search(exemplars, 16);
  const PatchQuery query(picture, {15, 13}, 16);

  const Neighbour nearest = search.find(query, search.cell_means(picture), 5, -1).at(0);
  EXPECT_EQ(nearest.exemplar, 57);
  EXPECT_EQ(nearest.corner, cv::Point(18, 11));
  EXPECT_EQ(nearest.distance, 0);
  for (const Neighbour& other : search.find(query, search.cell_means(picture), 50, 17)) {
    EXPECT_NE(other.exemplar % 40, 17);
  }
}

TEST(NearbySearch, IsNearlyAsCloseAsTryingEveryShift) {
  constexpr int kWanted = 8;
  constexpr int kRadius = NearbySearch::kRadius;
  const auto exemplars = exemplars_from(clouds(60, 2, 7));
  const cv::Mat picture = clouds(1, 2, 8);
  for (const int side : {9, 16}) {
    const NearbySearch search(exemplars, side);
    double found = 0;
    double best = 0;
    for (const cv::Point corner : {cv::Point(5, 5), {14, 9}, {21, 16}, {28, 23}, {9, 20}}) {
      const PatchQuery query(picture, corner, side);
      std::vector<int> least(exemplars.size(), INT32_MAX);
      for (size_t i = 0; i < exemplars.size(); ++i) {
        for (int y = -kRadius; y <= kRadius; ++y) {
          for (int x = -kRadius; x <= kRadius; ++x) {
            least[i] = std::min(least[i], query.distance(exemplars[i], corner + cv::Point(x, y)));
          }
        }
      }
      std::ranges::sort(least);
      best += std::reduce(least.begin(), least.begin() + kWanted);
      const auto neighbours = search.find(query, search.cell_means(picture), kWanted, -1);
      ASSERT_EQ(neighbours.size(), kWanted);
      for (const Neighbour& neighbour : neighbours) found += neighbour.distance;
    }
    EXPECT_GE(found, best);
    EXPECT_LT(found, 1.05 * best) << "side " << side;
  }
}

TEST(ClusterSearch, FindsTheNearestPatchesOfTheQuerysCluster) {
  constexpr int kSide = 8;
  const auto exemplars = exemplars_from(clouds(6, 1, 9));
  const cv::Mat picture = clouds(1, 1, 10);
  cv::Mat1f centres(4, kSide * kSide);
  cv::RNG(11).fill(centres, cv::RNG::NORMAL, 0, 10);
  for (int i = 0; i < centres.rows; ++i) remove_mean(std::span(centres[i], centres.cols));
  const auto cluster_of = [&](const cv::Mat& source, cv::Point corner) {
    const cv::Mat1f patch = patch_of(source, corner, kSide);
    std::vector<double> gaps(centres.rows);
    for (int i = 0; i < centres.rows; ++i)
      gaps[i] = cv::norm(patch - cv::mean(patch), centres.row(i));
    return std::ranges::min_element(gaps) - gaps.begin();
  };

  const PatchQuery query(picture, {21, 17}, kSide);
  std::vector<int> expected;
  for (const Exemplar& exemplar : exemplars) {
    for (const int y : patch_starts(kFrameSize.height, kSide, ClusterSearch::kSpacing)) {
      for (const int x : patch_starts(kFrameSize.width, kSide, ClusterSearch::kSpacing)) {
        if (cluster_of(exemplar.features, {x, y}) != cluster_of(picture, query.corner())) continue;
        expected.push_back(query.distance(exemplar, {x, y}));
      }
    }
  }
  std::ranges::sort(expected);
  expected.resize(20);
  const Clusters clusters(centres);
  std::vector<int> found;
  for (const Neighbour& neighbour :
       ClusterSearch(exemplars, clusters, kSide).find(query, tone_of(picture), 20, -1)) {
    found.push_back(neighbour.distance);
  }
  EXPECT_EQ(found, expected);
}

TEST(Lle, RecoversAPlantedMixtureAndMixesTheOutputsAlike) {
  const auto exemplars = exemplars_from(clouds(4, 2, 12));
  const std::vector<double> planted{0.5, 0.4, 0.3, -0.2};
  cv::Mat mixture = cv::Mat::zeros(kFrameSize, CV_64FC2);
  cv::Mat1d output = cv::Mat1d::zeros(1, 13 * 13);
  for (int i = 0; i < 4; ++i) {
    cv::addWeighted(mixture, 1, exemplars[i].features, planted[i], 0, mixture, CV_64F);
    output += planted[i] * (patch_of(exemplars[i].residuals, {9, 9}, 13) - 128);
  }
  mixture.convertTo(mixture, CV_8U);

  const auto neighbours = all_at({9, 9}, 4);
  const auto weights = lle_weights(PatchQuery(mixture, {9, 9}, 13), exemplars, neighbours, 1e-6);
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(weights[i], planted[i], 0.005);
  cv::Mat1f patch = cv::Mat1f::zeros(output.size());
  add_mixture(exemplars, neighbours, weights, 13, std::span(patch[0], patch.cols));
  EXPECT_LT(cv::norm(cv::Mat1d(patch), output, cv::NORM_INF), 0.5);
}

TEST(Lle, SharesTheWeightBetweenDuplicateNeighbours) {
  const auto exemplars = exemplars_from(clouds(2, 1, 13));
  const cv::Mat half = 0.5 * exemplars[0].features + 0.5 * exemplars[1].features;
  const Neighbour first{0, {4, 4}, 0};
  const std::vector<Neighbour> neighbours{first, first, {1, {4, 4}, 0}};
  const auto weights = lle_weights(PatchQuery(half, {4, 4}, 13), exemplars, neighbours, 1e-3);
  EXPECT_NEAR(weights[0], 0.25, 0.005);
  EXPECT_NEAR(weights[1], 0.25, 0.005);
  EXPECT_NEAR(weights[2], 0.5, 0.005);

  // The Gram matrix is all zero when every neighbour is the query itself.
  const PatchQuery itself(exemplars[0].features, {4, 4}, 13);
  for (const double weight : lle_weights(itself, exemplars, std::vector(5, first), 0)) {
    EXPECT_NEAR(weight, 0.2, 1e-9);
  }
}

TEST(Lle, EqualsAPlainSolveOfTheRegularisedSystem) {
  const auto exemplars = exemplars_from(clouds(15, 2, 14));
  const cv::Mat picture = clouds(1, 2, 15);
  for (const auto& [count, side] : {std::pair(1, 4), {2, 9}, {7, 13}, {14, 16}, {15, 32}}) {
    cv::Mat1d gaps;
    for (int i = 0; i < count; ++i) {
      gaps.push_back(cv::Mat1d(patch_of(picture, {2, 3}, side) -
                               patch_of(exemplars[i].features, {6, 1}, side)));
    }
    cv::Mat1d gram = gaps * gaps.t();
    gram += cv::Mat1d::eye(count, count) * (0.1 * cv::trace(gram)[0] / count);
    const cv::Mat1d solved = gram.inv() * cv::Mat1d::ones(count, 1);
    const auto weights =
        lle_weights(PatchQuery(picture, {2, 3}, side), exemplars, all_at({6, 1}, count), 0.1);
    for (int i = 0; i < count; ++i) EXPECT_NEAR(weights[i], solved(i) / cv::sum(solved)[0], 1e-6);
  }
}

}  // namespace
}  // namespace facesketch
